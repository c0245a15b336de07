"""Every run that a student's code may have made, the commonest mistakes first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_core.exact.bowl import Bowl
from linreg_core.exact.closed_form import Descent
from linreg_core.exact.summary import Summary
from linreg_core.messages import Message
from linreg_core.mistakes import updates
from linreg_core.mistakes.listings import UNITS
from linreg_core.mistakes.paths import path
from linreg_core.mistakes.updates import Problem, Update
from linreg_core.scaling import Scaler, fit_scaler
from linreg_core.support.inputs import Floats


@dataclass(frozen=True, eq=False)
class Exercise:
    """The run that the student meant to make."""

    data: Summary
    scaler: Scaler
    alpha: float
    steps: int
    start: Floats  # as the loop sees it, so for the scaled features

    @cached_property
    def bowl(self) -> Bowl:
        return self.data.bowl(self.scaler.shift, self.scaler.scale)

    @cached_property
    def problem(self) -> Problem:
        return Problem.of(self.bowl, self.data.m, self.alpha, self.start)

    @cached_property
    def steps_needed(self) -> float:
        """By right code, to converge. Infinite if it diverges."""
        with np.errstate(over="ignore", invalid="ignore"):
            descent = Descent.of(self.bowl, self.start, self.data.tolerance)
            needed = float(descent.steps_needed(self.alpha))
        return np.inf if descent.diverges(self.alpha) else min(1e300, needed)

    @property
    def scaled(self) -> bool:
        return bool(self.scaler.shift.any() or np.any(self.scaler.scale != 1))


@dataclass(frozen=True, eq=False)
class Suspect:
    name: str
    form: str  # which way of making the mistake; `listings` has its code
    message: Message
    exercise: Exercise  # as the code really does it
    update: Update = updates.right
    order: tuple[int, ...] = ()  # in which θ is printed, if not θ₀ first
    converted: bool = False  # θ is turned back into the data's own units before it is printed

    def path(self, steps: np.ndarray) -> Floats:
        """What the code would print after each of these numbers of steps."""
        thetas = path(self.update, self.exercise.problem, steps)
        if self.converted:
            with np.errstate(over="ignore", invalid="ignore"):
                thetas = self.exercise.scaler.to_original(thetas)
        return thetas[:, self.order] if self.order else thetas

    @cached_property
    def theta(self) -> Floats:
        return np.asarray(self.path(np.array([self.exercise.steps]))[0])


_OVERWRITES = Message(
    "θ₀ is overwritten before θ₁'s slope is taken. Take every slope first, then change them all "
    "together."
)
_KEEPS_SUM = Message(
    "The gradient's sum is kept from one step to the next. Set it to 0 at the start of every step."
)
BROADCASTS = Message(
    "One of h and y has shape (m, 1) and the other (m,), so h − y is an m × m table in place of "
    "m errors. Give both the same shape."
)

IN_THE_LOOP: dict[Update, tuple[str, Message]] = {
    updates.integer_theta: (
        "integer-theta",
        Message("θ is kept in an array of integers, which drops the fraction at every step."),
    ),
    updates.no_mean: (
        "no-mean",
        Message("The gradient's sum is not divided by m, so every step is m times too long."),
    ),
    updates.doubled: (
        "wrong-factor",
        Message(
            "The gradient has 2/m in place of 1/m. The 2 from the square cancels the 2 in J's 1/2m."
        ),
    ),
    updates.halved: (
        "wrong-factor",
        Message("The gradient has 1/2m in place of 1/m. Only J is divided by 2m."),
    ),
    updates.mean_twice: ("wrong-factor", Message("The gradient is divided by m twice.")),
    updates.whole_division: (
        "wrong-factor",
        Message("1/m is worked out in whole numbers, which gives 0, so θ never moves."),
    ),
    updates.broadcast_sum: ("broadcast", BROADCASTS),
    updates.broadcast_sum_across: ("broadcast", BROADCASTS),
    updates.broadcast_mean: ("broadcast", BROADCASTS),
    updates.broadcast_mean_across: ("broadcast", BROADCASTS),
    updates.sum_not_reset: ("sum-not-reset", _KEEPS_SUM),
    updates.mean_not_reset: ("sum-not-reset", _KEEPS_SUM),
    updates.sequential: ("sequential", _OVERWRITES),
    updates.intercept_first: ("sequential", _OVERWRITES),
    updates.intercept_last: (
        "sequential",
        Message(
            "θ₁ is overwritten before θ₀'s slope is taken. Take every slope first, then change "
            "them all together."
        ),
    ),
    updates.stale_errors: (
        "stale-errors",
        Message(
            "h is computed once, before the loop, so every step repeats the first. Compute it "
            "again inside the loop."
        ),
    ),
    updates.wrong_sign: (
        "wrong-sign",
        Message(
            "The step goes uphill. Subtract the gradient, and take each error as h − y, not y − h."
        ),
    ),
    updates.missing_x: (
        "missing-x",
        Message("x is left out of θ₁'s slope. Multiply each error by its own x before adding up."),
    ),
    updates.no_intercept: (
        "no-intercept",
        Message("X has no column of ones, so there is no θ₀ and h is forced through the origin."),
    ),
}


def suspects(meant: Exercise) -> Iterator[Suspect]:
    """After scaling, θ may be printed as the loop left it or in the data's own units."""
    for suspect in _as_the_loop_leaves_them(meant):
        yield suspect
        if suspect.exercise.scaled and suspect.update is not updates.integer_theta:
            yield replace(suspect, converted=True)


