"""Lesson 14: the solver at work, and what it costs."""

# In the lesson's order, which listings and exports follow.
from lecture_lib.gallery.svm_in_practice import steps, cost  # noqa: F401  # isort: skip
from lecture_lib.gallery.svm_in_practice.cost import coordinate_descent

__all__ = ["coordinate_descent"]
