"""The stage as a Streamlit component."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from linreg_ui.stage.assets import folder

KEY = "stage"


@cache
def _component() -> ComponentRenderer:
    # Streamlit resends this script with every scene, so it only loads the real one.
    script = f"""
        const {{ mount }} = await import(new URL("{folder()}/online.js", location.href));
        export default mount;
    """
    return st.components.v2.component(KEY, js=script, isolate_styles=False)


def mount(scene: bytes, on_request: Callable[[dict[str, Any]], None]) -> None:
    def receive() -> None:
        # Streamlit drops the value if the page changes meanwhile. The stage then asks again.
        on_request(dict(st.session_state.get(KEY, {}).get("request") or {}))

    _component()(key=KEY, data=scene, on_request_change=receive)
