"""The data and the model that this lesson's pictures share."""

from functools import cache

import lecture_lib as ll
from lecture_lib.validation import Labels, Matrix


def linear_svm() -> "ll.SVC":
    return ll.SVC(kernel="linear")


@cache
def golub_genes() -> tuple[Matrix, Labels, Labels]:
    genes, diagnosis = ll.datasets.golub()
    return genes.to_numpy(), diagnosis.to_numpy(dtype=str), genes.columns.to_numpy()
