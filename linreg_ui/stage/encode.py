"""The one way in which scenes become bytes. web/decode.js reads them."""

import hashlib
import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from linreg_ui.i18n import _
from linreg_ui.settings import Number
from linreg_ui.stage.controls import Button, Control, Field, Slider, Task
from linreg_ui.stage.live import Live, lift
from linreg_ui.stage.scene import Mark, Panel, Picker, Scene
from linreg_ui.stage.text import Answer, Num

_LIVE_FIELDS: dict[type, str] = {Num: "value", Mark: "points", Task: "done"}


@dataclass(frozen=True)
class Show:
    """A scene, the address that it was built for, and what surrounds it."""

    address: str
    scene: Scene
    chrome: Mapping[str, object]
    rules: Mapping[str, Number] = field(default_factory=dict)  # of the typed settings


def _dumps(thing: object, **options: Any) -> str:
    return json.dumps(thing, allow_nan=False, ensure_ascii=False, separators=(",", ":"), **options)


class _Encoder:
    def __init__(self, show: Show, arrays: dict[str, np.ndarray], offline: bool) -> None:
        self.show, self.arrays, self.offline = show, arrays, offline
        self.values = dict(show.scene.settings)
        self.local = set(show.scene.settings)
        self._numbers: dict[tuple[object, ...], int] = {}  # equal expressions share one number
        self._seen: dict[Live, int] = {}

    def text(self) -> str:
        scene = replace(self.show.scene, notices=(), numbers={}, recipe=None, credits=())
        described = self._dumps({"scene": scene, "chrome": self.show.chrome})
        nodes = [[{"node": o[0]} if isinstance(o, tuple) else o for o in n] for n in self._numbers]
        rest = {"address": self.show.address, "local": sorted(self.local), "nodes": nodes}
        return f"{described[:-1]},{self._dumps(rest | {'values': self.values})[1:]}"

    def _dumps(self, thing: object) -> str:
        return _dumps(thing, default=self._plain)

    def _plain(self, thing: Any) -> object:
        if isinstance(thing, Live):
            return {"node": self._node(thing)}
        if isinstance(thing, np.ndarray):
            return {"array": self._array(thing)}
        if isinstance(thing, np.generic):
            return thing.item()
        if isinstance(thing, Answer):
            return thing.words
        if isinstance(thing, Number):
            return vars(thing) | {"refusal": _("It must be {rule}.", rule=thing.rule)}
        fields = {"kind": type(thing).__name__.lower(), **vars(thing)}
        fields.pop("answer", None)
        if name := _LIVE_FIELDS.get(type(thing)):
            fields[name] = lift(fields[name])
        elif isinstance(thing, Panel):
            # As one string, so that the browser sees at a glance whether it changed.
            fields |= {"figure": self._dumps(thing.figure), "in_3d": thing.in_3d}
        elif isinstance(thing, Control | Picker):
            self._note(thing)
            del fields["value"]
            if isinstance(thing, Slider | Field):
                fields["rule"] = thing.rule or self.show.rules.get(thing.key)
        return self._without_python(fields) if self.offline else fields

    def _note(self, control: Control | Picker) -> None:
        if control.value is not None or control.key not in self.values:
            self.values[control.key] = control.value
        if control.local and not (isinstance(control, Slider) and control.ahead):
            self.local.add(control.key)

    def _without_python(self, fields: dict[str, Any]) -> dict[str, Any]:
        for name in {"side", "footer", "items"} & fields.keys():
            for item in fields[name]:
                if isinstance(item, Control):
                    self._note(item)  # marks may read a control that is left out
            fields[name] = [item for item in fields[name] if _works_alone(item)]
        if "handles" in fields:
            fields["handles"] = [h for h in fields["handles"] if not (h.eager or h.action)]
        if "on_miss" in fields:
            fields["on_miss"] = None
        return fields

    def _node(self, live: Live) -> int:
        if live not in self._seen:
            node = (live.operation, *map(self._operand, live.operands))
            self._seen[live] = self._numbers.setdefault(node, len(self._numbers))
        return self._seen[live]

    def _operand(self, operand: object) -> object:
        if isinstance(operand, np.ndarray):
            return self._array(operand)
        return (self._node(operand),) if isinstance(operand, Live) else operand

    def _array(self, array: np.ndarray) -> str:
        """Arrays are named by their content, so that none is sent twice."""
        array = np.asarray(array, "<f4" if array.dtype == np.float32 else "<f8", order="C")
        digest = hashlib.sha1(str(array.shape).encode(), usedforsecurity=False)
        digest.update(array.tobytes())
        self.arrays[name := digest.hexdigest()[:12]] = array
        return name


def _works_alone(item: object) -> bool:
    acts = isinstance(item, Control | Button) and item.action
    return getattr(item, "local", True) and not acts


def encode(
    shows: Sequence[Show], held: Collection[str] = (), offline: bool = False, **more: object
) -> bytes:
    """`held` names the arrays that the browser has. `offline` drops what needs Python."""
    arrays: dict[str, np.ndarray] = {}
    texts = [_Encoder(show, arrays, offline).text() for show in shows]
    index, blocks, offset = {}, [], 0
    for name, array in arrays.items():
        sent = name not in held
        index[name] = [array.shape, array.itemsize, offset if sent else None]
        if sent:
            blocks.append(array.tobytes())
            offset += array.nbytes
    text = f'{{"shows":[{",".join(texts)}],{_dumps({"arrays": index, **more})[1:]}'
    header = text.encode(errors="replace")
    return b"".join([len(header).to_bytes(4, "little"), header, *blocks])
