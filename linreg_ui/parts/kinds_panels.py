"""One picture for each kind of learning, captioned with its task, experience and performance."""

from dataclasses import replace
from functools import cache

import numpy as np

from linreg_core.inputs import Floats
from linreg_core.other_models import learners
from linreg_ui.data.built_in import built_in, csv
from linreg_ui.i18n import _
from linreg_ui.parts import figures
from linreg_ui.parts.data_panel import line_panel
from linreg_ui.stage import Item, Mark, Num, Panel, Row, Sound, Text, glide, position, say, table
from linreg_ui.stage.scene import Symbol
from linreg_ui.state import View

ROUNDS = 6


def _caption(task: str, experience: str, performance: Text) -> Text:
    return say(
        "<b>Task:</b> {task}. <b>Experience:</b> {experience}. <b>Performance:</b> {performance}.",
        task=task,
        experience=experience,
        performance=performance,
    )


def _plane(points: Floats, names: tuple[str, str], traces: list[figures.Spec]) -> figures.Spec:
    x, y = (
        figures.axis(n, figures.padded(v.min(), v.max()))
        for n, v in zip(names, points.T, strict=True)
    )
    return figures.plane(x, y, traces)


def regression() -> Panel:
    training = built_in()["houses"].training(View())
    bowl = training.summary.bowl()
    caption = _caption(
        _("predict a house's price"),
        _("47 sales with their prices"),
        say("the cost, J = {cost}", cost=Num(bowl.floor, 4)),
    )
    return replace(
        line_panel(training, table(bowl.minimum)),
        title=_("Supervised: regression"),
        caption=caption,
    )


@cache
def _tumours() -> tuple[Floats, Floats, Floats, float]:
    cases = csv("tumours").to_numpy()
    X, malignant = cases[:, :2], cases[:, 2]
    theta = learners.classify(X[::2], malignant[::2])
    return X[::2], malignant[::2], theta, learners.accuracy(theta, X[1::2], malignant[1::2])


def classification() -> Panel:
    X, malignant, theta, accuracy = _tumours()
    traces = [
        figures.dots(X[malignant == 0]),
        figures.dots(X[malignant == 1], "divergence", "x"),
    ]
    boundary = [[-(theta[0] + theta[2] * y) / theta[1], y] for y in (10, 40)]
    marks = [
        Mark("line", boundary, "hypothesis", width=3.5),
        Mark("points", [7, 34], "data", label=_("● benign")),
        Mark("points", [21, 10], "divergence", label=_("✕ malignant")),
    ]
    caption = _caption(
        _("tell malignant tumours from benign"),
        _("{count} diagnosed cases", count=len(X)),
        say("{share}% right on cases that it has not seen", share=Num(100 * accuracy, 2)),
    )
    figure = _plane(X, (_("mean radius of the nuclei"), _("texture")), traces)
    return Panel(
        "classes", _("Supervised: classification"), figure, caption, marks, caption=caption
    )


@cache
def _clusters() -> tuple[Floats, Floats, np.ndarray, Floats]:
    points = learners.blobs()
    return points, *learners.k_means(points, points[[0, 1, 2]], ROUNDS)


def clustering() -> Panel:
    points, centres, cluster, spreads = _clusters()
    now = position("round")
    marks = []
    styles: list[tuple[str, Symbol]] = [
        ("hypothesis", "dot"),
        ("path", "square"),
        ("minimum", "diamond"),
    ]
    for k, (color, symbol) in enumerate(styles):
        members = np.where((cluster == k)[..., None], points, np.nan)
        marks.append(Mark("points", table(members)[now], color, symbol=symbol, width=3))
    marks.append(Mark("points", table(centres)[glide("round")], "ink", symbol="ring", width=8))
    caption = _caption(
        _("find groups (k-means)"),
        _("points with no labels"),
        say("mean squared distance to a centre, {spread}", spread=Num(table(spreads)[now], 3)),
    )
    figure = _plane(points, ("x₁", "x₂"), [])
    return Panel("clusters", _("Unsupervised: clustering"), figure, caption, marks, caption=caption)


@cache
def _party(whiten: bool) -> tuple[Floats, Floats, float, list[figures.Spec]]:
    sources = learners.sounds()
    mixed = sources @ learners.ROOM
    W = learners.unmixer(mixed, whiten)
    traces = []
    for stage, signals in enumerate((sources, mixed, mixed @ W)):
        for channel, signal in enumerate(signals.T):
            loudness = 0.42 * np.abs(signal).reshape(100, -1).max(axis=1)
            t = np.linspace(0, 2, 100)
            heights = np.append(loudness, -loudness[::-1]) - 2.3 * stage - channel
            color = ("data", "residual", "hypothesis")[stage]
            traces.append(
                figures.patch(np.column_stack([np.append(t, t[::-1]), heights]), color, 0.5, color)
            )
    return sources.astype(np.float32), W, learners.likeness(sources, mixed @ W), traces


def cocktail_party(whiten: bool) -> tuple[Panel, list[Item]]:
    """The panel, and a button to play each sound."""
    sources, W, likeness, traces = _party(whiten)
    names = [_("source"), _("mixed"), _("separated")]
    figure = figures.plane(
        figures.axis(_("time (s)"), (0, 2), showgrid=False),
        figures.axis("", (-6.2, 0.6), tickvals=[-0.5, -2.8, -5.1], ticktext=names, showgrid=False),
        traces,
    )
    caption = _caption(
        _("separate two sounds"),
        _("two mixed recordings"),
        say("correlation with the sources, {r}", r=Num(likeness, 5)),
    )
    mixed = table(sources) @ learners.ROOM
    buttons: list[Item] = [
        Row([Sound(f"{name} {i + 1}", signals.part(i), learners.RATE) for i in (0, 1)])
        for name, signals in zip(names, (table(sources), mixed, mixed @ W), strict=True)
    ]
    return Panel(
        "party", _("Unsupervised: the cocktail party"), figure, caption, caption=caption
    ), buttons
