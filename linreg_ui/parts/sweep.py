"""The run for every stop of the α slider."""

from functools import cached_property

import numpy as np

from linreg_core.inputs import Floats
from linreg_core.exact.closed_form import Descent
from linreg_ui.i18n import _
from linreg_ui.parts import stops
from linreg_ui.parts.plan import Plan
from linreg_ui.parts.track import Track
from linreg_ui.stage import Button, Row, Slider, Words
from linreg_ui.state import View

DEFAULT_STEPS = 400


class Sweep:
    """Batch descent from one start, for every α on the slider."""

    def __init__(
        self,
        view: View,
        descent: Descent,
        steps: int = DEFAULT_STEPS,
        share: float = 0.07,
        runs: int = 1,
        on_ladder: bool = True,
    ) -> None:
        """Until chosen, α is about this share of its limit, at which steps can be told apart."""
        limit = descent.bowl.alpha_limit
        self.descent = descent
        usual = stops.nearest(stops.ladder(limit), share * limit) if on_ladder else share * limit
        self.plan = Plan.of(view, limit, usual, steps, runs * descent.bowl.rank)
        self.needed = descent.steps_needed(self.plan.alphas)
        self.best = float(self.plan.alphas[np.argmin(self.needed)])

    @cached_property
    def track(self) -> Track:
        return Track.of(self.descent, self.plan.alphas, self.plan.ks)

    def alpha_slider(self, shown: Words | None = None) -> Slider:
        best = (self.best, _("fastest"), "minimum")
        limit = (self.descent.bowl.alpha_limit, _("limit"), "divergence")
        return self.plan.alpha_slider(best, limit, shown=shown)

    def settings(self) -> Row:
        good = Button(_("Set a good α"), {"alpha": self.best}, local=True)
        return Row([good, self.plan.steps_field()])


def paired_alphas(alphas: Floats, factor: Floats | float) -> Floats:
    """The same shares of a limit `factor` times as large, rounded to what is shown."""
    paired = np.clip(alphas * np.clip(factor, 1e-200, 1e200), 1e-300, 1e100)
    return np.where(np.equal(factor, 1), alphas, [float(f"{alpha:.3g}") for alpha in paired])
