"""A visitor's own table: dragging a point, editing a long table, and many uploads at once."""

import json
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote
from urllib.request import Request, urlopen

import numpy as np

from benchmarks.harness import Server, box_of, chromium, serve, settle
from benchmarks.stopwatch import Stopwatch
from linreg_ui.host.uploads import HEADER
from linreg_ui.host.visitors import COOKIE

ROUND_TRIP = 200  # ms
UPLOADS = 6


def _post(server: Server, route: str, body: bytes, visitor: str, **headers: str) -> bytes:
    request = Request(server.url + route, body, headers | {"Cookie": f"{COOKIE}={visitor}"})
    with urlopen(request, timeout=100) as reply:
        return bytes(reply.read())


def _seconds_to_answer(server: Server, address: str) -> float:
    asked = {"id": "", "addresses": [address], "actions": [], "held": [], "locale": "en"}
    body, start = json.dumps(asked | {"kept": {}, "given": {}}).encode(), time.perf_counter()
    _post(server, "lab/answer", body, "other", **{"Content-Type": "application/json"})
    return time.perf_counter() - start


def _peak_megabytes(server: Server) -> str:
    status = Path(f"/proc/{server.pid}/status")
    found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return f"{int(found[1]) / 1000:,.0f}" if found else "not measured off Linux"


def uploads(server: Server) -> None:
    rows = np.random.default_rng().uniform(100, 999, (10_000, 6)).round(3)
    content = b"".join(b",".join(b"%.3f" % cell for cell in row) + b"\n" for row in rows) * 100
    listed = {HEADER: quote(json.dumps([["table.csv", len(content)]]))}
    waits: list[float] = []
    done = threading.Event()

    def browse() -> None:
        while not done.wait(0.05):
            waits.append(_seconds_to_answer(server, f"descent?data=generated&seed={len(waits)}"))

    def send(visitor: int) -> bool:
        return bool(
            json.loads(_post(server, "lab/upload", content, str(visitor), **listed))["read"]
        )

    _seconds_to_answer(server, "descent")
    with ThreadPoolExecutor(UPLOADS + 1) as pool:
        browsing, start = pool.submit(browse), time.perf_counter()
        try:
            read = sum(pool.map(send, range(UPLOADS)))
        finally:
            done.set()
        browsing.result()
    print(
        f"{UPLOADS} uploads of {len(content) / 1e6:.0f} MB at once: {read} read in "
        f"{time.perf_counter() - start:.1f} s; peak MB {_peak_megabytes(server)} (goal 1,200); "
        f"another visitor's slowest reply {max(waits):.2f} s (goal 0.5)"
    )


def generated_tables(server: Server) -> None:
    views = [f"descent?data=generated&m=1000000&seed={seed}" for seed in range(12)]
    first, again = ([_seconds_to_answer(server, view) for view in views] for _turn in range(2))
    print(
        f"12 generated tables of 10⁶ rows in turn: {1000 * np.median(first):.0f} ms at first, "
        f"then {1000 * np.median(again):.0f} ms a change"
    )


def editing(server: Server) -> None:
    with chromium() as browser:
        for m in (47, 10**6):
            watch = Stopwatch(browser)
            page = watch.page
            page.goto(f"{server.url}data?data=generated&m={m}")
            settle(page)
            left, top, width, height = box_of(page.locator("[data-panel=edit] .area"))
            x, y = left + 0.7 * width, top + 0.8 * height
            added = watch.answer_to(lambda: page.mouse.click(x, y))  # noqa: B023
            network = page.context.new_cdp_session(page)
            speeds = {"downloadThroughput": -1, "uploadThroughput": -1, "offline": False}
            network.send("Network.enable")
            network.send("Network.emulateNetworkConditions", {"latency": ROUND_TRIP, **speeds})
            rate = watch.drag_handle(page.get_by_title("Chosen point", exact=True))
            print(
                f"m = {m:,}: a point is added in {added:.0f} ms; dragged, with a {ROUND_TRIP} ms "
                f"round trip, its line redraws {rate.redraws:.0f} times a second (goal 55), "
                f"after {rate.sent} requests"
            )
            page.close()


def main() -> None:
    for part in (editing, generated_tables, uploads):
        with serve() as server:
            part(server)


if __name__ == "__main__":
    main()
