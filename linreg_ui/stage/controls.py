"""What the user moves. Each `key` is a field of the View, and so a name in the URL."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from linreg_ui.stage.live import Live
from linreg_ui.stage.text import Words

Assignments = Mapping[str, object]  # key → a value, a Live, or None for the default


@dataclass(frozen=True)
class Control:
    key: str
    label: str
    value: object
    sets: Assignments = field(default_factory=dict, kw_only=True)  # changed along with it
    local: bool = field(default=False, kw_only=True)  # works without Python, so exports keep it


@dataclass(frozen=True)
class Tick:
    at: float  # a stop's index
    label: str
    color: str = "muted"


@dataclass(frozen=True)
class Slider(Control):
    stops: Sequence[float | str] | None = None
    span: tuple[float, float, float] | None = None  # in place of stops: lowest, highest, step
    ticks: Sequence[Tick] = ()
    shown: Words | None = None  # in place of the bare value
    typed: bool = False
    eager: bool = False  # asks Python during the drag, not only on release
    player: bool = False
    local: bool = field(default=True, kw_only=True)


@dataclass(frozen=True)
class Toggle(Control):
    pass


@dataclass(frozen=True)
class Field(Control):
    """A typed number, or entry `slot` of the list `shown`."""

    slot: int | None = None
    shown: Live | None = None


@dataclass(frozen=True)
class Choice(Control):
    options: Sequence[tuple[str, str]]  # value, name
    style: Literal["one", "several", "menu"] = "one"


@dataclass(frozen=True)
class Button:
    label: str
    sets: Assignments = field(default_factory=dict)
    action: str = ""
    local: bool = False


@dataclass(frozen=True)
class Sound:
    label: str
    samples: Live
    rate: int
