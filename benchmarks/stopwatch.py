"""Measures a page from outside: it watches the DOM, the canvases and the websocket."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from playwright.sync_api import Browser, Locator, Page

from benchmarks.harness import box_of, follow_link, settle
from benchmarks.mouse import drag_along
from pages.topics import SYLLABUS

VIEWS = [
    *(f"{topic.path}?" for topic in SYLLABUS),
    "cost?origin=1&",
    "learning-rate?minibatch=1&",
    *(f"normal-equation?part={part}&" for part in ("twin", "few", "compare")),
]

WATCH = """
window.watch = { frames: 0, current: 0, dimmed: 0, sent: 0, received: 0, input: 0, painted: 0 };
const { watch } = top; // Streamlit's socket is in a frame
let [redrawn, changed, due] = [false, false, false];
addEventListener("input", () => (due = true), true);
const spy = (owner, name, note) => {
    const original = owner[name];
    owner[name] = function (...all) { note(this, ...all); return original.apply(this, all); };
};
spy(CanvasRenderingContext2D.prototype, "clearRect", () => (redrawn = changed = true));
spy(WebGLRenderingContext.prototype, "clear", () => (changed = true));
spy(window, "fetch", (_window, address) => (watch.sent += `${address}`.endsWith("lab/answer")));
spy(WebSocket.prototype, "send", (socket) => {
    watch.sent++;
    socket.watched ??= !socket.addEventListener("message", ({ data }) => {
        if ((data.byteLength ?? data.size) > 3000) watch.received++;
    });
});
new MutationObserver((records) => {
    changed ||= records.some(({ target }) =>
        (target.parentElement ?? target).closest?.(".js-plotly-plot, .stage"));
}).observe(document, { subtree: true, childList: true, characterData: true });
for (const name of ["keydown", "pointerup", "change"]) {
    addEventListener(name, (event) => (watch.input = event.timeStamp), true);
}
// A drag lasts from its first move to its last, without the time that its set-up takes.
addEventListener("pointermove", () => {
    watch.lastMove = [performance.now() / 1000, watch.frames, watch.current];
    watch.firstMove ??= watch.lastMove;
}, true);
if (window === top) requestAnimationFrame(function frame() {
    if (redrawn) watch.frames++;
    due &&= !redrawn;
    if (!due) watch.current++;
    watch.live ||= (watch.frames || document.querySelector(".main-svg")) && performance.now();
    if (document.querySelector("body > .stage")?.classList.contains("waiting")) watch.dimmed++;
    if (changed) setTimeout(() => (watch.painted = performance.now()));
    redrawn = changed = false;
    requestAnimationFrame(frame);
});
"""


@dataclass(frozen=True)
class Rate:
    redraws: float  # a second
    replies: float  # a second
    sent: int
    dimmed: int  # frames in which the picture was waiting for Python
    current: float = 0  # frames a second that show where a slider is, redrawn or with no need to be


def name_of(control: Locator) -> str:
    label = control.evaluate("(c) => c.ariaLabel ?? (c.labels[0] ?? c).innerText")
    return str(label).split("\n")[0]


class Stopwatch:
    def __init__(self, browser: Browser) -> None:
        self.page: Page = browser.new_page(viewport={"width": 1280, "height": 720})
        self.page.set_default_timeout(120_000)
        self.page.add_init_script(WATCH)

    def rest(self) -> None:
        """Until nothing has been painted for a while."""
        self.page.wait_for_function(
            """() => watch.painted > watch.input && performance.now() - watch.painted > 600
                && document.querySelector(`.stApp[data-test-script-state=notRunning],
                                           iframe[data-carrying]`)
                && !document.querySelector(".stage[aria-busy=true]")""",
            polling=100,
        )

    def open(self, url: str) -> float:
        """Milliseconds from the request to the last paint."""
        self.page.goto(url)
        self.page.wait_for_selector(".js-plotly-plot")
        self.rest()
        return float(self.page.evaluate("watch.painted"))

    def visit(self, address: str) -> float:
        """Milliseconds to show another view, with no reload."""
        self.page.evaluate("watch.input = performance.now()")
        return self.answer_to(lambda: follow_link(self.page, address))

    def wait_after(self, *actions: Callable[[], object], times: int = 5) -> float:
        """The median of milliseconds from a key or click to the last paint. Actions take turns."""
        waits = []
        for turn in range(times):
            actions[turn % len(actions)]()
            self.rest()
            waits.append(self.page.evaluate("watch.painted - watch.input"))
        return float(statistics.median(waits))

    def answer_to(self, action: Callable[[], object]) -> float:
        """Milliseconds to the stage's last paint. It says when it is done, so this is quicker."""
        action()
        self.page.wait_for_timeout(50)
        settle(self.page)
        return max(float(self.page.evaluate("watch.painted - watch.input")), 0)

    @contextmanager
    def slowed(self) -> Iterator[None]:
        """With the CPU four times slower, as on a cheap laptop."""
        processor = self.page.context.new_cdp_session(self.page)
        processor.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        yield
        processor.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    def rate_during(self, action: Callable[[], object]) -> Rate:
        read = "[performance.now() / 1000, watch.frames, watch.received, watch.sent, watch.dimmed]"
        before = self.page.evaluate(read)
        action()
        after = self.page.evaluate(read)
        seconds, frames, replies, sent, dimmed = (b - a for a, b in zip(before, after, strict=True))
        return Rate(frames / seconds, replies / seconds, sent, dimmed)

    def drag(self, start: tuple[float, float], route: Sequence[tuple[float, float]]) -> Rate:
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*route[1])
        self.page.evaluate("watch.firstMove = null")
        rate = self.rate_during(lambda: drag_along(self.page, route, 2))
        first, last = self.page.evaluate("[watch.firstMove, watch.lastMove]")
        seconds, frames, current = (b - a for a, b in zip(first, last, strict=True))
        mouse.move(*route[len(route) // 2])
        mouse.up()
        settle(self.page)
        return replace(rate, redraws=frames / seconds, current=current / seconds)

    def drag_slider(self, slider: Locator) -> Rate:
        slider.scroll_into_view_if_needed()
        left, top, width, height = box_of(slider)
        gaps = slider.evaluate("(s) => Math.round((s.max - s.min) / s.step)")
        stops = gaps if gaps < 10 else min(40, int(gaps / 1.2))  # each point is on another stop
        route = [
            (left + width * (0.04 + 0.92 * i / stops), top + height / 2) for i in range(stops + 1)
        ]
        return self.drag(route[0], route)

    def drag_handle(self, handle: Locator) -> Rate:
        handle.scroll_into_view_if_needed()
        left, top, width, height = box_of(handle)
        x, y = left + width / 2, top + height / 2
        return self.drag((x, y), [(x + 2 * i, y - 2 * i) for i in range(30)])
