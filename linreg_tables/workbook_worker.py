"""The process that `workbook` starts. It imports nothing of the package, so it starts quickly.

In: a line of JSON, then the workbook. Out: a line of JSON, then a line of CSV for each sheet row.
"""

import contextlib
import csv
import io
import json
import re
import sys
from collections.abc import Callable, Iterator
from datetime import date
from itertools import dropwhile, islice
from typing import IO, NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

# A cell that closes itself has a format but no value.
_FILLED_CELL = re.compile(
    rb"""[<:]c\s(?:[^>]*?\s)??r=["']([A-Za-z]+)([0-9]+)["'][^>]*(?<!/)>(?!</)"""
)
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_PIECE_BYTES = 2**20


class Extent(NamedTuple):
    """How far a sheet's filled cells reach, found without laying them out."""

    rows: int = 0
    columns: int = 0
    filled: int = 0


def xlsx_extent(archive: ZipFile, sheet: str) -> Extent:
    """From the cells' own addresses, since the size that a sheet declares can be wrong."""
    rows = filled = 0
    letters: set[bytes] = set()
    with archive.open(_sheet_path(archive, sheet)) as file:
        for piece in _whole_tags(file):
            if cells := _FILLED_CELL.findall(piece):
                letters.update(cell[0] for cell in cells)
                rows = max(rows, *map(int, {cell[1] for cell in cells}))
                filled += len(cells)
    numbers = (sum(26**i * (c - 64) for i, c in enumerate(name.upper()[::-1])) for name in letters)
    return Extent(rows, max(numbers, default=0), filled)


def ods_extents(archive: ZipFile) -> Iterator[Extent]:
    """Of every sheet. A cell or row that is written once and repeated counts as filled once."""
    extent, row, column = Extent(), 0, 0
    with archive.open("content.xml") as file:
        for _, element in ElementTree.iterparse(file):
            if element.tag == _TABLE + "table-row":
                row, column = row + int(element.get(_TABLE + "number-rows-repeated", 1)), 0
                for cell in element:
                    column += int(cell.get(_TABLE + "number-columns-repeated", 1))
                    if any(name.endswith("}value-type") for name in cell.attrib):
                        extent = Extent(row, max(column, extent.columns), extent.filled + 1)
                element.clear()
            elif element.tag == _TABLE + "table":
                yield extent
                extent, row = Extent(), 0


def _sheet_path(archive: ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == name)
    key = next(value for attribute, value in sheet.items() if attribute.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
    return "xl/" + target.removeprefix("/").removeprefix("xl/")


def _whole_tags(file: IO[bytes]) -> Iterator[bytes]:
    rest = b""
    while piece := file.read(_PIECE_BYTES):
        whole, end, rest = (rest + piece).rpartition(b">")
        yield whole + end


def refuse_if_sparse(extent: Extent, limit: int) -> None:
    if extent.rows * extent.columns > max(limit, 20 * extent.filled):
        sys.exit("stray cells")


def cap_memory(size: int) -> None:
    if sys.platform != "win32":
        import resource

        # A core dump would leave the visitor's data on disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # There is a lower cap already.
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def first_with_data(names: list[str], load: Callable[[str], CalamineSheet]) -> CalamineSheet:
    """The first sheet with a table of numbers, or else the first with any, or the longest."""
    best, most = None, (False, -1)
    for name in names:
        sheet = load(name)
        rows = islice(sheet.iter_rows(), 1000) if sheet.height else ()
        counts = [sum(type(c) in (int, float) or isinstance(c, date) for c in row) for row in rows]
        has_numbers = sum(map(bool, counts)) > 1
        # A report, such as a regression's output, starts with a list of single figures.
        is_report = list(dropwhile((0).__eq__, counts))[:3] == [1, 1, 1]
        if has_numbers and not is_report:
            return sheet
        # Its numbers may be stored as text.
        if (merit := (has_numbers, 0 if has_numbers else sheet.height)) > most:
            best, most = sheet, merit
    if best is None:
        raise ValueError("no sheets")
    return best


def as_text(cell: object, point: str) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0").replace(".", point)
    return " ".join(str(cell).split())


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    cap_memory(request["memory"])
    content = sys.stdin.buffer.read()
    archive = ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
    if archive and "content.xml" in archive.namelist():  # Opening lays out every sheet.
        for extent in ods_extents(archive):
            refuse_if_sparse(extent, request["sparse"])
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]

    def load(name: str) -> CalamineSheet:
        if archive and "xl/workbook.xml" in archive.namelist():
            refuse_if_sparse(xlsx_extent(archive, name), request["sparse"])
        return book.get_sheet_by_name(name, load_merged_cells=False)

    output = io.TextIOWrapper(sys.stdout.buffer, "utf-8", errors="replace", newline="")
    with output:
        if request["sheet"] is None:
            sheet = first_with_data([name for name in names if name in visible] or names, load)
        elif request["sheet"] in names:
            sheet = load(request["sheet"])
        else:
            print(json.dumps({"sheet": None, "sheets": names}), file=output)
            return
        rows, columns = shape = sheet.height, sheet.width
        print(json.dumps({"sheet": sheet.name, "sheets": names, "shape": shape}), file=output)
        if rows > request["rows"] or columns > request["columns"]:
            return
        if not 0 < rows * columns <= request["cells"]:
            return
        writer = csv.writer(output, lineterminator="\n")
        point, room = request["point"], request["characters"]
        for row in sheet.iter_rows():
            room -= writer.writerow([as_text(cell, point) for cell in row])
            if room < 0:
                raise MemoryError


if __name__ == "__main__":
    main()
