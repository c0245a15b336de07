"""The page on which a teacher writes a lesson: the list of beats, and the chosen one."""

from dataclasses import dataclass

from linreg_core.messages import Message
from linreg_ui.i18n import _
from linreg_ui.lab.beat_form import beat_form
from linreg_ui.lab.beats import Spot
from linreg_ui.lab.opening import Page, set_wording
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lessons.lesson import MOST_BEATS, MOST_BYTES
from linreg_ui.lessons.words import heading, title_of
from linreg_ui.settings import Address, View, count, entry, read_query
from linreg_ui.stage import (
    Action,
    Button,
    Card,
    Item,
    Link,
    Row,
    Scene,
    TextBox,
    Toggle,
    Widget,
    say,
)
from pages.topics import TOPICS, Topic


@dataclass(frozen=True)
class Settings(View):
    at: int = entry(count(1, MOST_BEATS), MOST_BEATS)  # the beat being edited; by default the last


class _Editor(Topic):
    @property
    def settings(self) -> type[View]:
        return Settings


EDITOR = _Editor("lesson", Message("My lesson"), None)


def _start(source: str, label: str) -> Button:
    return Button(f"start-{source}", label, {"at": 1}, Action("lesson.start", {"from": source}))


def _file(visitor: Visitor) -> Widget:
    """web/lesson-file.js saves the browser's own copy of the draft."""
    words = {
        "open": _("Open a file"),
        "save": _("Save as a file"),
        "large": _("A lesson's file holds at most {most} MB.", most=MOST_BYTES // 10**6),
        "binary": _("This is not a lesson: the file must be text, saved as UTF-8."),
    }
    draft = visitor.draft
    saves = bool(draft.lesson.beats or draft.unreadable)
    values = {"words": words, "most": MOST_BYTES, "saves": saves, "title": draft.lesson.title}
    return Widget("file", "lesson-file", values)


def _whole(room: Room, visitor: Visitor, at: int) -> Card:
    draft, lesson = visitor.draft, visitor.draft.lesson
    starts: list[Item] = []
    if room.lesson or room.trusts(visitor):
        starts.append(_start("lecture", _("Start from the built-in lecture")))
    if room.lesson and room.trusts(visitor):
        starts.append(_start("taught", _("Start from this server's lesson")))
    if lesson.beats:
        starts.append(_start("nothing", _("Clear")))
    undo: list[Item] = [Button("undo", _("Undo"), action=Action("lesson.undo"))]
    name = TextBox("name", _("The lesson's title"), title_of(lesson), action=Action("lesson.title"))
    items: list[Item] = [Row([_file(visitor), *starts, *(undo if draft.earlier else [])]), name]
    if lesson.beats:
        rows = [[heading(beat), _(TOPICS[beat.page].title)] for beat in lesson.beats]
        words = {
            "up": _("Move up"),
            "down": _("Move down"),
            "copy": _("Duplicate"),
            "delete": _("Delete"),
        }
        plays = Toggle(
            "plays",
            _("“Start the lesson” plays this one, in this browser"),
            draft.replaces == room.taught.id,
            action=Action("lesson.play"),
        )
        items += [
            Row([Link(_("Try it out"), "?beat=1&lesson=mine", primary=True), plays]),
            Widget("beats", "beat-list", {"rows": rows, "at": at, "words": words}),
        ]
    return Card("lesson", _("The lesson"), [*items, Widget("autosave", "autosave")], tall=True)


def _first_steps() -> Card:
    steps = say(
        "<ol><li>Open a topic, and set up the picture that you want to talk about.</li>"
        "<li>Choose <b>Lesson</b>, then <b>Add to my lesson</b>. That makes a beat: one picture "
        "with one question.</li><li>Write its question and answer here.</li></ol>"
    )
    go = Link(_("Open Gradient descent"), "descent", primary=True)
    return Card("beat", _("Your first beat"), [steps, Row([go])], tall=True)


def editor_page(room: Room, visitor: Visitor, address: Address, locale: str) -> Page:
    view, refused = read_query(Settings, address.query)
    lesson = visitor.draft.lesson
    at = min(view.at, len(lesson.beats))
    address = address.changed(dict.fromkeys([*refused, "beat", "show"]) | {"at": at or None})
    if lesson.beats:
        spot = Spot(lesson.beats[at - 1], address, lesson=lesson, number=at)
        scenes = [spot.page(room, visitor, locale, revealed).scene for revealed in (False, True)]
        form = beat_form(spot, *scenes)
    set_wording(EDITOR, view, locale)
    scene = Scene(
        say("This browser keeps your lesson as you write. Save it as a file to keep or share it."),
        [_whole(room, visitor, at), form if lesson.beats else _first_steps()],
        notices=[_(problem)] if (problem := visitor.draft.unreadable) else [],
        title=_(EDITOR.title),
        uses_table=False,
    )
    return Page(address, EDITOR, view, None, scene, list(refused.values()))
