"""A view as one HTML file that needs no server and no network."""

import base64
import gzip
import html
import json
from dataclasses import replace

from linreg_core.scaling import SCALINGS
from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _, language
from linreg_ui.stage import Scene, Slider
from linreg_ui.stage.assets import PLOTLY, assets, compressed
from linreg_ui.stage.chrome import chrome
from linreg_ui.stage.encode import encode
from linreg_ui.settings import View
from linreg_ui.topics import Topic

PAGE = """\
<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title} · Linreg Lab</title>
<link rel="icon" href="data:,">
<style>
body {{ margin: 0.5rem 1rem 0; background: light-dark(#fff, #0e1117); }}
footer {{ font: 12px system-ui; }}
.presenting footer {{ display: none; }}
{styles}
</style>
<script type="importmap">{modules}</script>
<main></main>
<footer>Linreg Lab (MIT) · plotly.js (MIT) · {source}</footer>
<script type="module">import {{ start }} from "stage/offline.js"; start({stored});</script>
</html>
"""


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _modules() -> str:
    """A data: address has no folder, so modules find each other through an import map."""
    sources = {
        f"stage/{name}": path.read_bytes().replace(b'from "./', b'from "stage/')
        for name, path in assets().items()
        if name.endswith(".js") and name not in (PLOTLY, "online.js", "warm-up.js")
    }
    addresses = {name: f"data:text/javascript;base64,{_base64(s)}" for name, s in sources.items()}
    return json.dumps({"imports": addresses})


def _styles() -> str:
    names = [name for name in assets() if name.endswith(".css") and name != "streamlit.css"]
    return "".join(assets()[name].read_text("utf-8") for name in names)


def _pack(scene: Scene) -> str:
    scene = replace(scene, hint=_("Drag the sliders. This copy works with no server."))
    return _base64(gzip.compress(encode(scene, chrome(scene.notices, False), offline=True), 1))


def offline_page(topic: Topic, view: View, table: Dataset) -> bytes:
    view = replace(view, exported=True)
    scene = topic.scene(view, table)
    sliders = {item.key: item.value for item in scene.side if isinstance(item, Slider)}
    first = str(sliders.get("scaling", ""))
    scenes = {first: _pack(scene)}
    if first:
        same_alpha = replace(view, alpha=float(str(sliders["alpha"])), blend=None)
        for scaling in set(SCALINGS) - {first}:
            scenes[scaling] = _pack(topic.scene(replace(same_alpha, scaling=scaling), table))
    plotly = _base64(compressed(assets()[PLOTLY]))
    return PAGE.format(
        language=language.get(),
        title=html.escape(scene.title),
        styles=_styles(),
        modules=_modules(),
        source=html.escape(_(table.source) if table.source else ""),
        stored=json.dumps({"plotly": plotly, "key": "scaling", "first": first, "scenes": scenes}),
    ).encode()
