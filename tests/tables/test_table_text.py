"""Delimited text: the same table in many forms, and what is said about each."""

import io
from dataclasses import asdict

import numpy as np
import pytest

from linreg_core.messages import DataError
from linreg_tables import grid, read_table

NAN = np.nan
XY = {"x": [1.5, 2.0, 4.25], "y": [10.0, -20.5, 3000.0]}
BODY = "1.5,10\n2,-20.5\n4.25,3000\n"
CLEAN = "x,y\n" + BODY


def read(text, **options):
    return read_table(text.encode(), **options)


def check(table, expected):
    assert list(table.frame) == list(expected)
    np.testing.assert_equal(table.frame.to_dict("list"), expected)


def said(table, words):
    return any(words in note for note in table.notes)


FORMS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "bom": "\ufeff" + CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "comma and tab": CLEAN.replace(",", ",\t"),
    "full-width commas": CLEAN.replace(",", "，"),
    "aligned": "   x      y\n 1.5     10\n   2  -20.5 \n4.25\t3000\n",
    "semicolons": "x;y\n1,5;10\n2;-20,5\n4,25;3.000\n",
    "spaces and decimal commas": "x y\n1,5 10,0\n2,0 -20,5\n4,25 3000,0\n",
    "thousands spaces": "x;y\n1,5;10\n2;-20,5\n4,25;3\u202f000\n",
    "quoted": '"x", "y"\n"1.5", "10"\n"2", "-20.5"\n"4.25", "3,000"\n',
    "money": 'x,y\n1.5,$10\n2,($20.50)\n4.25,"$3,000.00"\n',
    "percent and units": "x,y\n1.5%,10 kg\n2%,20.5- kg\n4.25 %,3000kg\n",
    "full-width digits": "x,y\n１．５,10\n2,−20.5\n4.25,3E3\n",
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Prices, by size, 2024\n\n" + CLEAN,
    "padded title": "Prices,\n,\n" + CLEAN,
    "metadata": "Author,Ann\nRate,100\n" + CLEAN,
    "group names": "Input,Output\n" + CLEAN,
    "comments": "# made in 2024, by hand\n" * 300 + "x,y\n1.5,10\n# 7,7\n2,-20.5\n4.25,3000\n",
    "header as a comment": "# x y\n" + BODY.replace(",", " "),
    "units": "x,y\ns,(m/s)\n" + BODY,
    "no units": "x,y\n-,-\n" + BODY,
    "units in words": "x,y\nseconds,Newtons\n" + BODY,
    "empty rows": "\nx,y\n\n1.5,10\n,\n  \n2,-20.5\n4.25,3000\n,\n,\n",
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators in data": "x,y\n" + BODY.replace("\n", ",\n"),
    "many trailing separators": CLEAN.replace("\n", "," * 1000 + "\n"),
    "markdown": "```\n| x | y |\n|---|---|\n| 1.5 | 10 |\n| 2 | -20.5 |\n| 4.25 | 3000 |\n```\n",
    "total": CLEAN + "Total,2989.5\n",
    "unlabelled total": CLEAN + "7.75,2989.5\n",
    "repeated header": "x,y\n1.5,10\n2,-20.5\nx,y\n4.25,3000\n",
    "another table below": CLEAN + "\nSecond run\nx,y\n7,8\n9,1\n",
    "other names below": CLEAN + "\nmass,time,error\n7,8,1\n9,1,2\n",
    "a block beside": "x,y,,slope,3\n1.5,10,,r,0.5\n2,-20.5,,,\n4.25,3000,,,\n",
    "a longer block on the left": "Note,,x,y\nsee,,1.5,10\nthe,,2,-20.5\nlab,,4.25,3000\nbook,,,\n",
    "in rows": "x,1.5,2,4.25\ny,10,-20.5,3000\n",
    "in rows, with a title": "Run 3\n\n;x;1,5;2;4,25\n;y;10;-20,5;3000\nSource: a survey\n",
    "rows, in markdown": "| x | 1.5 | 2 | 4.25 |\n|---|---|---|---|\n| y | 10 | -20.5 | 3000 |\n",
    "json records": '[{"x": 1.5, "y": 10}, {"y": -20.5, "x": 2}, {"x": "4.25", "y": 3e3}]',
    "json lines": '{"x": 1.5, "y": 10}\n{"x": 2, "y": -20.5}\n{"x": 4.25, "y": 3000}\n',
    "json columns": '{"title": "t", "x": [1.5, 2, 4.25], "y": [10, -20.5, 3000]}',
    "json rows": '{"data": [["x", "y"], [1.5, 10], [2, -20.5], [4.25, 3000]]}',
    "statistics": CLEAN + "Mean,996.5\nMax,3000\n\nSource: a survey\n",
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_reads_as_the_clean_file(text):
    table = read(text)
    check(table, XY)
    options = asdict(table.reading)
    del options["sheets"], options["totals"], options["codes"]
    again = read(text, **options)
    check(again, XY)
    assert (again.reading, again.notes) == (table.reading, table.notes)


