"""The route for downloads. Each is sent as it is written, and large ones take turns."""

import contextvars
from collections.abc import Iterator, MutableMapping
from typing import Any

import anyio
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from linreg_core.messages import DataError, Message
from linreg_ui.export.downloads import FOLDER, Download, download
from linreg_ui.host.documents import speak_as_asked
from linreg_ui.host.visitors import COOKIE, room, visitors
from linreg_ui.i18n import _
from linreg_ui.settings import Address

LARGE = 500_000  # numbers in a file
MOST_WAITING = 20  # large files, of which two are written at a time
PATIENCE = 60  # seconds for a browser to take the next piece, while others wait for their turn
BUSY = Message("Many large files are being made. Try again in a minute.")


def _find(request: Request) -> Download:
    query = Address.read(f"?{request.url.query}").changed({"page": None}).query
    address = Address(request.query_params.get("page", ""), query)
    visitor, name = visitors[request.cookies.get(COOKIE, "")], request.path_params["name"]
    with visitor.lock:
        return download(room, visitor, name, address, speak_as_asked(request))


def _pieces(context: contextvars.Context, file: Download) -> Iterator[bytes]:
    """Each may be written by another thread, but all in the visitor's language and notation."""
    pieces = context.run(lambda: iter(file.write()))
    while (piece := context.run(next, pieces, None)) is not None:
        yield piece


class _Downloads:
    def __init__(self) -> None:
        self.finding, self.large = anyio.Semaphore(1), anyio.Semaphore(2)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, context = Request(scope), contextvars.Context()

        async def find() -> Download:
            async with self.finding:
                return await run_in_threadpool(context.run, _find, request)

        async def send_or_give_up(message: MutableMapping[str, Any]) -> None:
            with anyio.fail_after(PATIENCE):
                await send(message)

        async def stream(file: Download) -> None:
            headers = {
                "Content-Disposition": f'attachment; filename="{file.name}"',
                "Cache-Control": "no-store",
                "X-Accel-Buffering": "no",  # or nginx would spool a visitor's table to its disk
            }
            pieces = _pieces(context, file)
            response = StreamingResponse(pieces, 200, headers, "application/octet-stream")
            await response(scope, receive, send_or_give_up)

        try:
            file = await find()
            if file.numbers < LARGE:
                await stream(file)
            elif self.large.statistics().tasks_waiting >= MOST_WAITING:
                busy = context.run(_, BUSY)
                await PlainTextResponse(busy, 503, {"Retry-After": "60"})(scope, receive, send)
            else:
                del file  # whoever waits holds no table
                async with self.large:
                    await stream(await find())
        except DataError as error:
            await PlainTextResponse(context.run(_, error.message), 404)(scope, receive, send)
        except TimeoutError:
            return


ROUTES = [Route(f"/{FOLDER}/{{name}}", _Downloads(), methods=["GET"])]
