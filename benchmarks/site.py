"""The static site: its first picture beside the app's, a later visit, and Python's pace."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.harness import chromium, serve, settle
from linreg_ui.export.site import build_site
from linreg_ui.lab.room import Room

NETWORK = {"offline": False, "latency": 40, "downloadThroughput": 5e6 / 8, "uploadThroughput": -1}
VISITS = 3
# Python's own plain file server, which compresses nothing, without its log.
FILE_SERVER = (
    "import http.server as s, sys; s.BaseHTTPRequestHandler.log_message = lambda *_: None; "
    "s.ThreadingHTTPServer(('127.0.0.1', int(sys.argv[1])), s.SimpleHTTPRequestHandler)"
    ".serve_forever()"
)

# Notes the seconds and the bytes by which a figure is drawn and its marks can move.
WATCH = """window.firstPicture = new Promise(function look(resolve) {
    if (!document.querySelector(".stage[aria-busy=false] .main-svg")) {
        return requestAnimationFrame(() => look(resolve));
    }
    const bytes = performance.getEntries().reduce((sum, file) => sum + (file.transferSize ?? 0), 0);
    resolve([performance.now() / 1000, bytes]);
});
const RealWorker = Worker;
window.pythonIsUp = new Promise((resolve) => {
    window.Worker = class extends RealWorker {
        constructor(...given) {
            super(...given);
            this.addEventListener("message", ({ data }) => {
                if (data.ready) resolve(performance.now());
            });
        }
    };
});"""

CHANGE = """async ([name, value]) => {
    const [input, began] = [document.querySelector(`[name=${name}]`), performance.now()];
    input.value = value;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(".stage[aria-busy=false]"));
    return (performance.now() - began) / 1000;
}"""


@contextmanager
def serve_files(folder: Path) -> Iterator[str]:
    with serve([sys.executable, "-c", FILE_SERVER], cwd=folder) as server:
        yield server.url


def wait_until_kept(page: Page) -> None:
    """Until the browser holds the whole site."""
    page.wait_for_function("navigator.serviceWorker.controller", timeout=120_000)


def _slow_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.add_init_script(WATCH)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", NETWORK)
    return page


def _visit(page: Page, url: str) -> tuple[float, float]:
    page.goto(url, wait_until="commit")
    seconds, size = page.evaluate("firstPicture")
    return seconds, size / 1e6


def _first_visits(browser: Browser, url: str) -> tuple[float, float]:
    visits = []
    for _attempt in range(VISITS):
        visits.append(_visit(page := _slow_page(browser), url))
        page.context.close()
    return median(seconds for seconds, _ in visits), median(size for _, size in visits)


def _later_visits(browser: Browser, url: str) -> None:
    page = _slow_page(browser)
    page.goto(url)
    wait_until_kept(page)
    later = median(_visit(page, url)[0] for _attempt in range(VISITS))
    print(f"A later visit: {later:.2f} s (goal 0.5)")
    page.goto(f"{url}descent/")
    print(f"Python is up, from the browser's copy: {page.evaluate('pythonIsUp') / 1000:.1f} s")
    settle(page)
    # At once after a new α the other stops are not at hand, so the worst has Python's work in it.
    page.evaluate(CHANGE, ["alpha", 20])
    waits = [page.evaluate(CHANGE, ["scaling", stop]) for stop in (0, 1, 2, 3)]
    print(f"A change of scaling: {median(waits):.3f} s, at worst {max(waits):.3f} (goal 0.15)")


def main() -> None:
    with TemporaryDirectory() as scratch, chromium() as browser:
        with redirect_stdout(sys.stderr):
            build_site(Room(), Path(scratch))
        with serve() as app:
            theirs, their_size = _first_visits(browser, app.url)
        with serve_files(Path(scratch)) as url:
            ours, size = _first_visits(browser, url)
            print("First live picture, at 5 Mbit/s and 40 ms:")
            print(f"  the installed app: {theirs:.2f} s, {their_size:.2f} MB")
            print(f"  the site: {ours:.2f} s, {size:.3f} MB (goal 0.55)")
            print(f"  {theirs / ours:.1f}× sooner (goal 4)")
            _later_visits(browser, url)
