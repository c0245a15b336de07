"""On a J that is not a bowl, the start decides where descent ends."""

from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.parts.hills_panels import Hike
from linreg_ui.stage import Scene, markup
from linreg_ui.state import View


def scene(view: View, table: Dataset) -> Scene:
    hike = Hike(view)
    why = _(
        "Linear regression never does this: its J is a convex bowl, so every minimum is global."
    )
    return Scene(
        _("Drag the start point, and α. Descent stops wherever the slope is 0."),
        hike.panels(),
        hike.verdict(),
        side=[
            hike.plan.alpha_slider(),
            hike.plan.step_slider(),
            hike.plan.steps_field(),
            markup("<b>{question}</b> {why}", question=_("And in linear regression?"), why=why),
        ],
    )
