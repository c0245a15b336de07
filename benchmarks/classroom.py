"""A class on one machine: students who speak Streamlit's protocol, on loopback, for a set time."""

import http.client
import json
import random
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from urllib.parse import urlsplit

import numpy as np
import psutil
from playwright.sync_api import Browser, Request
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from benchmarks.harness import Server, chromium, serve, serve_baseline
from benchmarks.stopwatch import Stopwatch
from benchmarks.tables import upload
from linreg_core.scaling import SCALINGS
from linreg_ui.parts.stops import alpha_stops

PATIENCE = 300  # seconds for any one reply
EVERY = 10  # seconds between one student's changes


def _finished(reply: ForwardMsg) -> bool:
    early = reply.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
    return reply.HasField("script_finished") and not early


class Student:
    def __init__(self, server: Server, page: str) -> None:
        address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
        self.socket = connect(
            address, max_size=None, open_timeout=PATIENCE, proxy=None, ping_interval=None
        )
        self.page, self.stage, self.fragment, self.page_hash = page, "", "", ""
        self.held: list[str] = []

    def close(self) -> None:
        self.socket.close()

    def run(self, changes: dict[str, list[str]] | None = None) -> None:
        request = BackMsg()
        request.rerun_script.page_name = self.page
        request.rerun_script.page_script_hash = self.page_hash
        if changes:
            request.rerun_script.fragment_id = "" if "data" in changes else self.fragment
            widget = request.rerun_script.widget_states.widgets.add()
            widget.id = _make_trigger_id(self.stage, "events")
            value = {"token": str(time.time()), "changes": changes, "held": self.held}
            widget.json_trigger_value = json.dumps([{"event": "request", "value": value}])
        self.socket.send(request.SerializeToString())
        while not _finished(reply := ForwardMsg.FromString(self._receive())):
            self.page_hash = reply.navigation.page_script_hash or self.page_hash
            element = reply.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError("the app raised an exception")
            if element.HasField("bidi_component"):
                self.stage, scene = element.bidi_component.id, element.bidi_component.bytes
                self.fragment = reply.delta.fragment_id
                shown = json.loads(scene[4 : 4 + int.from_bytes(scene[:4], "little")])
                self.held = list(shown["arrays"])
                if changes and shown["chrome"]["ack"] != value["token"]:
                    raise RuntimeError("the reply was not to this request")

    def _receive(self) -> bytes:
        return self.socket.recv(PATIENCE, decode=False)


def files_fetched(browser: Browser, url: str) -> tuple[list[str], float, float]:
    """What a real browser fetches, and the MB on the wire for a first and a later visit."""
    watch, requests, sizes = Stopwatch(browser), list[Request](), list[int]()
    watch.page.on("requestfinished", lambda request: requests.append(request))
    network = watch.page.context.new_cdp_session(watch.page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on(
        "Network.webSocketFrameReceived",
        lambda e: sizes.append(len(e["response"]["payloadData"]) * 3 // 4),
    )
    watch.open(url)
    paths, first = [urlsplit(r.url).path for r in requests if r.url.startswith("http")], sum(sizes)
    watch.page.goto("about:blank")
    watch.open(url)
    watch.page.close()
    return paths, first / 1e6, (sum(sizes) - first) / 1e6


def arrive(server: Server, page: str, paths: list[str]) -> None:
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as web:
        for path in paths:
            web.request("GET", path, headers={"Accept-Encoding": "gzip"})
            web.getresponse().read()
    with closing(Student(server, page)) as student:
        student.run()


def rush(browser: Browser, server: Server, page: str) -> float:
    paths, first, later = files_fetched(browser, server.url + page)
    start = time.perf_counter()
    with ThreadPoolExecutor(100) as pool:
        list(pool.map(lambda _: arrive(server, page, paths), range(100)))
    seconds = time.perf_counter() - start
    print(f"{first:.2f} MB on a first visit, {later:.2f} MB later; 100 at once in {seconds:.1f} s")
    return seconds


def study(server: Server, end: float, seed: int) -> list[tuple[float, float]]:
    """When each change was made, and how long its reply took."""
    dice, replies = random.Random(seed), []
    time.sleep(dice.uniform(0, EVERY))
    with closing(Student(server, "descent")) as student:
        student.run()
        due = time.monotonic()
        while (due := due + EVERY) < end:
            time.sleep(max(0, due - time.monotonic()))
            choices: dict[str, Sequence[object]] = {
                "alpha": alpha_stops(2).tolist(),
                "scaling": SCALINGS,
                "steps": range(20, 2000),
                "data": ["houses", "engel", "cars"],
            }
            name = dice.choice(list(choices))
            start = time.monotonic()
            student.run({name: [str(dice.choice(choices[name]))]})
            replies.append((start, time.monotonic() - start))
    return replies


def lesson(server: Server, seconds: float, meanwhile: Callable[[], object] = lambda: None) -> None:
    with ThreadPoolExecutor(300) as pool:
        students = pool.map(partial(study, server, time.monotonic() + EVERY + seconds), range(300))
        meanwhile()
        when, waits = np.array([reply for replies in students for reply in replies]).T
    late = when[waits > 0.25]
    print(
        f"{len(waits)} replies in {seconds} s, no error: median {1000 * np.median(waits):.0f} ms, "
        f"p95 {1000 * np.percentile(waits, 95):.0f} ms (goal 250), worst {waits.max():.2f} s; "
        f"{len(set(late.astype(int)))} s had a reply over 250 ms; "
        f"server {psutil.Process(server.pid).memory_info().rss / 1e6:.0f} MB (goal 1,000)"
    )


def main() -> None:
    with chromium() as browser:
        print("stock Streamlit:", end=" ")
        with serve_baseline() as server:
            stock = rush(browser, server, "")
        with serve() as server:
            print("Linreg Lab (goals 3.5 and 0.5 MB):", end=" ")
            print(f"served {stock / rush(browser, server, 'descent'):.1f}× sooner (goal 4)")
            print("300 students, one class after another")
            for seconds in (180, 30, 30, 30):
                lesson(server, seconds)
            print("while one more loads 1,000,000 rows in a browser on the same machine")

            def load_a_million() -> None:
                time.sleep(EVERY)
                watch = Stopwatch(browser)
                upload(watch, server, 10**6, 4)
                watch.page.close()

            lesson(server, 60, load_a_million)
