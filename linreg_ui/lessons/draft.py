"""The lesson that a teacher is writing. The browser keeps a copy, for good."""

import json
from dataclasses import dataclass, field, replace

from linreg_core.messages import DataError, Message
from linreg_ui.lessons.lesson import MOST_BYTES, Lesson
from linreg_ui.lessons.reading import read_lesson, within_limits
from linreg_ui.lessons.writing import write_lesson


@dataclass
class Draft:
    lesson: Lesson = field(default_factory=Lesson)
    text: str = ""  # its file
    # The id of the room's lesson, if this one plays in its place. A new --lesson ends that.
    replaces: str = ""
    earlier: tuple[Lesson, ...] = ()  # for Undo, newest last
    unreadable: Message | None = None  # why the browser's copy could not be read
    version: int = 0

    def change(self, lesson: Lesson) -> None:
        named = {name for beat in lesson.beats for name in beat.tables}
        lesson = replace(lesson, tables={n: t for n, t in lesson.tables.items() if n in named})
        text = write_lesson(within_limits(lesson))
        if len(text.encode()) > MOST_BYTES:
            raise DataError("A lesson's file holds at most {most} MB.", most=MOST_BYTES // 10**6)
        if text != self.text:
            self.earlier = (*self.earlier[-19:], self.lesson)
            self.lesson, self.text, self.version = lesson, text, self.version + 1
            self.unreadable = None

    def undo(self) -> None:
        if earlier := self.earlier:
            self.change(earlier[-1])
            self.earlier = earlier[:-1]

    def play_in_place_of(self, lesson: Lesson | None) -> None:
        self.replaces, self.version = lesson.id if lesson else "", self.version + 1

    def dump(self) -> str:
        return json.dumps([self.replaces, self.text], ensure_ascii=False)

    def restore(self, text: str | None, version: int) -> None:
        """A copy that cannot be read stays in `text`, from where it can still be saved."""
        self.lesson, self.text, self.earlier, self.version = Lesson(), "", (), version
        self.unreadable = None
        try:
            self.replaces, self.text = map(str, json.loads(text or ""))
            self.lesson = read_lesson(self.text)
        except DataError as error:
            self.unreadable = Message(
                "The lesson in this browser cannot be read. Save it as a file before you start "
                "another. {cause}",
                cause=error.message,
            )
        except (ValueError, TypeError, RecursionError):
            self.replaces = ""  # it was never a draft
