"""Lesson 11: weights, filters and elimination, and the score that selection can fake."""

# In the lesson's order, which listings and exports follow.
from lecture_lib.gallery.feature_selection import ranking, luck  # noqa: F401  # isort: skip
