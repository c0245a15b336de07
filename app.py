"""Linreg Lab. Start it with `make run` or `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from linreg_ui import server, shell
from linreg_ui.sidebar import sidebar
from linreg_ui.visit import current_visit


def main() -> None:
    visit = current_visit()
    topic = shell.navigate(visit)
    with st.sidebar:
        sidebar(visit, topic)
    shell.show(visit, topic)


app = st.App(
    main, lifespan=server.lifespan, routes=server.ROUTES, middleware=[Middleware(server.Doorway)]
)
