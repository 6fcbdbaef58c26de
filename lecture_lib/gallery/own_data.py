"""Choosing between the data that a user passed to a figure, and the course's."""

from collections.abc import Callable, Mapping

from lecture_lib.validation import Data, check_aligned


def given(**data: Data | None) -> bool:
    """True if all of these were passed, and False if none were. Passing only some is an error.

    >>> given(X=None, y=None), given(X=[[0], [1]], y=[0, 1])
    (False, True)
    """
    absent = [name for name, value in data.items() if value is None]
    if absent and len(absent) < len(data):
        raise ValueError(f"This picture got no {' or '.join(absent)}. Pass {' and '.join(data)} together.")
    if not absent:
        check_aligned(**data)
    return not absent


def given_or(X: Data | None, y: Data | None, course: Callable[[], tuple[Data, Data]]) -> tuple[Data, Data]:
    """The user's X and y if they were passed, or else those that `course` returns.

    >>> given_or(None, None, lambda: ([[0], [1]], [0, 1]))
    ([[0], [1]], [0, 1])
    """
    given(X=X, y=y)  # refuses one without the other
    return course() if X is None or y is None else (X, y)


def given_by_name(y: Data | None, scores: Mapping[str, Data] | None) -> bool:
    """Whether labels and a dictionary of scores were passed. Passing only one of them is an error.

    >>> given_by_name([0, 1], {"mine": [0.2, 0.7]})
    True
    """
    if scores is None:
        return given(y=y, scores=None)
    if not isinstance(scores, Mapping) or not scores:
        raise ValueError('Give each set of scores by name: scores={"my model": [...]}.')
    return all(given(y=y, scores=score) for score in scores.values())
