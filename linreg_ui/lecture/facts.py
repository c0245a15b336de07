"""What is true of a view: the numbers in the lecture's answers, and the premises of its beats."""

from functools import cached_property

import numpy as np

import linreg_core as lr
from linreg_core.inputs import Floats
from linreg_core.normal import break_even
from linreg_core.other_models import hills, learners
from linreg_ui.data.built_in import built_in
from linreg_ui.parts.blend import Blend, two_features
from linreg_ui.parts.curves import ExactCurves
from linreg_ui.parts.figures import brief
from linreg_ui.parts.hills_panels import Hike
from linreg_ui.parts.matrices import System
from linreg_ui.state import View


class Facts:
    """The fact `run_needed` is the entry "needed" of the method `run`."""

    def __init__(self, view: View) -> None:
        self.view, self.table = view, built_in()[view.data or "houses"]
        self.training = self.table.training(view, view.features)
        self.X, self.y = self.training.rows()

    def __getitem__(self, name: str) -> object:
        group, _, fact = name.partition("_")
        return getattr(self, group)()[fact]

    def written(self, name: str) -> str:
        value = float(str(self[name]))
        text = f"{value:,.0f}" if 1000 <= abs(value) < 1e10 else brief(value, 4)
        return text.replace("-", "−", value < 0)

    def row(self) -> dict[str, object]:
        return {"m": len(self.y), "x": self.X[self.view.row, 0], "y": self.y[self.view.row]}

    def hand(self) -> dict[str, object]:
        return {"cost": lr.cost(self.X, self.y, [self.view.theta0 or 0, self.view.theta1 or 0])}

    def best(self) -> dict[str, object]:
        fit = lr.normal_equation(self.X, self.y)
        prediction = fit.predict(self.view.example or self.X[0])[0]
        return {"theta0": fit.theta[0], "theta1": fit.theta[1], "cost": fit.cost, "h": prediction}

    @cached_property
    def _run(self) -> lr.Run:
        view = self.view
        return lr.gradient_descent(
            self.X, self.y, view.alpha or 0, view.steps or 0, view.scaling or ""
        )

    def run(self) -> dict[str, object]:
        run = self._run
        lengths: Floats = np.linalg.norm(
            np.diff(run.descent.thetas(run.alpha, np.arange(32)), axis=0), axis=1
        )
        return {
            "alpha": run.alpha,
            "verdict": run.verdict,
            "zigzag": run.zigzag,
            "needed": run.steps_needed,
            "limit": run.alpha_limit,
            "first": lengths[0],
            "thirtieth": lengths[29],
            "shrinks": bool(np.all(np.diff(lengths) < 0)),
            "h": run.predict(self.view.example or self.X[0])[0],
        }

    def epsilon(self) -> dict[str, object]:
        descent = self._run.descent
        stop, gap = descent.epsilon_test(np.array([self._run.alpha]), np.array([self.view.epsilon]))
        percent = 100 * gap.item() / descent.bowl.floor
        return {"stop": stop.item(), "percent": round(percent), "misleads": percent >= 10}

    def hike(self) -> dict[str, object]:
        hike = Hike(self.view)
        index = int(np.searchsorted(hike.plan.alphas, hike.plan.alpha))
        ending = {hills.GLOBAL: "global", hills.LOCAL: "local"}.get(hike.endings[index])
        return {"ending": ending, "cost": round(hike.final_costs[index], 2)}

    def valley(self) -> dict[str, object]:
        sweep = Blend(self.view, *two_features(self.view, self.table)[:2]).sweep
        ratio = float(np.sqrt(sweep.descent.bowl.condition))
        needed = sweep.descent.steps_needed(sweep.plan.alpha)
        return {
            "ratio": float(f"{ratio:.3g}"),
            "needed": needed,
            "thin": ratio > 500,
            "round": ratio < 3,
        }

    def quadratic(self) -> dict[str, object]:
        theta = lr.normal_equation(lr.polynomial_features(self.X, 2), self.y).theta
        return {"falls": bool(theta[2] < 0), "top": -theta[1] / (2 * theta[2])}

    def split(self) -> dict[str, object]:
        curves, index = ExactCurves.of(self.training), self.view.degree - 1
        fitted, held = curves.training_costs, curves.held_out_costs
        overfits = bool(fitted[index] < fitted[1] and held[index] > 2 * held[1])
        return {"training": fitted[index], "held": held[index], "overfits": overfits}

    def lot(self) -> dict[str, object]:
        sides, y = self.table.training(self.view, ["frontage", "depth"]).rows()
        area, pair = (lr.normal_equation(X, y).cost for X in (sides.prod(axis=1), sides))
        return {"area": area, "pair": pair, "wins": area < pair}

    def system(self) -> dict[str, object]:
        features = self.table.candidates(self.view) if self.view.part == "few" else None
        bowl = System.of(self.table.training(self.view, features), self.view.part).data.bowl()
        return {"rank": bowl.rank, "size": bowl.parameters}

    def work(self) -> dict[str, object]:
        return {"crossing": break_even(np.array(self.view.rows), np.array(self.view.passes))}

    def party(self) -> dict[str, object]:
        sources = learners.sounds()
        mixed = sources @ learners.ROOM
        likeness = learners.likeness(sources, mixed @ learners.unmixer(mixed, self.view.whiten))
        return {"likeness": likeness, "separated": likeness >= 0.99}
