"""How a run ends, in a sentence, and its θ beside the exact answer."""

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.exact.closed_form import Descent
from linreg_core.scaling import Scaler
from linreg_core.exact.summary import Summary
from linreg_ui.i18n import _
from linreg_ui.parts.figures import sub
from linreg_ui.parts.sweep import Sweep
from linreg_ui.parts.track import ALPHA, Track
from linreg_ui.stage import Either, Live, Num, Text, grid, markup, say, setting, table
from linreg_ui.stage.text import Slot

MOST_LISTED = 16  # of θ; the run's CSV has them all


def outcomes(descent: Descent, alpha: ArrayLike, needed: ArrayLike, steps: int) -> np.ndarray:
    """For each α, the index of its sentence in `verdict`."""
    stable = descent.zigzags(alpha) + 2 * (np.asarray(needed) > steps)
    return np.asarray(np.where(descent.diverges(alpha), 4 + descent.bounces(alpha), stable))


def headline(color: str, word: str, sentence: Text) -> Text:
    return markup(f'<strong class="{color}">{{word}}</strong> {{rest}}', word=word, rest=sentence)


def verdict(outcome: Live, needed: Live, alpha: Live, limit: Live | float, steps: int) -> Either:
    k, steps_taken = Num(needed, style="count"), Num(steps, style="count")
    a, bound = Num(alpha, 6), Num(limit, 4)
    slow = say(
        "α = {alpha} needs about {k} steps, and this run has {steps}.",
        alpha=a,
        k=k,
        steps=steps_taken,
    )
    sentences = [
        ("minimum", _("✓ Converged"), say("at step {k}, with α = {alpha}.", k=k, alpha=a)),
        (
            "minimum",
            _("✓ Converged"),
            say(
                "at step {k}, zigzagging: with α = {alpha} each step overshoots the valley.",
                k=k,
                alpha=a,
            ),
        ),
        ("path", _("Slow:"), slow),
        ("path", _("Slow, and zigzagging:"), slow),
        (
            "divergence",
            _("✕ Diverged:"),
            say("α = {alpha} is above the limit {limit} for this data.", alpha=a, limit=bound),
        ),
        (
            "divergence",
            _("✕ Diverged:"),
            say("α = {alpha} is exactly the limit, so θ bounces for ever.", alpha=a),
        ),
    ]
    return Either(outcome, [headline(*sentence) for sentence in sentences])


def sweep_outcome(sweep: Sweep) -> Live:
    return table(outcomes(sweep.descent, sweep.plan.alphas, sweep.needed, sweep.plan.steps))[ALPHA]


def sweep_verdict(sweep: Sweep) -> Either:
    needed, limit = table(sweep.needed)[ALPHA], sweep.descent.bowl.alpha_limit
    return verdict(sweep_outcome(sweep), needed, setting("alpha"), limit, sweep.plan.steps)


def in_original_units(scaler: Scaler, theta: Live) -> Live:
    return theta @ scaler.to_original(np.eye(len(scaler.scale) + 1))


def theta_table(data: Summary, scaler: Scaler, track: Track) -> Text:
    exact, original = data.bowl(), in_original_units(scaler, track.theta)
    rows: list[tuple[Slot, ...]] = [
        (sub("θ", j), track.theta.part(j), original.part(j), best)
        for j, best in enumerate(exact.minimum[:MOST_LISTED])
    ]
    if exact.parameters > MOST_LISTED:
        rows.append(("⋮", "", "", ""))
    header = ["", _("scaled"), _("original"), _("exact")]
    return grid(header, [*rows, ("J", "", track.cost, exact.floor)], "numbers thetas")
