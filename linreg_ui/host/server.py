"""The web server's routes, and what it does on starting and from time to time."""

import asyncio
import io
import re
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import segno
import streamlit as st
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from linreg_ui.export.downloads import offers
from linreg_ui.host import classroom, documents, downloads, files, replies, uploads
from linreg_ui.host.visitors import expire, room
from linreg_ui.lab.room import Visitor
from linreg_ui.lab.showing import show_at
from linreg_ui.settings import Address
from linreg_ui.stage.assets import PLOTLY, assets, compressed

# All that the stage needs of Streamlit's own routes. Its uploads and the rest stay closed.
STREAMLIT_ROUTES = {"/_stcore/stream", "/_stcore/health", "/_stcore/host-config"}
OPEN_FILES = (65_536, 10_240, 4096)  # the first that the system grants; a visitor takes up to 10


def _qr_code(request: Request) -> Response:
    path = request.query_params.get("path", "/")
    if not room.join or not re.fullmatch(r"/[!-~]{0,2000}", path):
        return Response(status_code=404)
    picture = io.BytesIO()
    code = segno.make_qr(room.join["address"] + path)
    code.save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


ROUTES = [
    *replies.ROUTES,
    *uploads.ROUTES,
    *downloads.ROUTES,
    *classroom.ROUTES,
    Route("/lab/join.svg", _qr_code),
    *files.ROUTES,
    Route("/{path:path}", documents.page),
]


class OurRoutesFirst:
    """ASGI middleware that serves ROUTES under `server.baseUrlPath`, as Streamlit does its own."""

    def __init__(self, app: ASGIApp) -> None:
        self.streamlit, self.ours = app, Starlette(routes=ROUTES)
        self.prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".removesuffix("/")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if scope["type"] == "lifespan" or path.removeprefix(self.prefix) in STREAMLIT_ROUTES:
            await self.streamlit(scope, receive, send)
        elif scope["type"] == "http" and not path.startswith(f"{self.prefix}/"):
            query = Request(scope).url.query
            start = RedirectResponse(f"{self.prefix}/?{query}".removesuffix("?"))
            await start(scope, receive, send)
        else:
            await self.ours({**scope, "root_path": self.prefix}, receive, send)


def allow_open_files() -> None:
    """macOS starts a program with 256, which is a class of 60."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in OPEN_FILES:
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            with suppress(ValueError, OSError):
                if 0 <= soft < most:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
                return


def _prepare() -> None:
    """The first visitor's one-off work, done while a browser starts."""
    compressed(assets()[PLOTLY])
    show_at(room, Visitor(), Address("descent"))
    compressed(files.STREAMLIT / documents.streamlit_script())


async def _let_old_work_go() -> None:
    while True:
        await asyncio.sleep(60)
        await asyncio.to_thread(expire)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    allow_open_files()
    room.downloads = offers
    threading.Thread(target=_prepare, daemon=True).start()
    expiry = asyncio.create_task(_let_old_work_go())
    yield
    expiry.cancel()
