import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from linreg_core.messages import DataError
from linreg_ui.data.as_text import table_from_text, table_to_text
from linreg_ui.data.dataset import TEXT, Dataset
from linreg_ui.data.own import OwnTable
from linreg_ui.lab.opening import open_page
from linreg_ui.settings import Address, View
from tests.ui.data.visits import Visit, long_csv
from tests.ui.scenes import Reader

THREE = "x,y\n1,3\n2,5\n4,9\n"


def test_editing_another_table_is_undone_to_the_upload():
    visit = Visit().upload(THREE, "mine.csv").choose(data="houses").do("add", at=[1000, 100])
    assert (visit.own.table.length, visit.address.query["data"]) == (48, ["own"])
    assert "Undo brings back “mine.csv”" in visit.notices[0]
    assert "De Cock" in visit.own.table.source
    assert table_from_text(table_to_text(visit.own.table)).short_credit == "DeCock2011-MIT"
    assert visit.do("undo").cells == {"x": [1, 2, 4], "y": [3, 5, 9]}
    assert visit.do("redo").own.table.length == 48


def test_undoing_the_first_edit_returns_to_the_table_that_was_shown():
    visit = Visit("data?data=cars&x=weight").do("delete", row=0).do("undo")
    assert (visit.own.table, visit.address.query) == (None, {"data": ["cars"], "x": ["weight"]})
    with pytest.raises(DataError, match="nothing earlier"):
        visit.do("undo")


@given(st.lists(st.tuples(st.sampled_from("atdurk"), st.integers(0, 99)), max_size=25))
def test_any_run_of_acts_matches_a_list_of_whole_copies(acts):
    visit = Visit("data?data=three-points").do("type", row=0, column="y", text="7")
    copies, now = [[(1, 7), (2, 2), (3, 3)]], 0
    for kind, n in acts:
        rows = list(copies[now])
        place = n % len(rows)
        row = int(visit.own.table.row_ids.ids[place])
        if kind == "k":  # a restart
            text, visit.visitor.own = visit.own.dump(), OwnTable()
            visit.own = visit.visitor.own
            visit.own.restore(text, 1)
        elif kind == "u" and now:
            visit.do("undo")
            now -= 1
        elif kind == "r":
            visit.do("redo")
            now = min(now + 1, len(copies) - 1)
        elif kind in "at" or (kind == "d" and len(rows) > 1):
            if kind == "a":
                visit.do("add", at=[n, -n])
                rows.append((n, -n))
            elif kind == "t":
                visit.do("type", row=row, column="x", text=str(n))
                rows[place] = (n, rows[place][1])
            else:
                visit.do("delete", row=row)
                del rows[place]
            copies, now = [*copies[: now + 1], rows], now + 1
        assert list(zip(*visit.cells.values(), strict=True)) == copies[now]


def test_sixty_undos_at_a_million_rows_cost_no_copies():
    visit = Visit("data?data=generated&m=1000000")
    for row in range(60):
        visit.do("delete", row=row)
    assert visit.own.nbytes < 3.1 * 16e6
    for _ in range(59):
        visit.do("undo")
    assert visit.own.table.length == 10**6 - 1


def test_above_the_sample_an_added_point_is_drawn_chosen_and_deleted():
    visit = Visit().upload(long_csv(5000))
    before = visit.own.table.training(View()).drawn
    visit.do("add", at=[500, -40])
    training, point = visit.own.table.training(View()), int(visit.address.query["point"][0])
    assert training.drawn[point].tolist() == [500, -40]
    assert np.isin(training.drawn[:, 1], before[:, 1]).sum() == 399
    visit.do("delete", row=training.row_ids.of(training.drawn_rows)[point])
    assert visit.cells == Visit().upload(long_csv(5000)).cells


@pytest.mark.parametrize(
    ("text", "value"),
    [("52,5", 52.5), ("2.5e-3", 0.0025), ("1,234.5", 1234.5), ("５", 5), ("", None), ("NA", None)],
)
def test_a_cell_is_read_as_a_file_is(text, value):
    assert Visit().upload(THREE).do("type", row=1, column="y", text=text).cells["y"][1] == value


def test_a_comma_in_a_cell_means_what_it_did_in_the_file():
    visit = Visit().upload("x;y\n1;1,5\n2;2,5\n")
    assert visit.do("type", row=0, column="y", text="1,234\n1.234").cells["y"] == [1.234, 1.234]


def test_a_pasted_block_adds_rows_or_is_refused_whole():
    visit = Visit().upload("_index,y,who\n1,3,a\n2,5,b\n")
    visit.do("type", row=1, column="y", text="52,5\t=c\r\n7\td\r\n")
    cells = {"_index": [1, 2, None], "y": [3, 52.5, 7], "who": ["a", "=c", "d"]}
    assert visit.cells == cells
    for text, cause in [("1\nabc", "Row 2, “y”: “abc”"), ("1\t2\t3", "need 3 columns")]:
        with pytest.raises(DataError, match=cause):
            visit.do("type", row=0, column="y", text=text)
    assert visit.cells == cells


