"""The switch that makes a path cross its contours at right angles, and the reason."""

import numpy as np

from linreg_core.exact.bowl import Bowl
from linreg_ui.i18n import _
from linreg_ui.stage import Item, Num, Toggle, say, wrap
from linreg_ui.state import View


def equal_axes(view: View, bowl: Bowl) -> list[Item]:
    if not view.equal:
        reason = say(
            "The gradient is at right angles to a contour only when both axes have one scale."
        )
    elif bowl.singular:
        reason = say("One scale on both axes. This valley is level, so its contours never close.")
    else:
        reason = say(
            "One scale on both axes, so right angles are true. The contours are {ratio} times as "
            "long as they are wide.",
            ratio=Num(np.sqrt(bowl.condition), 3),
        )
    return [Toggle("equal", _("Equal axes"), view.equal), wrap("muted", reason)]
