"""Turn a table whose variables are in rows."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile, zip_longest
from typing import NamedTuple

from .cells import is_number, is_word
from .limits import MAX_COLUMNS, check_shape
from .rows import Dialect, Row, split_rows

_MOST_VARIABLES = 50
_year = re.compile(r"((?:1[89]|20)[0-9][0-9]) ?年?").fullmatch


class Turned(NamedTuple):
    text: bytes
    skip: int
    left_out: list[int]
    by_year: bool


def has_variables_in_rows(head: list[Row], dialect: Dialect) -> bool:
    """True for years across the top, and for a few long rows of numbers with no names above."""
    rows = [row.cells for row in _table_rows(head, dialect)]
    if not 2 <= len(rows) <= _MOST_VARIABLES or any(map(is_word, rows[1][1:])):
        return False
    labels, values = [cells[0] for cells in rows], len(rows[0]) - 1
    is_labelled = all(map(is_word, labels[1:])) and len(set(labels)) == len(labels)
    if is_labelled and _are_years(rows[0][1:]):
        return True
    if not all(map(is_number, rows[0][1:])):
        return False
    if is_labelled and is_word(labels[0]):
        return values > len(rows)
    return len(rows) == 2 and values >= 4 and all(map(is_number, labels))


def turn(text: bytes, dialect: Dialect, skip: int | None) -> Turned:
    """The table as CSV, with a line for each of its columns."""
    lines = islice(io.BytesIO(text), min(skip or 0, len(text)), None)
    filled = (row for row in split_rows(lines, dialect, 1 + (skip or 0)) if row.cells)
    everything = list(islice(filled, 2 * MAX_COLUMNS))
    check_shape(0, len(everything) // 2 + 1)
    table = _table_rows(everything, dialect) or everything
    rows = [row.cells for row in table]
    check_shape(max(map(len, rows)), len(rows))
    if by_year := _are_years(rows[0][1:]):
        rows[0] = ["year", *(cell[:4] for cell in rows[0][1:])]
    used = {row.line for row in table}
    left_out = [row.line for row in everything if row.line > min(used) and row.line not in used]
    return Turned(as_csv(zip_longest(*rows, fillvalue="")), min(used) - 1, left_out, by_year)


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(rows)
    return output.getvalue().encode(errors="replace")


def _are_years(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells) >= 3 and all(map(_year, cells))


def _table_rows(rows: list[Row], dialect: Dialect) -> list[Row]:
    """The rows without titles, remarks, rules and the empty margin, each with one label."""
    rows = [_with_one_label(row, dialect) for row in rows if not row.is_comment]
    sizes = [sum(map(bool, row.cells)) for row in rows]
    rows = [row for row, size in zip(rows, sizes, strict=True) if size > 1]
    rows = [row for row in rows if any(any(map(str.isalnum, cell)) for cell in row.cells)]
    widest = max((len(row.cells) for row in rows), default=0)
    while rows and 2 * len(rows[0].cells) <= widest:
        del rows[0]
    margin = min((len(list(takewhile("".__eq__, row.cells))) for row in rows), default=0)
    return [row._replace(cells=row.cells[margin:]) for row in rows]


def _with_one_label(row: Row, dialect: Dialect) -> Row:
    if dialect.spelling != b" ":
        return row
    words = len(list(takewhile(lambda cell: is_word(cell) and not _year(cell), row.cells)))
    if words < 2 or (words == len(row.cells) and words > 2):
        return row
    return row._replace(cells=[" ".join(row.cells[:words]), *row.cells[words:]])
