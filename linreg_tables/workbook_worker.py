"""The process that `workbook` starts. It imports nothing of the package, so it starts quickly.

In: a line of JSON, then the workbook. Out: a line of JSON, then a line of CSV for each sheet row.
"""

import contextlib
import csv
import io
import json
import sys
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def cap_memory(size: int) -> None:
    if sys.platform != "win32":
        import resource

        # A core dump would leave the visitor's data on disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # There is a lower cap already.
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def first_with_numbers(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    hidden = {s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible}
    best, most = None, -1
    for name in sorted(names, key=hidden.__contains__):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows = islice(sheet.iter_rows(), 1000) if sheet.height else ()
        if sum(any(type(cell) in (int, float) for cell in row) for row in rows) > 1:
            return sheet
        if sheet.height > most:  # Its numbers may be stored as text.
            best, most = sheet, sheet.height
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
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    names = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    output = io.TextIOWrapper(sys.stdout.buffer, "utf-8", errors="replace", newline="")
    with output:
        if request["sheet"] is None:
            sheet = first_with_numbers(book, names)
        elif request["sheet"] in names:
            sheet = book.get_sheet_by_name(request["sheet"], load_merged_cells=False)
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
