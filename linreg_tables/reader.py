"""The steps from a file to a table, in order."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg_core.messages import DataError, Message
from . import notes
from .columns import Column, Numbers, choose_decimal
from .dialects import SEPARATORS, choose_dialect
from .footer import find_footer, labelled_totals
from .grid import read_grid
from .layout import find_layout
from .limits import check_shape
from .names import align_header, numbers_the_rows, unique_names
from .numerals import SURE_POINT
from .source import Source, check_length, decode, load
from .workbook import is_workbook, read_sheet


@dataclass(frozen=True)
class Reading:
    """How a file was read. Given back to `read_table` as options, it gives the same table."""

    separator: str | None
    decimal: str
    header: bool
    skip: int
    sheet: str | None
    sheets: tuple[str, ...]
    totals: int


@dataclass(frozen=True)
class Table:
    frame: pd.DataFrame
    notes: tuple[Message, ...]
    reading: Reading
    index_columns: tuple[str, ...]


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip: int | None = None,
    keep_totals: bool = False,
    progress: Callable[[float], object] | None = None,
) -> Table:
    """Read delimited text or a workbook from a path, bytes or an open file.

    Options left as None are worked out. `skip` counts the lines before the header or the first
    row of data. `progress` is called with fractions from 0 to 1. Raises `DataError`.
    """
    _check_options(separator, decimal, skip)
    report = progress or (lambda fraction: None)
    content = load(source)
    report(0.0)
    book = None
    if isinstance(content, bytes) and is_workbook(content):
        book = read_sheet(content, sheet)
    text = book.text if book else decode(content)
    check_length(text)
    dialect, head = choose_dialect(text, "," if book else separator, skip or 0)
    if not head:
        raise _no_rows()
    layout = find_layout(head, dialect, header, skip)
    grid = read_grid(text, dialect, layout, lambda fraction: report(0.6 * fraction))
    del content, text
    if not len(grid.lines):
        raise _no_rows()
    given = align_header(grid, layout)
    names = unique_names(given)

    separator = None if book else dialect.separator
    columns = [Column(cells) for cells in grid.columns]
    decimal = decimal or choose_decimal(columns, separator)
    numbers: list[Numbers | None] = []
    for column in columns:
        numbers.append(column.numbers(decimal))
        if len(numbers) % (1 + len(columns) // 20) == 0:
            report(0.6 + 0.35 * len(numbers) / len(columns))
    numeric = {name: (c, n) for name, c, n in zip(names, columns, numbers, strict=True) if n}
    if all(np.isnan(parsed.values).all() for _, parsed in numeric.values()):
        raise DataError(
            "No column holds numbers. Check the separator and the lines to skip, "
            "or choose another file or sheet."
        )

    footer = find_footer(grid, numbers)
    left_out = [] if keep_totals else footer.totals
    kept = np.ones(len(grid.lines), bool)
    kept[left_out + footer.remarks] = False
    check_shape(int(kept.sum()), len(names), spare_rows=0)
    kept_totals = sorted({*footer.totals, *labelled_totals(grid, numbers)} - {*left_out})
    data = {
        name: parsed.values if parsed else _as_text(cells, book is not None)
        for name, cells, parsed in zip(names, grid.columns, numbers, strict=True)
    }
    frame = pd.DataFrame(data, copy=False)
    if not kept.all():
        frame = frame[kept].reset_index(drop=True)

    point_is_sure = decimal == "." and (separator == "," or any(c.votes["."] for c in columns))
    messages = (
        *notes.about_layout(layout, len(names)),
        *notes.about_names(given, names),
        *notes.about_rows(grid, grid.lines[footer.remarks].tolist()),
        *notes.about_totals(grid.lines[left_out].tolist(), grid.lines[kept_totals].tolist()),
        *notes.about_numbers(numeric, kept, grid.lines, decimal, point_is_sure),
    )
    reading = Reading(
        separator=separator,
        decimal=decimal,
        header=layout.header is not None,
        skip=layout.skip,
        sheet=book.name if book else None,
        sheets=book.all_names if book else (),
        totals=len(footer.totals),
    )
    index_columns = tuple(
        name
        for name, original in zip(names, given, strict=True)
        if name in numeric and numbers_the_rows(frame[name], original, len(numeric))
    )
    report(1.0)
    return Table(frame, messages, reading, index_columns)


def _check_options(separator: str | None, decimal: str | None, skip: int | None) -> None:
    for option, value, valid in (
        ("separator", separator, separator in SEPARATORS),
        ("decimal", decimal, decimal in (".", ",")),
        ("skip", skip, isinstance(skip, int) and skip >= 0),
    ):
        if value is not None and not valid:
            raise DataError("The option {option} cannot be {value!r}.", option=option, value=value)


def _no_rows() -> DataError:
    return DataError("There are no rows of data: the file or sheet is empty, or has only a header.")


def _as_text(cells: pa.ChunkedArray, from_workbook: bool) -> "pd.Series[str]":
    if from_workbook:
        cells = pc.replace_substring(cells, SURE_POINT, ".")
    return pd.Series(cells, dtype="str")
