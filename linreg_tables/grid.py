"""Split the body of the text into columns of strings, a block at a time.

Arrow splits a regular block, quickly and without the GIL. Any other goes row by row.
"""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice, zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray

from .layout import Layout
from .limits import MAX_COLUMNS, MAX_LINE_BYTES, MB, check_shape
from .rows import COMMENT_MARKS, Dialect, join_words, split_rows

BLOCK_BYTES = MB

_Block = tuple[list[pa.Array], NDArray[np.int64]]


@dataclass
class Grid:
    columns: list[pa.ChunkedArray] = field(default_factory=list)
    lines: NDArray[np.int64] = field(default_factory=lambda: np.empty(0, np.int64))  # Of each row.
    # The lines that the user should hear about.
    comments: list[int] = field(default_factory=list)
    uneven: list[int] = field(default_factory=list)
    joined: list[int] = field(default_factory=list)

    def keep(self, rows: NDArray[np.bool_]) -> None:
        self.columns = [column.filter(rows) for column in self.columns]
        self.lines = self.lines[rows]


def read_grid(
    text: bytes, dialect: Dialect, layout: Layout, progress: Callable[[float], object]
) -> Grid:
    stream = io.BytesIO(text)
    line = 1 + sum(1 for _ in islice(stream, layout.lines_before_data))
    grid = Grid()
    blocks: list[_Block] = []
    height = width = 0
    while block := stream.read(BLOCK_BYTES) + stream.readline():
        if (columns := _split_regular(block, dialect, layout.width)) is not None:
            blocks.append(_without_empty_rows(columns, line))
            line += len(columns[0])
        else:
            split, line = _split_irregular(block, stream, dialect, layout, line, grid)
            blocks.append(split)
        height, width = height + len(blocks[-1][1]), max(width, len(blocks[-1][0]))
        check_shape(height, width)
        progress(stream.tell() / len(text))
    for place in range(width):
        chunks = [
            columns[place] if place < len(columns) else pa.repeat("", len(lines))
            for columns, lines in blocks
        ]
        grid.columns.append(pa.chunked_array(chunks))
    grid.lines = np.concatenate([grid.lines, *(lines for _, lines in blocks)])
    return grid


def _split_regular(block: bytes, dialect: Dialect, width: int) -> list[pa.Array] | None:
    """The columns, if each line is one row of the usual width and needs no special care."""
    block = dialect.tidy(block)
    quoted = b'"' in block
    if width > MAX_COLUMNS or (quoted and dialect.delimiter.encode() + b' "' in block):
        return None
    for mark in map(str.encode, COMMENT_MARKS):
        if mark[:1] in block and b"\n" + mark in b"\n" + block:
            return None
    names = [str(place) for place in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(block),
            pyarrow.csv.ReadOptions(
                column_names=names, use_threads=False, block_size=len(block) + 1
            ),
            pyarrow.csv.ParseOptions(delimiter=dialect.delimiter, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), check_utf8=False
            ),
        )
    except pa.ArrowInvalid:
        return None
    if not len(table):
        return None
    columns = [column.chunk(0) for column in table.combine_chunks().columns]
    if quoted and (len(table) != block.count(b"\n") or "\n" in columns[-1][-1].as_py()):
        return None
    return [_trimmed(column) for column in columns] if _may_pad(block) else columns


def _may_pad(text: bytes) -> bool:
    return b" " in text or b"\t" in text or not text.isascii()


def _trimmed(column: pa.Array) -> pa.Array:
    text = column.buffers()[2]
    return pc.utf8_trim_whitespace(column) if text and _may_pad(text.to_pybytes()) else column


def _without_empty_rows(columns: list[pa.Array], first_line: int) -> _Block:
    lines = np.arange(first_line, first_line + len(columns[0]))
    filled = np.zeros(len(lines), bool)
    for column in columns:
        filled |= pc.binary_length(column).to_numpy() > 0
        if filled.all():
            return columns, lines
    return [column.filter(filled) for column in columns], lines[filled]


def _split_irregular(
    block: bytes, rest: io.BytesIO, dialect: Dialect, layout: Layout, first_line: int, grid: Grid
) -> tuple[_Block, int]:
    """The block's columns and the next line's number. Oddities are recorded in the grid."""

    def feed() -> Iterator[bytes]:
        yield from io.BytesIO(block)
        # A quoted cell can run on past the end of the block.
        end = rest.tell() + MAX_LINE_BYTES
        while rest.tell() < end and (more := rest.readline()):
            yield more

    last_line = first_line + block.count(b"\n") - 1
    # Empty cells at the end of a row are often left off, or added.
    widths = {layout.width, len(layout.header.cells) if layout.header else layout.width}
    rows, lines = [], []
    for row in split_rows(feed(), dialect, first_line):
        if row.is_comment:
            grid.comments.append(row.line)
        elif row.cells:
            cells = join_words(row, layout.width).cells if dialect.spelling == b" " else row.cells
            rows.append(cells)
            lines.append(row.line)
            if len(cells) > max(widths) or row.width < min(widths):
                grid.uneven.append(row.line)
            if row.last_line > row.line:
                grid.joined.append(row.line)
        if row.last_line >= last_line:
            last_line = row.last_line
            break
    check_shape(len(rows), max(map(len, rows), default=0))
    columns = [pa.array(cells, pa.string()) for cells in zip_longest(*rows, fillvalue="")]
    return (columns, np.array(lines, np.int64)), last_line + 1
