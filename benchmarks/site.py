"""The static site: its first picture, a later visit, and Python's pace."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.harness import chromium, serve, serve_baseline, settle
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
    if (!document.querySelector("canvas.marks[width], .stPlotlyChart .main-svg")) {
        return requestAnimationFrame(() => look(resolve));
    }
    const bytes = performance.getEntries().reduce((sum, file) => sum + (file.transferSize ?? 0), 0);
    resolve([performance.now() / 1000, bytes]);
});
window.plotlyIsUp = new Promise(function look(resolve) {
    if (document.querySelector(".stage[aria-busy=false]")) resolve(performance.now() / 1000);
    else requestAnimationFrame(() => look(resolve));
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


def _first_visits(browser: Browser, url: str, name: str, stock: float = 0) -> float:
    visits = []
    for _attempt in range(VISITS):
        seconds, size = _visit(page := _slow_page(browser), url)
        visits.append((seconds, size, page.evaluate("plotlyIsUp") if stock else seconds))
        page.context.close()
    seconds, size, plotly = map(median, zip(*visits, strict=True))
    print(f"{seconds:6.2f} {size:6.2f} {(stock or seconds) / seconds:5.1f}× {plotly:6.2f}  {name}")
    return float(seconds)


def _later_visits(browser: Browser, url: str) -> None:
    page = _slow_page(browser)
    page.goto(url)
    wait_until_kept(page)
    later = []
    for _attempt in range(VISITS):
        page.goto("about:blank")
        page.wait_for_timeout(1000)  # for the last visit's Python to end
        later.append(_visit(page, url)[0])
    print(f"A later visit: {median(later):.2f} s (goal 0.5)")
    print(f"Python is up, from the browser's copy: {page.evaluate('pythonIsUp') / 1000:.1f} s")
    page.emulate_media(reduced_motion="reduce")  # or a wait would take in the axes' 0.3 s of easing
    settle(page)
    waits = []
    for turn, stop in enumerate((0, 1, 2, 3, 2, 1, 0, 3)):
        page.wait_for_timeout(500)
        page.evaluate(CHANGE, ["alpha", 20 + turn])  # so that each wait has Python's answer in it
        waits.append(page.evaluate(CHANGE, ["scaling", stop]))
    print(f"A change of scaling: {median(waits):.3f} s, at worst {max(waits):.3f} (goal 0.15)")


def main() -> None:
    with TemporaryDirectory() as scratch, chromium() as browser:
        with redirect_stdout(sys.stderr):
            build_site(Room(), Path(scratch))
        print("First live picture of /descent, at 5 Mbit/s and 40 ms: seconds, MB (goal 0.55),")
        print("how much sooner than stock Streamlit (goal 4), seconds until Plotly has drawn")
        with serve_baseline() as baseline:
            stock = _first_visits(browser, baseline.url, "stock Streamlit")
        with serve() as app:
            _first_visits(browser, f"{app.url}descent", "the installed app", stock)
        with serve_files(Path(scratch)) as url:
            _first_visits(browser, f"{url}descent/", "the site", stock)
            _later_visits(browser, f"{url}descent/")
