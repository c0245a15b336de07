"""The valley as it rounds out, J with and without scaling, and the features' ranges."""

from dataclasses import replace

import numpy as np

from linreg_core.exact.closed_form import Descent
from linreg_core.exact.summary import Summary
from linreg_core.support.inputs import Floats
from linreg_core.support.numerals import brief, sub
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.plots import figures
from linreg_ui.plots.bowl import minimum_mark, where_theta_is
from linreg_ui.plots.steps import StepAxis
from linreg_ui.plots.window import CIRCLE, Window
from linreg_ui.runs.live_run import LiveRun
from linreg_ui.stage import Either, Live, Mark, Num, Panel, constant, markup, say, stack
from pages.scaling.blending import Stop, at_slider

FINE = 3.0  # the lecture's rule of thumb: the largest |x| is between 1/3 and 3
RINGS = (0.1, 0.25, 0.45, 0.7, 1, 1.35, 1.8)  # contours, as shares of the one through the start
FILLED = 0.62  # of the frame, by the way from the start to the minimum


def way_to_go(window: Window) -> Floats:
    return np.maximum(np.abs(window.centre), window.half / 100)


def stretch(window: Window) -> Floats:
    """How much each axis is magnified, so that a hair-thin valley still shows its zigzag."""
    way, half = way_to_go(window), window.half
    return np.asarray(np.maximum(np.minimum(way.max() / way, half.max() / half / 2), 1))


def valley_panel(
    stops: list[Stop], run: LiveRun, hops: Live, names: list[str], equal: bool
) -> Panel:
    """Its axes follow the scaling, so they carry no numbers."""
    windows = [stop.window for stop in stops]
    stretches = np.array([np.ones(2) if equal else stretch(window) for window in windows])
    zooms = FILLED * stretches / np.max(stretches * [*map(way_to_go, windows)], 1, keepdims=True)
    zoom, centre = at_slider(zooms), at_slider([window.centre for window in windows])
    outline = (
        constant(CIRCLE) @ at_slider([w.semi_axes * w.radius_at(w.centre) for w in windows]) * zoom
    )
    path = (run.thetas - centre) * zoom
    marks = [
        *(Mark("area", outline * radius, "shade") for radius in RINGS[:5]),
        *(Mark("path", outline * radius, "contour", width=1) for radius in RINGS),
        minimum_mark(np.zeros(2), _("minimum")),
        Mark("points", path[0], "path", symbol="ring", width=5, label=_("start")),
        *run.marks(path, hops=hops),
    ]
    titles = [f"{symbols(sub('θ', j + 1))} ({figures.short(name)})" for j, name in enumerate(names)]
    x, y = (figures.axis(title, (-1, 1), showticklabels=False, showgrid=False) for title in titles)
    most = at_slider(stretches.max(axis=1))
    stretched = say("One axis is stretched {times} times.", times=Num(most, 2))
    return Panel(
        "scaled",
        _("Contours of J"),
        figures.plane(x, y, equal=True),
        where_theta_is(run.theta, run.cost),
        marks,
        caption=markup(
            '<div class="one-line">{words}</div>',
            words=Either(most > 1.05, [_("Both axes have one scale."), stretched]),
        ),
        tall=True,
    )


def excess_panel(axis: StepAxis, raw: Descent, raw_run: LiveRun, run: LiveRun) -> Panel:
    """On a plain J axis, a stall just above the minimum would look like success."""
    top = max(float(raw.excess(0, 0)), raw.tolerance)
    level = [[0, raw.tolerance], [1, raw.tolerance]]
    marks = [Mark("line", level, "minimum", width=1.5, dashed=True, label=_("converged"))]
    for one, label in ((raw_run, _("unscaled")), (run, _("this scaling"))):
        marks += one.curve(axis.against(one.costs - raw.floor), label)
    figure = figures.plane(
        axis.spec, figures.axis("J − Jmin", (raw.tolerance / 10, top * 10), log=True)
    )
    summary = markup("J = {cost}", cost=run.cost)
    return Panel("cost", _("J above its minimum"), figure, summary, marks)


def range_panel(stops: list[Stop], data: Summary, names: list[str]) -> Panel:
    """Each feature's range, on an axis that is linear in −1 … 1 and logarithmic beyond."""
    ends = np.array([stop.scaler.apply(np.array([data.low[:2], data.high[:2]])) for stop in stops])
    largest = np.abs(ends).max(axis=1)
    judgement = (largest > FINE) + 2 * (largest < 1 / FINE)
    marks = [
        Mark(
            "area",
            np.column_stack([np.arcsinh([-r, -r, r, r]), [-1, 2, 2, -1]]),
            "minimum",
            opacity=0.1,
        )
        for r in (1, FINE)
    ]
    labels = []
    for j, name in enumerate(names):
        bar, kind = at_slider(ends[:, :, j]), at_slider(judgement[:, j])
        label = markup(
            "{name}: {low} … {high} {kind}",
            name=figures.short(name, 14),
            low=Num(bar[0], 3),
            high=Num(bar[1], 3),
            kind=Either(kind, [_("✓ fine"), _("(too wide)"), _("(too narrow)")]),
        )
        color = Either(kind, ["hypothesis", "divergence", "divergence"])
        bar_mark = Mark("path", stack(np.arcsinh(bar), 1.0 - j), color, width=7, symbol="dot")
        marks.append(replace(bar_mark, label=label, label_at=constant([0, 1.1 - j])))
        labels.append(label)
    low, high = np.arcsinh([min(ends.min(), -10), max(ends.max(), 10)])
    powers = 10.0 ** np.arange(0, 130, max(1, round((high - low) / 9)))
    ticks = np.concatenate([-powers, powers])
    ticks = ticks[np.abs(np.arcsinh(ticks)) <= max(-low, high)]
    texts = [brief(tick) for tick in ticks]
    x = figures.axis(
        _("value of the feature"),
        figures.padded(low, high, 0.05),
        tickvals=np.arcsinh(ticks),
        ticktext=texts,
    )
    figure = figures.plane(x, figures.axis("", (-0.5, 1.7), visible=False))
    summary = markup("{a}; {b}", a=labels[0], b=labels[1])
    return Panel("ranges", _("Ranges: within −3 … 3 is fine"), figure, summary, marks)
