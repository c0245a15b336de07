"""Ways to judge α: other runs to compare with, steps needed, the ε test and mini-batches."""

from collections.abc import Sequence

import numpy as np

from linreg_core.inputs import Floats
from linreg_core.loop import descend, minibatch_gradient
from linreg_ui.i18n import _
from linreg_ui.parts import figures
from linreg_ui.parts.run_panels import Problem, StepAxis
from linreg_ui.parts.sweep import Sweep
from linreg_ui.parts.track import ALPHA, STEP, Track, run_color
from linreg_ui.parts.verdict import headline
from linreg_ui.stage import Either, Mark, Num, Panel, Slider, position, say, setting, stack, table

BATCH_SEED = 0


def other_runs(
    sweep: Sweep, axis: StepAxis, alphas: Sequence[float] | Floats, pinned: bool
) -> list[Mark]:
    """Each J curve is labelled at its own height, which keeps the labels apart."""
    marks = []
    curves = sweep.descent.costs(np.asarray(alphas), axis.ks)
    for alpha, costs, height in zip(
        alphas, curves, np.linspace(0.6, 0.08, len(alphas)), strict=True
    ):
        points = axis.against(costs)
        marks.append(
            Mark(
                "path",
                points,
                "residual" if pinned else "muted",
                width=2.2 if pinned else 1.2,
                dashed=pinned,
                label=figures.brief(alpha),
                label_at=points[_label_index(costs, height)],
            )
        )
    return marks


def _label_index(costs: Floats, height: float) -> int:
    return int(np.argmax(~(costs > costs[0] * height + costs[-1] * (1 - height))))


def needed_panel(sweep: Sweep) -> Panel:
    descent, alphas = sweep.descent, sweep.plan.alphas
    limit = descent.bowl.alpha_limit
    span = (limit / 400, limit * 3)
    along = np.append(
        np.geomspace(span[0], limit / 2, 90), limit * (1 - np.geomspace(0.5, 1e-9, 70))
    )
    needed = np.maximum(descent.steps_needed(along), 1)
    low, high = needed.min() / 3, max(needed[0], 10) * 3
    figure = figures.plane(
        figures.axis(_("learning rate α"), span, log=True),
        figures.axis(_("steps to converge"), (low, high), log=True),
        [figures.curve(along, needed, "contour", 3)],
    )
    stops = np.column_stack(
        [np.clip(alphas, span[0] * 1.05, span[1] / 1.05), np.clip(sweep.needed, 1, high / 1.2)]
    )

    def band(left: float, right: float, color: str, label: str, height: float) -> list[Mark]:
        corners = [[left, low], [left, high], [right, high], [right, low]]
        return [
            Mark("area", corners, color, opacity=0.12),
            Mark("points", [left, low * (high / low) ** height], color, label=label),
        ]

    marks = [
        *band(limit / 2, limit, "path", _("zigzag"), 0.6),
        *band(limit, span[1], "divergence", _("diverges"), 0.85),
        Mark(
            "points",
            stops[alphas == sweep.best],
            "minimum",
            symbol="diamond",
            width=5.5,
            label=_("fastest"),
        ),
        Mark("points", table(stops)[ALPHA], sweep.track.color, symbol="dot", width=6),
    ]
    summary = say(
        "α = {best} is fastest; α above {limit} diverges.", best=sweep.best, limit=Num(limit, 4)
    )
    return Panel("needed", _("Steps needed against α"), figure, summary, marks)


def epsilon_test(
    sweep: Sweep, axis: StepAxis, epsilon: float | None
) -> tuple[Slider, Mark, Either]:
    """Its slider, where it would stop, and how far that is from the minimum."""
    descent, alphas = sweep.descent, sweep.plan.alphas
    floor = descent.bowl.floor
    top = int(np.log10(descent.gaps.sum() or 1))
    epsilons = np.array([float(f"{d}e{p}") for p in range(top - 9, top) for d in (1, 3)])
    epsilon = epsilon or float(f"1e{top - 4}")
    epsilons = np.union1d(epsilons, epsilon)
    stops, gaps = descent.epsilon_test(alphas, epsilons)
    stop, gap, place = (
        table(v)[ALPHA][position("epsilon")] for v in (stops, gaps, axis.place(stops))
    )

    slider = Slider("epsilon", _("ε of the automatic test"), epsilon, epsilons.tolist(), typed=True)
    mark = Mark(
        "points",
        stack(place, gap + floor),
        "ink",
        symbol="square",
        width=5,
        label=_("ε test stops"),
    )
    stopped = say(
        "The ε test stops at step {k}, when J falls by less than ε. J is then {cost}, still "
        "<b>{gap}</b> above its minimum of {floor}.",
        k=Num(stop, style="count"),
        cost=gap + floor,
        gap=Num(gap, 3),
        floor=floor,
    )
    never = say("With this α, J never settles, so the ε test tells you nothing.")
    return slider, mark, Either(table(descent.diverges(alphas))[ALPHA], [stopped, never])


def minibatch(problem: Problem, sweep: Sweep) -> tuple[Track, Either]:
    plan, bowl, size = sweep.plan, problem.bowl, min(problem.view.batch, problem.data.m)
    X, y = problem.training.rows()
    gradient = minibatch_gradient(problem.scaler.apply(X), y, size, BATCH_SEED)
    starts = np.tile(problem.descent.start, (len(plan.alphas), 1))
    thetas = descend(gradient, starts, plan.alphas[:, None], plan.steps)[:, plan.ks]
    with np.errstate(over="ignore", invalid="ignore"):
        lost = ~(bowl.cost(thetas[:, -1]) <= 100 * bowl.cost(starts))
    diverged = table(lost | sweep.descent.diverges(plan.alphas))[ALPHA]
    track = Track.from_loop(bowl, thetas, run_color(diverged))
    wanders = say(
        "each step sees only {size} of the rows, so J can rise as well as fall. It is now {cost}; "
        "the minimum is {floor}.",
        size=size,
        cost=track.costs[STEP],
        floor=bowl.floor,
    )
    blown = say(
        "α = {alpha} is too large for mini-batches of {size}.", alpha=setting("alpha"), size=size
    )
    sentences = [
        headline("path", _("Mini-batch:"), wanders),
        headline("divergence", _("✕ Diverged:"), blown),
    ]
    return track, Either(diverged, sentences)
