"""Plotly figures as plain dictionaries, which cost a hundredth of what graph objects do."""

import html
import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_ui.stage.scene import Figure

Spec = dict[str, Any]
Span = tuple[float, float]

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def sub(symbol: str, j: int) -> str:
    return symbol + str(j).translate(SUBSCRIPTS)


def brief(value: float, digits: int = 6) -> str:
    """A number as the stage writes it."""
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value:.{digits}g}")


def short(name: str, most: int = 28) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


def padded(low: float, high: float, share: float = 0.08) -> Span:
    """A range with a margin. It has some width even where all values are equal."""
    size = max(abs(low), abs(high))
    margin = (high - low) * share if high - low > 1e-13 * size else size / 2 or 1
    return float(low - margin), float(high + margin)


def _log_ticks(span: Span) -> Spec:
    decades = float(np.ptp(np.log10(span)))
    if decades < 2:  # D2 adds ticks at 2 and 5
        return {"dtick": "D2", "minorloglabels": "complete", "tickformat": "~g"}
    return {"dtick": max(1, round(decades / 5))}


def axis(title: str, span: Span, log: bool = False, **more: object) -> Spec:
    """Plotly reads text as HTML. Users' words reach a figure only here, and are escaped."""
    return {
        "title": {"text": html.escape(short(title, 44), quote=False), "font": {"size": 13}},
        "range": [float(np.log10(end) if log else end) for end in span],
        "type": "log" if log else "linear",
        "gridcolor": "grid",
        "linecolor": "contour",
        "zeroline": False,
        "exponentformat": "power",
        "minexponent": 5,
        **(_log_ticks(span) if log else {}),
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
    x, y = (a | {"automargin": True, "title": a["title"] | {"standoff": 5}} for a in (x, y))
    return _figure(
        traces or [dots([])],
        xaxis=x,
        yaxis=y | ({"scaleanchor": "x"} if equal else {}),
        margin={"l": 58, "r": 12, "t": 6, "b": 40},
    )


def space(axes: Iterable[Spec], traces: Sequence[Spec], eye: Sequence[float]) -> Figure:
    x, y, z = axes
    walls = {"showbackground": False, "showspikes": False, "nticks": 4, "tickfont": {"size": 12}}
    scene = {
        "xaxis": x | walls,
        "yaxis": y | walls,
        "zaxis": z | walls,
        "aspectmode": "manual",
        "aspectratio": {"x": 1, "y": 1, "z": 0.75},
        "camera": {
            "eye": dict(zip("xyz", map(float, eye), strict=True)),
            "center": {"x": 0, "y": 0, "z": -0.17},
            "up": {"x": 0, "y": 0, "z": 1},
        },
        "hovermode": False,
    }
    return _figure(traces, scene=scene, margin={"l": 0, "r": 0, "t": 0, "b": 0})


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
        "x": np.asarray(x),
        "y": np.asarray(y),
        "line": {"color": color, "width": width, "simplify": False},
        "hoverinfo": "skip",
        **more,
    }


def patch(outline: np.ndarray, color: str, width: float, fill: str) -> Spec:
    return curve(outline[:, 0], outline[:, 1], color, width, fill="toself", fillcolor=fill)


def surface(x: ArrayLike, y: ArrayLike, z: np.ndarray) -> Spec:
    low, high = padded(z.min(), z.max(), 0)
    rings = {"start": low, "end": high, "size": (high - low) / 8, "color": "contour"}
    return {
        "type": "surface",
        "x": np.asarray(x),
        "y": np.asarray(y),
        "z": z,
        "colorscale": [[0, "deep"], [1, "shallow"]],
        "showscale": False,
        "hoverinfo": "skip",
        "lighting": {"ambient": 0.92, "diffuse": 0.2, "specular": 0},
        "contours": {"z": {"show": True, **rings}},
    }
