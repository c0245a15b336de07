"""Solving for the minimum in one step, and what to do when XᵀX has no inverse."""

from dataclasses import replace

from linreg_core.features import MAX_FEATURES
from linreg_ui.data.dataset import Dataset, spoken
from linreg_ui.i18n import _
from linreg_ui.parts import methods
from linreg_ui.parts.bowl_panels import parabola_panel
from linreg_ui.parts.hand_fit import HandFit
from linreg_ui.parts.matrices import System
from linreg_ui.parts.remedies import Remedies
from linreg_ui.parts.run_panels import Problem
from linreg_ui.parts.sweep import Sweep
from linreg_ui.parts.switches import feature_chips, scaling_slider
from linreg_ui.parts.verdict import headline, sweep_verdict
from linreg_ui.stage import Choice, Mark, Scene, markup, say, setting, wrap
from linreg_ui.stage import table as lookup
from linreg_ui.state import View


def parts(view: View, table: Dataset) -> Choice:
    twin = (
        _("Add size in m²") if table.features(view, 1)[0] == "size" else _("Add x in another unit")
    )
    options = [
        ("idea", _("The idea")),
        ("twin", twin),
        ("few", "m ≤ n"),
        ("compare", _("Which method?")),
    ]
    return Choice("part", _("Part"), view.part, options, sets={"ridge": None})


def idea(view: View, table: Dataset) -> Scene:
    features = table.features(view, 1)
    training, single = table.training(view, features), table.training(view, features[:1])
    system = training.memo("idea", lambda: System.of(training, "idea"))
    fit, problem = HandFit(view, single, origin=True), Problem(view, single)
    sweep = Sweep(view, problem.descent)
    ends = [problem.descent.start, problem.bowl.minimum]
    leap = Mark(
        "path", ends, "minimum", dashed=True, label=_("one step"), label_at=lookup(sum(ends) / 2)
    )
    descent = replace(
        problem.contour(sweep.track, leap),
        title=_("Descent on {features}", features=spoken(table.units, features[0])),
    )
    return Scene(
        _(
            "Drag θ₁ until the slope is 0. The normal equation solves for that, for every θ at "
            "once."
        ),
        [parabola_panel(fit.window, setting("theta1")), descent, system.card()],
        sweep_verdict(sweep),
        side=[
            parts(view, table),
            *fit.sliders(),
            sweep.alpha_slider(),
            sweep.plan.step_slider(),
            scaling_slider(view, problem.scaling),
            sweep.settings(),
            feature_chips(view, table, features),
        ],
        footer=[wrap("formula", "∂J/∂θ = 0 ⇔ XᵀXθ = Xᵀy.", system.rank())],
        notices=training.notices,
        recipe=problem.recipe(sweep.plan),
    )


def singular(view: View, table: Dataset) -> Scene:
    features = table.features(view, 1) if view.part == "twin" else table.candidates(view)
    training = table.training(view, features[: MAX_FEATURES - 1])
    system = training.memo(view.part, lambda: System.of(training, view.part))
    names = [spoken(table.units, name) for name in system.data.names]
    remedies = Remedies(system.data, names, view.ridge)
    cause = _(system.data.notes[-1])
    dependent = ", ".join(names[j] for j in system.data.dependent[:8])
    return Scene(
        _("Every θ on the green line fits equally well. Drag λ to see what ridge chooses."),
        [remedies.valley(equal=view.part == "twin"), remedies.card(), system.card()],
        headline("divergence", _("Singular:"), markup("{cause}", cause=cause)),
        side=[
            parts(view, table),
            remedies.slider(),
            say(
                "<b>Dependent columns:</b> {names}.",
                names=dependent + (", …" if len(system.data.dependent) > 8 else ""),
            ),
            say(
                "<b>pinv</b> takes the shortest θ in the valley. A plain inverse may return "
                "nonsense without an error."
            ),
            say("<b>Deleting</b> what adds nothing leaves one answer, with the same J."),
            say(
                "<b>Ridge</b> adds (λ/2m)(θ₁² + … + θₙ²) to the cost, leaving θ₀ alone. It gives "
                "up some fit for a smaller θ."
            ),
        ],
        footer=[wrap("formula", system.rank())],
        notices=[*map(_, training.left_out)],
    )


def scene(view: View, table: Dataset) -> Scene:
    if view.part != "compare":
        return idea(view, table) if view.part == "idea" else singular(view, table)
    panel, sliders, verdict = methods.operation_counts(view)
    hint = _("The normal equation's work grows as n³. Drag the sliders to move the crossing.")
    return Scene(hint, [panel, methods.merits()], verdict, side=[parts(view, table), *sliders])
