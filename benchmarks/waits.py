"""Milliseconds from a change that needs Python to the last paint, against stock Streamlit."""

import statistics
import time
from functools import partial

from playwright.sync_api import Page

from benchmarks.harness import Server, chromium, serve, serve_baseline
from benchmarks.stopwatch import Stopwatch


def choose_data(page: Page, name: str) -> None:
    page.get_by_role("combobox", name="Data").click()
    page.get_by_role("option", name=name).click()


def shared_view(watch: Stopwatch, url: str, tables: tuple[str, str]) -> dict[str, float]:
    page = watch.page
    waits = {"first load": watch.open(url)}
    waits["later load"] = statistics.median(watch.open(url) for _ in range(5))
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


def main() -> None:
    start = time.perf_counter()
    with serve() as server:
        print(f"{1000 * (time.perf_counter() - start):6.0f}  until the command listens")
        with chromium() as browser:
            against_baseline(Stopwatch(browser), Stopwatch(browser), server)