def test_a_clean_file_needs_no_notes():
    assert read(CLEAN).notes == ()


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "misnamed.xlsx"
    path.write_text(CLEAN)
    for source in (path, str(path), io.BytesIO(CLEAN.encode()), io.StringIO("\ufeff" + CLEAN)):
        check(read_table(source), XY)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-16", ["größe", "цена"]),
        ("gbk", ["房屋面积", "销售价格"]),
        ("cp1252", ["Wohnfläche", "Größe"]),
        ("cp1251", ["площадь", "стоимость"]),
        ("cp932", ["部屋の広さ", "ねだん"]),
    ],
)
def test_encodings(encoding, names):
    assert list(read_table((",".join(names) + "\n" + BODY).encode(encoding)).frame) == names


def test_an_accent_far_down_the_file():
    text = "town,y\n" + "Paris,1\n" * 40_000 + "Orléans près de la forêt,2\n"
    assert read_table(text.encode("cp1252")).frame["town"].iloc[-1] == "Orléans près de la forêt"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0,1\n2,3\n", {"column 1": [0, 2], "column 2": [1, 3]}),
        ("1,\n2,3\n4,5\n", {"column 1": [1, 2, 4], "column 2": [NAN, 3, 5]}),
        ("Pupil 1,85\nPupil 2,90\n", {"column 1": ["Pupil 1", "Pupil 2"], "column 2": [85, 90]}),
        ("a;b;1,5\nc;d;2,5\n", {"column 1": [*"ac"], "column 2": [*"bd"], "column 3": [1.5, 2.5]}),
        ("x,x,,x (2)\n1,2,3,4\n", {"x": [1], "x (3)": [2], "column 3": [3], "x (2)": [4]}),
        ("land,2019,2020\nPeru,1,2\n", {"land": ["Peru"], "2019": [1], "2020": [2]}),
        (",0,1\n0,5,6\n1,7,8\n", {"column 1": [0, 1], "0": [5, 7], "1": [6, 8]}),
        ('"x" "y"\n"1" 5 6\n"2" 7 8\n', {"column 1": [1, 2], "x": [5, 7], "y": [6, 8]}),
        (
            "big city   area\nNew York   7\nOslo       4\n",
            {"big city": ["New York", "Oslo"], "area": [7, 4]},
        ),
        ("who,y\nAl,absent\nBo,2\nCy,3\n", {"who": ["Al", "Bo", "Cy"], "y": [NAN, 2, 3]}),
        ("Rows,2\n\nwho,y\nAl,2\nBo,3\n", {"who": ["Al", "Bo"], "y": [2, 3]}),
        ("x,y\n1,0.5\n2,40%\n3,0.7\n", {"x": [1, 2, 3], "y": [0.5, NAN, 0.7]}),
        ("id,who,y\n1,a,5\n2,b,6\n3,Total,11\n", {"id": [1, 2], "who": [*"ab"], "y": [5, 6]}),
        ("#,y\n#1,5\n#2,6\n", {"#": ["#1", "#2"], "y": [5, 6]}),
        ("# of rooms,y\n1,5\n#N/A,6\n", {"# of rooms": [1, NAN], "y": [5, 6]}),
        ("<b>x</b>,=1+1\n1,2\n", {"<b>x</b>": [1], "=1+1": [2]}),
        ("x,none\n1,\n2,\n", {"x": [1, 2], "none": [NAN, NAN]}),
        ("x\n1.5\n2\n", {"x": [1.5, 2]}),
        ("day,y\n2024-01-02,1\n31.01.2024,2\n", {"day": ["2024-01-02", "31.01.2024"], "y": [1, 2]}),
        (
            "city y\nNew York 7\nLa Paz 4\nRome 1\n",
            {"city": ["New York", "La Paz", "Rome"], "y": [7, 4, 1]},
        ),
        ("New York 7\nRome 1\n", {"column 1": ["New York", "Rome"], "column 2": [7, 1]}),
        ("a b y\nAl Ng 7\nBo Li 4\n", {"a": ["Al", "Bo"], "b": ["Ng", "Li"], "y": [7, 4]}),
        ("who,Test,\n,x,y\nAl,1,2\nBo,3,5\n", {"who": ["Al", "Bo"], "x": [1, 3], "y": [2, 5]}),
        ("who,In,Out\n,x,y\nAl,1,2\nBo,3,5\n", {"who": ["Al", "Bo"], "x": [1, 3], "y": [2, 5]}),
        (
            "n,t,Size,\n,,w,h\n4,1,2,3\n9,5,6,8\n",
            {"n": [4, 9], "t": [1, 5], "w": [2, 6], "h": [3, 8]},
        ),
        ("# mass\n# in kg\n1 2\n3 5\n", {"column 1": [1, 3], "column 2": [2, 5]}),
        ("# t v\n7 2 1\n3 5 1\n", {"column 1": [7, 3], "column 2": [2, 5], "column 3": [1, 1]}),
        ("# t v\n1 2 7\n2 5 9\n", {"#": [1, 2], "t": [2, 5], "v": [7, 9]}),
        ("x,,y\n1,,2\n3,,5\n", {"x": [1, 3], "column 2": [NAN, NAN], "y": [2, 5]}),
        ("x,y\n1,2\n3,5\n\nMore\n4,6\n7,9\n", {"x": [1, 3, NAN, 4, 7], "y": [2, 5, NAN, 6, 9]}),
        ('t,y\n"a\nb",1\n5" disk,2\n', {"t": ["a\nb", '5" disk'], "y": [1, 2]}),
    ],
)
def test_layouts(text, expected):
    check(read(text), expected)


