"""When XᵀX is singular: the valley of equally good θ, and three ways to choose from it."""

from dataclasses import replace

import numpy as np

from linreg_core.normal import ridge
from linreg_core.exact.summary import Summary
from linreg_ui.i18n import _
from linreg_ui.parts import figures
from linreg_ui.parts.bowl_panels import contour_panel, minimum_mark
from linreg_ui.parts.window import Window
from linreg_ui.stage import Card, Mark, Num, Panel, Slider, grid, position, table

MOST_PENALTIES = 160


class Remedies:
    def __init__(self, data: Summary, names: list[str], penalty: float | None) -> None:
        self.data, self.names, self.bowl = data, names, data.bowl()
        self.deleted = np.zeros(data.n + 1)
        self.kept = [0, *(j + 1 for j in data.independent)]
        self.deleted[self.kept] = data.select(data.independent).bowl().minimum

        # From too weak to matter along any axis to strong enough to flatten them all.
        strengths = np.log10(data.m * data.slopes.curvatures) if data.slopes.rank else np.zeros(1)
        powers = np.linspace(
            np.floor(strengths.min()) - 3, np.ceil(strengths.max()) + 2, MOST_PENALTIES
        )
        stops = [float(f"{10**power:.2g}") for power in np.clip(powers, -299, 299)]
        self.penalty = penalty or stops[np.searchsorted(powers, strengths.min() - 0.7)]
        self.penalties = np.union1d(stops, self.penalty)
        self.ridges = ridge(data, self.penalties)
        self.ridge = table(self.ridges)[position("ridge")]

    def slider(self) -> Slider:
        return Slider("ridge", _("Ridge λ"), self.penalty, self.penalties.tolist(), typed=True)

    def _name(self, j: int) -> str:
        return f"{figures.sub('θ', j)} ({figures.short(self.names[j - 1], 16)})" if j else "θ₀"

    def valley(self, equal: bool) -> Panel:
        """Over two dependent parameters, with the others at their best."""
        dependent = [j + 1 for j in self.data.dependent]
        pair = [dependent[0], dependent[-1]] if len(dependent) > 1 else [0, *dependent]
        pinv, deleted = self.bowl.minimum[pair], self.deleted[pair]
        window = Window.around(
            self.bowl.profile(pair), pinv * 1.2, deleted * 1.2, self.ridges[0, pair]
        )
        here = table(self.ridges[:, pair])[position("ridge")]
        marks = [
            Mark("path", self.ridges[:, pair], "residual", width=1.5, dashed=True),
            minimum_mark(pinv, "pinv"),
            Mark("points", deleted, "ink", symbol="square", width=5, label=_("delete")),
            Mark("points", here, "residual", symbol="dot", width=6, label=_("ridge")),
        ]
        # On equal axes, pinv is seen to be the valley's nearest point to 0.
        reach = 1.3 * np.abs(deleted).max()
        panel = contour_panel(window, here, marks, (), [*map(self._name, pair)], equal, reach)
        return replace(panel, key="valley", title=_("The valley of J"))

    def card(self) -> Card:
        rows = [
            (
                self._name(j),
                Num(self.bowl.minimum[j], 7),
                self.deleted[j] if j in self.kept else _("deleted"),
                self.ridge.part(j),
            )
            for j in range(self.data.n + 1)
        ]
        cost = table(self.bowl.cost(self.ridges))[position("ridge")]
        last = ("J", self.bowl.floor, self.bowl.floor, cost)
        return Card(
            "remedies",
            _("Three remedies"),
            grid(["", "pinv", _("delete"), _("ridge")], [*rows, last], ""),
        )