def test_a_reading_box_keeps_edits_and_the_chosen_columns():
    visit = Visit().upload("1;10;1,250\n2;30;2,250\n3;20;3,250\n4;70;4,250\n").choose(y="column 2")
    visit.do("type", row=2, column="column 2", text="25").do("delete", row=3)
    visit.do("reread", option="decimal", value="point")
    assert list(visit.cells.values()) == [[1, 2, 3], [10, 30, 25], [1250, 2250, 3250]]
    visit.do("reread", option="header", value="names")
    assert (visit.cells["10"], visit.address.query["y"]) == ([30, 25], ["10"])
    assert visit.do("undo").do("undo").cells["column 3"] == [1.25, 2.25, 3.25]
    assert visit.address.query["y"] == ["column 2"]


def test_edits_that_fit_no_other_reading_wait_behind_undo():
    visit = Visit().upload("1,2\n3,5\n4,9\n").do("delete", row=0)
    assert "Undo brings" in visit.do("reread", option="transpose", value=True).notices[0]
    assert visit.do("undo").cells["column 1"] == [3, 4]


def test_a_failed_reading_changes_nothing():
    visit = Visit().upload(THREE)
    with pytest.raises(DataError, match="The table is as it was"):
        visit.do("reread", option="skip", value=9)
    visit.upload("1,5\n2,5\n", "other.csv").do("undo").upload("a,b\n1,100万\n2,200万\n", "bad.csv")
    assert "100万" in visit.own.unread.refusal
    assert (visit.own.history.start.origin.name, visit.cells["y"]) == ("table.csv", [3, 5, 9])


def test_a_tab_keeps_a_megabyte_and_says_when_it_could_not():
    visit = Visit().upload(text := long_csv(125_000)).do("add", at=[5, 5])
    assert len(text) > 10**6
    again = Visit()
    again.own.restore(visit.own.dump(), 7)
    assert (again.cells, again.own.version) == (visit.cells, 7)
    assert Visit().upload(long_csv(400_000)).own.dump() is None


@pytest.mark.parametrize("text", [None, "[", "[1,[{},[]]]", '[1,{"edits":[]}]\n{}', "[" * 10**5])
def test_a_lost_or_damaged_copy_is_said_to_be_lost(text):
    visit = Visit("data?data=own")
    visit.own.restore(text, 7)
    assert "Load it again" in open_page(visit.room, visit.visitor, visit.address).scene.notices[0]


def test_an_old_link_to_an_own_table_says_what_it_is():
    visit = Visit().upload(THREE)
    page = open_page(visit.room, visit.visitor, Address.read("descent?data=own-1a2b3c4d"))
    assert "visitor's own table" in page.scene.notices[0]


@given(st.lists(st.tuples(st.floats(allow_infinity=False), st.text()), min_size=1))
def test_a_table_as_text_loses_nothing(rows):
    numbers, words = zip(*rows, strict=True)
    table = Dataset("t", {"a\n": np.array(numbers), "b": np.array(words, TEXT)}, "s")
    back = table_from_text(table_to_text(table))
    np.testing.assert_array_equal(back.columns["a\n"], numbers)
    assert (back.columns["b"].tolist(), back.source) == (list(words), "s")


@pytest.mark.parametrize("shift", [0, 1.7e9])
def test_the_dragged_line_is_the_fit_of_the_moved_table(shift):
    x, y = np.random.default_rng(3).normal(size=(2, 900)) + np.array([[shift], [5]])
    reader = Reader("data", {"x": x, "y": y})
    row = reader.page.table.training(View()).drawn_rows[7]
    reader.values["drag"] = [7, shift + 3, 40]
    x, y = x - shift, y.copy()
    x[row], y[row] = 3, 40
    line = np.polyfit(x, y, 1)
    assert reader.number("theta1") == approx(line[0], rel=1e-6)
    assert reader.number("theta0") == approx(line[1] - line[0] * shift, rel=1e-6)
    assert reader.number("cost") == approx(np.mean((np.polyval(line, x) - y) ** 2) / 2, rel=1e-6)


def test_dragging_one_of_two_points_above_the_other_gives_no_nan():
    reader = Reader("data", {"x": np.array([0.1, 0.7]), "y": np.array([1.0, 2])})
    reader.values["drag"] = [1, 0.1, 3]
    assert [reader.number(name) for name in ("theta0", "theta1", "cost")] == approx([2, 0, 0.5])


def test_editing_needs_no_pandas():
    script = """
import sys
sys.modules.update(pandas=None, pyarrow=None, streamlit=None)
from linreg_ui.lab.opening import open_page
from linreg_ui.lab.room import Room
from tests.ui.data.visits import Visit
visit = Visit().do("empty").do("type", row=0, column="x", text="1\\t2,5").do("add", at=[2, 3])
assert visit.cells == {"x": [1, 2], "y": [2.5, 3]}
assert "needs the installed app" in str(open_page(Room(), visit.visitor, visit.address).scene.side)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_date_is_not_changed_behind_its_year():
    visit = Visit().upload("date,sales\n2024-01-01,3\n2024-02-01,5\n2024-03-01,4\n")
    with pytest.raises(DataError, match="type the year there"):
        visit.do("type", row=0, column="date", text="2023-01-01")
    assert visit.cells["date"][0] == "2024-01-01"