def right_run(meant: Exercise) -> Suspect:
    return Suspect("correct", "right", Message("Your θ is right."), meant)


def _as_the_loop_leaves_them(meant: Exercise) -> Iterator[Suspect]:
    yield right_run(meant)
    for update, (name, message) in IN_THE_LOOP.items():
        yield Suspect(name, update.__name__, message, meant, update)
    yield from _other_scalings(meant)
    for form, steps, message in [
        ("step_fewer", meant.steps - 1, Message("The loop makes one step too few.")),
        ("step_more", meant.steps + 1, Message("The loop makes one step too many.")),
    ]:
        yield Suspect("off-by-one", form, message, replace(meant, steps=steps))
    yield from _swaps(meant)


def _scalers(data: Summary) -> dict[str, tuple[Scaler, Message]]:
    by_range = fit_scaler(data, "mean")
    return {
        "zscore": (fit_scaler(data, "zscore"), Message("(x − μ)/σ, with σ over m as in NumPy")),
        "zscore_sample": (
            fit_scaler(data, "zscore", 1),
            Message("(x − μ)/σ, with σ over m − 1 as in Octave and pandas"),
        ),
        "mean": (by_range, Message("(x − μ)/range")),
        "max": (fit_scaler(data, "max"), Message("x/max")),
        "min_max": (Scaler(data.low[:-1], by_range.scale), Message("(x − min)/range")),
        "none": (fit_scaler(data, "none"), Message("x itself, unscaled")),
        **{
            f"by_{unit}": (
                Scaler(np.zeros(data.n), np.full(data.n, float(unit))),
                Message("x/{unit}", unit=unit),
            )
            for unit in UNITS
        },
    }


def _other_scalings(meant: Exercise) -> Iterator[Suspect]:
    data, own = meant.data, meant.scaler
    for form, (scaler, how) in _scalers(data).items():
        if not np.array_equal([scaler.shift, scaler.scale], [own.shift, own.scale]):
            message = Message(
                "The loop is right, but it ran on {how}. That is another scaling than you named, "
                "so it has another θ.",
                how=how,
            )
            yield Suspect("other-scaling", form, message, replace(meant, scaler=scaler))
    for ddof in (0, 1) if data.deviation[-1] > 0 else ():
        spread = data.deviation[-1] * np.sqrt(data.m / max(data.m - ddof, 1))
        both = _with_y_scaled(data, data.mean[-1], spread)
        exercise = replace(meant, data=both, scaler=fit_scaler(data, "zscore", ddof))
        message = Message(
            "The loop is right, but y was scaled along with x, so h is not in y's units."
        )
        yield Suspect("other-scaling", "y_too", message, exercise)
    thousands = replace(meant, data=_with_y_scaled(data, 0, 1000))
    message = Message("The loop is right, but y was divided by 1000.")
    yield Suspect("other-scaling", "y_thousands", message, thousands)
    message = Message("The loop is right, but x and y were both divided by 1000.")
    both_thousands = replace(thousands, scaler=_scalers(data)["by_1000"][0])
    yield Suspect("other-scaling", "both_thousands", message, both_thousands)


def _with_y_scaled(data: Summary, shift: float, scale: float) -> Summary:
    shifts, scales = np.append(np.zeros(data.n), shift), np.append(np.ones(data.n), scale)
    mean, low, high = (np.array([data.mean, data.low, data.high]) - shifts) / scales
    return Summary(data.m, data.names, mean, low, high, data.triangle / scales)


def _swaps(meant: Exercise) -> Iterator[Suspect]:
    data = meant.data
    message = Message("The numbers are right, but in another order. Here θ₀ comes first.")
    for order in [(*range(1, data.n + 1), 0), tuple(range(data.n, -1, -1))]:
        yield Suspect("swapped", "order", message, meant, order=order)
    if data.n == 1:
        ends = data.mean[::-1], data.low[::-1], data.high[::-1]
        turned = Summary(data.m, data.names, *ends, data.triangle[:, ::-1])
        message = Message("x and y are the other way round: the code predicts x from y.")
        for scaler, _how in _scalers(turned).values() if meant.scaled else [(meant.scaler, "")]:
            exercise = replace(meant, data=turned, scaler=scaler)
            yield Suspect("swapped", "columns", message, exercise)
