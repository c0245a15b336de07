"""The files that the stage needs in the browser."""

import gzip
import hashlib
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


@cache
def folder() -> str:
    """Their address. It changes with their content, so browsers may keep them for good."""
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, assets().values())))
    return f"lab/{digest.hexdigest()[:12]}"


COMPRESSED: dict[Path, bytes] = {}
_compressing = threading.Lock()


def compressed(path: Path) -> bytes:
    with _compressing:  # a whole class asks at once, and one compression serves them all
        if path not in COMPRESSED:
            COMPRESSED[path] = gzip.compress(path.read_bytes(), 6)
    return COMPRESSED[path]
