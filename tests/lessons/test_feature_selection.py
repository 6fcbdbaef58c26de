import math
from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import binom
from sklearn.decomposition import PCA
from sklearn.feature_selection import RFE
from sklearn.metrics import mutual_info_score
from sklearn.preprocessing import scale
from sklearn.svm import SVC

import lecture_lib as ll
from lecture_lib import gallery
from lecture_lib.exercises.feature_selection import filter_scores, survivors
from lecture_lib.gallery.feature_selection.selection_bias import selection_stability
from lecture_lib.selection.filters import signal_to_noise

genes, diagnosis = ll.datasets.golub()
X, y = genes.to_numpy(), diagnosis.to_numpy(dtype=str)


def rows_of(ax):
    return [np.asarray(row.get_offsets()[:, 0]) for row in ax.collections]


def test_mass_comes_first_in_kilograms_and_last_in_grams_unless_standardised():
    (kilograms, scaled), (grams, scaled_again) = (
        [[bar.get_width() for bar in ax.patches] for ax in gallery.draw("weights_and_units", **unit).axes]
        for unit in ({}, {"grams_per_unit": 1})
    )
    assert np.argmax(kilograms) == np.argmin(grams) == 3
    assert_allclose(scaled, scaled_again, atol=1e-5)
    assert np.argmax(scaled) == 0


def test_the_filter_exercise_agrees_with_the_library_and_with_the_hand():
    assert_allclose(filter_scores(X, np.where(y == "AML", 1, -1)), signal_to_noise(X, y))
    assert filter_scores(np.array([[1], [3], [5], [7]]), np.array([-1, -1, 1, 1])) == 2


def test_every_rank_shows_all_patients_and_the_ratio_in_its_title():
    for rank in gallery.find("one_gene_at_a_time").sliders["rank"]:
        ax = gallery.draw("one_gene_at_a_time", rank=rank).axes[0]
        (one, other), (low, high) = rows_of(ax), ax.get_xlim()
        assert low < min(*one, *other) < max(*one, *other) < high
        ratio = abs(one.mean() - other.mean()) / (one.std() + other.std())
        assert float(ax.get_title().split()[-1]) == pytest.approx(ratio, abs=0.0051)
    assert ratio < 0.01


def test_the_noise_feature_has_no_filter_score_and_a_weight_only_with_shared_noise():
    for noise, low, high in [(0, 0, 0.1), (1, 2, 2.1)]:
        scores, weights = gallery.draw("useless_alone", shared_noise=noise).axes[0].get_title().split("\n")
        assert scores.endswith("and 0.00")
        assert low <= float(weights.split()[-1].lstrip("−")) < high


def test_copies_share_a_weight():
    X, y = ll.datasets.ten_points()
    assert_allclose(ll.SVC(kernel="linear", C=math.inf).fit(X[:, [0, 0, 1]], y).coef_, [1 / 3, 1 / 3, -2 / 3])


def test_deleting_a_column_changes_the_dual_by_half_its_squared_weight():
    X, y = ll.datasets.ten_points()
    model = ll.SVC(kernel="linear", C=0.1).fit(X, y)
    without = model.alpha_.sum() - (model.coefficients_ @ X[:, 0]) ** 2 / 2
    assert without - model.objective_ == pytest.approx(model.coef_[1] ** 2 / 2)


