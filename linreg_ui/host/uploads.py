"""Uploads and pastes: held in memory, never on disk, and let in a few at a time.

The body is the files' bytes, one after the other. The header names them and gives their sizes.
No page from another origin can set that header. web/upload.js is the other end.
"""

import asyncio
import io
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import unquote

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from linreg_core.messages import DataError, Message
from linreg_tables.limits import MAX_BYTES, MB
from linreg_ui.data.as_text import MALFORMED
from linreg_ui.data.files import SMALL, Origin, read_files
from linreg_ui.host.visitors import COOKIE, visitors
from linreg_ui.i18n import _, speak
from linreg_ui.lab.room import Visitor
from pages.data.bringing import ROUTE, too_large

HEADER = "linreg-files"
MOST_SECONDS = 300  # for a body to arrive, once it has its turn
STALLED = 20  # seconds without a byte


class Queue:
    """Those who wait take no memory: a body is not read until its turn."""

    def __init__(self, at_once: int, most: int) -> None:
        self._turns, self._room = asyncio.Semaphore(at_once), most

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if not self._room:
            raise DataError("The server is busy with other files. Try again in a minute.")
        self._room -= 1
        try:
            async with self._turns:
                yield
        finally:
            self._room += 1


SMALL_FILES, LARGE_FILES = Queue(8, 500), Queue(2, 20)


def _announced(request: Request) -> dict[str, int]:
    """The size of each file, by its name. Pasted text has none."""
    try:
        listed = json.loads(unquote(request.headers[HEADER]))
        sizes = {name.encode(errors="replace").decode()[-120:]: int(n) for name, n in listed}
    except MALFORMED:
        sizes, listed = {}, []
    if not 0 < len(sizes) == len(listed) <= 2 or min(sizes.values()) < 0:
        raise DataError("Give one file, or two: x in the first and y in the second.")
    if sum(sizes.values()) > MAX_BYTES:
        raise DataError(too_large(MAX_BYTES // MB))
    return sizes


async def _body(request: Request, size: int) -> bytes:
    body, pieces = io.BytesIO(), request.stream()
    try:
        async with asyncio.timeout(MOST_SECONDS):
            while body.tell() <= size and (
                piece := await asyncio.wait_for(anext(pieces, b""), STALLED)
            ):
                body.write(piece)
    except (TimeoutError, ClientDisconnect):
        pass
    if body.tell() != size:
        raise DataError("The file did not arrive. Load it again.")
    return body.getvalue()


def _read(visitor: Visitor, sizes: dict[str, int], body: bytes) -> bool:
    cut = next(iter(sizes.values()))
    contents = dict(zip(sizes, (body[:cut], body[cut:]), strict=False))
    origin, table = read_files(Origin(" + ".join(sizes) or Message("Pasted text"), contents))
    with visitor.lock:
        visitor.own.receive(origin, table)
    return table is not None


async def upload(request: Request) -> Response:
    """The page then takes the table with an action, or shows why the file gave none."""
    speak(request.query_params.get("lang"))
    try:
        sizes = _announced(request)
        if not (key := request.cookies.get(COOKIE)):
            raise DataError("Loading a file needs cookies. Allow them for this page, and reload.")
        size = sum(sizes.values())
        async with (SMALL_FILES if size <= SMALL else LARGE_FILES).turn():
            body = await _body(request, size)
            read = await run_in_threadpool(_read, visitors[key], sizes, body)
    except DataError as error:
        return JSONResponse({"read": False, "refusal": _(error.message)})
    return JSONResponse({"read": read, "refusal": ""})


ROUTES = [Route(f"/{ROUTE}", upload, methods=["POST"])]
