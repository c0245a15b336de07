"""A real server on loopback, asked without a browser."""

import http.client
import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.harness import serve

# The command, from macOS's limit on open files, with Streamlit's look-ups noted in place of made.
WATCHED = """
import pathlib, resource, sys
from streamlit import net_util
from linreg_ui.host.command import main
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
net_util.get_external_ip = net_util.get_internal_ip = pathlib.Path(sys.argv.pop(1)).touch
main()
"""
TABLE = "/lab/download/table.csv?page=descent"


@pytest.fixture(scope="module")
def looked_up(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "looked-up"


@pytest.fixture(scope="module")
def server(looked_up):
    command = [sys.executable, "-c", WATCHED, looked_up, "--no-browser", "--port"]
    with serve(command, ["--allow-host", "Lab.Example"]) as started:
        yield started


def fetch(server, path, body=None, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)) as web:
        web.request("POST" if body else "GET", path, body, headers)
        response = web.getresponse()
        return response.status, response.read().decode(errors="replace"), response.headers


def greet(server, host, origin=None):
    """Open Streamlit's websocket on loopback, under this name, and close it."""
    line = socket.create_connection(("127.0.0.1", server.port))
    with connect(f"ws://{host}/_stcore/stream", sock=line, origin=origin, open_timeout=60):
        pass


@pytest.mark.parametrize("host", ["localhost:8501", "127.0.0.1", "[::1]:9", "LAB.example.:443"])
def test_numbers_localhost_and_given_names_are_answered(server, host):
    assert fetch(server, TABLE, Host=host)[0] == 200
    greet(server, host, f"http://{host}")


@pytest.mark.parametrize("host", ["other.example", "127.0.0.1.other.example", "a.lab.example"])
def test_any_other_name_is_refused_on_every_route(server, host):
    for path in ("/", "/descent", TABLE, "/class", "/_stcore/health", "/lab/0/stage.js"):
        status, text, _headers = fetch(server, path, Host=host)
        assert (status, text.split("with: ")[-1]) == (403, f"linreg-lab --allow-host {host}")
    with pytest.raises(InvalidStatus, match="403"):
        greet(server, host)


@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_another_origin_is_refused_with_no_look_up(server, looked_up, origin):
    with pytest.raises(InvalidStatus, match="403"):
        greet(server, f"127.0.0.1:{server.port}", origin)
    for path in ("/lab/answer", "/lab/upload"):
        assert fetch(server, path, "{}", Origin=origin)[0] == 403
    greet(server, f"127.0.0.1:{server.port}", "https://lab.example")  # by a proxy
    assert not looked_up.exists()


def test_300_visitors_get_in_from_a_limit_of_256_open_files(server):
    with ExitStack() as visitors:
        for _ in range(300):
            visitors.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert fetch(server, "/descent")[0] == 200


def test_an_unknown_path_lists_the_pages(server):
    status, text, _headers = fetch(server, "/no/such<b>page")
    assert (status, "<b>" in text) == (404, False)
    assert '<a href="../descent">Gradient descent</a>' in text
    assert fetch(server, "/Descent/?alpha=2")[2]["Location"] == "../descent?alpha=2"
    assert fetch(server, "/_stcore/metrics")[0] == fetch(server, "/lab/0/absent.js")[0] == 404


def test_a_bad_request_or_download_says_why(server):
    assert fetch(server, "/lab/answer", "nonsense")[0] == 400
    assert fetch(server, "/lab/answer", json.dumps({"id": "a" * 13_000_000}))[0] == 413
    status, text, _headers = fetch(server, f"{TABLE}&data=gone")
    assert (status, text) == (404, "There is no table called “gone” here.")


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_three_of_the_largest_downloads_at_once_take_under_1200_megabytes(server):
    path = "/lab/download/descent.py?page=polynomial&degree=10&data=generated&m=1000000&seed="

    def lines(seed):
        with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=300)) as web:
            web.request("GET", f"{path}{seed}")
            response = web.getresponse()
            return sum(piece.count(b"\n") for piece in iter(lambda: response.read(2**20), b""))

    with ThreadPoolExecutor() as pool:
        assert all(10**6 < count < 10**6 + 50 for count in pool.map(lines, range(3)))
    peak = Path(f"/proc/{server.pid}/status").read_text().split("VmHWM:")[1].split()[0]
    assert int(peak) < 1_200_000 / 1.024
