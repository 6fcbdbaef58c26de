"""Problems on the dual and its Lagrange multipliers."""

from math import gcd
from random import Random

from lecture_lib.problems.arithmetic import (
    dot,
    factor,
    indexed,
    linear,
    listed,
    products,
    total,
    vector,
)
from lecture_lib.problems.diagrams import plane
from lecture_lib.problems.problem import Answer, Part, Problem
from lecture_lib.problems.solved_svm import SolvedSVM, draw_svm
from lecture_lib.problems.topics.margins import (
    find_hyperplane,
    find_support,
    score_table,
    squared_length,
    worked_score,
)


def kkt(rng: Random) -> Problem:
    """From w and b to α, and the proof that both are optimal."""
    svm = draw_svm(rng, outside=3)
    support, new, squared = svm.support, svm.new_point(rng), dot(svm.w, svm.w)
    alpha, dots = [svm.alpha[row] for row in support], [dot(svm.X[row], new) for row in support]
    weights = [svm.alpha[row] * svm.y[row] for row in support]
    inactive = [row for row in range(len(svm.X)) if row not in support]
    dual, score = sum(alpha) - squared / 2, dot(weights, dots) + svm.b
    ordinals = ("first", "second", "third")
    parts = [
        Part(
            "Compute y·f(x) for each point. Only three points can have α > 0: give their numbers, "
            "in increasing order.",
            [Answer(f"sv{k + 1}", f"{ordinals[k]} point", row + 1) for k, row in enumerate(support)],
            [
                f"For example, {worked_score(svm, svm.X[inactive[0]])}.",
                "Complementary slackness says that α (y·f(x) - 1) = 0 at each point. Points "
                f"{listed(row + 1 for row in inactive)} have y·f(x) > 1, so their α is 0.",
            ],
            "Which KKT condition says so?",
            lines=1,
        ),
        Part(
            "Find the α of those three points, in the same order, from Σ α y = 0 and w = Σ α y x.",
            [Answer(f"alpha_sv{k + 1}", f"{ordinals[k]} α", value) for k, value in enumerate(alpha)],
            _solve(svm),
            lines=7,
        ),
        Part(
            "Compute the dual objective, Σα - ½‖Σ α y x‖².",
            [Answer("dual", "dual objective", dual)],
            [
                f"Σ α y x is w, and {squared_length(svm)}. The dual objective is "
                f"{total(alpha)} - {squared / 2} = {dual}.",
                f"The primal objective is also {squared / 2}. Both solutions are feasible and the duality "
                "gap is 0, so both are optimal.",
            ],
            "Compare it with the primal objective, ½‖w‖². What does that prove?",
        ),
        Part(
            f"Compute the score of the new point z = {vector(new)} without w, as f(z) = Σ α y (x·z) + b.",
            [Answer("score", "f(z)", score)],
            [
                f"For points {listed(row + 1 for row in support)}, x·z is {listed(dots)}.",
                f"f(z) = {products(weights, dots)} + {factor(svm.b)} = {score}.",
            ],
        ),
    ]
    story = (
        f"Show that f(x) = {svm.formula} is the hard-margin SVM of these points, by finding its Lagrange "
        "multipliers α."
    )
    exhibits = (plane(svm, given=True), score_table(svm, **{"α": svm.alpha}))
    return Problem("α from the KKT conditions", story, exhibits, parts, vars(svm) | {"new": new})


def svm_from_picture(rng: Random) -> Problem:
    """The whole solution, w, b and every α, from a picture alone."""
    svm = draw_svm(rng, outside=2)
    others, squared = listed(row + 1 for row, a in enumerate(svm.alpha) if not a), dot(svm.w, svm.w)
    multipliers = Part(
        "Find the Lagrange multiplier α of every point.",
        [Answer(f"alpha{row + 1}", indexed("α", row), alpha) for row, alpha in enumerate(svm.alpha)],
        [
            f"Points {others} lie beyond the margin, so their α is 0 by complementary slackness.",
            *_solve(svm),
            f"Σα = {sum(svm.alpha)}, and {squared_length(svm)} too. So the dual objective Σα - ½‖w‖² "
            f"equals the primal objective, {squared / 2}, and the solution is optimal.",
        ],
        "Check your solution by comparing Σα with ‖w‖².",
        lines=8,
    )
    story = (
        "Solve the hard-margin SVM f(x) = w·x + b for the five points in the picture. "
        "Their coordinates are whole numbers."
    )
    parts = [find_support(svm), find_hyperplane(svm), multipliers]
    return Problem("An SVM from a picture", story, [plane(svm, given=False)], parts, vars(svm))


def _solve(svm: SolvedSVM) -> list[str]:
    X, y = [svm.X[row] for row in svm.edge], [svm.y[row] for row in svm.edge]
    names, alpha = [indexed("α", row) for row in svm.edge], [svm.alpha[row] for row in svm.edge]
    (a, b), (c, d) = reduced = [[y[0] * (X[k][axis] - X[2][axis]) for k in (0, 1)] for axis in (0, 1)]
    full = [[label * x[axis] for x, label in zip(X, y)] for axis in (0, 1)]

    def equations(rows: list[list[int]]) -> list[str]:
        return [f"{linear(row, names)} = {value}" for row, value in zip(rows, svm.w)]

    if all((a, b, c, d)):
        times = [value // gcd(b, d) * (1 if d > 0 else -1) for value in (d, -b)]
        mix = linear(times, ["(i)", "(ii)"])
        start = f"{mix} leaves {linear([dot(times, (a, c))], names)} = {dot(times, svm.w)}, so"
        found, other = 0, "(i)"
    else:
        # One equation has a single unknown already.
        single, other = ("(ii)", "(i)") if a and b else ("(i)", "(ii)")
        start, found = f"Equation {single} gives", int(not (c if a and b else a))
    (first, second), (first_reduced, second_reduced) = equations(full), equations(reduced)
    return [
        f"Σ α y = 0 reads {linear(y, names)} = 0, so {names[2]} = {names[0]} + {names[1]}.",
        f"w = Σ α y x, one coordinate at a time, reads {first} and {second}.",
        f"Substitute for {names[2]}:  (i) {first_reduced};  (ii) {second_reduced}.",
        f"{start} {names[found]} = {alpha[found]}. "
        f"Then {other} gives {names[1 - found]} = {alpha[1 - found]}.",
        f"Finally, {names[2]} = {total(alpha[:2])} = {alpha[2]}.",
    ]
