"""A visitor's one own table. The address names it, and never a version of it."""

import time
from collections.abc import Callable

from linreg_core.messages import DataError, Message
from linreg_ui.data.as_text import MALFORMED
from linreg_ui.data.dataset import Dataset
from linreg_ui.data.files import Origin
from linreg_ui.data.history import MOST_TEXT, History, Start

OWN = "own"  # its name in the address


class OwnTable:
    """Whoever changes it holds its visitor's lock."""

    def __init__(self, make_room: Callable[[int], None] = lambda _needed: None) -> None:
        """`make_room` raises `DataError` if the host cannot let it take so many bytes in all."""
        self._make_room = make_room
        self.history = History()
        self.version = 0
        self.arrived: Start | None = None  # a file that has been read, until the page takes it
        self.unread: Origin | None = None  # the last file, if it gave no table
        self._lost = False

    @property
    def table(self) -> Dataset | None:
        return self.history.table

    @property
    def absence(self) -> Message:
        """Why an address that names it shows no table."""
        if self._lost and not self.table:
            return Message(
                "The server no longer has your table, and it was too large for this tab to keep. "
                "Load it again under Your data."
            )
        return Message(
            "This link names a visitor's own table, which only their browser can open. Load yours "
            "under Your data."
        )

    def become(self, history: History) -> None:
        """If it raises `DataError`, nothing has changed."""
        self.history, self.unread = self._fitting(history, history.since_table_before()), None
        # From the clock, so that a tab's copy from before a restart never passes for this one.
        self.version = max(self.version + 1, time.time_ns() // 10**6)

    def receive(self, origin: Origin, table: Dataset | None) -> None:
        """Hold what came of reading a file, and leave the table as it is."""
        start = Start(table, origin=origin) if table else None
        self.arrived, self.unread = None, origin  # so that the file's bytes count
        try:
            shorter = self.history.without_other_tables()
            self.history = self._fitting(self.history, shorter, start.nbytes if start else 1)
        except DataError:
            self.unread = None
            raise
        self.arrived, self.unread = start, None if start else origin

    def _fitting(self, history: History, shorter: History, more: int = 0) -> History:
        """`history`, or if there is no room for its old tables, `shorter`."""
        try:
            self._make_room(history.nbytes + more)
        except DataError:
            self._make_room(shorter.nbytes + more)
            return shorter
        return history

    @property
    def _files(self) -> list[dict[str, bytes]]:
        starts = [step for step in (*self.history.steps, self.arrived) if isinstance(step, Start)]
        origins = [self.unread, *(start.origin for start in starts)]
        return list({id(o.contents): o.contents for o in origins if o}.values())

    @property
    def nbytes(self) -> int:
        files = sum(len(content) for files in self._files for content in list(files.values()))
        return self.history.nbytes + files + (self.arrived.nbytes if self.arrived else 0)

    def drop_files(self) -> None:
        for contents in self._files:
            contents.clear()

    def drop_other_tables(self) -> None:
        self.history = self.history.without_other_tables()

    def dump(self) -> str | None:
        return self.history.dump()

    def restore(self, text: str | None, version: int) -> None:
        self._lost = True
        if text and len(text) <= MOST_TEXT:
            try:
                self.become(History.read(text))
                self._lost = False
            except (DataError, *MALFORMED):
                pass  # `absence` says so
        self.version = version
