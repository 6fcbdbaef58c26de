"""The steps of SMO and of Newton's method on the ten points, and a working set."""

from functools import cache
from itertools import islice

import numpy as np
from matplotlib.figure import Figure

import lecture_lib as ll
from lecture_lib.gallery.registry import figure, formula, table
from lecture_lib.gallery.ten_points import TEN_X, TEN_Y, ten_point_plane
from lecture_lib.markup import Table
from lecture_lib.notation import symbols
from lecture_lib.plots import plane
from lecture_lib.plots.labels import arrow, legend, note
from lecture_lib.plots.theme import colors
from lecture_lib.solvers.newton import newton_step
from lecture_lib.solvers.smo import Step, smo
from lecture_lib.validation import check_count

MAX_STEPS = 24


@cache
def _ten_point_steps(C: float) -> list[Step]:
    return list(islice(smo(TEN_X @ TEN_X.T, ll.Dual.classification(TEN_Y, C)), MAX_STEPS))


@figure(
    title="One step of SMO",
    caption="A pair moves along a line, to the maximum of a parabola, unless it reaches a bound first.",
    alt="Left: the square that c₆ and c₂ must stay in, with an arrow from the corner (0, 0) along its "
    "diagonal. Right: the gain along that arrow, a parabola with its maximum at s = 2/9, shaded up to s = C.",
    size=(8.4, 4.0),
    sliders={"C": [round(0.025 * k, 3) for k in range(2, 17)]},
)
def one_smo_step(fig: Figure, C: float = 0.3) -> str:
    (box, gain), theme = fig.subplots(1, 2), colors()
    step = _ten_point_steps(C)[0]
    s, curvature = step.c[step.i], np.sum((TEN_X[step.i] - TEN_X[step.j]) ** 2)
    allowed = theme.tint(theme.classes[2], 0.25)
    box.set(xlim=(-0.05, 0.45), ylim=(-0.45, 0.05), aspect="equal", xlabel="c₆", ylabel="c₂")
    box.set_title(f"The bounds for C = {C:g}")
    box.fill([0, C, C, 0], [0, 0, -C, -C], color=allowed, linewidth=0, label="within the bounds")
    plane.line(box, [1, 1], 0, color=theme.muted, linestyle=":", label="c₆ + c₂ unchanged")
    arrow(box, (0, 0), (s, -s), shrinkB=4)
    box.plot(s, -s, "o", color=theme.accent, label="after the step")
    lengths = np.linspace(0, 0.45, 60)
    gain.set(xlim=(0, 0.45), ylim=(0, 0.26), xlabel="step length s", ylabel="gain in D")
    gain.axvspan(0, C, color=allowed, linewidth=0)
    gain.plot(lengths, 2 * lengths - curvature * lengths**2 / 2, color=theme.ink)
    gain.plot(s, step.objective, "o", color=theme.accent)
    gain.set_title(f"s = {s:.3f}: " + ("clipped" if s == C else "the maximum"))
    legend(fig)
    outcome = "is clipped at the bound" if s == C else "reaches the maximum of the parabola"
    return f"With C = {C:g}, the first step {outcome}, at s = {s:.3f}."


@figure(
    title="SMO, step by step",
    caption="Each step moves two multipliers. The margin converges, and the duality gap shrinks.",
    alt="Three panels: the ten points with the current margin and the pair just moved ringed; a bar for each "
    "multiplier; and the relative duality gap, falling in a zigzag on a logarithmic scale.",
    size=(8.6, 4.5),
    slide="full",
    sliders={"step": range(1, MAX_STEPS + 1), "C": [0.1, 0.4, 1.0]},
)
def smo_in_motion(fig: Figure, step: int = 12, C: float = 1.0) -> str:
    axes, theme = fig.subplot_mosaic("PA;PG", width_ratios=[3, 2], gridspec_kw={"hspace": 0.1}), colors()
    steps = _ten_point_steps(C)[: check_count("step", step)]
    now = steps[-1]
    ten_point_plane(axes["P"])
    plane.points(axes["P"], TEN_X, TEN_Y)
    plane.margin(axes["P"], now.c @ TEN_X, now.intercept)
    plane.rings(axes["P"], TEN_X, [now.i, now.j], "the pair just moved")
    done = ", finished" if now.violation < 1e-9 else ""
    axes["P"].set_title(f"Step {len(steps)}{done}: D = {now.objective:.4f}")
    shades = [theme.positive if label > 0 else theme.negative for label in TEN_Y]
    axes["A"].vlines(range(1, 11), 0, now.alpha.round(6), colors=shades, linewidth=9 * theme.scale)
    axes["A"].set(
        xlim=(0.4, 10.6), ylim=(0, 0.5), xticks=range(1, 11), xlabel="point no.", ylabel=symbols("α")
    )
    # A logarithmic axis cannot show a gap of 0, so that is drawn below the axis limit.
    gaps = np.maximum([earlier.gap for earlier in steps], 1e-6).round(6)
    axes["G"].plot(range(1, len(steps) + 1), gaps, ".-", color=theme.accent)
    axes["G"].set(yscale="log", xlim=(0, MAX_STEPS + 1), ylim=(5e-4, 2), xlabel="step", ylabel="duality gap")
    axes["G"].minorticks_off()
    legend(fig, columns=3)
    return f"With C = {C:g}, step {len(steps)} moves points no. {now.i + 1} and no. {now.j + 1}."


