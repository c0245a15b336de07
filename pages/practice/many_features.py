"""Questions on many features, scaling and the design of features."""

import numpy as np

from linreg_core.mistakes import formulas
from linreg_core.scaling import Scaler
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.stage import say
from pages.practice.question import Dice, Question, Typed, added, examples, factor, plain, working


def _products(theta: list[float], x: list[float]) -> str:
    return " + ".join(f"{factor(t)} × {plain(u)}" for t, u in zip(theta, x, strict=True))


def predict_from_many(dice: Dice) -> Question:
    theta = [dice.whole(2, 9), *dice.shuffled([-2, -1, 0.5, 2, 3, 4])[:3]]
    x: list[float] = [*dice.shuffled(range(2, 9))[:3]]
    h = float(np.dot(theta, [1, *x]))
    slips = [
        (h - theta[0], _(formulas.SLIPS["prediction-no-intercept"])),
        (float(np.dot(theta, [*x, 1])), _("θ₀ goes with x₀ = 1, and θ₁ with x₁.")),
    ]
    return Question(
        [
            working("θ₀ = {}, θ₁ = {}, θ₂ = {}, θ₃ = {}".format(*map(plain, theta))),
            working("x₁ = {}, x₂ = {}, x₃ = {}".format(*x)),
            say("<b>What is h(x) = θᵀx for this example?</b>"),
        ],
        Typed(h, slips),
        [
            _("Put x₀ = 1 first. Multiply each θⱼ by its xⱼ, and add."),
            working(f"h(x) = {_products(theta, [1, *x])} = {plain(h)}"),
        ],
        "multivariate?data=houses",
    )


def slope_of_one_feature(dice: Dice) -> Question:
    errors = dice.shuffled([-3, -2, -1, 1, 2, 4])[:2]
    first, second = dice.shuffled(range(1, 7))[:2], dice.shuffled(range(1, 7))[:2]
    slope = float(np.dot(errors, second)) / 2
    slips = [
        (2 * slope, _("You added the products, but did not divide by m.")),
        (slope / 2, _("You divided by 2m. Only J is divided by 2m.")),
        (float(np.dot(errors, first)) / 2, _("You used x₁. Each θⱼ goes with its own xⱼ.")),
        (sum(errors) / 2, _("You left out x₂. That is the slope for θ₀.")),
    ]
    return Question(
        [
            say("Two examples have these features and errors. <b>What is the slope ∂J/∂θ₂?</b>"),
            examples(["x₁", "x₂", symbols("h(x) − y")], zip(first, second, errors, strict=True)),
        ],
        Typed(slope, slips),
        [
            _("Multiply each error by that example's x₂, and take the mean."),
            working(f"({_products([*errors], [*second])}) / 2 = {plain(slope)}"),
        ],
        "multivariate?data=houses",
    )


def scale_a_value(dice: Dice) -> Question:
    spread, unit = dice.pick([4, 5, 8, 10]), dice.pick([1, 10, 100])
    low, inner = dice.whole(1, 6), dice.shuffled(range(1, spread))[:2]
    values = [unit * (low + offset) for offset in dice.shuffled([0, *inner, spread])]
    x, mean, high, s = dice.pick(values), sum(values) / 4, max(values), spread * unit
    slips = [
        (x / s, _("You did not subtract the mean.")),
        (x - mean, _("You did not divide by the range.")),
        ((x - mean) / high, _("You divided by the maximum. The range is maximum − minimum.")),
        ((x - min(values)) / s, _("You subtracted the minimum, not the mean.")),
    ]
    return Question(
        [
            say(
                "A feature has the values {values}. Use mean normalisation, with s the range. "
                "<b>What does {x} become?</b>",
                values=", ".join(map(str, values)),
                x=x,
            )
        ],
        Typed((x - mean) / s, slips),
        [
            _("Subtract the mean μ, then divide by the range s."),
            working(f"μ = ({added(values)}) / 4 = {plain(mean)}"),
            working(f"s = {high} − {min(values)} = {s}"),
            working(f"(x − μ) / s = ({x} − {plain(mean)}) / {s} = {plain((x - mean) / s)}"),
        ],
        "scaling?data=houses&scaling=mean",
    )


