"""The class in progress: it takes the presenter's moves and the students' answers."""

import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from ipaddress import ip_address

from linreg_core.messages import DataError
from linreg_ui.host.classroom import leading
from linreg_ui.host.classroom.leading import Leading, Question
from linreg_ui.host.classroom.record import Poll, Record
from linreg_ui.i18n import _, language
from linreg_ui.lab.beats import Spot, lesson_at
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lessons.asking import Result, read_answer
from linreg_ui.settings import Address

MOST_BROWSERS = 5000  # that may answer in one class
MOST_AT_ONE_ADDRESS = 10  # so that one device cannot outvote the room


def is_local(host: str) -> bool:
    """A proxy or a tunnel on this machine speaks for any number of phones."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return False


class Hall:
    """Any thread may call it. `on_move` has news for everyone, `on_answer` for the projector."""

    def __init__(self, room: Room, presenter: Callable[[], Visitor], record: Record) -> None:
        self.room, self.presenter, self.record = room, presenter, record
        if record.lesson != room.taught.id:  # its beats' numbers mean something else now
            record.lesson, record.address, record.needs_presenter = room.taught.id, None, False
        self.leading = Leading()
        self.here = 0  # browsers that are following
        self.turned_away: set[str] = set()  # network addresses with too many browsers
        self.on_move: Callable[[], object] = lambda: None
        self.on_answer: Callable[[], None] = lambda: None
        self.lock = threading.RLock()  # for the record, and never held for long
        self._moving = threading.Lock()
        self._browsers: defaultdict[str, set[str]] = defaultdict(set)
        self._admitted: set[str] = set()
        self._awaits_presenter = record.needs_presenter
        self._versions: tuple[int, int] | None = None

    def lead(self, address: str | None = None) -> None:
        """Take the class to `address`, or else work out afresh where it is."""
        with self._moving:
            record, presenter = self.record, self.presenter()
            if address is not None and leading.is_followed(Address.read(address)):
                record.address = address
            if record.address is None or self._awaits_presenter:
                return
            self._versions = presenter.own.version, presenter.draft.version
            at = Address.read(record.address)
            now = leading.lead(self.room, presenter, at, record.shared_table, self.leading)
            own_lesson = "beat" in at.query and presenter.draft.lesson is lesson_at(
                self.room, presenter, at
            )
            with self.lock:
                self.leading = now
                record.needs_presenter = own_lesson or leading.uses_own_table(now.address or at)
                if now.spot and now.question:
                    poll = self.poll_for(now.spot, now.question)
                    poll.closed |= now.revealed and bool(poll.rounds[-1])
        self.on_move()

    def presenter_is_served(self) -> None:
        """By now their browser has given back, or changed, its table and its lesson."""
        presenter, self._awaits_presenter = self.presenter(), False
        if self._versions != (presenter.own.version, presenter.draft.version):
            self.lead()

    def poll_for(self, spot: Spot, question: Question) -> Poll:
        ask = question.marker.ask
        with self.lock:
            fresh = Poll(spot.number, question.text, ask.kind, list(ask.choices))
            return self.record.polls.setdefault(question.key, fresh)

    def start_again(self) -> None:
        with self.lock:
            self.record.start_again()
            for forgotten in (self._browsers, self._admitted, self.turned_away):
                forgotten.clear()
        self.lead()

    @property
    def poll(self) -> Poll | None:
        question = self.leading.question
        return self.record.polls.get(question.key) if question else None

    @property
    def _ballot(self) -> str:
        """Names one round of one question in one class, so that no late answer is misplaced."""
        question, poll = self.leading.question, self.poll
        return f"{self.record.name} {question.key} {len(poll.rounds)}" if question and poll else ""

    def take(self, browser: str, host: str, ballot: object, value: object) -> None:
        """If it raises `DataError`, nothing has changed."""
        with self.lock:
            question, poll = self.leading.question, self.poll
            late = ballot != self._ballot or self.leading.revealed
            if not question or not poll or poll.closed or late:
                raise DataError("That answer came after the question had closed.")
            given = read_answer(question.marker.ask, value)
            self._admit(browser, host)
            poll.rounds[-1][browser] = given, question.marker.mark(given).right
        self.on_answer()

    def _admit(self, browser: str, host: str) -> None:
        if browser in self._admitted:
            return
        if len(self._admitted) >= MOST_BROWSERS:
            raise DataError("This class is full.")
        crowded = len(self._browsers[host]) >= MOST_AT_ONE_ADDRESS
        if crowded and not (self.record.shared_network or is_local(host)):
            self.turned_away.add(host)
            self.on_answer()
            raise DataError(
                "Too many browsers have answered from your network address. The presenter can "
                "allow it; then answer again."
            )
        self._browsers[host].add(browser)
        self._admitted.add(browser)

    def news_for(self, browser: str) -> dict[str, object]:
        """All that a follower needs but the scene, in the language of the moment."""
        with self.lock:
            now, poll, ballot = self.leading, self.poll, self._ballot
            mine = poll.rounds[-1].get(browser, [None])[0] if poll else None
        result = None
        if now.question and now.revealed:
            marker = now.question.markers[language.get()]
            result = marker.mark(tuple(mine)) if mine else Result(None, _("You did not answer."))
        closed = poll and poll.closed and not now.revealed
        return {
            "address": now.address and str(now.address),
            "edition": now.edition,
            "note": "closed" if closed else now.note,
            "beat": now.spot and now.spot.beat.id,
            "ballot": ballot,
            "open": bool(poll and not poll.closed and not now.revealed),
            "mine": mine,
            "result": result and asdict(result),
        }

    def tally(self) -> dict[str, object]:
        """For the projector. `values` are settings that its scene reads; see results.py."""
        with self.lock:
            now, poll = self.leading, self.poll
            rounds = [list(answers.values()) for answers in poll.rounds] if poll else []
        tally: dict[str, object] = {"here": self.here, "crowded": bool(self.turned_away)}
        if now.question and poll:
            tally |= {"poll": f"{now.question.key} {len(rounds)}", "count": len(rounds[-1])}
            if poll.on_screen(now.revealed):
                tally |= now.question.results.tally(rounds[-2:], now.revealed)
        return tally
