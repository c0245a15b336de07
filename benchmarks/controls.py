"""The wait for every control of every view, found on the page itself, at each size of table."""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial

from playwright.sync_api import Locator, Page

from benchmarks import QUICK
from benchmarks.harness import Server, chromium, serve
from benchmarks.stopwatch import VIEWS, Stopwatch, name_of
from benchmarks.tables import upload

# A million rows of 100 features are past the upload limit.
SIZES = [(m, n) for m in (47, 10**4, 10**6) for n in (1, 4, 100) if m * n < 10**8]
PRESSED = """:is(.side, .footer) :is(
    .toggle input, .field :is(input, select), .head input, .row > button,
    .chips [type=radio]:not(:checked), .chips label:last-child [type=checkbox]
):visible:enabled"""

Figures = dict[str, list[tuple[float, str]]]


def use(control: Locator) -> None:
    kind = control.evaluate("(c) => c.type")
    if kind == "text":
        value = float(control.input_value().replace("−", "-").replace(",", "") or 0)
        control.fill(f"{value + 1 if value.is_integer() else value * 0.9:.6g}")
        control.press("Enter")
    elif kind == "select-one":
        control.select_option(index=control.evaluate("(s) => (s.selectedIndex + 1) % s.length"))
    else:
        control.click()


def use_in_menu(page: Page, label: str) -> None:
    menu = page.locator("[data-menu]", has=page.get_by_label(label))
    menu.locator("> summary").click()
    use(menu.get_by_label(label))
    page.keyboard.press("Escape")


def actions(page: Page) -> Iterator[tuple[str, Callable[[], object]]]:
    """The first box of each kind stands for its fellows, of which there may be a hundred."""
    seen = set()
    for control in page.locator(PRESSED).all():
        name = name_of(control)
        if (kind := name.rstrip("0123456789₀₁₂₃₄₅₆₇₈₉")) not in seen and name != "Play":
            seen.add(kind)
            yield name, partial(use, control)
    for label in ("Feature x", "Target y", "Language"):
        if page.locator("[data-menu]").get_by_label(label).count():
            yield label, partial(use_in_menu, page, label)


def time_view(watch: Stopwatch, address: str) -> Iterator[tuple[str, float, str]]:
    page = watch.page
    yield "page change, ms", watch.visit(address), ""
    for name, action in list(actions(page)):
        yield "control, ms", watch.answer_to(action), name
        watch.visit(address)
    for slider in page.get_by_role("slider").all():
        name = name_of(slider)
        page.wait_for_timeout(500)  # in which its other scenes are fetched
        yield "slider, redraws a second (goal 55)", watch.drag_slider(slider).redraws, name
        watch.visit(address)
    if address.split("/")[-1].startswith("multivariate"):
        page.locator("[data-menu=share] > summary").click()
        for link in page.locator("a[download]").all():
            start = time.perf_counter()
            with page.expect_download() as download:
                link.click()
            download.value.path()
            yield "download, ms", 1000 * (time.perf_counter() - start), link.inner_text()
        page.keyboard.press("Escape")


def time_size(watch: Stopwatch, server: Server, m: int, n: int) -> Figures:
    query = upload(watch, server, m, n)
    figures: Figures = {"upload, ms": [(watch.answer_to(lambda: None), "/data")]}
    for view in VIEWS:
        for measure, figure, name in time_view(watch, f"{server.url}{view}{query}"):
            figures.setdefault(measure, []).append((figure, f"/{view.rstrip('?&')} {name}"))
    return figures


def report(figures: Figures) -> None:
    for measure, found in figures.items():
        found.sort(reverse=measure.endswith("ms"))
        median = statistics.median(figure for figure, _where in found)
        worst = "; ".join(f"{figure:.0f} {where}" for figure, where in found[:4])
        print(f"  {measure}: {len(found)} timed, median {median:.0f}, worst {worst}", flush=True)


def main() -> None:
    with chromium() as browser, serve() as server:
        for m, n in [(10**4, 4)] if QUICK else SIZES:
            print(f"m = {m:,}, n = {n}")
            watch = Stopwatch(browser)
            report(time_size(watch, server, m, n))
            watch.page.close()
