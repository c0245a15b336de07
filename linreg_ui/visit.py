"""One browser tab: its view, and the changes to it that are waiting for the next run."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any, cast

import streamlit as st

from linreg_core.messages import Message
from linreg_ui import lecture
from linreg_ui.data.catalogue import find_table
from linreg_ui.data.dataset import Dataset, Origin
from linreg_ui.data.store import COOKIE, PREFIX, store
from linreg_ui.i18n import speak
from linreg_ui.state import TIED_TO_TABLE, Query, View, forget, read_query
from linreg_ui.topics import Topic


@dataclass
class Visit:
    visitor: str
    view: View = field(default_factory=View)
    notices: list[str] = field(default_factory=list)  # shown once
    changes: list[Query] = field(default_factory=list)
    request: dict[str, Any] = field(default_factory=dict)  # the stage's latest
    own: str | None = None  # the key of this visitor's latest table
    unread: Origin | None = None  # a file that could not be read, kept for another try
    address: Query = field(default_factory=dict)  # the query last read
    opens_beat: bool = False

    def change(self, query: Query) -> None:
        self.view, notices = read_query(query, self.view)
        self.notices += notices

    def use(self, table: Dataset, same_columns: bool = False) -> None:
        self.own = store.put(self.visitor, table)
        view = self.view if same_columns else forget(self.view, TIED_TO_TABLE)
        self.view = replace(view, data=self.own)

    def table(self, topic: Topic) -> Dataset:
        table = find_table(self.visitor, self.view, topic)
        if self.view.data and self.view.data.startswith(PREFIX):
            self.own = self.view.data
        return table

    def check_columns(self, table: Dataset) -> None:
        for name in ("x", "y", "first", "second", "features"):
            chosen = getattr(self.view, name) or ()
            missing = {*([chosen] if isinstance(chosen, str) else chosen)} - {*table.numeric}
            if missing:
                self.view = forget(self.view, name)
                self.notices.append(
                    Message(
                        "This table has no column of numbers called “{name}”. The default is "
                        "shown.",
                        name=min(missing)[:60],
                    )
                )

    def follow(self, address: Query) -> None:
        """A link, a reload or the Back button replaces the view. A page change has no query."""
        # Streamlit repeats the last query that it saw, though the stage has rewritten the address.
        if address and address != self.address and not self.changes:
            self.view, notices = read_query({**address, "to": []})  # a drag is no part of a link
            self.notices += notices
            self.opens_beat = lecture.is_bare_link(self.view)
            if self.opens_beat:
                self.view = lecture.open_beat(self.view)
        self.address = address
        for query in [*self.changes, self.request.pop("changes", {})]:
            self.change(query)
        self.changes.clear()


def stored_visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit(st.context.cookies.get(COOKIE) or secrets.token_urlsafe())
    return cast(Visit, st.session_state.visit)


def current_visit() -> Visit:
    visit = stored_visit()
    visit.follow({name: st.query_params.get_all(name) for name in st.query_params})
    speak(visit.view.lang or st.context.locale)
    return visit
