"""Lesson 11: weights, filters, elimination, and selecting inside the folds."""

from collections.abc import Callable, Iterator
from fractions import Fraction

import numpy as np

from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Indices, Matrix, Vector

Folds = list[tuple[Indices, Indices]]  # the training rows and the test rows of each fold

Value(
    __name__,
    "weight_per_spread",
    title="Which feature matters most?",
    kind="by hand",
    expected={"importances": [2, 4, Fraction(3, 10)], "most": 2},
    hints=[
        "How far does the score move when a feature moves by one standard deviation?",
        "Multiply each weight by its standard deviation, and drop the sign.",
    ],
    why="The smallest weight belongs to the feature that moves the score most.",
    working=r"$0.5 \cdot 4 = 2$, $0.02 \cdot 200 = 4$ and $3 \cdot 0.1 = 0.3$. The second is the largest.",
    mistakes=[
        (
            {"importances": [2, 4, -0.3]},
            "The sign says which class a feature favours. Importance is the size.",
        ),
        ({"importances": [0.125, 0.0001, 30]}, "Multiply by the standard deviation; do not divide."),
        (
            {"importances": [0.5, 0.02, 3]},
            "These are per unit, and the units differ. Multiply each by its standard deviation.",
        ),
        ({"most": 3}, "Feature 3 has the largest weight, but it hardly varies."),
        ({"most": 1}, "Count the features from 1, and take the largest importance."),
    ],
)


def filter_scores(X: Matrix, y: Vector) -> Vector:
    plus, minus = X[y == 1], X[y == -1]
    return np.abs(plus.mean(axis=0) - minus.mean(axis=0)) / (plus.std(axis=0) + minus.std(axis=0))


def _tables(rng: np.random.Generator) -> Iterator[tuple[Matrix, Vector]]:
    yield np.array([[1.0, 8.0], [3.0, 4.0], [5.0, 1.0], [7.0, 3.0]]), np.array([-1, -1, 1, 1])
    for rows, features in [(7, 1), (6, 3), (9, 4)]:
        yield rng.normal(size=(rows, features)).round(1), rng.permutation(np.resize([1, -1], rows))
    yield (rng.normal(size=(11, 3)) * [1, 40, 5] - 9).round(1), np.where(rng.permutation(11) < 3, 1, -1)


def _mean_difference(X: Matrix, y: Vector) -> Vector:
    return X[y == 1].mean(axis=0) - X[y == -1].mean(axis=0)


Function(
    __name__,
    "filter_scores",
    title="Score every feature",
    solution=filter_scores,
    cases=_tables,
    hints=[
        "`X[y == 1]` holds the rows of class +1.",
        "`.mean(axis=0)` and `.std(axis=0)` give one number for each column.",
    ],
    why="No model was fitted, which is why a filter is fast even with very many features.",
    working="Split the rows by class, take each part's column means and standard deviations, and apply the "
    "formula to all columns at once.",
    mistakes=[
        (
            lambda X, y: np.sign(_mean_difference(X, y)) * filter_scores(X, y),
            "Take the absolute value: a feature that is *low* in class +1 is just as useful.",
        ),
        (
            lambda X, y: np.abs(_mean_difference(X, y)),
            "This still depends on the units. Divide by the sum of the two standard deviations.",
        ),
        (
            lambda X, y: np.abs(_mean_difference(X, y)) / X.std(axis=0),
            "The spread of the whole column includes the distance between the means. "
            "Use the spread within each class.",
        ),
        (
            lambda X, y: np.abs(_mean_difference(X, y)) / (X[y == 1].var(axis=0) + X[y == -1].var(axis=0)),
            "You added variances. Add standard deviations, so that the units cancel.",
        ),
        (
            lambda X, y: (
                np.abs(_mean_difference(X, y))
                / (X[y == 1].std(axis=0, ddof=1) + X[y == -1].std(axis=0, ddof=1))
            ),
            "Some books divide by the count minus one. Here use NumPy's plain `std`, without `ddof=1`.",
        ),
        (
            lambda X, y: np.abs(_mean_difference(X, y)) / (X[y == 1].std() + X[y == -1].std()),
            "Without `axis=0`, `std` gives one number for the whole table. Each column needs its own.",
        ),
        (
            lambda X, y: np.abs(_mean_difference(X, y)) / X[y == 1].std(axis=0) + X[y == -1].std(axis=0),
            "Put brackets around the sum of the two standard deviations.",
        ),
    ],
)

