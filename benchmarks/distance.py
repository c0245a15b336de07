"""A relay on loopback that holds all bytes back, as a classroom's Wi-Fi does."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from benchmarks.harness import Server


async def _pass_on(source: asyncio.StreamReader, sink: asyncio.StreamWriter, delay: float) -> None:
    later = asyncio.get_running_loop().call_later
    with suppress(ConnectionError):
        while chunk := await source.read(2**20):
            later(delay, sink.write, chunk)
    later(delay, sink.close)


@contextmanager
def at_a_distance(server: Server, round_trip: float) -> Iterator[Server]:
    async def relay(near: asyncio.StreamReader, back: asyncio.StreamWriter) -> None:
        far, onward = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(
            _pass_on(near, onward, round_trip / 2), _pass_on(far, back, round_trip / 2)
        )

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(relay, "127.0.0.1", 0)
    listener = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield replace(server, port=listener.sockets[0].getsockname()[1])
    finally:
        loop.call_soon_threadsafe(listener.close)
