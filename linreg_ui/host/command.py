"""The `linreg-lab` command. It imports Streamlit last, which keeps --help and its errors quick."""

import argparse
import contextlib
import io
import os
import re
import socket
import sys
import threading
import time
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING

from linreg_ui import __version__
from linreg_ui.installed import ROOT

if TYPE_CHECKING:
    from linreg_ui.lab.room import Room

LOOPBACK = "127.0.0.1"


def _name(text: str) -> str:
    if not re.fullmatch(r"[\w.-]+", text, re.ASCII):
        raise argparse.ArgumentTypeError(
            f"give a name such as lab.example.edu, with no http://, port or path, not {text!r}"
        )
    return text


def _prefix(text: str) -> str:
    if not re.fullmatch(r"[\w.@~/-]*", text, re.ASCII):
        raise argparse.ArgumentTypeError(f"give a path such as /courses/ml, not {text!r}")
    return text.strip("/")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("linreg-lab", description="Teach and learn linear regression.")
    add = parser.add_argument
    add("--port", type=int, default=8501, help="the port to listen on (default 8501)")
    add("--no-browser", action="store_true", help="do not open a browser")
    add(
        "--data",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="offer this table to everyone, under its name without the ending; repeatable",
    )
    add("--lesson", type=Path, metavar="FILE", help="teach this in place of the built-in lecture")
    ways = parser.add_mutually_exclusive_group()
    ways.add_argument(
        "--classroom",
        nargs="?",
        const=True,
        type=_name,
        metavar="ADDRESS",
        help="let the local network join; give ADDRESS if the one printed is the wrong one",
    )
    ways.add_argument(
        "--site", type=Path, metavar="DIR", help="write the lab as a static site, and stop"
    )
    add(
        "--allow-host",
        type=_name,
        action="append",
        default=[],
        metavar="NAME",
        help="also answer to this name, such as a proxy's; repeatable",
    )
    add(
        "--prefix",
        type=_prefix,
        default=os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", ""),
        metavar="PATH",
        help="serve everything under this path, such as /courses/ml",
    )
    add("--version", action="version", version=f"linreg-lab {__version__}")
    return parser.parse_args()


def _fail(reason: str) -> SystemExit:
    return SystemExit(f"linreg-lab: {reason}")


def _check_port(host: str, port: int) -> None:
    if not 0 < port < 65536:
        raise _fail(f"--port must be from 1 to 65535, not {port}")
    # Windows and macOS would let us take all addresses while another program has loopback.
    for address in {host, LOOPBACK}:
        try:
            socket.create_server((address, port)).close()
        except OSError as error:
            cause = (error.strerror or "").partition(" (while")[0]  # os.strerror lacks Windows'
            raise _fail(f"cannot use port {port} ({cause}); try another --port") from None


def _own_address() -> str:
    """This machine's address on its network. Connecting a UDP socket sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # reserved for examples; only the route matters
        except OSError:
            raise _fail(
                "found no network route; give this machine's address: --classroom ADDRESS"
            ) from None
        return str(probe.getsockname()[0])


def _offer_table(room: "Room", path: Path) -> None:
    from linreg_core import DataError, read_table
    from linreg_ui.data.built_in import GENERATED, built_in
    from linreg_ui.data.files import dataset_of
    from linreg_ui.data.own import OWN

    if path.stem in (GENERATED, OWN, *built_in(), *room.tables):
        raise _fail(f"{path}: there is already a table called {path.stem}; rename the file")
    try:
        table = read_table(path)
        room.tables[path.stem] = dataset_of(path.stem, table)
    except DataError as error:
        raise _fail(f"{path}: {error}") from None
    print(f"{path}: {len(table.frame):,} rows, as data={path.stem}", *table.notes, sep="\n  ")


def _teach(room: "Room", path: Path) -> None:
    from linreg_core import DataError
    from linreg_ui.lab.beats import open_lesson
    from linreg_ui.lab.slips import slips
    from linreg_ui.lessons.lesson import MOST_BYTES

    try:
        with path.open("rb") as file:
            room.lesson = open_lesson(room, file.read(MOST_BYTES + 1))
    except OSError as error:
        raise _fail(f"{path}: the file could not be opened ({error.strerror})") from None
    except DataError as error:
        raise _fail(f"{path}: {error}") from None
    print(f"{path}: the lesson on the first page; beats: {len(room.lesson.beats)}")
    for slip in slips(room, room.lesson):
        print(f"  {slip}", file=sys.stderr)


def _furnish(room: "Room", given: argparse.Namespace) -> "Room":
    for path in given.data:
        _offer_table(room, path)
    if given.lesson:
        _teach(room, given.lesson)
    return room


def _write_site(given: argparse.Namespace) -> None:
    from linreg_ui.export.site import SiteError, build_site
    from linreg_ui.lab.room import Room

    try:
        build_site(_furnish(Room(), given), given.site)
    except SiteError as error:
        raise _fail(str(error)) from None


def _open_when_ready(port: int, url: str) -> None:
    for _attempt in range(300):
        with socket.socket() as probe:
            if probe.connect_ex((LOOPBACK, port)) == 0:
                webbrowser.open(url)
                return
        time.sleep(0.1)


def _run_streamlit(options: dict[str, object]) -> None:
    from streamlit.web import bootstrap

    options |= {
        "server.headless": True,
        "logger.hideWelcomeMessage": True,
        "logger.level": "warning",
    }
    os.chdir(ROOT)  # where .streamlit/config.toml is
    bootstrap.load_config_options(options)
    bootstrap.run_asgi_app(str(ROOT / "app.py"), "app:app", [], options)


def _serve(given: argparse.Namespace) -> None:
    host = LOOPBACK if given.classroom in (None, LOOPBACK, "localhost") else "0.0.0.0"
    _check_port(host, given.port)
    joining = _own_address() if given.classroom is True else given.classroom

    from linreg_ui.host.visitors import room

    _furnish(room, given)
    port_and_path = f"{given.port}/{given.prefix}".removesuffix("/")
    first = home = f"http://{LOOPBACK}:{port_and_path}"
    print(f"Linreg Lab is at {home} (Ctrl+C stops it)")
    if joining:
        from linreg_ui.host.classroom import open_class

        room.join = {"address": f"http://{joining}:{port_and_path}", "code": "lab/join.svg"}
        first = f"{home}/{open_class(given.port)}"
        print(f"Present from {first} (keep this link to yourself)")
        print(f"The class joins at {room.join['address']}/class")
    sys.stdout.flush()
    if not given.no_browser:
        threading.Thread(target=_open_when_ready, args=[given.port, first], daemon=True).start()
    # An address in numbers needs no leave, and to give it would let in that machine's other sites.
    named = [joining] if joining and not re.fullmatch(r"[\d.]+|localhost", joining) else []
    _run_streamlit(
        {
            "server.address": host,
            "server.port": given.port,
            "server.baseUrlPath": given.prefix,
            "server.corsAllowedOrigins": [*given.allow_host, *named] or None,
        }
    )


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows writes a redirected stream in a code page that lacks most file names' letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    given = _arguments()
    with contextlib.suppress(KeyboardInterrupt):
        (_write_site if given.site else _serve)(given)


if __name__ == "__main__":
    main()
