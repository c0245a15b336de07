"""Changes to a table. Each makes a new table that remembers the one before, for Undo."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from linreg_core.messages import DataError
from linreg_tables import MAX_ROWS
from linreg_ui.data.catalogue import find_table
from linreg_ui.data.dataset import Dataset, Memo
from linreg_ui.settings import forget
from linreg_ui.topics import OWN_DATA
from linreg_ui.visit import Visit


def keep_edited(visit: Visit, table: Dataset, frame: pd.DataFrame) -> None:
    if frame.empty:
        raise DataError("A table needs at least one row.")
    if len(frame) > MAX_ROWS:
        raise DataError("A table holds at most {rows} rows.", rows=f"{MAX_ROWS:,}")
    previous = visit.view.data or OWN_DATA.data
    edited = replace(
        table, frame=frame.reset_index(drop=True), source="", previous=previous, memo=Memo()
    )
    visit.use(edited, same_columns=True)


def _rounded(at: Sequence[float], spreads: np.ndarray) -> list[float]:
    """A pointer is good to about a thousandth of the data's range."""
    digits = [
        3 - int(np.floor(np.log10(spread or abs(v) or 1)))
        for v, spread in zip(at, spreads, strict=True)
    ]
    return [round(float(v), d) for v, d in zip(at, digits, strict=True)]


def apply(visit: Visit, table: Dataset, name: str, at: Sequence[float] = ()) -> None:
    """One action from the plot on the data page."""
    visit.view = forget(visit.view, "to")
    if name == "undo":
        before = replace(visit.view, data=table.previous)
        try:
            find_table(visit.visitor, before, OWN_DATA)
        except DataError:
            raise DataError("Earlier versions of this table have been let go.") from None
        visit.view = before if table.previous else visit.view
        return
    training, frame = table.training(visit.view), table.frame.copy(deep=False)
    row = int(training.drawn_rows[min(visit.view.row, len(training.drawn_rows) - 1)])
    if name == "delete":
        if training.summary.m == 1:
            raise DataError("A table needs at least one row.")
        frame = frame.drop(index=row)
    else:
        values = _rounded(at, training.summary.high - training.summary.low)
        point = dict(zip(training.columns.columns, values, strict=True))
        if name == "add":
            row, frame = len(frame), frame.reindex(range(len(frame) + 1))
            visit.view = replace(visit.view, row=len(training.drawn_rows))
        for column, value in point.items():
            frame.loc[row, column] = value
    keep_edited(visit, table, frame)
