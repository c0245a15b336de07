"""One text with the licence of everything that a site hands out."""

import re
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

from linreg_ui.export.site import runtime, sources
from linreg_ui.installed import ROOT

HERE = Path(__file__).parent
LICENCE = re.compile(r"\.dist-info/.*(licen[cs]e|copying)[^/]*$", re.IGNORECASE)


def _ours(name: str) -> bytes:
    """At the top of a checkout, or among an installed wheel's metadata."""
    if (ROOT / name).exists():
        return (ROOT / name).read_bytes()
    files = distribution("linreg-lab").files or ()
    return next(path.read_binary() for path in files if path.name == name)


def _licence_of(package: str) -> bytes:
    files = distribution(package).files or ()
    return next(path.read_binary() for path in files if LICENCE.search(path.as_posix()))


def _terms(package: str) -> bytes:
    """What its metadata says, since not every package carries its licence's text."""
    about = distribution(package).metadata
    names = ("Version", "Author", "Author-email", "License", "License-Expression")
    return "".join(f"{name}: {about[name]}\n" for name in names if name in about).encode()


def notices(python_files: Mapping[str, bytes]) -> bytes:
    texts = {
        "Linreg Lab": _ours("LICENSE"),
        "The built-in tables": _ours("THIRD_PARTY.md"),
        "plotly.js, from the plotly package": _licence_of("plotly"),
        f"Pyodide {runtime.PYODIDE}, unchanged. Its source: https://github.com/pyodide/pyodide": (
            HERE / "licences" / "MPL-2.0.txt"
        ).read_bytes(),
        "Python": (HERE / "licences" / "Python.txt").read_bytes(),
    }
    texts |= {package: _terms(package) for package in sources.PURE_PYTHON}
    texts |= {name: text for name, text in python_files.items() if LICENCE.search(name)}
    rule = "=" * 79
    parts = (f"{rule}\n{name}\n{rule}\n\n{text.decode()}\n" for name, text in texts.items())
    return "\n".join(parts).encode("utf-8-sig")  # the mark stands in for a charset header
