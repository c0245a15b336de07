"""The data with a line through it."""

from collections.abc import Collection

import numpy as np

from linreg_core.exact.summary import Summary
from linreg_core.model import design_matrix
from linreg_core.support.inputs import Floats
from linreg_ui.data.dataset import Training
from linreg_ui.i18n import _
from linreg_ui.plots import figures
from linreg_ui.stage import Live, Mark, Num, Panel, Text, constant, markup, say, stack
from linreg_ui.stage.scene import Figure

NEAR_ZERO = 1.5  # of a column's range; an axis that went further for 0 would squash the data


def span(training: Training, column: int, from_zero: bool = False) -> figures.Span:
    low, high = training.summary.low[column], training.summary.high[column]
    if from_zero and max(low, -high) <= NEAR_ZERO * (high - low):
        low, high = min(low, 0), max(high, 0)
    return figures.padded(low, high, 0.12 if column == -1 else 0.06)


def scatter(training: Training, x_label: str = "", from_zero: Collection[str] = "") -> Figure:
    """`from_zero` names the axes, "x" and "y", that should hold 0."""
    x = figures.axis(x_label or training.label(0), span(training, 0, "x" in from_zero))
    y = figures.axis(training.label(-1), span(training, -1, "y" in from_zero))
    return figures.plane(x, y, [figures.dots(training.drawn[:, [0, -1]])])


def titled(title: str, training: Training, drawn: int | None = None) -> str:
    """Says so where only a sample is drawn."""
    drawn, m = drawn or len(training.drawn), training.summary.m
    if drawn >= m:
        return title
    return _("{title} ({drawn} of {m} rows drawn)", title=title, drawn=drawn, m=f"{m:,}")


def heights(theta: Live, features: Floats) -> Live:
    """h for each row, or each x."""
    return theta @ design_matrix(features).T


def ends(training: Training, theta: Live | Floats) -> Live:
    x = np.array(span(training, 0))
    return stack(x, heights(constant(theta), x))


def best_line(training: Training, theta: Live | Floats | None = None) -> Mark:
    points = ends(training, training.summary.bowl().minimum if theta is None else theta)
    return Mark("line", points, "minimum", label=_("best fit"), dashed=True, width=2, answer=True)


def formula(theta: Live, data: Summary) -> Text:
    digits = data.digits_to_predict(5)
    return markup(
        "h(x) = {a} {b} x", a=Num(theta.part(0), digits), b=Num(theta.part(1), digits, "term")
    )


def line_panel(
    training: Training,
    theta: Live,
    *marks: Mark,
    moving: Live | None = None,
    from_zero: Collection[str] = "",
) -> Panel:
    """The hypothesis θ, in the data's own units, over other `marks`."""
    points = ends(training, theta if moving is None else moving)
    line = Mark("line", points, "hypothesis", label=markup("h(x)"), width=3.5, pointer=True)
    m = Num(training.summary.m, style="count")
    return Panel(
        "line",
        titled(_("Data and hypothesis"), training),
        scatter(training, from_zero=from_zero),
        say("{m} examples and the line {h}.", m=m, h=formula(theta, training.summary)),
        [*marks, line],
    )
