"""Two ways in which J misleads: the automatic ε test, and mini-batches."""

import numpy as np

from linreg_core.descent import descend_at_each
from linreg_core.other_models.variants import blown_up, minibatch_gradient
from linreg_ui.data.dataset import Training
from linreg_ui.i18n import _
from linreg_ui.plots.steps import StepAxis
from linreg_ui.runs.batch import Batch
from linreg_ui.runs.live_run import ALPHA, ALPHA_STOP, STEP, LiveRun
from linreg_ui.stage import (
    Answer,
    Button,
    Either,
    Item,
    Mark,
    Named,
    Num,
    Readout,
    Slider,
    Words,
    constant,
    headline,
    position,
    say,
    stack,
)

BATCH_SEED = 0


def _scale(batch: Batch) -> int:
    """The power of ten of J at θ = 0."""
    return int(np.log10(batch.bowl.cost(np.zeros(2)) or 1))


def epsilon_switch(batch: Batch, on: bool) -> Button:
    if on:
        return Button("test", _("Hide the ε test"), {"epsilon": None})
    return Button("test", _("Show the ε test"), {"epsilon": float(f"1e{_scale(batch) - 7}")})


def epsilon_test(
    batch: Batch, axis: StepAxis, epsilon: float
) -> tuple[list[Item], Mark, dict[str, Named]]:
    """Its slider and sentence, where it would stop, and how far that is from the minimum."""
    powers = range(_scale(batch) - 9, _scale(batch))
    epsilons = np.union1d([float(f"{d}e{p}") for p in powers for d in (1, 3)], epsilon)
    stops = batch.descent.epsilon_stop(batch.sliders.alphas[:, None], epsilons)
    stop, place = (constant(v)[ALPHA_STOP][position("epsilon")] for v in (stops, axis.place(stops)))
    excess, floor, known = batch.live.excess(ALPHA, stop), batch.bowl.floor, batch.verdict.known
    numbers = {
        "stop": Named(_("The step at which the ε test stops"), Num(stop, style="count")),
        "stop_cost": Named(_("J where the ε test stops"), Num(excess + floor)),
        "stop_excess": Named(_("How far that is above the minimum"), Num(excess, 3)),
    }
    above = say("That is <b>{gap}</b> above its minimum.", gap=numbers["stop_excess"].number)
    stopped = say(
        "The ε test stops at step {k}, when J falls by less than ε. J is then {cost}. {excess}",
        k=numbers["stop"].number,
        cost=numbers["stop_cost"].number,
        excess=Answer(above),
    )
    never = say("With this α, J never settles, so the ε test tells you nothing.")
    sentence = Either(known, ["…", Either(batch.verdict.diverges, [stopped, never])])
    slider = Slider("epsilon", _("ε of the automatic test"), epsilon, epsilons.tolist(), typed=True)
    point = stack(place, excess + floor)
    mark = Mark(
        "points", point, "ink", when=known, symbol="square", width=5, label=_("ε test stops")
    )
    return [slider, Readout("test-result", _("Where the ε test stops"), sentence)], mark, numbers


def minibatch(batch: Batch, training: Training, size: int) -> tuple[LiveRun, Words]:
    """The run and its headline."""
    bowl, sliders = batch.bowl, batch.sliders
    X, y = training.rows()
    gradient = minibatch_gradient(batch.scaler.apply(X), y, size, BATCH_SEED)
    paths = descend_at_each(gradient, batch.descent.start, sliders.alphas, sliders.steps)
    thetas = paths[:, sliders.ks]
    lost = blown_up(bowl, thetas) | batch.descent.diverges(sliders.alphas)
    with np.errstate(over="ignore", invalid="ignore"):
        run = LiveRun.from_loop(thetas, bowl.cost(thetas), lost, batch.verdict.known)
    wanders = say(
        "each step sees only {size} of the rows, so J can rise as well as fall. J = {cost} at "
        "step {step}.",
        size=size,
        cost=run.cost,
        step=Num(STEP, style="count"),
    )
    blown = say("α = {alpha} is too large for mini-batches of {size}.", alpha=ALPHA, size=size)
    sentences = [
        headline("path", _("Mini-batch:"), wanders),
        headline("divergence", _("✕ Diverges:"), blown),
    ]
    return run, Either(batch.verdict.known, ["…", Either(run.diverges, sentences)])
