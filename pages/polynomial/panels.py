"""The curve through the data, and its J on rows that it has and has not seen."""

import numpy as np

from linreg_core.exact.curves import BestCurves
from linreg_core.support.inputs import Floats
from linreg_ui.data.dataset import Training
from linreg_ui.i18n import _
from linreg_ui.plots import figures
from linreg_ui.plots.scatter import span, titled
from linreg_ui.stage import Live, Mark, Num, Panel, Words, markup, setting, stack

BEYOND = 0.75  # how far past the data a curve is drawn, as a share of its range


def drawn_x(training: Training) -> Floats:
    low, high = span(training, 0)
    return np.linspace(low, high + BEYOND * (high - low), 140)


def curve_panel(
    training: Training, x: Floats, best: Floats, descending: Live, summary: Words, *more: Mark
) -> Panel:
    (left, *_between, right), edge = drawn_x(training), training.summary.high[0]
    low, high = figures.padded(*span(training, -1), 0.12)
    beyond = [[edge, low], [edge, high], [right, high], [right, low]]
    marks = [
        Mark("area", beyond, "muted", opacity=0.08, label=_("no data here")),
        Mark(
            "path",
            np.column_stack([x, best]),
            "minimum",
            when=~setting("split"),
            width=4.5,
            label=_("best fit"),
        ),
        *more,
        Mark(
            "path",
            stack(x, descending),
            "hypothesis",
            when=setting("descent"),
            width=2,
            label=_("descent so far"),
        ),
    ]
    figure = figures.plane(
        figures.axis(training.label(0), (left, right)),
        figures.axis(training.label(-1), (low, high)),
        [figures.dots(training.drawn)],
    )
    title = titled(_("Data and hypothesis"), training)
    return Panel("curve", title, figure, summary, marks, wide=True)


def split_marks(training: Training, curves: BestCurves, degree: int) -> list[Mark]:
    """The curve fitted to the training rows alone, and the rows that it has not seen."""
    held = curves.held[np.cumsum(training.usable)[training.drawn_rows] - 1]
    curve = np.column_stack([drawn_x(training), curves.training_heights[degree - 1]])
    shown, rows = setting("split"), training.drawn[held]
    return [
        Mark("path", curve, "minimum", when=shown, width=4.5, label=_("fit on ⅔")),
        Mark("points", rows, "divergence", when=shown, symbol="ring", width=6, label=_("held out")),
    ][: 1 + bool(len(rows))]


def overfit_panel(curves: BestCurves, degree: int) -> Panel:
    costs = np.concatenate([curves.training_costs, curves.held_out_costs])
    top = costs.max() or 1
    low = max(costs.min(), min(top, costs[0] or top) / 1e3) / 2
    high = min(top, low * 1e4) * 2
    degrees, marks = np.arange(1, len(curves.costs) + 1), []
    for values, color, name in (
        (curves.training_costs, "minimum", _("training")),
        (curves.held_out_costs, "divergence", _("held out")),
    ):
        if len(values):
            points = np.column_stack([degrees, np.maximum(values, low * 1.1)])
            label = markup("{name}: {cost}", name=name, cost=Num(values[degree - 1], 4))
            marks += [
                Mark("path", points, color, symbol="dot", width=2, answer=True),
                Mark(
                    "points",
                    points[degree - 1],
                    color,
                    symbol="dot",
                    width=6,
                    label=label,
                    pointer=True,
                ),
            ]
    figure = figures.plane(
        figures.axis(_("degree"), (0.5, degrees[-1] + 0.5), dtick=1),
        figures.axis("J", (low, high), log=True),
    )
    summary = _("J for each degree, on the training rows and on the rows held out.")
    return Panel("overfit", _("Fit on ⅔ of the rows, test on ⅓"), figure, summary, marks)
