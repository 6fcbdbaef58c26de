"""Lesson 04: lifting the data, and kernels that do it for us."""

# In the lesson's order, which listings and exports follow.
from lecture_lib.gallery.kernels import lifts, boundaries, moons  # noqa: F401  # isort: skip
