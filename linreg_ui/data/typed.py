"""From what is typed or pasted in the grid, or pointed at on the plot, to an edit."""

import csv
import io
import math
from collections.abc import Mapping, Sequence

import numpy as np

from linreg_core.messages import DataError
from linreg_ui.data.dataset import Dataset, Training
from linreg_ui.data.edits import Cell, Edit, place_of

BLANK_ROWS = 3  # under the last row of the grid, to type in
MOST_PASTED = 1_000_000  # characters


def typed_cells(table: Dataset, row: int, column: str, text: str, decimal: str) -> Edit:
    """One cell, or a block from a spreadsheet with that as its corner. It may add rows."""
    names = list(table.columns)
    unused = table.row_ids.unused
    below = table.length + unused - row  # its place, if it is one of the blank rows
    first = below if unused - 10 * BLANK_ROWS < row <= unused else place_of(table, row)
    if first is None or column not in names:
        raise DataError("That cell is no longer in the table.")
    names = names[names.index(column) :]
    cells = {}
    for place, texts in enumerate(_block(text), first):
        if len(texts) > len(names):
            raise DataError(
                "The pasted cells need {needed} columns, but the table has {left} "
                "from “{column}” on.",
                needed=len(texts),
                left=len(names),
                column=column,
            )
        known = place < table.length
        key = int(table.row_ids.of(np.array(place))) if known else unused + table.length - place
        pairs = zip(names, texts, strict=False)
        cells[key] = {name: _read(table, place, name, cell, decimal) for name, cell in pairs}
        _refuse_lone_dates(table, cells[key])
    return Edit(cells)


def _refuse_lone_dates(table: Dataset, row: Mapping[str, Cell]) -> None:
    """A fit uses the years that were made from the dates, which would stay as they were."""
    from linreg_tables.cells import YEAR_SUFFIX

    for name in row:
        if (years := name + YEAR_SUFFIX) in table.columns and years not in row:
            raise DataError(
                "Fits use “{years}”, not “{name}”, so type the year there. The table is as it was.",
                years=years,
                name=name,
            )


def _block(text: str) -> list[list[str]]:
    text = text.encode(errors="replace").decode().rstrip("\r\n")
    try:
        rows = list(csv.reader(io.StringIO(text[:MOST_PASTED], newline=""), delimiter="\t"))
    except csv.Error:
        raise DataError("That is too long for a cell.") from None
    return [row or [""] for row in rows or [[]]]


def _read(table: Dataset, place: int, name: str, text: str, decimal: str) -> Cell:
    from linreg_tables.cells import read_cell

    if name not in table.numeric:
        return text.strip()
    try:
        # The grid writes a point, so only a cell with a comma takes the file's decimal mark.
        return read_cell(text, decimal if "," in text else ".")
    except DataError as error:
        raise DataError(
            "Row {row}, “{column}”: {reason} The table is as it was.",
            row=f"{place + 1:,}",
            column=name,
            reason=error.message,
        ) from None


def pointed_at(training: Training, row: int, at: Sequence[float]) -> Edit:
    """A pointer is good to about a thousandth of the data's range."""
    spreads = training.summary.high - training.summary.low
    rounded = [
        round(float(value), 3 - math.floor(math.log10(spread or abs(value) or 1)))
        for value, spread in zip(at, spreads, strict=True)
    ]
    return Edit({row: dict(zip(training.names, rounded, strict=True))})
