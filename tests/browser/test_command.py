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

from benchmarks.harness import ROOT, serve


def addresses(server):
    return {c.laddr.ip for c in psutil.Process(server.pid).net_connections() if not c.raddr}


def test_streamlit_run_serves_as_the_command_does_from_any_folder(new_tab, tmp_path):
    command = [sys.executable, "-m", "streamlit", "run", ROOT / "app.py", "--server.headless=true"]
    with serve([*command, "--server.baseUrlPath=ml", "--server.port"], cwd=tmp_path) as server:
        assert addresses(server) == {"127.0.0.1"}
        tab = new_tab(url=f"{server.url}ml/").open("descent?alpha=3")
        assert "Diverges" in tab.text()
        assert b"alpha = 3.0" in tab.download("NumPy script")
        tab.page.wait_for_selector("iframe[data-carrying]", state="attached", timeout=60_000)
        assert tab.page.request.get(tab.url, headers={"Host": "other.example"}).status == 403
        assert tab.page.request.get(server.url).url == tab.url
        tab.page.goto("about:blank")


def test_a_classroom_offers_its_table_and_a_qr_code(new_tab, tmp_path):
    (tmp_path / "week 1.csv").write_text("hours,mark\n1,3\n2,5\n4,9\n")
    options = ["--classroom", "127.0.0.1", "--data", str(tmp_path / "week 1.csv")]
    with serve(options=options, env=os.environ | {"XDG_STATE_HOME": str(tmp_path)}) as server:
        assert addresses(server) == {"127.0.0.1"}
        tab = new_tab(url=server.url).open("descent?data=week+1")
        assert "hours" in tab.text("[data-panel]")
        tab.menu("share")
        picture = tab.click("Join by QR code").page.locator("dialog img")
        expected = io.BytesIO()
        code = segno.make_qr(f"{server.url}class")
        code.save(expected, kind="svg", light="white", omitsize=True)
        sent = tab.page.request.get(picture.evaluate("(img) => img.src"))
        assert sent.body() == expected.getvalue()
        tab.page.goto("about:blank")


@pytest.mark.skipif(os.environ.get("CI") != "true", reason="builds a wheel; set CI=true to run it")
def test_the_wheel_runs_outside_the_checkout(new_tab, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", tmp_path, ROOT], check=True)
    wheel = next(tmp_path.glob("*.whl"))
    names = zipfile.ZipFile(wheel).namelist()
    tops = {name.split("/")[0] for name in names if "dist-info" not in name}
    assert tops == {"linreg_core", "linreg_tables", "linreg_ui"}
    assert any(name.endswith("licenses/THIRD_PARTY.md") for name in names)

    # A fresh environment for the wheel, which borrows only the dependencies from this one.
    home = tmp_path / "env"
    subprocess.run([sys.executable, "-m", "venv", home], check=True)
    subprocess.run([home / "bin/pip", "install", "--quiet", "--no-deps", wheel], check=True)
    next(home.glob("lib/*/site-packages")).joinpath("more.pth").write_text(
        sysconfig.get_path("purelib")
    )
    (tmp_path / "pages").mkdir()  # a student's own, which must not be taken for ours
    (tmp_path / "pages/__init__.py").write_text("raise SystemExit(1)")
    cell = "from linreg_ui import show; print(len(show('descent')._repr_html_()))"
    assert int(subprocess.check_output([home / "bin/python", "-c", cell], cwd=tmp_path)) > 10**5

    command = home / "bin/linreg-lab"
    assert subprocess.check_output([command, "--version"], text=True).split()[1] in wheel.name
    with serve([command, "--no-browser", "--port"], cwd=tmp_path) as server:
        tab = new_tab(url=server.url).open("descent?lang=zh")
        assert "已收敛" in tab.text()
        tab.page.wait_for_selector("iframe[data-carrying]", state="attached", timeout=60_000)
        tab.page.goto("about:blank")
