"""Plotly figures as plain dictionaries, which cost a hundredth of what graph objects do."""

import html
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.support.numerals import brief
from linreg_ui.stage.scene import Figure

Spec = dict[str, Any]
Span = tuple[float, float]

BANDS = [f"band{ring}" for ring in range(8)]
STRIPES = [
    [(ring + at) / 8, color]
    for ring, band in enumerate(BANDS)
    for at, color in [(0, "contour"), (0.032, band), (0.968, band), (1, "contour")]
]


def short(name: str, most: int = 28) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


def compact(values: ArrayLike) -> np.ndarray:
    """In half the bytes, where seven digits are enough to draw them."""
    array = np.asarray(values, float)
    size, spread = np.nanmax(np.abs(array)), np.nanmax(array) - np.nanmin(array)
    return array.astype(np.float32) if 1e-30 < size < min(10 * spread, 1e30) else array


def padded(low: float, high: float, share: float = 0.08) -> Span:
    """A range with a margin. It has some width even where all values are equal."""
    size = max(abs(low), abs(high))
    margin = (high - low) * share if high - low > 1e-13 * size else size / 2 or 1
    return float(low - margin), float(high + margin)


def axis(title: str, span: Span, log: bool = False, **more: object) -> Spec:
    """Plotly reads text as HTML. Users' words reach it only here, and are escaped."""
    return {
        "title": {"text": html.escape(short(title, 44), quote=False), "font": {"size": 13}},
        "range": [float(np.log10(end) if log else end) for end in span],
        "type": "log" if log else "linear",
        "gridcolor": "grid",
        "linecolor": "contour",
        "zeroline": False,
        "ticks": "",
        "exponentformat": "power",
        "minexponent": 5,
        "separatethousands": True,
        "nticks": 6,  # whatever the size, so that web/ticks.js can tell which they will be
        **more,
    }


def _figure(traces: Sequence[Spec], **layout: object) -> Figure:
    common = {
        "font": {"size": 12, "color": "muted"},
        "paper_bgcolor": "paper",
        "plot_bgcolor": "paper",
        "showlegend": False,
        "hoverlabel": {"bgcolor": "paper", "font": {"color": "ink"}},
    }
    return {"data": list(traces), "layout": common | layout}


def plane(x: Spec, y: Spec, traces: Sequence[Spec] = (), equal: bool = False) -> Figure:
    x, y = (
        spec | {"automargin": side, "title": spec["title"] | {"standoff": 5}}
        for spec, side in ((x, "bottom"), (y, "left"))
    )
    return _figure(
        traces or [dots([])],
        xaxis=x,
        yaxis=y | ({"scaleanchor": "x"} if equal else {}),
        margin={"l": 8, "r": 12, "t": 8, "b": 42},
    )


def round_ticks(span: Span) -> list[tuple[float, str]]:
    """Two to five multiples of 1, 2 or 5 times a power of ten, each with its text."""
    low, high = span
    steps = 10 ** np.floor(np.log10(high - low)) * np.array([5, 2, 1, 0.5, 0.2])
    step = next(step for step in steps if (high - low) / step >= 2)
    values = step * np.arange(np.ceil(low / step), np.floor(high / step) + 1) + 0.0
    digits = max(6, 2 + int(np.log10(np.abs(values).max() / step)))
    plain = step >= 1 and np.abs(values).max() < 1e7
    return [(v, (f"{v:,.0f}" if plain else brief(v, digits)).replace("-", "−")) for v in values]


def space(
    titles: Iterable[str], spans: Sequence[Span], traces: Sequence[Spec], eye: Sequence[float]
) -> Figure:
    """The stage writes the axes' words: Plotly's lie at a slant, and take most of its time."""
    rulers = []
    scene: Spec = {}
    for letter, title, (low, high) in zip("xyz", titles, spans, strict=True):
        ticks = round_ticks((low, high))
        rulers.append({"title": short(title), "range": [low, high], "ticks": ticks})
        # WebGL keeps seven digits, too few for a timestamp, so it counts from the axis's start.
        traces = [trace | {letter: compact(trace[letter] - low)} for trace in traces]
        lines: Spec = {"tickvals": [at - low for at, _text in ticks], "ticktext": [""] * len(ticks)}
        scene[f"{letter}axis"] = axis("", (0, high - low), showspikes=False, gridwidth=2, **lines)
    scene |= {
        "aspectmode": "manual",
        "aspectratio": {"x": 1, "y": 1, "z": 0.75},
        "camera": {
            "eye": dict(zip("xyz", map(float, eye), strict=True)),
            "center": {"x": 0, "y": 0, "z": -0.17},
            "up": {"x": 0, "y": 0, "z": 1},
        },
        "hovermode": False,
    }
    return _figure(traces, scene=scene, meta=rulers, margin={"l": 0, "r": 0, "t": 0, "b": 0})


def dots(points: ArrayLike, color: str = "data", symbol: str = "circle") -> Spec:
    x, y = np.reshape(points, (-1, 2)).T
    size = 8 if len(x) < 100 else 5
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "marker": {"color": color, "size": size, "symbol": symbol},
        "hovertemplate": "(%{x:.6~g}, %{y:.6~g})<extra></extra>",
    }


def curve(x: ArrayLike, y: ArrayLike, color: str, width: float = 2.5, **more: object) -> Spec:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": compact(x),
        "y": compact(y),
        "line": {"color": color, "width": width, "simplify": False},
        "hoverinfo": "skip",
        **more,
    }


def patch(outline: np.ndarray, color: str, width: float, fill: str) -> Spec:
    return curve(outline[:, 0], outline[:, 1], color, width, fill="toself", fillcolor=fill)


def surface(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> Spec:
    """Over a grid of points. Plotly draws a striped mesh four times sooner than its own surface."""
    corner, across = np.arange(z.size).reshape(z.shape)[:-1, :-1].ravel(), z.shape[1]
    depth = np.sqrt((z - z.min()) / (np.ptp(z) or 1)).ravel()  # spaces a bowl's rings evenly
    cells = [(0, across + 1), (1, across), (across, 1)]  # two triangles each
    i, j, k = (np.append(corner + a, corner + b).astype(np.float32) for a, b in cells)
    return {
        "type": "mesh3d",
        **{"x": x.ravel(), "y": y.ravel(), "z": z.ravel(), "i": i, "j": j, "k": k},
        "meta": {"across": across, "bands": BANDS},  # for the draft
        "intensity": depth.astype(np.float32),
        "cmin": 0,
        "cmax": 1,
        "colorscale": STRIPES,
        "showscale": False,
        "hoverinfo": "skip",
        "lighting": {"ambient": 1, "diffuse": 0, "specular": 0},
    }
