"""Questions on the notation, the hypothesis and the cost."""

import numpy as np

from linreg_core.exact.summary import summarise
from linreg_core.mistakes import formulas
from linreg_core.scaling import fit_scaler
from linreg_core.support.inputs import Floats
from linreg_core.support.numerals import sub, sup
from linreg_ui.i18n import _
from linreg_ui.stage import Words, say
from pages.practice import pictures
from pages.practice.question import Dice, Question, Typed, added, examples, factor, plain, working


def of_row(symbol: str, i: int) -> str:
    return sup(f"{symbol}⁽", i) + "⁾"


def small_table(dice: Dice, m: int) -> tuple[Floats, Floats]:
    x = sorted(dice.shuffled(range(5))[:m])
    return np.array(x, float), np.array([value + dice.whole(0, 4) for value in x], float)


def errors_worked(x: Floats, y: Floats, theta: Floats) -> list[Words]:
    a, b = theta
    return [
        _("Find each example's error, h(x) − y:"),
        *(
            working(
                f"({plain(a)} + {factor(b)} × {plain(u)}) − {plain(v)} = {plain(a + b * u - v)}"
            )
            for u, v in zip(x, y, strict=True)
        ),
    ]


def _wide_table(dice: Dice) -> tuple[list[list[int]], Words]:
    m, n = dice.whole(4, 6), dice.whole(2, 3)
    cells = dice.shuffled(range(10, 60))
    rows = [cells[i * (n + 1) : (i + 1) * (n + 1)] for i in range(m)]
    return rows, examples([*(sub("x", j + 1) for j in range(n)), "y"], rows)


def read_a_cell(dice: Dice) -> Question:
    rows, shown = _wide_table(dice)
    n = len(rows[0]) - 1
    j = dice.whole(1, n)
    i = dice.pick([i for i in range(1, len(rows)) if i != j])
    slips = [(rows[i][j - 1], _("You counted the rows from 0. The first example is number 1."))]
    if i <= n:
        swapped = _("You swapped the two numbers. The upper one is the row, the lower the column.")
        slips.append((rows[j - 1][i - 1], swapped))
    name, value = of_row(sub("x", j), i), rows[i - 1][j - 1]
    return Question(
        [say("Here is a training set. <b>What is {name}?</b>", name=name), shown],
        Typed(value, slips),
        [
            _("The upper number, in brackets, is the example: row {i}. It is not a power.", i=i),
            _("The lower number is the feature: column {j}.", j=j),
            working(f"{name} = {value}"),
        ],
        "multivariate?data=four-houses",
    )


def count_examples(dice: Dice) -> Question:
    rows, shown = _wide_table(dice)
    m, n = len(rows), len(rows[0]) - 1
    if dice.in_turn([True, False]):
        slips = [
            (n, _("That is n, the number of features.")),
            (m + 1, _("You counted the heading.")),
        ]
        name, key = "m", Typed(m, slips)
    else:
        slips = [
            (m, _("That is m, the number of examples.")),
            (n + 1, _("Neither y nor x₀ counts as a feature.")),
        ]
        name, key = "n", Typed(n, slips)
    return Question(
        [say("Here is a training set. <b>What is {name}?</b>", name=name), shown],
        key,
        [
            _(
                "m counts the examples, or rows: {m}. n counts the features, without y: {n}.",
                m=m,
                n=n,
            )
        ],
        "hypothesis?data=houses",
    )


def predict(dice: Dice) -> Question:
    a, b, x = (
        dice.pick([-3, -2, -1, 1, 2, 4, 5]),
        dice.pick([-2, -1, 0.5, 1.5, 2, 3]),
        dice.whole(2, 6),
    )
    h = a + b * x
    slips = [
        (b * x, _(formulas.SLIPS["prediction-no-intercept"])),
        (b + a * x, _("You swapped θ₀ and θ₁. It is θ₁ that multiplies x.")),
        ((a + b) * x, _("You added before multiplying. Only θ₁ multiplies x.")),
    ]
    return Question(
        [say("θ₀ = {a} and θ₁ = {b}. <b>What is h({x})?</b>", a=a, b=b, x=x)],
        Typed(h, slips),
        [
            working("h(x) = θ₀ + θ₁x"),
            working(f"h({x}) = {plain(a)} + {factor(b)} × {x} = {plain(h)}"),
        ],
        f"hypothesis?data=three-points&theta0={a}&theta1={b}&at={x}",
        picture=pictures.line(np.array([x], float), np.array([h], float), np.array([a, b], float)),
    )


def line_through(dice: Dice) -> Question:
    a, b = dice.whole(1, 5), dice.pick([-2, -0.5, 0.5, 1.5, 2, 3])
    x = dice.whole(1, 2) + np.array([0.0, dice.pick([2, 4])])
    y = a + b * x
    rise, run = y[1] - y[0], x[1] - x[0]
    slips = [
        (rise, _("That is the whole rise. Divide it by the change in x.")),
        (run / rise, _("That is upside down. The slope is the change in y over the change in x.")),
        (a, _("That is θ₀, the height at x = 0.")),
    ]
    return Question(
        [
            say("h(x) = θ₀ + θ₁x passes exactly through both examples. <b>What is θ₁?</b>"),
            examples("xy", zip(x, y, strict=True)),
        ],
        Typed(b, slips),
        [
            _("θ₁ is the slope: how much h rises when x grows by 1."),
            working(f"θ₁ = ({plain(y[1])} − {factor(y[0])}) / ({x[1]:g} − {x[0]:g}) = {plain(b)}"),
        ],
        f"hypothesis?data=three-points&theta0={a}&theta1={b}",
        picture=pictures.line(x, y, np.array([a, b], float)),
    )


def _cost(dice: Dice, a: int, live: str) -> Question:
    m = dice.whole(3, 4)
    (x, y), theta = small_table(dice, m), np.array([a, dice.pick([0.5, 1, 2])], float)
    data = summarise(x, y)
    results = formulas.costs(data, fit_scaler(data, "none"), theta)
    squares = (theta[0] + theta[1] * x - y) ** 2
    J = results.pop("cost-correct")
    del results["cost-broadcast"]  # nobody does that by hand
    return Question(
        [
            say(
                "θ₀ = {a} and θ₁ = {b}. <b>What is the cost J on these examples?</b>",
                a=a,
                b=theta[1],
            ),
            examples("xy", zip(x, y, strict=True)),
        ],
        Typed(J, [(value, _(formulas.SLIPS[name])) for name, value in results.items()]),
        [
            *errors_worked(x, y, theta),
            _("Square the errors, add them, and divide by 2m:"),
            working(
                f"J = ({added(squares)}) / (2 × {m}) = {plain(squares.sum())}/{2 * m} = {plain(J)}"
            ),
        ],
        live,
        picture=pictures.line(x, y, theta),
    )


def cost_through_origin(dice: Dice) -> Question:
    return _cost(dice, 0, "cost?data=three-points&origin=1")


def cost_of_line(dice: Dice) -> Question:
    return _cost(dice, dice.whole(1, 3), "hypothesis?data=three-points&squares=1")
