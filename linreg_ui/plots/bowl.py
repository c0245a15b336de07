"""J over two parameters, as contours and as a surface, and over one, as a parabola."""

from collections.abc import Sequence

import numpy as np

from linreg_core.exact.bowl import Bowl
from linreg_core.inputs import Floats
from linreg_ui.i18n import _
from linreg_ui.plots import figures
from linreg_ui.plots.window import CIRCLE, Window
from linreg_ui.stage import Handle, Live, Mark, Num, Panel, Text, markup, say, stack, table

THETAS = ("θ₀", "θ₁")


def live_cost(bowl: Bowl, theta: Live) -> Live:
    misses = theta @ bowl.root.T - bowl.target if bowl.rank else table([0])
    return (misses * misses) @ np.full(max(bowl.rank, 1), 0.5) + bowl.floor


def live_gradient(bowl: Bowl, theta: Live) -> Live:
    return (theta @ bowl.root.T - bowl.target) @ bowl.root if bowl.rank else theta * 0


def minimum_mark(place: Live | Floats, label: str = "") -> Mark:
    return Mark("points", place, "minimum", symbol="diamond", width=5.5, label=label or None)


def _where(theta: Live, window: Window) -> Text:
    return say(
        "θ is at ({a}, {b}); the minimum is at ({c}, {d}).",
        a=theta.part(0),
        b=theta.part(1),
        c=window.centre[0],
        d=window.centre[1],
    )


def _lowest(window: Window) -> Mark:
    if not window.bowl.singular:
        return minimum_mark(window.centre, _("minimum"))
    ends = window.centre + np.outer([0.5, -0.5], window.radius * window.spread[-1])
    return Mark(
        "line", ends, "minimum", width=3, label=_("equally good θ"), label_at=table(ends[1])
    )


def _far_corner(window: Window, half: Floats) -> Floats:
    """The high corner of the frame on the side of the valley away from θ = 0."""
    corners = half * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    heights, away = window.radius_at(corners), (corners / half) @ (window.centre / half)
    return np.asarray(corners[np.argmax(np.where(heights >= 0.99 * heights.max(), away, -np.inf))])


def _level_labels(window: Window, half: Floats, radii: Floats) -> figures.Spec:
    corner = _far_corner(window, half)
    shares = radii / max(float(window.radius_at(corner)), 1e-300)
    shown = np.flatnonzero((shares > 0.3) & (shares < 0.8))[::-2]
    x, y = (window.centre + shares[shown, None] * corner).T
    levels = window.bowl.floor + radii[shown] ** 2 / 2
    text = [f"J = {J:,.0f}" if 1e3 <= J < 1e7 else f"J = {figures.brief(J, 3)}" for J in levels]
    return figures.curve(x, y, "muted", mode="text", text=text, textfont={"size": 11})


def contour_panel(
    window: Window,
    theta: Live,
    marks: Sequence[Mark],
    handles: Sequence[Handle] = (),
    names: Sequence[str] = THETAS,
    equal: bool = False,
    reach: float = 0,
) -> Panel:
    """On equal axes the frame goes `reach` from the minimum, by default far enough for both."""
    half = np.full(2, reach or window.half.max()) if equal else window.half
    radii = window.radii(half * (2.5 if equal else 1))  # equal axes widen the frame to the panel
    traces = [
        figures.patch(window.centre + r * CIRCLE @ window.semi_axes, "contour", 1.2, "shade")
        for r in radii[::-1]
    ]
    traces.append(_level_labels(window, half, radii))
    if not window.bowl.singular:
        traces.append(figures.dots(window.centre, "minimum"))
    x, y = (
        figures.axis(name, (middle - width, middle + width), showgrid=False)
        for name, middle, width in zip(names, window.centre, half, strict=True)
    )
    return Panel(
        "contour",
        _("Contours of J"),
        figures.plane(x, y, traces, equal),
        _where(theta, window),
        [_lowest(window), *marks],
        handles,
    )


def surface_panel(
    window: Window, theta: Live, marks: Sequence[Mark], names: Sequence[str] = THETAS
) -> Panel:
    """The surface is cut along a contour, so that it has a bowl's level rim."""
    rim = max(1.1 * float(window.radius_at(-window.centre)), window.radius)
    offsets = np.linspace(0, rim, 9)[:, None, None] * (CIRCLE[::2] @ window.spread)
    x, y = np.moveaxis(window.centre + offsets, -1, 0)
    z = window.bowl.floor + window.radius_at(offsets) ** 2 / 2
    spans = [figures.padded(values.min(), values.max(), 0.02) for values in (x, y, z)]
    lowest = np.append(window.centre, window.bowl.floor)
    edge = Mark("path", np.column_stack([x[-1], y[-1], z[-1]]), "contour", width=1.5)
    # Look across the valley, from the side opposite θ = 0, so that a path runs down the far wall.
    eye = (*(np.where(_far_corner(window, window.half) < 0, -1, 1) * [1.15, 1.3]), 1.35)
    return Panel(
        "surface",
        _("Surface of J"),
        figures.space((*names, "J"), spans, [figures.surface(x, y, z)], eye),
        _where(theta, window),
        [edge, minimum_mark(lowest), *marks],
    )


def parabola_panel(window: Window, theta1: Live) -> Panel:
    """J(θ₁) for a bowl in one parameter, with its tangent at θ₁."""
    bowl, point = window.bowl, stack(theta1)
    cost, slope = live_cost(bowl, point), live_gradient(bowl, point).part(0)
    along = np.linspace(*window.span(0), 81)
    costs = bowl.cost(along[:, None])
    reach = window.half[0] * np.array([-0.3, 0.3])
    tangent = stack(theta1 + reach, cost + slope * reach)
    figure = figures.plane(
        figures.axis("θ₁", window.span(0)),
        figures.axis("J(θ₁)", figures.padded(0, costs.max(), 0.1)),
        [figures.curve(along, costs, "contour", 3)],
    )
    marks = [
        minimum_mark(np.append(window.centre, bowl.floor), _("minimum")),
        Mark("path", tangent, "path", label=say("slope {slope}", slope=Num(slope, 3))),
        Mark("points", stack(theta1, cost), "hypothesis", symbol="dot", width=6.5),
    ]
    summary = markup("θ₁ = {theta}, J = {cost}", theta=theta1, cost=cost)
    return Panel("parabola", _("J(θ₁) with θ₀ = 0"), figure, summary, marks)
