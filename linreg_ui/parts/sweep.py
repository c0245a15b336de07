"""The run for every stop of the α slider, and the sliders that look it up."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_core.bowl import Bowl
from linreg_core.inputs import Floats
from linreg_core.jump import Descent
from linreg_core.loop import MAX_LOOP_STEPS
from linreg_core.scaling import SCALINGS
from linreg_ui.data.dataset import Dataset, spoken
from linreg_ui.i18n import _
from linreg_ui.parts import stops
from linreg_ui.parts.bowl_panels import live_cost
from linreg_ui.parts.figures import brief, short
from linreg_ui.stage import (
    Button,
    Choice,
    Either,
    Field,
    Live,
    Mark,
    Row,
    Slider,
    Tick,
    Toggle,
    Words,
    glide,
    position,
    setting,
    stack,
    table,
)
from linreg_ui.stage.scene import Symbol
from linreg_ui.state import View

DEFAULT_STEPS = 400
TABLE_BYTES = 215_000  # for one page's runs, so that a scene stays under 400 KB

ALPHA, STEP, GLIDE = position("alpha"), position("step"), glide("step")


@dataclass(frozen=True, eq=False)
class Track:
    """One run as the controls now stand: θ and J at each stop of the Iteration slider."""

    thetas: Live
    costs: Live
    color: str | Either = "path"

    @classmethod
    def of(cls, descent: Descent, progress: Live, color: str | Either = "path") -> "Track":
        """The table of progress is the same for every start, so a new start resends little."""
        left = 1 - progress
        costs = (left * left) @ descent.gaps + descent.bowl.floor
        return cls(progress @ descent.legs + descent.start, costs, color)

    @classmethod
    def from_loop(cls, bowl: Bowl, thetas: Floats, color: str | Either = "path") -> "Track":
        """From θ for every α and step."""
        return cls(run := table(thetas)[ALPHA], live_cost(bowl, run), color)

    @cached_property
    def theta(self) -> Live:
        return self.thetas[STEP]

    @cached_property
    def cost(self) -> Live:
        return self.costs[STEP]

    @cached_property
    def in_space(self) -> Live:
        return stack(self.thetas.part(0), self.thetas.part(1), self.costs)

    def marks(self, points: Live, label: Words | None = None, dots: bool = True) -> list[Mark]:
        """The path so far through `points`, one for each stop, and where it now is."""
        symbol: Symbol = "dot" if dots else ""
        return [
            Mark(
                "path",
                points,
                self.color,
                upto=GLIDE,
                symbol=symbol,
                width=2.2 if dots else 3,
                label=label,
            ),
            Mark("points", points[GLIDE], self.color, symbol="dot", width=6),
        ]


@dataclass(frozen=True, eq=False)
class Plan:
    """The stops of the α and Iteration sliders, and where each stands."""

    alphas: Floats
    alpha: float
    ks: np.ndarray
    step: int

    @classmethod
    def of(cls, view: View, limit: float, share: float, steps: int, numbers: int) -> "Plan":
        """Each pair of stops will hold `numbers` numbers, which decides how many steps fit."""
        alphas = stops.alpha_stops(limit)
        alpha = view.alpha or stops.nearest(
            stops.ladder(limit) if share < 0.5 else alphas, share * limit
        )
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


class Sweep:
    """Batch descent from one start, for every α on the slider."""

    def __init__(
        self,
        view: View,
        descent: Descent,
        steps: int = DEFAULT_STEPS,
        share: float = 0.07,
        runs: int = 1,
    ) -> None:
        """By default α is this share of its limit, at which single steps can be told apart."""
        limit = descent.bowl.alpha_limit
        self.descent = descent
        self.plan = Plan.of(view, limit, share, steps, runs * descent.bowl.rank)
        self.needed = descent.steps_needed(self.plan.alphas)
        self.best = float(self.plan.alphas[np.argmin(self.needed)])

    @cached_property
    def track(self) -> Track:
        return track_of(self.descent, self.plan.alphas, self.plan.ks)

    def alpha_slider(self, shown: Words | None = None) -> Slider:
        best = (self.best, _("fastest"), "minimum")
        limit = (self.descent.bowl.alpha_limit, _("limit"), "divergence")
        return self.plan.alpha_slider(best, limit, shown=shown)

    def settings(self) -> Row:
        good = Button(_("Set a good α"), {"alpha": self.best}, local=True)
        return Row([good, self.plan.steps_field()])


def for_the_loop(view: View) -> View:
    return replace(view, steps=view.steps and min(view.steps, MAX_LOOP_STEPS))


def paired_alphas(alphas: Floats, factor: Floats | float) -> Floats:
    """The same shares of a limit `factor` times as large, rounded to what is shown."""
    paired = np.clip(alphas * np.clip(factor, 1e-200, 1e200), 1e-300, 1e100)
    return np.where(np.equal(factor, 1), alphas, [float(f"{alpha:.3g}") for alpha in paired])


def run_color(diverges: Live, color: str = "path") -> Either:
    return Either(diverges, [color, "divergence"])


def track_of(descent: Descent, alphas: Floats, ks: np.ndarray, color: str = "path") -> Track:
    """The run at whichever of `alphas` has the α slider's index."""
    progress = table(descent.progress(alphas, ks))[ALPHA]
    return Track.of(descent, progress, run_color(table(descent.diverges(alphas))[ALPHA], color))


def feature_chips(view: View, table: Dataset, chosen: list[str]) -> Choice:
    options = [(name, short(spoken(table.units, name))) for name in table.candidates(view)]
    cleared = dict.fromkeys(["example", "ridge"])
    return Choice("features", _("Features"), chosen, options, "several", sets=cleared)


def scaling_names(view: View) -> list[str]:
    zscore = _("z-score (σ over {m})", m="m − 1" if view.ddof else "m")
    return [_("none"), _("÷ max"), _("mean normalisation"), zscore]


def ddof_toggle(view: View) -> Toggle:
    return Toggle("ddof", _("σ over m − 1"), view.ddof)


def scaling_ticks(every: int = 1) -> list[Tick]:
    names = [_("none"), _("÷ max"), _("mean"), _("z-score")]
    return [Tick(i * every, name) for i, name in enumerate(names)]


def scaling_slider(view: View, scaling: str) -> Slider:
    """It pins α, so that the same α is seen to fail or succeed."""
    return Slider(
        "scaling",
        _("Scaling"),
        scaling,
        SCALINGS,
        ticks=scaling_ticks(),
        shown=Either(position("scaling"), scaling_names(view)),
        eager=True,
        sets={"alpha": setting("alpha"), "blend": None},
    )
