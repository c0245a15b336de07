"""A run drawn against the iteration, and on the bowl of a one-feature problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.descent import descent_on
from linreg_core.inputs import Floats
from linreg_core.exact.closed_form import Descent
from linreg_core.scaling import fit_scaler
from linreg_ui.data.dataset import Training
from linreg_ui.downloads.recipe import Recipe
from linreg_ui.i18n import _
from linreg_ui.parts import figures
from linreg_ui.parts.bowl_panels import THETAS, contour_panel, surface_panel
from linreg_ui.parts.data_panel import best_line, line_panel
from linreg_ui.parts.plan import Plan
from linreg_ui.parts.track import GLIDE, Track
from linreg_ui.parts.verdict import in_original_units
from linreg_ui.parts.window import Window
from linreg_ui.stage import POINTER, Handle, Live, Mark, Num, Panel, say, setting, stack, table
from linreg_ui.state import View

LINEAR_STEPS = 150  # a longer run would press its first steps against the axis


@dataclass(frozen=True)
class StepAxis:
    """Logarithmic in 1 + step, so that step 0 has a place."""

    ks: np.ndarray
    log: bool

    @classmethod
    def of(cls, ks: np.ndarray) -> "StepAxis":
        return cls(ks, ks[-1] > LINEAR_STEPS)

    def place(self, steps: ArrayLike) -> Floats:
        return np.log10(np.add(steps, 1.0)) if self.log else np.asarray(steps, float)

    def against(self, values: Live | Floats) -> Live:
        return stack(self.place(self.ks), values)

    @property
    def spec(self) -> figures.Spec:
        span = figures.padded(0, float(self.place(self.ks[-1])), 0.025)
        if not self.log:
            return figures.axis(_("iteration"), span)
        powers = range(len(str(self.ks[-1])))
        names = ["0", *(str(10**p) if p < 3 else f"10<sup>{p}</sup>" for p in powers)]
        places = self.place([0, *(10**p for p in powers)]).tolist()
        return figures.axis(_("iteration (log scale)"), span, tickvals=places, ticktext=names)


def cost_panel(
    axis: StepAxis,
    track: Track,
    floor: float,
    first: float,
    marks: Sequence[Mark] = (),
    log: bool = False,
    label: str | None = None,
) -> Panel:
    """J against the iteration, on axes set by J at the start and at the minimum."""
    top, log = first or 1.0, log and first > 0
    clear = table([0 if axis.log else 0.6 * axis.ks[-1], floor])  # of most curves
    minimum = Mark(
        "line",
        [[0, floor], [1, floor]],
        "minimum",
        width=1.5,
        dashed=True,
        label=_("minimum"),
        label_at=clear,
    )
    span = (max(floor, top / 1e9) / 1.6, top * 4) if log else figures.padded(0, top * 1.2, 0.04)
    summary = say(
        "J is {cost} at step {step}; its minimum is {floor}.",
        cost=track.cost,
        step=Num(setting("step"), style="count"),
        floor=floor,
    )
    return Panel(
        "cost",
        _("J against iteration"),
        figures.plane(axis.spec, figures.axis("J", span, log)),
        summary,
        [minimum, *marks, *track.marks(axis.against(track.costs), label, dots=False)],
    )


def run_cost_panel(
    axis: StepAxis,
    track: Track,
    descent: Descent,
    *marks: Mark,
    log: bool = False,
    label: str | None = None,
) -> Panel:
    """The axes hold J at θ = 0, and double as often as another start needs."""
    bowl = descent.bowl
    first, start = float(bowl.cost(descent.start * 0)), float(bowl.cost(descent.start))
    top = (
        first * 2 ** np.ceil(np.log2(start / first)) if start > 1.15 * first > 0 else first or start
    )
    return cost_panel(axis, track, bowl.floor, top, marks, log, label)


class Problem:
    """Scaled features and a start. With one feature it has a line, contours and a surface."""

    def __init__(self, view: View, training: Training, scaling: str = "max") -> None:
        self.view, self.training, self.data = view, training, training.summary
        self.scaling = view.scaling or scaling
        self.scaler = fit_scaler(self.data, self.scaling, view.ddof)
        self.descent = descent_on(self.data, self.scaler, view.start if self.data.n == 1 else None)
        self.bowl = self.descent.bowl

    @cached_property
    def window(self) -> Window:
        return Window.around(self.bowl, self.descent.start)

    def named(self, theta: str) -> str:
        return theta if self.scaling == "none" else _("{theta} (scaled)", theta=theta)

    def recipe(self, plan: Plan) -> Recipe:
        start = self.view.start if self.data.n == 1 else None
        names = [*self.data.names, self.training.name(-1)]
        return Recipe(
            self.training.rows,
            names,
            self.scaling,
            self.view.ddof,
            plan.alpha,
            plan.steps,
            plan.step,
            start,
        )

    def line(self, track: Track) -> Panel:
        theta, moving = (
            in_original_units(self.scaler, t) for t in (track.theta, track.thetas[GLIDE])
        )
        return line_panel(self.training, theta, best_line(self.training), moving=moving)

    def contour(self, track: Track, *marks: Mark) -> Panel:
        start = table(self.descent.start)
        digits = Window.around(self.data.bowl()).digits
        sets = {"start": in_original_units(self.scaler, POINTER)}
        handle = Handle(_("Start point"), start, sets, "path", digits, eager=True)
        named = Mark("points", start, "path", label=_("start"))
        drawn = [*marks, *track.marks(track.thetas), named]
        return contour_panel(
            self.window, track.theta, drawn, [handle], [*map(self.named, THETAS)], self.view.equal
        )

    def surface(self, track: Track) -> Panel:
        return surface_panel(Window.around(self.bowl), track.theta, track.marks(track.in_space))
