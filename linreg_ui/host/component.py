"""The Streamlit script. One component carries the stage's requests to Python, and the replies."""

from functools import cache

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from linreg_ui.host.replies import reply
from linreg_ui.host.visitors import COOKIE

KEY = "stage"


@cache
def _component() -> ComponentRenderer:
    script = """
        // The frame's owner is web/carrier.js.
        export default (component) => window.frameElement?.carrier.mount(component);
    """
    return st.components.v2.component(KEY, js=script, isolate_styles=False)


@st.fragment
def _carry() -> None:
    # A state, not a trigger: however Streamlit merges reruns, the last one has the last request.
    request = st.session_state.get(KEY, {}).get("request")
    data = reply(st.context.cookies.get(COOKIE, ""), request)
    _component()(key=KEY, data=data, on_request_change=lambda: None)


def run() -> None:
    _carry()
