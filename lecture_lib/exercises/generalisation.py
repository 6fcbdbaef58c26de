"""Lesson 16: the Bayes error, bias and variance, learning curves and the VC dimension."""

from collections.abc import Iterator

import numpy as np

from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Labels, Matrix, Vector

Value(
    __name__,
    "bayes_error_by_hand",
    title="A Bayes error",
    kind="by hand",
    expected=0.19,
    hints=[
        "For each kind of message, the Bayes classifier is wrong when the less probable class occurs.",
        "Multiply each of those three probabilities by the share of messages of that kind, and add.",
    ],
    why="No classifier that sees only the number of links can be wrong on less than 19% of the messages.",
    working="The less probable class has the probabilities 0.1, 0.4 and 0.1. Weighted by the shares, they "
    r"give $0.5 \cdot 0.1 + 0.3 \cdot 0.4 + 0.2 \cdot 0.1 = 0.19$.",
    mistakes=[
        (0.81, "That is the accuracy of the Bayes classifier. The error is 1 minus that."),
        (0.2, "The three kinds are not equally common. Weight each error by its share of the messages."),
        (0.6, "You added the three error probabilities. First multiply each by its share of the messages."),
        (0.41, "That is the error of never predicting spam. The prediction may depend on the links."),
        (0.25, "With one link, spam is the more probable class, so the error there is 0.4 and not 0.6."),
    ],
)


def bias_and_variance(fits: Matrix, truth: Vector) -> tuple[float, float]:
    average = fits.mean(axis=0)
    return np.mean((average - truth) ** 2), np.mean((fits - average) ** 2)


def _refits(rng: np.random.Generator) -> Iterator[tuple[Matrix, Vector]]:
    yield np.array([[1.0, 2.0], [3.0, 8.0]]), np.array([0.0, 6.0])
    for sets, places in [(5, 3), (3, 4), (6, 6)]:
        yield rng.normal(1, 2, size=(sets, places)).round(1), rng.normal(size=places).round(1)


Function(
    __name__,
    "bias_and_variance",
    title="Measure bias and variance",
    solution=bias_and_variance,
    cases=_refits,
    hints=[
        "The average fit is `fits.mean(axis=0)`: one number for each place.",
        "Bias compares the average fit with `truth`. Variance compares each fit with the average fit.",
    ],
    why="The bias needs the true function, so it can be measured only in a simulation.",
    working="Average over the training sets first. Square the difference from the truth for the bias, and "
    "the differences of the fits from their average for the variance. Then take the mean of each.",
    mistakes=[
        (
            lambda fits, truth: (np.mean((fits - truth) ** 2), fits.var(axis=0).mean()),
            "Your first number is squared bias *plus* variance. Average the fits before you square.",
        ),
        (
            lambda fits, truth: (np.mean(fits.mean(axis=0) - truth) ** 2, fits.var(axis=0).mean()),
            "Square the bias at each place before you average, or biases of opposite sign cancel.",
        ),
        (
            lambda fits, truth: (bias_and_variance(fits, truth)[0], fits.var()),
            "This variance also counts the differences between places. Compute it within each column.",
        ),
        (
            lambda fits, truth: (bias_and_variance(fits, truth)[0], np.mean((fits - truth) ** 2)),
            "Variance is measured around the average fit, and not around the truth.",
        ),
        (
            lambda fits, truth: (bias_and_variance(fits, truth)[0], fits.var(axis=0, ddof=1).mean()),
            "Here the variance is a plain average: divide by the number of training sets, not by one less.",
        ),
        (lambda fits, truth: bias_and_variance(fits, truth)[::-1], "Return the squared bias first."),
        (
            lambda fits, truth: (bias_and_variance(fits, truth)[0], fits.var(axis=1).mean()),
            "This is the variance along each fit. Compare the fits with each other, with `axis=0`.",
        ),
        (
            lambda fits, truth: ((fits.mean(axis=0) - truth) ** 2, fits.var(axis=0)),
            "These are the values at each place. Return the mean of each array.",
        ),
    ],
)

Value(
    __name__,
    "towards_high_variance",
    title="Which changes raise the variance?",
    kind="predict",
    expected="c",
    hints=[
        "A method has high variance when a single training point can change its boundary.",
        "Does one point have more influence in a vote of 3, or in a vote of 31?",
    ],
    why="Each of these changes lets single training points decide more of the boundary.",
    working=r"A large $\gamma$ makes each point's influence local, a large $C$ makes each violation "
    "expensive, and with a small $k$ a few points decide each vote.",
    mistakes=[
        ("a", "A larger $k$ averages over more labels, and an average of more values varies less."),
        ("b", "A smaller $C$ tolerates violations, so single points have less influence."),
        ("d", "All three of these changes make the boundary smoother, which lowers the variance."),
    ],
)

Value(
    __name__,
    "who_gains_from_data",
    title="Who gains from more data?",
    kind="predict",
    expected="b",
    hints=[
        "More data reduces variance. Does it change which boundaries a model can draw?",
        "Compare each model's training error with its test error.",
    ],
    why="The large difference between its training and test errors shows variance, which more data reduces.",
    working="The linear SVM is as bad on its training set as on the test set, so its problem is bias. The "
    "Gaussian SVM fits its training set and fails on new points, so its problem is variance.",
    mistakes=[
        ("a", "No amount of data lets a straight line follow a wave."),
        ("c", "The test errors are alike, but the training errors show that the causes differ."),
        ("d", "Both are well above the Bayes error of 0.1, and one of them can get much closer."),
    ],
)

