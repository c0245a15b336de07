"""What the command says and refuses before it serves."""

import os
import socket
import subprocess
import sys

import pytest

from benchmarks.harness import COMMAND, ROOT, free_port
from linreg_ui.host import classroom, command
from linreg_ui.host.visitors import room


def refusal(*words):
    """As on Windows, where a redirected stream is in cp1252."""
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run([*COMMAND, *words], cwd=ROOT, capture_output=True, env=env, timeout=90)
    assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)
    return (result.stdout + result.stderr).decode()


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"cannot use port {port} (Address already in use);" in refusal(str(port))


def test_a_bad_file_gets_one_line_whatever_its_name(tmp_path):
    (tmp_path / "房价.csv").write_text("x,y\n1,2\n2,5\n")
    (tmp_path / "空.csv").touch()
    port = str(free_port())
    said = refusal(port, "--data", tmp_path / "房价.csv", "--data", tmp_path / "空.csv")
    assert "2 rows, as data=房价" in said
    assert "空.csv: " in said
    for option in ("--data", "--lesson"):
        assert "could not be opened" in refusal(port, option, tmp_path / "absent")


@pytest.mark.parametrize(
    ("words", "listens", "names", "joins"),
    [
        ("--classroom", "0.0.0.0", None, "http://10.1.2.3:8501"),
        ("--classroom 127.0.0.1", "127.0.0.1", None, "http://127.0.0.1:8501"),
        (
            "--classroom pc.example --prefix /ml/",
            "0.0.0.0",
            ["pc.example"],
            "http://pc.example:8501/ml",
        ),
    ],
)
def test_a_classroom_listens_and_answers_as_its_address_asks(
    monkeypatch, capsys, words, listens, names, joins
):
    options = {}
    monkeypatch.setattr(sys, "argv", ["linreg-lab", "--no-browser", *words.split()])
    monkeypatch.setattr(command, "_check_port", lambda *_given: None)
    monkeypatch.setattr(command, "_own_address", lambda: "10.1.2.3")
    monkeypatch.setattr(command, "_run_streamlit", options.update)
    monkeypatch.setattr(classroom, "open_class", lambda *_given: "lead")
    monkeypatch.setattr(room, "join", None)
    command.main()
    assert (options["server.address"], options["server.corsAllowedOrigins"]) == (listens, names)
    assert f"The class joins at {joins}/class" in capsys.readouterr().out
