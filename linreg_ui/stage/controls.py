"""What the user moves. A control's `key` is the name of its setting in the address."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from linreg_ui.settings import Number
from linreg_ui.stage.live import Live
from linreg_ui.stage.text import Words

Assignments = Mapping[str, object]  # key → a value, a Live, an Append, or None for the default


@dataclass(frozen=True)
class Append:
    """One more element for a list, which keeps its last `most`. Spaces join its parts."""

    parts: Sequence[Live | float | str]
    most: int


@dataclass(frozen=True)
class Action:
    """A change to something that is not in the address, such as a table. Python carries it out."""

    name: str
    values: Assignments = field(default_factory=dict)


@dataclass(frozen=True)
class Control:
    key: str
    label: str
    value: object
    _: KW_ONLY
    sets: Assignments = field(default_factory=dict)  # changed along with it
    local: bool = False  # the scene follows it with no help from Python
    action: Action | None = None  # gets the new `value`, in place of the address
    answer: bool = False


@dataclass(frozen=True)
class Tick:
    at: float  # a stop's index
    label: Words
    color: str = "muted"
    answer: bool = False


@dataclass(frozen=True)
class Slider(Control):
    stops: Sequence[float | str] | None = None
    span: tuple[float, float, float] | None = None  # in place of stops: lowest, highest, step
    ticks: Sequence[Tick] = ()
    shown: Words | None = None  # in place of the bare value
    typed: bool = False
    rule: Number | None = None  # for typed values; by default the setting's own
    player: float = 0  # stops a second at which it plays
    ahead: bool = False  # each stop has its own scene, which is fetched beforehand
    local: bool = field(default=True, kw_only=True)


@dataclass(frozen=True)
class Toggle(Control):
    pass


@dataclass(frozen=True)
class Field(Control):
    """A typed number, or element `slot` of the list `shown`."""

    slot: int | None = None
    shown: Live | None = None
    rule: Number | None = None  # by default the setting's own


@dataclass(frozen=True)
class TextBox(Control):
    lines: int = 1
    placeholder: str = ""
    most: int = 2000  # characters


@dataclass(frozen=True)
class Choice(Control):
    options: Sequence[tuple[str, str]]  # value, name
    style: Literal["one", "several", "menu"] = "one"


@dataclass(frozen=True)
class Button:
    key: str  # its name for `show=`
    label: str
    sets: Assignments = field(default_factory=dict)
    action: Action | None = None
    when: Live | None = None  # whether it can be pressed
    local: bool = False
    primary: bool = False
    answer: bool = False


@dataclass(frozen=True)
class Link:
    """`descent` opens a topic as it was left. An address with a query opens just that view."""

    label: str
    address: str
    primary: bool = False
    local = False


@dataclass(frozen=True)
class Sound:
    label: str
    samples: Live
    rate: int


@dataclass(frozen=True)
class Task:
    """Something to try. It ticks itself off once `done`, and the browser remembers that."""

    key: str  # unique in the app, such as "descent/diverge"
    words: Words
    done: Live | float
