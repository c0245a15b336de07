"""The example notebook, run by a real JupyterLab and exported by nbconvert."""

import os
import secrets
import sys

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from benchmarks.harness import ROOT, serve, settle, slider

SECOND_VIEW = 'show("hypothesis", x, y, height=420);'
JUPYTER = (sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--port")
QUIET = (
    "--ip=127.0.0.1",
    "--log-level=ERROR",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--LabApp.expose_app_in_browser=True",
)


def views(page):
    expect(page.locator("iframe[srcdoc]")).to_have_count(2, timeout=90_000)
    frames = []
    for frame in page.locator("iframe[srcdoc]").all():
        frame.scroll_into_view_if_needed()
        frames.append(frame.element_handle().content_frame())
        frames[-1].wait_for_selector(".main-svg")
        settle(frames[-1])
    return frames


def check_both_are_live_and_apart(page):
    descent, line = views(page)
    said = line.locator(".screen").inner_text()
    step = slider(descent, "Step")
    expect(step).to_have_attribute("aria-valuetext", "20")
    descent.locator("h1").click()
    page.keyboard.press("ArrowLeft")
    expect(step).to_have_attribute("aria-valuetext", "19")
    assert line.locator(".screen").inner_text() == said
    return descent


@pytest.fixture
def jupyter(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "descent.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell(SECOND_VIEW))
    nbformat.write(notebook, tmp_path / "descent.ipynb")
    token = secrets.token_hex()
    own = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    env = os.environ | own | {"PYTHONPATH": str(ROOT), "JUPYTER_TOKEN": token}
    with serve(JUPYTER, QUIET, cwd=tmp_path, env=env) as server:
        yield f"{server.url}lab/tree/descent.ipynb?token={token}"


def test_the_example_runs_in_jupyterlab_and_still_works_as_html(browser, jupyter, tmp_path):
    with browser.new_context(viewport={"width": 1400, "height": 2600}) as context:
        page = context.new_page()
        page.set_default_timeout(90_000)
        page.goto(jupyter)
        panel = "window.jupyterapp?.shell.currentWidget"
        page.wait_for_function(f"{panel}?.sessionContext?.session?.kernel?.status === 'idle'")
        page.evaluate(
            "async () => void (await jupyterapp.commands.execute('notebook:run-all-cells'))"
        )
        descent = check_both_are_live_and_apart(page)
        printed = " ".join(page.locator(".jp-OutputArea-output pre").all_inner_texts())
        assert "sequential:" in printed
        assert "correct:" in printed

        # In the notebook B adds a cell, and the view must neither hear keys nor pass its own on.
        cells = f"{panel}.model.cells.length"
        count = page.evaluate(cells)
        page.keyboard.press("b")
        assert page.evaluate(cells) == count
        page.locator(".jp-InputPrompt", has_text="[1]").click()
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("b")
        page.wait_for_function(f"{cells} === {count + 1}")
        expect(slider(descent, "Step")).to_have_attribute("aria-valuetext", "19")
        page.evaluate(f"{panel}.context.save()")
        page.evaluate(f"{panel}.sessionContext.shutdown()")

    # nbconvert's own template would fetch MathJax and require.js, which the views do not need.
    exported, _resources = HTMLExporter(mathjax_url="", require_js_url="").from_filename(
        str(tmp_path / "descent.ipynb")
    )
    (tmp_path / "descent.html").write_text(exported, "utf-8")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "descent.html").as_uri())
        check_both_are_live_and_apart(page)
