"""Batch descent as a line, a path on the contours and on the surface, and a table of θ."""

from dataclasses import replace

import numpy as np

from linreg_core.support.numerals import sub
from linreg_ui.data.dataset import Training
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.plots.bowl import THETAS, contour_panel, surface_panel
from linreg_ui.plots.figures import short
from linreg_ui.plots.scatter import best_line, ends, line_panel
from linreg_ui.plots.window import Window
from linreg_ui.runs.batch import Batch
from linreg_ui.runs.live_run import MOST_HOPS, STEP_STOP, LiveRun
from linreg_ui.stage import (
    POINTER,
    Answer,
    Button,
    Handle,
    Mark,
    Named,
    Num,
    Panel,
    Readout,
    grid,
    setting,
    where,
)
from linreg_ui.stage.text import Slot

MOST_LISTED = 16  # of θ; the run's CSV has them all


def swinging_line(batch: Batch, training: Training) -> Panel:
    """A run that diverges leaves its first lines behind, numbered."""
    run, original = batch.run, batch.scaler.to_original
    thetas = original(run.thetas)
    swings = [
        Mark(
            "line",
            ends(training, thetas[k]),
            "divergence",
            when=(k <= run.hops) & (k <= STEP_STOP),
            label=_("step {k}", k=k),
            width=1.2 + 0.3 * k,
        )
        for k in range(1, MOST_HOPS + 1)
    ]
    panel = line_panel(
        training,
        original(run.theta),
        best_line(training),
        *swings,
        moving=original(run.moving),
        from_zero="y",
    )
    held = [where(run.hops, ends(training, theta), np.nan) for theta in run.last_hops(thetas)]
    return replace(panel, include=held)


def path_on_contours(
    batch: Batch, *marks: Mark, run: LiveRun | None = None, equal: bool = False
) -> Panel:
    run, start = run or batch.run, batch.live.start
    digits = Window.around(batch.data.bowl()).digits
    handle = Handle(
        _("Start point"), start, {"start": batch.scaler.to_original(POINTER)}, "path", digits
    )
    drawn = [
        *marks,
        *run.marks(run.thetas, hops=run.hops),
        Mark("points", start, "path", label=_("start")),
    ]
    names = [batch.named(symbols(name)) for name in THETAS]
    panel = contour_panel(Window.around(batch.bowl), run.theta, drawn, [handle], names, equal)
    first_two = [run.thetas[STEP_STOP.clip(0, k)] for k in (1, 2)]  # a zigzag is widest there
    return replace(panel, include=[*run.last_hops(run.thetas), *first_two])


def path_on_surface(batch: Batch) -> Panel:
    run = batch.run
    return surface_panel(Window.around(batch.bowl), run.theta, run.marks(run.in_space))


def back_to_zero() -> Button:
    moved = setting("start").length() > 0
    return Button("from-zero", _("Start from (0, 0)"), {"start": [0, 0]}, when=moved, local=True)


def theta_table(
    batch: Batch, run: LiveRun | None = None, names: list[str] | None = None
) -> Readout:
    """With `names`, each θ stands beside its feature."""
    run, exact = run or batch.run, batch.data.bowl()
    original, scaled = batch.scaler.to_original(run.theta), batch.scaling != "none"

    def row(j: int) -> list[Slot]:
        name = symbols(sub("θ", j)) + (f" {short(names[j - 1])}" if names and j else "")
        best = Answer(Num(exact.minimum[j]), "?")
        return [
            name,
            *[run.theta.part(j)] * scaled,
            original.part(j),
            best,
        ]

    rows = [row(j) for j in range(min(exact.parameters, MOST_LISTED))]
    if exact.parameters > MOST_LISTED:
        rows.append(["⋮", *[""] * (2 + scaled)])
    rows.append(["J", *[""] * scaled, run.cost, Answer(Num(exact.floor), "?")])
    now = [_("x scaled"), _("x raw")] if scaled else [_("now")]
    style = "numbers named" if names else "numbers thetas"
    return Readout("theta-table", _("The table of θ"), grid(["", *now, _("best fit")], rows, style))


def line_numbers(batch: Batch) -> dict[str, Named]:
    theta = batch.scaler.to_original(batch.run.theta)
    named = {f"theta{j}": Named(symbols(THETAS[j]), Num(theta.part(j))) for j in (0, 1)}
    best, needed = Num(batch.fastest), Num(batch.needed.min(), style="count")
    named["fastest"] = Named(_("The fastest α"), best)
    named["fastest_needed"] = Named(_("The steps that it needs"), needed)
    return batch.verdict.numbers | named
