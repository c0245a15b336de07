"""The panels and readouts that compare raw features with scaled ones."""

from dataclasses import replace

import numpy as np

from linreg_core.exact.bowl import Bowl
from linreg_core.exact.closed_form import TOLERANCE
from linreg_core.exact.summary import Summary
from linreg_ui.i18n import _
from linreg_ui.parts import figures
from linreg_ui.parts.blend import Blend
from linreg_ui.parts.bowl_panels import contour_panel, minimum_mark
from linreg_ui.parts.run_panels import StepAxis
from linreg_ui.parts.track import ALPHA
from linreg_ui.parts.window import CIRCLE, CLOSED
from linreg_ui.stage import (
    Either,
    Field,
    Item,
    Live,
    Mark,
    Num,
    Panel,
    Row,
    Text,
    Words,
    grid,
    markup,
    say,
    stack,
    table,
)

FINE = 3.0  # the lecture's rule of thumb: the largest |x| is between 1/3 and 3


def _axis_names(names: list[str]) -> list[str]:
    return [f"{figures.sub('θ', j + 1)} ({figures.short(name)})" for j, name in enumerate(names)]


def raw_panel(blend: Blend, names: list[str]) -> Panel:
    track, equal = blend.raw_track, blend.view.equal
    panel = contour_panel(
        blend.raw.window, track.theta, track.marks(track.thetas), (), _axis_names(names), equal
    )
    return replace(
        panel, key="raw", title=_("Raw, on equal axes") if equal else _("Raw, stretched to fit")
    )


def scaled_panel(blend: Blend, names: list[str]) -> Panel:
    """Its axes follow the scaling, so they carry no numbers; the minimum does."""
    windows = [stop.window for stop in blend.stops]
    zoom, centre = (
        blend.each([s.zoom for s in blend.stops]),
        blend.each([w.centre for w in windows]),
    )
    outline = table(CIRCLE) @ blend.each([w.semi_axes * w.radius for w in windows]) * zoom
    marks = [Mark("area", outline * radius, "shade") for radius in CLOSED]
    marks += [Mark("path", outline * radius, "contour", width=1) for radius in (*CLOSED, 1.45, 2.2)]
    place = markup("({a}, {b})", a=Num(centre.part(0), 3), b=Num(centre.part(1), 3))
    marks += [
        replace(minimum_mark(np.zeros(2)), label=place),
        *blend.track.marks((blend.track.thetas - centre) * zoom),
    ]
    x, y = (
        figures.axis(n, (-1, 1), showticklabels=False, showgrid=False) for n in _axis_names(names)
    )
    summary = say("The minimum is at {place}.", place=place)
    return Panel(
        "scaled", _("Scaled, on equal axes"), figures.plane(x, y, equal=True), summary, marks
    )


def cost_panel(blend: Blend) -> Panel:
    """On a plain J axis, a stall just above the minimum would look like success."""
    axis, descent = StepAxis.of(blend.sweep.plan.ks), blend.raw.descent
    top = max(descent.gaps.sum(), blend.sweep.descent.gaps.sum())
    span = (top * TOLERANCE / 10, top * 30) if top else (-1, 1)
    marks = []
    for track, label in ((blend.raw_track, _("raw")), (blend.track, _("scaled"))):
        gaps = track.costs - descent.bowl.floor
        marks += track.marks(axis.against(gaps), label, dots=False)
    figure = figures.plane(axis.spec, figures.axis("J − Jmin", span, log=bool(top)))
    summary = say(
        "J is {raw} on raw features and {scaled} on scaled ones.",
        raw=blend.raw_track.cost,
        scaled=blend.track.cost,
    )
    return Panel("cost", _("J above its minimum"), figure, summary, marks)


