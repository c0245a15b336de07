"""Linreg Lab. Start it with `make run` or `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from linreg_ui.host import component, server

app = st.App(
    component.run,
    lifespan=server.lifespan,
    routes=server.ROUTES,
    middleware=[Middleware(server.PagesAndFiles)],
)
