"""From cells to variables: codes, turning, dates, two files, and the choice of x and y."""

import io
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_core.messages import DataError
from linreg_tables import read_cell, read_table


def read(text, **options):
    return read_table(text.encode(), **options)


def columns(**values):
    rows = [values, *zip(*values.values(), strict=True)]
    return read("".join(",".join(map(str, row)) + "\n" for row in rows))


A, B, C = [3, 9, 4, 12, 7, 5], [1.5, 4.0, 2.5, 7.0, 3.5, 2.0], [40, 10, 35, 20, 90, 55]
COUNTER, FLAG = range(1, 7), [0, 1, 1, 0, 1, 0]


@pytest.mark.parametrize(
    "poor",
    [
        {"p": [""] * 6},
        {"p": [5] * 6},
        {"p": [8.5, "", "", 2.5, "", ""]},
        {"StudentID": [907, 113, 560, 245, 871, 302]},
        {"学号": [907, 113, 560, 245, 871, 302]},
        {"p": COUNTER},
        {"p": FLAG},
        {"p": [1, 2, 3, 3, 2, 1]},
        {"day": [f"2024-03-{day:02}" for day in A]},
    ],
)
def test_a_poor_column_is_passed_over_at_either_end(poor):
    assert columns(**poor, a=A, b=B).default_columns == ("a", "b")
    assert columns(a=A, b=B, **poor).default_columns == ("a", "b")


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"a": A, "b": B, "again": A}, ("a", "b")),
        ({"Y": A, "b": B, "c": C}, ("b", "Y")),
        ({"a": A, "x": COUNTER, "c": C}, ("x", "c")),
        ({"Price": A, "b": B, "c": C}, ("b", "Price")),
        ({"day": COUNTER, "b": B}, ("day", "b")),
        ({"hours": A, "passed": FLAG}, ("hours", "passed")),
        ({"id": C, "hours": A, "passed": FLAG}, ("hours", "passed")),
        ({"a": [1, 2, 3], "b": [1, 2, 3]}, ("a", "b")),
        ({"id": COUNTER, "x": A}, ("id", "x")),
        ({"a": [1, 2, 3], "b": [5, 5, 5]}, ("a", "b")),
    ],
)
def test_default_columns(values, expected):
    assert columns(**values).default_columns == expected


def test_features_are_ranked():
    table = columns(id=COUNTER, flag=FLAG, a=A, again=A, same=[1] * 6, b=B, y=C)
    assert table.feature_columns == ("a", "b", "flag")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x\n1\n2\n", "only “x” has any. Add"),
        ("x,later\n1,\n2,\n", "only “x” has any. Add"),
        ("区,面积,价格\n东城,80,100万\n西城,95,130万\n", "“价格” was read as text.*“100万”"),
    ],
)
def test_one_numeric_column_has_no_pair(text, cause):
    table = read(text)
    with pytest.raises(DataError, match=cause):
        _ = table.default_columns


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([315.7, -99.99, 317.5, -99.99], 2),
        ([-12, 30, -999, 4, -9999], 2),
        ([10, 52_000, -9999, 700], 1),
        ([-95, -99, -80, -101], 0),
        ([-1500, 800, -999, 20], 0),
        ([5, 900, -99, 300], 0),
        ([5, 7, -998, 3], 0),
    ],
)
def test_missing_value_codes(values, codes):
    text = "x,y\n" + "".join(f"{i}.5,{value}\n" for i, value in enumerate(values))
    table, kept = read(text), read(text, keep_codes=True)
    assert table.frame["y"].isna().sum() == table.reading.codes == kept.reading.codes == codes
    assert kept.frame["y"].tolist() == values
    for notes in (table.notes, kept.notes):
        assert any(str(min(values)) in note for note in notes) == bool(codes)


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ("Hours studied 2 3 5 8\nScore 7 10 15 26\n", "Hours studied", "Score"),
        ("2 3 5 8 9\n7 10 15 26 27\n", "column 1", "column 2"),
        ("Pupil,1,2,3,4\nhours,2,3,5,8\nmark,7,10,15,26\n", "hours", "mark"),
        (",2001,2002,2003\nwheat,7,10,15\noats,1,9,4\nrye,5,5,6\nrice,3,2,8\n", "year", "wheat"),
    ],
)
def test_variables_in_rows_are_turned(text, x, y):
    table = read(text)
    assert (table.reading.transpose, table.default_columns) == (True, (x, y))
    assert table.frame[y].tolist()[:3] == [7, 10, 15]
    assert any("turned" in note for note in table.notes)
    assert not read(text, transpose=False).reading.transpose


