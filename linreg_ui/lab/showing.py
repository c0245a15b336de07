"""From an address to its scene, with all that surrounds it."""

from dataclasses import dataclass, replace

from linreg_core.messages import DataError, Message
from linreg_ui.data.built_in import GENERATED, built_in, generated
from linreg_ui.data.dataset import Dataset
from linreg_ui.data.own import OWN
from linreg_ui.i18n import _, speak
from linreg_ui.lab.chrome import chrome
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.notation import notation
from linreg_ui.settings import Address, Number, View, entries, read_query
from linreg_ui.stage import Button, Row, Scene
from linreg_ui.stage.answers import without_answers
from linreg_ui.stage.encode import Show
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


def find_table(room: Room, visitor: Visitor, view: View, topic: Topic) -> Dataset:
    key = (view.data or topic.data) if topic.data else "houses"
    if key == GENERATED:
        return generated(view)
    own = {OWN: visitor.own.table} if visitor.own.table else {}
    if table := (built_in() | room.tables | own).get(key or ""):
        return table
    if key == OWN:
        raise DataError(
            "This link names a visitor's own table, which only their browser can open. Load yours "
            "under Your data."
        )
    raise DataError("There is no table called “{name}” here.", name=str(key)[:60])


def _missing_columns(address: Address, view: View, table: Dataset) -> dict[str, Message]:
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


def open_page(room: Room, visitor: Visitor, address: Address, locale: str = "") -> Page:
    """It also sets the language and the notation of whatever is written after it."""
    topic = TOPICS.get(address.page, START)
    view, refused = read_query(topic.settings, address.query)
    address = replace(address, page=topic.path).changed(dict.fromkeys(refused))
    speak(view.lang or locale)
    notation.set("w" if view.notation == "wb" and not topic.many_features else view.notation)
    table = None
    try:
        table = find_table(room, visitor, view, topic)
        if topic.data and (missing := _missing_columns(address, view, table)):
            address, refused = address.changed(dict.fromkeys(missing)), refused | missing
            view = read_query(topic.settings, address.query)[0]
        scene = topic.scene(view, table)
    except DataError as error:
        scene = _dead_end(topic, error)
    scene = without_answers(scene) if view.hide else scene
    return Page(address, topic, view, table, scene, list(refused.values()))


def show_at(room: Room, visitor: Visitor, address: Address, locale: str = "") -> Show:
    page = open_page(room, visitor, address, locale)
    around = chrome(room, visitor, page.topic, page.view, page.table, page.scene)
    readers = {name: known.metadata["read"] for name, known in entries(page.topic.settings).items()}
    rules = {name: read for name, read in readers.items() if isinstance(read, Number)}
    around["refusals"] = [_(refusal) for refusal in page.refusals]
    return room.dress(visitor, Show(str(page.address), page.scene, around, rules))
