"""Small plots of a question's own numbers."""

from collections.abc import Sequence

import numpy as np

from linreg_core.support.inputs import Floats
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.plots import figures
from linreg_ui.stage import Mark, Panel, constant


def _panel(title: str, x: figures.Spec, y: figures.Spec, marks: Sequence[Mark]) -> Panel:
    return Panel("picture", title, figures.plane(x, y), title, marks)


def line(x: Floats, y: Floats, theta: Floats, after: Floats | None = None) -> Panel:
    """The examples, h with its errors, and h after a step."""
    ends = np.array([min(x.min(), 0) - 0.4, x.max() + 0.6])
    points, feet = np.column_stack([x, y]), np.column_stack([x, theta[0] + theta[1] * x])
    lines = [(theta, "hypothesis", symbols("h(x)"))]
    lines += [] if after is None else [(after, "path", _("after the step"))]
    marks = [
        Mark("segments", points, "residual", to=constant(feet)),
        *(
            Mark("line", np.column_stack([ends, t[0] + t[1] * ends]), color, label=label, width=3)
            for t, color, label in lines
        ),
        Mark("points", points, "data", symbol="dot", width=5),
    ]
    heights = np.concatenate([[0], y, *(t[0] + t[1] * ends for t, *_rest in lines)])
    return _panel(
        _("The picture"),
        figures.axis("x", (ends[0], ends[1]), dtick=1),
        figures.axis("y", figures.padded(heights.min(), heights.max())),
        marks,
    )


def curves(costs: Sequence[Floats], names: Sequence[str]) -> Panel:
    steps, top = np.arange(len(costs[0])), 2 * costs[0][0]
    marks = []
    for J, name, color in zip(costs, names, ("hypothesis", "path", "residual"), strict=True):
        points = np.column_stack([steps, J])
        named = points[min(np.sum(0.85 * top > J) - 1, len(steps) * 2 // 3)]
        marks += [
            Mark("path", points, color, width=3),
            Mark("points", named, color, symbol="dot", width=4, label=name),
        ]
    x = figures.axis(_("step"), figures.padded(0, steps[-1], 0.02))
    return _panel(_("J at each step"), x, figures.axis("J", figures.padded(0, top, 0.06)), marks)


def landscape(theta: Floats, J: Floats, places: dict[str, Floats], start: Floats) -> Panel:
    marks = [
        Mark("path", np.column_stack([theta, J]), "contour", width=3),
        *(
            Mark("points", at, "data", symbol="diamond", width=5, label=n)
            for n, at in places.items()
        ),
        Mark("points", start, "path", symbol="dot", width=7, label=_("start")),
    ]
    x = figures.axis(symbols("θ₁"), (theta[0], theta[-1]))
    return _panel(symbols("J(θ₁)"), x, figures.axis("J", figures.padded(0, J.max(), 0.12)), marks)
