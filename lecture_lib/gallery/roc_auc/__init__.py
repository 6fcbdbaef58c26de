"""Lesson 08: what a score can do, over all its thresholds."""

# In the lesson's order, which listings and exports follow.
from lecture_lib.gallery.roc_auc import space, thresholds, tumours  # noqa: F401  # isort: skip
