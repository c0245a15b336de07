"""The panels of polynomial regression, and of a feature built from two others."""

from dataclasses import replace

import numpy as np
import pandas as pd

from linreg_core.inputs import Floats
from linreg_core.model import hypothesis
from linreg_ui.data.dataset import Training, spoken
from linreg_ui.i18n import _
from linreg_ui.parts import figures
from linreg_ui.parts.curves import DEGREES, CurveRuns, ExactCurves, drawn_x
from linreg_ui.parts.data_panel import line_panel, scatter, span, titled
from linreg_ui.parts.many_panels import predictions
from linreg_ui.parts.run_panels import StepAxis, run_cost_panel
from linreg_ui.parts.track import ALPHA, GLIDE
from linreg_ui.stage import (
    Either,
    Mark,
    Num,
    Panel,
    Text,
    grid,
    markup,
    position,
    say,
    scrolling,
    stack,
    table,
)

DEGREE = position("degree")


def curve_panel(training: Training, runs: CurveRuns, exact: ExactCurves | None) -> Panel:
    """Without `exact`, the exact curve is that of the runs' own features."""
    x, bowl = drawn_x(training), runs.data.bowl()
    best = table(exact.heights)[DEGREE] if exact else hypothesis(runs.drawn, bowl.minimum)
    scaled, raw = (
        stack(runs.x, predictions(scaler, track.thetas[GLIDE], runs.drawn))
        for scaler, track in ((runs.scaler, runs.sweep.track), (runs.raw_scaler, runs.raw_track))
    )
    low, high = figures.padded(*span(training, -1), 0.12)
    edge = training.summary.high[0]
    # Descent is tabulated for one degree, so it waits for the Degree slider's release.
    same = table(np.equal(DEGREES, len(runs.names)))[DEGREE] if exact else None
    marks = [
        Mark(
            "area", [[edge, low], [edge, high], [x[-1], high], [x[-1], low]], "muted", opacity=0.08
        ),
        Mark("points", [edge, low], "muted", label=_("no data here")),
        Mark("path", raw, "residual", dashed=True, when=same, label=_("descent, raw")),
        Mark("path", stack(runs.x, best), "minimum", width=4.5, label=_("exact")),
        Mark(
            "path",
            scaled,
            "hypothesis",
            when=same,
            label=_("descent, scaled"),
            label_at=scaled[len(runs.x) * 4 // 5],
        ),
    ]
    figure = figures.plane(
        figures.axis(training.label(0), (x[0], x[-1])),
        figures.axis(training.label(-1), (low, high)),
        [figures.dots(training.drawn)],
    )
    cost = table(exact.costs)[DEGREE] if exact else bowl.floor
    summary = say("The exact curve has J = {cost}.", cost=cost)
    return Panel(
        "curve", titled(_("Data and hypothesis"), training), figure, summary, marks, wide=True
    )


def cost_panel(runs: CurveRuns) -> Panel:
    axis, raw = StepAxis.of(runs.sweep.plan.ks), runs.raw_track
    marks = raw.marks(axis.against(raw.costs), _("raw"), dots=False)
    panel = run_cost_panel(
        axis, runs.sweep.track, runs.sweep.descent, *marks, log=True, label=_("scaled")
    )
    return replace(
        panel,
        title=_(
            "Descent on {features}",
            features=f"{runs.names[0]} … {runs.names[-1]}"
            if len(runs.names) > 3
            else ", ".join(runs.names),
        ),
    )


def overfit_panel(exact: ExactCurves) -> Panel:
    costs = np.concatenate([exact.training_costs, exact.held_out_costs])
    top = costs.max() or 1
    low = max(costs.min(), min(top, costs[0] or top) / 1e3) / 1.5
    high = min(top, low * 1e4) * 1.5
    marks = []
    for values, color, name in (
        (exact.training_costs, "minimum", _("training")),
        (exact.held_out_costs, "divergence", _("held out")),
    ):
        if len(values):
            points = table(np.column_stack([DEGREES, np.clip(values, low * 1.1, high / 1.1)]))
            label = markup("{name}: {cost}", name=name, cost=Num(table(values)[DEGREE], 4))
            marks += [
                Mark(
                    "path",
                    np.column_stack([DEGREES, np.maximum(values, low * 1.1)]),
                    color,
                    symbol="dot",
                    width=2,
                ),
                Mark("points", points[DEGREE], color, symbol="dot", width=6, label=label),
            ]
    figure = figures.plane(
        figures.axis(_("degree"), (0.5, DEGREES[-1] + 0.5), dtick=1),
        figures.axis("J", (low, high), log=True),
    )
    summary = _("A high degree fits the training rows better and the held-out rows worse.")
    return Panel("overfit", _("Fit on ⅔, test on ⅓"), figure, summary, marks)


def range_table(runs: CurveRuns) -> Text:
    def between(ends: Floats) -> Text:
        return markup("{low} … {high}", low=Num(ends[0], 2), high=Num(ends[1], 2))

    raw = np.array([runs.data.low[:-1], runs.data.high[:-1]])
    rows = zip(runs.names, map(between, raw.T), map(between, runs.scaler.apply(raw).T), strict=True)
    return scrolling(grid(["", _("raw range"), _("scaled range")], list(rows), "numbers thetas"))


def raw_note(runs: CurveRuns) -> Either:
    alpha, needed = (
        Num(table(runs.raw_alphas)[ALPHA], 3),
        Num(table(runs.raw_needed)[ALPHA], style="count"),
    )
    sentences = [
        say(
            "The raw run has α = {alpha}, the same share of its own limit, and needs about {k} "
            "steps.",
            alpha=alpha,
            k=needed,
        ),
        say(
            "The raw run has α = {alpha}, the same share of its own limit, and diverges.",
            alpha=alpha,
        ),
    ]
    return Either(table(np.isinf(runs.raw_needed))[ALPHA], sentences)


def product_panels(pair: Training) -> tuple[list[Panel], float]:
    """y against each of two features and against their product, whose J is also returned."""

    def alone() -> list[Training]:
        a, b, y = (pair.columns.iloc[:, j] for j in range(3))
        product = (a * b).rename("×")
        return [
            Training(pd.concat([x, y], axis=1), pair.usable, pair.units) for x in (a, b, product)
        ]

    panels = []
    names = [spoken(pair.units, pair.name(j)) for j in (0, 1)]
    names.append(" × ".join(names))
    for i, training in enumerate(pair.memo("product", alone)):
        bowl = training.summary.bowl()
        figure = scatter(training, x_label=names[2] if i == 2 else "")
        title = titled(f"{names[i]}: J = {bowl.floor:.5g}", training)
        panels.append(
            replace(
                line_panel(training, table(bowl.minimum)),
                key=f"feature{i}",
                title=title,
                figure=figure,
                wide=i == 2,
            )
        )
    return panels, bowl.floor
