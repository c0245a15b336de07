"""Solving for the minimum in one go, and what to do when XᵀX has no inverse."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_core import normal
from linreg_core.support.numerals import sub
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.plots.bowl import parabola_panel
from linreg_ui.plots.features import FeatureSettings, feature_chips
from linreg_ui.plots.formulas import source_code
from linreg_ui.plots.scatter import best_line, line_panel
from linreg_ui.plots.window import Window
from linreg_ui.runs.recipe import SolveRecipe
from linreg_ui.runs.settings import MAX_STEPS
from linreg_ui.runs.stops import slider_span
from linreg_ui.settings import ANY, Number, count, entry, one_of
from linreg_ui.stage import (
    Answer,
    Button,
    Choice,
    Fold,
    Named,
    Num,
    Scene,
    Slider,
    Task,
    markup,
    say,
    setting,
    stack,
)
from pages.normal_equation.matrices import matrices_card, rank
from pages.normal_equation.methods import methods_scene
from pages.normal_equation.singular import few_scene, twin_scene

LISTED = 6  # of θ, in the headline


@dataclass(frozen=True)
class Settings(FeatureSettings):
    part: str = entry(one_of("idea", "twin", "few", "compare"), "idea")
    theta1: float | None = entry(ANY, tied=True)
    ridge: float | None = entry(Number(1e-300, 1e300), tied=True)
    rows: int = entry(count(1, 10**9), 100_000)
    passes: int = entry(count(1, MAX_STEPS), 2500)


def theta1_slider(window: Window, typed: float | None) -> Slider:
    """Round values, and the very minimum, at which the slope is 0."""
    low, high, gap = slider_span(*window.span(0))
    stops = np.array(
        [float(f"{v:.12g}") for v in np.round(np.arange(low, high, 5 * gap) / gap) * gap]
    )
    stops[np.argmin(np.abs(stops - window.centre[0]))] = window.centre[0]
    value = stops[len(stops) // 4] if typed is None else typed
    shown = Num(setting("theta1"))
    return Slider("theta1", symbols("θ₁"), value, np.union1d(stops, value).tolist(), shown=shown)


def idea_scene(view: Settings, table: Dataset) -> Scene:
    features = table.features(view, view.features, 1)
    training = table.training(view, features)
    data, theta1 = training.summary, setting("theta1")
    bowl = data.bowl()
    window = Window.around(bowl.profile([1]))
    parabola = replace(
        parabola_panel(window, theta1),
        title=_("J against θ₁"),
        caption=_("The other parameters are at their best."),
    )
    line = line_panel(
        training, stack(data.mean[-1] - theta1 * data.mean[0], theta1), best_line(training)
    )
    readout, numbers = rank(data)
    thetas = {f"theta{j}": Num(value) for j, value in enumerate(bowl.minimum[:LISTED])}
    numbers |= {
        key: Named(symbols(sub("θ", j)), value) for j, (key, value) in enumerate(thetas.items())
    }
    listed = ", ".join(f"{{{key}}}" for key in thetas) + ", …" * (bowl.parameters > LISTED)
    inverse = "pinv(XᵀX) " if bowl.singular else "(XᵀX)⁻¹"
    solution = markup(f'<b class="minimum">θ = {inverse}Xᵀy = ({listed})</b>', **thetas)
    condition = say("The condition number of XᵀX is {value}.", value=Num(bowl.condition, 3))
    level = window.bowl.gradient(stack(theta1)).part(0).equals(0)
    return Scene(
        say(
            "At the minimum every slope of J is 0. Written with matrices, that is XᵀXθ = Xᵀy, "
            "which can be solved for θ at once. X is the table of features, with a column of ones."
        ),
        [
            *([parabola, line] if data.n == 1 else [replace(parabola, wide=True)]),
            matrices_card(training),
        ],
        Answer(
            say("{solution}, with no α and no steps.", solution=solution),
            _("Where is the slope 0?"),
        ),
        side=[
            feature_chips(view, table, features),
            theta1_slider(window, view.theta1),
            Button(
                "solve",
                _("Solve for slope 0"),
                {"theta1": float(window.centre[0])},
                local=True,
                answer=True,
            ),
            readout,
            *[Fold(_("More"), [condition])] * (not bowl.singular),
        ],
        tasks=[Task("normal/level", say("Drag θ₁ until the slope is 0."), level)],
        folds=[
            source_code(_("The normal equation, in Python"), normal.solve, normal.normal_matrices)
        ],
        notices=training.notices,
        numbers=numbers,
        recipe=SolveRecipe(training.rows, training.names),
    )


def scene(view: Settings, table: Dataset) -> Scene:
    match view.part:
        case "idea":
            part = idea_scene(view, table)
        case "twin":
            part = twin_scene(table.training(view), view.ridge)
        case "few":
            part = few_scene(view, table, view.ridge)
        case _:
            part = methods_scene(view.rows, view.passes)
    twin = (
        _("Add size in m²") if table.candidates(view)[0] == "size" else _("Add x in another unit")
    )
    options = [
        ("idea", _("The idea")),
        ("twin", twin),
        ("few", _("Too few rows")),
        ("compare", _("Which method?")),
    ]
    parts = Choice("part", _("Part"), view.part, options, sets={"ridge": None})
    singular = Task(
        "normal/singular",
        say("Choose “{twin}”, and see XᵀX become singular.", twin=twin),
        view.part == "twin",
    )
    return replace(part, side=[parts, *part.side], tasks=[*part.tasks, singular])
