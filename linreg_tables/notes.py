"""Tell the user whatever was left out, changed or guessed."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from linreg_core.messages import Message

from .cells import TO_ASCII, is_number
from .columns import Column, Numbers
from .grid import Grid
from .layout import Layout
from .turning import Turned

_LISTED = 5


def listing(items: Sequence[object]) -> str:
    return ", ".join(map(str, items[:_LISTED])) + (", …" if len(items) > _LISTED else "")


def about_layout(layout: Layout, names: list[str]) -> Iterator[Message]:
    if layout.skip:
        yield Message("Lines skipped above the table: {count}.", count=layout.skip)
    if layout.header and any(map(is_number, names)):
        yield Message(
            "Line {line} has numbers, but was read as the names of the columns. "
            "If it is data, turn the header off.",
            line=layout.header.line,
        )
    if layout.header and layout.header_is_comment:
        yield Message(
            "The names of the columns come from the comment on line {line}. "
            "If they are not names, turn the header off.",
            line=layout.header.line,
        )
    if layout.header and layout.header.width < len(names):
        yield Message(
            "The header has fewer names than there are columns. "
            "Check that each name stands over the right column."
        )
    if layout.units:
        yield Message(
            "Line {line} holds units or a rule, and was left out.", line=layout.units.line
        )


def about_names(given: list[str], names: list[str]) -> Iterator[Message]:
    if renamed := [new for old, new in zip(given, names, strict=True) if old and old != new]:
        yield Message("Repeated column names were numbered: {columns}.", columns=listing(renamed))


def about_rows(grid: Grid, remarks: list[int]) -> Iterator[Message]:
    if left_out := sorted(grid.comments + remarks):
        yield Message("Left out as a comment: line {lines}.", lines=listing(left_out))
    if uneven := [line for line in grid.uneven if line not in remarks]:
        yield Message(
            "More or fewer cells than the others: line {lines} ({count:,} in all). "
            "Check that their values are in the right columns.",
            lines=listing(uneven),
            count=len(uneven),
        )
    if grid.joined:
        yield Message(
            "A cell in quotation marks runs on into the next line: line {lines}.",
            lines=listing(grid.joined),
        )


def about_totals(left_out: list[int], kept: list[int]) -> Iterator[Message]:
    if left_out:
        yield Message(
            "Left out as a total: line {lines}. If that is data, choose to keep total rows.",
            lines=listing(left_out),
        )
    if kept:
        yield Message("Looks like a total, but counts as data: line {lines}.", lines=listing(kept))


def about_turning(turned: Turned) -> Iterator[Message]:
    if turned.skip:
        yield Message("Lines skipped above the table: {count}.", count=turned.skip)
    if turned.left_out:
        yield Message("Left out as a comment: line {lines}.", lines=listing(turned.left_out))
    yield Message(
        "The variables were in rows, so the table was turned. If that is wrong, turn it back. "
        "Lines in the notes below are lines of the turned table."
    )


def about_codes(found: dict[str, NDArray[np.float64]], kept: bool) -> Iterator[Message]:
    codes = listing(
        [f"{code:.12g}" for code in dict.fromkeys(c for v in found.values() for c in v)]
    )
    columns = listing([f"{name} ({len(values):,})" for name, values in found.items()])
    if found and kept:
        yield Message(
            "{codes} looks like a code for a missing value, but counts as data: {columns}.",
            codes=codes,
            columns=columns,
        )
    elif found:
        yield Message(
            "{codes} lies far outside its column, and was read as a code for a missing value: "
            "{columns}. If it is data, choose to keep such codes.",
            codes=codes,
            columns=columns,
        )


def about_numbers(
    numeric: dict[str, tuple[Column, Numbers]],
    kept: NDArray[np.bool_],
    lines: NDArray[np.int64],
    decimal: str,
    point_is_sure: bool,
) -> Iterator[Message]:
    gaps, other_mark, units = [], [], []
    ambiguous: dict[str, list[tuple[str, str]]] = {".": [], ",": []}
    for name, (column, numbers) in numeric.items():
        words = numbers.words[kept[numbers.words]]
        if len(words):
            yield Message(
                "In the file, “{cell}” under “{column}” (line {line}, row {row:,} of the table) is "
                "not a number, and was read as missing. Cells like it: {count:,} in all.",
                column=name,
                count=len(words),
                cell=column.cells[words[0]].as_py()[:40],
                line=int(lines[words[0]]),
                row=int(np.count_nonzero(kept[: words[0]])) + 1,
            )
        if count := np.count_nonzero(np.isnan(numbers.values) & kept) - len(words):
            gaps.append(f"{name} ({count:,})")
        if numbers.decimal != decimal:
            other_mark.append(name)
        if numbers.unit:
            units.append(f"{name} ({numbers.unit})")
        if (cell := column.ambiguous_cell) and ("," in cell or not point_is_sure):
            ambiguous["," if "," in cell else "."].append((name, cell))
    for mark, found in ambiguous.items():
        if found:
            names, cells = zip(*found, strict=True)
            yield _ambiguity(listing(names), cells[0], mark, decimal)
    if other_mark:
        yield Message(
            "Columns that make sense only with the other decimal mark were read with it: "
            "{columns}.",
            columns=listing(other_mark),
        )
    if units:
        yield Message("Numbers were read without their unit: {columns}.", columns=listing(units))
    if gaps:
        yield Message("Cells with no usable value: {columns}.", columns=listing(gaps))


def _ambiguity(columns: str, cell: str, mark: str, decimal: str) -> Message:
    digits = re.sub("[^0-9.,]", "", cell.translate(TO_ASCII))
    as_thousands = digits.replace(mark, "")
    as_decimal = digits.replace(mark, ".").rstrip("0").rstrip(".")  # 150.000 would pass for 150,000
    return Message(
        "Numbers in {columns} can be read in two ways. “{cell}” was read as {chosen}. "
        "If it means {other}, change the decimal mark.",
        columns=columns,
        cell=cell,
        chosen=as_decimal if mark == decimal else as_thousands,
        other=as_thousands if mark == decimal else as_decimal,
    )
