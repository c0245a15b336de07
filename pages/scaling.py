"""Feature scaling rounds out a thin valley."""

from linreg_ui.data.dataset import Dataset, spoken
from linreg_ui.i18n import _
from linreg_ui.parts import blend_panels as panels
from linreg_ui.parts.blend import Blend, two_features
from linreg_ui.parts.switches import ddof_toggle
from linreg_ui.parts.verdict import verdict
from linreg_ui.stage import Choice, Fold, Item, Num, Row, Scene, Toggle, say, wrap
from linreg_ui.state import View


def scene(view: View, table: Dataset) -> Scene:
    training, data, names = two_features(view, table)
    blend = Blend(view, training, data)
    sweep, limit = blend.sweep, blend.each(blend.limits)
    switches: list[Item] = [
        Toggle("follow", _("Keep α at one share of each limit"), view.follow),
        Toggle("equal", _("Raw on equal axes"), view.equal),
        ddof_toggle(view),
    ]
    if others := [(name, spoken(table.units, name)) for name in table.candidates(view)[1:]]:
        cleared = dict.fromkeys(["mu", "s"])
        switches.append(
            Choice("second", _("Second feature"), training.name(1), others, "menu", sets=cleared)
        )
    notes = [
        say(
            "Aim for about −1 … 1. Ranges such as 0 … 3 or −2 … 0.5 are fine; ±100 and ±0.0001 "
            "are not."
        ),
        say(
            "Dividing by the maximum evens out the sizes but leaves a tilt, which subtracting μ "
            "removes. Correlated features stay elliptical under any scaling."
        ),
        say("σ is taken over m unless you tick the box. Octave's std takes it over m − 1."),
    ]
    return Scene(
        _("Drag Scaling from none to z-score, and watch the thin valley round out."),
        [
            panels.raw_panel(blend, names),
            panels.scaled_panel(blend, names),
            panels.cost_panel(blend),
            panels.range_panel(blend, data, names),
        ],
        verdict(blend.outcome, blend.needed, blend.alpha, limit, sweep.plan.steps),
        side=[
            blend.slider(),
            sweep.alpha_slider(shown=Num(blend.alpha, 12)),
            sweep.plan.step_slider(),
            sweep.settings(),
            panels.comparison(blend),
            Row(switches),
        ],
        footer=[
            *panels.scaler_fields(blend, names),
            wrap(
                "muted",
                say(
                    "θ₀ is held at its best value and only θ₁ and θ₂ descend. x₀ = 1 is never "
                    "scaled."
                ),
            ),
        ],
        folds=[Fold(_("The rule of thumb, and what scaling cannot do"), notes)],
        notices=training.notices,
    )