def range_panel(blend: Blend, data: Summary, names: list[str]) -> Panel:
    """Each feature's range, on an axis that is linear in −1 … 1 and logarithmic beyond."""
    ends = np.array(
        [stop.scaler.apply(np.array([data.low[:2], data.high[:2]])) for stop in blend.stops]
    )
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
        bar, kind, height = blend.each(ends[:, :, j]), blend.each(judgement[:, j]), 1.0 - j
        label = markup(
            "{name}: {low} … {high} {kind}",
            name=figures.short(name, 14),
            low=Num(bar[0], 3),
            high=Num(bar[1], 3),
            kind=Either(kind, [_("✓ fine"), _("✕ too wide"), _("✕ too narrow")]),
        )
        color = Either(kind, ["hypothesis", "divergence", "divergence"])
        points = stack(blend.each(np.arcsinh(ends[:, :, j])), height)
        marks += [
            Mark("path", points, color, width=7, symbol="dot"),
            Mark("points", [0, height + 0.2], color, label=label),
        ]
        labels.append(label)
    low, high = np.arcsinh([min(ends.min(), -10), max(ends.max(), 10)])
    powers = 10.0 ** np.arange(0, 130, max(1, round((high - low) / 9)))
    ticks = np.concatenate([-powers, powers])
    ticks = ticks[np.abs(np.arcsinh(ticks)) <= max(-low, high)]
    figure = figures.plane(
        figures.axis(
            _("value of the feature"),
            figures.padded(low, high, 0.05),
            tickvals=np.arcsinh(ticks),
            ticktext=[figures.brief(t) for t in ticks],
        ),
        figures.axis("", (-0.5, 1.7), visible=False),
    )
    figure["layout"]["margin"]["l"] = 8
    summary = markup("{a}; {b}", a=labels[0], b=labels[1])
    return Panel("ranges", _("Ranges: aim for about −1 … 1"), figure, summary, marks)


def _facts(bowl: Bowl) -> list[float]:
    return [bowl.singular, np.sqrt(bowl.condition), bowl.condition, bowl.alpha_limit]


def _column(facts: Live, alpha: Live, needed: Live, diverges: Live) -> list[Words]:
    return [
        Either(facts[0], [markup("{ratio} : 1", ratio=Num(facts[1], 3)), "∞ : 1"]),
        Either(facts[0], [Num(facts[2], 3), "∞"]),
        Num(facts[3], 4),
        Num(alpha, 4),
        Either(diverges, [Num(needed, style="count"), _("diverges")]),
    ]


def comparison(blend: Blend) -> Text:
    needed = blend.raw.descent.steps_needed(blend.raw_alphas)
    raw_run = [table(v)[ALPHA] for v in (blend.raw_alphas, needed, np.isinf(needed))]
    raw = _column(table(_facts(blend.raw.descent.bowl)), *raw_run)
    facts = blend.each([_facts(stop.descent.bowl) for stop in blend.stops])
    scaled = _column(facts, blend.alpha, blend.needed, blend.diverges)
    names = [_("true shape"), _("condition no."), _("α limit"), "α", _("steps needed")]
    return grid(["", _("raw"), _("scaled")], list(zip(names, raw, scaled, strict=True)))


def scaler_fields(blend: Blend, names: list[str]) -> list[Item]:
    """μ and s as they stand. Typing one keeps the others, as a fifth stop of the slider."""
    shown = np.array([[s.scaler.shift, s.scaler.scale] for s in blend.stops])
    rounded = blend.each(np.vectorize(lambda v: float(f"{v:.6g}"))(shown))
    mu, s = rounded[0], rounded[1]
    sets = {"mu": mu, "s": s, "blend": 4, "alpha": None if blend.view.follow else blend.alpha}
    rows: list[Item] = []
    for j, name in enumerate(names):
        formula = markup(
            '<span class="formula">{x} = ({name} {mu}) / {s}</span>',
            x=figures.sub("x", j + 1),
            name=figures.short(name),
            mu=Num(mu[j] * -1, 6, "term"),
            s=Num(s[j], 6),
        )
        fields = [
            Field(key, figures.sub(symbol, j + 1), None, slot=j, shown=live, sets=sets)
            for key, symbol, live in (("mu", "μ", mu), ("s", "s", s))
        ]
        rows.append(Row([*fields, formula]))
    return rows
