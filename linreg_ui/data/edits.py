"""Edits: differences from a table, which itself never changes. Rows are named as in `RowIds`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from linreg_core.messages import DataError, Message
from linreg_ui.data.dataset import Dataset, Memo, RowIds

Cell = float | str

MOST_EDITED = 200_000  # cells, since the table was loaded


@dataclass(frozen=True, eq=False)
class Edit:
    cells: Mapping[int, Mapping[str, Cell]] = field(default_factory=dict)  # by row and column
    deleted: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return sum(map(len, self.cells.values())) + len(self.deleted)


def edited(base: Dataset, edits: Sequence[Edit]) -> Dataset:
    """`base` after `edits`. The two share every column that is unchanged."""
    if not edits:
        return base
    cells: dict[int, dict[str, Cell]] = {}
    for edit in edits:
        for row, changed in edit.cells.items():
            cells[row] = {**cells.pop(row, {}), **changed}
    added = -min([0, *cells])
    if max(added, sum(edit.size for edit in edits)) > MOST_EDITED:
        raise DataError(
            "A table takes edits to {most} cells. Download it and load it again to go on.",
            most=f"{MOST_EDITED:,}",
        )

    def place(row: int) -> int:
        return row if row >= 0 else base.length - row - 1

    deleted = list({place(row) for edit in edits for row in edit.deleted})
    if len(deleted) == base.length + added:
        raise DataError("A table needs at least one row.")

    def column_after(name: str, column: np.ndarray) -> np.ndarray:
        changes = {place(row): changed[name] for row, changed in cells.items() if name in changed}
        if changes or added:
            gap = np.nan if column.dtype.kind == "f" else ""
            column = np.concatenate([column, np.full(added, gap, column.dtype)])
            column[list(changes)] = list(changes.values())
        return np.delete(column, deleted) if deleted else column

    ids = np.concatenate([np.arange(base.length), -1 - np.arange(added)], dtype=np.int32)
    return replace(
        base,
        columns={name: column_after(name, column) for name, column in base.columns.items()},
        source=base.source and Message("Edited. The original: {source}", source=base.source),
        row_ids=RowIds(np.delete(ids, deleted), tuple(cells), -1 - added),
        memo=Memo(),
    )


def place_of(table: Dataset, row: int) -> int | None:
    """Where the row with this id is now. None if it has been deleted."""
    found = np.flatnonzero(table.row_ids.of(np.arange(table.length)) == row)
    return int(found[0]) if len(found) else None


def same_columns(old: Dataset, new: Dataset) -> dict[str, str]:
    """Each column's name in another reading of its file: its own, or else that in its place."""
    in_place = len(old.columns) == len(new.columns)
    pairs = dict(zip(old.columns, new.columns, strict=True)) if in_place else {}
    pairs |= {name: name for name in old.columns if name in new.columns}
    return {a: b for a, b in pairs.items() if (a in old.numeric) == (b in new.numeric)}


def carried_over(edits: Sequence[Edit], old: Dataset, new: Dataset) -> list[Edit] | None:
    """The same edits for another reading of the file. None if its rows cannot be matched."""
    names = same_columns(old, new)
    if not {name for edit in edits for row in edit.cells.values() for name in row} <= set(names):
        return None

    def same_row(row: int) -> bool:
        pairs = [(old.columns[a][row], new.columns[b][row]) for a, b in names.items()]
        return bool(pairs) and all(str(a) == str(b) for a, b in pairs)

    # A reading gains or loses rows at the foot (totals) or at the head (a header, skipped lines).
    if old.length != new.length and same_row(-1):
        shift = new.length - old.length
    elif old.length == new.length or same_row(0):
        shift = 0
    else:
        return None
    rows = {row for edit in edits for row in (*edit.cells, *edit.deleted)}
    moved = {row: row for row in rows if row < 0}
    moved |= {row: row + shift for row in rows if row >= 0 and 0 <= row + shift < new.length}
    return [
        Edit(
            {
                moved[row]: {names[name]: cell for name, cell in cells.items()}
                for row, cells in edit.cells.items()
                if row in moved
            },
            tuple(moved[row] for row in edit.deleted if row in moved),
        )
        for edit in edits
    ]