Value(
    __name__,
    "covariance_parameters",
    title="Count the parameters",
    kind="by hand",
    expected={"naive_bayes": 20, "lda": 55, "qda": 110},
    hints=[
        "A symmetric matrix is fixed by its diagonal and the entries above it.",
        r"That makes $p\,(p + 1)/2$ numbers for a full matrix, and $p$ for a diagonal one.",
    ],
    why="The counts for LDA and QDA grow as $p^2$, and the count for Naive Bayes only as $p$.",
    working=r"Naive Bayes has 10 variances for each class. LDA has one matrix, with $10 \cdot 11 / 2 = 55$ "
    "different entries. QDA has two such matrices.",
    mistakes=[
        ({"naive_bayes": 10}, "Naive Bayes estimates separate variances for each of the two classes."),
        ({"lda": 100, "qda": 200}, "A covariance matrix is symmetric, so do not count an entry twice."),
        ({"lda": 45, "qda": 90}, "You left out the diagonal, which holds the variances."),
        ({"lda": 110}, "In LDA the two classes share one matrix."),
        ({"qda": 55}, "In QDA each class has a matrix of its own."),
        ({"naive_bayes": 40}, "You counted the 20 means too. Count only variances and covariances."),
    ],
)

Value(
    __name__,
    "vc_of_intervals",
    title="The VC dimension of intervals",
    kind="by hand",
    expected=2,
    hints=[
        "Try all four labellings of two points, and then all eight of three points.",
        "Can an interval contain the two outer points of three, but not the middle one?",
    ],
    why="Two points can be shattered, but no interval gives three points the labels $+1, -1, +1$.",
    working="An interval can contain neither of two points, either one, or both. Among any three points, an "
    "interval that contains the outer two also contains the middle one.",
    mistakes=[
        (1, "Two points can be shattered too: an interval can contain neither, either one, or both."),
        (3, "Try the labels $+1, -1, +1$, from left to right. Only the inside of the interval is $+1$."),
        (4, "Two points have four labellings, but the VC dimension counts the points."),
        (np.inf, "There are infinitely many intervals, but can one of them give three points any labels?"),
    ],
)

Value(
    __name__,
    "infinite_dimension_claim",
    title="Infinitely many features",
    kind="spot the mistake",
    expected="c",
    hints=[
        "Which quantities stand in the radius–margin bound?",
        r"For the Gaussian kernel, $K(x, x) = 1$. What does that say about $R$?",
    ],
    why="An SVM does not choose freely among all hyperplanes. It prefers a wide margin, and that limits how "
    "much it can overfit in any dimension.",
    working=r"In the feature space $R = 1$, so a wide margin makes $R^2/\rho^2$ small, whatever $p$ is.",
    mistakes=[
        ("a", "(a) holds: no finite list of features gives the Gaussian kernel."),
        ("b", r"(b) holds: with a large $\gamma$ and $C$, any labelling of distinct points can be fitted."),
    ],
)


def neighbour_errors(X: Matrix, y: Labels, ks: list[int]) -> Vector:
    from sklearn.model_selection import validation_curve
    from sklearn.neighbors import KNeighborsClassifier

    _, validation = validation_curve(KNeighborsClassifier(), X, y, param_name="n_neighbors", param_range=ks)
    return 1 - validation.mean(axis=1)


def _accuracies(X: Matrix, y: Labels, ks: list[int]) -> tuple[Matrix, Matrix]:
    from sklearn.model_selection import validation_curve
    from sklearn.neighbors import KNeighborsClassifier

    return validation_curve(KNeighborsClassifier(), X, y, param_name="n_neighbors", param_range=ks)


def _noisy_classes(rng: np.random.Generator) -> Iterator[tuple[Matrix, Labels, list[int]]]:
    for n, ks in [(20, [1, 3]), (32, [5]), (27, [7, 1, 3])]:
        y = np.resize([-1, 1], n)
        yield rng.normal(size=(n, 2)) + 0.5 * y[:, None], y, ks


Function(
    __name__,
    "neighbour_errors",
    title="Choose the number of neighbours",
    needs="scikit-learn",
    solution=neighbour_errors,
    cases=_noisy_classes,
    hints=[
        'Call `validation_curve` with `param_name="n_neighbors"` and `param_range=ks`.',
        "Its second result holds validation accuracies, with a row for each $k$ and a column for each fold.",
    ],
    why="The $k$ with the smallest of these errors is the one to choose.",
    working="Take the validation accuracies, average each row over its folds, and subtract from 1.",
    mistakes=[
        (lambda X, y, ks: 1 - neighbour_errors(X, y, ks), "These are accuracies. Subtract them from 1."),
        (
            lambda X, y, ks: 1 - _accuracies(X, y, ks)[0].mean(axis=1),
            "These are the training errors, which favour $k = 1$. Use the second result.",
        ),
        (
            lambda X, y, ks: 1 - _accuracies(X, y, ks)[1].mean(axis=0),
            "You averaged over the values of $k$. Average over the folds, with `axis=1`.",
        ),
    ],
)