def test_the_genes_drawn_are_those_that_the_exercise_and_scikit_learn_keep():
    Z, alive, peer = scale(X), np.arange(X.shape[1]), SVC(kernel="linear", tol=1e-9)
    while len(alive) > 8:
        keep = max(len(alive) // 2, 8)
        kept = alive[RFE(peer, n_features_to_select=keep, step=len(alive)).fit(Z[:, alive], y).support_]
        alive = survivors(alive, peer.fit(Z[:, alive], y).coef_[0], keep)
        assert alive.tolist() == kept.tolist()
    ax = gallery.draw("surviving_genes").axes[0]
    names = [label.get_text() for label in ax.get_yticklabels()]
    assert set(names) == set(genes.columns[alive])
    assert_allclose(
        ax.collections[0].get_array(), scale(genes[names])[np.argsort(y, kind="stable")].T, atol=1e-6
    )


def test_your_own_table_keeps_its_column_names():
    X, y = ll.datasets.wdbc()
    ax = gallery.draw("surviving_genes", X=X[::4], y=y[::4], keep=3).axes[0]
    assert len({label.get_text() for label in ax.get_yticklabels()} & set(X.columns)) == 3


def test_shuffled_labels_score_well_only_when_selection_is_outside_the_folds():
    outside, inside = rows_of(gallery.draw("inside_or_outside").axes[0])
    assert outside.min() > 0.9
    assert inside.mean() < 27 / 38


def test_both_histograms_count_every_gene():
    ax = gallery.draw("lucky_genes").axes[0]
    assert [np.nansum(stairs.get_data().values) for stairs in ax.patches] == [3051, 3051]
    assert [text.get_text() for text in ax.texts] == ["best by chance: 0.60", "best: 1.85"]


def test_the_exported_curves_use_the_lessons_three_splits():
    rounds = [fold for seed in range(3) for fold in ll.make_folds(y, seed=seed)]
    eight = ll.cross_validate(ll.RFE(ll.SVC(kernel="linear"), keep=8, step=0.5), X, y, folds=rounds)
    filtered, eliminated = (line.get_ydata() for line in gallery.draw("how_many_genes").axes[0].lines)
    assert eliminated[2] == pytest.approx(eight.mean)
    assert max(filtered[0], eliminated[0]) < 0.9
    assert min(filtered[3], eliminated[3]) > 0.97


def test_the_five_lists_have_forty_places_and_no_gene_in_more_than_three():
    counts = [row[1] for row in selection_stability().rows]
    assert np.dot(counts, range(1, 6)) == 40
    assert counts[3:] == [0, 0]


def test_the_first_principal_component_of_the_strips_is_the_noise():
    strips = [np.asarray(c.get_offsets()) for c in gallery.draw("useless_alone").axes[0].collections[:2]]
    pca = PCA(2).fit(np.vstack(strips))
    along, across = np.abs(
        pca.transform(strips[0]).mean(axis=0) - pca.transform(strips[1]).mean(axis=0)
    ) / np.sqrt(pca.explained_variance_)
    assert along < 0.6 < 1.7 < across


def test_problem_1_only_backward_elimination_finds_the_xor_pair():
    table = np.array([[0, 0, 1, 1, 0, 0, 1, 1], [0, 0, 1, 1, 1, 1, 0, 0], [0, 0, 0, 1, 1, 1, 1, 0]])
    labels = np.repeat([0, 1], 4)
    assert_allclose([mutual_info_score(row, labels) / math.log(2) for row in table], [0, 0, 0.189], atol=5e-4)

    def most_correct(subset):
        counts = Counter(zip(map(tuple, table[subset].T), labels))
        return sum(max(counts[cell, 0], counts[cell, 1]) for cell in {cell for cell, _ in counts})

    assert [most_correct(subset) for subset in ([0], [1], [2], [0, 1], [0, 2], [1, 2])] == [4, 4, 6, 8, 6, 6]


def test_problem_2_counts():
    assert (math.comb(100, 5), sum(range(96, 101))) == (75_287_520, 490)
    assert RFE(SVC(kernel="linear"), n_features_to_select=5).fit(X[:, :100], y).ranking_.max() - 1 == 95


def test_problem_3_deleting_and_copying_a_feature():
    def fit(columns):
        return ll.SVC(kernel="linear", C=0.5).fit(columns, y)

    Z = scale(X[:, :4])
    full = fit(Z)
    for j in range(4):
        assert fit(np.delete(Z, j, axis=1)).objective_ >= full.objective_ + full.coef_[j] ** 2 / 2 - 1e-8
    copied, scaled = Z[:, [0, 0, 1, 2, 3]], Z * [2**0.5, 1, 1, 1]
    assert fit(copied).coef_[0] == pytest.approx(fit(copied).coef_[1])
    assert_allclose(fit(copied).decision_function(copied), fit(scaled).decision_function(scaled), atol=1e-5)


def test_problem_4_some_coin_agrees_with_eighteen_labels():
    one = binom.sf(17, 20, 0.5)
    assert one == pytest.approx(211 / 2**20)
    assert round(binom.sf(0, 10_000, one), 2) == 0.87


def test_the_number_of_genes_needs_a_search_over_keep():
    search = ll.grid_search(ll.SVC(), {"C": [1, 2]}, *ll.datasets.moons(20))
    with pytest.raises(ValueError, match='"keep" as its only setting'):
        gallery.draw("how_many_genes", searches={"SVM": search})
