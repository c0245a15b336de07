"""A sheet of a workbook, as comma-separated text.

A few kilobytes of workbook can ask the parser for gigabytes, and it aborts when it cannot have
them. So it runs in a process of its own, which measures a sheet before it is laid out.
"""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

from linreg_core.messages import DataError

from . import limits
from .cells import SURE_POINT
from .source import other_format

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_ARCHIVES = {
    "word/document.xml": "Word (.docx)",
    "xl/workbook.bin": "Excel Binary (.xlsb)",
    "Index/Document.iwa": "Numbers",
}


class Sheet(NamedTuple):
    name: str
    all_names: tuple[str, ...]
    text: bytes


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND_FILE))


def read_sheet(content: bytes, name: str | None) -> Sheet:
    """The named sheet, or else the first visible one with a table of numbers."""
    if content.startswith(_ZIP):
        _check_archive(content)
    request = {
        "sheet": name,
        "point": SURE_POINT,
        "memory": limits.MAX_WORKBOOK_MEMORY,
        "rows": limits.MAX_ROWS + limits.SPARE_ROWS,
        "columns": limits.MAX_COLUMNS,
        "cells": limits.MAX_CELLS,
        "sparse": limits.MAX_SPARSE_CELLS,
        "characters": limits.MAX_UNPACKED_BYTES,
    }
    try:
        worker = subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("workbook_worker.py")],
            input=json.dumps(request).encode() + b"\n" + content,
            capture_output=True,
            timeout=limits.MAX_WORKBOOK_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise _too_large() from error
    if worker.stderr.strip().endswith(b"stray cells"):
        raise limits.too_many_cells(limits.MAX_SPARSE_CELLS)
    if worker.returncode:
        exhausted = re.search(rb"(?i)memory|limit exceeded", worker.stderr)
        raise _too_large() if exhausted else _broken()
    first_line, _, text = worker.stdout.partition(b"\n")
    answer = json.loads(first_line)
    if answer["sheet"] not in answer["sheets"]:
        raise DataError(
            "The workbook has no sheet called “{name}”. It has: {sheets}.",
            name=name,
            sheets=", ".join(answer["sheets"]),
        )
    limits.check_shape(*answer["shape"])
    return Sheet(answer["sheet"], tuple(answer["sheets"]), text)


def _check_archive(content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = {member.filename: member.file_size for member in archive.infolist()}
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise _broken() from error
    if not {"xl/workbook.xml", "content.xml"} & members.keys():
        known = (name for member, name in _OTHER_ARCHIVES.items() if member in members)
        raise other_format(next(known, "ZIP"))
    if sum(members.values()) > limits.MAX_UNPACKED_BYTES:
        raise _too_large()


def _broken() -> DataError:
    return DataError(
        "The workbook could not be opened: it is damaged, has a password, or is not a workbook. "
        "Save it again as .xlsx or CSV."
    )


def _too_large() -> DataError:
    return DataError(
        "The workbook unpacks to more than {limit} MB. Delete any stray cells far from the data, "
        "or save the one sheet as CSV.",
        limit=limits.MAX_UNPACKED_BYTES // limits.MB,
    )
