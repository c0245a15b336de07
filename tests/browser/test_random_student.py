"""A seeded student who never waits, on a slow network. LINREG_ACTS sets how long they go on."""

import os
import random
from contextlib import ExitStack

from pytest import approx

from benchmarks.harness import free_port, serve
from pages.topics import SYLLABUS

ACTS, SEED = int(os.environ.get("LINREG_ACTS", 60)), int(os.environ.get("LINREG_SEED", 1))
BURST = 12
TYPED = {
    "alpha": ["0.25", "0.0123", "1.7", "3e-7"],
    "steps": ["7", "90", "1500"],
    "theta0": ["33", "-4.5"],
    "theta1": ["0.05", "1.25"],
    "at": ["1650", "3"],
    "example": ["1650", "4", "20"],
    "mu": ["1", "1000"],
    "s": ["2", "500"],
    "ridge": ["12", "0.5"],
    "batch": ["2", "9"],
    "noise": ["9", "0.5"],
}
# Settings that a change to another one resets, by design.
RESETS = {"steps": ["step"], "follow": ["alpha"], "second": ["mu", "s"], "part": ["ridge"]}
RESETS |= {"blend": ["mu", "s"]}

CONTROLS = """(selector) => [...document.querySelectorAll(selector)]
    .filter((node) => node.checkVisibility() && !node.closest("[inert]") && !node.disabled)"""
IDENTITY = """(node) => [
    node.closest("[data-key]")?.dataset.key,
    node.type === "range" ? "" : node.closest("label")?.querySelector("span")?.textContent ?? "",
    node.type === "checkbox" ? node.value : "",
].join("|")"""
SHOWN = """(node) => node.type === "checkbox" ? node.checked
    : node.type === "radio" ? node.closest(".chips").querySelector(":checked")?.value
    : node.type === "range" ? node.getAttribute("aria-valuetext") : node.value"""
SCREEN = f"""() => [
    ...[...document.querySelectorAll("h1, .headline, .footer, .side .text, .card")]
        .filter((node) => node.checkVisibility()).map((node) => node.innerText),
    ...({CONTROLS})(".side input, .side select, .footer input")
        .filter((node) => !node.closest(".player")).map({SHOWN}),
    ...[...document.querySelectorAll("canvas.marks")].map((node) => node.ariaLabel),
]"""
AXES = """() => [...document.querySelectorAll(".js-plotly-plot")]
    .map((plot) => plot._fullLayout).filter(({ yaxis }) => yaxis && !yaxis.scaleanchor)
    .flatMap(({ xaxis, yaxis }) => [xaxis.range, yaxis.range])"""


