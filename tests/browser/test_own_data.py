import io
import subprocess
import sys

import numpy as np
import pandas as pd
from pytest import approx

from benchmarks.harness import box_of, free_port, serve, slider
from pages.topics import SYLLABUS
from tests.browser.driver import numbers
from tests.tables.test_table_awkward import EXPECTED, FOLDER

THREE = "a,b\n1,3\n2,5\n4,9\n"
NAMES = ["<b>x</b>", "![a](http://example.invalid/a.png)", "$a_1$", "=1+1"]


def upload(tab, content, name="table.csv"):
    buffer = content if isinstance(content, bytes) else content.encode()
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": buffer}
    tab.page.locator(".upload [type=file]").set_input_files(file)
    return tab.settle()


def fit(tab):
    """θ₀, θ₁, J and m."""
    return numbers(tab.text(".headline"))


def spot(tab, across, down):
    left, top, width, height = box_of(tab.panel("edit").locator(".area"))
    return left + across * width, top + down * height


def cell(tab, column, row):
    return tab.page.get_by_role("textbox", name=f"{column}, Row {row}", exact=True)


def test_the_first_homework(tab, reference):
    upload(tab.open("data"), (reference / "course/ex1data1.txt").read_bytes())
    slider(tab.go("Gradient descent").page, "Scaling").press("Home")
    tab.settle().type("Learning rate α", 0.01).type("Steps in all", 1500)
    tab.type("Type a value: Step", 1500)
    printed = subprocess.check_output([sys.executable, "-c", tab.download("NumPy")], text=True)
    assert numbers(printed)[:2] == approx([-3.630291, 1.166362], abs=1e-6)


def test_a_table_is_private_and_outlasts_a_reload_back_and_another_table(new_tab):
    tab = upload(new_tab().open("cost").go("Your data"), THREE + ",1\n")
    assert fit(tab) == [1, 2, 0, 3]
    assert "row 4 (1 in all)" in tab.text(".notice")
    tab.page.mouse.click(*spot(tab, 0.3, 0.2))
    edited = fit(tab.settle())
    tab.page.go_back()
    tab.settle().choose("Table", "Houses in Ames", "data").page.reload()
    assert fit(tab.settle().choose("Table", "Your own table", "data").go("Your data")) == edited

    other = new_tab().open("data?data=own")
    assert "visitor's own table" in other.text(".notice")
    assert fit(upload(other, "1,1\n2,2\n3,3\n5,5\n")) == [0, 1, 0, 4]


def test_an_open_tab_gives_its_table_back_after_a_restart(new_tab):
    port = free_port()
    with serve(port=port) as server:
        tab = upload(new_tab(url=server.url).open("data"), THREE)
        tab.page.mouse.click(*spot(tab, 0.3, 0.2))
        edited = fit(tab.settle())
        tab.page.goto("about:blank")
    with serve(port=port):
        assert fit(tab.open("data?data=own")) == edited
        assert fit(tab.click("Undo")) == [1, 2, 0, 3]
        tab.page.goto("about:blank")


def test_a_bad_file_or_paste_leaves_everything_as_it_was(tab):
    upload(upload(tab.open("data"), THREE, "good.csv"), b"MATLAB 5.0 MAT-file", "bad.mat")
    assert "bad.mat was not used. Files in the MATLAB" in tab.text(".unread")
    assert "good.csv" in tab.text(".reading")
    tab.page.get_by_text("Paste a table").click()
    box = tab.page.get_by_role("textbox", name="Cells copied")
    box.fill("only words")
    assert (fit(tab.click("Use this table")), box.input_value()) == ([1, 2, 0, 3], "only words")
    box.fill("x\ty\n1\t1\n2\t4\n3\t0.000021")
    assert cell(tab.click("Use this table"), "y", 3).input_value() == "2.1e-05"
    assert tab.page.locator(".unread").count() == 0


def test_reading_boxes(tab):
    upload(tab.open("data"), "x;y\n1;1,250\n2;2,250\n3;3,250\n")
    assert "two ways" in tab.text(".reading-note")
    assert [fit(tab)[1], fit(tab.choose("Decimal mark", "point: 1.5"))[1]] == [1, 1000]
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for slope in (2, 7):
            sheet = pd.DataFrame({"x": [1, 2, 5], "y": [slope, 2 * slope, 5 * slope]})
            sheet.to_excel(writer, sheet_name=f"times {slope}", index=False)
    assert fit(upload(tab, book.getvalue()))[1] == 2
    assert fit(tab.choose("Sheet", "times 7"))[1] == 7
    assert fit(upload(tab, (FOLDER / "sentinel.txt").read_bytes()))[3] == 6
    assert fit(tab.click("Keep missing-value codes as data", "checkbox"))[3] == 7


