"""Milliseconds from a change that needs Python to the last paint, against stock Streamlit."""

import time
from collections.abc import Callable
from functools import partial

from playwright.sync_api import Page

from benchmarks.harness import Server, chromium, serve, serve_baseline, slider
from benchmarks.stopwatch import Stopwatch
from benchmarks.tables import upload
from linreg_ui.downloads.route import FOLDER, FROM_RECIPE, TABLE, VIEW
from linreg_ui.topics import LESSONS

SWITCHES = {
    "cost": "Equal axes",
    "descent": "Draw the sequential-update mistake",
    "learning-rate": "Mini-batch",
    "multivariate": "age",
    "scaling": "σ over m − 1",
    "kinds-of-learning": "Whiten the recordings first",
}


def choose_data(page: Page, name: str) -> None:
    page.get_by_role("combobox", name="Data").click()
    page.get_by_role("option", name=name).click()


def shared_view(watch: Stopwatch, url: str, tables: tuple[str, str]) -> dict[str, float]:
    page = watch.page
    waits = {"first load": watch.open(url), "later load": min(watch.open(url) for _ in range(3))}
    keys = [
        partial(page.get_by_role("slider", name="Scaling").press, k)
        for k in ("ArrowRight", "ArrowLeft")
    ]
    waits["change of scaling"] = watch.wait_after(*keys, times=8)
    waits["change of data"] = watch.wait_after(
        *(partial(choose_data, page, name) for name in tables), times=6
    )
    return waits


def against_baseline(ours: Stopwatch, theirs: Stopwatch, server: Server) -> None:
    mine = shared_view(ours, server.url + "descent", ("Engel", "Houses in Ames"))
    ours.page.goto("about:blank")
    with serve_baseline() as baseline:
        stock = shared_view(theirs, baseline.url, ("engel", "houses"))
    theirs.page.close()
    print("ours, stock, ratio (goal 2)")
    for name, wait in mine.items():
        print(f"{wait:6.0f} {stock[name]:6.0f} {stock[name] / wait:5.1f}×  {name}")


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def without_baseline(watch: Stopwatch, server: Server, query: str) -> None:
    page = watch.page
    watch.open(f"{server.url}?{query}")
    for topic in LESSONS:
        link = page.get_by_test_id("stSidebarNav").get_by_role("link", name=topic.title)
        line = f"{watch.wait_after(link.click, times=1):6.0f}  first visit to /{topic.path}"
        name = SWITCHES.get(topic.path, "")
        switch = page.get_by_role("checkbox", name=name, exact=True)
        if name and switch.count():
            line += f"; {watch.wait_after(switch.click, times=4):.0f} for {name}"
        print(line)
    watch.open(f"{server.url}descent?{query}")
    keys = [partial(slider(page, "Scaling").press, key) for key in ("ArrowRight", "ArrowLeft")]
    print(f"{watch.wait_after(*keys):6.0f}  change of scaling")
    for name in (VIEW, TABLE, *FROM_RECIPE):
        fetch = partial(page.request.head, f"{server.url}{FOLDER}/{name}?page=multivariate&{query}")
        print(f"{1000 * seconds(fetch):6.0f}  download of {name}")


def main() -> None:
    start = time.perf_counter()
    with serve() as server:
        print(f"{1000 * (time.perf_counter() - start):6.0f}  until the command listens")
        with chromium() as browser:
            watch = Stopwatch(browser)
            against_baseline(watch, Stopwatch(browser), server)
            print("m = 47")
            without_baseline(watch, server, "data=houses")
            for m, n in [(10**4, 100), (10**6, 4)]:
                print(f"m = {m:,}, n = {n}")
                without_baseline(watch, server, upload(watch, server, m, n))
