"""Gradient descent, seen four ways at once."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_core import model
from linreg_core.descent import MAX_LOOP_STEPS, batch_descent, descend_at_each
from linreg_core.other_models.variants import sequential_gradient
from linreg_core.support.numerals import sub
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.plots import descending, formulas
from linreg_ui.plots.bowl import equal_axes
from linreg_ui.plots.challenge import challenge
from linreg_ui.plots.steps import batch_cost_panel
from linreg_ui.plots.window import Window
from linreg_ui.runs.batch import Batch
from linreg_ui.runs.live_run import ALPHA, ALPHA_STOP, GLIDE, STEP, STEP_STOP
from linreg_ui.runs.settings import MAX_STEPS, LineRunSettings
from linreg_ui.runs.sliders import ddof_toggle
from linreg_ui.settings import count, entry, flag
from linreg_ui.stage import (
    Either,
    Fold,
    Live,
    Mark,
    Named,
    Num,
    Readout,
    Scene,
    Task,
    Toggle,
    at_stop,
    constant,
    markup,
    say,
    where,
    wrap,
)

VAST = 1e12  # times J at the start


@dataclass(frozen=True)
class Settings(LineRunSettings):
    sequential: bool = entry(flag, False)
    equal: bool = entry(flag, False)
    goal: int | None = entry(count(1, MAX_STEPS))


def worked_from(batch: Batch) -> tuple[Live, Live]:
    """The step on screen and its θ. After the last step, or once J is vast, the start's."""
    run = batch.run
    teaches = (batch.sliders.steps > STEP) & (run.cost < VAST * (run.costs[0] + 1))
    return where(teaches, STEP, 0), where(teaches, run.theta, batch.live.start)


def step_lengths(batch: Batch) -> dict[str, Named]:
    now, first = (
        Num(batch.bowl.gradient(theta).length() * ALPHA, 3)
        for theta in (worked_from(batch)[1], batch.live.start)
    )
    return {
        "length": Named(_("The length of the step worked out"), now),
        "first_length": Named(_("The length of the first step"), first),
    }


def worked_step(batch: Batch) -> Readout:
    (step, theta), lengths = worked_from(batch), step_lengths(batch)
    gradient = batch.bowl.gradient(theta)
    lines = [
        markup(
            f"temp{j} = {sub('θ', j)} − α · ∂J/∂{sub('θ', j)} = "
            "{now} − {alpha} × {slope} = <b>{temp}</b>",
            now=theta.part(j),
            alpha=ALPHA,
            slope=Num(gradient.part(j), style="factor"),
            temp=(theta - gradient * ALPHA).part(j),
        )
        for j in (0, 1)
    ]
    first = say(" (the first was {length})", length=lengths["first_length"].number)
    title = say(
        "<b>Step {next}</b> is {length} long{first}. Both parameters change at once:",
        next=Num(step + 1, style="count"),
        length=lengths["length"].number,
        first=Either(step > 0, ["", first]),
    )
    body = wrap("worked", *(wrap("formula", line) for line in (title, *lines)))
    return Readout("worked", _("The next step, worked out"), body)


def sequential_mistake(batch: Batch) -> tuple[Mark, Readout]:
    """The same run with θ₀ overwritten before θ₁'s slope is taken."""
    alphas, ks = batch.sliders.alphas, np.minimum(batch.sliders.ks, MAX_LOOP_STEPS)
    slopes = sequential_gradient(batch.bowl, alphas[:, None])
    paths = descend_at_each(slopes, batch.descent.start, alphas, ks[-1])[:, ks]
    path, known = constant(paths)[ALPHA_STOP], batch.verdict.known
    theta = batch.scaler.to_original(path[STEP_STOP])
    result = say(
        "The mistake has θ = ({a}, {b}) at step {step}.",
        a=theta.part(0),
        b=theta.part(1),
        step=Num(constant(ks)[STEP_STOP], style="count"),
    )
    if batch.scaling in ("mean", "zscore"):
        why = _("The paths coincide: x has mean 0 here, so θ₁'s slope does not depend on θ₀.")
    else:
        why = _("It takes θ₁'s slope at the new θ₀, so it does not follow the gradient.")
    mark = Mark(
        "path",
        path,
        "residual",
        upto=GLIDE,
        when=known,
        dashed=True,
        label=_("sequential"),
        label_at=path[1],
    )
    said = wrap("residual", Either(known & at_stop("step"), ["…", result]), why)
    return mark, Readout("mistake", _("The mistake's θ"), said)


def within(batch: Batch, steps: int) -> Task:
    met = ~replace(batch.verdict, steps=steps).slow & ~batch.verdict.diverges
    needed = Either(batch.verdict.known, ["…", batch.verdict.numbers["needed"].number])
    now = [say("This α needs {needed}.", needed=needed), say("This α diverges.")]
    aim = say(
        "Converge within {steps} steps. {now}", steps=steps, now=Either(batch.verdict.diverges, now)
    )
    return Task("challenge/steps", aim, met)


def scene(view: Settings, table: Dataset) -> Scene:
    training = table.training(view)
    batch = Batch(view, training.summary)
    mistakes = [sequential_mistake(batch)] if view.sequential else []
    more = [
        Toggle("sequential", _("Draw the sequential-update mistake"), view.sequential),
        descending.back_to_zero(),
        *equal_axes(view.equal, Window.around(batch.bowl)),
        ddof_toggle(view),
    ]
    why_scaled = say(
        "Scaling x often speeds descent up, as a later topic shows. “x raw” is the same line in "
        "the data's own units."
    )
    verdict = batch.verdict
    return Scene(
        say(
            "Descent moves θ₀ and θ₁ downhill together, by α times the gradient. One run is shown "
            "as a line, as a path on a contour map and on the bowl, and as J at each step."
        ),
        [
            descending.swinging_line(batch, training),
            descending.path_on_contours(
                batch, *(mark for mark, _said in mistakes), equal=view.equal
            ),
            batch_cost_panel(batch),
            descending.path_on_surface(batch),
        ],
        batch.headline,
        side=[
            *batch.controls(),
            descending.theta_table(batch),
            *[wrap("muted", why_scaled)] * (batch.scaling != "none"),
            *(said for _mark, said in mistakes),
            Fold(_("More"), more),
        ],
        footer=[worked_step(batch), *([challenge(within(batch, view.goal))] if view.goal else [])],
        tasks=[
            Task(
                "descent/start",
                say("Drag the start point: descent will converge to the same line."),
                verdict.converged & (batch.run.thetas[0].length() > 0),
            ),
            Task("descent/diverge", say("Then raise α until the hops diverge."), verdict.diverges),
        ],
        folds=[
            formulas.derivatives(),
            formulas.source_code(
                _("The loop, in Python"), batch_descent, model.gradient, model.hypothesis
            ),
        ],
        notices=training.notices,
        settings=batch.local,
        numbers=descending.line_numbers(batch) | step_lengths(batch),
        recipe=batch.recipe(training.rows, training.names[-1]),
    )
