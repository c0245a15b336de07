"""The server's room, and its visitors: in memory only, bounded, and each under a secret."""

import threading
import time
from collections.abc import Callable
from functools import partial

from linreg_core.messages import DataError
from linreg_ui.data.own import OwnTable
from linreg_ui.lab.room import Room, Visitor

COOKIE = "linreg_visitor"  # the secret that a visitor's work is kept under; no link carries it

MEGABYTE = 10**6
CAPACITY = 400 * MEGABYTE  # for all tables, their histories and their files
SMALL = 2 * MEGABYTE
LARGE_SHARE = 7 / 8  # of the capacity. The rest is for small tables, so a class can go on
MOST_VISITORS = 10_000
# An open page asks every 5 minutes.
IN_USE = 11 * 60
LIFETIME = 66 * 60


class Visitors:
    def __init__(
        self, capacity: int = CAPACITY, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._capacity, self._clock = capacity, clock
        self._known: dict[str, tuple[Visitor, float]] = {}  # with when last seen, earliest first
        self._lock = threading.Lock()
        self._sharing_out = threading.Lock()

    def __getitem__(self, key: str) -> Visitor:
        """Asking counts as a visit. Browsers without a cookie share nothing: each tab gives its
        own copy back with every request."""
        if not key:
            return Visitor()
        with self._lock:
            if known := self._known.pop(key, None):
                visitor = known[0]
            else:
                visitor = Visitor(own=OwnTable(partial(self._make_room, key)))
                self._forget_one_if_full()
            self._known[key] = visitor, self._clock()
            return visitor

    def _forget_one_if_full(self) -> None:
        if len(self._known) >= MOST_VISITORS:
            idle = (key for key, (visitor, _at) in self._known.items() if not visitor.own.version)
            del self._known[next(idle, next(iter(self._known)))]

    def expire(self) -> None:
        with self._lock:
            since = self._clock() - LIFETIME
            self._known = {key: seen for key, seen in self._known.items() if seen[1] > since}

    @property
    def nbytes(self) -> int:
        return sum(visitor.own.nbytes for visitor, _at in self._everyone().values())

    def _everyone(self) -> dict[str, tuple[Visitor, float]]:
        with self._lock:
            return dict(self._known)

    def _make_room(self, key: str, needed: int) -> None:
        """Let one visitor's tables take `needed` bytes, or refuse. No table in use is dropped."""
        with self._sharing_out:
            others = self._everyone()
            asker = others.pop(key, (Visitor(), 0.0))[0].own
            sizes = {name: visitor.own.nbytes for name, (visitor, _at) in others.items()}
            limit = self._capacity * (1 if needed <= SMALL else LARGE_SHARE)

            def fits() -> bool:
                files = asker.nbytes - asker.history.nbytes
                return sum(sizes.values()) + needed + files <= limit

            if fits() or needed <= asker.history.nbytes:
                return
            since = self._clock() - IN_USE
            away = [name for name, (_visitor, at) in others.items() if at < since]
            histories = [v.own.history for name, (v, _at) in others.items() if name not in away]
            if needed + sum(h.without_other_tables().nbytes for h in histories) <= limit:
                for drop in (OwnTable.drop_files, OwnTable.drop_other_tables):
                    for name in sorted(sizes, key=sizes.__getitem__, reverse=True):
                        if not fits():
                            sizes[name] = _lighten(others[name][0], drop)
                    if not fits():
                        asker.drop_files()
                while away and not fits():
                    with self._lock:
                        self._known.pop(away[0], None)
                    del sizes[away.pop(0)]
            if not fits():
                raise DataError(
                    "The server's memory for tables is full, and nothing has changed. Use a "
                    "smaller table, or try again later."
                )


def _lighten(visitor: Visitor, drop: Callable[[OwnTable], None]) -> int:
    """Its size afterwards. One who is being served at this moment is left alone."""
    if visitor.lock.acquire(timeout=0.05):
        try:
            drop(visitor.own)
        finally:
            visitor.lock.release()
    return visitor.own.nbytes


room = Room(reads_files=True)
visitors = Visitors()
expire = visitors.expire
