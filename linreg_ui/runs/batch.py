"""Batch descent on scaled features: its sliders, its live run and what is said of it."""

from functools import cached_property

import numpy as np

from linreg_core.exact.closed_form import Descent
from linreg_core.exact.summary import Summary
from linreg_core.scaling import SCALINGS, fit_scaler
from linreg_ui.i18n import _
from linreg_ui.runs import stops
from linreg_ui.runs.live_run import ALPHA, ALPHA_STOP, LiveRun
from linreg_ui.runs.recipe import Recipe, Rows
from linreg_ui.runs.settings import LineRunSettings, RunSettings
from linreg_ui.runs.sliders import MOST_STOPS, RunSliders, scaling_names, scaling_slider
from linreg_ui.runs.verdict import Verdict
from linreg_ui.stage import Button, Item, Row, Slider, Words, at_stop, constant, setting, unchanged

MOST_PRODUCTS = 300_000  # that the browser multiplies for one frame's path


class Batch:
    def __init__(
        self,
        view: RunSettings,
        data: Summary,
        scaling: str = "max",
        steps: int = 1000,
        share: float = 0.2,
    ) -> None:
        """The defaults of a topic. Until it is chosen, α is about `share` of its limit."""
        self.view, self.data, self.scaling = view, data, view.scaling or scaling
        self.scaler = fit_scaler(data, self.scaling, view.ddof)
        self.bowl = data.bowl(self.scaler.shift, self.scaler.scale)
        draggable = isinstance(view, LineRunSettings)
        self.start = np.array(getattr(view, "start", np.zeros(data.n + 1)))
        self.local = {"start": self.start.tolist()} if draggable else {}
        self.descent = Descent.of(self.bowl, self.scaler.to_scaled(self.start), data.tolerance)

        limit = self.bowl.alpha_limit
        usual = stops.nearest(stops.ladder(limit), share * limit)
        most = int(np.clip(MOST_PRODUCTS // self.bowl.parameters**2, 30, MOST_STOPS))
        self.sliders = RunSliders.of(view, stops.alpha_stops(limit), usual, steps, most)
        self.needed = self.descent.steps_needed(self.sliders.alphas)
        self.fastest = float(self.sliders.alphas[np.argmin(self.needed)])

        self.live, known = self.descent, at_stop("alpha")
        if draggable:
            self.live = Descent.of(
                self.bowl, self.scaler.to_scaled(setting("start")), data.tolerance
            )
            known &= unchanged("start")
        self.run = LiveRun.exact(self.live, self.sliders.ks)
        needed = constant(self.needed)[ALPHA_STOP]
        self.verdict = Verdict(self.live, ALPHA, self.sliders.steps, needed, known)

    @cached_property
    def headline(self) -> Words:
        name = scaling_names()[SCALINGS.index(self.scaling)]
        scaled = _("Scaling: {name}.", name=name) if self.scaling != "none" else ""
        return self.verdict.sentence(scaled)

    @property
    def cost_at_zero(self) -> float:
        """The same for every scaling and start, so it holds an axis of J still."""
        return float(self.data.size[-1] ** 2 / 2)

    def alpha_slider(self) -> Slider:
        limit = (self.bowl.alpha_limit, _("limit"), "divergence")
        return self.sliders.alpha_slider([(self.fastest, _("fastest"), "minimum"), limit])

    def controls(self) -> list[Item]:
        good = Button(
            "good-alpha", _("Set a good α"), {"alpha": self.fastest}, local=True, answer=True
        )
        return [
            self.alpha_slider(),
            self.sliders.step_slider(),
            scaling_slider(self.scaling),
            Row([good, self.sliders.steps_field()]),
        ]

    def named(self, theta: str) -> str:
        return theta if self.scaling == "none" else _("{theta} (x scaled)", theta=theta)

    def recipe(self, rows: Rows, y_name: str) -> Recipe:
        now = self.sliders
        names, start = [*self.data.names, y_name], self.start.tolist()
        return Recipe(
            rows, names, self.scaling, self.view.ddof, now.alpha, now.steps, now.step, start
        )
