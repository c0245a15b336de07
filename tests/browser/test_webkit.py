"""Safari's engine, whose limits Chromium hides. Debian's WebKitGTK is driven by WebDriver."""

import http.client
import json
import os
import subprocess
from contextlib import closing, contextmanager, suppress

import pytest

from benchmarks.harness import serve
from tests.programs import program

HELPERS = """
const find = (selector) => document.querySelector(selector);
const rest = (ms) => new Promise((resume) => setTimeout(resume, ms));
const until = async (test) => { while (!test()) await rest(5); };
const settled = () => until(() => find(".stage[aria-busy=false] .js-plotly-plot"));
window.faults ??= (addEventListener("error", (event) => faults.push(event.message)), []);
"""


@contextmanager
def display():
    words = [program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1280x800x24"]
    with subprocess.Popen([*words, "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


class WebKit:
    def __init__(self, port):
        self.port, self.session = port, "/session"
        wanted = {"pageLoadStrategy": "none", "timeouts": {"script": 90_000}}
        self.session += "/" + self.call("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def call(self, path, method="POST", **body):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as web:
            web.request(method, self.session + path, json.dumps(body) if body else None)
            response = web.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise RuntimeError(value)
        return value

    def open(self, url):
        self.call("/url", url=url)
        for _ in range(2000):
            with suppress(RuntimeError):  # the old page may go while it is being asked
                if self.call("/execute/sync", script="return location.href", args=[]) == url:
                    return
        pytest.fail(f"{url} never opened")

    def run(self, script):
        return self.call(
            "/execute/sync", script=f"return (async () => {{{HELPERS}{script}}})()", args=[]
        )


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    driver = program("WebKitWebDriver", "webkit2gtk-driver")
    with display() as screen:
        env = os.environ | {"DISPLAY": screen, "HOME": str(tmp_path_factory.mktemp("webkit"))}
        with serve(["sh", "-c", f'exec {driver} --port="$0"'], env=env) as started:
            browser = WebKit(started.port)
            yield browser
            browser.call("", "DELETE")


def test_a_change_of_topic_while_plotly_loads_is_drawn(webkit, server):
    webkit.open(f"{server.url}cost")
    title, paper, faults = webkit.run(
        """
        await until(() => find(".stage"));
        history.pushState(null, "", "descent");
        dispatchEvent(new PopStateEvent("popstate"));
        await settled();
        await until(() => find("iframe[data-carrying]"));
        return [find("h1").innerText, getComputedStyle(find(".stage")).backgroundColor, faults];
        """
    )
    assert (title, paper, faults) == ("Gradient descent", "rgb(255, 255, 255)", [])


def test_a_held_arrow_key_does_not_stop_the_stage(webkit, server):
    webkit.open(f"{server.url}descent?alpha=0.1")
    webkit.run("await settled(); find('[data-key=alpha] [type=range]').focus();")
    right, left = (
        [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")] for key in "\ue014\ue012"
    )
    # WebKit throws at the 101st change of address. These end three stops above α = 0.1.
    presses = (right + left) * 70 + right * 3
    webkit.call("/actions", actions=[{"type": "key", "id": "keys", "actions": presses}])
    faults = webkit.run(
        "await until(() => location.search.includes('alpha=0.13')); await settled(); return faults;"
    )
    assert faults == []
