"""The table and the run as CSV."""

import pandas as pd

import linreg_core as lr
from linreg_ui.downloads.recipe import Recipe
from linreg_ui.parts.stops import step_stops

MOST_ROWS = 100_001  # of a run; a longer one is sampled as the Iteration slider is
FORMULA = r"^(?=\s*[=+\-@])"  # a spreadsheet would run such a cell, unless it starts with '


def table_csv(frame: pd.DataFrame) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    safe = frame.copy(deep=False)
    for name in frame.select_dtypes(exclude="number").columns:
        safe[name] = frame[name].astype(object).replace(FORMULA, "'", regex=True)
    safe.columns = pd.Index(
        pd.Series(frame.columns, dtype=object).replace(FORMULA, "'", regex=True)
    )
    return safe.to_csv(index=False).encode("utf-8-sig", errors="replace")


def run_csv(recipe: Recipe) -> bytes:
    X, y = recipe.rows()
    run = lr.gradient_descent(
        X, y, recipe.alpha, recipe.steps, recipe.scaling, recipe.start, int(recipe.ddof)
    )
    history = run.history(None if run.steps < MOST_ROWS else step_stops(run.steps, 2000))
    return history.to_csv(index=False).encode()
