"""The size of each view's scene as it is sent, and the time to build it."""

from functools import partial
from urllib.parse import urlencode

from benchmarks.core import milliseconds
from benchmarks.stopwatch import VIEWS
from benchmarks.tables import random_table
from linreg_ui.data.dataset import Dataset
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lab.showing import show_at
from linreg_ui.settings import Address
from linreg_ui.stage.encode import encode


def main() -> None:
    table = random_table(1000, 100)
    room = Room({"wide": Dataset("wide", {name: table[name].to_numpy() for name in table.columns})})
    wide = urlencode({"data": "wide", "y": "y", "features": list(table.columns[:-1])}, doseq=True)

    def sent(address: str) -> bytes:
        return encode([show_at(room, Visitor(), Address.read(address))])

    def report(address: str, name: str) -> None:
        time = milliseconds(partial(sent, address))
        print(f"{len(sent(address)) / 1000:5.0f} {time:6.1f}  /{name}")

    print("KB of a scene (goal 80 for batch descent), and ms to build it")
    for view in VIEWS:
        report(view, view.rstrip("?&"))
    print("with 100 features (goal 400)")
    report(f"multivariate?{wide}", "multivariate")
