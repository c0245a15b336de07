"""Any number of features: h = θᵀx."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_core.support.inputs import Floats
from linreg_core.support.numerals import sub, typical
from linreg_ui.data.dataset import Dataset, Training, column_title
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.plots import descending, figures
from linreg_ui.plots.features import FeatureSettings, feature_chips
from linreg_ui.plots.scatter import heights, span, titled
from linreg_ui.plots.steps import StepAxis, batch_cost_panel
from linreg_ui.runs.batch import Batch
from linreg_ui.runs.settings import RunSettings
from linreg_ui.runs.sliders import ddof_toggle
from linreg_ui.settings import ANY, entry
from linreg_ui.stage import (
    Answer,
    Field,
    Fold,
    Item,
    Live,
    Mark,
    Named,
    Num,
    Panel,
    Readout,
    Row,
    Scene,
    Task,
    markup,
    say,
    scrolling,
    setting,
    stack,
    tex,
    wrap,
)

IN_VIEW = 6  # features whose fields fit under the plots
MOST_COLUMNS = 500
MOST_CURVES = 8
MOST_NUMBERS = 6000  # of drawn rows, sent for the plot of predictions
MESH = np.linspace(0, 1, 7)
EXAMPLE = setting("example")


@dataclass(frozen=True)
class Settings(RunSettings, FeatureSettings):
    # A value for each ticked feature, or for every column that could be one.
    example: tuple[float, ...] = entry(ANY, (), most=MOST_COLUMNS, tied=True)


def plane_panel(batch: Batch, training: Training, example: Live) -> Panel:
    (left, right), (near, far) = spans = span(training, 0), span(training, 1)

    def on_plane(u: Floats, v: Floats) -> Live:
        X = np.column_stack([left + u.ravel() * (right - left), near + v.ravel() * (far - near)])
        return stack(X[:, 0], X[:, 1], heights(batch.run.moving, batch.scaler.apply(X)))

    u, v = np.meshgrid(MESH, MESH)
    starts = np.append(u[:-1], u[:, :-1]), np.append(v[:-1], v[:, :-1])
    ends = np.append(u[1:], u[:, 1:]), np.append(v[1:], v[:, 1:])
    corners = np.array([0.0, 0, 1, 1]), np.array([0.0, 1, 1, 0])
    marks = [
        Mark("area", on_plane(*corners), "hypothesis", opacity=0.16),
        Mark("segments", on_plane(*starts), "hypothesis", on_plane(*ends), width=1.2, opacity=0.8),
    ]
    label = markup("h = {h}", h=example.part(2))
    marks.append(
        Mark("points", example, "path", symbol="square", width=6, label=label, answer=True)
    )
    x, y, z = training.drawn.T
    marker = {"color": "data", "size": 2.4}
    dots = {"type": "scatter3d", "mode": "markers", "x": x, "y": y, "z": z, "marker": marker}
    titles, tall = map(training.label, (0, 1, -1)), span(training, -1, from_zero=True)
    # From the plane's low side, so that it is never seen edge on.
    rises = batch.data.bowl().minimum[1:] * np.ptp(spans, axis=1) / np.ptp(tall)
    eye = (*np.where(rises < -0.15, 1, -1) * [0.9, 1.85], 0.6)
    figure = figures.space(titles, [*spans, tall], [dots], eye)
    summary = say("The plane h(x) through the data, with J = {cost}.", cost=batch.run.cost)
    return Panel("plane", titled(_("Data and hypothesis"), training), figure, summary, marks)


def predicted_panel(batch: Batch, training: Training) -> Panel:
    rows = training.drawn[:: -(-training.drawn.size // MOST_NUMBERS)]
    low, high = extent = span(training, -1, from_zero=True)
    figure = figures.plane(
        figures.axis(_("actual {name}", name=training.label(-1)), extent),
        figures.axis(_("predicted"), extent),
    )
    points = stack(rows[:, -1], heights(batch.run.moving, batch.scaler.apply(rows[:, :-1])))
    marks = [
        Mark(
            "line",
            [[low, low], [high, high]],
            "minimum",
            width=1.5,
            dashed=True,
            label=_("perfect"),
        ),
        Mark(
            "points",
            points,
            "hypothesis",
            symbol="dot",
            width=3.5 if len(rows) < 100 else 2.2,
            pointer=True,
        ),
    ]
    summary = say("Points on the diagonal are predicted exactly. J = {cost}.", cost=batch.run.cost)
    title = titled(_("Predicted against actual"), training, len(rows))
    return Panel("predicted", title, figure, summary, marks)


def theta_panel(batch: Batch, names: list[str]) -> Panel:
    axis, goals = StepAxis.of(batch.sliders.ks), batch.descent.end[:MOST_CURVES]
    extent = figures.padded(min(goals.min(), 0), max(goals.max(), 0), 0.2)
    arrivals = stack(float(axis.place(axis.ks[-1])), goals)
    marks = [Mark("points", arrivals, "minimum", symbol="diamond", width=4, answer=True)]
    for j, name in enumerate(["", *names][: len(goals)]):
        label = f"{symbols(sub('θ', j))} {figures.short(name, 12)}".strip()
        path, _dots, head = batch.run.curve(axis.against(batch.run.thetas.part(j)), label)
        marks += [replace(path, width=2), replace(head, width=3.5)]
    title = _("θ at each step")
    if len(goals) < batch.bowl.parameters:
        title = _("The first {count} θ at each step", count=len(goals))
    figure = figures.plane(axis.spec, figures.axis(batch.named(symbols("θ")), extent))
    return Panel("thetas", title, figure, _("Each θ moves towards its best value."), marks)


def usual_value(column: Floats) -> float:
    sample = column[:: 1 + len(column) // 2000]
    sample = sample[~np.isnan(sample)]
    return typical(sample.mean(), sample.std()) if len(sample) else 0.0


def example(view: Settings, usual: dict[str, float], features: list[str]) -> dict[str, float]:
    """A value for every candidate, so that ticking another feature loses none."""
    for names in (list(usual), features):
        if len(view.example) == len(names):
            return usual | dict(zip(names, view.example, strict=True))
    return usual


def prediction(
    batch: Batch, slots: list[int], names: list[str]
) -> tuple[Readout, Readout, dict[str, Named]]:
    """The example's way through the training data's μ and s, and what is predicted for it."""
    scaler, x = batch.scaler, stack(1, *map(EXAMPLE.part, slots))
    scaled = (x - np.append(0, scaler.shift)) / np.append(1, scaler.scale)
    numbers = {
        "prediction": Named(_("Descent's prediction"), Num(scaled @ batch.run.theta)),
        "exact_prediction": Named(
            _("The best fit's prediction"), Num(x @ batch.data.bowl().minimum)
        ),
    }
    exact = say("The best fit predicts {exact}.", exact=numbers["exact_prediction"].number)
    answer = say(
        "Descent predicts h = θᵀx = <b>{descent}</b>. {exact}",
        descent=Answer(numbers["prediction"].number, "?"),
        exact=Answer(exact),
    )
    steps = [
        markup(
            '<div class="formula">{name}: ({value} {mu}) / {s} = {scaled}</div>',
            name=figures.short(name, 12),
            value=x.part(j + 1),
            mu=Num(-scaler.shift[j], 4, "term"),
            s=Num(scaler.scale[j], 4),
            scaled=Num(scaled.part(j + 1), 3),
        )
        for j, name in enumerate(names[:IN_VIEW])
    ]
    way = Readout(
        "scaled-example", _("The example, scaled"), wrap("muted", _("The example, scaled"), *steps)
    )
    return way, Readout("prediction", _("The prediction"), wrap("formula", answer)), numbers


def notation() -> Fold:
    update = (
        r"\theta_j \coloneq \theta_j - \alpha \frac{1}{m} \sum_{i=1}^{m} \left(h(x^{(i)}) - "
        r"y^{(i)}\right) x_j^{(i)}"
    )
    items = [
        tex(r"h(x) = \theta_0 + \theta_1 x_1 + \dots + \theta_n x_n = \theta^T x", "block"),
        say(
            "xⱼ⁽ⁱ⁾ is feature j of example i. Setting x₀ = 1 makes θ₀ a parameter like the others."
        ),
        tex(update, "block"),
    ]
    return Fold(_("The notation"), items)


def scene(view: Settings, table: Dataset) -> Scene:
    features = table.features(view, view.features, 2)
    training, n = table.training(view, features), len(features)
    batch = Batch(view, training.summary, "zscore", steps=150)
    names = [column_title(table.units, name) for name in features]
    usual = {name: usual_value(table.columns[name]) for name in table.candidates(view)}
    values = example(view, usual, features)
    slots = [list(values).index(name) for name in features]
    fields: list[Item] = [
        Field("example", figures.short(name), None, slot=slot, shown=EXAMPLE, local=True)
        for slot, name in zip(slots, names, strict=True)
    ]
    way, answer, numbers = prediction(batch, slots, names)
    point = stack(*map(EXAMPLE.part, slots), numbers["prediction"].number.value)
    predicted = predicted_panel(batch, training)
    if n > 2:
        first = [replace(predicted, tall=True)]
    else:
        first = [
            descending.swinging_line(batch, training)
            if n == 1
            else plane_panel(batch, training, point),
            predicted,
        ]

    chips = feature_chips(view, table, features)
    if view.example:
        chips = replace(chips, sets={"example": EXAMPLE})
    thetas = descending.theta_table(batch, names=names)
    return Scene(
        say(
            "With n features, h(x) = θ₀ + θ₁x₁ + … + θₙxₙ: each feature has its own parameter. "
            "Two features "
            "make a plane. With more, see how near the dots lie to the diagonal."
        ),
        [*first, theta_panel(batch, names), batch_cost_panel(batch)],
        batch.headline,
        side=[
            chips,
            *batch.controls(),
            replace(thetas, body=scrolling(thetas.body)),
            Fold(_("More"), [way, ddof_toggle(view)]),
        ],
        footer=[Row([*fields[:IN_VIEW], answer])],
        tasks=[
            Task("many/tick", say("Tick a third feature: the minimum of J falls."), n > 2),
            Task(
                "many/predict",
                say("Type an example of your own under the plots."),
                (EXAMPLE - list(usual.values())).length() > 0,
            ),
        ],
        folds=[*[Fold(_("The rest of the example"), fields[IN_VIEW:])] * (n > IN_VIEW), notation()],
        notices=training.notices,
        settings={"example": list(values.values())},
        numbers=batch.verdict.numbers | numbers,
        recipe=batch.recipe(training.rows, training.names[-1]),
    )
