"""Questions on descent, local minima and the learning rate."""

import numpy as np

from linreg_core.exact.summary import summarise
from linreg_core.mistakes import updates
from linreg_core.mistakes.suspects import IN_THE_LOOP
from linreg_core.support.numerals import sub
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.stage import say
from pages.practice import pictures
from pages.practice.one_feature import errors_worked, small_table
from pages.practice.question import (
    Chosen,
    Dice,
    Question,
    Typed,
    added,
    examples,
    factor,
    plain,
    working,
)

BY_HAND = (updates.no_mean, updates.halved, updates.doubled, updates.wrong_sign)
LETTERS = "ABC"


def follow_the_slope(dice: Dice) -> Question:
    theta, slope = dice.whole(1, 6), dice.pick([-8, -6, -4, -2, 2, 4, 6])
    alpha = dice.pick([0.1, 0.25, 0.5])
    after = theta - alpha * slope
    slips = [
        (
            theta + alpha * slope,
            _("You went uphill. Subtract α × slope, and mind the slope's sign."),
        ),
        (theta - slope, _("You left out α.")),
        (-alpha * slope, _("That is the change. Add it to the old value.")),
    ]
    return Question(
        [
            say(
                "At θ₁ = {theta}, the slope of J is {slope}. α = {alpha}. <b>What is θ₁ after one "
                "step of descent?</b>",
                theta=theta,
                slope=slope,
                alpha=alpha,
            )
        ],
        Typed(after, slips),
        [
            _("Descent subtracts α times the slope, so it moves against the slope's sign."),
            working(f"θ₁ := {theta} − {alpha} × {factor(slope)} = {plain(after)}"),
        ],
        f"slope?data=three-points&theta1={2 if slope > 0 else 0}&alpha=0.1",
    )


def one_step(dice: Dice) -> Question:
    j, m = dice.in_turn([1, 0, 1]), dice.pick([2, 2, 4])
    (x, y), alpha = small_table(dice, m), 0.1
    theta = np.array([dice.whole(0, 2), dice.whole(0, 2)], float)
    problem = updates.Problem.of(summarise(x, y).bowl(), m, alpha, theta)
    after, slope = updates.right(problem, theta), problem.gradient(theta)[j]
    # With m = 2, leaving out 1/m and using 2/m give one number.
    known = [u for u in BY_HAND if m != 2 or u is not updates.doubled]
    known += [updates.sequential, updates.missing_x] * j
    errors, name = theta[0] + theta[1] * x - y, sub("θ", j)
    if j:
        how = _("θ₁'s slope is the mean of error × x, with the errors from before the step:")
        terms = " + ".join(f"{factor(e)} × {plain(u)}" for e, u in zip(errors, x, strict=True))
    else:
        how, terms = _("θ₀'s slope is the mean of the errors:"), added(errors)
    return Question(
        [
            say(
                "Descent is at θ₀ = {a} and θ₁ = {b}, with α = {alpha}. <b>What is {name} after "
                "one step on these examples?</b>",
                a=theta[0],
                b=theta[1],
                alpha=alpha,
                name=symbols(name),
            ),
            examples("xy", zip(x, y, strict=True)),
        ],
        Typed(after[j], [(u(problem, theta)[j], _(IN_THE_LOOP[u][1])) for u in known]),
        [
            *errors_worked(x, y, theta),
            how,
            working(f"({terms}) / {m} = {plain(slope)}"),
            _("Subtract α times that slope:"),
            working(f"{name} := {plain(theta[j])} − {alpha} × {factor(slope)} = {plain(after[j])}"),
        ],
        f"descent?data=three-points&scaling=none&alpha={alpha}&steps=20&step=0"
        f"&start={theta[0]:g}&start={theta[1]:g}",
        picture=pictures.line(x, y, theta, after),
    )


