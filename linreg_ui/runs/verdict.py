"""Where a run stands at the step on screen: a sentence, and numbers that a lesson can quote."""

from dataclasses import dataclass

from linreg_core.exact.closed_form import Descent
from linreg_ui.i18n import _
from linreg_ui.runs.live_run import STEP
from linreg_ui.stage import Answer, Either, Live, Named, Num, Words, headline, markup, where


@dataclass(frozen=True, eq=False)
class Verdict:
    descent: Descent  # live
    alpha: Live
    steps: int
    needed: Live  # steps to converge, which only Python can find
    known: Live  # whether `needed` is for this α and start

    @property
    def converged(self) -> Live:
        near: Live = self.descent.excess(self.alpha, STEP) <= self.descent.tolerance
        return near & ~self.diverges

    @property
    def diverges(self) -> Live:
        diverges: Live = self.descent.diverges(self.alpha)
        return diverges

    @property
    def slow(self) -> Live:
        """Not converged by the last step."""
        slow: Live = self.descent.excess(self.alpha, self.steps) > self.descent.tolerance
        return slow

    @property
    def numbers(self) -> dict[str, Named]:
        return {
            "alpha": Named(_("Learning rate α"), Num(self.alpha, 6)),
            "step": Named(_("Step"), Num(STEP, style="count")),
            "cost": Named(_("J at this step"), Num(self.descent.costs(self.alpha, STEP))),
            "minimum": Named(_("The minimum of J"), Num(self.descent.floor)),
            "limit": Named(_("The limit of α"), Num(self.descent.limit, 4)),
            "needed": Named(_("Steps needed"), Num(self.needed, style="count")),
        }

    def sentence(self, scaling: Words = "") -> Words:
        descent, alpha = self.descent, self.alpha
        said: dict[str, Words] = {name: named.number for name, named in self.numbers.items()}
        said["needed"] = Either(self.known, ["…", said["needed"]])
        said["zigzag"] = Either(descent.zigzags(alpha), ["", _("It zigzags across the valley.")])

        def filled(template: str) -> Words:
            return markup(template, **{k: v for k, v in said.items() if f"{{{k}}}" in template})

        on_its_way = _("J = {cost} at step {step}. α = {alpha} needs {needed} steps. {zigzag}")
        arrived = _("at step {needed}, with α = {alpha}. J = {cost}. {zigzag}")
        past = _("α = {alpha} is above the limit {limit} for this data. Each hop is wider.")
        at_limit = _("α = {alpha} is exactly the limit, so θ bounces for ever.")
        sentences = [
            headline("hypothesis", _("On its way:"), filled(on_its_way)),
            headline("path", _("Slow:"), filled(on_its_way)),
            headline("minimum", _("✓ Converged"), filled(arrived)),
            headline("divergence", _("✕ Diverges:"), filled(past)),
            headline("divergence", _("✕ Diverges:"), filled(at_limit)),
        ]
        outcome = where(
            self.diverges, 3 + descent.bounces(alpha), where(self.converged, 2, self.slow)
        )
        bare = filled(_("J = {cost} at step {step}, with α = {alpha}."))
        whole = Answer(Either(outcome, sentences), bare)
        return markup('{whole} <span class="muted">{scaling}</span>', whole=whole, scaling=scaling)
