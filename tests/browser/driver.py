"""Drives a page as a user would, and reads back what is on it."""

import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from benchmarks.harness import box_of, settle, slider

SPY = """
for (const name of ["clearRect", "arc", "fillRect", "strokeRect", "moveTo", "lineTo", "fillText"]) {
    const original = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (...values) {
        if (name === "clearRect") this.canvas.drawn = {};
        else if (this.canvas.drawn) {
            if (name === "fillText") {
                const size = parseFloat(/[\\d.]+px/.exec(this.font));
                const { width } = this.measureText(values[0]);
                const upright = this.getTransform().a === 0;
                const left = values[1] - (this.textAlign === "center" ? width / 2 : 0);
                const [wide, tall] = upright ? [size, width] : [width, size];
                const [x, y] = [left + width / 2 - wide / 2, values[2] - tall / 2];
                (this.canvas.drawn.labels ??= []).push({ text: values[0], x, y, wide, tall, size });
            }
            (this.canvas.drawn[name] ??= []).push(values);
        }
        return original.apply(this, values);
    };
}
"""

# Holds back replies, in order.
SLOW = """(delay) => {
    const fetchNow = fetch;
    window.fetch = async (...given) => {
        const reply = await fetchNow(...given);
        const late = String(given[0]).endsWith("lab/answer") ? delay() : 0;
        await new Promise((resume) => setTimeout(resume, late));
        return reply;
    };
    const Real = WebSocket;
    window.WebSocket = class extends Real {
        constructor(...given) {
            super(...given);
            let queue = Promise.resolve();
            super.addEventListener("message", (event) => {
                if (!event.isTrusted) return;
                event.stopImmediatePropagation();
                const late = new Promise((resume) => setTimeout(resume, delay()));
                const copy = new MessageEvent("message", { data: event.data });
                queue = queue.then(() => late).then(() => this.dispatchEvent(copy));
            });
        }
    };
}"""


def numbers(text):
    found = re.findall(r"(?:− ?|-)?\d[\d,]*(?:\.\d+)?(?:e-?\d+)?", text, re.ASCII)
    return [float(re.sub("− ?", "-", n).replace(",", "")) for n in found]


class Tab:
    def __init__(self, page, url):
        self.page, self.url, self.faults, self.sent = page, url, [], []
        page.set_default_timeout(20_000)
        page.add_init_script(SPY)
        page.on("pageerror", lambda error: self.faults.append(f"uncaught: {error.stack}"))
        page.on(
            "console", lambda m: m.type == "error" and self.faults.append(f"{m.text} {m.location}")
        )
        page.on("request", self._check_host)
        page.on("websocket", lambda socket: socket.on("framesent", self._note_frame))

    def _note_frame(self, frame):
        if isinstance(frame, bytes) and b"addresses" in frame:
            self.sent.append(frame)

    def _check_host(self, request):
        if request.url.endswith("lab/answer"):
            self.sent.append(request.url)
        if request.url.startswith("http") and not request.url.startswith(self.url):
            self.faults.append(f"asked for {request.url}")

    def forgive_outage(self):
        """The browser logs each failed connection to a server that is away, as it should."""
        self.faults[:] = [fault for fault in self.faults if fault.startswith(("uncaught", "asked"))]

    def open(self, address):
        self.page.goto(self.url + address)
        return self.settle()

    def settle(self):
        settle(self.page)
        return self

    @property
    def query(self):
        return parse_qs(urlsplit(self.page.url).query)

    def _let_words_catch_up(self):
        """On a slow machine they trail the plots. The page's own timer comes after theirs."""
        self.page.evaluate("new Promise((resume) => setTimeout(resume, 130))")

    def text(self, selector=".stage"):
        self._let_words_catch_up()
        return " ".join(self.page.locator(selector).all_inner_texts())

    def panel(self, key):
        return self.page.locator(f"[data-panel={key}]")

    def pictures(self):
        return self.page.evaluate(
            """async () => {
                for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
                return [...document.querySelectorAll("canvas.marks")].map((c) => c.toDataURL());
            }"""
        )

    def drawn(self, key):
        return self.panel(key).locator("canvas.marks").evaluate("(canvas) => canvas.drawn")

    def figure(self, key, expression):
        return self.panel(key).locator(".js-plotly-plot").evaluate(f"(plot) => {expression}")

    def hold(self, name, share):
        """Drag a slider to this share of its length, and keep the button down."""
        thing = slider(self.page, name)
        left, top, width, height = box_of(thing)
        now = thing.evaluate("(s) => (s.value - s.min) / (s.max - s.min)")
        self.page.mouse.move(left + 9 + (width - 18) * now, top + height / 2)
        self.page.mouse.down()
        self.page.mouse.move(left + 9 + (width - 18) * share, top + height / 2, steps=4)

    def hold_handle(self, name, right, down):
        left, top, width, height = box_of(self.page.get_by_title(name, exact=True))
        self.page.mouse.move(left + width / 2, top + height / 2)
        self.page.mouse.down()
        self.page.mouse.move(left + width / 2 + right, top + height / 2 + down, steps=4)

    def release(self):
        self.page.mouse.up()
        return self.settle()

    def value(self, name):
        self._let_words_catch_up()
        return slider(self.page, name).get_attribute("aria-valuetext")

    def type(self, name, value):
        box = self.page.get_by_role("textbox", name=name)
        box.fill(str(value))
        box.press("Enter")
        return self.settle()

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).first.click()
        return self.settle()

    def menu(self, key):
        """Open one of the header's menus: topics, data, show, share, settings."""
        menu = self.page.locator(f"[data-menu={key}]")
        if menu.get_attribute("open") is None:
            menu.locator("> summary").click()
        return menu

    def go(self, title):
        self.menu("topics").get_by_role("link", name=title).click()
        return self.settle()

    def choose(self, label, option, menu=None):
        (self.menu(menu) if menu else self.page).get_by_role("combobox", name=label).select_option(
            label=option
        )
        if menu:
            self.page.keyboard.press("Escape")
        return self.settle()

    def download(self, label):
        with self.page.expect_download() as started:
            self.menu("share").get_by_role("link", name=label).click()
        self.page.keyboard.press("Escape")
        return Path(started.value.path()).read_bytes()

    def slow_down(self, delay):
        """Call before `open`. `delay` is JavaScript for how many ms late each reply is."""
        self.page.add_init_script(f"({SLOW})(() => {delay})")
        return self

    def thetas(self):
        """The table of θ: one list of numbers a row."""
        self._let_words_catch_up()
        return [numbers(row) for row in self.page.locator(".thetas tbody tr").all_inner_texts()]
