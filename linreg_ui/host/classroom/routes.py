"""The class's addresses. Without `--classroom`, none of them is there."""

import gzip
import html
import secrets
from contextvars import copy_context
from functools import cache, partial

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from linreg_ui.host.classroom import projector
from linreg_ui.host.classroom.hall import Hall
from linreg_ui.host.classroom.keeping import Keeper
from linreg_ui.host.classroom.record import Record
from linreg_ui.host.classroom.sheet import answers_csv
from linreg_ui.host.classroom.sockets import POLICY, Sockets
from linreg_ui.host.documents import speak_as_asked
from linreg_ui.host.files import accepts_gzip
from linreg_ui.host.visitors import COOKIE, room, visitors
from linreg_ui.i18n import _
from linreg_ui.lab.answer import ACTORS
from linreg_ui.stage.assets import HEAD, assets, browser_check, folder, modules

LEAD = "lead"  # beside the pages, so that its cookie gets their path, whatever a proxy makes of it
PRIVATE = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer"}
A_DAY = 24 * 3600

_open: list[Sockets] = []  # the class, once there is one


def open_class(port: int) -> str:
    """The presenter's link, from the app's own address on. The presenter is the visitor whose
    cookie is the class's secret."""
    keeper = Keeper(port)
    record = keeper.load()
    hall = Hall(room, lambda: visitors[record.secret], record)
    keeper.save(record.plain())
    room.dress = partial(projector.dress, hall)
    room.trusts = lambda visitor: visitor is hall.presenter()
    ACTORS["class"] = partial(projector.act, hall)
    copy_context().run(hall.lead)  # to where a restarted class was
    _open[:] = [Sockets(hall, keeper)]
    return f"{LEAD}?key={record.secret}"


def _is_secret(text: str) -> bool:
    return any(secrets.compare_digest(ascii(text), ascii(s.hall.record.secret)) for s in _open)


def _presents(connection: HTTPConnection) -> bool:
    return _is_secret(connection.cookies.get(COOKIE, ""))


@cache
def _page() -> tuple[str, bytes]:
    """Plain and gzipped. It holds the styles and names each script, so that all come at once.
    Plotly waits until a panel is drawn: a question can be answered without it."""
    styles = "".join(path.read_text("utf-8") for n, path in assets().items() if n.endswith(".css"))
    scripts = dict.fromkeys(modules("follower.js") + modules("asking.js"))
    parts = [
        f"<!doctype html><html><head>{HEAD}<title>Linreg Lab</title>",
        *(f'<link rel="modulepreload" href="{folder()}/{name}">' for name in scripts),
        f'<script type="module" src="{folder()}/follower.js"></script>',
        f"<style>{styles}</style></head><body>{browser_check()}</body></html>",
    ]
    return (page := "\n".join(parts)), gzip.compress(page.encode())


async def _follow(request: Request) -> Response:
    if not _open:
        speak_as_asked(request)
        reason = html.escape(_("No class is on. A teacher starts one with linreg-lab --classroom."))
        link = f'<a href="./">{html.escape(_("The full app"))}</a>'
        return HTMLResponse(f"<!doctype html>{HEAD}<title>Linreg Lab</title>{reason} {link}", 404)
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if accepts_gzip(request):
        return HTMLResponse(_page()[1], headers=headers | {"Content-Encoding": "gzip"})
    return HTMLResponse(_page()[0], headers=headers)


async def _lead(request: Request) -> Response:
    """The secret moves into a cookie that no script can read, and leaves the address bar."""
    if not _is_secret(key := request.query_params.get("key", "")):
        speak_as_asked(request)
        reason = _("This is not the presenter's link. Use the one that linreg-lab printed last.")
        return PlainTextResponse(reason, 403, PRIVATE)
    response = RedirectResponse(f"./{_open[0].hall.record.address or ''}", headers=PRIVATE)
    response.set_cookie(COOKIE, key, A_DAY, path=None, httponly=True)
    return response


async def _socket(socket: WebSocket) -> None:
    if _open and "browser" in socket.query_params:
        await _open[0].follower(socket)
    elif _presents(socket):
        await _open[0].presenter(socket)
    else:
        await socket.close(POLICY)


async def _sheet(request: Request) -> Response:
    if not _presents(request):
        speak_as_asked(request)
        return PlainTextResponse(_("Only the presenter can do that."), 403)
    hall = _open[0].hall
    with hall.lock:
        record = Record.of(hall.record.plain())
    headers = PRIVATE | {"Content-Disposition": 'attachment; filename="answers.csv"'}
    return Response(await run_in_threadpool(answers_csv, record), 200, headers, "text/csv")


ROUTES = [
    Route("/class", _follow),
    Route(f"/{LEAD}", _lead),
    Route(f"/{projector.SHEET}", _sheet),
    WebSocketRoute("/lab/class/socket", _socket),
]
