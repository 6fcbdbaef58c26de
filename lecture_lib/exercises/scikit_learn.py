"""Lesson 18: the steps of a project, written with scikit-learn."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Indices, Labels, Matrix, Vector

if TYPE_CHECKING:
    from sklearn.compose import ColumnTransformer
    from sklearn.model_selection import GridSearchCV, StratifiedKFold
    from sklearn.pipeline import Pipeline
    from sklearn.svm import SVC


def split(X: Matrix, y: Labels) -> list[Matrix | Labels]:
    from sklearn.model_selection import train_test_split

    return train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)


def _split_with(X: Matrix, y: Labels, **changes: object) -> list[Matrix | Labels]:
    from sklearn.model_selection import train_test_split

    return train_test_split(X, y, **({"test_size": 0.3, "stratify": y, "random_state": 0} | changes))


def _rows(rng: np.random.Generator) -> Iterator[tuple[Matrix, Labels]]:
    for count in (10, 23, 40):
        yield rng.normal(size=(count, 2)).round(1), np.resize([0, 1, 0], count)


Function(
    __name__,
    "stratified_split",
    title="Split the data",
    needs="scikit-learn",
    solution=split,
    cases=_rows,
    hints=["One call does it all, and you can return its result.", "`stratify` takes the labels, `y`."],
    why="Both parts now have nearly the same share of each class.",
    working="Pass the share as `test_size`, the labels as `stratify`, and the seed as `random_state`.",
    mistakes=[
        (partial(_split_with, stratify=None), "This split is not stratified. Add `stratify=y`."),
        (partial(_split_with, test_size=0.25), "This is the default size, a quarter. Set `test_size`."),
        (partial(_split_with, test_size=0.7), "The 30% is the test set, and not the training set."),
        (
            lambda X, y: [split(X, y)[part] for part in (0, 2, 1, 3)],
            "The parts are right, but the order must be `X_train, X_test, y_train, y_test`.",
        ),
        (partial(_split_with, test_size=30), "A whole number is a count of rows. Write 30% as `0.3`."),
    ],
)


def preparation(numeric: list[str], categorical: list[str]) -> "ColumnTransformer":
    from sklearn.compose import ColumnTransformer
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    words = make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore"))
    return ColumnTransformer([("numeric", numbers, numeric), ("categorical", words, categorical)])


def _prepared_with(numeric: list[str], categorical: list[str], **changes: object) -> "ColumnTransformer":
    return preparation(numeric, categorical).set_params(**changes)


def _scaled_first(numeric: list[str], categorical: list[str]) -> "ColumnTransformer":
    transformer = preparation(numeric, categorical)
    transformer.get_params()["numeric"].steps.reverse()
    return transformer


def _prepared_rows(transformer: "ColumnTransformer", *_: list[str]) -> Matrix:
    """Fit a transformer to six rows, and transform two more, with missing values and an unseen colour."""
    import pandas as pd
    from scipy.sparse import csr_array

    table = pd.DataFrame(
        {
            "size": [1, 2, np.nan, 11, 3, 4, np.nan, -5],
            "age": [30, -2, 8, 9, np.nan, 1, 7, np.nan],
            "colour": ["red", "blue", "red", np.nan, "red", "blue", "green", np.nan],
            "shape": ["flat", "round", "round", "round", "tall", "flat", np.nan, "tall"],
        }
    )
    return csr_array(transformer.fit(table[:6]).transform(table[6:])).toarray()


Function(
    __name__,
    "column_transformer",
    title="A column transformer",
    needs="scikit-learn",
    solution=preparation,
    cases=lambda _: [(["size"], ["colour"]), (["age", "size"], ["shape"]), (["age"], ["shape", "colour"])],
    measure=_prepared_rows,
    hints=[
        "Build one pipeline of two steps for each kind of column, with `make_pipeline`.",
        'Return `ColumnTransformer([("numeric", first, numeric), ("categorical", second, categorical)])`.',
    ],
    why="It was fitted to one table, and then tried on new rows with missing values and a new category.",
    working="Each kind of column gets a pipeline that imputes first, since the later step needs every value.",
    mistakes=[
        (
            partial(_prepared_with, numeric__simpleimputer__strategy="mean"),
            'The imputer uses the mean, which is its default. Pass `strategy="median"`.',
        ),
        (
            partial(_prepared_with, numeric__standardscaler="passthrough"),
            "The numeric columns are not standardised. Add `StandardScaler()` after their imputer.",
        ),
        (
            partial(_prepared_with, categorical__onehotencoder__handle_unknown="error"),
            'A new category raises an error. Pass `handle_unknown="ignore"` to the encoder.',
        ),
        (
            partial(_prepared_with, categorical__simpleimputer="passthrough"),
            "A missing category became a category of its own. Impute before you encode.",
        ),
        (_scaled_first, "You standardise before you impute. Swap the two steps."),
    ],
)

Value(
    __name__,
    "leak_in_a_project",
    title="Find the leak",
    kind="spot the mistake",
    expected="b",
    hints=[
        "For each line, ask which rows `columns` is fitted to, and which rows are scored.",
        "Python evaluates a function's arguments before it calls the function.",
    ],
    why="The medians and the scales are learned from all the rows, including those of each validation fold.",
    working="In (b), `fit_transform` runs once, before the rows are divided into folds. The leak is small "
    "for scaling, but large for a step that uses the labels, such as feature selection.",
    mistakes=[
        ("a", "(a) is right: the pipeline, with its transformers, is refitted on each training part."),
        ("c", "(c) is right: `columns` is fitted to the training set, and only transforms the test set."),
    ],
)


def search_over(pipeline: "Pipeline", Cs: list[float], folds: "StratifiedKFold") -> "GridSearchCV":
    from sklearn.model_selection import GridSearchCV

    return GridSearchCV(pipeline, {"svm__C": Cs}, cv=folds, scoring="average_precision")


def _searches(_: np.random.Generator) -> Iterator[tuple["Pipeline", list[float], "StratifiedKFold"]]:
    from sklearn.model_selection import StratifiedKFold
    from sklearn.pipeline import Pipeline
    from sklearn.svm import SVC

    grids: list[list[float]] = [[0.1, 50], [3], [0.5]]
    for seed, Cs in enumerate(grids):
        yield Pipeline([("svm", SVC())]), Cs, StratifiedKFold(2, shuffle=True, random_state=seed)


def _mean_scores(search: "GridSearchCV", *_: object) -> Vector:
    y = np.resize([0, 1, 0], 30)
    X = np.random.default_rng(0).normal(size=(30, 2)) + y[:, None]
    return search.fit(X, y).cv_results_["mean_test_score"]


def _search_with(
    pipeline: "Pipeline", Cs: list[float], folds: "StratifiedKFold", **changes: object
) -> "GridSearchCV":
    return search_over(pipeline, Cs, folds).set_params(**changes)


Function(
    __name__,
    "pipeline_search",
    title="A grid search",
    needs="scikit-learn",
    solution=search_over,
    cases=_searches,
    measure=_mean_scores,
    hints=['The grid is `{"svm__C": Cs}`.', 'Pass `cv=folds` and `scoring="average_precision"`.'],
    why="Your search was fitted to a small table, and gave the same validation scores as ours.",
    working="The name of the hyperparameter is the step's name, two underscores, and `C`.",
    mistakes=[
        (partial(_search_with, scoring=None), "These are accuracies, the default. Set `scoring`."),
        (partial(_search_with, cv=None), "The search uses folds of its own. Pass `cv=folds`."),
        (
            lambda pipeline, Cs, folds: _search_with(pipeline, Cs, folds, param_grid={"C": Cs}),
            "The pipeline has no `C` of its own. Call it `svm__C`, after its step.",
        ),
        (
            partial(_search_with, scoring="precision"),
            'Precision belongs to one threshold. The name that you need is `"average_precision"`.',
        ),
    ],
)

Value(
    __name__,
    "default_threshold_recall",
    title="The default threshold",
    kind="predict",
    expected="c",
    hints=[
        "Average precision depends only on the order of the scores. `predict` depends on their signs.",
        "With a small `C`, the scores vary little around the intercept. Which class does that favour?",
    ],
    why="The scores are in a good order, but the intercept puts all of them on the side of the majority.",
    working="A small `C` keeps the weights small, so every score is close to the intercept. The hinge loss "
    "is then lowest when the intercept is near −1, where the many negative points have no loss.",
    mistakes=[
        ("a", "An average precision of 0.8 is not a recall. It says nothing about the threshold 0."),
        ("b", "A larger `C` could give that. With a small one, the scores stay close to the intercept."),
    ],
)


def fall_in_score(model: "SVC", X: Matrix, y: Labels, j: int, order: Indices) -> float:
    shuffled = X.copy()
    shuffled[:, j] = X[order, j]
    return model.score(X, y) - model.score(shuffled, y)


def _shuffled_in_place(model: "SVC", X: Matrix, y: Labels, j: int, order: Indices) -> float:
    before = model.score(X, y)
    X[:, j] = X[order, j]
    return before - model.score(X, y)


def _shuffles(rng: np.random.Generator) -> Iterator[tuple["SVC", Matrix, Labels, int, Indices]]:
    from sklearn.svm import SVC

    for count, j in [(8, 0), (30, 2), (41, 1), (25, 0)]:
        X = rng.normal(size=(count, 3)).round(1)
        y = np.where(X @ [2, -1.5, 1] + rng.normal(size=count) > 0, 1, -1)
        yield SVC().fit(X, y), X, y, j, rng.permutation(count)


Function(
    __name__,
    "permutation_fall",
    title="Permutation importance by hand",
    needs="scikit-learn",
    solution=fall_in_score,
    cases=_shuffles,
    unchanged=["X"],
    hints=[
        "Work on `X.copy()`, so that `X` itself stays as it is.",
        "The reordered column is `X[order, j]`.",
    ],
    why="`permutation_importance` repeats this for each column and several orders, with no refitting.",
    working="Copy `X`, reorder one column of the copy, and subtract the new score from the original one.",
    mistakes=[
        (
            lambda *arguments: -fall_in_score(*arguments),
            "The sign is reversed. Subtract the score after shuffling from the score before.",
        ),
        (
            lambda model, X, y, j, order: model.score(X, y) - model.score(X[order], y),
            "This reorders every column. Reorder column `j` only.",
        ),
        (
            lambda *_: 0,
            "Both scores are of the same array. Score `X` once, and the reordered copy once.",
        ),
        (
            _shuffled_in_place,
            "You changed `X` itself, so the next column would be tested on damaged data. Use `X.copy()`.",
        ),
    ],
)
