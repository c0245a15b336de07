import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote
from urllib.request import Request, urlopen

import pytest

from benchmarks.harness import serve
from linreg_core.messages import DataError
from linreg_ui.host.uploads import HEADER, Queue
from linreg_ui.host.visitors import COOKIE
from tests.tables.test_table_awkward import FOLDER
from tests.ui.data.visits import long_csv

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")

# The system ends this process if it writes 4 KB to any file, even one that has no name.
NO_DISK = """
import os, resource, runpy, signal, sys
sys.dont_write_bytecode = True
os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
"""


@pytest.fixture(scope="module")
def post():
    script = NO_DISK + "runpy.run_module('linreg_ui.host.command', run_name='__main__')"
    with serve([sys.executable, "-c", script, "--no-browser", "--port"]) as server:

        def send(body, listed=None, cookie="secret"):
            listed = [["table", len(body)]] if listed is None else listed
            headers = {HEADER: quote(json.dumps(listed)), "Cookie": f"{COOKIE}={cookie}"}
            with urlopen(Request(f"{server.url}lab/upload", body, headers)) as reply:
                return json.load(reply)

        yield send


def test_an_upload_leaves_nothing_on_disk(post):
    assert post(long_csv(400_000).encode())["read"]
    assert post((FOLDER / "side-block.xlsx").read_bytes())["read"]


def test_that_test_would_catch_a_spooled_file():
    spool = "import tempfile; tempfile.SpooledTemporaryFile(2**20).write(bytes({}))"
    ends = [subprocess.run([sys.executable, "-c", NO_DISK + spool.format(n)]) for n in (9, 2**21)]
    assert [end.returncode == 0 for end in ends] == [True, False]


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        ([["a", 60 * 2**20]], "larger than 50 MB"),
        ([["a", 3]], "did not arrive"),
        ([["a", 30]], "did not arrive"),
        ([["a", 4], ["b", 2], ["c", 2]], "one file, or two"),
        ("nonsense", "one file, or two"),
    ],
)
def test_a_body_must_be_as_announced(post, listed, cause):
    assert cause in post(b"1,2\n3,5\n", listed)["refusal"]


def test_without_a_cookie_there_is_nowhere_to_keep_it(post):
    assert "cookies" in post(b"1,2\n3,5\n", cookie="")["refusal"]


def test_the_queue_lets_a_few_in_and_refuses_past_its_length():
    queue, inside, seen = Queue(2, 5), set(), []

    async def visit(name):
        async with queue.turn():
            inside.add(name)
            await asyncio.sleep(0)
            seen.append(len(inside))
            inside.remove(name)

    async def everyone():
        return await asyncio.gather(*map(visit, range(7)), return_exceptions=True)

    with ThreadPoolExecutor() as pool:  # a browser test may have left a loop in this thread
        ends = pool.submit(asyncio.run, everyone()).result()
    refused = [isinstance(end, DataError) for end in ends]
    assert (refused, max(seen)) == ([False] * 5 + [True] * 2, 2)
