"""Decide the decimal mark, and turn each column of strings into numbers where it holds them."""

import contextlib
import functools
import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .cells import (
    CURRENCY,
    DRESSED,
    LOOK_ALIKES,
    MISSING,
    OTHER_MARK,
    PLAIN,
    SIGNS,
    SURE_POINT,
    TO_ASCII,
    is_number,
    is_plain,
    is_word,
    reads_with,
    votes,
)

_SAMPLE_SIZE = 60
_SLICE_ROWS = 50_000


@dataclass
class Numbers:
    values: NDArray[np.float64]
    words: NDArray[np.intp]  # The rows whose cell is neither a number nor a mark for "missing".
    decimal: str
    unit: str

    @property
    def outnumber_words(self) -> bool:
        return len(self.words) <= int(np.count_nonzero(~np.isnan(self.values)))


class Column:
    def __init__(self, cells: pa.ChunkedArray) -> None:
        self.cells = cells
        sample = _sample(cells)
        self.is_plain = all(map(is_plain, sample))
        found = len(sample) if self.is_plain else sum(map(is_number, sample))
        self.is_text = not self.is_plain and 5 * found < sum(map(is_word, sample))
        self.marked = [] if self.is_text else [c for c in sample if "." in c or "," in c]
        if self.is_plain and self.marked and not _contains(cells, ","):
            # This spares clean files a search of every cell. At worst, a note is needless.
            settled = not all(reads_with(cell, ",") for cell in self.marked)
            self.votes = {".": settled * len(self.marked), ",": 0}
            return
        self.votes = votes(self.marked)
        if not self.is_text and not any(self.votes.values()):
            # One cell anywhere, such as 0,125 or 1,234,567, can settle what all the others mean.
            self.marked += _sample(_decisive(cells))
            self.votes = votes(self.marked)

    @property
    def ambiguous_cell(self) -> str | None:
        """A cell such as 1,234, if nothing in the column shows what its mark means."""
        if any(self.votes.values()):
            return None
        return next(filter(is_number, self.marked), None)

    def numbers(self, decimal: str) -> Numbers | None:
        """None for a column of text."""
        if self.is_text:
            return None
        numbers = _parse(self.cells, decimal, self.is_plain or decimal == ",")
        # The mark that is chosen for the table must not cost this column its cells.
        if len(numbers.words) and self.votes[other := OTHER_MARK[decimal]]:
            second = _parse(self.cells, other, self.is_plain or other == ",")
            if not (numbers.outnumber_words and self.votes[decimal]):
                numbers = min(numbers, second, key=lambda parsed: len(parsed.words))
        return numbers if numbers.outnumber_words else None


def choose_decimal(columns: list[Column], separator: str | None) -> str:
    points, commas = (sum(column.votes[mark] for column in columns) for mark in ".,")
    if points != commas:
        return "." if points > commas else ","
    # Semicolons separate cells where the comma is taken.
    has_commas = any("," in (column.ambiguous_cell or "") for column in columns)
    return "," if separator == ";" and has_commas else "."


@functools.lru_cache(maxsize=8)
def _sample_rows(count: int) -> list[int]:
    rows = np.random.default_rng(0).choice(count, min(count, _SAMPLE_SIZE), replace=False)
    return sorted(rows.tolist())


def _sample(cells: pa.ChunkedArray) -> list[str]:
    return [cells[row].as_py() for row in _sample_rows(len(cells))]


def _contains(cells: pa.ChunkedArray, character: str) -> bool:
    """A quick look at the raw bytes, which may say yes for a slice that has none itself."""
    buffers = (chunk.buffers()[2] for chunk in cells.chunks)
    return any(buffer and character.encode() in buffer.to_pybytes() for buffer in buffers)


