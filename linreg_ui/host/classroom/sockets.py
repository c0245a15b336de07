"""One websocket for each follower, and for each of the presenter's tabs. web/wire.js is its end."""

import asyncio
import json
import re
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from linreg_core.messages import DataError
from linreg_ui.host.classroom.hall import MOST_BROWSERS, Hall, is_local
from linreg_ui.host.classroom.keeping import Keeper
from linreg_ui.host.classroom.scenes import Scenes
from linreg_ui.i18n import _, speak
from linreg_ui.lab.answer import MOST_ADDRESSES

MOST_CHARACTERS = 20_000  # of one message
MOST_SOCKETS_AT_ONE_ADDRESS = 300
BURST, GAP = 20, 0.2  # messages at once; then seconds between them
TALLY_GAP = 0.2  # seconds between news for the projector
SAVE_GAP, SAVE_ANYWAY = 1, 60  # seconds; a fresh copy also shows that the class is still on
POLICY = 1008


class Peer:
    """News is the state as it now is, never a queue. So a slow phone holds up nobody."""

    def __init__(self, socket: WebSocket, news: Callable[[], object], gap: float = 0) -> None:
        self.socket, self._news, self._gap = socket, news, gap
        self.due = asyncio.Event()
        self._spent_until = 0.0

    async def tell(self) -> None:
        self.due.clear()
        await self.socket.send_text(json.dumps(self._news(), allow_nan=False))

    async def _keep_telling(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # it has closed meanwhile
            while await self.due.wait():
                await self.tell()
                await asyncio.sleep(self._gap)

    async def _next(self) -> dict[str, Any]:
        now = time.monotonic()
        self._spent_until = max(self._spent_until, now) + GAP
        await asyncio.sleep(max(self._spent_until - BURST * GAP - now, 0))
        received = await self.socket.receive()
        if received["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        text = received.get("text") or ""
        with suppress(ValueError, RecursionError):
            if len(text) <= MOST_CHARACTERS and isinstance(message := json.loads(text), dict):
                return message
        await self.socket.close(POLICY)
        raise WebSocketDisconnect

    async def serve(
        self, among: set["Peer"], on: Callable[[dict[str, Any]], Awaitable[None]]
    ) -> None:
        among.add(self)
        self.due.set()
        telling = asyncio.create_task(self._keep_telling())
        try:
            with suppress(WebSocketDisconnect):
                while True:
                    await on(await self._next())
        finally:
            among.remove(self)
            telling.cancel()


class Sockets:
    def __init__(self, hall: Hall, keeper: Keeper) -> None:
        self.hall, self._keeper, self._scenes = hall, keeper, Scenes(hall.room)
        self._followers: set[Peer] = set()
        self._presenters: set[Peer] = set()
        self._browsers: Counter[str] = Counter()
        self._hosts: Counter[str] = Counter()
        self._unsaved = asyncio.Event()
        self._saving: asyncio.Task[None] | None = None
        self._told: object = None

    def _start(self) -> None:
        """With the first socket, since the event loop starts after the class is opened."""
        if self._saving:
            return
        loop = asyncio.get_running_loop()
        self.hall.on_move = lambda: loop.call_soon_threadsafe(self._moved)
        self.hall.on_answer = self._tell_presenters
        self._saving = loop.create_task(self._keep_saving())

    async def _keep_saving(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._unsaved.wait(), SAVE_ANYWAY)
            self._unsaved.clear()
            with self.hall.lock:
                plain = self.hall.record.plain()
            await asyncio.to_thread(self._keeper.save, plain)
            await asyncio.sleep(SAVE_GAP)

    def _tell_presenters(self) -> None:
        self._unsaved.set()
        for peer in self._presenters:
            peer.due.set()

    def _moved(self) -> None:
        self._tell_presenters()
        if self._told != (news := self.hall.news_for("")):
            self._told = news
            for peer in self._followers:
                peer.due.set()

    def _count(self, browser: str, host: str, change: int) -> None:
        for counter, key in ((self._browsers, browser), (self._hosts, host)):
            counter[key] += change
            if not counter[key]:
                del counter[key]
        self.hall.here = len(self._browsers)
        for peer in self._presenters:
            peer.due.set()

    async def presenter(self, socket: WebSocket) -> None:
        self._start()
        await socket.accept()
        peer = Peer(socket, self.hall.tally, TALLY_GAP)

        async def on(message: dict[str, Any]) -> None:
            if isinstance(address := message.get("lead"), str):
                await asyncio.to_thread(self.hall.lead, address)
            peer.due.set()

        await peer.serve(self._presenters, on)

    def _has_room(self, host: str) -> bool:
        crowded = self._hosts[host] >= MOST_SOCKETS_AT_ONE_ADDRESS
        excused = self.hall.record.shared_network or is_local(host)
        return self._hosts.total() < MOST_BROWSERS and (excused or not crowded)

    async def follower(self, socket: WebSocket) -> None:
        self._start()
        browser = socket.query_params.get("browser", "")
        host = socket.client.host if socket.client else ""
        if not re.fullmatch(r"[0-9a-f]{32}", browser) or not self._has_room(host):
            return await socket.close(POLICY)
        # The id of its last answer, and why that was refused, if it was.
        said = {"locale": socket.query_params.get("locale", ""), "heard": "", "refusal": ""}

        def news() -> object:
            speak(said["locale"])
            refusal = _(said["refusal"])
            return self.hall.news_for(browser) | {"heard": said["heard"], "refusal": refusal}

        async def on(message: dict[str, Any]) -> None:
            said["locale"] = str(message.get("locale", said["locale"]))[:20]
            if "answer" in message:
                said.update(heard=str(message.get("id"))[:20], refusal="")
                try:
                    self.hall.take(browser, host, message.get("ballot"), message["answer"])
                except DataError as error:
                    said["refusal"] = error.message
            if addresses := _addresses(message.get("scenes")):
                speak(said["locale"])
                brief = bool(message.get("brief"))
                reply = await self._scenes.reply(self.hall.leading, addresses, brief)
                with suppress(RuntimeError):  # it has closed meanwhile
                    await socket.send_bytes(reply)
            else:
                peer.due.set()

        peer = Peer(socket, news)
        self._count(browser, host, 1)
        try:
            await socket.accept()
            await peer.serve(self._followers, on)
        finally:
            self._count(browser, host, -1)


def _addresses(asked: object) -> list[str]:
    listed = asked[:MOST_ADDRESSES] if isinstance(asked, list) else []
    return [text for text in listed if isinstance(text, str)]