def test_x_and_y_as_two_files(tab):
    tab.open("data").page.locator(".upload [type=file]").set_input_files(
        [FOLDER / "pair-y.dat", FOLDER / "pair-x.dat"]
    )
    line = EXPECTED["pair-x.dat"]
    assert fit(tab.settle())[:2] == approx([line["intercept"], line["slope"]], rel=1e-4)


def test_fast_typing_and_clicking_lose_nothing_when_replies_are_late(tab):
    tab.slow_down("300").open("data?data=three-points")
    cell(tab, "x", 4).click()
    for text, then in [("4", "Tab"), ("52,5", "Tab"), ("2.5e-3", "Tab"), ("7", "Shift")]:
        tab.page.keyboard.type(text, delay=70)
        tab.page.keyboard.press(then)
    for across in (0.3, 0.5):
        tab.page.mouse.click(*spot(tab, across, 0.2))
    assert fit(tab.settle())[3] == 7
    typed = [cell(tab, column, row).input_value() for row in (4, 5) for column in "xy"]
    assert typed == ["4", "52.5", "0.0025", "7"]
    tab.type("y, Row 4", "abc")
    assert "“abc” is not a number" in tab.text(".notice")
    assert cell(tab, "y", 4).input_value() == "52.5"


def test_add_drag_delete_and_undo(tab):
    def checked():
        x, y = pd.read_csv(io.BytesIO(tab.download("The table")))[["x", "y"]].to_numpy().T
        line = np.polyfit(x, y, 1)
        cost = np.mean((np.polyval(line, x) - y) ** 2) / 2
        assert fit(tab) == approx([*line[::-1], cost, len(x)], rel=1e-4)
        return fit(tab)

    first = fit(tab.open("data?data=three-points"))
    tab.page.mouse.dblclick(*spot(tab, 0.4, 0.2))
    tab.settle()
    added = checked()
    assert added[3] == 4
    sent = len(tab.sent)
    tab.hold_handle("Chosen point", 120, 200)
    held = fit(tab)
    assert len(tab.sent) == sent
    tab.release()
    moved = checked()
    assert held == approx(moved, abs=0.005)
    assert moved != added
    assert fit(tab.click("Delete the chosen point")) == first
    assert [fit(tab.click("Undo")) for _ in range(3)] == [moved, added, first]


def test_on_a_phone_a_double_tap_adds_one_point_and_a_scroll_does_not(new_tab):
    tab = new_tab(390, 700, has_touch=True, is_mobile=True).open("data?data=three-points")
    x, y = spot(tab, 0.3, 0.3)
    finger = tab.page.context.new_cdp_session(tab.page)
    for _ in range(2):
        tab.page.touchscreen.tap(x, y)
    assert fit(tab.settle())[3] == 4
    for kind, up in [("Start", 0), ("Move", 30), ("Move", 80), ("End", None)]:
        points = [] if up is None else [{"x": x + 150, "y": y + 120 - up}]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert fit(tab.settle())[3] == 4


def test_names_stay_text(tab):
    name = "<img src=x>.csv"
    rows = [[i * i % 7, i * 3 % 11, i % 5, 2 * i + i % 2] for i in range(1, 12)]
    upload(tab.open("data"), pd.DataFrame(rows, columns=NAMES).to_csv(index=False), name)
    assert tab.page.locator(".xtitle").text_content() == NAMES[0]
    assert name in tab.text(".reading")
    for topic in SYLLABUS[1:]:
        tab.go(topic.title)
        assert "x" not in tab.page.locator("b, tspan[style*=bold]").all_text_contents()
        assert tab.page.locator(".stage img").count() == 0


def test_a_table_typed_from_nothing(tab):
    cell(tab.open("data").click("Start an empty table"), "x", 1).click()
    for text in ("1", "3", "2", "5", "4", "9"):
        tab.page.keyboard.type(text)
        tab.page.keyboard.press("Tab")
        tab.settle()
    assert fit(tab) == [1, 2, 0, 3]
