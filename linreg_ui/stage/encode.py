"""The one way in which a scene becomes bytes. web/decode.js reads them."""

import hashlib
import json
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from linreg_ui.stage.controls import Control
from linreg_ui.stage.live import Live, lift
from linreg_ui.stage.scene import Mark, Panel, Picker, Scene
from linreg_ui.stage.text import Num


class _Encoder:
    def __init__(self, offline: bool) -> None:
        self.offline = offline
        self.nodes: list[list[object]] = []
        self.arrays: dict[str, np.ndarray] = {}
        self.values: dict[str, object] = {}
        self._numbered: dict[Live, dict[str, int]] = {}

    def dumps(self, thing: object) -> str:
        return json.dumps(
            thing, default=self.plain, allow_nan=False, ensure_ascii=False, separators=(",", ":")
        )

    def plain(self, thing: Any) -> object:
        if isinstance(thing, Live):
            return self._node(thing)
        if isinstance(thing, np.ndarray):
            return {"array": self._array(thing)}
        if isinstance(thing, np.generic):
            return thing.item()
        fields = {"kind": type(thing).__name__.lower(), **vars(thing)}
        if isinstance(thing, Num):
            fields["value"] = lift(thing.value)
        elif isinstance(thing, Mark):
            fields["points"] = lift(thing.points)
        elif isinstance(thing, Panel):
            # As one string, so that the browser sees at a glance whether it changed.
            fields["figure"] = self.dumps(thing.figure)
            fields["in_3d"] = thing.in_3d
            fields["handles"] = [h for h in thing.handles if not (self.offline and h.eager)]
        elif isinstance(thing, Control | Picker):
            self.values[thing.key] = fields.pop("value")
        if self.offline:
            for name in {"side", "footer", "items"} & fields.keys():
                fields[name] = [item for item in fields[name] if self._works_offline(item)]
        return fields

    def _works_offline(self, item: object) -> bool:
        if isinstance(item, Control):
            self.values[item.key] = item.value  # marks may read a control that is left out
        return getattr(item, "local", True)

    def _node(self, live: Live) -> dict[str, int]:
        if live not in self._numbered:
            self.nodes.append([live.operation, *map(self._operand, live.operands)])
            self._numbered[live] = {"node": len(self.nodes) - 1}
        return self._numbered[live]

    def _operand(self, operand: object) -> object:
        if isinstance(operand, np.ndarray):
            return self._array(operand)
        return self._node(operand) if isinstance(operand, Live) else operand

    def _array(self, array: np.ndarray) -> str:
        """Arrays are named by their content, so that none is sent twice."""
        array = np.asarray(array, "<f4" if array.dtype == np.float32 else "<f8", order="C")
        digest = hashlib.sha1(str(array.shape).encode(), usedforsecurity=False)
        digest.update(array.data)
        self.arrays[name := digest.hexdigest()[:12]] = array
        return name


def encode(
    scene: Scene, chrome: Mapping[str, object], held: Collection[str] = (), offline: bool = False
) -> bytes:
    """`held` names the arrays that the browser has. `offline` drops what needs Python."""
    encoder = _Encoder(offline)
    described = encoder.dumps(replace(scene, notices=(), recipe=None))
    index, blocks, offset = {}, [], 0
    for name, array in encoder.arrays.items():
        place = None if name in held else offset
        index[name] = {
            "shape": array.shape,
            "width": array.itemsize,
            "size": array.nbytes,
            "offset": place,
        }
        if place is not None:
            blocks.append(array.tobytes())
            offset += array.nbytes
    values = {**encoder.values, "present": chrome["present"]}
    rest = {"chrome": chrome, "values": values, "nodes": encoder.nodes, "arrays": index}
    header = f'{{"scene":{described},{encoder.dumps(rest)[1:]}'.encode(errors="replace")
    return b"".join([len(header).to_bytes(4, "little"), header, *blocks])
