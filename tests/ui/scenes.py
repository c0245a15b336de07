"""Reads a scene in Python as the browser would."""

import contextvars
import html
import re

import numpy as np

from linreg_ui.data.dataset import Dataset
from linreg_ui.lab.opening import open_page
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.settings import Address
from linreg_ui.stage import Answer, Either, Mark, Num, Readout, Slider, Text
from linreg_ui.stage.evaluate import Evaluator
from linreg_ui.stage.scene import parts


def awkward_tables():
    random = np.random.default_rng(5)
    x, z, noise = random.uniform(1, 9, (3, 30))
    y = 2 * x + z + noise
    wide = {f"f{j}": random.normal(size=150) for j in range(100)}
    columns = {
        "one-row": {"x": [3], "z": [1], "y": [6]},
        "two-rows": {"x": [1, 3], "z": [2, 1], "y": [2, 5]},
        "constant-x": {"x": x * 0 + 0.1, "z": z, "y": y},
        "zero-x": {"x": x * 0, "z": z, "y": y},
        "constant-y": {"x": x, "z": z, "y": y * 0 + 4},
        "zero-y": {"x": x, "z": z, "y": y * 0},
        "perfect": {"x": x, "z": z, "y": 3 * x + 1},
        "negative": {"x": -x, "z": z - 5, "y": -y},
        "tiny": {"x": x * 1e-12, "z": z, "y": y * 1e-12},
        "huge": {"x": x * 1e12, "z": z * 1e-12, "y": y * 1e12},
        "timestamps": {"x": 4e9 + np.round(x * 10), "z": z, "y": y},
        "duplicates": {"x": x, "z": x, "y": y},
        "gaps": {"x": np.where(x < 2, np.nan, x), "z": z, "y": y},
        "one-column": {"y": y},
        "wide": wide | {"y": sum(wide.values())},
    }
    return {
        name: {title: np.array(values, float) for title, values in table.items()}
        for name, table in columns.items()
    }


def beat_addresses(lesson):
    """Of every screen of a lesson, in order."""
    screens = [
        {"beat": number, "answer": answer}
        for number, beat in enumerate(lesson.beats, 1)
        for answer in (None, 1)[: 1 + beat.has_reveal]
    ]
    screens.append({"beat": len(lesson.beats) + 1})
    return [Address("").changed(screen) for screen in screens]


class Reader:
    """Call it with a live array. Change `values` to move a control."""

    def __init__(self, address, columns=None):
        address, room = Address.read(address), Room()
        if columns is not None:
            room.tables["t"] = Dataset("t", columns)
            address = address.changed({"data": "t"})
        self.page = contextvars.copy_context().run(open_page, room, Visitor(), address)
        assert not self.page.refusals
        self.scene = self.page.scene
        self.parts = list(parts(self.scene))
        self.evaluate = Evaluator(self.scene)
        self.values = self.evaluate.values
        self.sliders = {c.key: c for c in self.parts if isinstance(c, Slider)}
        self.panels = {panel.key: panel for panel in self.scene.panels}

    def __call__(self, live):
        return self.evaluate(live)

    def number(self, name):
        return float(self(self.scene.numbers[name].number.value))

    def marks(self, panel):
        marks = self.panels[panel].marks
        return [m for m in marks if isinstance(m, Mark) and (m.when is None or self(m.when))]

    def mark(self, panel, label):
        return next(m for m in self.marks(panel) if label in self.text(m.label))

    def text(self, words):
        if isinstance(words, Num):
            digits = max(words.digits, 10 * (words.style == "count"))
            return f"{float(self(words.value)):.{digits}g}"
        if isinstance(words, Either):
            return self.text(words.options[int(self(words.index))])
        if isinstance(words, Answer | Readout):
            return self.text(words.words if isinstance(words, Answer) else words.body)
        if isinstance(words, Text):
            bare = html.unescape(re.sub("<[^>]+>", " ", words.html))
            return re.sub(r"\{(\w+)\}", lambda slot: self.text(words.slots[slot[1]]), bare)
        return words if isinstance(words, str) else ""

    def everything_said(self):
        def said(item):
            if hasattr(item, "items"):
                return " ".join(map(said, [getattr(item, "title", ""), *item.items]))
            around = (getattr(item, name, "") for name in ("title", "summary", "caption", "words"))
            return " ".join(map(self.text, [item, *around]))

        scene = self.scene
        items = [scene.intro, scene.headline, *scene.panels, *scene.side, *scene.footer]
        return " ".join(map(said, [*items, *scene.tasks]))
