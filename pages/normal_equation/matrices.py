"""The normal equation's matrices, with their sizes and their real numbers."""

from dataclasses import dataclass

from linreg_core.exact.summary import Summary
from linreg_core.model import design_matrix
from linreg_core.normal import normal_matrices
from linreg_core.support.inputs import Floats
from linreg_ui.data.dataset import Training
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.stage import Answer, Card, Named, Num, Readout, Words, grid, markup, say, wrap

SHOWN = 5  # rows or columns before a matrix is abridged


def _abridged(length: int) -> list[int | None]:
    return [*range(length)] if length <= SHOWN else [0, 1, 2, None, length - 1]


@dataclass(frozen=True)
class Matrix:
    size: str
    cells: list[list[Words]]

    @classmethod
    def of(cls, values: Floats) -> "Matrix":
        values = values.reshape(len(values), -1)
        rows, columns = values.shape
        cells: list[list[Words]] = [
            [
                "⋮" if i is None else "⋯" if j is None else Num(values[i, j])
                for j in _abridged(columns)
            ]
            for i in _abridged(rows)
        ]
        return cls(f"{rows:,} × {columns}", cells)

    def named(self, name: str) -> Words:
        label = markup(
            '<div class="formula">{name} =</div><div class="muted">{size}</div>',
            name=name,
            size=self.size,
        )
        return wrap("matrix", label, grid([], self.cells, ""))


def matrices_card(training: Training) -> Card:
    def known() -> dict[str, Matrix]:
        features, y = training.rows()
        X = design_matrix(features)
        values = (X, y, *normal_matrices(X, y))
        return dict(zip(("X", "y", "XᵀX", "Xᵀy"), map(Matrix.of, values), strict=True))

    shown = [matrix.named(name) for name, matrix in training.memo("matrices", known).items()]
    solution = Answer(Matrix.of(training.summary.bowl().minimum).named(symbols("θ")))
    return Card("matrices", _("The matrices"), [wrap("matrices", *shown, solution)], wide=True)


def rank(data: Summary) -> tuple[Readout, dict[str, Named]]:
    bowl = data.bowl()
    numbers = {
        "rank": Named(_("The rank of XᵀX"), Num(bowl.rank)),
        "size": Named(_("The size of XᵀX"), Num(bowl.parameters)),
        "m": Named(_("The number of examples"), Num(data.m, style="count")),
    }
    if bowl.singular:
        sentence = say(
            "XᵀX has {size} columns but rank <b>{rank}</b>, so it has no inverse.",
            size=bowl.parameters,
            rank=bowl.rank,
        )
    else:
        sentence = say(
            "XᵀX has {size} columns and rank <b>{rank}</b>, so it has an inverse.",
            size=bowl.parameters,
            rank=bowl.rank,
        )
    return Readout("rank", _("The rank of XᵀX"), sentence, answer=True), numbers
