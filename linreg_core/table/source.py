"""From a path, bytes or an open file to UTF-8 text with one kind of line end."""

import io
import os
import re
from pathlib import Path
from typing import IO

import chardet

from ..messages import DataError
from .limits import MAX_BYTES, MAX_LINE_BYTES, MB, check_shape

Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252", "cp1251", "cp932"]
# RTF, JSON, XML and HTML have commas and numbers too, and would read as nonsense.
_MARKUP = re.compile(rb'\s*(\{\s*["\\]|\[\s*[\[{]|<(\?xml|!doctype|html|table)\b)', re.IGNORECASE)


def load(source: Source) -> bytes | str:
    """The content of the source, of which no more than the limit is ever read."""
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                return load(file)
        content = source if isinstance(source, bytes) else source.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        if isinstance(error, DataError):
            raise
        raise DataError("The file could not be opened: {reason}", reason=str(error)) from error
    if len(content) > MAX_BYTES:
        raise DataError("The file is larger than {limit} MB.", limit=MAX_BYTES // MB)
    return content


def decode(content: bytes | str) -> bytes:
    if isinstance(content, str):
        raw, encoding = content.encode(errors="replace"), "utf-8-sig"
    else:
        raw = content
        guess = chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)
        encoding = guess["encoding"] or ""
    if not encoding:
        raise _not_a_table()
    stream = io.TextIOWrapper(io.BytesIO(raw), encoding)
    pieces = []
    try:
        # In pieces, so that other threads get their turn.
        while piece := stream.read(MB):
            end = stream.readline(MAX_LINE_BYTES)
            if len(end) == MAX_LINE_BYTES:
                raise DataError("A line of the file is far too long to be a row of a table.")
            pieces.append((piece + end).encode().replace(b"\0", b""))
    except UnicodeError as error:
        raise _not_a_table() from error
    text = _without_empty_end(b"".join(pieces))
    if _MARKUP.match(text[:1000]):
        raise _not_a_table()
    return text


def check_length(text: bytes) -> None:
    """Refuse too many lines before any work is spent on them."""
    lines = sum(text.count(b"\n", start, start + MB) for start in range(0, len(text), MB))
    try:
        check_shape(lines, 0)
    except DataError:
        # Some programs write an empty line after every row.
        check_shape(lines - text.count(b"\n\n"), 0)


def _without_empty_end(text: bytes) -> bytes:
    """Spreadsheets can append a million rows of bare separators."""
    filled = len(text.rstrip(b",;| \t\n\x1a"))
    end = text.find(b"\n", filled)
    return text[: end + 1] if end >= 0 else text.rstrip(b"\x1a") + b"\n"


def _not_a_table() -> DataError:
    return DataError(
        "This is not a table in plain text or a workbook: it holds a picture, a document or "
        "unreadable characters. Save the data as CSV (UTF-8) or .xlsx."
    )
