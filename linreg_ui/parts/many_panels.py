"""Descent on any number of features."""

from dataclasses import replace

import numpy as np

from linreg_core.inputs import Floats
from linreg_core.model import hypothesis
from linreg_core.scaling import Scaler
from linreg_ui.data.dataset import spoken
from linreg_ui.i18n import _
from linreg_ui.parts import figures
from linreg_ui.parts.data_panel import span, titled
from linreg_ui.parts.run_panels import Problem, StepAxis
from linreg_ui.parts.track import GLIDE, STEP, Track
from linreg_ui.stage import (
    Field,
    Item,
    Live,
    Mark,
    Num,
    Panel,
    Row,
    markup,
    say,
    stack,
    table,
    wrap,
)

MOST_CURVES = 8
MOST_NUMBERS = 6000  # of drawn rows, sent for the plot of predictions
MESH = np.linspace(0, 1, 7)


def predictions(scaler: Scaler, theta: Live, X: Floats) -> Live:
    """h for each row of X, from scaled θ."""
    return theta @ np.vstack([np.ones(len(X)), scaler.apply(X).T])


def plane_panel(problem: Problem, track: Track) -> Panel:
    training, theta = problem.training, track.thetas[GLIDE]
    (left, right), (near, far) = spans = span(training, 0), span(training, 1)

    def on_plane(u: Floats, v: Floats) -> Live:
        X = np.column_stack([left + u.ravel() * (right - left), near + v.ravel() * (far - near)])
        return stack(X[:, 0], X[:, 1], predictions(problem.scaler, theta, X))

    u, v = np.meshgrid(MESH, MESH)
    starts = np.append(u[:-1], u[:, :-1]), np.append(v[:-1], v[:, :-1])
    ends = np.append(u[1:], u[:, 1:]), np.append(v[1:], v[:, 1:])
    corners = np.array([0.0, 0, 1, 1]), np.array([0.0, 1, 1, 0])
    marks = [
        Mark("area", on_plane(*corners), "hypothesis", opacity=0.16),
        Mark("segments", on_plane(*starts), "hypothesis", on_plane(*ends), width=1.2, opacity=0.8),
    ]
    x, y, z = training.drawn.T
    dots = {
        "type": "scatter3d",
        "mode": "markers",
        "x": x,
        "y": y,
        "z": z,
        "marker": {"color": "data", "size": 3.5},
    }
    titles, heights = map(training.label, (0, 1, -1)), span(training, -1, from_zero=True)
    figure = figures.space(titles, [*spans, heights], [dots], eye=(-0.9, -1.85, 0.6))
    summary = say("The plane h(x) through the data, with J = {cost}.", cost=track.cost)
    return Panel("plane", titled(_("Data and hypothesis"), training), figure, summary, marks)


def predicted_panel(problem: Problem, track: Track) -> Panel:
    training = problem.training
    every = -(-training.drawn.size // MOST_NUMBERS)
    rows = training.drawn[::every]
    low, high = extent = span(training, -1, from_zero=True)
    figure = figures.plane(
        figures.axis(_("actual {name}", name=training.label(-1)), extent),
        figures.axis(_("predicted"), extent),
    )
    points = stack(rows[:, -1], predictions(problem.scaler, track.thetas[GLIDE], rows[:, :-1]))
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
            opacity=0.8,
        ),
    ]
    summary = say("Points on the diagonal are predicted exactly. J = {cost}.", cost=track.cost)
    return Panel(
        "predicted",
        titled(_("Predicted against actual"), training, len(rows)),
        figure,
        summary,
        marks,
    )


def theta_panel(problem: Problem, axis: StepAxis, track: Track) -> Panel:
    goals = problem.bowl.nearest_minimum(problem.descent.start)[:MOST_CURVES]
    extent = figures.padded(min(goals.min(), 0), max(goals.max(), 0), 0.2)
    end = float(axis.place(axis.ks[-1]))
    marks = [Mark("points", stack(end, goals), "minimum", symbol="diamond", width=4)]
    # Curves often end together, so each is named at its own place along the way.
    for j, along in enumerate(np.linspace(0.25, 0.9, len(goals))):
        points = axis.against(track.thetas.part(j))
        index = int(np.searchsorted(axis.place(axis.ks), along * end))
        reached = table(np.arange(len(axis.ks)) >= index)[STEP]
        path, head = track.marks(points, dots=False)
        name = Mark(
            "points",
            points[index],
            track.color,
            when=reached,
            symbol="dot",
            width=3.5,
            label=figures.sub("θ", j),
        )
        marks += [replace(path, width=2), replace(head, width=3.5), name]
    title = _("θ against iteration")
    if len(goals) < problem.bowl.parameters:
        title = _("The first {count} θ against iteration", count=len(goals))
    figure = figures.plane(axis.spec, figures.axis(problem.named("θ"), extent))
    return Panel(
        "thetas",
        title,
        figure,
        _("Each θ moves towards its best value, marked by a diamond."),
        marks,
    )


def prediction(problem: Problem, track: Track) -> tuple[list[Item], Item]:
    """A field for each feature of a new example, with its scaling, and both predictions."""
    data, scaler, typed = problem.data, problem.scaler, problem.view.example
    usual = [
        float(f"{v:.2g}") if abs(v) < 100 * s else v
        for v, s in zip(data.mean[:-1], data.deviation, strict=False)
    ]
    example = np.array([typed if typed and len(typed) == data.n else usual])
    fields: list[Item] = [
        Row(
            [
                Field(
                    "example",
                    figures.short(spoken(problem.training.units, name)),
                    None,
                    slot=j,
                    shown=table(example[0]),
                ),
                markup(
                    '<span class="formula">{x} = ({value} {mu}) / {s} = {scaled}</span>',
                    x=figures.sub("x", j + 1),
                    value=example[0, j],
                    mu=Num(-scaler.shift[j], style="term"),
                    s=scaler.scale[j],
                    scaled=Num(scaler.apply(example)[0, j], 4),
                ),
            ]
        )
        for j, name in enumerate(data.names)
    ]
    answer = say(
        "h = θᵀx with x₀ = 1. Descent predicts <b>{descent}</b>; the normal equation, "
        "<b>{exact}</b>.",
        descent=Num(predictions(scaler, track.theta, example)[0], 7),
        exact=Num(hypothesis(example, data.bowl().minimum)[0], 7),
    )
    return fields, wrap("formula", answer)
