"""A scene: still figures, the marks that move over them, controls and readouts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from linreg_ui.stage.controls import Assignments, Button, Control, Sound
from linreg_ui.stage.live import Live, Operand
from linreg_ui.stage.text import Either, Text, Words

Figure = dict[str, Any]  # Plotly's JSON form. Colours are names from web/base.css.
Symbol = Literal["", "dot", "ring", "diamond", "square"]


@dataclass(frozen=True)
class Mark:
    shape: Literal["path", "line", "segments", "squares", "arrow", "area", "points"]
    points: Operand  # rows of (x, y) or (x, y, z)
    color: str | Either
    to: Live | None = None  # the far ends of segments, squares and arrows
    upto: Live | None = None  # the last index of a path to draw
    when: Live | None = None
    label: Words | None = None
    label_at: Live | None = None
    symbol: Symbol = ""
    width: float = 2.5  # of a line; the radius of a point
    dashed: bool = False
    opacity: float = 1


@dataclass(frozen=True)
class Handle:
    label: str
    at: Live
    sets: Assignments  # in terms of POINTER
    color: str
    digits: int = 5
    eager: bool = False  # asks Python during the drag
    action: str = ""  # sent on release, with the place


@dataclass(frozen=True)
class Picker:
    """A press near one of `points` sets `key` to its index. Elsewhere it sends `on_miss`."""

    key: str
    value: int
    points: Live
    on_miss: str = ""


@dataclass(frozen=True)
class Panel:
    key: str
    title: str
    figure: Figure
    summary: Words  # for screen readers
    marks: Sequence[Mark] = ()
    handles: Sequence[Handle] = ()
    picker: Picker | None = None
    caption: Words | None = None
    wide: bool = False
    tall: bool = False

    @property
    def in_3d(self) -> bool:
        return "scene" in self.figure["layout"]


@dataclass(frozen=True)
class Card:
    """Text in the place of a panel."""

    key: str
    title: str
    body: Words
    wide: bool = False


@dataclass(frozen=True)
class Row:
    items: Sequence["Item"]


@dataclass(frozen=True)
class Fold:
    label: str
    items: Sequence["Item"]


Item = Text | Either | Control | Button | Sound | Row | Fold


@dataclass(frozen=True)
class Scene:
    hint: str  # one sentence on what to try
    panels: Sequence[Panel | Card] = ()
    verdict: Text | Either | None = None
    side: Sequence[Item] = ()
    footer: Sequence[Item] = ()
    folds: Sequence[Fold] = ()
    notices: Sequence[str] = ()
    title: str = ""  # the topic's name, unless given
    recipe: object = None  # for downloads that reproduce the run; never sent
