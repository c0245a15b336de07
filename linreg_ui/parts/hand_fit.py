"""A line that the student sets by hand, with the θ₀ and θ₁ sliders or by dragging."""

from dataclasses import replace

import numpy as np

from linreg_ui.data.dataset import Training
from linreg_ui.i18n import _
from linreg_ui.parts.bowl_panels import contour_panel, live_cost, live_gradient, surface_panel
from linreg_ui.parts.data_panel import heights, span
from linreg_ui.parts.stops import slider_span
from linreg_ui.parts.window import Window
from linreg_ui.stage import (
    POINTER,
    Handle,
    Live,
    Mark,
    Panel,
    Slider,
    markup,
    setting,
    stack,
    table,
)
from linreg_ui.state import View

MOST_SQUARES = 60  # more would be one dark smear


class HandFit:
    """It starts flat and a little too low, or through the origin at half the best slope."""

    def __init__(self, view: View, training: Training, origin: bool = False) -> None:
        self.training, data = training, training.summary
        self.every = -(-len(training.drawn) // MOST_SQUARES)
        self.bowl = data.bowl().holding_theta0(0) if origin else data.bowl()
        flat = [data.mean[-1] - data.deviation[-1], 0]
        default = self.bowl.minimum / 2 if origin else np.array(flat)
        self.keys = ["theta1"] if origin else ["theta0", "theta1"]
        typed = [getattr(view, key) for key in self.keys]
        self.values = [
            float(f"{d:.2g}") if t is None else t for t, d in zip(typed, default, strict=True)
        ]
        self.window = Window.around(self.bowl, default, np.array(self.values))
        self.free = stack(*map(setting, self.keys))
        self.theta = stack(0, setting("theta1")) if origin else self.free
        self.cost = live_cost(self.bowl, self.free)

    def sliders(self) -> list[Slider]:
        names = {"theta0": "θ₀", "theta1": "θ₁"}
        return [
            Slider(
                key, names[key], self.values[j], span=slider_span(*self.window.span(j)), typed=True
            )
            for j, key in enumerate(self.keys)
        ]

    def handle(self, label: str, at: Live, theta: Live) -> Handle:
        """Dragging it sets θ to `theta`, which follows the POINTER."""
        sets = {"theta0": theta.part(0), "theta1": theta.part(1)}
        return Handle(label, at, sets, "hypothesis", self.window.digits)

    def line_handles(self) -> list[Handle]:
        """One near each end. The line turns about the other."""
        x = np.interp([0.15, 0.85], [0, 1], span(self.training, 0))
        through = np.array([[x[1], -1], [-x[0], 1]]) / (x[1] - x[0])
        h, y = heights(self.theta, x), POINTER.part(1)
        return [
            self.handle(_("Left end of the line"), stack(x[0], h[0]), stack(y, h[1]) @ through),
            self.handle(_("Right end of the line"), stack(x[1], h[1]), stack(h[0], y) @ through),
        ]

    def prediction(self, x: Live) -> tuple[Mark, Live]:
        """h(x), as a point on the line and as a number."""
        h, label = self.theta @ stack(1, x), markup("h({x})", x=x)
        return Mark("points", stack(x, h), "ink", symbol="square", width=5, label=label), h

    def residuals(self, when: Live | None = None, squares: bool = False) -> Mark:
        points = self.training.drawn[:: self.every if squares else 1]
        fitted = stack(points[:, 0], heights(self.theta, points[:, 0]))
        if squares:
            return Mark(
                "squares",
                table(points),
                "residual",
                fitted,
                when=when,
                opacity=min(0.2, 2.2 / len(points) + 0.008),
            )
        return Mark(
            "segments", table(points), "residual", fitted, when=when, width=1.3, opacity=0.8
        )

    def on_the_bowl(self, equal: bool) -> list[Panel]:
        """θ as a point on the contours, with the gradient there, and on the surface."""
        uphill = self.theta + live_gradient(self.bowl, self.theta) * self.bowl.alpha_limit
        flat = [
            Mark("arrow", self.theta, "path", uphill, label=_("gradient"), width=3),
            Mark("points", self.theta, "hypothesis", symbol="dot", width=6),
        ]
        foot, top = (
            stack(self.theta.part(0), self.theta.part(1), z) for z in (self.bowl.floor, self.cost)
        )
        raised = [
            Mark("segments", foot, "hypothesis", top, width=1.5, dashed=True),
            Mark("points", top, "hypothesis", symbol="dot", width=6.5),
        ]
        handle = self.handle("(θ₀, θ₁)", self.theta, POINTER)
        return [
            replace(contour_panel(self.window, self.theta, flat, [handle], equal=equal), tall=True),
            surface_panel(self.window, self.theta, raised),
        ]
