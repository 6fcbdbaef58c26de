"""Lesson 02: multipliers, the dual problem and its gap."""

# In the lesson's order, which listings and exports follow.
from lecture_lib.gallery.dual import prices, hill, multipliers  # noqa: F401  # isort: skip
