"""Find the header and the first row of data, among titles, comments and units."""

import re
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from .cells import CURRENCY, UNIT, is_missing, is_number, is_word
from .rows import Dialect, Row

_is_unit = re.compile(
    rf"|{CURRENCY}|{UNIT}|[ACFKT]|\(.*\)|\[.*\]|[-–—:=]+|(?i:units?:?|percent"
    r"|(second|minute|metre|meter|gram|kilogram|volt|amp|newton|degree|dollar|euro)s)"
).fullmatch
_is_year = re.compile(r"(19|20)[0-9][0-9]").fullmatch

_is_prose = re.compile(r"(?i)the|of|in|and|for|from|by|is|are|with|vs\.?|data|.*[,:]").fullmatch


class Layout(NamedTuple):
    skip: int
    header: Row | None
    units: Row | None
    width: int  # The number of cells that a row of data usually has.
    header_is_comment: bool = False

    @property
    def lines_before_data(self) -> int:
        last = self.units or self.header
        return last.last_line if last else self.skip


class _Shape:
    """What the rows of data look like, judged from the later rows, which are past any titles."""

    def __init__(self, rows: list[Row]) -> None:
        numeric = [row for row in rows if any(map(is_number, row.cells))] or rows
        self.width = Counter(row.width for row in reversed(numeric)).most_common(1)[0][0]
        regular = [row.cells for row in numeric if row.width == self.width]
        sample = regular[min(len(regular) // 3, 20) :][-20:]
        columns = list(zip_longest(*sample, fillvalue=""))
        self.used = [place for place, cells in enumerate(columns) if any(cells)]
        counter = [int(cell) for cell in columns[0] if cell.isdecimal() and len(cell) < 4]
        self.is_counted = len(counter) == len(sample) and counter == sorted(set(counter))
        self.shortest = min(map(len, sample))
        self.numeric = [
            place
            for place, cells in enumerate(columns)
            if sum(map(is_number, cells)) >= max(1, sum(map(is_word, cells)))
        ]

    def measures(self, row: Row) -> list[str]:
        """The row's filled cells in the numeric columns."""
        return [row.cells[i] for i in self.numeric if i < len(row.cells) and row.cells[i]]

    def words(self, row: Row) -> set[str]:
        return set(filter(is_word, self.measures(row)))

    def is_data(self, row: Row) -> bool:
        full = self.shortest <= len(row.cells) <= self.width
        return full and not self.words(row) and any(map(is_number, self.measures(row)))

    def is_numbered_header(self, row: Row, below: list[Row]) -> bool:
        """True for names such as "country, 2019, 2020" and ", 0, 1"."""
        cells = self.measures(row)
        if len(cells) < 2 or not below:
            return False
        if cells == [str(i) for i in range(len(cells))]:
            return not row.cells[0] and all(other.cells[0] for other in below)
        later = (cell for other in below for cell in self.measures(other))
        return all(map(_is_year, cells)) and not any(map(_is_year, later))


def find_layout(
    rows: list[Row], dialect: Dialect, header: bool | None = None, skip: int | None = None
) -> Layout:
    """The layout of a table that starts with these rows. Any given `skip` is already off."""
    body = [row for row in rows if not row.is_comment] or rows
    shape = _Shape(body)
    if skip is None:
        first, named = _find_top(rows, body, shape, dialect)
        skip = first.line - 1
    else:
        first = rows[0]
        named = bool(shape.words(first)) or shape.is_numbered_header(first, body[1:6])
    if not (named if header is None else header):
        return Layout(skip, None, None, shape.width)
    below = next((row for row in rows if row.line > first.line), None)
    if below and _are_merged(first, below, shape):
        cells = [low or high for high, low in zip_longest(first.cells, below.cells, fillvalue="")]
        first = Row(first.line, below.last_line, cells, max(first.width, below.width))
        below = next((row for row in rows if row.line > first.last_line), None)
    units = below if below and _is_units(below) else None
    names = _uncommented(first, shape, dialect)
    return Layout(skip, names, units, shape.width, first.is_comment and names != first)


def _find_top(
    rows: list[Row], body: list[Row], shape: _Shape, dialect: Dialect
) -> tuple[Row, bool]:
    """The table's first row, and whether it is a header."""
    # Details such as "Rows, 30" can look like data, but an empty line and names follow them.
    for above, row, below in zip(body[: len(body) // 2], body[1:], body[2:], strict=False):
        set_apart = row.line > above.last_line + 1 and below.line == row.last_line + 1
        is_names = set_apart and len(shape.words(row)) == len(shape.numeric) > 0
        is_new = len(row.cells) == shape.width > len(shape.numeric) and row.cells != body[0].cells
        if is_names and is_new and shape.is_data(above) and shape.is_data(below):
            return row, True
    start = next((i for i, row in enumerate(body) if shape.is_data(row)), None)
    if start is None:
        return body[0], True
    if shape.is_numbered_header(body[start], body[start + 1 : start + 6]):
        return body[start], True

    def can_be_header(row: Row) -> bool:
        filled = sum(map(bool, row.cells))
        if dialect.separator == " " and row.width != shape.width:
            # Any title splits at spaces. A lone line may still lack a name for the row labels.
            return start == 1 and filled == shape.width - 1 > 1 and bool(shape.words(row))
        is_title = filled == 1 < len(shape.used) and any(row.cells[: shape.used[0] + 1])
        return bool(shape.words(row)) and not is_title

    def merit(row: Row) -> tuple[int, ...]:
        # With one numeric column, a later candidate is more likely a row with a bad cell.
        order = row.line if len(shape.numeric) > 1 else -row.line
        above = [other for other in candidates if other.last_line == row.line - 1]
        under_names = _is_units(row) and any(len(o.cells) >= len(row.cells) for o in above)
        fit = (row.width == shape.width) + sum(map(bool, row.cells[: shape.width]))
        return not under_names, len(shape.words(row)), fit, order

    candidates = [row for row in body[:start] if can_be_header(row)]
    if candidates:
        best = max(candidates, key=merit)
        return next((row for row in body[:start] if _are_merged(row, best, shape)), best), True
    # Rows with gaps belong to the data too.
    while start and body[start - 1].width > 1 and not shape.words(body[start - 1]):
        if not shape.measures(body[start - 1]):
            break
        start -= 1
    # NumPy and gnuplot write the header as the last comment.
    for row in rows:
        if row.is_comment and row.last_line == body[start].line - 1:
            names = _uncommented(row, shape, dialect).cells
            fits = len(names) == shape.used[-1] + 1 > 1 and not names[0].endswith(":")
            is_prose = dialect.spelling == b" " and any(map(_is_prose, names))
            if fits and not is_prose and all(map(is_word, names[1:])):
                return row, True
    return body[start], False


def _are_merged(upper: Row, lower: Row, shape: _Shape) -> bool:
    """True for two rows of names, of which the lower has gaps where a cell spans both."""
    if lower.line != upper.last_line + 1 or sum(map(bool, upper.cells)) < 2:
        return False
    if not shape.words(lower) or any(map(is_number, lower.cells)) or _is_units(lower):
        return False
    pairs = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
    spans_columns = any(low and not high for high, low in pairs)
    return any(high and not low for high, low in pairs) and (spans_columns or not lower.cells[0])


def _is_units(row: Row) -> bool:
    # A row such as "A, -, -" is a label and its missing values.
    labelled_gaps = row.cells[0].isupper() and all(map(is_missing, row.cells[1:]))
    return not labelled_gaps and all(map(_is_unit, row.cells))


def _uncommented(row: Row, shape: _Shape, dialect: Dialect) -> Row:
    first, *rest = row.cells
    names_a_counter = first == "#" and row.width <= shape.width
    names_a_counter &= shape.is_counted or dialect.separator != " "
    if first in ("#", "%", "//") and rest and not names_a_counter:
        return row._replace(cells=rest, width=row.width - 1)
    # "# of rooms" is a name as it stands.
    return row._replace(cells=[re.sub(r"^# +(?!of )", "", first), *rest])
