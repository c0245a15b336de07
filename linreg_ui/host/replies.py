"""A reply to every request of the stage, whatever goes wrong, by Streamlit or by plain HTTP."""

import contextvars
import gzip
import json
import logging
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from linreg_core.messages import Message
from linreg_ui.host.files import accepts_gzip
from linreg_ui.host.visitors import COOKIE, room, visitors
from linreg_ui.lab.answer import answer
from linreg_ui.lab.apology import apology
from linreg_ui.lab.room import Visitor

MOST_BYTES = 12_000_000  # of a request, which may hold a lesson; tables come by another route
FAULT = Message(
    "Linreg Lab could not do that, through a fault of its own. The window where it was started "
    "has the details."
)
TOO_LARGE = Message("That was too large for the server to take, so nothing was changed.")

log = logging.getLogger("linreg-lab")


def _reply(visitor: Visitor, request: dict[str, Any]) -> bytes:
    if request.get("too_large"):
        return apology(room, visitor, request, TOO_LARGE)
    try:
        return answer(room, visitor, request)
    except Exception:
        log.exception("Linreg Lab could not answer for %.300r", request.get("addresses"))
        return apology(room, visitor, request, FAULT)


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
