"""The Streamlit script. One component carries the stage's requests to Python, and the replies."""

from functools import cache

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from linreg_ui.host.visitors import COOKIE, room, visitors
from linreg_ui.lab.answer import answer
from linreg_ui.stage.assets import folder
from pages.topics import START, TOPICS

KEY = "stage"


@cache
def _component() -> ComponentRenderer:
    # Streamlit resends this script with every reply, so it only loads the real one.
    script = f"""
        const {{ mount }} = await import(new URL("{folder()}/streamlit.js", location.href));
        export default mount;
    """
    return st.components.v2.component(KEY, js=script, isolate_styles=False)


@st.fragment
def _carry() -> None:
    request = st.session_state.get(KEY, {}).get("request")
    visitor = visitors[st.context.cookies.get(COOKIE, "")]
    reply = answer(room, visitor, request) if request else None
    _component()(key=KEY, data=reply, on_request_change=lambda: None)


def run() -> None:
    # The stage turns its own pages. Streamlit only needs to know that they exist.
    pages = [
        st.Page(_carry, url_path=t.path or "start", default=t is START) for t in TOPICS.values()
    ]
    st.navigation(pages, position="hidden")
    _carry()