@figure(
    title="A Newton step against SMO",
    caption="SMO approaches the maximum in a zigzag. One Newton step reaches it.",
    alt="Elliptical contour lines of the dual objective over α₂ and α₅. SMO's path zigzags from the origin "
    "towards their centre. From its third step, one dashed line reaches the centre.",
    size=(6.6, 4.2),
)
def newton_against_smo(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    steps, K = _ten_point_steps(1.0), TEN_X @ TEN_X.T
    start = steps[2]
    end = newton_step(K, start.problem, start.c, start.problem.residual(start.c, start.g), ridge=1e-6)
    assert end is not None
    alpha2, alpha5 = np.meshgrid(np.linspace(0, 0.42, 80), np.linspace(0, 0.16, 80))
    w = alpha2[..., None] * (TEN_X[5] - TEN_X[1]) + alpha5[..., None] * (TEN_X[5] - TEN_X[4])
    D = 2 * (alpha2 + alpha5) - (w**2).sum(axis=-1) / 2
    # Each contour line passes through one of the first steps.
    levels = [step.objective for step in steps[:5]]
    ax.contour(alpha2, alpha5, D, levels, colors=[theme.muted], linewidths=0.7 * theme.scale)
    path = np.array([[0, 0], *(step.alpha[[1, 4]] for step in steps)])
    ax.plot(*path.T, ".-", color=theme.negative, label="SMO", clip_on=False)
    for count, place in enumerate(path[1:5], 1):
        note(ax, str(count), place + {1: (0.012, 0.007), 3: (0.004, -0.008)}.get(count, (-0.012, 0.003)))
    newton = np.array([path[3], -end[[1, 4]]])
    ax.plot(*newton.T, "--", color=theme.positive, label="Newton step")
    ax.plot(*newton[1], "*", color=theme.ink, markersize=13 * theme.scale, label="maximum of D")
    ax.set(xlabel=symbols("α₂"), ylabel=symbols("α₅"), yticks=[0, 0.05, 0.1, 0.15])
    legend(fig)


@figure(
    title="A working set",
    caption="A round improves q coefficients with a small block of K, and then updates g with q rows.",
    alt="A large square for the Gram matrix. A small block in its corner is used for the step, the strip of "
    "rows through that block for the update, and the rest is not needed.",
    size=(4.8, 4.4),
)
def working_set_block(fig: Figure) -> None:
    ax, theme = fig.subplots(), colors()
    ax.set(xlim=(0, 1), ylim=(1, 0), aspect="equal", xticks=[], yticks=[])
    ax.set(xlabel="n columns of K", ylabel="n rows of K")
    for width, height, color in [
        (1, 1, theme.faint),
        (1, 0.2, theme.tint(theme.negative, 0.45)),
        (0.2, 0.2, theme.tint(theme.positive, 0.7)),
    ]:
        ax.fill([0, width, width, 0], [0, 0, height, height], fc=color, ec=theme.paper, ls="-")
    ax.annotate(
        "q × q: to improve c",
        (0.1, 0.06),
        (0.2, -0.07),
        arrowprops={"arrowstyle": "->", "color": theme.ink, "relpos": (0, 0.5)},
        va="center",
    )
    note(ax, "q × n: to update g", (0.6, 0.1))
    note(ax, "not needed\nin this round", (0.5, 0.6))


@table(title="The first steps of SMO", caption="The ten points with C = 1. The duality gap is relative.")
def first_smo_steps() -> Table:
    rows = [
        [count, f"no. {step.i + 1}", f"no. {step.j + 1}", *step.alpha[[1, 4, 5]], step.objective, step.gap]
        for count, step in enumerate(_ten_point_steps(1.0)[:5], 1)
    ]
    return Table(["step", "c rises", "c falls", "α₂", "α₅", "α₆", "D", "duality gap"], rows)


formula(
    __name__,
    "smo_step_length",
    title="The length of an SMO step",
    caption="The step to the maximum of the parabola, clipped at the bounds.",
    latex=r"s = \min\left( \frac{g_i - g_j}{\eta},\; \text{hi}_i - c_i,\; c_j - \text{lo}_j \right)",
)
formula(
    __name__,
    "smo_gain",
    title="The gain of an SMO step",
    caption="Raising coefficient i and lowering coefficient j by s adds this to the dual objective, whose"
    " gradient is g.",
    latex=r"\text{gain} = s\,(g_i - g_j) - \frac{1}{2}\,\eta\, s^2, \qquad \eta = K_{ii} + K_{jj} - 2K_{ij}",
)
formula(
    __name__,
    "kkt_violation_formula",
    title="The KKT violation",
    caption="The slope of the maximal violating pair. The solver stops when it is small enough.",
    latex=r"\text{KKT violation} = \max_{c_i < \text{hi}_i} g_i \; - \min_{c_j > \text{lo}_j} g_j",
)
