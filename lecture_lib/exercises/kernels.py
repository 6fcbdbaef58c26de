"""Lesson 04: feature maps, kernel values, and scores from a kernel."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from lecture_lib.exercises.dual import dual_scores, feasible_multipliers
from lecture_lib.exercises.kinds import Function, Value
from lecture_lib.validation import Matrix, Vector

if TYPE_CHECKING:
    from sklearn.svm import SVC

Value(
    __name__,
    "lift_for_xor",
    title="A feature map for XOR",
    kind="predict",
    expected="c",
    hints=[
        "Work out each candidate at the four corners.",
        "Could a weighted sum of the three features be positive at the corners of one class only?",
    ],
    why="The product is $+1$ where the signs agree and $-1$ where they differ: it is the label itself.",
    working=r"At $(1, 1)$, $(-1, -1)$, $(1, -1)$ and $(-1, 1)$ the sum is $2, -2, 0, 0$, the squared "
    r"length is $2, 2, 2, 2$, and the product is $1, 1, -1, -1$. The first adds nothing to a linear score, "
    "and the second only a constant. The last equals the label, so it separates the classes.",
    mistakes=[
        ("a", "A linear classifier can already add its features up. A sum of them gives it nothing new."),
        ("b", "That worked for the rings. But these four corners are all equally far from the origin."),
    ],
)

Value(
    __name__,
    "kernel_values",
    title="Two kernel values",
    kind="by hand",
    expected={"polynomial": 27, "gaussian": math.exp(-2)},
    hints=[
        r"The polynomial kernel starts from $x \cdot z$, and the Gaussian from $\|x - z\|^2$.",
        r"$x \cdot z = 3 - 1$, and $x - z = (-2, -2)$.",
    ],
    why="One kernel needs only the dot product, and the other only the distance.",
    working=r"$x \cdot z = 2$, so the polynomial kernel is $(2 + 1)^3 = 27$. And $\|x - z\|^2 = 4 + 4 = 8$, "
    r"so the Gaussian kernel is $\exp(-8/4) = e^{-2} = 0.135$.",
    mistakes=[
        ({"polynomial": 8}, "The constant $c_0 = 1$ is missing from the bracket."),
        ({"polynomial": 9}, "Add $c_0$ first, and then raise the whole bracket to the power 3."),
        ({"polynomial": 125}, r"Check the sign: $x \cdot z = 1 \cdot 3 + (-1) \cdot 1$."),
        ({"polynomial": 3.375}, r"$\gamma = 1/4$ is for the Gaussian kernel. The polynomial one has 1."),
        ({"gaussian": math.exp(-math.sqrt(8) / 4)}, "Use the *squared* distance: take no square root."),
        ({"gaussian": math.exp(2)}, "The minus sign is missing. A Gaussian kernel is never above 1."),
        ({"gaussian": math.exp(-0.5)}, "You used the dot product. This kernel takes the squared distance."),
        ({"gaussian": -2}, "That is the exponent. Raise $e$ to it: use `np.exp`."),
    ],
)


def gaussian_gram(A: Matrix, B: Matrix, gamma: float) -> Matrix:
    differences = A[:, None, :] - B[None, :, :]
    return np.exp(-gamma * (differences**2).sum(axis=2))


def _two_sets(rng: np.random.Generator) -> Iterator[tuple[Matrix, Matrix, float]]:
    yield np.array([[0.0, 0.0]]), np.array([[0.0, 0.0], [1.0, 2.0]]), 0.5
    yield np.array([[1.0, -2.0], [1.0, -2.0], [0.0, 3.0]]), np.array([[-1.0, 2.0], [1.0, -2.0]]), 0.25
    for rows, columns, features, gamma in [(3, 3, 2, 1.0), (4, 2, 1, 2.0), (2, 5, 4, 0.1)]:
        yield rng.normal(size=(rows, features)).round(1), rng.normal(size=(columns, features)).round(1), gamma


def _squared(A: Matrix, B: Matrix) -> Matrix:
    return -np.log(gaussian_gram(A, B, 1))


Function(
    __name__,
    "gaussian_gram",
    title="The Gaussian kernel, for all pairs",
    solution=gaussian_gram,
    cases=_two_sets,
    hints=[
        "For one pair of rows, the value is `np.exp(-gamma * np.sum((a - b) ** 2))`. You can use two loops.",
        "Without loops: `A[:, None, :] - B[None, :, :]` holds the difference of every pair, "
        "with the features along axis 2.",
    ],
    why="Give `gaussian_gram(X, X, gamma)` as `K` to your functions from lessons 02 and 03, "
    "and they work on curved boundaries unchanged.",
    working="Subtract every row of `B` from every row of `A`, square, and add up over the features. "
    r"Then multiply by $-\gamma$, and take the exponential.",
    mistakes=[
        (
            lambda A, B, gamma: np.exp(-gamma * np.sqrt(_squared(A, B))),
            "This uses the distance. The kernel takes its square.",
        ),
        (lambda A, B, gamma: gaussian_gram(A, B, -gamma), "The minus sign in the exponent is missing."),
        (lambda A, B, gamma: gaussian_gram(A, B, 1), "`gamma` is missing from the exponent."),
        (lambda A, B, gamma: gaussian_gram(A, B, 1 / gamma), "Multiply by `gamma`; do not divide by it."),
        (
            lambda A, B, gamma: gaussian_gram(B, A, gamma),
            "This is the transpose. Give a row for each row of `A`, and a column for each row of `B`.",
        ),
        (
            lambda A, B, gamma: np.exp(-gamma * np.sum((A - B) ** 2, axis=1)),
            "`A - B` pairs each row with just one other. Every row of `A` must meet every row of `B`.",
        ),
        (
            lambda A, B, gamma: np.exp(-gamma * np.sum((A - B) ** 2)),
            "This adds everything up into one number. Return a matrix, with a value for each pair of rows.",
        ),
        (
            lambda A, B, gamma: np.exp(-gamma * (A[:, None] - B).sum(axis=2) ** 2),
            "Square each difference first, and then add up the squares.",
        ),
        (lambda A, B, gamma: gaussian_gram(A, B, gamma**2), "Square only the distance, and not `gamma`."),
        (
            lambda A, B, gamma: gaussian_gram(A, B, 1 / (2 * gamma**2)),
            "This treats `gamma` as the width σ. Multiply the squared distance by `-gamma`.",
        ),
    ],
)


def gaussian_scores(alpha: Vector, y: Vector, b: float, X: Matrix, X_new: Matrix, gamma: float) -> Vector:
    return dual_scores(alpha, y, b, gaussian_gram(X_new, X, gamma))


def _new_points(rng: np.random.Generator) -> Iterator[tuple[Vector, Vector, float, Matrix, Matrix, float]]:
    for (alpha, X, y), count in zip(feasible_multipliers(rng), (1, 5, 4, 2, 3)):
        yield alpha, y, (3.5 - count) / 2, X, rng.normal(size=(count, X.shape[1])).round(1), 0.5 / X.shape[1]


Function(
    __name__,
    "gaussian_scores",
    title="Scores from a kernel",
    solution=gaussian_scores,
    cases=_new_points,
    builds_on=["dual_scores", "gaussian_gram"],
    hints=[
        "`dual_scores(alpha, y, b, K_new)` wants a row for each new point, and a column for each old one.",
        "Make that matrix with `gaussian_gram`. Which of `X` and `X_new` goes first?",
    ],
    why=r"Your SVM can now predict with a curved boundary. It lacks only a way to find $\alpha$, "
    "which lesson 14 supplies.",
    working="Compare each new point with each training point. The rest is lesson 02's prediction, unchanged.",
    mistakes=[
        (
            lambda alpha, y, b, X, X_new, gamma: dual_scores(alpha, y, b, gaussian_gram(X, X_new, gamma)),
            "The matrix is transposed: the new points are its rows, so `X_new` goes first.",
        ),
        (
            lambda alpha, y, b, X, X_new, gamma: dual_scores(alpha, y, b, gaussian_gram(X, X, gamma)),
            "These are the scores of the training points. Compare `X_new` with `X`.",
        ),
        (
            lambda alpha, y, b, X, X_new, gamma: dual_scores(alpha, y, b, X_new @ X.T),
            r"This is the linear kernel. With a Gaussian one there is no $w$ to form: use kernel values.",
        ),
        (
            lambda alpha, y, b, X, X_new, gamma: gaussian_scores(alpha, y, 0, X, X_new, gamma),
            "The intercept `b` is missing.",
        ),
        (
            lambda alpha, y, b, X, X_new, gamma: gaussian_scores(alpha, y**2, b, X, X_new, gamma),
            "The labels are missing: the bump of a point of class −1 must point down.",
        ),
        (
            lambda alpha, y, b, X, X_new, gamma: gaussian_scores(alpha, y, b * len(X), X, X_new, gamma),
            "You added `b` once for each training point. Add it once, after the sum.",
        ),
        (
            lambda *given: np.sign(gaussian_scores(*given)),
            "These are the predictions. Return the scores themselves.",
        ),
    ],
)

Value(
    __name__,
    "narrow_bumps",
    title="Very narrow bumps",
    kind="predict",
    expected={"training": "fewer", "new": "more"},
    hints=[
        "With very narrow bumps, can each training point get a correct score?",
        "What is the score of a new point that no bump reaches?",
    ],
    why="Narrow bumps remember every training point, and say nothing about the space between them.",
    working="Each training point sets its own score with its own bump, so none need be wrong. A new point "
    "that lands between the bumps scores about $b$, whatever its class.",
    mistakes=[
        (
            {"new": "fewer"},
            "Fitting the old points better need not help with new ones. What is the score between two bumps?",
        ),
        (
            {"training": "more"},
            r"A large $\gamma$ means *narrow* bumps, so each point can set its own score.",
        ),
    ],
)

Value(
    __name__,
    "match_the_boundaries",
    title="Match the boundaries",
    kind="by hand",
    expected={"linear": "c", "degree_2": "a", "gamma_1": "d", "gamma_30": "b"},
    hints=[
        "Find the straight line first. Then find the boundary that follows single points.",
        "A boundary of degree 2 is an ellipse, a parabola or a hyperbola. Can it form an S?",
    ],
    why=r"The kernel decides which shapes are possible, and $\gamma$ how small their details can be.",
    working="C is straight, so it is linear. A bends in one direction only, as degree 2 does. B closely "
    r"surrounds small groups of points, which needs the large $\gamma$. D is the smooth S of $\gamma = 1$.",
    mistakes=[
        ({"gamma_1": "b", "gamma_30": "d"}, r"A large $\gamma$ means narrow bumps, and so small details."),
        ({"degree_2": "d"}, "Panel D bends one way and then the other. A curve of degree 2 cannot do that."),
        ({"linear": "a"}, "Panel A is curved. A linear kernel gives an exactly straight line."),
    ],
)

Value(
    __name__,
    "mercer_claim",
    title="Is it a kernel?",
    kind="spot the mistake",
    expected="d",
    hints=[
        "Try each sentence on the linear kernel, and on the function `near`.",
        "Is the matrix of `near` symmetric? Does it have a negative entry? Is `near` a kernel?",
    ],
    why="The condition is on $c^\\top K c$, not on the entries. `near` satisfies (d), but is not a kernel.",
    working=r"The matrix of `near` is symmetric and holds only 0 and 1, yet $c = (1, -2, 1)$ gives "
    r"$c^\top K c = -2$. So (d) is false.",
    mistakes=[
        ("a", "(a) holds: the linear kernel of $(1, 0)$ and $(-1, 0)$ is $-1$."),
        ("b", "(b) holds: *every* Gram matrix must pass, so one failure is a proof."),
        ("c", r"(c) holds: $K(x, x) = \varphi(x) \cdot \varphi(x)$ is a squared length."),
    ],
)

Value(
    __name__,
    "string_kernel_by_hand",
    title="A kernel on words",
    kind="by hand",
    expected={"with_cabana": 2, "with_itself": 3},
    hints=[
        "Slide a window of three letters along each word, and list what you see.",
        'The pieces form a set, so the "ana" that "banana" has twice counts once.',
    ],
    why="You have just taken two dot products between vectors with an entry for every possible piece.",
    working='"banana" has the pieces ban, ana and nan. "cabana" has cab, aba, ban and ana. '
    "They share ban and ana, and a word shares all its pieces with itself.",
    mistakes=[
        ({"with_cabana": 3}, 'The piece "ana" counts once, although "banana" has it twice.'),
        ({"with_cabana": 5}, "That is the number of pieces in either word. Count those that are in both."),
        ({"with_itself": 4}, 'There are four windows, but two of them show the same piece, "ana".'),
        ({"with_itself": 1}, "A Gaussian kernel gives 1 for equal inputs. This one counts shared pieces."),
    ],
)

Value(
    __name__,
    "feature_space_distance",
    title="A distance in feature space",
    kind="by hand",
    expected=43,
    hints=[
        "You need three kernel values: $K(x, x)$, $K(x, z)$ and $K(z, z)$.",
        r"The dot products are $x \cdot x = 5$, $x \cdot z = 2$ and $z \cdot z = 4$.",
    ],
    why="Three kernel values give the distance, however many dimensions the feature space has.",
    working=r"$K(x, x) = 36$, $K(x, z) = 9$ and $K(z, z) = 25$, so the answer is $36 - 2 \cdot 9 + 25 = 43$.",
    mistakes=[
        (5, "That is the squared distance in the original space. Use kernel values for the dot products."),
        (9, "That is $K(x, z)$, a dot product. A distance also needs $K(x, x)$ and $K(z, z)$."),
        (52, "The middle term is $-2K(x, z)$: the factor 2 is missing."),
        (math.sqrt(43), "That is the distance. The question asks for its square."),
        (-16, "$K(x, x) = 1$ holds for the Gaussian kernel, but not for this one."),
    ],
)


def svc_scores(svc: "SVC", X_new: Matrix) -> Vector:
    K_new = gaussian_gram(X_new, svc.support_vectors_, svc.gamma)
    return K_new @ svc.dual_coef_[0] + svc.intercept_[0]


def _not_allowed(X: Matrix) -> Vector:
    raise ValueError("this exercise asks for the scores without decision_function")


def _fitted_models(rng: np.random.Generator) -> Iterator[tuple["SVC", Matrix]]:
    from sklearn.svm import SVC

    for rows, features, gamma, count in [(5, 2, 0.5, 2), (11, 3, 0.2, 4), (8, 1, 2.0, 3)]:
        X, y = rng.normal(size=(rows, features)).round(1), np.where(np.arange(rows) % 3 == 0, 1, -1)
        svc = SVC(C=3, gamma=gamma).fit(X, y)
        svc.decision_function = _not_allowed
        yield svc, rng.normal(size=(count, features)).round(1)


Function(
    __name__,
    "svc_scores",
    title="Scores from a fitted SVC",
    solution=svc_scores,
    cases=_fitted_models,
    needs="scikit-learn",
    builds_on=["gaussian_gram"],
    hints=[
        "You need `svc.support_vectors_`, `svc.gamma`, `svc.dual_coef_[0]` and `svc.intercept_[0]`.",
        "Compute the kernel of each new point with each support vector, and multiply by the coefficients.",
    ],
    why=r"The support vectors, their dual coefficients, the intercept and $\gamma$ are the whole model.",
    working=r"`dual_coef_[0]` already holds $\alpha_i y_i$. Multiply the matrix of kernel values by it, "
    "and add the intercept.",
    mistakes=[
        (lambda svc, X_new: svc_scores(svc, X_new) - svc.intercept_[0], "Add `svc.intercept_[0]`."),
        (
            lambda svc, X_new: X_new @ svc.support_vectors_.T @ svc.dual_coef_[0] + svc.intercept_[0],
            "These are ordinary dot products. Use the Gaussian kernel, with `svc.gamma`.",
        ),
        (
            lambda svc, X_new: svc.decision_function(X_new),
            "Compute the scores from the model's attributes, without `decision_function`.",
        ),
        (
            lambda svc, X_new: X_new @ svc.coef_[0] + svc.intercept_[0],
            "Only a linear kernel has `coef_`. Use `support_vectors_` and `dual_coef_`.",
        ),
        (
            lambda svc, X_new: svc_scores(svc, X_new)[:, None],
            "The values are right, but they form a column. Use `dual_coef_[0]`, to get a plain array.",
        ),
    ],
)
