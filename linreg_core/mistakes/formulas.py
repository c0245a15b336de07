"""J and a prediction, as they should be and as students get them wrong."""

from collections.abc import Callable, Sequence

import numpy as np

from linreg_core.exact.summary import Summary
from linreg_core.messages import Message
from linreg_core.mistakes.finding import Finding
from linreg_core.mistakes.printed import Printed
from linreg_core.mistakes.suspects import BROADCASTS
from linreg_core.scaling import Scaler
from linreg_core.support.inputs import Floats
from linreg_core.support.numerals import brief

Results = dict[str, float]  # by the name of the slip; the right one is first

SLIPS = {
    "cost-no-half": Message("You divided by m, not 2m."),
    "cost-times-m": Message("You multiplied by m: 1/2*m means (1/2) × m. Write 1/(2*m)."),
    "cost-square-of-sum": Message("You squared the sum of the errors. Square each, then add."),
    "cost-no-mean": Message("You divided by 2, not 2m."),
    "cost-sum-only": Message("You added the squares, but did not divide by 2m."),
    "cost-no-square": Message("You added the errors without squaring them."),
    "cost-broadcast": BROADCASTS,
    "prediction-unscaled": Message(
        "You left the input unscaled. This θ is for scaled features, so a new x must first pass "
        "through the same μ and s."
    ),
    "prediction-no-intercept": Message("You left out θ₀."),
}


def costs(data: Summary, scaler: Scaler, theta: Floats) -> Results:
    bowl, m = data.bowl(scaler.shift, scaler.scale), data.m
    squares, errors = 2 * m * bowl.cost(theta), m * bowl.gradient(theta)[0]  # each summed
    spread = np.sum((data.triangle[:, :-1] @ (theta[1:] / scaler.scale)) ** 2)  # h's variance
    every_pair = m**2 * (spread + data.deviation[-1] ** 2) + errors**2
    return {
        "cost-correct": squares / (2 * m),
        "cost-no-half": squares / m,
        "cost-times-m": 1 / 2 * m * squares,
        "cost-square-of-sum": errors**2 / (2 * m),
        "cost-no-mean": squares / 2,
        "cost-sum-only": squares,
        "cost-no-square": errors / (2 * m),
        "cost-broadcast": every_pair / (2 * m),
    }


def predictions(x: Floats, scaler: Scaler, theta: Floats) -> Results:
    return {
        "prediction-correct": theta[0] + theta[1:] @ scaler.apply(x),
        "prediction-unscaled": theta[0] + theta[1:] @ x,
        "prediction-no-intercept": float(theta[1:] @ scaler.apply(x)),
    }


def _fitting(
    given: Printed, formulas: Callable[[Floats], Results], theta: Floats, rounding: Floats
) -> list[str]:
    """θ was rounded too, so each result has as much play as θ's last digits give it."""
    with np.errstate(over="ignore", invalid="ignore"):
        results = formulas(theta)
        values = np.array([*results.values()])
        nudged = np.array([[*formulas(theta + nudge).values()] for nudge in np.diag(rounding)])
        play = 2 * abs(nudged - values).sum(0) + 1e-6 * abs(values)
        if given.overflowed:
            fits = ~np.isfinite(values)
        else:
            fits = np.isfinite(values) & (abs(values - given.values[0]) <= given.rounding[0] + play)
            # A slip is named only on good evidence: an exact value, or one pinned within 5%.
            sharp = given.rounding[0] + play < 0.05 * abs(values)
            fits[1:] &= (sharp | (abs(values - given.values[0]) < 1e-9 * abs(values)))[1:]
    return [name for name, fit in zip(results, fits, strict=True) if fit]


def check_cost(
    given: Printed, data: Summary, scaler: Scaler, thetas: Sequence[tuple[Floats, Floats]]
) -> list[Finding]:
    """`thetas` are the places at which J may have been taken, each with its rounding."""
    found = [_fitting(given, lambda t: costs(data, scaler, t), *theta) for theta in thetas]
    if any("cost-correct" in names for names in found):
        message = Message("Your J is right for your θ.")
        if given.overflowed:
            message = Message("J overflows because θ does. Mend that first.")
        return [Finding("cost-correct", message, "cost")]
    if slips := next(filter(None, found), None):
        return [Finding(name, SLIPS[name], "cost") for name in slips]
    with np.errstate(over="ignore", invalid="ignore"):
        J = costs(data, scaler, thetas[0][0])["cost-correct"]
    message = Message(
        "J at your θ is {value}. No mistake that we know gives yours.", value=_shown(J)
    )
    return [Finding("cost-differs", message, "cost")]


def check_prediction(
    given: Printed, x: Floats, scaler: Scaler, theta: Floats, rounding: Floats
) -> list[Finding]:
    names = _fitting(given, lambda t: predictions(x, scaler, t), theta, rounding)
    if "prediction-correct" in names:
        message = Message("Your prediction is right for your θ.")
        return [Finding("prediction-correct", message, "prediction")]
    if names:
        return [Finding(name, SLIPS[name], "prediction") for name in names]
    with np.errstate(over="ignore", invalid="ignore"):
        h = predictions(x, scaler, theta)["prediction-correct"]
    message = Message(
        "Your θ predicts {value}. No mistake that we know gives yours.", value=_shown(h)
    )
    return [Finding("prediction-differs", message, "prediction")]


def _shown(value: float) -> str:
    return brief(value, 6) if np.isfinite(value) else Message("too large to compute")
