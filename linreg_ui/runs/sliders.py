"""The controls of a run: α, the step on screen, the number of steps and the scaling."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_core.scaling import SCALINGS
from linreg_core.support.inputs import Floats
from linreg_core.support.numerals import brief
from linreg_ui.i18n import _
from linreg_ui.runs import stops
from linreg_ui.runs.settings import RunSettings, StepSettings
from linreg_ui.stage import Either, Field, Slider, Tick, Toggle, position, setting

MOST_STOPS = 120  # of the Step slider
PLAY_SECONDS = 8

Landmark = tuple[float, str, str]  # a value of α, its name and its colour


@dataclass(frozen=True, eq=False)
class RunSliders:
    """The stops of the α and Step sliders, and where each stands."""

    alphas: Floats
    alpha: float
    ks: np.ndarray
    step: int

    @classmethod
    def of(
        cls, view: StepSettings, alphas: Floats, usual: float, steps: int, most: int = MOST_STOPS
    ) -> "RunSliders":
        """Until they are chosen, α is near `usual` and the run has `steps`."""
        alpha = view.alpha or stops.nearest(alphas, usual)
        steps = view.steps or steps
        step = steps if view.step is None else min(view.step, steps)
        ks = np.union1d(stops.step_stops(steps, most), step)
        return cls(np.union1d(alphas, alpha), alpha, ks, step)

    @property
    def steps(self) -> int:
        return int(self.ks[-1])

    def alpha_slider(self, landmarks: Sequence[Landmark] = ()) -> Slider:
        logs, values = np.log(self.alphas), self.alphas.tolist()
        ticks = [
            Tick(np.interp(np.log(alpha), logs, range(len(logs))), name, color, answer=True)
            for alpha, name, color in landmarks
        ]
        ticks += [Tick(i, brief(a)) for i, a in enumerate(values) if f"{a:e}"[:8] == "1.000000"]
        return Slider("alpha", _("Learning rate α"), self.alpha, values, ticks=ticks, typed=True)

    def step_slider(self) -> Slider:
        stops_per_second = max(len(self.ks) / PLAY_SECONDS, 2)
        return Slider(
            "step", _("Step"), self.step, self.ks.tolist(), typed=True, player=stops_per_second
        )

    def steps_field(self) -> Field:
        return Field("steps", _("Steps in all"), self.steps, sets={"step": None})


def scaling_names() -> list[str]:
    return [_("none"), _("÷ max"), _("mean normalisation"), _("z-score")]


def scaling_ticks(every: int = 1) -> list[Tick]:
    names = [_("none"), _("÷ max"), _("mean"), _("z-score")]
    return [Tick(i * every, name) for i, name in enumerate(names)]


def scaling_slider(scaling: str) -> Slider:
    """It pins α, so that the same α is seen to fail or succeed."""
    return Slider(
        "scaling",
        _("Scaling"),
        scaling,
        SCALINGS,
        ticks=scaling_ticks(),
        shown=Either(position("scaling"), scaling_names()),
        ahead=True,
        sets={"alpha": setting("alpha")},
    )


def ddof_toggle(view: RunSettings) -> Toggle:
    return Toggle("ddof", _("z-score takes σ over m − 1, as Octave does"), view.ddof)
