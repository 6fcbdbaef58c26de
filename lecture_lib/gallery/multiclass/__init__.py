"""Lesson 05: many classes from two-class SVMs."""

# In the lesson's order, which listings and exports follow.
from lecture_lib.gallery.multiclass import schemes, limits, real_data  # noqa: F401  # isort: skip
from lecture_lib.gallery.multiclass.four_groups import FOUR_X, FOUR_Y

__all__ = ["FOUR_X", "FOUR_Y"]
