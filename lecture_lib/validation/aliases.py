"""The types that the library's signatures speak of. Importing them needs NumPy alone."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, Union

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from pandas import DataFrame, Series
    from scipy.sparse import csr_array, csr_matrix

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[Any]  # of integers, which stay exact, or of floats
Label: TypeAlias = Hashable  # a class: text, a number or a boolean
Labels: TypeAlias = NDArray[Any]  # of whatever type the user's labels have
Cells: TypeAlias = NDArray[Any]  # a table or column as it was given: numbers, text or a mixture
# Rows of numbers that have been checked, dense or sparse.
Rows: TypeAlias = Union[Matrix, "csr_array"]
# What users pass: a list, an array, a pandas object or a SciPy sparse matrix.
Data: TypeAlias = Union[Sequence[Any], NDArray[Any], "DataFrame", "Series[Any]", "csr_array", "csr_matrix"]
# For a function that returns the same kind of container that it was given.
SomeData = TypeVar("SomeData", bound=Data)
