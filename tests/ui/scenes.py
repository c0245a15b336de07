"""Reads a scene in Python as the browser would, with NumPy in place of web/tensor.js."""

import dataclasses
import re
from urllib.parse import parse_qs

import numpy as np
import pandas as pd

from linreg_ui.data.catalogue import find_table
from linreg_ui.data.dataset import Dataset
from linreg_ui.stage import Either, Live, Num, Picker, Slider, Text
from linreg_ui.stage.controls import Control
from linreg_ui.state import read_query
from linreg_ui.topics import TOPICS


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
    return {name: pd.DataFrame(table, dtype=float) for name, table in columns.items()}


def walk(thing):
    if dataclasses.is_dataclass(thing) and not isinstance(thing, Live):
        yield thing
        thing = [v for k, v in vars(thing).items() if k not in ("figure", "recipe")]
    if isinstance(thing, dict):
        thing = list(thing.values())
    if isinstance(thing, list | tuple):
        for part in thing:
            yield from walk(part)


class Reader:
    def __init__(self, address, frame=None):
        path, _, query = address.partition("?")
        self.view, notices = read_query(parse_qs(query))
        assert not notices
        topic = TOPICS[path]
        self.table = find_table("", self.view, topic) if frame is None else Dataset("t", frame)
        self.scene = topic.scene(self.view, self.table)
        self.parts = list(walk(self.scene))
        self.values = {c.key: c.value for c in self.parts if isinstance(c, Control | Picker)}
        self.sliders = {c.key: c for c in self.parts if isinstance(c, Slider)}
        self.panels = {panel.key: panel for panel in self.scene.panels}

    def __call__(self, live):
        if not isinstance(live, Live):
            return np.asarray(live, float)
        first, *rest = live.operands
        match live.operation:
            case "setting":
                return np.asarray(self.values[first], float)
            case "position" | "glide":
                slider = self.sliders.get(first)
                return list(slider.stops).index(self.values[first]) if slider else 0
            case "table":
                return first.astype(float)
        operations = {
            "add": np.add,
            "multiply": np.multiply,
            "product": np.matmul,
            "at": lambda a, i: a[int(i)],
            "part": lambda a, i: a[..., int(i)],
            "length": lambda a: np.linalg.norm(a, axis=-1),
            "stack": lambda *parts: np.stack(np.broadcast_arrays(*parts), axis=-1),
            "pick": lambda i, *options: options[int(i)],
        }
        with np.errstate(all="ignore"):
            return operations[live.operation](*map(self, (first, *rest)))

    def text(self, words):
        if isinstance(words, Num):
            return (
                f"{float(self(words.value)):.{max(words.digits, 10 * (words.style == 'count'))}g}"
            )
        if isinstance(words, Either):
            return self.text(words.options[int(self(words.index))])
        if isinstance(words, Text):
            bare = re.sub("<[^>]+>", " ", words.html)
            return re.sub(r"\{(\w+)\}", lambda slot: self.text(words.slots[slot[1]]), bare)
        return words if isinstance(words, str) else ""

    def everything_said(self):
        scene = self.scene
        items = [scene.verdict, *scene.side, *scene.footer]
        items += [item for row in items for item in getattr(row, "items", ())]
        items += [getattr(panel, "summary", None) or panel.body for panel in scene.panels]
        return " ".join(map(self.text, items))
