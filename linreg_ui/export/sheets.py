"""The table and the run as CSV, a piece at a time."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.util import find_spec

import numpy as np

import linreg_core as lr
from linreg_ui.notation import notation
from linreg_ui.runs.recipe import Recipe
from linreg_ui.runs.stops import step_stops

MOST_STEPS = 100_000  # of a run; a longer one is sampled as the Iteration slider is
SAMPLED = 2000
PIECE = 100_000  # cells
FORMULA = re.compile(r"\s*[=+\-@]")  # a spreadsheet would run such a cell, unless it starts with '


def _plainly(rows: Sequence[Sequence[object]], separator: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue().encode(errors="replace")


def _with_python(columns: Sequence[np.ndarray], separator: str) -> bytes:
    def cell(value: object) -> object:
        if not isinstance(value, float):
            return value
        return None if np.isnan(value) else repr(value).removesuffix(".0")

    cells = [map(cell, column.tolist()) for column in columns]
    return _plainly(list(zip(*cells, strict=True)), separator)


def _with_arrow(columns: Sequence[np.ndarray], separator: str) -> bytes:
    """Ten times as fast, and other visitors' threads run meanwhile. A browser has no Arrow."""
    import pyarrow.csv

    arrays = [pyarrow.array(column, from_pandas=True) for column in columns]  # NaN is a gap
    text = io.BytesIO()
    options = pyarrow.csv.WriteOptions(include_header=False, delimiter=separator)
    pyarrow.csv.write_csv(pyarrow.table(arrays, names=[""] * len(arrays)), text, options)
    return text.getvalue()


def _inert(text: str) -> str | None:
    return f"'{text}" if FORMULA.match(text) else text or None


def _safe(column: np.ndarray) -> np.ndarray:
    return column if column.dtype.kind in "fi" else np.array([*map(_inert, column)], object)


def _pieces(rows: int, width: int) -> Iterator[slice]:
    size = max(PIECE // width, 1)
    return (slice(first, first + size) for first in range(0, rows, size))


def delimited(columns: Sequence[np.ndarray], separator: str = ",") -> Iterator[bytes]:
    rows = len(columns[0])
    write = _with_arrow if rows * len(columns) > 10_000 and find_spec("pyarrow") else _with_python
    for piece in _pieces(rows, len(columns)):
        yield write([_safe(column[piece]) for column in columns], separator)


def table_csv(table: Mapping[str, np.ndarray]) -> Iterator[bytes]:
    """Names and rows alone: a credit among them would upset NumPy, pandas or Octave."""
    yield codecs.BOM_UTF8 + _plainly([[*map(_inert, table)]])  # without it Excel misreads UTF-8
    yield from delimited(list(table.values()))


def run_length(recipe: Recipe) -> int:
    return recipe.steps + 1 if recipe.steps <= MOST_STEPS else SAMPLED


def run_csv(recipe: Recipe) -> Iterator[bytes]:
    X, y = recipe.rows()
    run = lr.gradient_descent(
        X, y, recipe.alpha, recipe.steps, recipe.scaling, recipe.start, int(recipe.ddof)
    )
    n = len(run.theta) - 1
    if notation.get() == "theta":
        names = [f"theta{j}" for j in range(n + 1)]
    else:
        names = ["b", *(["w"] if notation.get() == "w" else [f"w{j + 1}" for j in range(n)])]
    yield _plainly([["step", *names, "J"]])
    steps = np.arange(run.steps + 1) if run.steps <= MOST_STEPS else step_stops(run.steps, SAMPLED)
    for piece in _pieces(len(steps), n + 3):
        with np.errstate(over="ignore", invalid="ignore"):
            thetas = run.scaler.to_original(run.descent.thetas(run.alpha, steps[piece]))
        yield from delimited([steps[piece], *thetas.T, run.descent.costs(run.alpha, steps[piece])])
