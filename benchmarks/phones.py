"""A class on loopback, and phones without a browser: for the benchmark and the tests."""

import asyncio
import gzip
import json
import os
import secrets
from collections.abc import Callable, Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness import COMMAND, Server, serve

Result = TypeVar("Result")

PATIENCE = 60  # seconds


@contextmanager
def serve_class(
    state: Path, port: int = 0, options: Sequence[str] = (), command: Sequence[str] = COMMAND
) -> Iterator[tuple[Server, str]]:
    """The server and its secret. It keeps its class in the folder `state`."""
    env = os.environ | {"XDG_STATE_HOME": str(state)}
    with serve(command, ["--classroom", "127.0.0.1", *options], port, env=env) as server:
        [record] = json.loads((state / f"linreg-lab/class-{server.port}.json").read_text()).values()
        yield server, record["secret"]


def finish(work: Coroutine[Any, Any, Result]) -> Result:
    """On another thread, since Playwright may have an event loop running on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()


class Phone:
    """It speaks as web/follower.js does or, given the secret, as web/presenter.js does."""

    def __init__(self, socket: ClientConnection, name: str) -> None:
        self.socket, self.name = socket, name
        self.news: dict[str, Any] = {}

    @classmethod
    async def join(
        cls, server: Server, name: str = "", secret: str = "", via: str = "", locale: str = "en"
    ) -> "Phone":
        """`via` is the network address that a proxy would report."""
        name = name or secrets.token_hex(16)
        query = "" if secret else f"?browser={name}&locale={locale}"
        headers = {"Cookie": f"linreg_visitor={secret}"} | ({"X-Forwarded-For": via} if via else {})
        socket = await connect(
            f"ws://127.0.0.1:{server.port}/lab/class/socket{query}",
            additional_headers=headers,
            proxy=None,
            open_timeout=PATIENCE,
            ping_interval=None,
            max_size=None,
        )
        phone = cls(socket, name)
        await phone.until(bool)
        return phone

    async def send(self, **message: object) -> None:
        await self.socket.send(json.dumps(message))

    async def _receive(self) -> bytes | None:
        message = await asyncio.wait_for(self.socket.recv(), PATIENCE)
        if isinstance(message, bytes):
            return message
        self.news = json.loads(message)
        return None

    async def until(self, holds: Callable[[dict[str, Any]], object]) -> dict[str, Any]:
        while not holds(self.news):
            await self._receive()
        return self.news

    async def at(self, part: str) -> dict[str, Any]:
        """Until the class is at an address with this in it."""
        return await self.until(lambda news: part in (news["address"] or ""))

    async def packed_scene(self, address: str = "") -> bytes:
        await self.send(scenes=[address or self.news["address"]])
        while not (reply := await self._receive()):
            pass
        return reply

    async def scene(self, address: str = "") -> Any:
        reply = gzip.decompress(await self.packed_scene(address))
        return json.loads(reply[4 : 4 + int.from_bytes(reply[:4], "little")])["shows"][0]

    async def answer(self, value: object, ballot: object = None) -> str:
        """Why it was refused, if it was."""
        name = secrets.token_hex(4)
        await self.send(id=name, ballot=ballot or self.news["ballot"], answer=value)
        return str((await self.until(lambda news: news["heard"] == name))["refusal"])
