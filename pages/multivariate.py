"""Any number of features: h = θᵀx."""

from dataclasses import replace

from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.parts import many_panels as many
from linreg_ui.parts.run_panels import Problem, StepAxis, run_cost_panel
from linreg_ui.parts.sweep import Sweep
from linreg_ui.parts.switches import ddof_toggle, feature_chips, scaling_slider
from linreg_ui.parts.verdict import sweep_verdict, theta_table
from linreg_ui.stage import Fold, Scene, say, scrolling, tex
from linreg_ui.state import View

IN_VIEW = 4  # features whose fields fit under the plots


def scene(view: View, table: Dataset) -> Scene:
    features = table.features(view, 2)
    problem = Problem(view, table.training(view, features), "zscore")
    sweep = Sweep(view, problem.descent, steps=150)
    track, axis, n = sweep.track, StepAxis.of(sweep.plan.ks), len(features)
    predicted = many.predicted_panel(problem, track)
    if n > 2:
        panels = [replace(predicted, tall=True)]
    else:
        panels = [problem.line(track) if n == 1 else many.plane_panel(problem, track), predicted]
    fields, answer = many.prediction(problem, track)
    notation = [
        tex(r"h(x) = \theta_0 x_0 + \theta_1 x_1 + \dots + \theta_n x_n = \theta^T x", "block"),
        say(
            "xⱼ⁽ⁱ⁾ is feature j of example i. Setting x₀ = 1 makes θ₀ a parameter like the others."
        ),
        tex(
            r"\theta_j \coloneq \theta_j - \alpha \frac{1}{m} \sum_{i=1}^{m} \left(h(x^{(i)}) - "
            r"y^{(i)}\right) x_j^{(i)}",
            "block",
        ),
    ]
    return Scene(
        _("Tick features and press play. Below the plots, type an example to predict."),
        [
            *panels,
            many.theta_panel(problem, axis, track),
            run_cost_panel(axis, track, problem.descent),
        ],
        sweep_verdict(sweep),
        side=[
            sweep.alpha_slider(),
            sweep.plan.step_slider(),
            scaling_slider(view, problem.scaling),
            sweep.settings(),
            *([ddof_toggle(view)] if problem.scaling == "zscore" else []),
            feature_chips(view, table, features),
            scrolling(theta_table(problem.data, problem.scaler, track)),
        ],
        footer=[*fields, answer] if n <= IN_VIEW else [answer],
        folds=[
            *([Fold(_("The example to predict"), fields)] if n > IN_VIEW else []),
            Fold(_("The notation"), notation),
        ],
        notices=problem.training.notices,
        recipe=problem.recipe(sweep.plan),
    )
