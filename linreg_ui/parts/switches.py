"""The controls for features and scaling that several pages share."""

from linreg_core.scaling import SCALINGS
from linreg_ui.data.dataset import Dataset, spoken
from linreg_ui.i18n import _
from linreg_ui.parts.figures import short
from linreg_ui.stage import Choice, Either, Slider, Tick, Toggle, position, setting
from linreg_ui.state import View


def feature_chips(view: View, table: Dataset, chosen: list[str]) -> Choice:
    options = [(name, short(spoken(table.units, name))) for name in table.candidates(view)]
    cleared = dict.fromkeys(["example", "ridge"])
    return Choice("features", _("Features"), chosen, options, "several", sets=cleared)


def scaling_names(view: View) -> list[str]:
    zscore = _("z-score (σ over {m})", m="m − 1" if view.ddof else "m")
    return [_("none"), _("÷ max"), _("mean normalisation"), zscore]


def ddof_toggle(view: View) -> Toggle:
    return Toggle("ddof", _("σ over m − 1"), view.ddof)


def scaling_ticks(every: int = 1) -> list[Tick]:
    names = [_("none"), _("÷ max"), _("mean"), _("z-score")]
    return [Tick(i * every, name) for i, name in enumerate(names)]


def scaling_slider(view: View, scaling: str) -> Slider:
    """It pins α, so that the same α is seen to fail or succeed."""
    return Slider(
        "scaling",
        _("Scaling"),
        scaling,
        SCALINGS,
        ticks=scaling_ticks(),
        shown=Either(position("scaling"), scaling_names(view)),
        eager=True,
        sets={"alpha": setting("alpha"), "blend": None},
    )
