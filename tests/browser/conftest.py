import os

import pytest

from benchmarks.harness import chromium, find_browser, serve
from tests.browser.driver import Tab


@pytest.fixture(scope="session")
def browser():
    if not find_browser():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("No Chromium or Chrome on PATH. On Debian: sudo apt install chromium")
    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def server():
    with serve() as started:
        yield started


@pytest.fixture
def new_tab(browser, server):
    """Each tab is a new visitor. It fails the test on any error or request to another host."""
    tabs = []

    def make(width=1280, height=720, url=server.url, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        tabs.append(Tab(context.new_page(), url))
        return tabs[-1]

    yield make
    for tab in tabs:
        tab.page.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