@pytest.mark.parametrize("cell", ["", "NA", "?", "#DIV/0!", "inf", "-Infinity", "1e999", "10²"])
def test_an_unusable_cell_is_missing_and_named(cell):
    table = read(f"x,y\n1,2\n3,{cell}\n5,6\n")
    check(table, {"x": [1, 3, 5], "y": [2, NAN, 6]})
    assert len(table.notes) == 1


def test_a_very_long_cell_is_text():
    cell = "1" * 100_000 + "x"
    check(read(f"t,y\n{cell},1\n{cell},2\n"), {"t": [cell, cell], "y": [1, 2]})


def test_another_unit_is_not_taken_for_the_same():
    table = read("x,y\n1,2 kg\n2,300 g\n3,4 kg\n")
    check(table, {"x": [1, 2, 3], "y": [2, NAN, 4]})
    assert said(table, "“300 g” under “y” (line 3, row 2 of")


@pytest.mark.parametrize(("separator", "chosen"), [("\t", 1234), (";", 1.234)])
def test_an_ambiguous_column_is_named_and_can_be_changed(separator, chosen):
    text = "x_y\n1_1,234\n2_5,678\n".replace("_", separator)
    assert said(read(text), f"“1,234” was read as {chosen}.")
    assert read(text).frame["y"][0] == chosen
    assert read(text, decimal=",").frame["y"][0] == 1.234
    assert read(text, decimal=".").frame["y"][0] == 1234


def test_one_cell_anywhere_settles_the_decimal_mark():
    table = read("x\ty\n" + "1\t1,234\n" * 5000 + "2\t0,125\n")
    assert (table.frame["y"][0], table.notes) == (1.234, ())


def test_columns_with_different_decimal_marks():
    table = read("x;y\n1.5;2,5\n2.5;3,5\n")
    check(table, {"x": [1.5, 2.5], "y": [2.5, 3.5]})
    assert said(table, "other decimal mark")


