"""Choosing α by the plot of J against the iteration."""

from dataclasses import replace

from linreg_core.loop import MAX_LOOP_STEPS
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.parts import rate_panels
from linreg_ui.parts.plan import for_the_loop
from linreg_ui.parts.run_panels import Problem, StepAxis, run_cost_panel
from linreg_ui.parts.stops import ladder
from linreg_ui.parts.sweep import Sweep
from linreg_ui.parts.switches import scaling_slider
from linreg_ui.parts.verdict import sweep_verdict, theta_table
from linreg_ui.stage import Button, Field, Fold, Item, Row, Scene, Toggle, say, setting, stack
from linreg_ui.state import MOST_PINS, View


def switches(view: View) -> list[Item]:
    pins = stack(*view.pins[1 - MOST_PINS :], setting("alpha"))
    return [
        Toggle("logy", _("Log J"), view.logy),
        Toggle("logx", _("Log steps"), view.logx),
        Toggle("minibatch", _("Mini-batch"), view.minibatch, sets={"logy": not view.minibatch}),
        *([Field("batch", _("Rows"), view.batch)] if view.minibatch else []),
        Button(_("Pin this run"), {"pins": pins}),
        *([Button(_("Clear pins"), {"pins": None})] if view.pins else []),
    ]


def scene(view: View, table: Dataset) -> Scene:
    problem = Problem(view, table.training(view))
    sweep = Sweep(for_the_loop(view) if view.minibatch else view, problem.descent, steps=200)
    axis = StepAxis(sweep.plan.ks, view.logx or sweep.plan.steps > MAX_LOOP_STEPS)
    marks = [
        *rate_panels.other_runs(sweep, axis, ladder(problem.bowl.alpha_limit), pinned=False),
        *rate_panels.other_runs(sweep, axis, view.pins, pinned=True),
    ]
    test: list[Item]
    if view.minibatch:
        track, verdict = rate_panels.minibatch(problem, sweep)
        test = [say("Grey and pinned curves use every row. Mini-batch runs stop at step 2,000.")]
    else:
        track, verdict = sweep.track, sweep_verdict(sweep)
        slider, stop, sentence = rate_panels.epsilon_test(sweep, axis, view.epsilon)
        test, marks = [slider, sentence], [*marks, stop]
    return Scene(
        _("Drag α past the grey ladder of rates. J should fall at every step, and soon level off."),
        [
            replace(run_cost_panel(axis, track, problem.descent, *marks, log=view.logy), wide=True),
            problem.contour(track),
            rate_panels.needed_panel(sweep),
        ],
        verdict,
        side=[
            sweep.alpha_slider(),
            sweep.plan.step_slider(),
            scaling_slider(view, problem.scaling),
            sweep.settings(),
            *test,
            theta_table(problem.data, problem.scaler, track),
        ],
        footer=[Row(switches(view))],
        folds=[
            Fold(
                _("Why the plot is safer than the ε test"),
                [
                    say(
                        "The test stops when one step lowers J by less than ε. A tiny α, or a long "
                        "thin valley, makes every step tiny while the minimum is still far away. "
                        "Set Scaling to none and Steps to 1e9 to watch such a crawl to its end."
                    ),
                    say(
                        "With every row in every step, J turns upward at most once. It is θ that "
                        "zigzags. A J that goes up and down needs mini-batches, or a J that is "
                        "not a bowl."
                    ),
                ],
            )
        ],
        notices=problem.training.notices,
        recipe=None if view.minibatch else problem.recipe(sweep.plan),
    )
