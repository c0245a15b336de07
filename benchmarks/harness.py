"""Servers on loopback and a real browser, for the benchmarks and the browser tests."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).parents[1]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
COMMAND = (sys.executable, "-m", "linreg_ui.host.command", "--no-browser", "--port")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}/"


@contextmanager
def serve(
    command: Sequence[str | Path] = COMMAND,
    options: Sequence[str] = (),
    port: int = 0,
    cwd: Path = ROOT,
    env: Mapping[str, str] | None = None,
) -> Iterator[Server]:
    """Run `command`, whose last word is the option that takes the port."""
    port = port or free_port()
    words = [*command, str(port), *options]
    with subprocess.Popen(words, cwd=cwd, env=env, stdout=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + 60
            while not _listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"the server did not start: {words}")
                time.sleep(0.02)
            yield Server(port, process.pid)
        finally:
            process.kill()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def serve_baseline() -> Iterator[Server]:
    """Default settings, but for those that would reach beyond this machine."""
    local = [
        "--server.address=127.0.0.1",
        "--server.headless=true",
        "--browser.gatherUsageStats=false",
    ]
    command = [sys.executable, "-m", "streamlit", "run", "stock_app.py", *local, "--server.port"]
    with serve(command, cwd=ROOT / "benchmarks" / "baseline") as server:
        yield server


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    if not (program := find_browser()):
        raise SystemExit("This needs Chromium or Chrome on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--enable-unsafe-swiftshader"]
        )


def settle(page: Page) -> None:
    """Wait until Python has answered and every visible figure is drawn."""
    page.evaluate(
        """async () => {
            const find = (selector) => document.querySelector(selector);
            const deadline = performance.now() + 60_000;
            for (let calm = 0; calm < 4; ) {
                await new Promise(requestAnimationFrame);
                calm = find(".stage[aria-busy=false] h1") ? calm + 1 : 0;
                if (performance.now() > deadline) throw new Error("the page never settled");
            }
        }"""
    )


def follow_link(page: Page, address: str) -> None:
    """As the stage's own links do, with no reload."""
    page.evaluate(
        """(address) => {
            History.prototype.pushState.call(history, null, "", address);
            dispatchEvent(new PopStateEvent("popstate"));
        }""",
        address,
    )


def box_of(thing: Locator) -> tuple[float, float, float, float]:
    """Left, top, width and height."""
    if not (box := thing.bounding_box()):
        raise RuntimeError(f"not on screen: {thing}")
    return box["x"], box["y"], box["width"], box["height"]


def slider(page: Page, name: str) -> Locator:
    return page.get_by_role("slider", name=name, exact=True)
