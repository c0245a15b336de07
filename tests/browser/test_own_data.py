import io
import os
import subprocess
import sys

import pandas as pd
import pytest
from pytest import approx

import linreg_core as lr
from benchmarks.harness import box_of, serve, slider
from linreg_ui.topics import LESSONS
from tests.browser.driver import numbers

NAMES = ["<b>x</b>", "![a](http://example.invalid/a.png)", "$a_1$", "=1+1"]


def test_the_first_homework(tab, reference):
    tab.open("data").upload((reference / "course/ex1data1.txt").read_bytes(), "ex1data1.txt")
    slider(tab.go("Gradient descent").page, "Scaling").press("Home")
    tab.settle().type("alpha", 0.01).type("Steps", 1500)
    assert [row[1] for row in tab.thetas()[:2]] == [-3.6303, 1.1664]
    printed = subprocess.check_output([sys.executable, "-c", tab.download("NumPy")], text=True)
    assert numbers(printed)[:2] == approx([-3.630291, 1.166362], abs=1e-6)


def test_a_table_is_private_and_survives_a_reload(new_tab):
    tab = new_tab().open("data").upload("a,b\n1,3\n2,5\n4,9\n,1\n")
    assert "h(x) = 1 + 2 x" in tab.text(".verdict")
    assert "1 (row 4)" in tab.text(".notice")
    tab.page.reload()
    assert "h(x) = 1 + 2 x" in tab.settle().text(".verdict")

    link = f"data={tab.query['data'][0]}"
    other = new_tab().open(f"descent?{link}")
    assert "not here" in other.text(".notice")
    assert other.page.locator(".panel").count() == 0
    assert other.page.request.get(f"{tab.url}lab/download/table.csv?page=data&{link}").status == 404
    assert other.click("Start again with the built-in houses").thetas()


@pytest.mark.parametrize(
    ("content", "cause"), [(b"\n", "no rows"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "picture")]
)
def test_a_bad_file_leaves_the_data_as_it_was(tab, content, cause):
    before = tab.open("data").upload("1,2\n2,5\n3,6\n", "good.csv").text(".verdict")
    assert cause in tab.upload(content, "bad.csv").text(".notice")
    assert tab.text(".verdict") == before


def test_an_ambiguous_reading_is_named_and_can_be_changed(tab):
    tab.open("data").upload("x;y\n1;1,250\n2;2,250\n3;3,250\n")
    assert "two ways" in tab.text("[data-testid=stText]")
    slopes = {numbers(tab.text(".verdict"))[1]}
    other = "point: 1.5" if 1 in slopes else "comma: 1,5"
    slopes.add(numbers(tab.choose("Decimal mark", other).text(".verdict"))[1])
    assert slopes == {1, 1000}


def test_a_sheet_can_be_chosen(tab):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for slope in (2, 7):
            sheet = pd.DataFrame({"x": [1, 2, 5], "y": [slope, 2 * slope, 5 * slope]})
            sheet.to_excel(writer, sheet_name=f"times {slope}", index=False)
    assert "0 + 2 x" in tab.open("data").upload(book.getvalue(), "b.xlsx").text(".verdict")
    assert "0 + 7 x" in tab.choose("Sheet", "times 7").text(".verdict")


def test_paste_and_grid(tab):
    tab.open("data").page.get_by_text("Paste", exact=True).click()
    tab.page.get_by_role("textbox", name="Cells copied").fill("x\ty\n1\t1\n2\t4\n3\t7")
    tab.click("Use this table").page.get_by_text("−2 + 3 x").wait_for()
    tab.page.get_by_text("Edit in a grid").click()
    grid = tab.page.get_by_test_id("stForm").get_by_test_id("stDataFrame")
    left, top, width, _ = box_of(grid)
    tab.page.wait_for_timeout(500)
    tab.page.mouse.dblclick(left + width - 40, top + 35 * 3.5)
    tab.page.locator(".gdg-input").fill("9")
    tab.page.keyboard.press("Enter")
    tab.page.wait_for_timeout(500)
    tab.click("Use this table").page.get_by_text("+ 4 x").wait_for()


def test_add_drag_delete_and_undo(tab):
    def check():
        frame = lr.read_table(tab.download("The table")).frame
        fit = lr.normal_equation(frame["x"], frame["y"])
        assert numbers(tab.text(".verdict")) == approx([*fit.theta, fit.cost, len(frame)], rel=1e-4)
        return tab.text(".verdict")

    first = tab.open("data?data=three-points").text(".verdict")
    left, top, width, height = box_of(tab.panel("edit").locator(".area"))
    tab.page.mouse.click(left + 0.4 * width, top + 0.2 * height)
    tab.page.get_by_text("m = 4").wait_for()
    added = check()
    tab.hold_handle("Chosen point", 120, 200)
    assert tab.settle().text(".verdict") != added
    tab.release()
    moved = check()
    assert tab.click("Delete the chosen point").text(".verdict") == first
    assert [tab.click("Undo").text(".verdict") for _ in range(3)] == [moved, added, first]


def test_column_names_stay_text(tab):
    rows = [[i, i * i % 7, i % 3, 2 * i + i % 2] for i in range(1, 12)]
    tab.open("data").upload(pd.DataFrame(rows, columns=NAMES).to_csv(index=False))
    assert tab.page.locator(".xtitle").text_content() == NAMES[0]
    for topic in LESSONS[1:]:
        tab.go(topic.title)
        bold = tab.page.locator("b, tspan[style*=bold]").all_text_contents()
        assert "x" not in bold
        assert tab.page.locator(".stApp img, .katex").count() == 0
    assert NAMES[2] in tab.text(".side")
    assert "'=1+1" in tab.download("The table").decode()


def test_an_upload_leaves_nothing_on_disk(new_tab, tmp_path):
    with serve(env=os.environ | {"TMPDIR": str(tmp_path)}) as server:
        tab = new_tab(url=server.url).open("data")
        tab.upload("x,y\n" + "".join(f"{i},{i % 97}\n" for i in range(300_000)))
        assert "400 of 300,000 rows drawn" in tab.text()
        assert list(tmp_path.iterdir()) == []
        tab.page.goto("about:blank")
