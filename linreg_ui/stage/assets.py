"""The files that the stage needs in the browser."""

import gzip
import hashlib
import re
import threading
from functools import cache
from importlib.resources import files
from pathlib import Path

WEB = Path(__file__).parent / "web"
PLOTLY = "plotly.min.js"


@cache
def assets() -> dict[str, Path]:
    ours = {path.name: path for path in sorted(WEB.iterdir()) if path.suffix in (".js", ".css")}
    return ours | {PLOTLY: Path(str(files("plotly") / "package_data" / PLOTLY))}


def content(path: Path) -> bytes:
    """plotly.js loses its two outer arrow functions: for each, a browser parses 4.7 MB again."""
    source = path.read_bytes()
    if path.name != PLOTLY:
        return source
    wrapped = rb"(?s)\(\s*function\(root, .*?Plotly=\(\(\)=>(.*)return Plotly;.*"
    return re.sub(wrapped, rb"var Plotly=(function()\1", source, count=1)


@cache
def folder() -> str:
    """Their address. It changes with their content, so browsers may keep them for good."""
    digest = hashlib.sha256(b"".join(map(content, assets().values())))
    return f"lab/{digest.hexdigest()[:12]}"


COMPRESSED: dict[Path, bytes] = {}
_compressing = threading.Lock()


def compressed(path: Path) -> bytes:
    with _compressing:  # a whole class asks at once, and one compression serves them all
        if path not in COMPRESSED:
            COMPRESSED[path] = gzip.compress(content(path), 6)
    return COMPRESSED[path]
