"""From an address to its page: the settings, the table and the scene."""

from dataclasses import dataclass, replace

from linreg_core.messages import DataError, Message
from linreg_ui.data.built_in import GENERATED, built_in, generated
from linreg_ui.data.dataset import Dataset
from linreg_ui.data.own import OWN
from linreg_ui.i18n import _, speak
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lessons import Lesson
from linreg_ui.notation import notation
from linreg_ui.settings import Address, View, entries, read_query
from linreg_ui.stage import Button, Link, Row, Scene, say, wrap
from linreg_ui.stage.answers import without_answers
from pages.data import with_tools
from pages.topics import START, TOPICS, Topic

COLUMN_SETTINGS = ("x", "y", "first", "second", "features")


@dataclass(frozen=True)
class Page:
    address: Address  # without the values that were refused
    topic: Topic
    view: View
    table: Dataset | None  # None if the address names one that is not here
    scene: Scene
    refusals: list[Message]


def known_tables(room: Room, lesson: Lesson | None = None) -> dict[str, Dataset]:
    """The teacher's. Those of the lesson on screen come before any of the same name."""
    taught = room.lesson.tables if room.lesson else {}
    return {**taught, **room.tables, **(lesson.tables if lesson else {})}


def find_table(
    room: Room, visitor: Visitor, view: View, topic: Topic, lesson: Lesson | None = None
) -> Dataset:
    key = (view.data or topic.data) if topic.data else "houses"
    if key == GENERATED:
        return generated(view)
    own = {OWN: visitor.own.table} if visitor.own.table else {}
    if table := (built_in() | known_tables(room, lesson) | own).get(key or ""):
        return table
    if str(key).partition("-")[0] == OWN:
        raise DataError(visitor.own.absence)
    raise DataError("There is no table called “{name}” here.", name=str(key)[:60])


def missing_columns(address: Address, view: View, table: Dataset) -> dict[str, Message]:
    return {
        name: Message(
            "This table has no column of numbers called “{name}”. The default is shown.",
            name=column[:60],
        )
        for name in COLUMN_SETTINGS
        for column in address.query.get(name, ())
        if hasattr(view, name) and column not in table.numeric
    }


def _dead_end(topic: Topic, error: DataError) -> Scene:
    names = entries(topic.settings).keys() - {"lang", "notation", "present"}
    way_out = Button("again", _("Start again with built-in data"), dict.fromkeys(sorted(names)))
    return Scene("", footer=[Row([way_out])], notices=[_(error.message)], title=_(topic.title))


def _offering(scene: Scene, lesson: Lesson) -> Scene:
    """The first page, with the teacher's lesson first, in place of the lecture and its sentence."""
    ways = [getattr(item, "address", "") for item in scene.side]
    if "?beat=1" not in ways:
        return scene
    at = ways.index("?beat=1")
    named = wrap("way-in", say("<b>Your teacher's lesson</b> {title}", title=lesson.title))
    start = Link(_("Start the lesson"), "?beat=1", primary=True)
    return replace(scene, side=[named, start, *scene.side[: at - 1], *scene.side[at + 1 :]])


def set_wording(topic: Topic, view: View, locale: str) -> None:
    speak(view.lang or locale)
    notation.set("w" if view.notation == "wb" and not topic.many_features else view.notation)


def open_page(
    room: Room, visitor: Visitor, address: Address, locale: str = "", lesson: Lesson | None = None
) -> Page:
    """It also sets the language and the notation of whatever is written after it."""
    topic = TOPICS.get(address.page, START)
    view, refused = read_query(topic.settings, address.query)
    address = replace(address, page=topic.path).changed(dict.fromkeys(refused))
    set_wording(topic, view, locale)
    table = None
    try:
        table = find_table(room, visitor, view, topic, lesson)
        if topic.data and (missing := missing_columns(address, view, table)):
            address, refused = address.changed(dict.fromkeys(missing)), refused | missing
            view = read_query(topic.settings, address.query)[0]
        scene = topic.scene(view, table)
    except DataError as error:
        scene = _dead_end(topic, error)
    if topic is START and room.lesson:
        scene = _offering(scene, room.lesson)
    if topic.path == "data":
        scene = with_tools(scene, view, table, visitor.own, room.reads_files)
    scene = without_answers(scene) if view.hide else scene
    return Page(address, topic, view, table, scene, list(refused.values()))
