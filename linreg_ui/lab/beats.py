"""Which beat an address stands at, and the view that it stands for."""

from dataclasses import dataclass, replace

from linreg_core.messages import DataError
from linreg_ui.lab.opening import Page, find_table, missing_columns, open_page
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lessons import Beat, Lesson, read_lesson
from linreg_ui.lessons.asking import LINE, Given, Marker, check_ask, read_answer
from linreg_ui.lessons.lesson import MOST_BEATS
from linreg_ui.lessons.reading import in_beat
from linreg_ui.lessons.words import worded
from linreg_ui.settings import ANY, ROOM, Address, View, count, entries, entry, one_of, read_query
from pages.topics import TOPICS


@dataclass(frozen=True)
class Place:
    """What an address says about a lesson. No page owns these, so they end with the beat."""

    beat: int | None = entry(count(1, MOST_BEATS + 1))  # the one after the last is the recap
    # "now" asks for the reveal to be made on this view, which keeps what the class has dragged.
    answer: str = entry(one_of("0", "1", "now"), "0")
    given: tuple[float, ...] = entry(lambda text: tuple(map(ANY, text.split())), ())
    lesson: str | None = entry(one_of("mine"))
    edit: bool = entry(lambda text: text == "1", False)


OF_THE_ROOM = {name for name, known in entries(View).items() if known.metadata["owner"] == ROOM}
NOT_THE_VIEW = OF_THE_ROOM | entries(Place).keys()


def view_of(address: Address) -> Address:
    """What a beat would keep of it."""
    return address.changed(dict.fromkeys(NOT_THE_VIEW))


def place_of(address: Address) -> Place:
    return read_query(Place, address.query)[0]


def lesson_at(room: Room, visitor: Visitor, address: Address) -> Lesson:
    draft = visitor.draft
    if place_of(address).lesson or (draft.lesson.beats and draft.replaces == room.taught.id):
        return draft.lesson
    return room.taught


@dataclass(frozen=True)
class Spot:
    """A beat as it is on screen. One that is made up on the spot has no lesson or number."""

    beat: Beat
    address: Address  # the whole view
    revealed: bool = False
    lesson: Lesson | None = None
    number: int = 0

    @property
    def given(self) -> Given | None:
        try:
            ask = self.beat.ask
            return read_answer(ask, place_of(self.address).given) if ask else None
        except DataError:
            return None

    @property
    def given_settings(self) -> dict[str, float]:
        """Those that put a student's line or slider back, when they return to its beat."""
        ask, known = self.beat.ask, entries(TOPICS[self.beat.page].settings)
        names = {"line": LINE, "slider": (ask.slider,)}.get(ask.kind, ()) if ask else ()
        return {n: value for n, value in zip(names, self.given or (), strict=False) if n in known}

    def as_written(self, revealed: bool) -> Address:
        """The beat's own view, whatever has been moved since."""
        view = view_of(self.beat.revealed() if revealed else self.beat.opening)
        around = {name: self.address.query.get(name) for name in sorted(NOT_THE_VIEW)}
        return view.changed(around | {"answer": "1" if revealed else None})

    def page(self, room: Room, visitor: Visitor, locale: str, revealed: bool) -> Page:
        return open_page(room, visitor, self.as_written(revealed), locale, self.lesson)


def spot_at(room: Room, visitor: Visitor, address: Address) -> Spot | None:
    place = place_of(address)
    if not place.beat or place.beat > len((lesson := lesson_at(room, visitor, address)).beats):
        return None
    beat = lesson.beats[place.beat - 1]
    spot = Spot(beat, address, place.answer != "0", lesson, place.beat)
    if address.page != beat.page or not view_of(address).query:
        address = spot.as_written(revealed=False).changed(spot.given_settings)
    elif place.answer != "now":
        return spot
    if spot.revealed:
        address = beat.revealed(address).changed({"answer": "1"})
    return replace(spot, address=address)


def marker(room: Room, visitor: Visitor, spot: Spot, locale: str = "") -> Marker | None:
    """Make it once for a question. It marks in the language that `locale` and the address give."""
    if not spot.beat.ask:
        return None
    page = spot.page(room, visitor, locale, revealed=True)
    ask = worded(spot.beat).ask or spot.beat.ask
    fits = ask.kind == "line" and page.table and page.scene.numbers
    return Marker(ask, page.scene, page.table.training(page.view) if fits and page.table else None)


def check_beat(room: Room, visitor: Visitor, lesson: Lesson, beat: Beat) -> None:
    """What a file alone cannot show: that its tables are here, and that it can ask what it asks."""
    topic = TOPICS[beat.page]
    for address in (beat.opening, beat.revealed()):
        view = read_query(topic.settings, address.query)[0]
        table = find_table(room, visitor, view, topic, lesson)
        for refusal in missing_columns(address, view, table).values() if topic.data else ():
            raise DataError("Its table has no column of numbers called “{name}”.", **refusal.values)
    if beat.ask:
        spot = Spot(beat, beat.opening, lesson=lesson)
        check_ask(beat.ask, *(spot.page(room, visitor, "", shown).scene for shown in (False, True)))


def open_lesson(room: Room, text: str | bytes) -> Lesson:
    """A file's lesson, if it will play in this room. Raises DataError if not."""
    lesson = read_lesson(text)
    if not lesson.beats:
        raise DataError("This lesson has no beats. Each starts with the line [[beat]].")
    for number, beat in enumerate(lesson.beats, 1):
        with in_beat(number):
            check_beat(room, Visitor(), lesson, beat)
    return lesson
