"""A problem on kernels."""

from math import exp
from random import Random

from lecture_lib.problems.arithmetic import Point, dot, factor, linear, minus, products, total, vector
from lecture_lib.problems.problem import Answer, Part, Problem


def kernel_values(rng: Random) -> Problem:
    """Three kernels' values, the feature map behind one, and a Gaussian SVM on two points."""
    u, v, z, gamma = _draw(rng)
    constant, degree, inner = rng.randint(1, 3), rng.choice((2, 2, 3)), dot(u, v)
    polynomial = (inner + constant) ** degree
    power = f"{'²' if degree == 2 else '³'}"
    distances = [_squared_distance(*pair) for pair in ((u, v), (u, z), (v, z))]
    between, to_u, to_v = (exp(-gamma * distance) for distance in distances)
    alpha = 1 / (1 - between)
    score = alpha * (to_v - to_u)
    mapped = [vector([p * p, linear([p * q], ["√2"]), q * q]) for p, q in (u, v)]
    terms = [(u[0] * v[0]) ** 2, 2 * u[0] * u[1] * v[0] * v[1], (u[1] * v[1]) ** 2]
    parts = [
        Part(
            f"Compute the linear kernel u·v and the polynomial kernel (u·v + {constant}){power}.",
            [Answer("linear", "u·v", inner), Answer("polynomial", f"(u·v + {constant}){power}", polynomial)],
            [f"u·v = {products(u, v)} = {inner}, and ({inner} + {constant}){power} = {polynomial}."],
            lines=3,
        ),
        Part(
            "Apply the feature map φ(x) = (x₁², √2 x₁x₂, x₂²) to u and v, and compute φ(u)·φ(v).",
            [Answer("mapped", "φ(u)·φ(v)", sum(terms))],
            [
                f"φ(u) = {mapped[0]} and φ(v) = {mapped[1]}.",
                f"φ(u)·φ(v) = {total(terms)} = {sum(terms)}. The kernel (u·v)² gives the same number without "
                f"the feature map: {factor(inner)}² = {inner**2}.",
            ],
            "Which kernel gives the same number without the feature map?",
            lines=4,
        ),
        Part(
            "Compute the Gaussian kernel K(u, v).",
            [Answer("gaussian", "K(u, v)", between)],
            [
                f"u - v = {vector(minus(u, v))} has squared length {distances[0]}, so "
                f"K(u, v) = exp(-{gamma} × {distances[0]}) ≈ {between:.4f}.",
                "Doubling γ squares this value, which makes it smaller. Each training point then influences "
                "a smaller region.",
            ],
            "What happens to it if γ is doubled?",
            lines=3,
        ),
        Part(
            "A hard-margin SVM with the Gaussian kernel is trained on u (y = -1) and v (y = +1) alone. "
            "By symmetry, both have the same Lagrange multiplier α, and the intercept is 0. "
            "Find α from f(v) = 1.",
            [Answer("alpha", "α", alpha)],
            [
                "f(x) = α K(v, x) - α K(u, x), and K(v, v) = 1.",
                f"So f(v) = α (1 - {between:.4f}) = 1, and α ≈ {alpha:.4f}.",
            ],
            lines=4,
        ),
        Part(
            "Compute that SVM's score f(z).",
            [Answer("score", "f(z)", score)],
            [
                f"The squared distances from z to u and v are {distances[1]} and {distances[2]}, so "
                f"K(u, z) ≈ {to_u:.4f} and K(v, z) ≈ {to_v:.4f}.",
                f"f(z) ≈ {alpha:.4f} × ({to_v:.4f} - {to_u:.4f}) ≈ {score:.3f}. The predicted class is "
                f"{'+1, that of v' if score > 0 else '-1, that of u'}, which is the nearer point.",
            ],
            lines=4,
        ),
    ]
    story = (
        f"Take the points u = {vector(u)}, v = {vector(v)} and z = {vector(z)}. The Gaussian kernel is "
        f"K(u, v) = exp(-γ‖u - v‖²), with γ = {gamma}. You need a calculator."
    )
    facts = {"X": [u, v, z], "gamma": gamma, "constant": constant, "degree": degree}
    return Problem("Kernel values", story, [], parts, facts)


def _squared_distance(a: Point, b: Point) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def _draw(rng: Random) -> tuple[Point, Point, Point, float]:
    """Three points and a γ for which no kernel value is tiny and no subtraction cancels most digits."""
    while True:
        u, v, z = ((rng.randint(-3, 4), rng.randint(-3, 4)) for _ in range(3))
        gamma = rng.choice((0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5))
        values = [exp(-gamma * _squared_distance(*pair)) for pair in ((u, v), (u, z), (v, z))]
        moderate = min(values) > 0.1 and max(values) < 0.8 and abs(values[1] - values[2]) > 0.15
        if moderate and all((*u, *v)) and abs(dot(u, v)) <= 9:
            return u, v, z, gamma
