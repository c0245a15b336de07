"""The data with a line through it."""

import numpy as np

from linreg_core.inputs import Floats
from linreg_ui.data.dataset import Training
from linreg_ui.i18n import _
from linreg_ui.plots import figures
from linreg_ui.stage import Live, Mark, Num, Panel, Text, markup, say, stack, table
from linreg_ui.stage.scene import Figure


def span(training: Training, column: int, from_zero: bool = False) -> figures.Span:
    low, high = training.summary.low[column], training.summary.high[column]
    if from_zero:
        low, high = min(low, 0), max(high, 0)
    return figures.padded(low, high, 0.15 if column == -1 and not from_zero else 0.08)


def scatter(training: Training, x_label: str = "", from_zero: bool = False) -> Figure:
    x = figures.axis(x_label or training.label(0), span(training, 0, from_zero))
    y = figures.axis(training.label(-1), span(training, -1, from_zero))
    return figures.plane(x, y, [figures.dots(training.drawn[:, [0, -1]])])


def titled(title: str, training: Training, drawn: int | None = None) -> str:
    """Says so where only a sample is drawn."""
    drawn, m = drawn or len(training.drawn), training.summary.m
    if drawn >= m:
        return title
    return _("{title} ({drawn} of {m} rows drawn)", title=title, drawn=drawn, m=f"{m:,}")


def heights(theta: Live, x: Floats) -> Live:
    """h at each x."""
    return theta @ np.array([np.ones(len(x)), x])


def line(
    training: Training, theta: Live | Floats, color: str, label: str, dashed: bool = False
) -> Mark:
    x = np.array(span(training, 0))
    ends = stack(x, heights(table(theta), x))
    near = ends[0] if color == "hypothesis" else None  # other lines are labelled at the far end
    return Mark(
        "line", ends, color, label=label, label_at=near, dashed=dashed, width=2 if dashed else 3.5
    )


def best_line(training: Training) -> Mark:
    return line(training, training.summary.bowl().minimum, "minimum", _("best fit"), dashed=True)


def formula(theta: Live) -> Text:
    return markup("h(x) = {a} {b} x", a=theta.part(0), b=Num(theta.part(1), style="term"))


def line_panel(training: Training, theta: Live, *marks: Mark, moving: Live | None = None) -> Panel:
    """The hypothesis θ, in the data's own units, over other `marks`."""
    return Panel(
        "line",
        titled(_("Data and hypothesis"), training),
        scatter(training),
        say(
            "{m} examples and the line {h}.",
            m=Num(training.summary.m, style="count"),
            h=formula(theta),
        ),
        [*marks, line(training, moving or theta, "hypothesis", "h(x)")],
    )
