"""A curve in one feature: powers of x up to a degree, or x and √x."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from linreg_core.exact.curves import BestCurves, best_curves
from linreg_core.exact.summary import Summary
from linreg_core.features import polynomial_features, root_features
from linreg_core.messages import DataError
from linreg_core.model import design_matrix
from linreg_core.support.inputs import LARGEST, Floats
from linreg_core.support.numerals import sub, sup
from linreg_ui.data.dataset import Training
from linreg_ui.i18n import _
from linreg_ui.plots.scatter import heights, span
from linreg_ui.plots.steps import batch_cost_panel
from linreg_ui.runs.batch import Batch
from linreg_ui.runs.settings import RunSettings
from linreg_ui.runs.sliders import ddof_toggle
from linreg_ui.stage import (
    Answer,
    Choice,
    Fold,
    Named,
    Num,
    Readout,
    Scene,
    Slider,
    Task,
    Text,
    Tick,
    Toggle,
    grid,
    markup,
    say,
    scrolling,
    wrap,
)
from pages.polynomial import panels

MAX_DEGREE = 10
DEGREES = list(range(1, MAX_DEGREE + 1))
SPELT_OUT, MOST_DIGITS = 3, 7  # features and digits of a formula that is shown with its numbers


@dataclass(frozen=True)
class Model:
    data: Summary
    features: Callable[[Floats], Floats]

    @classmethod
    def powers(cls, training: Training, degree: int) -> "Model":
        # One pass serves every degree whose powers fit in a float.
        digits = abs(np.log10(np.abs(span(training, 0)).max()))
        most = max(degree, int(min(MAX_DEGREE, np.log10(LARGEST) / (digits + 1))))
        every = training.summary_of(most, lambda X: polynomial_features(X, most))
        names = ("x", *(sup("x", d) for d in DEGREES[1:degree]))
        data = replace(every.select(list(range(degree))), names=names)
        return cls(data, partial(polynomial_features, degree=degree))

    @classmethod
    def root(cls, training: Training) -> "Model":
        return cls(
            replace(training.summary_of("root", root_features), names=("x", "√x")), root_features
        )

    def formula(self) -> Text:
        names, theta = self.data.names, self.data.bowl().minimum
        digits = self.data.digits_to_predict(4)
        if len(names) <= SPELT_OUT and digits > MOST_DIGITS:
            return markup(
                "h(x) = θ₀" + "".join(f" + {sub('θ', j + 1)}{name}" for j, name in enumerate(names))
            )
        if len(names) > SPELT_OUT:
            return markup(f"h(x) = θ₀ + θ₁x + θ₂x² + … + {sub('θ', len(names))}{names[-1]}")
        terms = "".join(f" {{t{j}}} {name}" for j, name in enumerate(names))
        slots = {f"t{j}": Num(value, digits, "term") for j, value in enumerate(theta[1:])}
        return markup(f"h(x) = {{first}}{terms}", first=Num(theta[0], digits), **slots)


def rivals(training: Training, curves: BestCurves) -> Readout:
    names = [_("line"), _("quadratic"), _("cubic")]
    costs = [*curves.costs[:3]]
    if training.summary.low[0] >= 0:
        names.append(_("x and √x"))
        costs.append(Model.root(training).data.bowl().floor)
    body = grid(["", *names], [["J", *(Answer(Num(cost, 4), "?") for cost in costs)]], "")
    return Readout("rivals", _("J of four models"), body)


def ranges(batch: Batch) -> Readout:
    def between(ends: Floats) -> Text:
        return markup("{low} … {high}", low=Num(ends[0], 2), high=Num(ends[1], 2))

    raw = np.array([batch.data.low[:-1], batch.data.high[:-1]])
    rows = zip(
        batch.data.names, map(between, raw.T), map(between, batch.scaler.apply(raw).T), strict=True
    )
    body = grid(["", _("raw range"), _("scaled range")], list(rows), "numbers thetas")
    return Readout("ranges", _("The features' ranges"), scrolling(body))


def curve_numbers(model: Model, curves: BestCurves, degree: int | None) -> dict[str, Named]:
    numbers = {}
    if degree:
        numbers["degree"] = Named(_("Degree"), Num(degree))
        numbers["training_cost"] = Named(
            _("J in training"), Num(curves.training_costs[degree - 1], 4)
        )
    if degree and len(curves.held_out_costs):
        numbers["held_out_cost"] = Named(
            _("J on rows held out"), Num(curves.held_out_costs[degree - 1], 4)
        )
    if degree == 2 and (theta := model.data.bowl().minimum)[2]:
        numbers["turn"] = Named(_("Where the quadratic turns"), Num(-theta[1] / (2 * theta[2]), 2))
    return numbers


def curve_scene(
    view: RunSettings,
    training: Training,
    degree: int | None,
    drawn_too: tuple[bool, bool],
    models: Choice,
    tasks: list[Task],
) -> Scene:
    """No `degree` means x and √x. `drawn_too` are descent's curve and the fit on ⅔."""
    ticks = [Tick(i, str(d)) for i, d in enumerate(DEGREES)]
    choices = [
        models,
        *[Slider("degree", _("Degree"), degree, DEGREES, ticks=ticks, ahead=True)] * bool(degree),
    ]
    try:
        model = Model.powers(training, degree) if degree else Model.root(training)
    except DataError as error:
        return Scene("", side=choices, notices=[_(error.message)])

    def rows() -> tuple[Floats, Floats]:
        X, y = training.rows()
        return model.features(X), y

    def every_degree() -> BestCurves:
        X, y = training.rows()
        return best_curves(X[:, 0], y, MAX_DEGREE, panels.drawn_x(training))

    curves, x = training.memo("curves", every_degree), panels.drawn_x(training)
    x = x if degree else x[x >= 0]
    batch, drawn = Batch(view, model.data, "zscore", share=0.5), model.features(x)
    best = (
        curves.heights[degree - 1] if degree else design_matrix(drawn) @ model.data.bowl().minimum
    )
    descending = heights(batch.run.moving, batch.scaler.apply(drawn))
    drawing = Toggle("descent", _("Draw descent's own curve"), drawn_too[0], local=True)
    split = Toggle("split", _("Show the fit on ⅔ of the rows"), drawn_too[1], local=True)
    fit = say(
        'The best fit is <b class="minimum">{h}</b>, with <b>J = {cost}</b>.',
        h=Answer(model.formula(), "?"),
        cost=Answer(Num(curves.costs[degree - 1] if degree else batch.bowl.floor), "?"),
    )
    return Scene(
        say(
            "Treat x², x³ or √x as one more feature, and linear regression fits a curve. More "
            "powers always fit the training rows better, but may do worse on rows held out."
        ),
        [
            panels.curve_panel(
                training,
                x,
                best,
                descending,
                fit,
                *(panels.split_marks(training, curves, degree) if degree else []),
            ),
            *([panels.overfit_panel(curves, degree)] if degree else []),
            replace(batch_cost_panel(batch, log_from=curves.costs.min()), wide=not degree),
        ],
        fit,
        side=[
            *choices,
            rivals(training, curves),
            *[split] * bool(degree),
            *batch.controls(),
            Fold(_("More"), [ranges(batch), ddof_toggle(view), drawing]),
        ],
        footer=[Readout("verdict", _("How descent is doing"), wrap("one-line", batch.headline))],
        tasks=tasks,
        settings={"split": drawn_too[1] and bool(degree)},
        notices=[*map(_, (*training.left_out, *model.data.notes))],
        numbers=batch.verdict.numbers | curve_numbers(model, curves, degree),
        recipe=batch.recipe(rows, training.names[-1]),
    )
