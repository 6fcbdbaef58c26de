import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.metrics import average_precision_score

import lecture_lib as ll
from lecture_lib.plots import curves, histograms


def test_the_area_under_the_drawn_steps_is_the_average_precision():
    rng = np.random.default_rng(0)
    y, score = rng.random(60) < 0.3, rng.integers(0, 8, 60)
    curves.precision_recall(ax := Figure().subplots(), ll.precision_recall_curve(y, score))
    recall, precision = ax.lines[0].get_path().vertices.T
    assert np.trapezoid(precision, recall) == pytest.approx(average_precision_score(y, score))


@pytest.mark.parametrize("bins", [2, [1.5, 2.5, 3.5]])
def test_histograms_lose_no_score(bins):
    y, score = ["a", "a", "a", "b", "b", "b"], [-np.inf, 1, 2, 2, 4, np.inf]
    histograms.score_histograms(ax := Figure().subplots(), y, score, "b", bins, names=("a", "b"))
    assert {p.get_label(): p.get_data().values.tolist() for p in ax.patches} == {"a": [3, 0], "b": [1, 2]}
