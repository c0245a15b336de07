"""J over two parameters, as contours and as a surface, and over one, as a parabola."""

from collections.abc import Sequence

import numpy as np

from linreg_core.support.inputs import Floats
from linreg_core.support.numerals import brief
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.plots import figures
from linreg_ui.plots.window import CIRCLE, CLOSED, Window
from linreg_ui.stage import (
    Handle,
    Item,
    Live,
    Mark,
    Num,
    Panel,
    Text,
    Toggle,
    markup,
    say,
    stack,
    wrap,
)

THETAS = ("θ₀", "θ₁")


def minimum_mark(place: Live | Floats, label: str = "") -> Mark:
    return Mark(
        "points", place, "minimum", symbol="diamond", width=5.5, label=label or None, answer=True
    )


def where_theta_is(theta: Live, cost: Live) -> Text:
    return say("θ is at ({a}, {b}), where J = {cost}.", a=theta.part(0), b=theta.part(1), cost=cost)


def _lowest(window: Window) -> Mark:
    if not window.bowl.singular:
        return minimum_mark(window.centre, _("minimum"))
    ends = window.centre + np.outer([0.5, -0.5], window.radius * window.spread[-1])
    return Mark("line", ends, "minimum", width=3, label=_("equally good θ"), answer=True)


def _far_corner(window: Window, half: Floats) -> Floats:
    """The high corner of the frame on the side of the valley away from θ = 0."""
    corners = half * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    heights, away = window.radius_at(corners), (corners / half) @ (window.centre / half)
    return np.asarray(corners[np.argmax(np.where(heights >= 0.99 * heights.max(), away, -np.inf))])


def _level_labels(window: Window, half: Floats, radii: Floats) -> list[Mark]:
    corner = _far_corner(window, half)
    shares = radii / max(float(window.radius_at(corner)), 1e-300)
    shown = np.flatnonzero((shares > 0.3) & (shares < 0.8))[::-2]
    places = window.centre + shares[shown, None] * corner
    levels = window.bowl.floor + radii[shown] ** 2 / 2
    return [
        Mark("points", place, "muted", label=f"J = {brief(J, 3)}", minor=True)
        for place, J in zip(places, levels, strict=True)
    ]


def contour_panel(
    window: Window,
    theta: Live,
    marks: Sequence[Mark],
    handles: Sequence[Handle] = (),
    names: Sequence[str] = (),
    equal: bool = False,
    reach: float = 0,
) -> Panel:
    """On equal axes the frame goes `reach` from the minimum, by default far enough for both."""
    half = np.full(2, reach or window.half.max()) if equal else window.half
    radii = window.radii(half * (2.5 if equal else 1))  # equal axes widen the frame to the panel
    rings = window.centre + radii[:, None, None] * (CIRCLE @ window.semi_axes)
    traces = [figures.patch(ring, "contour", 1.2, "shade") for ring in rings[: len(CLOSED)][::-1]]
    apart = np.pad(rings[len(CLOSED) :, ::2], ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
    traces.append(figures.curve(apart[..., 0].ravel(), apart[..., 1].ravel(), "contour", 1))
    x, y = (
        figures.axis(name, (middle - width, middle + width), showgrid=False)
        for name, middle, width in zip(
            names or map(symbols, THETAS), window.centre, half, strict=True
        )
    )
    return Panel(
        "contour",
        _("Contours of J"),
        figures.plane(x, y, traces, equal),
        where_theta_is(theta, window.bowl.cost(theta)),
        [_lowest(window), *marks, *_level_labels(window, half, radii)],
        handles,
    )


def equal_axes(equal: bool, window: Window) -> list[Item]:
    """The switch that makes a path cross its contours at right angles, and the reason."""
    if not equal:
        reason = say("Steps cross contours at right angles only when both axes have one scale.")
    elif window.bowl.singular:
        reason = say("This valley is level, so its contours never close.")
    else:
        ratio = Num(np.sqrt(window.bowl.condition), 3)
        reason = say("The contours are {ratio} times as long as they are wide.", ratio=ratio)
    return [Toggle("equal", _("Equal axes"), equal), wrap("muted", reason)]


def surface_panel(window: Window, theta: Live, marks: Sequence[Mark]) -> Panel:
    """The surface is cut along a contour, so that it has a bowl's level rim."""
    rim = max(1.1 * float(window.radius_at(-window.centre)), window.radius)
    offsets = np.linspace(0, rim, 9)[:, None, None] * (CIRCLE[::3] @ window.spread)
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
        figures.space((*map(symbols, THETAS), "J"), spans, [figures.surface(x, y, z)], eye),
        where_theta_is(theta, window.bowl.cost(theta)),
        [edge, minimum_mark(lowest), *marks],
    )


def parabola_panel(window: Window, theta1: Live, *more: Mark) -> Panel:
    """J(θ₁) for a bowl in one parameter, with its tangent at θ₁."""
    bowl, point = window.bowl, stack(theta1)
    cost, slope = bowl.cost(point), bowl.gradient(point).part(0)
    # It goes on beyond the frame, which eases out for a far start or a run that diverges.
    along = window.centre[0] + window.half[0] * np.sinh(np.linspace(-6, 6, 241)) / 2
    costs, top = bowl.cost(along[:, None]), float(bowl.cost(window.centre + window.half))
    reach = window.half[0] * np.array([-0.3, 0.3])
    tangent = stack(theta1 + reach, cost + slope * reach)
    figure = figures.plane(
        figures.axis(symbols("θ₁"), window.span(0)),
        figures.axis(symbols("J(θ₁)"), figures.padded(0, top, 0.1)),
    )
    marks = [
        Mark("path", np.column_stack([along, costs]), "contour", width=3),
        minimum_mark(np.append(window.centre, bowl.floor), _("minimum")),
        *more,
        Mark("path", tangent, "residual", width=3, label=say("slope {slope}", slope=Num(slope, 3))),
        Mark("points", stack(theta1, cost), "hypothesis", symbol="dot", width=6.5, pointer=True),
    ]
    summary = markup("θ₁ = {theta}, J = {cost}", theta=theta1, cost=cost)
    return Panel("parabola", _("J(θ₁) with θ₀ = 0"), figure, summary, marks)
