"""One run of the app: choose the page, build its scene, and hand it to the stage."""

from typing import Any

import streamlit as st

from linreg_core.messages import DataError
from linreg_ui import lecture
from linreg_ui.data import editing, loading
from linreg_ui.downloads import route
from linreg_ui.i18n import _
from linreg_ui.room import room
from linreg_ui.server import QR_ROUTE
from linreg_ui.stage import Button, Row, Scene, component
from linreg_ui.stage.chrome import chrome
from linreg_ui.stage.encode import encode
from linreg_ui.state import ENTRIES, View, forget, write_query
from linreg_ui.topics import OWN_DATA, START, TOPICS, Topic
from linreg_ui.visit import Visit, current_visit, stored_visit

ICON = "data:image/svg+xml," + (
    "%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Cpath d='M1 2Q8 26 15 2' "
    "fill='none' stroke='%230668b3' stroke-width='2'/%3E%3Ccircle cx='4' cy='10' r='3' "
    "fill='%23e69f00'/%3E%3C/svg%3E"
)


def _drawn_by_the_stage() -> None:
    """One stage serves every page from outside it, so that it is never torn down."""


def navigate(visit: Visit) -> Topic:
    st.set_page_config(None, ICON, "wide", initial_sidebar_state=230)
    pages = {
        path: st.Page(
            _drawn_by_the_stage, title=_(t.title), url_path=path or "start", default=t is START
        )
        for path, t in TOPICS.items()
    }
    topic = TOPICS[st.navigation(list(pages.values()), expanded=True).url_path]
    beat = lecture.beat_of(visit.view)
    opens, visit.opens_beat = visit.opens_beat, False
    if beat and opens and beat.page != topic.path:
        st.switch_page(pages[beat.page])
    if not beat or beat.page != topic.path:
        visit.view = forget(visit.view, "beat answer")
    st.set_page_config(f"{_(topic.title)} · Linreg Lab")
    return topic


def _dead_end(topic: Topic, error: DataError) -> Scene:
    defaults = dict.fromkeys(ENTRIES.keys() - {"lang", "present"})
    way_out = Button(_("Start again with the built-in houses"), dict(sorted(defaults.items())))
    return Scene("", footer=[Row([way_out])], notices=[_(error.message)], title=_(topic.title))


def _keep_request(request: dict[str, Any]) -> None:
    stored_visit().request.update(request)


def show(visit: Visit, topic: Topic) -> None:
    place = st.container()
    if topic is OWN_DATA:
        forms, place = place.columns([2, 3])
        with forms:
            loading.forms(visit, topic)
    with place:
        _stage(topic, _in_sidebar(visit.view))


def _in_sidebar(view: View) -> tuple[object, ...]:
    return view.data, view.x, view.y, view.lang


@st.fragment
def _stage(topic: Topic, sidebar_shows: tuple[object, ...]) -> None:
    """A request from the stage reruns only this, unless it changes what is around it."""
    visit = current_visit()
    try:
        for action in visit.request.pop("actions", []):
            editing.apply(visit, visit.table(topic), **action)
    except DataError as error:
        visit.notices.append(error.message)
    if _in_sidebar(visit.view) != sidebar_shows:
        st.rerun()
    try:
        scene = topic.scene(visit.view, visit.table(topic))
    except DataError as error:
        scene = _dead_end(topic, error)
    around = chrome(
        [*map(_, visit.notices), *scene.notices],
        visit.view.present,
        query=write_query(visit.view),
        ack=visit.request.get("token", ""),
        beat=lecture.banner(visit.view),
        downloads=route.offers(topic, scene),
        join={"address": room.address, "code": QR_ROUTE} if room.address else None,
    )
    component.mount(encode(scene, around, visit.request.pop("held", ())), _keep_request)
    visit.notices.clear()
