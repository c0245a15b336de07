"""Linreg Lab. Start it with `make run` or `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from linreg_ui.host import component, guard, server

app = st.App(
    component.run,
    lifespan=server.lifespan,
    middleware=[Middleware(guard.OwnNamesOnly), Middleware(server.OurRoutesFirst)],
)