def which_valley(dice: Dice) -> Question:
    """Valleys at 1, 3 and 5, with hills between them, joined by half waves."""
    depths = dice.shuffled([1.0, 2.0, 3.0])
    heights = np.array(
        [6.5, depths[0], dice.whole(4, 6), depths[1], dice.whole(4, 6), depths[2], 6.5]
    )

    def place(theta: np.ndarray) -> np.ndarray:
        eased = np.floor(theta) + (1 - np.cos(np.pi * (theta % 1))) / 2
        return np.stack([theta, np.interp(eased, range(7), heights)], axis=-1)

    valley = dice.whole(0, 2)
    start = 2 * valley + 1 + dice.pick([-0.7, -0.6, 0.6, 0.7])
    climbs = _("To get there, descent would have to climb a hill. It only goes down.")
    places = {name: place(np.array(2.0 * i + 1)) for i, name in enumerate(LETTERS)}
    along, J = place(np.linspace(0, 6, 181)).T
    return Question(
        [say("This J is not a bowl. <b>With a small α, where does descent end?</b>")],
        Chosen(valley, [(name, climbs) for name in LETTERS]),
        [
            _(
                "Descent feels only the slope where it stands. It goes down to {end} and stops, "
                "since the slope there is 0. The lowest point of all is {lowest}.",
                end=LETTERS[valley],
                lowest=LETTERS[depths.index(1)],
            )
        ],
        "local-minima",
        figure=pictures.landscape(along, J, places, place(np.array(start))),
    )


def at_a_minimum(dice: Dice) -> Question:
    theta, lowest = dice.shuffled(range(1, 9))[:2]
    alpha, steps = dice.pick([0.1, 0.3, 0.5]), dice.pick([5, 10, 100])
    return Question(
        [
            say(
                "J has a local minimum at θ₁ = {theta}, and a deeper one at θ₁ = {lowest}. Descent "
                "starts exactly at {theta}, with α = {alpha}. <b>What is θ₁ after {steps} "
                "steps?</b>",
                theta=theta,
                lowest=lowest,
                alpha=alpha,
                steps=steps,
            )
        ],
        Typed(
            theta, [(lowest, _("Descent cannot see the deeper minimum. It feels only the slope."))]
        ),
        [
            _("At any minimum the slope is 0, so no step moves θ₁."),
            working(f"θ₁ := {theta} − {alpha} × 0 = {theta}"),
        ],
        "local-minima",
    )


def which_curve(dice: Dice) -> Question:
    good = dice.pick([0.01, 0.03, 0.1, 0.3])
    alphas = [good / 10, good, good * 10]
    curvature, first = dice.pick([0.204, 0.206, 0.208]) / good, dice.whole(4, 9) * 10
    costs = [first * (0.1 + 0.9 * (1 - a * curvature) ** (2 * np.arange(21))) for a in alphas]
    order, asked = dice.shuffled(range(3)), dice.in_turn([0, 2, 1])
    reasons = [
        _("J falls slowly with the smallest α, whose steps are short."),
        _("J falls fast and levels off with the middle α."),
        _("J rises with the largest α, whose steps overshoot the minimum."),
    ]
    return Question(
        [
            say(
                "Descent ran three times on one table, with α = {small}, {middle} and {large}. "
                "<b>Which curve is α = {asked}?</b>",
                small=alphas[0],
                middle=alphas[1],
                large=alphas[2],
                asked=alphas[asked],
            )
        ],
        Chosen(order.index(asked), [(LETTERS[i], reasons[run]) for i, run in enumerate(order)]),
        [f"{LETTERS[order.index(run)]}: {reason}" for run, reason in enumerate(reasons)],
        "learning-rate?data=houses",
        figure=pictures.curves([costs[run] for run in order], LETTERS),
    )


def epsilon_test(dice: Dice) -> Question:
    stop, epsilon = dice.whole(3, 5), dice.pick([0.1, 0.5])
    falls = [epsilon * 0.6 * 2.0 ** (stop - k) for k in range(1, 7)]
    costs = dice.whole(12, 30) - np.cumsum([0, *np.round(falls, 2)])
    before, after = costs[stop - 1 : stop + 1]
    return Question(
        [
            say(
                "Descent stops after the first step that lowers J by less than ε = {epsilon}. "
                "<b>Which step is that?</b>",
                epsilon=epsilon,
            ),
            examples([_("step"), "J"], enumerate(costs)),
        ],
        Typed(stop, [(stop - 1, _("That step still lowers J by more than ε."))]),
        [
            _(
                "The test looks at the fall in J, not at J. Step {step} is the first small fall:",
                step=stop,
            ),
            working(f"{plain(before)} − {plain(after)} = {plain(before - after)} < {epsilon}"),
            _("A tiny α also makes small falls, far from the minimum. So plot J as well."),
        ],
        "learning-rate?data=houses",
    )
