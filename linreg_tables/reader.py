"""The steps from a file to a table, in order."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg_core.messages import DataError, Message

from . import notes
from .blocks import keep_one_table
from .cells import SURE_POINT
from .codes import find_codes
from .columns import Column, Numbers, choose_decimal
from .dates import add_years
from .dialects import SEPARATORS, choose_dialect
from .footer import find_footer, labelled_totals
from .grid import Grid, read_grid
from .layout import find_layout
from .limits import check_shape
from .names import align_header, numbers_the_rows, trim_margins, unique_names
from .pairs import read_pair
from .records import is_json, json_as_csv
from .source import Source, check_length, decode, load
from .table import Reading, Table
from .turning import has_variables_in_rows, turn
from .workbook import is_workbook, read_sheet


def read_table(
    source: Source | list[Source] | tuple[Source, ...],
    *,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip: int | None = None,
    keep_totals: bool = False,
    transpose: bool | None = None,
    keep_codes: bool = False,
    progress: Callable[[float], object] | None = None,
) -> Table:
    """Read text, JSON or a workbook from a path, bytes or an open file, or x and y from two.

    Options left as None are worked out. `skip` counts the lines before the header or the first
    row of data. `progress` is called with fractions from 0 to 1. Raises `DataError`.
    """
    _check_options(separator, decimal, skip)
    report = progress or (lambda fraction: None)
    if isinstance(source, list | tuple):
        read = partial(
            read_table,
            sheet=sheet,
            separator=separator,
            decimal=decimal,
            header=header,
            skip=skip,
            keep_totals=keep_totals,
            transpose=transpose,
            keep_codes=keep_codes,
        )
        return read_pair(source, read, report)

    content = load(source)
    report(0.0)
    book = None
    if isinstance(content, bytes) and is_workbook(content):
        book = read_sheet(content, sheet)
    text = book.text if book else decode(content)
    is_converted = bool(book or is_json(text))
    if is_converted and not book:
        text = json_as_csv(text)
    check_length(text)
    dialect, head = choose_dialect(text, "," if is_converted else separator, skip or 0)
    if not head:
        raise _no_rows()
    separator = None if is_converted else dialect.separator
    turned = None
    if has_variables_in_rows(head, dialect) if transpose is None else transpose:
        turned = turn(text, dialect, skip)
        text, skip = turned.text, 0
        dialect, head = choose_dialect(text, ",", 0)
    layout = find_layout(head, dialect, header, skip)
    grid = read_grid(text, dialect, layout, lambda fraction: report(0.6 * fraction))
    del content, text
    if not len(grid.lines):
        raise _no_rows()
    given = align_header(grid, layout)
    left_out = list(keep_one_table(grid, given, book is not None))
    if not len(grid.lines):
        raise _no_rows()
    trim_margins(grid, given)

    reading = Reading(
        separator=separator,
        decimal=decimal or "",
        header=layout.header is not None,
        skip=turned.skip if turned else layout.skip,
        sheet=book.name if book else None,
        sheets=book.all_names if book else (),
        totals=0,
        transpose=turned is not None,
    )
    table = _read_values(grid, given, reading, keep_totals, keep_codes, report)
    messages = (
        *(notes.about_turning(turned) if turned else ()),
        *notes.about_layout(layout, given),
        *left_out,
        *table.notes,
    )
    series = [name for name in table.frame.select_dtypes("number") if table.frame[name].count()]
    by_year = turned and turned.by_year and len(series) > 1
    stated = (str(series[0]), str(series[1])) if by_year else None
    report(1.0)
    return replace(table, notes=messages, stated_columns=stated)


def _read_values(
    grid: Grid,
    given: list[str],
    reading: Reading,
    keep_totals: bool,
    keep_codes: bool,
    report: Callable[[float], object],
) -> Table:
    """The table in a grid of strings. This fills in the reading's decimal, totals and codes."""
    names = unique_names(given)
    columns = [Column(cells) for cells in grid.columns]
    decimal = reading.decimal or choose_decimal(columns, reading.separator)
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
    point_is_sure = decimal == "." and (
        reading.separator == "," or any(column.votes["."] for column in columns)
    )
    messages: list[Message] = [
        *notes.about_names(given, names),
        *notes.about_rows(grid, grid.lines[footer.remarks].tolist()),
        *notes.about_totals(grid.lines[left_out].tolist(), grid.lines[kept_totals].tolist()),
        *notes.about_numbers(numeric, kept, grid.lines, decimal, point_is_sure),
    ]
    codes = {}
    for name, (_, parsed) in numeric.items():
        if len(rows := find_codes(parsed.values)):
            codes[name] = parsed.values[rows]
            if not keep_codes:
                parsed.values[rows] = np.nan
    data = {
        name: parsed.values if parsed else _as_text(cells, reading.separator is None)
        for name, cells, parsed in zip(names, grid.columns, numbers, strict=True)
    }
    frame = pd.DataFrame(data, copy=False)
    if not kept.all():
        frame = frame[kept].reset_index(drop=True)
    messages += [*notes.about_codes(codes, keep_codes), *add_years(frame)]
    index_columns = tuple(
        name
        for name, original in zip(names, given, strict=True)
        if name in numeric and numbers_the_rows(frame[name], original, len(numeric))
    )
    reading = replace(
        reading, decimal=decimal, totals=len(footer.totals), codes=sum(map(len, codes.values()))
    )
    return Table(frame, tuple(messages), reading, index_columns)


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


def _as_text(cells: pa.ChunkedArray, is_converted: bool) -> "pd.Series[str]":
    if is_converted:
        cells = pc.replace_substring(cells, SURE_POINT, ".")
    return pd.Series(cells, dtype="str")
