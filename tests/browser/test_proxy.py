"""Under a path prefix behind a real nginx, set up as docs/hosting.md says."""

import re
from contextlib import contextmanager

import pytest

from benchmarks.harness import ROOT, free_port, serve
from tests.programs import program

AROUND = """
daemon off; master_process off; pid pid; error_log stderr; events {{}}
http {{
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{ listen 127.0.0.1:{port}; {location} }}
}}
"""


@contextmanager
def nginx(folder, target):
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    location = re.findall(r"```nginx\n(.*?)```", manual, re.S)[0]
    port = free_port()
    location = location.replace("http://127.0.0.1:8501", target)
    (folder / "nginx.conf").write_text(AROUND.format(port=port, location=location))
    # The harness ends the command with a port, which nginx takes here as a comment.
    command = ["sh", "-c", f'exec {program("nginx")} -e stderr -p "{folder}" -c nginx.conf']
    with serve(command, port=port) as proxy:
        yield f"{proxy.url}courses/ml/"


@pytest.mark.parametrize("stripped", [False, True], ids=["passed on", "taken off by the proxy"])
def test_the_app_works_under_a_prefix(new_tab, tmp_path, stripped):
    with (
        serve(options=[] if stripped else ["--prefix", "/courses/ml"]) as server,
        nginx(tmp_path, server.url if stripped else server.url.rstrip("/")) as url,
    ):
        tab = new_tab(url=url).open("descent?data=cars")  # any request outside `url` is a fault
        tab.page.wait_for_selector("iframe[data-carrying]", state="attached", timeout=60_000)
        tab.go("Your data")
        assert tab.page.url.startswith(f"{url}data")
        table = {"name": "t.csv", "mimeType": "text/csv", "buffer": b"hours,mark\n1,3\n2,5\n4,9\n"}
        tab.page.locator(".upload [type=file]").first.set_input_files(table)
        tab.page.wait_for_url("**data=own*")
        tab.settle().go("Gradient descent").page.reload()
        assert tab.settle().download("The table").decode("utf-8-sig").startswith("hours,mark\n1,3")
        tab.page.goto(f"{url}no/such/page")
        tab.page.get_by_role("link", name="Gradient descent").click()
        tab.page.wait_for_url(f"{url}descent")
        tab.settle().page.goto("about:blank")
        tab.faults[:] = [fault for fault in tab.faults if "404" not in fault]