def predict_after_scaling(dice: Dice) -> Question:
    mean, s = dice.whole(5, 9) * 10, dice.pick([4, 10, 20])
    scaled, a, b = dice.pick([-2, -1.5, -0.5, 0.5, 1.5, 2]), dice.whole(2, 9) * 10, dice.whole(2, 8)
    x, scaler = mean + scaled * s, Scaler(np.array([mean], float), np.array([s], float))
    results = formulas.predictions(np.array([x]), scaler, np.array([a, b], float))
    h = results.pop("prediction-correct")
    return Question(
        [
            say(
                "A feature was scaled with μ = {mean} and s = {s}. Descent then found θ₀ = {a} and "
                "θ₁ = {b}. <b>What is the prediction for a new example with x = {x}?</b>",
                mean=mean,
                s=s,
                a=a,
                b=b,
                x=x,
            )
        ],
        Typed(h, [(value, _(formulas.SLIPS[name])) for name, value in results.items()]),
        [
            _("Scale the new x with the training set's μ and s, and only then use θ."),
            working(f"({plain(x)} − {mean}) / {s} = {plain(scaled)}"),
            working(f"h = {a} + {b} × {factor(scaled)} = {plain(h)}"),
        ],
        "multivariate?data=houses&scaling=zscore",
    )


def predict_from_curve(dice: Dice) -> Question:
    theta: list[float] = [dice.whole(1, 9), dice.whole(1, 3), dice.pick([-2, -1, 2, 3])]
    if dice.in_turn([False, True]):
        root = dice.whole(3, 6)
        x, made, term, model = root**2, root, "√x", "root"
        slip = (x / 2, _("You halved x. √x is the number whose square is x."))
    else:
        x = dice.whole(3, 6)
        made, term, model = x**2, "x²", "powers"
        slip = (2 * x, _("You doubled x. x² is x times x."))
    h = float(np.dot(theta, [1, x, made]))
    slips = [
        (float(np.dot(theta, [1, x, slip[0]])), slip[1]),
        (h - theta[0], _(formulas.SLIPS["prediction-no-intercept"])),
    ]
    return Question(
        [
            working(f"h(x) = θ₀ + θ₁x + θ₂{term}"),
            working("θ₀ = {}, θ₁ = {}, θ₂ = {}".format(*map(plain, theta))),
            say("<b>What is h({x})?</b>", x=x),
        ],
        Typed(h, slips),
        [
            _("Make the second feature from x. Then h is a sum of products, as always."),
            working(f"x₂ = {term} = {made}"),
            working(f"h({x}) = {_products(theta, [1, x, made])} = {plain(h)}"),
        ],
        f"polynomial?data=houses&model={model}",
    )


def range_of_a_power(dice: Dice) -> Question:
    high, (power, term) = dice.pick([4, 5, 10, 20, 30, 100]), dice.in_turn([(3, "³"), (2, "²")])
    slips = [
        (high * power, _("You multiplied by the exponent. A power multiplies x by itself.")),
        (high, _("That is the maximum of x. Each power is a feature with its own maximum.")),
    ]
    return Question(
        [
            say(
                "x runs from 1 to {high}. You add the feature {term}, and scale each feature by "
                "dividing it by its maximum. <b>What do you divide {term} by?</b>",
                high=high,
                term=f"x{term}",
            )
        ],
        Typed(high**power, slips),
        [
            working(f"{high}{term} = {' × '.join([str(high)] * power)} = {high**power}"),
            _("Powers of x have very different ranges, so descent needs them scaled."),
        ],
        f"polynomial?data=houses&degree={power}",
    )


def product_of_features(dice: Dice) -> Question:
    width, depth = dice.whole(3, 6) * 2, dice.whole(2, 5) * 10
    a, b = dice.whole(1, 9) * 10, dice.pick([0.5, 2, 3])
    h = a + b * width * depth
    slips = [
        (a + b * (width + depth), _("You added the sides. The area is their product.")),
        (h - a, _(formulas.SLIPS["prediction-no-intercept"])),
    ]
    return Question(
        [
            say(
                "A model of rent has one feature, a garden's area. θ₀ = {a} and θ₁ = {b}. <b>What "
                "does it predict for a garden {width} wide and {depth} deep?</b>",
                a=a,
                b=b,
                width=width,
                depth=depth,
            )
        ],
        Typed(h, slips),
        [
            _("Make the feature first, from the two measurements."),
            working(f"x = {width} × {depth} = {width * depth}"),
            working(f"h(x) = {a} + {b} × {width * depth} = {plain(h)}"),
        ],
        "polynomial?data=houses&model=product",
    )
