"""Give every column a name of its own."""

import re
import unicodedata

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cells import SURE_POINT, is_number
from .grid import Grid
from .layout import Layout
from .limits import check_shape

is_index_name = re.compile(
    r"(.*[ _.])?(id|index|no|nr|number)\.?|(?-i:.*[a-z]I[Dd])|idx|i|obs(ervation)?"
    r"|rank|rows?(names)?|unnamed: 0|#|№|.*[编序学]号|番号",
    re.IGNORECASE,
).fullmatch


def align_header(grid: Grid, layout: Layout) -> list[str]:
    """The header's name for each column of the grid, whose blank margins are cut off."""
    cells = layout.header.cells if layout.header else []
    names = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in cells]
    names = [name.replace(SURE_POINT, ".") for name in names]
    check_shape(len(grid.lines), len(names))
    columns = grid.columns
    while len(columns) > len(names) and _is_empty(columns[-1]):
        columns.pop()
    # R and pandas print no name over the row labels.
    one_short = layout.header and layout.header.width + 1 == layout.width == len(columns)
    if one_short and _labels_rows(columns[0][:100].to_pylist()):
        names.insert(0, "")
    names += [""] * (len(columns) - len(names))
    columns += [pa.chunked_array([pa.repeat("", len(grid.lines))])] * (len(names) - len(columns))
    trim_margins(grid, names)
    return names


def trim_margins(grid: Grid, names: list[str]) -> None:
    for side in (0, -1):
        while len(names) > 1 and not names[side] and _is_empty(grid.columns[side]):
            del names[side], grid.columns[side]


def unique_names(given: list[str]) -> list[str]:
    """Empty names become "column 3", and repeated ones "x (2)"."""
    taken = set(given)
    names: list[str] = []
    for place, name in enumerate(given, 1):
        if not name or name in names:
            stem = name = name or f"column {place}"
            copy = 1
            while name in taken:
                copy += 1
                name = f"{stem} ({copy})"
            taken.add(name)
        names.append(name)
    return names


def numbers_the_rows(column: "pd.Series[float]", given_name: str, numeric_columns: int) -> bool:
    """Whether it counts from 0 or 1, and is not a variable such as "day" or the only x there is."""
    if not (is_index_name(given_name) or (not given_name and numeric_columns > 2)):
        return False
    values = column.to_numpy()
    return len(values) > 1 and values[0] in (0, 1) and bool(np.all(values[1:] == values[:-1] + 1))


def _is_empty(cells: pa.ChunkedArray) -> bool:
    return not pc.max(pc.binary_length(cells)).as_py()


def _labels_rows(cells: list[str]) -> bool:
    distinct = len(set(cells)) == len(cells)
    return distinct and (all(map(str.isdigit, cells)) or not any(map(is_number, cells)))