class Student:
    def __init__(self, tab, dice):
        self.tab, self.page, self.dice = tab, tab.page, dice
        self.given, self.log = {}, []

    def find(self, selector):
        """A control that can be used now, and where it is."""
        script = f"""([selector, share]) => {{
            for (const fold of document.querySelectorAll(".side details")) fold.open = true;
            const all = ({CONTROLS})(selector), node = all[Math.floor(share * all.length)];
            node?.scrollIntoView({{ block: "nearest" }});
            window.found = node;
            return node && [({IDENTITY})(node), node.getBoundingClientRect().toJSON()];
        }}"""
        return self.page.evaluate(script, [selector, self.dice.random()]) or (None, None)

    def gave(self, name, value):
        key = name.split("|")[0]
        self.given = {
            k: v for k, v in self.given.items() if k.split("|")[0] not in RESETS.get(key, ())
        }
        self.given[name] = value
        self.log.append((name, value))

    def forget(self, why):
        self.given = {}
        self.log.append(why)

    def type(self):
        name, _ = self.find(", ".join(f"[data-key={key}] input.number" for key in TYPED))
        if name:
            self.page.evaluate("found.focus(); found.select()")
            good = self.dice.random() < 0.75
            text = self.dice.choice(TYPED[name.split("|")[0]] if good else ["abc", "1e999"])
            self.page.keyboard.insert_text(text)
            arrived = self.page.evaluate("found.isConnected && document.activeElement === found")
            self.page.keyboard.press(self.dice.choice(["Enter", "Tab"]))
            if good and arrived:
                self.gave(name, text)
            else:
                self.log.append(f"refused {name}")

    def sweep(self, box, right, down):
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right, y + down, steps=2)
        self.page.mouse.up()

    def drag(self):
        name, box = self.find("input[type=range]")
        if name:
            self.sweep(box, box["width"] * self.dice.uniform(-0.45, 0.45), 0)
            self.gave(name, None)
            shown = self.page.evaluate(
                f"new Promise(requestAnimationFrame).then(() => ({SHOWN})(found))"
            )
            if name.split("|")[0] in TYPED:
                self.gave(name, shown)

    def drag_handle(self):
        name, box = self.find(".handle")
        if name:
            self.sweep(box, self.dice.uniform(-60, 60), self.dice.uniform(-60, 60))
            self.given = {k: v for k, v in self.given.items() if not k.startswith("theta")}
            self.log.append("handle")

    def tick(self):
        name, _ = self.find(".side [type=checkbox], .side [type=radio]")
        if name:
            alone = (
                "found.checked && found.closest('.chips')?.querySelectorAll(':checked').length < 2"
            )
            if not self.page.evaluate(alone):
                self.gave(name, self.page.evaluate(f"found.click(), ({SHOWN})(found)"))

    def press(self):
        name, _ = self.find(".side button:not(.player .primary)")
        if name:
            self.page.evaluate("found.click()")
            self.forget(f"press {name}")

    def turn(self):
        path = self.dice.choice(SYLLABUS).path
        self.page.evaluate(
            f"document.querySelector('[data-menu=topics] [data-to={path}]')?.click()"
        )
        self.forget(f"turn {path}")

    def change_table(self):
        key = self.dice.choice(["houses", "cars", "generated", "engel", "three-points"])
        self.page.evaluate(
            """(key) => {
                const menu = document.querySelector("[data-menu=data] select");
                if (menu) menu.value = key;
                menu?.dispatchEvent(new Event("change", { bubbles: true }));
            }""",
            key,
        )
        self.forget(f"table {key}")

    def back(self):
        if self.page.evaluate("navigation.canGoBack"):
            self.page.evaluate("navigation.back().committed.then(() => 0, () => 0)")
            self.forget("back")

    def reload(self):
        self.page.reload()
        self.log.append("reload")

    def check(self, other):
        self.tab.settle().page.mouse.move(0, 0)
        self.page.wait_for_timeout(600)  # the address bar may trail by half a second
        # A drag that just misses a handle zooms the plot, and a link does not carry zoom.
        for reset in self.page.get_by_role("button", name="Reset the view").all():
            reset.dispatch_event("click")
        script = f"({CONTROLS})('.screen input').map((n) => [({IDENTITY})(n), ({SHOWN})(n)])"
        for name, shown in self.page.evaluate(script):
            if (given := self.given.get(name)) is not None:
                same = shown == given or (
                    name.split("|")[0] in TYPED and float(shown) == float(given)
                )
                assert same, (name, shown, self.page.url, self.log[-30:])
        other.open(self.page.url.removeprefix(other.url))
        for tab in (self.tab, other):
            tab.page.evaluate(
                "for (const fold of document.querySelectorAll('.side details')) fold.open = true"
            )
        screens = [
            tab.settle().text("h1") and tab.page.evaluate(SCREEN) for tab in (self.tab, other)
        ]
        assert screens[0] == screens[1], (self.page.url, self.log[-30:])
        # Not equal axes: those follow Plotly's margins, which depend on what it drew before.
        for ours, fresh in zip(self.page.evaluate(AXES), other.page.evaluate(AXES), strict=True):
            assert ours == approx(fresh, abs=(fresh[1] - fresh[0]) / 1e6), self.page.url


def test_the_screen_is_what_the_student_set(new_tab):
    dice, port = random.Random(SEED), free_port()
    with ExitStack() as running:
        url = running.enter_context(serve(port=port)).url
        tab = new_tab(url=url).slow_down("Math.random() * 600").open("descent")
        # In a window of its own: a tab in the background gets one frame a second.
        student, other = Student(tab, dice), new_tab(url=url)
        acts = [student.type, student.drag] * 5 + [student.tick] * 3 + [student.turn] * 2
        acts += [student.drag_handle, student.press, student.change_table, student.back]
        for burst in range(-(-ACTS // BURST)):
            outage = burst % 12 == 2
            if outage:
                running.close()
            done = 0
            while done < BURST:  # an act counts only if there was something to act on
                before = len(student.log)
                (student.reload if not outage and dice.random() < 0.03 else dice.choice(acts))()
                done += len(student.log) > before
            if outage:
                running.enter_context(serve(port=port))
            student.check(other)
        for window in (tab, other):
            window.page.goto("about:blank")
    tab.forgive_outage()
    other.forgive_outage()
