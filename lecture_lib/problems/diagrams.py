"""Points and curves on squared paper, as SVG that needs no style sheet and prints in black and white."""

from collections.abc import Sequence
from fractions import Fraction

from lecture_lib.problems.arithmetic import Exact, listed, signed, vector
from lecture_lib.problems.problem import Diagram
from lecture_lib.problems.solved_svm import SIDE, SolvedSVM

LENGTH = 224
INK = 'fill="none" stroke="#0b4a8b"'
TICKS = [str(tick) for tick in range(SIDE + 1)]


def plane(svm: SolvedSVM, *, given: bool) -> Diagram:
    """The numbered points. The boundary and margin show in the solution, and in the problem if `given`."""
    lines = "".join(_line(svm.w, level - svm.b, dashed=level != 0) for level in (-1, 0, 1))
    marks = _points(svm.X, svm.y, rising=svm.w[0] * svm.w[1] < 0)
    for x, label, name in ((50, -1, "y = −1"), (130, 1, "y = +1")):
        marks += _marker(x, -13, label) + f'<text x="{x + 28}" y="-9">{name}</text>'
    rings = "".join(
        '<circle cx="{}" cy="{}" r="9" {} stroke-width="1.6"/>'.format(*_on_grid(svm.X[row]), INK)
        for row in svm.support
    )
    descriptions = "; ".join(
        f"no. {row} at {vector(x)} with y = {signed(y)}" for row, (x, y) in enumerate(zip(svm.X, svm.y), 1)
    )
    points = f"Points on a grid: {descriptions}."
    drawn = " A solid line is the decision boundary, and two dashed lines are the edges of the margin."
    ringed = f" The support vectors, {listed(row + 1 for row in svm.support)}, have rings."
    axes = ("x₁", TICKS), ("x₂", TICKS)
    return Diagram(
        _graph_paper(*axes, lines * given + marks),
        _graph_paper(*axes, lines + rings + marks),
        points + drawn * given,
        points + drawn + ringed,
    )


def tube(points: Sequence[tuple[Exact, Exact]], w: Fraction, b: Fraction, epsilon: Fraction) -> Diagram:
    """Numbered points around the line y = wx + b and its tube."""
    lines = "".join(_line((-w, 1), b + side * epsilon, dashed=side != 0) for side in (-1, 0, 1))
    svg = _graph_paper(("x", TICKS), ("y", TICKS), lines + _points(points, [-1] * len(points), rising=w > 0))
    alt = "The table's points on a grid, with the regression line (solid) and the edges of its tube (dashed)."
    return Diagram(svg, svg, alt, alt)


def roc_space(curve: Sequence[tuple[Exact, Exact]], negatives: int, positives: int) -> Diagram:
    """One column for each negative and one row for each positive. The solution has the curve."""
    corners = [_to_svg(*point) for point in curve]
    path = "M" + "L".join(f"{x} {y}" for x, y in corners)
    drawn = f'<path d="{path}V{LENGTH}Z" fill="#0b4a8b" opacity="0.12"/>'
    drawn += f'<path d="{path}" {INK} stroke-width="1.6"/>'
    drawn += "".join(f'<circle cx="{x}" cy="{y}" r="3"/>' for x, y in corners)
    horizontal, vertical = (["0", *(f"{k}/{n}" for k in range(1, n)), "1"] for n in (negatives, positives))
    axes = ("false positive rate", horizontal), ("true positive rate", vertical)
    return Diagram(
        _graph_paper(*axes, ""),
        _graph_paper(*axes, drawn),
        f"An empty grid of {negatives} columns and {positives} rows, for the ROC curve.",
        f"The ROC curve, through {listed(map(vector, curve))}.",
    )


def _to_svg(horizontal: Exact | float, vertical: Exact | float) -> tuple[float, float]:
    return round(float(horizontal) * LENGTH, 1), round((1 - float(vertical)) * LENGTH, 1)


def _on_grid(point: tuple[Exact, Exact]) -> tuple[float, float]:
    return _to_svg(point[0] / SIDE, point[1] / SIDE)


def _points(points: Sequence[tuple[Exact, Exact]], labels: Sequence[int], *, rising: bool) -> str:
    # Numbers stand across the direction of the lines, so that no line runs through its own point's number.
    aside, marks = -11 if rising else 11, []
    for number, (point, label) in enumerate(zip(points, labels), 1):
        x, y = _on_grid(point)
        marks.append(
            f'{_marker(x, y, label)}<text x="{x + aside}" y="{y - 7}" font-weight="bold" '
            f'paint-order="stroke" stroke="#fff" stroke-width="3">{number}</text>'
        )
    return "".join(marks)


def _marker(x: float, y: float, label: int) -> str:
    if label > 0:
        return f'<path d="M{x} {y - 6}l5.5 9.5h-11Z"/>'
    return f'<circle cx="{x}" cy="{y}" r="4.2" fill="#fff" stroke="#000" stroke-width="1.5"/>'


def _line(normal: tuple[Exact, Exact], level: Fraction, *, dashed: bool) -> str:
    """The line normal·x = level, from one border of the grid to another."""
    (p, q), height = normal, level / SIDE
    crossings: list[tuple[Exact, Exact]] = []
    for border in (0, 1):
        crossings += [(border, (height - p * border) / q), ((height - q * border) / p, border)]
    ends = sorted(_to_svg(*point) for point in crossings if 0 <= min(point) <= max(point) <= 1)
    (x1, y1), (x2, y2) = ends[0], ends[-1]
    stroke = 'stroke-dasharray="5 4"' if dashed else 'stroke-width="1.6"'
    return f'<path d="M{x1} {y1}L{x2} {y2}" {INK} {stroke}/>'


def _graph_paper(horizontal: tuple[str, list[str]], vertical: tuple[str, list[str]], content: str) -> str:
    grid, ticks = "", ""
    for step, tick in enumerate(horizontal[1]):
        x, _ = _to_svg(step / (len(horizontal[1]) - 1), 0)
        grid += f"M{x} 0v{LENGTH}"
        ticks += f'<text x="{x}" y="{LENGTH + 14}">{tick}</text>'
    for step, tick in enumerate(vertical[1]):
        _, y = _to_svg(0, step / (len(vertical[1]) - 1))
        grid += f"M0 {y}h{LENGTH}"
        ticks += f'<text x="-13" y="{y + 4}">{tick}</text>'
    size = f'width="{LENGTH + 54}" height="{LENGTH + 60}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-44 -24 {LENGTH + 54} {LENGTH + 60}" {size} '
        'font-family="sans-serif" font-size="11" text-anchor="middle">'
        f'<rect x="-44" y="-24" {size} fill="#fff"/><path d="{grid}" stroke="#bbb" stroke-width="0.7"/>'
        f'{ticks}<text x="{LENGTH / 2}" y="{LENGTH + 29}">{horizontal[0]}</text>'
        f'<text transform="translate(-31 {LENGTH / 2}) rotate(-90)">{vertical[0]}</text>{content}</svg>'
    )
