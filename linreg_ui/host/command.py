"""The `linreg-lab` command."""

import argparse
import os
import socket
import sys
import threading
import time
import webbrowser
from pathlib import Path

from linreg_ui import __version__

LOOPBACK = "127.0.0.1"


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
    add(
        "--classroom",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="let the local network join; give ADDRESS if the one printed is the wrong one",
    )
    add("--version", action="version", version=f"linreg-lab {__version__}")
    return parser.parse_args()


def _fail(reason: str) -> SystemExit:
    return SystemExit(f"linreg-lab: {reason}")


def _check_port(host: str, port: int) -> None:
    if not 0 < port < 65536:
        raise _fail(f"--port must be from 1 to 65535, not {port}")
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        raise _fail(
            f"cannot use port {port} ({os.strerror(error.errno or 0)}); try another --port"
        ) from None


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


def _offer(path: Path) -> None:
    from linreg_core import DataError, read_table
    from linreg_ui.data.built_in import GENERATED, built_in
    from linreg_ui.data.dataset import Dataset
    from linreg_ui.host.visitors import room

    if path.stem in (GENERATED, *built_in(), *room.tables):
        raise _fail(f"{path}: there is already a table called {path.stem}; rename the file")
    try:
        table = read_table(path)
        room.tables[path.stem] = Dataset.of(path.stem, table)
    except DataError as error:
        raise _fail(f"{path}: {error}") from None
    print(f"{path}: {len(table.frame):,} rows, as data={path.stem}", *table.notes, sep="\n  ")


def _open_when_ready(port: int) -> None:
    for _attempt in range(300):
        with socket.socket() as probe:
            if probe.connect_ex((LOOPBACK, port)) == 0:
                webbrowser.open(f"http://{LOOPBACK}:{port}")
                return
        time.sleep(0.1)


def _serve(host: str, port: int, joining: str) -> None:
    from streamlit.web import bootstrap

    from linreg_ui.host.visitors import room

    installed = Path(__file__).parents[1] / "site"
    site = installed if installed.is_dir() else Path(__file__).parents[2]
    room.join = {"address": f"http://{joining}:{port}", "code": "lab/join.svg"} if joining else None
    # With an address given, Streamlit does not ask the internet for one.
    options = {
        "server.address": host,
        "server.port": port,
        "server.headless": True,
        "browser.serverAddress": joining or LOOPBACK,
        "logger.hideWelcomeMessage": True,
        "logger.level": "warning",
    }
    os.chdir(site)  # where .streamlit/config.toml is
    bootstrap.load_config_options(options)
    bootstrap.run_asgi_app(str(site / "app.py"), "app:app", [], options)


def main() -> None:
    given = _arguments()
    classroom = given.classroom is not None
    host = "0.0.0.0" if classroom else LOOPBACK
    _check_port(host, given.port)
    joining = (given.classroom or _own_address()) if classroom else ""
    # Streamlit and pandas are imported only from here on, which keeps --help and errors quick.
    for path in given.data:
        _offer(path)
    print(f"Linreg Lab is at http://{LOOPBACK}:{given.port} (Ctrl+C stops it)")
    if classroom:
        print(f"The class joins at http://{joining}:{given.port}")
    sys.stdout.flush()
    if not given.no_browser:
        threading.Thread(target=_open_when_ready, args=[given.port], daemon=True).start()
    try:
        _serve(host, given.port, joining)
    except KeyboardInterrupt:
        return


if __name__ == "__main__":
    main()
