"""One step of descent under the magnifying glass, and the classic way to get it wrong."""

import numpy as np

from linreg_core.exact.bowl import Bowl
from linreg_core.loop import MAX_LOOP_STEPS, descend, sequential_gradient
from linreg_ui.i18n import _
from linreg_ui.parts.bowl_panels import live_gradient
from linreg_ui.parts.figures import sub
from linreg_ui.parts.sweep import Sweep
from linreg_ui.parts.track import ALPHA, GLIDE, Track
from linreg_ui.stage import Mark, Num, Text, markup, say, setting, table, wrap


def worked_step(bowl: Bowl, track: Track) -> Text:
    alpha, gradient = setting("alpha"), live_gradient(bowl, track.theta)
    after = track.theta - gradient * alpha
    lines = [
        markup(
            "temp{j} = {name} − α · ∂J/∂{name2} = {theta} − {alpha} × {slope} = <b>{temp}</b>",
            j=str(j),
            name=sub("θ", j),
            name2=sub("θ", j),
            theta=track.theta.part(j),
            alpha=alpha,
            slope=Num(gradient.part(j), style="factor"),
            temp=after.part(j),
        )
        for j in (0, 1)
    ]
    lines.append(
        say(
            "Step {next}: θ₀ := temp0 and θ₁ := temp1, together. It is {length} long; the first "
            "was {first}.",
            next=Num(setting("step") + 1, style="count"),
            length=Num(gradient.length() * alpha, 3),
            first=Num(live_gradient(bowl, track.thetas[0]).length() * alpha, 3),
        )
    )
    return wrap("worked", *(wrap("formula", line) for line in lines))


def sequential_path(sweep: Sweep) -> Mark:
    """The same run with θ₀ overwritten before θ₁'s slope is taken."""
    plan, descent = sweep.plan, sweep.descent
    alphas = plan.alphas[:, None]
    starts = np.tile(descent.start, (len(alphas), 1))
    ks = np.minimum(plan.ks, MAX_LOOP_STEPS)
    thetas = descend(sequential_gradient(descent.bowl, alphas), starts, alphas, ks[-1])[:, ks]
    with np.errstate(over="ignore"):
        path = table(thetas.astype(np.float32))[ALPHA]
    return Mark(
        "path", path, "residual", upto=GLIDE, dashed=True, label=_("sequential"), label_at=path[1]
    )


def sequential_note(bowl: Bowl, steps: int) -> Text:
    centred = abs(bowl.root[0, 1]) <= 1e-12 * np.linalg.norm(bowl.root[:, 1])
    if centred:
        return say("The paths coincide: x has mean 0 here, so θ₁'s slope does not depend on θ₀.")
    if steps > MAX_LOOP_STEPS:
        return say("The dashed path needs the loop, so it stops at step 2,000.")
    return say("Dashed: θ₁'s slope is taken at the new θ₀, so a step is not along the gradient.")
