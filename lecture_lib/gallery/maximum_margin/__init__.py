"""Lesson 01: the widest band between two classes."""

# In the lesson's order, which listings and exports follow.
from lecture_lib.gallery.maximum_margin import lines, band, lda  # noqa: F401  # isort: skip
