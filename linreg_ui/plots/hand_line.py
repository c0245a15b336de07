"""A line that the student sets by hand, with the θ₀ and θ₁ sliders or by dragging."""

from dataclasses import dataclass

import numpy as np

from linreg_core.support.numerals import sub
from linreg_ui.data.dataset import Training
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.plots.scatter import heights, span
from linreg_ui.plots.window import Window
from linreg_ui.runs.stops import slider_span
from linreg_ui.settings import ANY, SHARED, View, entry
from linreg_ui.stage import (
    POINTER,
    Handle,
    Live,
    Mark,
    Named,
    Num,
    Slider,
    constant,
    setting,
    stack,
)


@dataclass(frozen=True)
class LineSettings(View):
    theta0: float | None = entry(ANY, owner=SHARED, tied=True)
    theta1: float | None = entry(ANY, owner=SHARED, tied=True)


class HandLine:
    """It starts too low and too flat. Through the origin, only θ₁ is free."""

    def __init__(self, view: LineSettings, training: Training, origin: bool = False) -> None:
        self.training, data = training, training.summary
        self.bowl = data.bowl().holding_theta0(0) if origin else data.bowl()
        slope = self.bowl.minimum[-1] / (2 if origin else 4)
        intercept = data.mean[-1] - data.deviation[-1] - slope * data.mean[0]
        usual = np.array([slope] if origin else [intercept, slope])
        self.window = Window.around(self.bowl, usual)
        self.keys = ["theta1"] if origin else ["theta0", "theta1"]
        rounded = [float(f"{value:.{self.window.digits - 3}g}") for value in usual]
        typed = [getattr(view, key) for key in self.keys]
        self.values = [r if t is None else t for t, r in zip(typed, rounded, strict=True)]
        self.free = stack(*map(setting, self.keys))
        self.theta = stack(0, setting("theta1")) if origin else self.free
        self.cost = self.bowl.cost(self.free)
        self.best = np.append(0, self.bowl.minimum) if origin else self.bowl.minimum

    def sliders(self) -> list[Slider]:
        names = {"theta0": _("Intercept θ₀"), "theta1": _("Slope θ₁")}
        if len(self.keys) == 1:  # beside a tangent, "slope" would mean two things
            names["theta1"] = symbols("θ₁")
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

    @property
    def fitted(self) -> Live:
        """The point of the line above or below each drawn example."""
        x = self.training.drawn[:, 0]
        return stack(x, heights(self.theta, x))

    def residuals(self, when: Live | None = None) -> Mark:
        points = constant(self.training.drawn)
        return Mark("segments", points, "residual", self.fitted, when=when, width=1.3, opacity=0.7)

    @property
    def numbers(self) -> dict[str, Named]:
        numbers = {
            "m": Named(_("The number of examples"), Num(self.training.summary.m, style="count")),
            "cost": Named(_("J of this line"), Num(self.cost)),
            "minimum": Named(_("The minimum of J"), Num(self.bowl.floor)),
        }
        for j in (0, 1):
            name = symbols(sub("θ", j))
            numbers[f"theta{j}"] = Named(name, Num(self.theta.part(j)))
            numbers[f"best_theta{j}"] = Named(_("The best {name}", name=name), Num(self.best[j]))
        return numbers