Value(
    __name__,
    "copied_feature",
    title="A feature and its copy",
    kind="predict",
    expected="c",
    hints=[
        "The scores stay the same as long as the two copies' weights add up to 2/3.",
        r"Among such pairs, which has the smallest sum of squares?",
    ],
    why="Sharing gives the same scores with a shorter $w$, so each copy looks half as important.",
    working=r"Weights 2/3 and 0 add $4/9$ to $\|w\|^2$. Weights 1/3 and 1/3 give the same scores, and add "
    "only $2/9$.",
    mistakes=[
        ("a", r"That counts $x_1$ twice in every score, which turns the boundary."),
        ("b", r"That gives the right scores, but is it the shortest $w$ that does?"),
    ],
)


def survivors(alive: Indices, w: Vector, keep: int) -> Indices:
    largest_first = np.argsort(-(w**2))
    return np.sort(alive[largest_first[:keep]])


def _stages(rng: np.random.Generator) -> Iterator[tuple[Indices, Vector, int]]:
    yield np.array([0, 1, 2]), np.array([0.1, 0.9, 0.5]), 2
    yield np.array([3, 7, 8, 20]), np.array([0.5, -2.0, 0.1, 1.0]), 2
    yield np.array([9, 2, 30, 4, 11]), np.array([-1.5, 0.0, 1.5, -0.2, 1.5]), 3
    for size, keep in [(6, 1), (7, 3), (5, 5)]:
        yield np.sort(rng.choice(50, size, replace=False)), rng.normal(size=size).round(3), keep


Function(
    __name__,
    "survivors",
    title="One stage of elimination",
    solution=survivors,
    cases=_stages,
    measure=lambda result, alive, w, keep: sorted(result),
    hints=[
        "`np.argsort(-(w**2))` lists the positions in `w`, from the largest squared weight down.",
        "Take the first `keep` positions, and look them up in `alive`.",
    ],
    why="Recursive feature elimination repeats this step, with a new fit before each stage.",
    working="Rank the positions by squared weight, keep the first few, and translate them back into column "
    "numbers of the whole table.",
    mistakes=[
        (
            lambda alive, w, keep: alive[np.argsort(-w)[:keep]],
            "A large negative weight matters as much as a large positive one. Square the weights.",
        ),
        (
            lambda alive, w, keep: np.argsort(-(w**2))[:keep],
            "These are positions in `w`. After the first stage they are not column numbers: look them up "
            "in `alive`.",
        ),
        (
            lambda alive, w, keep: alive[np.argsort(w**2)[:keep]],
            "`argsort` puts the smallest first, so you kept the smallest weights.",
        ),
        (
            lambda alive, w, keep: alive[np.argsort(w**2)[keep:]],
            "This removes `keep` features. `keep` is the number that remain.",
        ),
    ],
)

Value(
    __name__,
    "shuffled_diagnoses",
    title="Nothing to learn",
    kind="predict",
    expected="c",
    hints=[
        "With 3,051 genes and 38 patients, can a few genes fit *any* labels?",
        "When the genes were chosen, whose labels were looked at?",
    ],
    why="The genes were chosen to fit all 38 labels, including those of the validation folds.",
    working="Among thousands of genes, some eight fit almost any labels of 38 patients. They were chosen "
    "to fit the validation folds too, so those folds are not an independent test.",
    mistakes=[
        ("a", "A fair test would give about that. But did the selection see the validation labels?"),
        ("b", "That is the most that a fair test could be expected to give. Is this test fair?"),
    ],
)

