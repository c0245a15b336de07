"""The table and the run as CSV."""

import codecs
import io

import pandas as pd
import pyarrow.csv

import linreg_core as lr
from linreg_ui.downloads.recipe import Recipe
from linreg_ui.parts.stops import step_stops

MOST_ROWS = 100_001  # of a run; a longer one is sampled as the Iteration slider is
FORMULA = r"^(\s*[=+\-@])"  # a spreadsheet would run such a cell, unless it starts with '


def delimited(frame: pd.DataFrame, separator: str = ",", header: bool = True) -> bytes:
    """Arrow writes ten times as fast as pandas, and lets other visitors' threads run."""
    text = io.BytesIO()
    options = pyarrow.csv.WriteOptions(include_header=header, delimiter=separator)
    pyarrow.csv.write_csv(pyarrow.Table.from_pandas(frame, preserve_index=False), text, options)
    return text.getvalue()


def _inert(texts: "pd.Series[str]") -> "pd.Series[str]":
    return texts.astype("str").str.replace(FORMULA, r"'\1", regex=True)


def table_csv(frame: pd.DataFrame) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    safe = frame.copy(deep=False)
    for name in frame.select_dtypes(exclude="number").columns:
        safe[name] = _inert(frame[name])
    safe.columns = pd.Index(_inert(pd.Series(frame.columns)))
    return codecs.BOM_UTF8 + delimited(safe)


def run_csv(recipe: Recipe) -> bytes:
    X, y = recipe.rows()
    run = lr.gradient_descent(
        X, y, recipe.alpha, recipe.steps, recipe.scaling, recipe.start, int(recipe.ddof)
    )
    history = run.history(None if run.steps < MOST_ROWS else step_stops(run.steps, 2000))
    return delimited(history)
