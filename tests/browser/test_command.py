"""The ways to start the app, each as its user would."""

import io
import os
import subprocess
import sys
import sysconfig
import zipfile

import psutil
import pytest
import segno

from benchmarks.harness import COMMAND, ROOT, serve


def addresses(server):
    return {c.laddr.ip for c in psutil.Process(server.pid).net_connections() if not c.raddr}


def test_streamlit_run_serves_a_deep_link_on_loopback_only(new_tab):
    command = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true"]
    with serve([*command, "--server.port"]) as server:
        tab = new_tab(url=server.url).open("descent?alpha=3")
        assert "Diverged" in tab.text(".verdict")
        assert addresses(server) == {"127.0.0.1"}
        assert tab.page.get_by_text("Deploy").count() == 0
        tab.page.goto("about:blank")


def test_a_busy_port_or_a_bad_file_gets_one_line(server, tmp_path):
    (tmp_path / "empty.csv").touch()
    assert addresses(server) == {"127.0.0.1"}
    for words, cause in [
        ([str(server.port)], "cannot use port"),
        (["65001", "--data", tmp_path / "empty.csv"], "no rows"),
        (["65001", "--data", tmp_path / "absent.csv"], "could not be opened"),
    ]:
        result = subprocess.run([*COMMAND, *words], cwd=ROOT, capture_output=True, text=True)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1)
        assert cause in result.stderr


def test_a_classroom_offers_its_table_and_a_qr_code(new_tab, tmp_path):
    (tmp_path / "week 1.csv").write_text("hours,mark\n1,3\n2,5\n4,9\n")
    options = ["--classroom", "127.0.0.1", "--data", str(tmp_path / "week 1.csv")]
    with serve(options=options) as server:
        assert addresses(server) == {"0.0.0.0"}
        tab = new_tab(url=server.url).open("descent?data=week+1&present=1")
        assert [row[2] for row in tab.thetas()[:2]] == [1, 2]
        picture = tab.click("Join by QR code").page.locator("dialog img")
        expected = io.BytesIO()
        code = segno.make_qr(f"{server.url}descent?data=week+1")
        code.save(expected, kind="svg", light="white", omitsize=True)
        assert (
            tab.page.request.get(picture.evaluate("(img) => img.src")).body() == expected.getvalue()
        )
        tab.page.goto("about:blank")


@pytest.mark.skipif(os.environ.get("CI") != "true", reason="builds a wheel; set CI=true to run it")
def test_the_wheel_runs_outside_the_checkout(new_tab, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", tmp_path, ROOT], check=True)
    wheel = next(tmp_path.glob("*.whl"))
    tops = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {top for top in tops if "dist-info" not in top} == {"linreg_core", "linreg_ui"}

    # A fresh environment for the wheel, which borrows only the dependencies from this one.
    home = tmp_path / "env"
    subprocess.run([sys.executable, "-m", "venv", home], check=True)
    subprocess.run([home / "bin/pip", "install", "--quiet", "--no-deps", wheel], check=True)
    next(home.glob("lib/*/site-packages")).joinpath("more.pth").write_text(
        sysconfig.get_path("purelib")
    )
    command = home / "bin/linreg-lab"
    assert subprocess.check_output([command, "--version"], text=True).split()[1] in wheel.name
    with serve([command, "--no-browser", "--port"], cwd=tmp_path) as server:
        tab = new_tab(url=server.url).open("?beat=10&lang=zh")
        assert "已收敛" in tab.text(".verdict")
        assert tab.page.get_by_text("Deploy").count() == 0
        tab.page.goto("about:blank")
