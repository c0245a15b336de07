"""The normal equation's matrices with their real numbers, and two ways to make them singular."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg_core.inputs import Floats
from linreg_core.normal import normal_matrices
from linreg_core.exact.summary import Summary, summarise
from linreg_ui.data.dataset import Training
from linreg_ui.i18n import _
from linreg_ui.stage import Card, Num, Text, Words, grid, markup, say, wrap

SHOWN = 5  # rows or columns before a matrix is abridged
FEET = 3.28  # in a metre


def _abridged(length: int) -> list[int | None]:
    return [*range(length)] if length <= SHOWN else [0, 1, 2, None, length - 1]


def _cells(values: Floats) -> list[list[Words]]:
    values = values.reshape(len(values), -1)
    return [
        [
            "⋮" if i is None else "⋯" if j is None else Num(values[i, j])
            for j in _abridged(values.shape[1])
        ]
        for i in _abridged(len(values))
    ]


@dataclass(frozen=True, eq=False)
class System:
    data: Summary
    matrices: dict[str, list[list[Words]]]

    @classmethod
    def of(cls, training: Training, case: str) -> "System":
        """`twin` adds the first feature in another unit; `few` keeps only n rows."""
        X, y = training.rows()
        names = list(training.columns.columns[:-1])
        if case == "twin":
            twin = "m²" if names[0] == "size" else f"{names[0]} / {FEET}²"
            X, names = np.insert(X, 1, X[:, 0] / FEET**2, axis=1), [names[0], twin, *names[1:]]
        elif case == "few":
            X, y = X[: len(names)], y[: len(names)]
        data = (
            summarise(pd.DataFrame(X, columns=names, copy=False), y)
            if case in ("twin", "few")
            else training.summary
        )
        design, gram, moments = normal_matrices(X, y)
        theta = "θ = pinv(XᵀX) Xᵀy" if data.slopes.singular else "θ = (XᵀX)⁻¹Xᵀy"
        shown = {"X": design, "y": y, "XᵀX": gram, "Xᵀy": moments, theta: data.bowl().minimum}
        return cls(data, {name: _cells(values) for name, values in shown.items()})

    def card(self) -> Card:
        matrices = (
            wrap(
                "matrix",
                markup('<span class="formula">{name} =</span>', name=name),
                grid([], cells, ""),
            )
            for name, cells in self.matrices.items()
        )
        return Card("matrices", _("The matrices"), wrap("matrices", *matrices), wide=True)

    def rank(self) -> Text:
        bowl = self.data.bowl()
        if bowl.singular:
            return say(
                "XᵀX has rank <b>{rank}</b> of {size} and an infinite condition number: it has no "
                "inverse.",
                rank=bowl.rank,
                size=bowl.parameters,
            )
        return say(
            "XᵀX has full rank <b>{rank}</b> and condition number <b>{condition}</b>.",
            rank=bowl.rank,
            condition=Num(bowl.condition, 3),
        )
