"""What the class is shown and asked while the presenter is at an address."""

from contextvars import copy_context
from dataclasses import dataclass, field, replace
from typing import Any, cast

from linreg_ui.data.own import OWN, OwnTable
from linreg_ui.host.classroom.results import Results, results_for
from linreg_ui.host.classroom.unprepared import question_at, unprepared_at
from linreg_ui.i18n import LANGUAGES, _
from linreg_ui.lab.beats import Spot, lesson_at, marker, place_of
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lab.showing import show_beat
from linreg_ui.lessons.asking import Marker
from linreg_ui.lessons.lesson import fingerprint
from linreg_ui.lessons.words import filled, live_numbers, plain, worded
from linreg_ui.settings import Address
from linreg_ui.stage import Readout
from linreg_ui.stage.encode import Show
from linreg_ui.stage.evaluate import Evaluator
from pages.topics import START, SYLLABUS

FOLLOWED = {topic.path for topic in (START, *SYLLABUS)}  # the other pages are the presenter's desk
PERSONAL = dict.fromkeys(["lang", "present", "given"])


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    markers: dict[str, Marker]  # by language
    results: Results

    @property
    def marker(self) -> Marker:
        return self.markers["en"]


@dataclass(frozen=True)
class Leading:
    address: Address | None = None  # for followers; None while there is nothing that they may see
    note: str = "waiting"  # why not
    spot: Spot | None = None
    question: Question | None = None
    guest: Visitor = field(default_factory=Visitor)  # what followers may see of the presenter's
    edition: str = ""  # changes when the same address gives another scene

    @property
    def revealed(self) -> bool:
        return bool(self.spot and self.spot.revealed)


def table_name(presenter: Visitor) -> str:
    """Edits keep it. Another table has another, so it waits to be shared in its turn."""
    table = presenter.own.table
    return fingerprint((table.title, list(table.columns))) if table else ""


def uses_own_table(address: Address) -> bool:
    return OWN in address.query.get("data", ())


def is_followed(address: Address) -> bool:
    return not place_of(address).edit and (address.page in FOLLOWED or "beat" in address.query)


def poll_key(spot: Spot, presenter: Visitor) -> str:
    own = presenter.own.version if uses_own_table(spot.beat.opening) and not spot.number else 0
    return f"{spot.number}-{spot.beat.id}-{own}"


def items(show: Show, part: str, without: str | None = None) -> list[Any]:
    """Those in a part of its chrome, but for the one with the key `without`."""
    listed = cast(list[Any], show.chrome[part])
    return [item for item in listed if getattr(item, "key", "") != without]


def show_question(room: Room, visitor: Visitor, spot: Spot, locale: str) -> Show:
    show = show_beat(room, visitor, spot, locale)
    if asked := unprepared_at(spot.address):
        banner = [Readout("question", "", _(asked.question)), *items(show, "banner", "question")]
        return replace(show, chrome={**show.chrome, "banner": banner})
    return show


def question_of(room: Room, presenter: Visitor, spot: Spot) -> Question | None:
    """It leaves the caller's language as it was."""
    return copy_context().run(_question_of, room, presenter, spot)


def _question_of(room: Room, presenter: Visitor, spot: Spot) -> Question | None:
    anyones = replace(spot, address=spot.address.changed(PERSONAL))
    markers = {code: m for code in LANGUAGES if (m := marker(room, presenter, anyones, code))}
    if not markers:
        return None
    page = spot.page(room, presenter, "", revealed=False)
    words = filled(worded(spot.beat).question, live_numbers(page.scene))
    text = plain(words, Evaluator(page.scene))
    return Question(poll_key(spot, presenter), text, markers, results_for(markers["en"], page))


def _guest(presenter: Visitor, shares: bool) -> Visitor:
    own = OwnTable()
    if shares:
        own.history, own.version = presenter.own.history, presenter.own.version
    return Visitor(own, replace(presenter.draft))


def lead(room: Room, presenter: Visitor, address: Address, shared: str, before: Leading) -> Leading:
    spot = question_at(room, presenter, address)
    if spot:
        poll = {"poll": address.query.get("poll") if not spot.number else None}
        address = spot.as_written(spot.revealed).changed(poll)
    guest = _guest(presenter, bool(shared) and shared == table_name(presenter))
    edition = fingerprint((lesson_at(room, presenter, address).id, guest.own.version))
    if uses_own_table(address) and not guest.own.table:
        return Leading(note="unshared", edition=edition)
    question = before.question if spot and edition == before.edition else None
    if spot and not (question and question.key == poll_key(spot, presenter)):
        question = question_of(room, presenter, spot)
    return Leading(address.changed(PERSONAL), "", spot, question, guest, edition)
