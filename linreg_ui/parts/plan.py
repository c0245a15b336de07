"""The α and Iteration sliders."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_core.inputs import Floats
from linreg_core.loop import MAX_LOOP_STEPS
from linreg_ui.i18n import _
from linreg_ui.parts import stops
from linreg_ui.parts.figures import brief
from linreg_ui.stage import Field, Slider, Tick, Words
from linreg_ui.state import View

TABLE_BYTES = 215_000  # for one page's runs, so that a scene stays under 400 KB


@dataclass(frozen=True, eq=False)
class Plan:
    """The stops of the α and Iteration sliders, and where each stands."""

    alphas: Floats
    alpha: float
    ks: np.ndarray
    step: int

    @classmethod
    def of(cls, view: View, limit: float, usual: float, steps: int, numbers: int) -> "Plan":
        """α is near `usual` until chosen. Each pair of stops will hold `numbers` numbers."""
        alphas = stops.alpha_stops(limit)
        alpha = view.alpha or stops.nearest(alphas, usual)
        steps = view.steps or steps
        step = steps if view.step is None else min(view.step, steps)
        most = max(TABLE_BYTES // (8 * numbers * len(alphas)), 12)
        ks = np.union1d(stops.step_stops(steps, most), step)
        return cls(np.union1d(alphas, alpha), alpha, ks, step)

    @property
    def steps(self) -> int:
        return int(self.ks[-1])

    def alpha_slider(self, *marked: tuple[float, str, str], shown: Words | None = None) -> Slider:
        """`marked` are values of α to name: value, label, colour."""
        logs, indices = np.log(self.alphas), np.arange(len(self.alphas))
        ticks = [Tick(np.interp(np.log(a), logs, indices), *rest) for a, *rest in marked]
        decades = [
            Tick(i, brief(a))
            for i, a in enumerate(self.alphas.tolist())
            if f"{a:e}".startswith("1.000000") and all(abs(i - t.at) > 22 for t in ticks)
        ]
        label, values = _("Learning rate α"), self.alphas.tolist()
        ticks += [tick for tick in decades if tick.at > 0 or len(values) < 130]
        return Slider("alpha", label, self.alpha, values, ticks=ticks, typed=True, shown=shown)

    def step_slider(self) -> Slider:
        return Slider("step", _("Iteration"), self.step, self.ks.tolist(), typed=True, player=True)

    def steps_field(self) -> Field:
        return Field("steps", _("Steps"), self.steps, sets={"step": None})


def for_the_loop(view: View) -> View:
    return replace(view, steps=view.steps and min(view.steps, MAX_LOOP_STEPS))
