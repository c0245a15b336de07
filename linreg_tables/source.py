"""From a path, bytes or an open file to UTF-8 text with one kind of line end."""

import io
import os
import re
from pathlib import Path
from typing import IO

import chardet
import numpy as np

from linreg_core.messages import DataError

from .limits import MAX_BYTES, MAX_LINE_BYTES, MAX_ROWS, MB, SPARE_ROWS, check_shape
from .records import is_json

Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252", "cp1251", "cp932"]
# Formats that would read as nonsense, by how they begin.
_OTHER_FORMATS = {
    "MATLAB (.mat)": rb"MATLAB \d\.\d MAT-file",
    "Octave (.mat)": rb"Octave-1-[LB]|(?s:# Created by Octave.*?\n# name:.*?\n# name:)",
    "NumPy (.npy)": rb"\x93NUMPY",
    "HDF5": rb"\x89HDF",
    "Parquet": rb"PAR1[\0-\x08\x15]",
    "SPSS (.sav)": rb"\$FL[23]@",
    "Stata (.dta)": rb"<stata_dta>",
    "SQLite": rb"SQLite format 3",
    "gzip (.gz, .rds, .RData)": rb"\x1f\x8b",
    "PDF": rb"%PDF-",
    "RTF": rb"\{\\rtf",
    "HTML/XML": rb"(\xef\xbb\xbf)?\s*<(?i:\?xml|!doctype|html|table)\b",
}


def load(source: Source) -> bytes | str:
    """The content of the source, of which no more than the limit is ever read."""
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                content: bytes | str = file.read(MAX_BYTES + 1)
        else:
            content = source if isinstance(source, bytes) else source.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise DataError("The file could not be opened: {reason}", reason=str(error)) from error
    if len(content) > MAX_BYTES:
        raise DataError("The file is larger than {limit} MB.", limit=MAX_BYTES // MB)
    return content


def other_format(name: str) -> DataError:
    return DataError(
        "Files in the {format} format cannot be read. Save the table as CSV or .xlsx.", format=name
    )


def decode(content: bytes | str) -> bytes:
    start = content[:MB] if isinstance(content, bytes) else content[:MB].encode(errors="replace")
    for name, signature in _OTHER_FORMATS.items():
        if re.match(signature, start):
            raise other_format(name)
    if isinstance(content, str):
        raw, encoding = content.encode(errors="replace"), "utf-8-sig"
    else:
        raw = content
        guess = chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)
        encoding = guess["encoding"] or ""
    if not encoding:
        raise _not_a_table()
    stream = io.TextIOWrapper(io.BytesIO(raw), encoding)
    output = io.BytesIO()
    filled = 0
    try:
        # In pieces, so that other threads get their turn.
        while part := stream.read(MB):
            if not output.tell() and is_json(part.encode()):  # It may well be one long line.
                return (part + stream.read()).encode()
            end = stream.readline(MAX_LINE_BYTES)
            if len(end) == MAX_LINE_BYTES:
                raise DataError("A line of the file is far too long to be a row of a table.")
            piece = (part + end).replace("\0", "").removesuffix("\n").encode() + b"\n"
            if length := len(piece.rstrip(b",;| \t\n")):
                filled = output.tell() + piece.index(b"\n", length) + 1
            output.write(piece)
    except UnicodeError as error:
        raise _not_a_table() from error
    # Spreadsheets can append a million rows of bare separators.
    output.truncate(filled)
    return output.getvalue()


def check_length(text: bytes) -> None:
    """Refuse too many lines before any work is spent on them."""
    ends = np.frombuffer(text, np.uint8) == ord("\n")
    # Some programs write an empty line after every row.
    lines = int(np.count_nonzero(ends))
    check_shape(lines // 2, 0)
    if lines > MAX_ROWS + SPARE_ROWS:
        check_shape(lines - int(np.count_nonzero(ends[1:] & ends[:-1])), 0)


def _not_a_table() -> DataError:
    return DataError(
        "This is not a table in plain text or a workbook: it holds a picture, a document or "
        "unreadable characters. Save the data as CSV (UTF-8) or .xlsx."
    )