def test_numbers_are_correctly_rounded():
    cells = [
        "0.1",
        "2.2250738585072011e-308",
        "9007199254740993",
        "1.00000000000000011102230246252",
    ]
    for dress in ("{}", "${}"):
        text = "x;y\n" + "".join(f"1;{dress.format(cell)}\n" for cell in cells)
        for form in (text, text.replace(".", ",")):
            assert read(form).frame["y"].tolist() == [float(cell) for cell in cells]


def test_a_total_row_is_named_and_can_be_kept():
    text = FORMS["unlabelled total"]
    assert said(read(text), "as a total: line 5")
    kept = read(text, keep_totals=True)
    assert (kept.frame["x"][3], kept.reading.totals) == (7.75, 1)
    assert said(kept, "counts as data: line 5")


def test_a_subtotal_among_the_data_is_named():
    assert said(read("who,y\na,1\nb,2\nSubtotal,3\nc,9\n"), "counts as data: line 4")


@pytest.mark.parametrize(
    "text", ["who,y\nAl,1\nMax,7\n", "grade,y\naverage,1\ngood,2\naverage,7\n", "1,1\n2,2\n3,3\n"]
)
def test_data_is_not_taken_for_a_total(text):
    assert read(text).reading.totals == 0


def test_uneven_rows_are_kept_and_named():
    table = read("x,y\n1,2\n3,4,5\n6\n7,8\n9,1\n")
    assert table.frame["x"].tolist() == [1, 3, 6, 7, 9]
    assert said(table, "than the others: line 3, 4")


def test_corrections():
    check(read("1,2\n3,4\n", header=True), {"1": [3], "2": [4]})
    check(read("1,2\n3,4\n", skip=1), {"column 1": [3], "column 2": [4]})
    check(read("1,2\n3,4\n", separator=";"), {"column 1": [1.2, 3.4]})
    check(read("x,y\n1,2\n", header=False), {"column 1": [NAN, 1], "column 2": [NAN, 2]})


@pytest.mark.parametrize(
    ("header", "expected"), [(",x,y", ("column 1",)), ("ID,x,y", ("ID",)), ("day,x,y", ())]
)
def test_index_columns(header, expected):
    assert read(header + "\n1,5,6\n2,7,9\n").index_columns == expected


def test_the_size_of_a_block_changes_nothing(monkeypatch):
    text = "t,y\n" + 'a,1\n"b\nc",2\n\n# no\nd\ne,bad\nf,3\n' * 20
    whole = read(text)
    for size in (1, 7, 50):
        monkeypatch.setattr(grid, "BLOCK_BYTES", size)
        assert read(text).frame.equals(whole.frame)
        assert read(text).notes == whole.notes


def test_progress_rises_to_one():
    fractions = []
    read("x,y\n" + "1.5,2.5\n" * 400_000, progress=fractions.append)
    assert fractions == sorted(fractions)
    assert len(set(fractions)) > 4
    assert fractions[-1] == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no rows"),
        (b" \n,,\n", "no rows"),
        (b"x,y\n", "no rows"),
        (b"a,b\nc,d\n", "No column holds numbers"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture"),
        (b'[{"x": 1, "y": 2},\n{"x": 3', "JSON could not be read"),
        (b'{"x": 1}', "JSON holds no table"),
        (b"MATLAB 5.0 MAT-file, Platform: GLNXA64\0\1IM", r"MATLAB \(.mat\)"),
        (b"# Created by Octave 9\n# name: x\n 1\n 2\n\n# name: y\n 3\n 4\n", "Octave"),
        (b"%PDF-1.7\n1 0 obj\n", "PDF"),
        (b"<html><td>1,2", "HTML"),
        (b't,y\na,1\n"b,2\nc,3\n', "Line 3 has a quotation mark"),
        (b't,y\na,1\n"b,2\n"c",3\n', "Line 3 has a quotation mark"),
    ],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(DataError, match=cause):
        read_table(content)


@pytest.mark.parametrize("options", [{"separator": ":"}, {"decimal": ";"}, {"skip": -1}])
def test_bad_options(options):
    with pytest.raises(DataError, match=next(iter(options))):
        read(CLEAN, **options)


def test_a_missing_file(tmp_path):
    with pytest.raises(DataError, match="could not be opened"):
        read_table(tmp_path / "absent.csv")


def test_the_two_meanings_of_a_price_look_different():
    assert said(read("x\ty\n1\t$150,000\n2\t$210,000\n"), "read as 150000. If it means 150, change")