Value(
    __name__,
    "gene_list_claim",
    title="What the list proves",
    kind="spot the mistake",
    expected="d",
    hints=[
        "What happened to a feature's weight when it had a copy?",
        "How many genes were chosen in all five lists?",
    ],
    why="A gene can be discarded only because another gene carries the same information.",
    working="RFE looks for a small set that predicts well. Many other sets do as well, and the five "
    "lists hardly agree, so being left out says little about a gene.",
    mistakes=[
        ("a", "(a) holds: otherwise the ranking would depend on the units."),
        ("b", "(b) holds: it keeps the validation labels out of the selection."),
        ("c", "(c) holds: cross-validation tests the procedure, and the final model uses every patient."),
    ],
)


def scores_without_leakage(X: Matrix, y: Vector, k: int, folds: Folds | int) -> Vector:
    from sklearn.feature_selection import SelectKBest, f_classif
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    pipeline = make_pipeline(SelectKBest(f_classif, k=k), StandardScaler(), SVC(kernel="linear"))
    return cross_val_score(pipeline, X, y, cv=folds)


def _selected_first(X: Matrix, y: Vector, k: int, folds: Folds) -> Vector:
    from sklearn.feature_selection import SelectKBest, f_classif

    return scores_without_leakage(SelectKBest(f_classif, k=k).fit_transform(X, y), y, k, folds)


def _other_steps(scale: bool = True, kernel: str = "linear") -> Callable[..., Vector]:
    def scores(X: Matrix, y: Vector, k: int, folds: Folds) -> Vector:
        from sklearn.feature_selection import SelectKBest
        from sklearn.model_selection import cross_val_score
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
        from sklearn.svm import SVC

        scaler = StandardScaler() if scale else "passthrough"
        return cross_val_score(make_pipeline(SelectKBest(k=k), scaler, SVC(kernel=kernel)), X, y, cv=folds)

    return scores


def _noisy_tables(rng: np.random.Generator) -> Iterator[tuple[Matrix, Vector, int, Folds]]:
    for rows, features, k, count in [(24, 30, 2, 2), (41, 60, 5, 3), (33, 45, 3, 4)]:
        X = rng.normal(size=(rows, features)) * rng.choice([0.05, 1, 4], features)
        fold = np.arange(rows) % count
        folds = [(np.flatnonzero(fold != j), np.flatnonzero(fold == j)) for j in range(count)]
        yield X.round(3), rng.permutation(np.resize([1, -1], rows)), k, folds


Function(
    __name__,
    "selection_in_a_pipeline",
    title="Remove the leakage",
    needs="scikit-learn",
    solution=scores_without_leakage,
    cases=_noisy_tables,
    hints=[
        "Which step sees the labels of the validation folds?",
        "Make `SelectKBest` the first step of the pipeline, and give `cross_val_score` all of `X`.",
    ],
    why="`cross_val_score` fits the whole pipeline in each round, so each round selects its own features.",
    working="Put the selector, the scaler and the SVM in one pipeline, and cross-validate that pipeline on "
    "all the columns.",
    mistakes=[
        (_selected_first, "The features are still selected with all the labels, before the folds are made."),
        (
            lambda X, y, k, folds: scores_without_leakage(X, y, X.shape[1], folds),
            "This uses every feature. Keep the selection, but move it into the pipeline.",
        ),
        (_other_steps(scale=False), "The pipeline has no scaler. Keep `StandardScaler()` as a step."),
        (_other_steps(kernel="rbf"), 'The default kernel is Gaussian. Keep `kernel="linear"`.'),
        (
            lambda X, y, k, folds: _other_steps(scale=False)(X / X.std(axis=0), y, k, folds),
            "The scaling is learned from all the rows. Move it into the pipeline too.",
        ),
        (
            lambda X, y, k, folds: scores_without_leakage(X, y, k, 5),
            "These are scikit-learn's own five folds. Pass `cv=folds`.",
        ),
        (
            lambda *case: scores_without_leakage(*case).mean(),
            "This is the mean. Return the accuracy of each round.",
        ),
    ],
)
