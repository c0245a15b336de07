import pytest

from linreg_core.messages import DataError
from linreg_ui.host.visitors import IN_USE, LIFETIME, Visitors
from tests.ui.data.visits import Visit, long_csv

LONG = long_csv(100_000)  # 2.4 MB as a table, and 0.8 MB as a file


class Server:
    def __init__(self, megabytes):
        self.now, self.capacity = 0, megabytes * 10**6
        self.visitors = Visitors(self.capacity, lambda: self.now)

    def visit(self, name, address="data"):
        return Visit(address, self.visitors[name])


def test_a_class_that_adds_points_evicts_nobody():
    server = Server(10)
    first = server.visit("first").upload("x,y\n1,3\n2,5\n4,9\n")
    for name in range(100):
        visit = server.visit(str(name))
        for i in range(60):
            visit.do("type", row=-1 - i, column="size", text="5")
    assert server.visit("first").cells == first.cells
    assert server.visit("0").own.history.done == 60


def test_files_go_first_then_old_tables_and_then_an_upload_is_refused():
    server = Server(13)
    first = server.visit("first").upload(LONG).upload(LONG).do("delete", row=0)
    server.visit("second").upload(LONG)
    assert not first.own.history.start.origin.contents
    assert first.own.history.done == 3

    server.visit("third").upload(LONG)
    assert first.own.history.done == 2

    with pytest.raises(DataError, match="memory for tables is full"):
        server.visit("fourth").upload(LONG)
    assert all(server.visit(name).own.table for name in ("first", "second", "third"))
    assert server.visit("fourth").upload("1,2\n3,5\n").own.table.length == 2
    assert server.visitors.nbytes <= server.capacity
    assert first.do("undo").own.table.length == 100_000
    assert not first.own.history.can_undo


def test_ones_own_old_tables_make_way_but_not_the_last():
    server = Server(10)
    visit = server.visit("first")
    for name in "abcde":
        visit.upload(LONG, name)
    assert visit.do("undo").own.table.title == "d"
    assert server.visitors.nbytes <= server.capacity


def test_a_visitor_who_has_left_makes_way_and_in_an_hour_is_forgotten():
    server = Server(5)
    server.visit("left").upload(LONG)
    server.now += IN_USE + 1
    server.visit("here").upload(LONG)
    assert server.visit("left").own.table is None
    server.now += LIFETIME - 1
    server.visitors.expire()
    assert server.visit("here").own.table
    server.now += LIFETIME
    server.visitors.expire()
    assert server.visitors.nbytes == 0


def test_browsers_without_a_cookie_share_nothing():
    server = Server(5)
    server.visit("").do("add", at=[1, 2])
    assert server.visit("").own.table is None
