"""The lecture's formulas and derivations."""

import inspect
from collections.abc import Callable
from functools import cache

from linreg_ui.i18n import _
from linreg_ui.stage import Fold, code, say, tex

ERROR = r"\left(h(x^{(i)}) - y^{(i)}\right)"
SUM = r"\sum_{i=1}^{m}"
COST = rf"J(\theta_0, \theta_1) = \frac{{1}}{{2m}} {SUM} {ERROR}^2"
UPDATE = r"\theta_j \coloneq \theta_j - \alpha \frac{\partial J}{\partial \theta_j}"


def why_two_m() -> Fold:
    return Fold(
        _("Why squares, and why 2m?"),
        [
            tex(COST, "block"),
            say(
                "Squaring stops errors above and below the line from cancelling, and gives J a "
                "slope everywhere. Dividing by m makes J an average, so that more rows do not "
                "make it larger. The 2 cancels when the square is differentiated; it does not "
                "move the minimum."
            ),
        ],
    )


def derivatives() -> Fold:
    def partial(j: int) -> str:
        return rf"\frac{{\partial J}}{{\partial \theta_{j}}}"

    inner = r"\frac{\partial}{\partial \theta_j}\left(\theta_0 + \theta_1 x^{(i)} - y^{(i)}\right)"
    mean = rf"\frac{{1}}{{m}} {SUM} {ERROR}"
    return Fold(
        _("Where the two derivatives come from"),
        [
            say("Differentiate each squared error by the chain rule. Its 2 cancels the 2 in 2m."),
            tex(
                rf"\frac{{\partial J}}{{\partial \theta_j}} = \frac{{1}}{{2m}} {SUM} 2{ERROR} "
                rf"\cdot {inner}",
                "block",
            ),
            say(
                "The last factor says how fast the error changes with θⱼ. Raising θ₀ by 1 lifts "
                "every prediction by 1. Raising θ₁ by 1 lifts it by x⁽ⁱ⁾: that is the factor x."
            ),
            tex(rf"{partial(0)} = {mean} \qquad {partial(1)} = {mean}\, x^{{(i)}}", "block"),
            say("With scaling, x⁽ⁱ⁾ is the scaled feature. Both θ then move at once:"),
            tex(UPDATE, "block"),
        ],
    )


_source = cache(inspect.getsource)


def source_code(label: str, *functions: Callable[..., object]) -> Fold:
    return Fold(label, [code("\n\n".join(map(_source, functions)))])
