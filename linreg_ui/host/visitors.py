"""Visitors' own tables: in memory only, bounded, and open to their owner alone."""

import secrets
import threading
import time
from collections.abc import Callable
from typing import Protocol

from cachetools import TTLCache

from linreg_core.messages import DataError

COOKIE = "linreg_visitor"  # the secret that a table is kept under; a link does not carry it
PREFIX = "own-"
MEGABYTE = 10**6
# An open page asks every 5 minutes, so this leaves an hour after its connection drops.
LIFETIME = 66 * 60
MOST_EACH = 60  # versions of a visitor's tables, which is how far Undo goes back
OVERHEAD = 100_000  # bytes counted for a table's summaries and drawn sample


class Stored(Protocol):
    @property
    def nbytes(self) -> int: ...


def _size(item: Stored) -> int:
    return item.nbytes + OVERHEAD


class Store:
    def __init__(
        self, capacity: int = 600 * MEGABYTE, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._items: TTLCache[tuple[str, str], Stored] = TTLCache(capacity, LIFETIME, clock, _size)
        self._share = capacity // 2
        self._lock = threading.Lock()

    def put(self, visitor: str, item: Stored) -> str:
        """Keep `item` under a new key. The visitor's own old items go before anyone else's."""
        if _size(item) > self._share:
            raise DataError(
                "This table needs more than {size} MB of memory.", size=self._share // MEGABYTE
            )
        key = PREFIX + secrets.token_hex(4)
        with self._lock:
            own = [(name, _size(self._items[name])) for name in self._items if name[0] == visitor]
            while len(own) >= MOST_EACH or sum(s for _, s in own) + _size(item) > self._share:
                del self._items[own.pop(0)[0]]
            self._items[visitor, key] = item
        return key

    def get(self, visitor: str, key: str) -> Stored | None:
        with self._lock:
            if (item := self._items.get((visitor, key))) is not None:
                self._items[visitor, key] = item  # its hour starts again
            return item

    def expire(self) -> None:
        with self._lock:
            self._items.expire()


store = Store()
