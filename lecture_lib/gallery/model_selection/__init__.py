"""Lesson 09: folds, grids, and how much to believe the winner."""

# In the lesson's order, which listings and exports follow.
from lecture_lib.gallery.model_selection import folds, grids, optimism  # noqa: F401  # isort: skip
