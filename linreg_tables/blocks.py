"""Keep one table, where a file holds others below or beside it."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg_core.messages import Message

from .cells import is_number, is_word
from .grid import Grid
from .notes import listing

_GAPS_EXAMINED = 200
_ROWS_EXAMINED = 30


def keep_one_table(grid: Grid, names: list[str], is_sheet: bool) -> Iterator[Message]:
    """Cut the grid and its names down to the table, and say what went."""
    if beside := _columns_beside(grid, names):
        yield Message(
            "Cells beside the table, past an empty column, were left out, such as “{cell}”.",
            cell=next(
                grid.columns[place][int(rows.argmax())].as_py()[:40]
                for place in beside
                if (rows := _filled(grid.columns[place])).any()
            ),
        )
        for place in reversed(beside):
            del grid.columns[place], names[place]
        grid.keep(np.any([_filled(column) for column in grid.columns], axis=0))
    if (end := _next_table(grid, names, is_sheet)) is not None:
        line = int(grid.lines[end])
        yield Message(
            "Another table starts on line {line}, and was left out. "
            "To read that one, skip {skip} lines.",
            line=line,
            skip=line - 1,
        )
        grid.keep(grid.lines < line)
        for found in (grid.comments, grid.uneven, grid.joined):
            found[:] = [other for other in found if other < line]
    if len(repeats := _repeated_headers(grid, names)):
        lines = grid.lines[repeats].tolist()
        yield Message("Left out as a repeat of the header: line {lines}.", lines=listing(lines))
        grid.keep(~np.isin(grid.lines, lines))


def _filled(cells: pa.ChunkedArray) -> NDArray[np.bool_]:
    return np.asarray(pc.binary_length(cells)) > 0


def _rows(grid: Grid, start: int, count: int) -> list[tuple[str, ...]]:
    return list(zip(*(c[start : start + count].to_pylist() for c in grid.columns), strict=True))


def _columns_beside(grid: Grid, names: list[str]) -> list[int]:
    """Empty columns divide blocks. The table is the block with the longest pair of variables."""
    blocks: list[list[int]] = [[]]
    for place, name in enumerate(names):
        if name or _filled(grid.columns[place]).any():
            blocks[-1].append(place)
        elif blocks[-1]:
            blocks.append([])
    blocks = [block for block in blocks if block]
    if len(blocks) < 2:
        return []
    numbers = [sum(map(is_number, column[:200].to_pylist())) for column in grid.columns]
    table = max(blocks, key=lambda block: sorted([0, 0, *(numbers[i] for i in block)])[-2])
    rows = [np.any([_filled(grid.columns[i]) for i in block], axis=0) for block in blocks]
    own = rows[blocks.index(table)]
    # A block with the same rows is more of the table, after a column left empty for looks.
    kept = [
        i
        for block, its in zip(blocks, rows, strict=True)
        if np.mean(its == own) > 0.9
        for i in block
    ]
    beside = [i for i in range(len(names)) if i not in kept]
    return beside if any(_filled(grid.columns[i]).any() for i in beside) else []


def _next_table(grid: Grid, names: list[str], is_sheet: bool) -> int | None:
    """The row after an empty line, if new names come before any more data does."""
    gaps = np.flatnonzero(np.diff(grid.lines) > 1) + 1
    # Some programs write an empty line after every row.
    if not len(gaps) or 2 * len(gaps) > len(grid.lines):
        return None
    top = list(zip(*_rows(grid, 0, min(gaps[0], _ROWS_EXAMINED)), strict=True))
    numeric = [i for i, c in enumerate(top) if sum(map(is_number, c)) > sum(map(is_word, c))]
    labels = sum(map(any, top)) - len(numeric)
    for gap in gaps[:_GAPS_EXAMINED].tolist():
        for offset in range(min(_ROWS_EXAMINED, len(grid.lines) - gap - 1)):
            row = _rows(grid, gap + offset, 1)[0]
            measures = [row[i] for i in numeric]
            if any(map(is_number, measures)) and not any(map(is_word, measures)):
                break
            if list(row) == names and not (offset or is_sheet):
                break  # The next page of the same table.
            words = set(filter(is_word, row))
            is_new = len(words & set(measures)) > 1 or len(words) > labels + 1
            if (is_new or list(row) == names) and not any(map(is_number, row)):
                return int(gap)
    return None


def _repeated_headers(grid: Grid, names: list[str]) -> NDArray[np.intp]:
    named = [(name, cells) for name, cells in zip(names, grid.columns, strict=True) if name]
    if not any(is_word(name) for name, _ in named):
        return np.empty(0, np.intp)
    same = np.ones(len(grid.lines), bool)
    for name, cells in named:
        same &= np.asarray(pc.equal(cells, name))
        if not same.any():
            break
    return np.flatnonzero(same)
