"""A page that unpacks the stage by itself, for the hosts that have no server of ours."""

import gzip
import html
import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from linreg_ui.stage.assets import HEAD, WEB, browser_check

OWN_WEB = Path(__file__).parent / "web"
SERVER_ONLY = ("streamlit", "streamlit-frame", "carrier")

PAGE = """\
<!doctype html>
<html lang="{language}">
{head}
<title>{title}</title>
<style>{style}</style>
<body>
{browser_check}
<p id="status" role="status"></p>
<footer>{footer}</footer>
<script>
{boot}
if (!document.getElementById("old-browser")) boot({manifest});
</script>
</html>
"""


def pack(content: bytes, level: int = 9) -> bytes:
    """The same content gives the same bytes, so that a file can be named by them."""
    return gzip.compress(content, level, mtime=0)


@cache
def packed_stage() -> bytes:
    """Every module and style. With no folder to share, modules meet through an import map."""

    def texts(ending: str) -> dict[str, str]:
        paths = sorted(WEB.glob(f"*{ending}"))
        return {
            path.name: path.read_text("utf-8") for path in paths if path.stem not in SERVER_ONLY
        }

    modules = {
        f"stage/{name}": re.sub(r"""(from |import\()(["`])\./""", r"\1\2stage/", source)
        for name, source in texts(".js").items()
    }
    whole = {"modules": modules, "styles": "".join(texts(".css").values())}
    return pack(json.dumps(whole, ensure_ascii=False).encode())


def page(manifest: Mapping[str, object], title: str, language: str, footer: str) -> bytes:
    """`manifest` is a `Manifest` of web/packed.d.ts. `footer` is HTML."""
    return PAGE.format(
        language=language,
        title=html.escape(title),
        style=(OWN_WEB / "page.css").read_text("utf-8"),
        head=HEAD,
        browser_check=browser_check(),
        footer=footer,
        boot=(OWN_WEB / "boot.js").read_text("utf-8"),
        manifest=json.dumps(manifest).replace("<", "\\u003c"),
    ).encode(errors="replace")
