"""A scene: still figures, the marks that move over them, controls and readouts.

Whatever has `answer=True` gives the result away, and `hide=answers` removes it. Whatever has a
`key` can be named in `show=`.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from typing import Any, Literal

from linreg_ui.stage.controls import Action, Assignments, Button, Control, Link, Sound, Task
from linreg_ui.stage.live import Live, Operand
from linreg_ui.stage.text import Answer, Either, Num, Text, Words

Figure = dict[str, Any]  # Plotly's JSON form. Colours are names from web/base.css.
Symbol = Literal["", "dot", "ring", "diamond", "square"]
Shape = Literal["path", "line", "segments", "squares", "arrow", "area", "points"]


@dataclass(frozen=True)
class Mark:
    shape: Shape
    points: Operand  # rows of (x, y) or (x, y, z)
    color: str | Either | Answer
    to: Live | None = None  # the far ends of segments, squares and arrows
    upto: Live | None = None  # the last index of a path to draw
    when: Live | None = None
    label: Words | None = None
    label_at: Live | None = None
    symbol: Symbol = ""
    width: float = 2.5  # of a line; the radius of a point
    dashed: bool = False
    opacity: float = 1
    crowd: bool = False  # many segments or points that seldom change: drawn once, then copied
    minor: bool = False  # its label lies on it, or is left out if there is no room
    numbered: Live | None = None  # how many of a path's first hops get an arrowhead and a number
    pointer: bool = False  # out of the frame, a line or a point leaves an arrow at the edge
    answer: bool = False


@dataclass(frozen=True)
class Handle:
    label: str
    at: Live
    sets: Assignments  # in terms of POINTER
    color: str
    digits: int = 5
    eager: bool = False  # asks Python during the drag
    action: Action | None = None  # sent on release, with the place as `at`


@dataclass(frozen=True)
class Picker:
    """A press near one of `points` sets `key` to its index. A tap elsewhere sends `on_miss`."""

    key: str
    value: int
    points: Live
    on_miss: Action | None = None  # with the place as `at`
    sets: Assignments = field(default_factory=dict)  # changed along with `on_miss`
    local = True


@dataclass(frozen=True)
class Panel:
    key: str
    title: Words
    figure: Figure
    summary: Words  # for screen readers
    marks: Sequence[Mark] = ()
    handles: Sequence[Handle] = ()
    picker: Picker | None = None
    caption: Words | None = None
    wide: bool = False
    tall: bool = False
    include: Sequence[Live] = ()  # points for which the axes ease outward, after a drag
    answer: bool = False

    @property
    def in_3d(self) -> bool:
        return "scene" in self.figure["layout"]


@dataclass(frozen=True)
class Card:
    """Text and controls in the place of a panel."""

    key: str
    title: Words
    items: Sequence["Item"]
    wide: bool = False
    tall: bool = False
    answer: bool = False


@dataclass(frozen=True)
class Readout:
    """Numbers or words that `show=` can name. The label is for the list of things to show."""

    key: str
    label: str
    body: Words
    answer: bool = False


@dataclass(frozen=True)
class Rows:
    """A long table of live numbers. Its chosen row is the setting `key`."""

    key: str
    label: str
    header: Sequence[str]
    cells: Live
    digits: Sequence[int]
    last: Sequence[Words] = ()  # a row that stays in view


@dataclass(frozen=True)
class Widget:
    """A part with its own module in web/, such as the grid of cells, loaded on first use."""

    key: str
    module: str  # exports `view(stage, spec)`
    values: Mapping[str, object] = field(default_factory=dict)
    local: bool = False


@dataclass(frozen=True)
class Row:
    items: Sequence["Item"]


@dataclass(frozen=True)
class Fold:
    label: str
    items: Sequence["Item"]


@dataclass(frozen=True)
class Menu:
    key: str
    label: str
    items: Sequence["Item"]
    detail: str = ""  # beside the label, where there is room


Item = (
    (Text | Either | Answer | Readout | Rows)
    | (Control | Button | Link | Sound | Task | Widget)
    | (Row | Fold | Menu)
)


@dataclass(frozen=True)
class Scene:
    intro: Words  # a few plain sentences on what the picture is
    panels: Sequence[Panel | Card] = ()
    headline: Words | None = None  # speaks of what is on screen; "headline" in `show=`
    side: Sequence[Item] = ()
    footer: Sequence[Item] = ()
    tasks: Sequence[Task] = ()
    folds: Sequence[Fold] = ()  # below the screen: "More", and derivations
    notices: Sequence[str] = ()
    title: str = ""  # the topic's name, unless given
    layout: str = ""  # classes from web/worksheet.css
    settings: Mapping[str, object] = field(default_factory=dict)  # local, but with no control
    # The rest stays in Python.
    uses_table: bool = True
    numbers: Mapping[str, "Named"] = field(default_factory=dict)
    recipe: object = None  # for downloads that repeat the run
    credits: Sequence[str] = ()  # sources of the data shown, if that is not the chosen table


@dataclass(frozen=True)
class Named:
    """A number of the scene that a lesson may quote. It is the very `Num` that the page shows."""

    label: str
    number: Num


# Fields that hold data, and no control, mark or sentence that is shown.
NOT_PARTS = frozenset({"figure", "recipe", "stops", "points", "numbers"})


def parts(thing: object) -> Iterator[Any]:
    """Every control, mark, sentence and so on inside `thing`."""
    if isinstance(thing, str | Live):
        return
    if is_dataclass(thing):
        yield thing
        thing = [part for name, part in vars(thing).items() if name not in NOT_PARTS]
    elif isinstance(thing, dict):
        thing = list(thing.values())
    if isinstance(thing, list | tuple):
        for part in thing:
            yield from parts(part)
