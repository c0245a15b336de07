"""Split lines of text into rows of cells, one at a time."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from linreg_core.messages import DataError

from .cells import is_number, is_word

COMMENT_MARKS = ("#", "%", "//", "```")


class Dialect(NamedTuple):
    separator: str
    # How the file spells the separator. Two spaces mean that one space is part of a cell.
    spelling: bytes

    @property
    def delimiter(self) -> str:
        """The one character between cells in tidied text."""
        return "\t" if self.spelling == b"  " else self.separator

    def tidy(self, lines: bytes) -> bytes:
        if self.separator == " ":
            lines = lines.replace(b"\t", self.spelling)
            for extra in (b" " * 16, b" " * 4, b" "):
                while self.spelling + extra in lines:
                    lines = lines.replace(self.spelling + extra, self.spelling)
            for _ in self.spelling:
                lines = lines.replace(b" \n", b"\n").replace(b"\n ", b"\n")
            lines = lines.strip(b" ")
        delimiter = self.delimiter.encode()
        return lines if self.spelling == delimiter else lines.replace(self.spelling, delimiter)


class Row(NamedTuple):
    line: int  # Counted from 1, as an editor does.
    last_line: int
    cells: list[str]  # Up to the last one that is filled.
    width: int  # With the empty cells at the end.

    @property
    def is_comment(self) -> bool:
        """True for "# a remark", but not for a row that starts with "#1" or "#N/A"."""
        if not self.cells or not self.cells[0].startswith(COMMENT_MARKS):
            return False
        return self.width == 1 or bool(re.match(r"(#+|%+|//)( |$)", self.cells[0]))


def join_words(row: Row, width: int) -> Row:
    """A row of data that spaces split into too many cells, with its name put together again."""
    extra = len(row.cells) - width
    if extra <= 0 or row.is_comment or not any(map(is_number, row.cells)):
        return row
    cells = row.cells[:1]
    for before, cell in pairwise(row.cells):
        if extra and is_word(before) and is_word(cell):
            cells[-1] += " " + cell
            extra -= 1
        else:
            cells.append(cell)
    return row if extra else row._replace(cells=cells, width=width)


def split_rows(lines: Iterable[bytes], dialect: Dialect, first_line: int) -> Iterator[Row]:
    pending: list[str] = []

    def feed() -> Iterator[str]:
        for raw in lines:
            pending.append(dialect.tidy(raw).decode())
            yield pending[-1]

    line, delimiter = first_line, dialect.delimiter
    try:
        for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True):
            if len(pending) > 1:
                # A stray quotation mark would swallow the rows below it without a word.
                next(csv.reader(pending, delimiter=delimiter, skipinitialspace=True, strict=True))
            filled = [cell.strip() for cell in cells]
            while filled and not filled[-1]:
                filled.pop()
            yield Row(line, line + len(pending) - 1, filled, len(cells))
            line += len(pending)
            pending.clear()
    except csv.Error as error:
        raise DataError(
            "Line {line} has a quotation mark that is not closed, or a cell that is far too long.",
            line=line,
        ) from error
