"""What a host holds: the same for everyone, and for each visitor."""

import threading
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from linreg_core.messages import Message
from linreg_ui.data.dataset import Dataset
from linreg_ui.data.own import OwnTable
from linreg_ui.lessons import Lesson, lecture
from linreg_ui.lessons.draft import Draft
from linreg_ui.stage import Scene
from linreg_ui.stage.encode import Show
from pages.topics import Topic


@dataclass
class Room:
    """What the teacher set when starting the app, and what this host can do."""

    tables: dict[str, Dataset] = field(default_factory=dict)
    lesson: Lesson | None = None  # in place of the built-in lecture
    reads_files: bool = False
    join: Mapping[str, str] | None = None  # in a classroom: its address, and the QR code's route
    embeddable: bool = False
    downloads: Callable[[Topic, Scene], list[tuple[str, str]]] = lambda _topic, _scene: []
    # A last change to what one visitor is shown, such as the class's answers on the projector.
    dress: Callable[["Visitor", Show], Show] = lambda _visitor, show: show
    # Whether a visitor may copy the lesson, answers and all. In a class, students may not.
    trusts: Callable[["Visitor"], bool] = lambda _visitor: True

    @property
    def taught(self) -> Lesson:
        return self.lesson or lecture()


@dataclass
class Outcome:
    """What an action leaves to be done in the browser."""

    changes: dict[str, object] = field(default_factory=dict)  # to the address, on any page
    new_columns: bool = False  # settings in the old columns' units are forgotten
    notices: list[Message] = field(default_factory=list)


class Kept(Protocol):
    """Work of which the browser keeps a copy, to give back to a server that has restarted."""

    @property
    def version(self) -> int:
        """0 until there is any."""

    def dump(self) -> str | None:
        """None if it is too large."""

    def restore(self, text: str | None, version: int) -> None: ...


@dataclass
class Visitor:
    own: OwnTable = field(default_factory=OwnTable)
    draft: Draft = field(default_factory=Draft)
    done: deque[str] = field(default_factory=lambda: deque(maxlen=200))  # ids of actions
    lock: threading.RLock = field(default_factory=threading.RLock)

    @property
    def kept(self) -> dict[str, tuple[Kept, bool]]:
        """Each with whether its copy outlasts the tab."""
        return {"table": (self.own, False), "lesson": (self.draft, True)}
