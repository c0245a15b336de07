"""A scene's live arrays, evaluated by NumPy: for the numbers that a lesson quotes and marks."""

from collections.abc import Callable
from typing import Any

import numpy as np

from linreg_core.support.inputs import Floats
from linreg_ui.stage.controls import Control, Slider
from linreg_ui.stage.live import UFUNCS, Live, Operand
from linreg_ui.stage.scene import Picker, Scene, parts


def _at(array: Floats, index: Floats) -> Floats:
    """A fractional index lies on the straight line between its neighbours."""
    place = float(index + len(array) * (index < 0))
    whole, share = divmod(min(max(place, 0), len(array) - 1), 1)
    row: Floats = array[int(whole)]
    return row + share * (array[int(whole) + 1] - row) if share else row


OPERATIONS: dict[str, Callable[..., Any]] = {name: getattr(np, name) for name in UFUNCS} | {
    "where": np.where,
    "sum": lambda a: np.sum(a, axis=-1),
    "length": lambda a: np.hypot.reduce(np.abs(a), axis=-1),
    "stack": lambda *columns: np.stack(np.broadcast_arrays(*columns), axis=-1),
    "at": _at,
    "part": lambda a, j: a[..., int(j)],
    "slice": lambda a, start, stop: a[..., int(start) : min(int(stop), a.shape[-1])],
    "expand": lambda a, after: np.expand_dims(a, -1 - int(after)),
}


class Evaluator:
    """Call it with a live array. `values` are the settings, and may be changed between calls."""

    def __init__(self, scene: Scene) -> None:
        controls = [part for part in parts(scene) if isinstance(part, Control | Picker)]
        self._built: dict[str, Any] = {**{c.key: c.value for c in controls}, **scene.settings}
        self._stops = {c.key: list(c.stops) for c in controls if isinstance(c, Slider) and c.stops}
        self.values = dict(self._built)

    def __call__(self, live: Operand) -> Floats:
        with np.errstate(all="ignore"):
            return self._read(live, {})

    def _read(self, live: Operand, known: dict[Live, Floats]) -> Floats:
        if not isinstance(live, Live):
            return np.asarray(live, float)
        if live not in known:
            known[live] = np.asarray(self._evaluate(live, known), float)
        return known[live]

    def _evaluate(self, live: Live, known: dict[Live, Floats]) -> Any:
        first, *rest = live.operands
        match live.operation:
            case "constant":
                return first
            case "setting":
                return self.values[first]
            case "position" | "glide":
                return self._position(first)
            case "at_stop":
                return self.values[first] in self._stops[first]
            case "unchanged":
                return np.array_equal(self.values[first], self._built[first])
            case "ticked":
                return 0
            case "pick":
                return self._read(rest[int(self._read(first, known))], known)
        return OPERATIONS[live.operation](*(self._read(a, known) for a in live.operands))

    def _position(self, key: str) -> int:
        stops, value = self._stops[key], self.values[key]
        if value in stops:
            return stops.index(value)
        return int(np.argmin(np.abs(np.array(stops, float) - value)))
