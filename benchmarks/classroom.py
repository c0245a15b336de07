"""A class on one machine: students who speak Streamlit's protocol, on loopback, for a set time."""

import http.client
import json
import random
import secrets
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from urllib.parse import urlencode, urlsplit

import numpy as np
import psutil
from playwright.sync_api import Browser, Request
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from benchmarks import QUICK
from benchmarks.harness import COMMAND, Server, chromium, serve, serve_baseline
from benchmarks.stopwatch import Stopwatch
from benchmarks.tables import upload
from linreg_core.scaling import SCALINGS
from linreg_ui.host.server import allow_open_files
from linreg_ui.host.visitors import COOKIE
from linreg_ui.runs.stops import alpha_stops

PATIENCE = 300  # seconds for any one reply
EVERY = 10  # seconds between one student's changes
AS_ON_MACOS = ("sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *COMMAND)
LARGEST = "/lab/download/descent.py?page=polynomial&degree=10&data=generated&m=1000000&seed="


def _finished(reply: ForwardMsg) -> bool:
    early = reply.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
    return reply.HasField("script_finished") and not early


def _request(address: str, held: list[str]) -> dict[str, object]:
    asked = {"id": secrets.token_hex(4), "addresses": [address], "held": held}
    return asked | {"actions": [], "locale": "en", "kept": {}, "given": {}}


class Student:
    def __init__(self, server: Server) -> None:
        self.socket = connect(
            f"ws://127.0.0.1:{server.port}/_stcore/stream",
            additional_headers={"Cookie": f"{COOKIE}={secrets.token_hex()}"},
            max_size=None,
            open_timeout=PATIENCE,
            proxy=None,
            ping_interval=None,
        )
        self.stage, self.fragment, self.page_hash = "", "", ""
        self.held: list[str] = []

    def __enter__(self) -> "Student":
        self.socket.__enter__()
        self.run()
        return self

    def __exit__(self, *_error: object) -> None:
        self.socket.close()

    def run(self, address: str = "") -> None:
        message, request = BackMsg(), _request(address, self.held)
        message.rerun_script.page_script_hash = self.page_hash
        message.rerun_script.fragment_id = self.fragment
        if address:
            widget = message.rerun_script.widget_states.widgets.add()
            widget.id, widget.json_value = self.stage, json.dumps({"request": json.dumps(request)})
        self.socket.send(message.SerializeToString())
        content = b""
        while not _finished(reply := ForwardMsg.FromString(self._receive())):
            self.page_hash = reply.new_session.page_script_hash or self.page_hash
            element = reply.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError("the app raised an exception")
            if element.HasField("bidi_component"):
                self.stage, content = element.bidi_component.id, element.bidi_component.bytes
                self.fragment = reply.delta.fragment_id
        if address:
            shown = json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")])
            self.held = list(shown["arrays"])
            if shown["ack"] != request["id"] or shown["notices"]:
                raise RuntimeError(f"a wrong reply for {address}: {shown['notices']}")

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
    fetched = [urlsplit(r.url) for r in requests if r.url.startswith("http")]
    paths, first = [url._replace(scheme="", netloc="").geturl() for url in fetched], sum(sizes)
    watch.page.goto("about:blank")
    watch.open(url)
    watch.page.close()
    return paths, first / 1e6, (sum(sizes) - first) / 1e6


def arrive(server: Server, page: str, paths: list[str]) -> None:
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as web:
        for path in paths:
            body = json.dumps(_request(page, [])) if path == "/lab/answer" else None
            web.request("POST" if body else "GET", path, body, {"Accept-Encoding": "gzip"})
            web.getresponse().read()
    with Student(server):
        pass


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
    view: dict[str, object] = {}
    with Student(server) as student:
        student.run("descent")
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
            view[name], start = dice.choice(choices[name]), time.monotonic()
            student.run(f"descent?{urlencode(view)}")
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


def load_a_million(browser: Browser, server: Server) -> None:
    time.sleep(EVERY)
    watch = Stopwatch(browser)
    upload(watch, server, 10**6, 4)
    watch.page.close()


def download_three(server: Server) -> None:
    def download(seed: int) -> None:
        with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as web:
            web.request("GET", f"{LARGEST}{seed}")
            response = web.getresponse()
            while response.read(2**20):
                pass

    time.sleep(EVERY)
    process, peak = psutil.Process(server.pid), 0
    with ThreadPoolExecutor() as pool:
        downloads = [pool.submit(download, seed) for seed in range(3)]
        while not all(one.done() for one in downloads):
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
    for one in downloads:
        one.result()
    print(f"peak {peak / 1e6:.0f} MB (goal 1,200); the goal for the worst reply is 0.5 s")


def main() -> None:
    allow_open_files()  # for the students; the server starts from 256
    with chromium() as browser:
        print("stock Streamlit:", end=" ")
        with serve_baseline() as server:
            stock = rush(browser, server, "")
        with serve(AS_ON_MACOS) as server:
            print("Linreg Lab (goals 3.5 and 0.5 MB):", end=" ")
            print(f"served {stock / rush(browser, server, 'descent'):.1f}× sooner (goal 4)")
            print("300 students, one class after another, from a limit of 256 open files")
            for seconds in (20,) if QUICK else (180, 30, 30, 30):
                lesson(server, seconds)
            seconds = 15 if QUICK else 60
            print("while three more download the largest script")
            lesson(server, seconds, partial(download_three, server))
            print("while one more loads 1,000,000 rows in a browser on the same machine")
            lesson(server, seconds, partial(load_a_million, browser, server))
