"""What the web server does besides Streamlit: files compressed once, a cookie, QR codes."""

import io
import mimetypes
import re
import secrets
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

import segno
import streamlit
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from linreg_ui.host.visitors import COOKIE, room
from linreg_ui.stage.assets import COMPRESSED, PLOTLY, assets, compressed, folder

STATIC = Path(streamlit.__file__).parent / "static"
QR_ROUTE = "lab/join.svg"
FOR_GOOD = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}


@cache
def _files() -> dict[str, Path]:
    """By the last three parts of their address. Streamlit would send its own uncompressed."""
    theirs = {p.relative_to(STATIC).as_posix(): p for p in STATIC.glob("static/[jc]*s/*")}
    return theirs | {f"{folder()}/{name}": path for name, path in assets().items()}


async def _file_response(path: Path, request: Request) -> Response:
    kind = "text/javascript" if path.suffix == ".js" else mimetypes.guess_type(path)[0]
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(await run_in_threadpool(path.read_bytes), 200, FOR_GOOD, kind)
    body = COMPRESSED.get(path) or await run_in_threadpool(compressed, path)
    return Response(body, 200, FOR_GOOD | {"Content-Encoding": "gzip"}, kind)


@cache
def _page() -> str:
    """Streamlit's page, told where its server is and which of our files to start on."""
    base = 'window.__streamlit = { BACKEND_BASE_URL: new URL(".", location.href).href }'
    links = [
        f'<link rel="stylesheet" href="{folder()}/{name}">'
        for name in assets()
        if name.endswith(".css")
    ]
    links.append(f'<script type="module" src="{folder()}/streamlit.js"></script>')
    page = (STATIC / "index.html").read_text("utf-8")
    page = page.replace("Streamlit</title>", f"Linreg Lab</title><script>{base}</script>")
    return page.replace("</head>", f"{''.join(links)}</head>")


def _page_response(request: Request) -> Response:
    response = HTMLResponse(_page(), headers={"Cache-Control": "no-cache"})
    if COOKIE not in request.cookies:
        response.set_cookie(COOKIE, secrets.token_urlsafe(), httponly=True)
    return response


class PagesAndFiles:
    """ASGI middleware that answers for pages and files, and leaves the rest to Streamlit."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] == "http" and scope["method"] == "GET":
            request, parts = Request(scope), scope["path"].split("/")
            if path := _files().get("/".join(parts[-3:])):
                answer = await _file_response(path, request)
            elif len(parts) == 2 and "." not in parts[1]:
                answer = _page_response(request)
        await answer(scope, receive, send)


def _housekeeping() -> None:
    """Does the first visitor's one-off work while a browser starts, then lets old tables go."""
    for address, path in _files().items():
        if re.search(rf"/{PLOTLY}$|/index\.\w+\.js$", address):
            compressed(path)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    threading.Thread(target=_housekeeping, daemon=True).start()
    yield


def _qr_code(request: Request) -> Response:
    path = request.query_params.get("path", "/")
    if not room.join or not re.fullmatch(r"/[!-~]{0,2000}", path):
        return Response(status_code=404)
    picture = io.BytesIO()
    segno.make_qr(room.join["address"] + path).save(
        picture, kind="svg", light="white", omitsize=True
    )
    return Response(picture.getvalue(), media_type="image/svg+xml")


ROUTES = [Route(f"/{QR_ROUTE}", _qr_code)]