def _decisive(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """The cells with a point or comma: those that could not be thousands, if there are any."""
    if not (_contains(cells, ".") or _contains(cells, ",")):
        return cells[:0]
    marked = cells.filter(pc.match_substring_regex(cells, "[.,][0-9]"))
    either = pc.match_substring_regex(marked, "^[^0-9.,]*[1-9][0-9]{0,2}[.,][0-9]{3}[^0-9.,]*$")
    return marked if pc.all(either).as_py() else marked.filter(pc.invert(either))


def _parse(cells: pa.ChunkedArray, decimal: str, looks_plain: bool) -> Numbers:
    simple = cells
    if decimal == "," and _contains(cells, "."):
        simple = pc.replace_substring(simple, ".", "_")  # Thousands: leave them to the slow way.
    for point in {decimal, SURE_POINT} - {"."}:
        if _contains(simple, point):
            simple = pc.replace_substring(simple, point, ".")
    values = None
    if looks_plain:
        with contextlib.suppress(pa.ArrowInvalid):
            values = np.array(pc.cast(simple, pa.float64()).to_numpy())
    words, unit = np.empty(0, np.intp), ""
    if values is None:
        plain = pc.match_substring_regex(simple, PLAIN)
        values = np.array(pc.cast(pc.if_else(plain, simple, "nan"), pa.float64()).to_numpy())
        rows = np.flatnonzero(np.isnan(values))
        rest = cells.filter(pc.invert(plain)).combine_chunks()
        filled = pc.invert(pc.match_substring_regex(rest, MISSING))
        rows, rest = rows[filled.to_numpy(zero_copy_only=False)], rest.filter(filled)
        if len(rows):
            bare = int(np.count_nonzero(~np.isnan(values)))
            values[rows], unit = _parse_dressed(rest, decimal, bare)
            words = rows[np.isnan(values[rows])]
    values[np.isinf(values)] = np.nan
    return Numbers(values, words, decimal, unit)


def _parse_dressed(cells: pa.Array, decimal: str, bare: int) -> tuple[NDArray[np.float64], str]:
    """Numbers in the column's one unit. "300 g" among kilograms must not be read as 300."""
    starts = range(0, len(cells), _SLICE_ROWS)
    parts = [_parse_slice(cells.slice(i, _SLICE_ROWS), decimal) for i in starts]
    values = np.concatenate([values for values, _ in parts])
    units = pa.chunked_array([units for _, units in parts])
    counts = {entry["values"]: entry["counts"] for entry in pc.value_counts(units).to_pylist()}
    bare += counts.pop("", 0)
    counts.pop(None, 0)
    unit = max(counts, key=counts.__getitem__, default="")
    # A spreadsheet may show the currency on the first row alone.
    if unit and counts[unit] < bare and not re.fullmatch(CURRENCY, unit):
        unit = ""
    values[~pc.is_in(units, pa.array(["", unit])).to_numpy()] = np.nan
    return values, unit


def _parse_slice(cells: pa.Array, decimal: str) -> tuple[NDArray[np.float64], pa.Array]:
    """Each cell's number (NaN if it has none), and its unit or currency sign."""
    if pc.any(pc.match_substring_regex(cells, f"[{''.join(LOOK_ALIKES)}]")).as_py():
        cells = pa.array([cell.translate(TO_ASCII) for cell in cells.to_pylist()])
    lead, before, inner, digits, trail, after, close = pc.extract_regex(
        cells, DRESSED[decimal]
    ).flatten()
    for grouping in (OTHER_MARK[decimal], " ", "'"):
        digits = pc.replace_substring(digits, grouping, "")
    for point in (decimal, SURE_POINT):
        digits = pc.replace_substring(digits, point, ".")
    marks = pc.binary_join_element_wise(lead, inner, "|", trail, close, "")
    signs = pa.array(list(SIGNS.values())).take(pc.index_in(marks, pa.array(list(SIGNS))))
    values = pc.multiply(pc.cast(digits, pa.float64()), signs)
    return values.to_numpy(zero_copy_only=False), pc.binary_join_element_wise(before, after, "")
