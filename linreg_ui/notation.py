"""The lecture's h and θ, or the f, w and b of Andrew Ng's current course.

The source is written in θ. `symbols` rewrites our own words, and is never given a user's.
"""

import re
from contextvars import ContextVar

# "w" is for pages with one feature, which do not number their weight.
notation = ContextVar("notation", default="theta")

_IN_WB = {
    "θᵀx": "w·x + b",
    "(θ₀, θ₁)": "(b, {w1})",
    "θ₀": "b",
    "θ₁": "{w1}",
    "θⱼ": "wⱼ",
    "θₙ": "wₙ",
    "J(θ)": "J(w, b)",
    "temp0": "tmp_b",
    "temp1": "tmp_w",
    r"\theta^T x": r"w \cdot x + b",
    r"\theta_0": " b",
    r"\theta_1": " {tex_w1}",
    r"\theta_": " w_",
    r"J(\theta)": "J(w, b)",
    r"\theta": " (b, w)",
}
_NUMBERED = "θ(?=₁[₀-₉]|[₂-₉])"
_HYPOTHESIS = r"(?<![A-Za-z{</\\_-])h(?![A-Za-z0-9}_=-])"
_SYMBOL = re.compile("|".join([_NUMBERED, *map(re.escape, _IN_WB), "θ", _HYPOTHESIS]))


def symbols(text: str) -> str:
    """`text`, plain or TeX, in the visitor's notation."""
    if (chosen := notation.get()) == "theta":
        return text
    first = {"w1": "w", "tex_w1": "w"} if chosen == "w" else {"w1": "w₁", "tex_w1": "w_1"}

    def rewritten(found: re.Match[str]) -> str:
        if found[0] == "θ":
            return "w" if re.match("[₀-₉]", text[found.end() :]) else "(b, w)"
        return _IN_WB.get(found[0], "f").format(**first)

    return _SYMBOL.sub(rewritten, text)
