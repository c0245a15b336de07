"""One picture for each kind of learning, captioned with its task, experience and performance."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from linreg_core.other_models import learners
from linreg_core.support.inputs import Floats
from linreg_ui.data.built_in import built_in, csv
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.plots import figures
from linreg_ui.plots.scatter import line_panel
from linreg_ui.settings import View, count, entry, flag
from linreg_ui.stage import (
    Answer,
    Fold,
    Item,
    Mark,
    Named,
    Num,
    Panel,
    Row,
    Scene,
    Slider,
    Sound,
    Task,
    Text,
    Toggle,
    constant,
    glide,
    position,
    say,
    tex,
    wrap,
)
from linreg_ui.stage.scene import Symbol

ROUNDS = 6


@dataclass(frozen=True)
class Settings(View):
    round: int = entry(count(0, 100), 0)
    whiten: bool = entry(flag, True)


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
        line_panel(training, constant(bowl.minimum)),
        title=Answer(_("Supervised: regression"), _("House prices")),
        caption=caption,
    )


@cache
def _tumours() -> tuple[Floats, Floats, Floats, float]:
    cases = np.column_stack(list(csv("tumours").values()))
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
        "classes",
        Answer(_("Supervised: classification"), _("Tumours")),
        figure,
        caption,
        marks,
        caption=caption,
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
        marks.append(Mark("points", constant(members)[now], color, symbol=symbol, width=3))
    marks.append(
        Mark(
            "points",
            constant(centres)[glide("round")],
            "ink",
            symbol="ring",
            width=8,
            label=_("centre"),
        )
    )
    caption = _caption(
        _("find groups (k-means)"),
        _("points with no labels"),
        say("mean squared distance to a centre, {spread}", spread=Num(constant(spreads)[now], 3)),
    )
    figure = _plane(points, ("x₁", "x₂"), [])
    return Panel(
        "clusters",
        Answer(_("Unsupervised: clustering"), _("Groups of points")),
        figure,
        caption,
        marks,
        caption=caption,
    )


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
    mixed = constant(sources) @ learners.ROOM
    buttons: list[Item] = [
        Row([Sound(f"{name} {i + 1}", signals.part(i), learners.RATE) for i in (0, 1)])
        for name, signals in zip(names, (constant(sources), mixed, mixed @ W), strict=True)
    ]
    return Panel(
        "party",
        Answer(_("Unsupervised: the cocktail party"), _("Mixed sounds")),
        figure,
        caption,
        caption=caption,
    ), buttons


def scene(view: Settings, _table: Dataset) -> Scene:
    party, sounds = cocktail_party(view.whiten)
    now = position("round")
    tumours = _(
        "Tumours: Wisconsin Diagnostic Breast Cancer (Wolberg, Street and Mangasarian 1995; "
        "CC BY 4.0), from scikit-learn. Clusters and sounds are generated."
    )
    credits = [_(built_in()["houses"].source), tumours]
    more: list[Item] = [
        say(
            "<b>The cocktail party</b> takes the SVD of {formula}.",
            formula=tex(r"\sum_i \|x_i\|^2 x_i x_i^T"),
        ),
        Toggle("whiten", _("Whiten the recordings first"), view.whiten),
    ]
    return Scene(
        say(
            "A program learns when experience improves its performance at a task. Supervised "
            "learning is given the right answers; unsupervised learning finds structure without "
            "them."
        ),
        [regression(), classification(), clustering(), party],
        side=[
            Slider(
                "round",
                _("Round of k-means"),
                min(view.round, ROUNDS),
                list(range(ROUNDS + 1)),
                player=0.7,
            ),
            say(
                "Each round gives every point to its nearest centre, then moves each centre to "
                "the middle of its points."
            ),
            say("<b>Listen:</b> two sounds, mixed by two microphones and separated again."),
            *sounds,
            Fold(_("More"), more),
        ],
        tasks=[
            Task(
                "kinds/round",
                say("Press play, and watch the centres find the groups."),
                now >= ROUNDS,
            ),
            Task(
                "kinds/whiten",
                say("Under More, untick whitening: the sounds no longer part cleanly."),
                not view.whiten,
            ),
        ],
        folds=[Fold(_("Where the data comes from"), [wrap("muted", text) for text in credits])],
        numbers={
            "likeness": Named(_("Correlation with the sources"), Num(_party(view.whiten)[2], 5))
        },
        credits=credits,
    )
