"""Ticking the features of a fit."""

from dataclasses import dataclass

from linreg_core.features import MAX_FEATURES
from linreg_ui.data.dataset import Dataset, column_title
from linreg_ui.i18n import _
from linreg_ui.plots.figures import short
from linreg_ui.settings import View, entry
from linreg_ui.stage import Choice


@dataclass(frozen=True)
class FeatureSettings(View):
    features: tuple[str, ...] = entry(str, (), most=MAX_FEATURES, tied=True)


def feature_chips(view: View, table: Dataset, chosen: list[str]) -> Choice:
    options = [(name, short(column_title(table.units, name))) for name in table.candidates(view)]
    return Choice("features", _("Features"), chosen, options, "several")
