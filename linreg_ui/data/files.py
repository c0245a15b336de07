"""From files to a table. Only `read_files` needs pandas, and it loads that on first use."""

import io
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from linreg_core.messages import DataError, Message
from linreg_ui.data.dataset import TEXT, Dataset

if TYPE_CHECKING:
    import pandas as pd

    from linreg_tables import Reading, Table

SMALL = 2**20  # bytes; so short a file does not queue behind a long one
_SLICE = 50_000  # cells of text converted at a time, so that other threads get their turn
# A reading takes several times its file's size in memory, so there is one of each kind at a time.
_TURNS = {small: threading.Lock() for small in (True, False)}


@dataclass(frozen=True, eq=False)
class Origin:
    """Where a table came from, and how it was read."""

    name: str
    # By file name. Every reading shares this, and it is emptied when memory runs short.
    contents: dict[str, bytes]
    options: Mapping[str, Any] = field(default_factory=dict)  # the guesses that were overruled
    reading: "Reading | None" = None
    notes: tuple[Message, ...] = ()
    refusal: Message | None = None  # why it gave no table


def dataset_of(title: str, table: "Table") -> Dataset:
    """Raises `DataError` if the table has no x and y."""
    preferred = (*table.feature_columns, table.default_columns[1])
    columns = {str(name): _array(column) for name, column in table.frame.items()}
    return Dataset(title, columns, preferred=preferred)


def _array(column: "pd.Series[Any]") -> np.ndarray:
    if column.dtype.kind == "f":
        return column.to_numpy(float)
    cells = np.empty(len(column), TEXT)
    for start in range(0, len(column), _SLICE):
        cells[start : start + _SLICE] = column.iloc[start : start + _SLICE].fillna("").tolist()
    return cells


def read_files(origin: Origin) -> tuple[Origin, Dataset | None]:
    """The table, if there is one, and the origin with what the reader had to say."""
    import pyarrow

    from linreg_tables import read_table

    contents = dict(origin.contents)
    if not contents:
        raise DataError("The file has been let go to free memory. Load it again.")
    files = [io.BytesIO(content) for content in contents.values()]
    for file, name in zip(files, contents, strict=True):
        file.name = name
    with _TURNS[sum(map(len, contents.values())) <= SMALL]:
        try:
            table = read_table(files[0] if len(files) == 1 else tuple(files), **origin.options)
            origin = replace(origin, reading=table.reading, notes=table.notes, refusal=None)
            return origin, dataset_of(origin.name, table)
        except DataError as error:
            return replace(origin, refusal=error.message), None
        finally:
            pyarrow.default_memory_pool().release_unused()
