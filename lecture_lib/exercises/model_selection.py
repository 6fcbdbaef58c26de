"""Lesson 09: folds, data leakage, the optimism of the best score, and leave-one-out."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Indices, Labels, Matrix, Vector

Value(
    __name__,
    "who_sets_what",
    title="Who sets what?",
    kind="by hand",
    expected={"a", "c"},
    hints=[
        "Which of them must you know before you can call `fit`?",
        "Everything that you can only read from the fitted model is learned.",
    ],
    why="You fix the degree and the class weights beforehand. The other three come out of the fit.",
    working="The degree is part of the kernel, and a class weight multiplies $C$: both define the problem. "
    r"The support vectors and the margin follow from its solution $\alpha$, and the means are computed "
    "from the training rows.",
    mistakes=[
        ({"a"}, "One more. What else do you pass to `SVC(...)`, that changes the penalty for a violation?"),
        (
            {"a", "b", "c"},
            r"You cannot ask for a number of support vectors: it is a count of $\alpha_i > 0$.",
        ),
        ({"a", "c", "d"}, "$C$ influences the margin, but its width is known only after the fit."),
        (
            {"a", "c", "e"},
            "*Whether* to standardise is your choice, but the means are learned from the rows.",
        ),
        ({"b", "d", "e"}, "Those are the ones that the fit learns. Name the ones that you set."),
    ],
)


def deal_folds(y: Labels, k: int) -> Indices:
    order = np.argsort(y, kind="stable")
    fold_of = np.empty(len(y), dtype=int)
    fold_of[order] = np.arange(len(y)) % k
    return fold_of


def _labels_to_split(rng: np.random.Generator) -> Iterator[tuple[Labels, int]]:
    yield np.array([1, -1, 1, -1, 1, -1, 1, -1]), 2
    yield np.array(["b", "a", "a", "b", "b", "a", "a", "b"]), 3
    for sizes, k in [((13, 7), 5), ((5, 9, 6), 4), ((4, 10, 7, 4), 3)]:
        yield rng.permutation(np.repeat(np.arange(len(sizes)), sizes)), k


def _fold_counts(fold_of: object, y: Labels, k: int) -> dict[str, list[int]]:
    """How many rows the folds get, in all and of each class: the same for every stratified assignment."""
    held_out = np.asarray(fold_of) == np.arange(k)[:, None]
    parts = {f"class {label} in each fold": held_out[:, y == label] for label in np.unique(y)}
    return {
        name: sorted(part.sum(axis=1).tolist()) for name, part in ({"fold sizes": held_out} | parts).items()
    }


Function(
    __name__,
    "deal_folds",
    title="Make stratified folds",
    solution=deal_folds,
    cases=_labels_to_split,
    measure=_fold_counts,
    hints=[
        "`order = np.argsort(y)` lists the row numbers class by class.",
        "`np.arange(len(y)) % k` counts 0, 1, …, k − 1, 0, 1, …",
        "Make an empty array `fold_of`, and assign that count to `fold_of[order]`.",
    ],
    why="Shuffle the rows first, and this is how the library makes its folds.",
    working="Sort the rows by class, and give them the fold numbers in turn. Assigning to "
    "`fold_of[order]` puts each number back at its own row.",
    mistakes=[
        (
            lambda y, k: np.arange(len(y)) % k,
            "This assigns the rows in their original order. Sort them by class first.",
        ),
        (
            lambda y, k: np.argsort(y) % k,
            "`argsort` says which row stands at each place, and you need each row's place. Assign to "
            "`fold_of[order]`.",
        ),
        (lambda y, k: deal_folds(y, k) + 1, "Number the folds from 0 to k − 1."),
        (
            lambda y, k: [np.sum(y[:row] == label) % k for row, label in enumerate(y)],
            "Each class starts again at fold 0, so the first folds grow too large. Continue counting where "
            "the last class stopped.",
        ),
        (
            lambda y, k: np.argsort(np.argsort(y)) * k // len(y),
            "This cuts the sorted rows into blocks, so a fold gets mostly one class. Assign them in turn.",
        ),
    ],
)

Value(
    __name__,
    "find_the_leaks",
    title="Find the leaks",
    kind="spot the mistake",
    expected={"b", "d"},
    hints=[
        "For each step, ask whether a held-out row could change what the model is trained on.",
        "Does the step look at one row at a time? Does any row get a copy?",
    ],
    why="In (b) held-out rows help to set the median, and in (d) their copies are in the training folds.",
    working="Steps (a) and (c) apply a fixed rule to each row alone, so they learn nothing. A median is "
    "learned from many rows, so it belongs inside the folds. Copies go to different folds, and the model "
    "is then tested on rows that it has seen. Class weights do the same job with no copies.",
    mistakes=[
        ({"b"}, "That is one. Now ask whether two copies of a row can be in different folds."),
        ({"d"}, "That is the worse one. But which other step computes something from all the rows?"),
        ({"b", "c", "d"}, "A logarithm is a fixed rule: one row's result does not depend on any other row."),
        (
            {"a", "b", "c", "d"},
            "A fixed rule applied to each row alone learns nothing, and so leaks nothing.",
        ),
    ],
)

Value(
    __name__,
    "best_coin_tosser",
    title="The best of a hundred guessers",
    kind="predict",
    expected="b",
    hints=[
        "One guesser gets about 25 of 50 right, with a standard deviation of about 3.5.",
        "The best of a hundred is about 2.5 standard deviations above the mean.",
    ],
    why="The best of a hundred gets about 34 of the 50 right, with no skill at all.",
    working="The number right has mean 25 and standard deviation 3.5. The largest of a hundred draws lies "
    "about 2.5 standard deviations up: near 34, or 68%.",
    mistakes=[
        ("a", "That is what a guesser picked *beforehand* scores. We pick the best afterwards."),
        ("c", "That is too high for guessing: 45 of 50 happens about twice in a billion tries."),
    ],
)

Value(
    __name__,
    "count_the_fits",
    title="Count the fits",
    kind="by hand",
    expected={"search_fits": 61, "nested_fits": 183},
    hints=[
        "Each combination is fitted once for each fold. What happens once the best one is known?",
        "Nested cross-validation runs that whole search once for each outer fold.",
    ],
    why="A search is 12 × 5 fits and one refit, and each outer fold repeats all of it.",
    working=r"There are $4 \times 3 = 12$ combinations, so $12 \times 5 + 1 = 61$ fits. Three outer folds "
    r"make $3 \times 61 = 183$.",
    mistakes=[
        ({"search_fits": 60}, "The best candidate is fitted once more, on all the rows of the search."),
        ({"search_fits": 36}, "Every $C$ is tried with every gamma: multiply 4 by 3, do not add."),
        ({"search_fits": 13}, "Each combination is fitted five times, once for each fold."),
        ({"nested_fits": 181}, "Each outer fold refits its own best candidate, so there are three refits."),
        (
            {"nested_fits": 184},
            "Nested cross-validation only evaluates the procedure, so it needs no last fit.",
        ),
        ({"nested_fits": 305}, "There are three outer folds here, not five."),
    ],
)

Value(
    __name__,
    "ten_left_out",
    title="Leave one out, by hand",
    kind="by hand",
    expected={"bound": Fraction(3, 10), "error": Fraction(1, 10)},
    hints=[
        "The seven points that are not support vectors need no work.",
        r"Score each support vector with the line fitted without it, and compare the sign with its $y$.",
    ],
    why="Only no. 5 ends up on the wrong side. Three fits did the work of ten.",
    working=r"Three support vectors give a bound of 3/10. No. 2 scores $1 - 7/12 - 11/12 = -1/2$: right. "
    r"No. 5 scores $16/3 - 7/3 - 2 = 1$: wrong. No. 6 scores $5/2 - 1/2 - 3/2 = 1/2$: right. So the error "
    "is 1/10.",
    mistakes=[
        ({"bound": 3}, "That is the number of support vectors. Divide by the number of points."),
        (
            {"error": Fraction(3, 10)},
            "A point inside the margin is still right if its score has the right sign.",
        ),
        ({"error": Fraction(1, 5)}, "Check the signs: no. 2 needs a negative score, no. 6 a positive one."),
        ({"error": Fraction(1, 3)}, "All ten points are left out in turn, so divide by 10."),
        ({"error": 0}, "Score each point with the line fitted *without* it. Look again at no. 5."),
        ({"error": Fraction(9, 10)}, "That is the accuracy. The error is the share of mistakes."),
    ],
)

Value(
    __name__,
    "what_to_report",
    title="What to report",
    kind="spot the mistake",
    expected="c",
    hints=[
        "Which rows were used to choose the hyperparameters?",
        "Every score in the grid was held out from a *fit*. Was it held out from the *choice*?",
    ],
    why="The candidate was chosen for that score, so it is optimistic. Report a test or nested estimate.",
    working="The folds that chose the candidate cannot also evaluate it: the maximum of noisy scores is too "
    "high on average. The other three steps are correct.",
    mistakes=[
        ("a", "(a) holds: the scaling is learned inside each fold."),
        ("b", "(b) holds: on the same folds, no candidate gets an easier test than another."),
        ("d", "(d) holds: once the choice is made, more training rows usually give a better model."),
    ],
)


def fair_scores(X: Matrix, y: Labels) -> Vector:
    from sklearn.feature_selection import SelectKBest
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    pipeline = make_pipeline(SelectKBest(k=10), StandardScaler(), SVC())
    return np.array(cross_val_score(pipeline, X, y, cv=5))


def _scores_with_a_fault(X: Matrix, y: Labels, fault: str) -> Vector:
    from sklearn.feature_selection import SelectKBest
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    if fault == "selected beforehand":
        X = SelectKBest(k=10).fit_transform(X, y)
    step = SelectKBest(k=10) if fault == "not scaled" else StandardScaler()
    return np.array(cross_val_score(make_pipeline(step, SVC()), X, y, cv=5))


def _noise_in_unequal_units(rng: np.random.Generator) -> Iterator[tuple[Matrix, Labels]]:
    for rows, features in [(40, 60), (53, 90), (31, 25)]:
        X = rng.normal(size=(rows, features)) * rng.uniform(0.1, 10, features)
        yield X.round(2), rng.permutation(rows) % 2


Function(
    __name__,
    "repair_the_pipeline",
    title="Repair the pipeline",
    needs="scikit-learn",
    solution=fair_scores,
    cases=_noise_in_unequal_units,
    hints=[
        "Which line calls a `fit` method on all the rows, and gives it their labels?",
        "Make `SelectKBest(k=10)` a step of the pipeline, and give `cross_val_score` the original `X`.",
    ],
    why="Each round now selects features from its own training rows, so on noise the accuracy is near 0.5.",
    working="`fit_transform` saw the labels of all rows, so it kept features that happen to match the "
    "held-out labels too. Inside the pipeline, the selection is fitted again in each round.",
    mistakes=[
        (
            lambda X, y: _scores_with_a_fault(X, y, "selected beforehand"),
            "The features are still selected on all the rows. Move that step into the pipeline.",
        ),
        (
            lambda X, y: _scores_with_a_fault(X, y, "not selected"),
            "This has no leakage, but it uses all the features. Keep `SelectKBest(k=10)` as a step.",
        ),
        (
            lambda X, y: _scores_with_a_fault(X, y, "not scaled"),
            "The leakage is gone, but so is the scaling. Keep `StandardScaler()` as a step.",
        ),
        (lambda X, y: fair_scores(X, y).mean(), "This is the mean. Return all five accuracies."),
        (
            lambda X, y: _scores_with_a_fault(X / X.std(axis=0), y, "not scaled"),
            "The scaling is now learned from all the rows. Keep it inside the pipeline too.",
        ),
    ],
)
