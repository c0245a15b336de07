"""A reply to every request of the stage, whatever goes wrong, by Streamlit or by plain HTTP."""

import contextvars
import gzip
import json
import logging
from collections.abc import Callable
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from linreg_core.messages import Message
from linreg_ui.host.files import accepts_gzip
from linreg_ui.host.visitors import COOKIE, room, visitors
from linreg_ui.i18n import _, speak
from linreg_ui.lab.answer import MOST_ADDRESSES, answer
from linreg_ui.lab.chrome import chrome
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lab.showing import PAGES, show_at
from linreg_ui.settings import Address, View, read_query
from linreg_ui.stage import Link, Row, Scene
from linreg_ui.stage.encode import Show, encode
from pages.topics import START

MOST_BYTES = 12_000_000  # of a request, which may hold a lesson; tables come by another route
FAULT = Message(
    "Linreg Lab could not do that, through a fault of its own. The window where it was started "
    "has the details."
)
TOO_LARGE = Message("That was too large for the server to take, so nothing was changed.")

log = logging.getLogger("linreg-lab")


def _way_out(_room: Room, _visitor: Visitor, address: Address, locale: str) -> Show:
    """In place of a scene that cannot be built. It uses nothing that might be the cause."""
    topic, view = PAGES.get(address.page, START), read_query(View, address.query)[0]
    speak(view.lang or locale)
    links = [Link(_("Start again with built-in data"), f"{topic.path}?"), Link(_(START.title), "?")]
    scene = Scene("", footer=[Row(links)], title=_(topic.title), uses_table=False)
    around = chrome(Room(), Visitor(), topic, view, None, scene) | {"refusals": []}
    return Show(str(address), scene, around)


def _apology(visitor: Visitor, request: dict[str, Any], why: Message) -> bytes:
    """The scenes that were asked for, or failing that a way out, with a notice."""
    texts = request.get("addresses")
    texts = texts[:MOST_ADDRESSES] if isinstance(texts, list) and texts else [""]
    locale = str(request.get("locale"))

    def reply_with(build: Callable[[Room, Visitor, Address, str], Show]) -> bytes:
        shows = [build(room, visitor, Address.read(str(text)), locale) for text in texts]
        nothing: dict[str, Any] = {"needs": [], "keep": {}, "everywhere": {}, "new_columns": False}
        return encode(shows, ack=request["id"], notices=[_(why)], **nothing)

    try:
        with visitor.lock:
            return reply_with(show_at)
    except Exception:
        return reply_with(_way_out)


def _reply(visitor: Visitor, request: dict[str, Any]) -> bytes:
    if request.get("too_large"):
        return _apology(visitor, request, TOO_LARGE)
    try:
        return answer(room, visitor, request)
    except Exception:
        log.exception("Linreg Lab could not answer for %.300r", request.get("addresses"))
        return _apology(visitor, request, FAULT)


def reply(secret: str, text: object) -> bytes | None:
    """None if `text` is not from the stage, so that nobody waits for it."""
    try:
        request = json.loads(text) if isinstance(text, str | bytes) else None
    except (ValueError, RecursionError):
        return None
    if not isinstance(request, dict) or not isinstance(request.get("id"), str):
        return None
    # In a context of its own, so that no visitor's language is left for the thread's next.
    return contextvars.Context().run(_reply, visitors[secret], request)


async def _by_http(request: Request) -> Response:
    body, size = [], 0
    try:
        async for chunk in request.stream():  # to its end, or the browser may miss the refusal
            if (size := size + len(chunk)) <= MOST_BYTES:
                body.append(chunk)
    except ClientDisconnect:
        return Response(status_code=400)
    if size > MOST_BYTES:
        return PlainTextResponse(f"A request may have up to {MOST_BYTES:,} bytes.", 413)
    content = await run_in_threadpool(reply, request.cookies.get(COOKIE, ""), b"".join(body))
    if content is None:
        return PlainTextResponse("A request is a JSON object with an id.", 400)
    headers = {"Cache-Control": "no-store"}
    if accepts_gzip(request):
        content = await run_in_threadpool(gzip.compress, content, 1)
        headers["Content-Encoding"] = "gzip"
    return Response(content, 200, headers, "application/octet-stream")


ROUTES = [Route("/lab/answer", _by_http, methods=["POST"])]
