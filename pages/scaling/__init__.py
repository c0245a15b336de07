"""Feature scaling rounds out a thin valley."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_core.exact.summary import Summary
from linreg_core.features import polynomial_features
from linreg_core.scaling import SCALINGS, Scaler, fit_scaler
from linreg_core.support.numerals import sub
from linreg_ui.data.dataset import Dataset, Training, column_title
from linreg_ui.i18n import _
from linreg_ui.plots.figures import short
from linreg_ui.plots.steps import StepAxis
from linreg_ui.runs.live_run import ALPHA, ALPHA_STOP, LiveRun
from linreg_ui.runs.settings import RunSettings
from linreg_ui.runs.sliders import RunSliders, ddof_toggle, scaling_names, scaling_ticks
from linreg_ui.runs.stops import alpha_stops
from linreg_ui.runs.verdict import Verdict
from linreg_ui.settings import ANY, HUGE, Number, entry, flag
from linreg_ui.stage import (
    Choice,
    Either,
    Field,
    Fold,
    Item,
    Named,
    Num,
    Readout,
    Row,
    Scene,
    Slider,
    Task,
    Tick,
    Toggle,
    at_stop,
    constant,
    markup,
    position,
    say,
    unchanged,
    where,
    wrap,
)
from pages.scaling import panels
from pages.scaling.blending import BETWEEN, Stop, at_slider, live_descent, stops_through

STEPS = 50
NUMBERED = 5  # first hops of a zigzag


@dataclass(frozen=True)
class Settings(RunSettings):
    blend: float | None = entry(Number(0, len(SCALINGS)))
    follow: bool | None = entry(flag)  # by default, unless α is given
    equal: bool = entry(flag, False)
    second: str | None = entry(str, tied=True)
    mu: tuple[float, ...] | None = entry(ANY, most=2, tied=True)
    s: tuple[float, ...] | None = entry(Number(1 / HUGE, HUGE), most=2, tied=True)


def two_features(view: Settings, dataset: Dataset) -> tuple[Training, Summary, list[str]]:
    """x and a second feature. A table with only one gives x and x²."""
    first, *others = dataset.candidates(view)
    names = [first, view.second] if view.second in others else [first, *others[:1]]
    training = dataset.training(view, names)
    names = [column_title(dataset.units, name) for name in names]
    if len(names) == 2:
        return training, training.summary, names
    squared = training.summary_of("squared", lambda X: polynomial_features(X, 2))
    return training, squared, [names[0], f"{names[0]}²"]


def blend_slider(count: int, here: int) -> Slider:
    names = [*scaling_names(), _("typed")]
    ticks = [*scaling_ticks(BETWEEN), Tick(len(SCALINGS) * BETWEEN, names[-1])]
    shown = [
        _("towards {name}", name=ticks[i // BETWEEN + 1].label)
        if i % BETWEEN
        else names[i // BETWEEN]
        for i in range(count)
    ]
    values = [i / BETWEEN for i in range(count)]
    ticks = [tick for tick in ticks if tick.at < count]
    return Slider(
        "blend",
        _("Scaling"),
        values[here],
        values,
        ticks=ticks,
        shown=Either(position("blend"), shown),
    )


def scaler_fields(stops: list[Stop], names: list[str]) -> list[Item]:
    """μ and s as they stand. Typing one keeps the others, as a fifth stop of the slider."""
    exact = np.array([[stop.scaler.shift, stop.scaler.scale] for stop in stops])
    rounded = at_slider(np.vectorize(lambda v: float(f"{v:.6g}"))(exact))
    mu, s = rounded[0], rounded[1]
    sets = {"mu": mu, "s": s, "blend": len(SCALINGS)}
    rows: list[Item] = []
    for j, name in enumerate(names):
        formula = markup("{x} = ({name} − μ) / s", x=sub("x", j + 1), name=short(name))
        fields = [
            Field(key, sub(symbol, j + 1), None, slot=j, shown=live, sets=sets)
            for key, symbol, live in (("mu", "μ", mu), ("s", "s", s))
        ]
        rows += [wrap("formula", formula), Row(fields)]
    return rows


def scene(view: Settings, dataset: Dataset) -> Scene:
    training, data, names = two_features(view, dataset)
    scalers = [fit_scaler(data, scaling, view.ddof) for scaling in SCALINGS]
    scalers += [Scaler(np.array(view.mu), np.array(view.s))] if view.mu and view.s else []
    key, steps = ("blend", view.ddof, view.mu, view.s), view.steps or STEPS
    stops = training.memo(key, lambda: stops_through(data, scalers))
    suitable = training.memo((key, steps), lambda: [stop.suitable_alpha(steps) for stop in stops])
    blend = SCALINGS.index(view.scaling or "none") if view.blend is None else view.blend
    here = min(round(blend * BETWEEN), len(stops) - 1)
    alphas = alpha_stops(*(stop.descent.limit for stop in stops))
    sliders = RunSliders.of(view, alphas, suitable[here], STEPS)
    descent, raw = live_descent(stops), stops[0].descent

    slider = blend_slider(len(stops), here)
    following = view.alpha is None if view.follow is None else view.follow
    if following:
        alpha, raw_alpha, known = at_slider(suitable), constant(suitable[0]), constant(1)
        needed = at_slider(
            [s.descent.steps_needed(a) for s, a in zip(stops, suitable, strict=True)]
        )
    else:
        alpha = raw_alpha = ALPHA
        needed = constant(stops[here].descent.steps_needed(sliders.alphas))[ALPHA_STOP]
        known = at_stop("alpha") & unchanged("blend")
        slider = replace(slider, sets={"alpha": ALPHA})
    run = LiveRun.exact(descent, sliders.ks, alpha)
    raw_run = LiveRun.exact(raw, sliders.ks, raw_alpha, "residual")
    verdict = Verdict(descent, alpha, steps, needed, known)

    conditions = np.array([stop.window.bowl.condition for stop in stops])
    ratio, singular = Num(at_slider(np.sqrt(conditions)), 3), at_slider(np.isinf(conditions))
    thin = say("The valley is <b>{ratio}</b> times as long as it is wide.", ratio=ratio)
    shape = Either(singular, [thin, _("The valley is level along its length.")])
    follow = Toggle(
        "follow",
        _("Choose a suitable α for each scaling"),
        following,
        sets={"alpha": alpha},
    )
    others = [(name, column_title(dataset.units, name)) for name in dataset.candidates(view)[1:]]
    second = Choice(
        "second",
        _("Second feature"),
        training.names[1],
        others,
        "menu",
        sets={"mu": None, "s": None},
    )
    condition = say("The condition number of XᵀX is {value}.", value=Num(at_slider(conditions), 3))
    more = [
        *[second] * bool(others),
        *scaler_fields(stops, names),
        Toggle("equal", _("Equal axes"), view.equal),
        ddof_toggle(view),
        Either(singular, [condition, ""]),
    ]
    notes = [
        say(
            "Aim for about −1 … 1. Ranges such as 0 … 3 or −2 … 0.5 are fine; ±100 and ±0.0001 "
            "are not."
        ),
        say(
            "Dividing by the maximum evens out the sizes but leaves a tilt, which subtracting μ "
            "removes. Correlated features stay elliptical under any scaling."
        ),
        say("x₀ = 1 is never scaled."),
        say(
            "A suitable α is the smallest that converges within the run. A thin valley has none, "
            "and gets 90% of its limit."
        ),
    ]
    hops = where(run.diverges, run.hops, descent.zigzags(alpha) * NUMBERED)
    return Scene(
        say(
            "When one feature is in thousands and another in ones, J is a long thin valley. "
            "Descent hops from wall to wall and hardly moves along it. Scaling rounds the valley "
            "out."
        ),
        [
            panels.valley_panel(stops, run, hops, names, view.equal),
            panels.excess_panel(StepAxis.of(sliders.ks), raw, raw_run, run),
            panels.range_panel(stops, data, names),
        ],
        verdict.sentence(_("θ₀ is held at its best.")),
        side=[
            slider,
            Readout("shape", _("The valley's shape"), wrap("two-lines", shape)),
            sliders.step_slider(),
            follow,
            *[sliders.alpha_slider()] * (not following),
            sliders.steps_field(),
            wrap(
                "muted",
                say(
                    "Only θ₁ and θ₂ descend here, so that the map shows the whole problem. When "
                    "θ₀ descends too, α may have to be smaller."
                ),
            ),
            Fold(_("More"), more),
        ],
        tasks=[
            Task("scaling/round", say("Drag Scaling until descent converges."), verdict.converged),
            Task("scaling/own", say("Untick the suitable α, and choose your own."), not following),
        ],
        folds=[Fold(_("The rule of thumb, and what scaling cannot do"), notes)],
        notices=training.notices,
        numbers=verdict.numbers | {"ratio": Named(_("The valley's length over its width"), ratio)},
    )
