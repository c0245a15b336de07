"""When XᵀX is singular: the valley of equally good θ, and three ways to choose from it."""

from dataclasses import replace

import numpy as np

from linreg_core.exact.remedies import deleting, ridge
from linreg_core.features import MAX_FEATURES
from linreg_core.support.inputs import Floats
from linreg_core.support.numerals import sub
from linreg_ui.data.dataset import Dataset, Training
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.plots.bowl import contour_panel, minimum_mark
from linreg_ui.plots.figures import short
from linreg_ui.plots.window import Window
from linreg_ui.runs.recipe import SolveRecipe
from linreg_ui.settings import View
from linreg_ui.stage import (
    Answer,
    Card,
    Mark,
    Num,
    Panel,
    Scene,
    Slider,
    Words,
    constant,
    grid,
    headline,
    position,
    say,
)
from pages.normal_equation.matrices import matrices_card, rank

FEET = 3.28  # in a metre
MOST_PENALTIES = 120
PENALTY = position("ridge")


class Remedies:
    def __init__(self, training: Training, penalty: float | None) -> None:
        self.data = data = training.summary
        self.bowl, self.deleted = data.bowl(), deleting(data)
        features = [
            f"{symbols(sub('θ', j + 1))} ({short(training.title(j), 16)})" for j in range(data.n)
        ]
        self.names = [symbols("θ₀"), *features]
        # From too weak to matter along any axis to strong enough to flatten them all.
        strengths = np.log10(data.m * data.slopes.curvatures) if data.slopes.rank else np.zeros(1)
        powers = np.linspace(
            np.floor(strengths.min()) - 3, np.ceil(strengths.max()) + 2, MOST_PENALTIES
        )
        stops = [float(f"{10**power:.2g}") for power in np.clip(powers, -299, 299)]
        self.penalty = penalty or stops[np.searchsorted(powers, strengths.min() - 0.7)]
        self.penalties = np.union1d(stops, self.penalty)
        self.ridges: Floats = ridge(data, self.penalties)

    def slider(self) -> Slider:
        return Slider("ridge", _("Ridge λ"), self.penalty, self.penalties.tolist(), typed=True)

    def valley(self, equal: bool) -> Panel:
        """Over two dependent parameters, with the others at their best."""
        dependent = [j + 1 for j in self.data.dependent]
        pair = [dependent[0], dependent[-1]] if len(dependent) > 1 else [0, *dependent]
        pinv, deleted = self.bowl.minimum[pair], self.deleted[pair]
        window = Window.around(
            self.bowl.profile(pair), pinv * 1.2, deleted * 1.2, self.ridges[0, pair]
        )
        here = constant(self.ridges[:, pair])[PENALTY]
        marks = [
            Mark("path", self.ridges[:, pair], "residual", width=1.5, dashed=True),
            minimum_mark(pinv, "pinv"),
            Mark("points", deleted, "ink", symbol="square", width=5, label=_("delete")),
            Mark("points", here, "residual", symbol="dot", width=6, label=_("ridge"), pointer=True),
        ]
        # On equal axes, pinv is seen to be the valley's nearest point to 0.
        reach = 1.3 * np.abs(deleted).max()
        panel = contour_panel(
            window,
            here,
            [replace(mark, answer=True) for mark in marks],
            (),
            [self.names[j] for j in pair],
            equal,
            reach,
        )
        return replace(panel, key="valley", title=_("The valley of J"))

    def card(self) -> Card:
        chosen, kept = constant(self.ridges)[PENALTY], {0, *(j + 1 for j in self.data.independent)}
        rows = [
            (
                name,
                Num(self.bowl.minimum[j], 7),
                self.deleted[j] if j in kept else _("deleted"),
                chosen.part(j),
            )
            for j, name in enumerate(self.names)
        ]
        last = (
            "J",
            self.bowl.floor,
            self.bowl.floor,
            constant(self.bowl.cost(self.ridges))[PENALTY],
        )
        body = grid(["", "pinv", _("delete"), _("ridge")], [*rows, last], "")
        return Card("remedies", _("Three remedies"), [body], answer=True)


def singular_scene(training: Training, penalty: float | None, cause: Words, equal: bool) -> Scene:
    remedies = Remedies(training, penalty)
    readout, numbers = rank(training.summary)
    intro = say(
        "When XᵀX is singular, the bowl becomes a level valley: every θ on the green line fits "
        "equally well. There are three ways to choose one."
    )
    return Scene(
        Answer(intro),
        [remedies.valley(equal), remedies.card(), matrices_card(training)],
        Answer(headline("divergence", _("Singular:"), cause), _("Does XᵀX have an inverse?")),
        side=[
            readout,
            say(
                "<b>pinv</b> takes the shortest θ in the valley. A plain inverse may return "
                "nonsense without an error."
            ),
            say("<b>Deleting</b> what adds nothing leaves one answer, with the same J."),
            say(
                "<b>Ridge</b> adds (λ/2m)(θ₁² + … + θₙ²) to the cost, leaving θ₀ alone. It gives "
                "up some fit for a smaller θ."
            ),
            remedies.slider(),
        ],
        numbers=numbers,
        recipe=SolveRecipe(training.rows, training.names),
    )


def twin_scene(single: Training, penalty: float | None) -> Scene:
    """x alone, and x again in another unit."""
    (name, target), (x, y) = single.names, single.columns
    twin = "m²" if name == "size" else f"{name} / {FEET}²"
    training = single.memo(
        "twin",
        lambda: Training(
            (name, twin, target),
            {name: x, twin: x / FEET**2, target: y},
            single.usable,
            single.units,
        ),
    )
    cause = say(
        "{a} and {b} are one feature in two units, so many θ are equally good.",
        a=single.title(0),
        b=twin,
    )
    scene = singular_scene(training, penalty, cause, equal=True)
    return replace(scene, notices=[*map(_, single.left_out)])


def few_scene(view: View, dataset: Dataset, penalty: float | None) -> Scene:
    """Every feature, and no more rows than features."""
    whole = dataset.training(view, dataset.candidates(view)[: MAX_FEATURES - 1])
    first = np.flatnonzero(whole.usable)[: len(whole.names) - 1]
    columns = {name: whole.table[name][first] for name in whole.names}
    training = whole.memo(
        "few", lambda: Training(whole.names, columns, np.ones(len(first), bool), whole.units)
    )
    scene = singular_scene(training, penalty, _(training.summary.notes[0]), equal=False)
    cut = [_("Only the first {m} rows are used here.", m=len(first))] * (
        len(first) < int(whole.usable.sum())
    )
    return replace(scene, notices=cut)
