"""Every control of every view, found on the page itself, at each size of table."""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial

from playwright.sync_api import Locator, Page

from benchmarks.harness import Server, chromium, follow_link, serve
from benchmarks.stopwatch import Stopwatch
from benchmarks.tables import upload
from linreg_ui.topics import TOPICS

# A million rows of 100 features are past the upload limit.
SIZES = [(m, n) for m in (47, 10**4, 10**6) for n in (1, 4, 100) if m * n < 10**8]
VIEWS = [
    *(f"{path}?" for path in TOPICS),
    "cost?origin=1&",
    "learning-rate?minibatch=1&",
    *(f"normal-equation?part={part}&" for part in ("twin", "few", "compare")),
]
PRESSED = """:is(.side, .footer) :is(
    .toggle input, .field :is(input, select), .head input,
    .row > button:not(:has-text("▶")), .player > button,
    .chips [type=radio]:not(:checked), .chips label:last-child [type=checkbox]
):visible, header button:text-is("Present")"""

Figures = dict[str, list[tuple[float, str]]]


def visit(page: Page, address: str) -> None:
    now = page.evaluate("watch.input = performance.now()")
    follow_link(page, f"{address}&anew={now}")  # the address that was last loaded changes nothing


def name_of(control: Locator) -> str:
    label = control.evaluate("(c) => c.ariaLabel ?? (c.labels[0] ?? c).innerText")
    return str(label).split("\n")[0]


def use(control: Locator) -> None:
    kind = control.evaluate("(c) => c.type")
    if kind == "text":
        value = float(control.input_value().replace("−", "-"))
        control.fill(f"{value + 1 if value.is_integer() else value * 0.9:.6g}")
        control.press("Enter")
    elif kind == "select-one":
        control.select_option(index=control.evaluate("(s) => (s.selectedIndex + 1) % s.length"))
    else:
        control.click()


def choose_another(page: Page, menu: str) -> None:
    page.get_by_role("combobox", name=menu).click()
    page.get_by_role("option", selected=False).first.click()


def actions(page: Page) -> Iterator[tuple[str, Callable[[], object]]]:
    """The first box of each kind stands for its fellows, of which there may be a hundred."""
    seen = set()
    for control in page.locator(PRESSED).all():
        name = name_of(control)
        if (kind := name.rstrip("0123456789₀₁₂₃₄₅₆₇₈₉")) not in seen and name != "Play":
            seen.add(kind)
            yield name, partial(use, control)
    for menu in ("Feature x", "Target y", "Language"):
        yield menu, partial(choose_another, page, menu)


def time_view(watch: Stopwatch, address: str) -> Iterator[tuple[str, float, str]]:
    page = watch.page
    yield "page change, ms", watch.answer_to(partial(visit, page, address)), ""
    for name, action in list(actions(page)):
        yield "control, ms", watch.answer_to(action), name
        watch.answer_to(partial(visit, page, address))
    for slider in page.get_by_role("slider").all():
        name = name_of(slider)
        fast = watch.drag_slider(slider)
        if fast.sent:  # each stop of it needs Python
            watch.answer_to(partial(slider.press, "Home"))
            yield "control, ms", watch.answer_to(partial(slider.press, "End")), name
        else:
            with watch.slowed():
                slow = watch.drag_slider(slider)
            yield "live slider, redraws a second (goal 55)", fast.redraws, name
            yield "live slider, CPU 4× slower (goal 30)", slow.redraws, name
        watch.answer_to(partial(visit, page, address))
    if address.split("/")[-1].startswith("multivariate"):
        page.get_by_role("button", name="Download").click()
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
        found.sort(reverse="ms" in measure)
        median = statistics.median(figure for figure, _where in found)
        worst = "; ".join(f"{figure:.0f} {where}" for figure, where in found[:4])
        print(f"  {measure}: {len(found)} timed, median {median:.0f}, worst {worst}", flush=True)


def main() -> None:
    with chromium() as browser, serve() as server:
        for m, n in SIZES:
            print(f"m = {m:,}, n = {n}")
            watch = Stopwatch(browser)
            report(time_size(watch, server, m, n))
            watch.page.close()
