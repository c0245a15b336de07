"""`hide=answers`: a scene without whatever gives its result away."""

from dataclasses import is_dataclass, replace
from typing import Any, TypeVar, cast

from linreg_ui.stage.live import Live
from linreg_ui.stage.scene import NOT_PARTS
from linreg_ui.stage.text import Answer

Thing = TypeVar("Thing")


def without_answers(thing: Thing) -> Thing:
    return cast(Thing, _without(thing))


def _without(thing: Any) -> object:
    if isinstance(thing, Answer):
        return _without(thing.instead)
    if isinstance(thing, list | tuple):
        return [_without(part) for part in thing if not getattr(part, "answer", False)]
    if isinstance(thing, dict):
        return {name: _without(part) for name, part in thing.items()}
    if is_dataclass(thing) and not isinstance(thing, Live | type):
        parts = {
            name: _without(part) for name, part in vars(thing).items() if name not in NOT_PARTS
        }
        return replace(thing, **parts)
    return thing
