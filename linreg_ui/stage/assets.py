"""The files that the stage needs in the browser, and what any page that holds it starts with."""

import gzip
import hashlib
import re
import threading
from functools import cache
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

WEB = Path(__file__).parent / "web"
PLOTLY = "plotly.min.js"

_ICON = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'>"
    "<rect width='32' height='32' rx='7' fill='#0668b3'/>"
    "<path d='M5 25 27 7' stroke='#fff' stroke-width='3' stroke-linecap='round'/>"
    "<g fill='#ffab38'><circle cx='9' cy='14' r='3'/><circle cx='17' cy='23' r='3'/>"
    "<circle cx='25' cy='16' r='3'/></g></svg>"
)
HEAD = (
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta name="color-scheme" content="light dark">'
    f'<link rel="icon" href="data:image/svg+xml,{quote(_ICON)}">'
)


def browser_check() -> str:
    """For the top of <body>: a sentence that only a browser below our floor shows.

    No scene may ever come there, so it is in both languages, and in the oldest JavaScript.
    """
    sentence = (
        "Linreg Lab needs JavaScript and a newer browser: iOS or Safari 17, Chrome 112, or "
        "Firefox 115. Linreg Lab 需要 JavaScript 和较新的浏览器：iOS 或 Safari 17、Chrome 112 "
        "或 Firefox 115。"
    )
    # Safari 16.4, Chrome 111 and Firefox 115 were the first to have all three.
    new_enough = (
        'window.CSS && CSS.supports("color", "color-mix(in srgb, red, red)") '
        "&& [].toSorted && window.DecompressionStream"
    )
    return (
        f'<p id="old-browser" role="alert" style="margin: 1em">{sentence}</p>'
        f'<script>if ({new_enough}) document.getElementById("old-browser").remove()</script>'
    )


@cache
def assets() -> dict[str, Path]:
    """The largest comes first, as it should in a page."""
    ours = {path.name: path for path in sorted(WEB.iterdir()) if path.suffix in (".js", ".css")}
    return {PLOTLY: Path(str(files("plotly") / "package_data" / PLOTLY))} | ours


def modules(first: str) -> list[str]:
    """This module and all that must be here before it runs. Widgets come when they are shown."""
    found = [first]
    for name in found:
        imported = re.findall(
            r'(?:from|^import) "\./(.+?)";', (WEB / name).read_text("utf-8"), re.M
        )
        found += [other for other in dict.fromkeys(imported) if other not in found]
    return found


@cache
def folder() -> str:
    """Their address. It changes with their content, so browsers may keep them for good."""
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, assets().values())))
    return f"lab/{digest.hexdigest()[:12]}"


COMPRESSED: dict[Path, bytes] = {}
_compressing: dict[Path, threading.Lock] = {}


def compressed(path: Path) -> bytes:
    # A whole class asks at once, and one compression serves them all.
    with _compressing.setdefault(path, threading.Lock()):
        if path not in COMPRESSED:
            COMPRESSED[path] = gzip.compress(path.read_bytes(), 6)
    return COMPRESSED[path]
