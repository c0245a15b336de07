import datetime
import io
import zipfile
from itertools import zip_longest

import numpy as np
import openpyxl
import pytest

from linreg_core.messages import DataError
from linreg_tables import Reading, limits, read_table


def workbook(**sheets):
    """Each sheet is a list of rows, or a dictionary of cells by address."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, content in sheets.items():
        sheet = book.create_sheet(name)
        if isinstance(content, dict):
            for address, value in content.items():
                sheet[address] = value
        else:
            for row in content:
                sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_the_first_sheet_with_numbers_or_the_one_named():
    content = workbook(about=[["Read me"]], empty=[], a=[["x"], [1], [2]], b=[[3, 4]])
    sheets = ("about", "empty", "a", "b")
    assert read_table(content).reading == Reading(None, ".", True, 0, "a", sheets, 0)
    assert read_table(content, sheet="b").frame.to_numpy().tolist() == [[3, 4]]
    with pytest.raises(DataError, match="no rows"):
        read_table(content, sheet="empty")
    with pytest.raises(DataError, match="It has: about, empty, a, b"):
        read_table(content, sheet="c")


def test_a_table_away_from_the_corner():
    day = datetime.date(2024, 1, 2)
    rows = [["day", "x", "y"], [day, 0.1, "#DIV/0!"], ["a\nb", 1e-20, 2], [1.5, 3, 4]]
    rows = [[], [None, "Survey"], [], *([None, *row] for row in rows), [None, "Total", 3.1, 6]]
    table = read_table(workbook(data=rows))
    expected = {"day": ["2024-01-02", "a b", "1.5"], "x": [0.1, 1e-20, 3], "y": [np.nan, 2, 4]}
    np.testing.assert_equal(table.frame.to_dict("list"), expected)
    assert (table.reading.skip, table.reading.totals) == (3, 1)


def test_the_decimal_mark_applies_to_text_cells_alone():
    content = workbook(data=[["x", "y"], [1.234, "2,5"], [5.678, "1.000,5"]])
    for decimal in (None, ",", "."):
        table = read_table(content, decimal=decimal)
        assert table.frame.to_dict("list") == {"x": [1.234, 5.678], "y": [2.5, 1000.5]}
    assert read_table(content).notes == ()


@pytest.mark.parametrize("address", ["XFD1048576", "ZZ2", "AB1000000", "Z900000"])
def test_a_far_away_cell_is_refused_from_its_address(address):
    with pytest.raises(DataError, match=r"2,000,000 cells|500 columns"):
        read_table(workbook(data={"A1": 1, "A2": 2, address: 3}))


def test_a_far_away_cell_in_an_open_document():
    cell = '<t:table-cell o:value-type="float" o:value="1"/>'
    space = "urn:oasis:names:tc:opendocument:xmlns"
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(
            "content.xml",
            f'<t:table xmlns:t="{space}:table:1.0" xmlns:o="{space}:office:1.0">'
            f'<t:table-row>{cell}</t:table-row><t:table-row t:number-rows-repeated="900000"/>'
            f'<t:table-row><t:table-cell t:number-columns-repeated="70"/>{cell}</t:table-row>'
            "</t:table>",
        )
    with pytest.raises(DataError, match="2,000,000 cells"):
        read_table(file.getvalue())


def test_a_far_format_or_a_far_cell_on_another_sheet_does_no_harm():
    content = workbook(data=[[1, 2], [3, 5]], other={"A1": 1, "XFD1048576": 3})
    book, file = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    book["data"]["XFD1048576"].number_format = "0.00"
    book.save(file)
    assert read_table(file.getvalue()).frame.shape == (2, 2)


REPORT = [
    ["回归统计"],
    *(["R", 0.99], ["R²", 0.98], ["标准误差", 1.5], ["观测值", 8], []),
    [None, "df", "SS", "MS", "F"],
    *(["回归分析", 1, 90.5, 90.5, 40.1], ["残差", 6, 13.5, 2.25], []),
    [None, "系数", "标准误差", "t", "P"],
    *(["截距", 0.4, 0.2, 2, 0.1], ["load", 2.1, 0.3, 7, 0.01]),
]
SPRING = [["load", "stretch"], *([3 * i + i % 2, 6.5 * i + 1] for i in range(8))]


@pytest.mark.parametrize(
    "sheets",
    [
        {"report": REPORT, "data": SPRING},
        {"data": [*SPRING, [], *REPORT]},
        {"data": [*SPRING, [], SPRING[0], [1, 50], [2, 40]]},
        {"data": [[*a, None, *b] for a, b in zip_longest(SPRING, REPORT, fillvalue=[None] * 2)]},
    ],
    ids=["before", "below", "second run", "beside"],
)
def test_other_blocks_stay_out_of_the_table(sheets):
    frame = read_table(workbook(**sheets)).frame
    assert [list(frame), *frame.to_numpy().tolist()] == SPRING


def test_a_workbook_that_unpacks_too_far(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MB)
    with pytest.raises(DataError, match="unpacks to more than 1 MB"):
        read_table(workbook(data=[[row, "x" * 30_000 + str(row)] for row in range(40)]))


def test_broken_workbooks():
    other_archive = io.BytesIO()
    with zipfile.ZipFile(other_archive, "w") as archive:
        archive.writestr("letter.txt", "Dear all")
    cut_short = workbook(data=[[1, 2]])[:900]
    with pytest.raises(DataError, match="ZIP format"):
        read_table(other_archive.getvalue())
    for content in (cut_short, b"\xd0\xcf\x11\xe0" + bytes(600)):
        with pytest.raises(DataError, match="could not be opened"):
            read_table(content)
