"""A hall of 1,000 phones, on loopback. The server starts with 256 open files, as on macOS."""

import asyncio
import resource
import tempfile
import threading
import time
from collections.abc import Coroutine
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import psutil
from playwright.sync_api import Browser, Page

from benchmarks.harness import COMMAND, Server, chromium, follow_link, settle
from benchmarks.phones import Phone, serve_class
from linreg_ui.lessons import lecture

Result = TypeVar("Result")

PHONES, CLASSES = 1000, 10
ANSWERING = 4.5  # seconds over which the answers are sent
MBIT, LATENCY = 5, 20  # the access point's share for one phone, and ms for a round trip
FROM_256 = ("sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *COMMAND)

# The time and the bytes received when a choice first appears.
FIRST_CHOICE = """
let frames = 0;
window.received = () => frames + performance.getEntries().reduce((sum, entry) =>
    sum + (entry.transferSize ?? 0), 0);
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => (frames += data.size ?? data.length));
    }
};
new MutationObserver(() => {
    if (document.querySelector(".asking .choice button")) {
        window.ready ??= [received(), performance.now() / 1000];
    }
    if (document.querySelector("canvas.marks[width]")) window.plotted ??= received();
}).observe(document, { childList: true, subtree: true, attributeFilter: ["width"] });
"""

# When each count was drawn, and how often the lines were redrawn under a moving slider.
WATCH = """(seconds) => new Promise((done) => {
    const slider = document.querySelector("[data-key=theta1] [type=range]");
    const title = document.querySelector("[data-panel=class-0-line] h2");
    const pen = document.querySelector("[data-panel=class-0-line] canvas.marks").getContext("2d");
    const [counts, redraws, clear] = [[], [], pen.clearRect];
    pen.clearRect = (...box) => (redraws.push(Date.now()), clear.apply(pen, box));
    const end = performance.now() + 1000 * seconds;
    requestAnimationFrame(function frame(now) {
        counts.push([Date.now(), Number(title.textContent.replace(/\\D/g, ""))]);
        const share = 0.5 + 0.4 * Math.sin(now / 250);
        slider.value = Number(slider.min) + share * (slider.max - slider.min);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        if (now < end) return requestAnimationFrame(frame);
        pen.clearRect = clear;
        done({ counts, redraws });
    });
})"""


def report(name: str, figure: str, goal: str) -> None:
    print(f"{name:<62}{figure:>12}   goal {goal}", flush=True)


def first_choice() -> int:
    kinds = [beat.ask and beat.ask.kind for beat in lecture().beats]
    return kinds.index("choice") + 1


def scan(browser: Browser, server: Server) -> tuple[int, float, int]:
    """Bytes and seconds until a choice can be answered, and bytes until the plot is live."""
    context = browser.new_context(viewport={"width": 390, "height": 750})
    page = context.new_page()
    page.add_init_script(FIRST_CHOICE)
    tools = context.new_cdp_session(page)
    tools.send("Network.enable")
    speed = {"downloadThroughput": MBIT * 125_000, "uploadThroughput": MBIT * 125_000}
    tools.send("Network.emulateNetworkConditions", {"offline": False, "latency": LATENCY, **speed})
    page.goto(f"{server.url}class")
    page.wait_for_function("window.ready && window.plotted", timeout=60_000)
    to_answer, seconds, to_plot = page.evaluate("[...ready, plotted]")
    context.close()
    return to_answer, seconds, to_plot


class Crowd:
    """The phones, on a thread of their own, since Playwright keeps this one."""

    def __init__(self, server: Server) -> None:
        self.server, self.loop = server, asyncio.new_event_loop()
        self.phones: list[Phone] = []
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    def start(self, work: Coroutine[Any, Any, Result]) -> Future[Result]:
        return asyncio.run_coroutine_threadsafe(work, self.loop)

    async def arrive(self) -> None:
        await self.leave()
        for _door in range(PHONES // 100):
            self.phones += await asyncio.gather(*(Phone.join(self.server) for _ in range(100)))

    async def leave(self) -> None:
        await asyncio.gather(*(phone.socket.close() for phone in self.phones))
        self.phones = []

    async def follow(self, part: str) -> list[float]:
        """When each had the scene."""

        async def one(phone: Phone) -> float:
            await phone.at(part)
            await phone.packed_scene()
            return time.time()

        return await asyncio.gather(*map(one, self.phones))

    async def fit(self, seconds: float) -> list[float]:
        """When each line was sent."""
        lines = np.random.default_rng(0).normal([58, 0.07], [15, 0.01], (PHONES, 2)).tolist()

        async def one(i: int) -> float:
            await asyncio.sleep(seconds * i / PHONES)
            sent = time.time()
            await self.phones[i].answer(lines[i])
            return sent

        return await asyncio.gather(*map(one, range(PHONES)))


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).last.click()
    settle(page)


def told(page: Page, crowd: Crowd, address: str, part: str) -> float:
    """Seconds from the presenter's move until 95% of the phones have its scene."""
    following, moved = crowd.start(crowd.follow(part)), time.time()
    follow_link(page, address)
    late = float(np.percentile(following.result(), 95)) - moved
    settle(page)
    return late


def answers(page: Page, crowd: Crowd) -> None:
    press(page, "Show the class's answers")
    fitting = crowd.start(crowd.fit(ANSWERING))
    watched = page.evaluate(WATCH, ANSWERING + 1)
    sent, (times, counts) = np.sort(fitting.result()), np.array(watched["counts"]).T
    drawn = np.append(times / 1000, np.inf)[np.searchsorted(counts, np.arange(PHONES) + 1)]
    report("1,000 answers within 5 s: lost", f"{PHONES - counts[-1]:.0f}", "0")
    report("  the slowest is on the projector in", f"{np.max(drawn - sent):.2f} s", "≤ 0.5 s")
    for name, redraws in (
        ("The presenter's slider meanwhile", watched["redraws"]),
        ("  and with all 1,000 lines drawn", page.evaluate(WATCH, 3)["redraws"]),
    ):
        rate = 1000 * (len(redraws) - 1) / np.ptp(redraws)
        report(name, f"{rate:.0f} a second", "≥ 55")


def classes(page: Page, crowd: Crowd) -> None:
    process, memory = psutil.Process(crowd.server.pid), []
    for _class in range(CLASSES):
        page.locator("[data-menu=class] > summary").click()
        for _menu_then_dialog in range(2):
            press(page, "Start a new class")
        crowd.start(crowd.arrive()).result()
        crowd.start(crowd.follow("poll=line")).result()
        crowd.start(crowd.fit(0)).result()
        memory.append(process.memory_info().rss / 1e6)
    report("Server memory, at most", f"{max(memory):.0f} MB", "≤ 500 MB")
    report(
        "  after the first and the tenth class", f"{memory[0]:.0f}, {memory[-1]:.0f} MB", "level"
    )


def main() -> None:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096 if hard < 0 else min(4096, hard), hard))
    with (
        tempfile.TemporaryDirectory() as state,
        serve_class(Path(state), command=FROM_256) as (server, secret),
        chromium() as browser,
    ):
        page, beat = browser.new_page(viewport={"width": 1280, "height": 720}), first_choice()
        page.goto(f"{server.url}lead?key={secret}")
        settle(page)
        follow_link(page, f"?beat={beat}")
        settle(page)
        to_answer, seconds, to_plot = np.median([scan(browser, server) for _ in range(3)], axis=0)
        report(
            "From the scan until a choice can be answered", f"{to_answer / 1e3:.0f} KB", "≤ 150 KB"
        )
        report(f"  at {MBIT} Mbit/s and {LATENCY} ms", f"{seconds:.2f} s", "≤ 1 s")
        report("Until its plot is live", f"{to_plot / 1e6:.2f} MB", "≤ 1.8 MB")

        crowd = Crowd(server)
        crowd.start(crowd.arrive()).result()
        late = max(told(page, crowd, f"?beat={n}", f"beat={n}") for n in range(beat + 1, beat + 4))
        report("1,000 told of the next beat, with its scene: p95", f"{late:.2f} s", "≤ 2 s")
        line = "cost?hide=answers&show=line&show=theta0&show=theta1&poll=line"
        told(page, crowd, line, "poll=line")
        answers(page, crowd)
        classes(page, crowd)
        crowd.start(crowd.leave()).result()


if __name__ == "__main__":
    main()
