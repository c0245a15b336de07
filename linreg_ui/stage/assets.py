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
    """The largest comes first, as it should in a page."""
    ours = {path.name: path for path in sorted(WEB.iterdir()) if path.suffix in (".js", ".css")}
    return {PLOTLY: Path(str(files("plotly") / "package_data" / PLOTLY))} | ours


def content(path: Path) -> bytes:
    """plotly.js loses its two outer functions, for each of which a browser parses 4.7 MB again."""
    source = path.read_bytes()
    if path.name != PLOTLY:
        return source
    opening = rb"\(\s*function\(root, .*?Plotly=\(\(\)=>\{"
    wrapped = opening + rb"(.*)return (\w+\(\));\}\)\(\);(.*)window\.Plotly =.*"
    return re.sub(wrapped, rb"\1window.Plotly=\2;\3", source, count=1, flags=re.DOTALL)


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
