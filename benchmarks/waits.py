"""Milliseconds from a load, or a change that needs Python, to the last paint. Against stock."""

import statistics
import time
from functools import partial

from playwright.sync_api import Page

from benchmarks.harness import chromium, serve, serve_baseline
from benchmarks.stopwatch import Stopwatch


def choose_data(page: Page, name: str) -> None:
    if (menu := page.locator("[data-menu=data]")).count():
        menu.evaluate("(menu) => menu.open = true")
        menu.get_by_role("combobox").first.select_option(label=name)
    else:
        page.get_by_role("combobox", name="Data").click()
        page.get_by_role("option", name=name).click()


def first_load(url: str) -> tuple[float, float]:
    """Until the first live picture, and until the last paint."""
    with chromium() as browser:
        watch = Stopwatch(browser)
        time.sleep(1.5)  # the browser's own start is no part of it
        done = watch.open(url)
        return watch.page.evaluate("watch.live"), done


def shared_view(url: str, tables: tuple[str, str]) -> dict[str, float]:
    waits = {"the server's first visitor": first_load(url)[1]}
    live, done = map(statistics.median, zip(*(first_load(url) for _ in range(5)), strict=True))
    waits |= {"first live picture": live, "first load": done}
    with chromium() as browser:
        watch = Stopwatch(browser)
        watch.open(url)
        waits["later load"] = statistics.median(watch.open(url) for _ in range(5))
        scaling = watch.page.get_by_role("slider", name="Scaling")
        keys = [partial(scaling.press, key) for key in ("ArrowRight", "ArrowLeft")]
        waits["change of scaling"] = watch.wait_after(*keys, times=8)
        choices = [partial(choose_data, watch.page, name) for name in tables]
        waits["change of data"] = watch.wait_after(*choices, times=6)
    return waits


def main() -> None:
    start = time.perf_counter()
    with serve() as server:
        print(f"{1000 * (time.perf_counter() - start):6.0f}  until the command listens")
        ours = shared_view(server.url + "descent", ("Engel's food spending", "Houses in Ames"))
    with serve_baseline() as baseline:
        stock = shared_view(baseline.url, ("engel", "houses"))
    print("ours, stock, ratio (goal 2)")
    for name, wait in ours.items():
        print(f"{wait:6.0f} {stock[name]:6.0f} {stock[name] / wait:5.1f}×  {name}")