def test_turning_on_request():
    text = "month,Jan,Feb,Mar\nads,2,3,5\nsold,7,10,15\n"
    assert not read(text).reading.transpose
    expected = {"month": ["Jan", "Feb", "Mar"], "ads": [2, 3, 5], "sold": [7, 10, 15]}
    assert read(text, transpose=True).frame.to_dict("list") == expected


def test_rows_longer_than_the_limit_on_columns_are_turned():
    assert read("x" + ",1.5" * 900 + "\ny" + ",2" * 900).frame.shape == (900, 2)


@pytest.mark.parametrize(
    ("first", "second", "days"),
    [
        ("2020-01-01", "2020-03-01", 60),
        ("2020-01-01 00:00", "2020-01-02T12:00:00Z", 1.5),
        ("2020/1/1", "2020/2/3", 33),
        ("01.01.2020", "13.02.2020", 43),
        ("1/1/2020", "2/13/2020", 43),
        ("2020年1月1日", "2020年2月3日", 33),
        ("2020-01", "2020-02", 31),
        ("1-Jan-20", "3-Feb-20", 33),
        ("January 1, 2020", "May 3, 2020", 123),
    ],
)
def test_a_date_is_offered_as_x_in_years(first, second, days):
    table = read(f'y;when\n5;"{first}"\n7;"{second}"\n8;\n')
    assert table.default_columns == ("when (as year)", "y")
    assert table.frame["when"].tolist() == [first, second, ""]
    np.testing.assert_allclose(table.frame["when (as year)"], [2020, 2020 + days / 365.25, np.nan])


def test_day_or_month_first_is_not_guessed():
    table = read("when,y\n01/02/2024,5\n01/03/2024,7\n")
    assert list(table.frame) == ["when", "y"]
    assert "day or the month first" in table.notes[0]


def test_two_files():
    table = read_table([b"2104 3\n1600 2\n", io.StringIO("1\n0\n")])
    assert table.frame.to_numpy().tolist() == [[2104, 3, 1], [1600, 2, 0]]
    assert table.default_columns == ("x column 1", "y")
    assert read_table([b"age\n1\n2\n", b"height\n3\n5\n"]).default_columns == ("age", "height")


@pytest.mark.parametrize(
    ("sources", "cause"),
    [
        ([b"1\n2\n3\n", b"1\n2\n"], "3 rows and “y” has 2"),
        ([b"1\n2\n", b"1,5\n2,7\n"], "one column"),
        ([b"1\n"] * 3, "or two"),
    ],
)
def test_files_that_make_no_pair(sources, cause):
    with pytest.raises(DataError, match=cause):
        read_table(sources)


def test_read_cell():
    cells = {"52,5": 52.5, " 2.5e-3 ": 0.0025, "1,234": 1234, "$1,234.5": 1234.5, "−５": -5}
    assert {cell: read_cell(cell) for cell in cells} == cells
    assert (read_cell("1,234", ","), read_cell("52.5", ",")) == (1.234, 52.5)
    assert all(math.isnan(read_cell(cell)) for cell in ("", " ", "NA", "?"))
    for cell in ("abc", "1,2,3", "1e999", "(5", "100万"):
        with pytest.raises(DataError, match="is not a number"):
            read_cell(cell)


@given(
    st.from_regex(
        r"[-(]?\$?[0-9]{1,4}([.,' ][0-9]{1,3}){0,2}(e-?[0-9])?[)-]?( kg|%)?", fullmatch=True
    )
)
def test_a_cell_alone_reads_as_it_does_in_a_file(cell):
    try:
        expected = read_table(
            f"x\ty\n1\t{cell}\n2\t{cell}\n".encode(),
            decimal=".",
            separator="\t",
            header=True,
            skip=0,
            transpose=False,
            keep_totals=True,
        ).frame["y"][0]
        assert read_cell(cell) == expected
    except DataError:
        assert isinstance(expected, str)


def test_where_y_is_named_among_the_features_x_is_the_closest_of_them():
    text = b"age,price,rooms,area\n9,10,4,51\n2,20,2,63\n7,30,5,70\n4,45,3,98\n5,50,7,99\n"
    assert read_table(text).default_columns == ("area", "price")


@pytest.mark.parametrize(("before", "after"), [(b"```json\n", b"\n```\n"), (b"// made up\n", b"")])
def test_json_in_a_code_fence_or_under_a_comment(before, after):
    frame = read_table(before + b'[{"x": 1, "y": 2.5},\n{"x": 3, "y": 4}]' + after).frame
    assert frame.to_dict("list") == {"x": [1, 3], "y": [2.5, 4]}
