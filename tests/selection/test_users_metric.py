from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics

import lecture_lib as ll

X = np.random.default_rng(0).normal(size=(60, 2))
y = np.arange(60) % 2


@pytest.mark.parametrize(
    ("name", "function", "classes"),
    [
        ("log_loss", metrics.log_loss, 2),
        ("log_loss", metrics.log_loss, 3),
        ("brier_score", metrics.brier_score_loss, 2),
    ],
)
def test_a_metric_of_probabilities_is_given_them(name, function, classes):
    labels = np.array(list("abc"))[np.arange(60) % classes]
    ours, theirs = (
        ll.cross_validate(ll.GaussianNB(), X, labels, metric=m, positive="a") for m in (name, function)
    )
    assert_allclose(theirs.scores, ours.scores)


def test_scikit_learns_default_does_not_name_the_positive_class():
    with pytest.raises(ValueError, match="not named"):
        ll.cross_validate(ll.GaussianNB(), X, y + 1, metric=metrics.f1_score)
    macro = (partial(metrics.f1_score, average="macro"), "macro_f1")
    assert_allclose(*(ll.cross_validate(ll.GaussianNB(), X, y + 1, metric=m).scores for m in macro))


def test_two_different_positive_classes_are_refused():
    with pytest.raises(ValueError, match="Name it once"):
        ll.cross_validate(ll.GaussianNB(), X, y, metric=partial(ll.roc_auc, positive=1), positive=0)
