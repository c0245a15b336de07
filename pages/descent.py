"""Gradient descent, seen four ways at once."""

from linreg_core.loop import descend
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.parts import formulas
from linreg_ui.parts.equal_axes import equal_axes
from linreg_ui.parts.one_step import sequential_note, sequential_path, worked_step
from linreg_ui.parts.run_panels import Problem, StepAxis, run_cost_panel
from linreg_ui.parts.sweep import Sweep
from linreg_ui.parts.switches import scaling_slider
from linreg_ui.parts.verdict import sweep_verdict, theta_table
from linreg_ui.stage import Scene, Toggle, wrap
from linreg_ui.state import View


def scene(view: View, table: Dataset) -> Scene:
    problem = Problem(view, table.training(view))
    sweep = Sweep(view, problem.descent)
    track, plan = sweep.track, sweep.plan
    mistake = [sequential_path(sweep)] if view.sequential else []
    return Scene(
        _("Drag α, press play, or drag the start point on the contours."),
        [
            problem.line(track),
            problem.contour(track, *mistake),
            run_cost_panel(StepAxis.of(plan.ks), track, problem.descent),
            problem.surface(track),
        ],
        sweep_verdict(sweep),
        side=[
            sweep.alpha_slider(),
            plan.step_slider(),
            scaling_slider(view, problem.scaling),
            sweep.settings(),
            theta_table(problem.data, problem.scaler, track),
            Toggle("sequential", _("Draw the sequential-update mistake"), view.sequential),
            *([wrap("muted", sequential_note(problem.bowl, plan.steps))] if mistake else []),
            *equal_axes(view, problem.bowl),
        ],
        footer=[worked_step(problem.bowl, track)],
        folds=[formulas.derivatives(), formulas.source_code(_("The loop, in Python"), descend)],
        notices=problem.training.notices,
        recipe=problem.recipe(sweep.plan),
    )
