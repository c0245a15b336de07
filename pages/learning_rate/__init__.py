"""Choosing α by the plot of J against the step."""

from dataclasses import dataclass, replace

from linreg_core.descent import MAX_LOOP_STEPS
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.plots import descending
from linreg_ui.plots.challenge import challenge
from linreg_ui.plots.steps import StepAxis, cost_curve_panel
from linreg_ui.runs.batch import Batch
from linreg_ui.runs.live_run import ALPHA
from linreg_ui.runs.settings import LineRunSettings
from linreg_ui.runs.sliders import ddof_toggle
from linreg_ui.settings import POSITIVE, count, entry, flag
from linreg_ui.stage import (
    Answer,
    Either,
    Field,
    Fold,
    Item,
    Row,
    Scene,
    Task,
    Toggle,
    say,
    setting,
)
from pages.learning_rate import comparing, stopping
from pages.learning_rate.comparing import MOST_PINS, Pin


@dataclass(frozen=True)
class Settings(LineRunSettings):
    logx: bool | None = entry(flag)
    ladder: bool = entry(flag, True)
    logy: bool = entry(flag, False)
    pins: tuple[Pin, ...] = entry(Pin.read, (), most=MOST_PINS, tied=True)
    epsilon: float | None = entry(POSITIVE, tied=True)
    minibatch: bool = entry(flag, False)
    batch: int = entry(count(1, 256), 4)
    goal: bool = entry(flag, False)


def why_the_plot_is_safer() -> Fold:
    return Fold(
        _("Why the plot is safer than the ε test"),
        [
            say(
                "The test stops when one step lowers J by less than ε. A tiny α, or a long thin "
                "valley, makes every step tiny while the minimum is still far away. To see it, set "
                "Scaling to none, press “Set a good α”, and show the ε test under More."
            ),
            say(
                "With every row in every step, J turns upward at most once. It is θ that zigzags. "
                "A J that goes up and down needs mini-batches, or a J that is not a bowl."
            ),
        ],
    )


def scene(view: Settings, table: Dataset) -> Scene:
    training = table.training(view)
    sampling, notices = view.minibatch and view.batch < training.summary.m, training.notices
    if sampling and (view.steps or 0) > MAX_LOOP_STEPS:
        view = replace(view, steps=MAX_LOOP_STEPS)
        notices.append(_("Mini-batch runs stop at step 2,000."))
    batch = Batch(view, training.summary)
    run, headline = batch.run, batch.headline
    numbers, recipe = descending.line_numbers(batch), None
    if sampling:
        run, headline = stopping.minibatch(batch, training, view.batch)
        numbers = {name: numbers[name] for name in ("alpha", "step", "minimum")}
    else:
        recipe = batch.recipe(training.rows, training.names[-1])
    if view.minibatch and not sampling:
        notices.append(_("A mini-batch of all {m} rows is plain batch descent.", m=batch.data.m))

    axis = StepAxis.of(batch.sliders.ks)
    axis = axis if view.logx is None else replace(axis, log=view.logx)
    marks = comparing.other_runs(batch, axis, view.pins)
    test: list[Item] = []
    if view.epsilon and not sampling:
        test, stop, named = stopping.epsilon_test(batch, axis, view.epsilon)
        marks, numbers = [*marks, stop], numbers | named
    curves = cost_curve_panel(axis, run, batch.bowl.floor, batch.cost_at_zero, marks, view.logy)
    more: list[Item] = [
        Row(
            [
                Toggle("logy", _("Log scale for J"), view.logy),
                Toggle("logx", _("for steps"), axis.log),
            ]
        ),
        Toggle("ladder", _("The ladder of rates"), view.ladder, local=True),
        stopping.epsilon_switch(batch, bool(view.epsilon)),
        Row(
            [
                Toggle("minibatch", _("Mini-batches"), view.minibatch),
                Field("batch", _("Rows"), view.batch),
            ]
        ),
        descending.theta_table(batch, run),
        descending.back_to_zero(),
        ddof_toggle(view),
    ]
    verdict, limit = batch.verdict, batch.bowl.alpha_limit
    edge = (0.9 * limit <= ALPHA) & ~verdict.diverges
    aim = say("Find the largest α with which J still falls, to within 10%.")
    grey = _("The grey curves are the usual ladder of rates to try, each about 3 times the last.")
    return Scene(
        say(
            "To choose α, plot J at each step. It should fall at every step, and soon level off. "
            "{ladder}",
            ladder=Answer(Either(setting("ladder"), ["", grey]), ""),
        ),
        [
            replace(curves, wide=True),
            descending.path_on_contours(batch, run=run),
            comparing.needed_panel(batch),
        ],
        headline,
        side=[
            *batch.controls(),
            comparing.pin_buttons(batch, view.pins),
            *test,
            Fold(_("More"), more),
        ],
        footer=[challenge(Task("challenge/limit", aim, edge))] * view.goal,
        tasks=[
            Task("rate/pin", say("Pin a run, then change α to compare the two."), bool(view.pins)),
            Task("rate/edge", aim, edge),
        ],
        folds=[why_the_plot_is_safer()],
        notices=notices,
        settings=batch.local,
        numbers=numbers,
        recipe=recipe,
    )
