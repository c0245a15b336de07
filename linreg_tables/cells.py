"""The ways in which a cell can spell a number, a unit, or the lack of a value.

The patterns keep to what Python's and Arrow's regular expressions have in common. This module
is pure Python, so the grid of cells can use it where there is no pandas.
"""

import math
import re
from collections.abc import Iterable

from linreg_core.messages import DataError

# Stands for the point in a workbook's own numbers, which no choice of decimal mark may change.
SURE_POINT = "\x02"
OTHER_MARK = {".": ",", ",": "."}

CURRENCY = r"(?:US|[ACR])?\$|[€£¥￥₹₽₩₺₪₫฿]|USD|EUR|GBP|CHF"
UNIT = (
    r"[%‰¢]|CNY|RMB|JPY|INR|kr\.?|zł|Kč|руб\.?|万?元|円|°[CF]?|℃|㎡|平米"
    r"|[kcmµμn]?m(?:[²³23]|/s[²2]?|/h)?|[kmµμ]?g|[mµμn]?s|sec|min|h|hrs?|hours|days|years|yrs?"
    r"|in|(?:sq\.? ?)?ft[²2]?|mi|mph|mpg|lbs?|oz|m?[lL]|[kM]?(?:Wh?|Hz|Pa)|[km]?[VJN]|mA|kcal"
)
MISSING = (
    r"(?i)^(?:|n\.?/?a\.?|<na>|[-+]?(?:nan|inf|infinity|∞)|null|none|nil|missing|[-–—?.*]+"
    r"|#[^ 0-9]+[!?]|#DIV/0!|#N/A|#+)$"
)
PLAIN = r"^[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?$"

_LONGEST_NUMBER = 500  # Longer cells are not worth a slow match.
LOOK_ALIKES = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | {
    **dict.fromkeys("−–‐‑", "-"),
    **dict.fromkeys("\xa0\u2009\u202f\u3000", " "),
    "’": "'",
}
TO_ASCII = str.maketrans(LOOK_ALIKES)

YEAR_SUFFIX = " (as year)"


def _dressed(decimal: str) -> str:
    """A number with its thousands separators, signs, accountant's brackets and unit."""
    point, group = f"[{decimal}{SURE_POINT}]", f"[{OTHER_MARK[decimal]} ']"
    lakhs = "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if decimal == "." else ""
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+{lakhs})"
    # "3." is a number, but "3," is what a wrong separator leaves behind.
    bare_point = r"|\." if decimal == "." else ""
    digits = f"(?:{whole}(?:{point}[0-9]+{bare_point})?|{point}[0-9]+)(?:[eE][-+]?[0-9]+)?"
    return (
        f"^(?P<lead>[-+(]?)(?:(?P<before>{CURRENCY}|%) *)?(?P<inner>[-+(]?)"
        f"(?P<digits>{digits})(?P<trail>[-)]?) ?(?P<after>{CURRENCY}|{UNIT}|)(?P<close>\\)?)$"
    )


DRESSED = {mark: _dressed(mark) for mark in OTHER_MARK}
_READS_WITH = {mark: re.compile(pattern).match for mark, pattern in DRESSED.items()}
# The marks around the digits that make sense, and the sign that each gives.
SIGNS = {"|": 1.0, "+|": 1.0, "-|": -1.0, "|-": -1.0, "(|)": -1.0}
is_plain = re.compile(PLAIN).match
is_missing = re.compile(MISSING).match


def reads_with(cell: str, decimal: str) -> bool:
    return bool(_READS_WITH[decimal](cell if cell.isascii() else cell.translate(TO_ASCII)))


def is_number(cell: str) -> bool:
    if len(cell) > _LONGEST_NUMBER:
        return False
    return bool(is_plain(cell)) or reads_with(cell, ".") or reads_with(cell, ",")


def is_word(cell: str) -> bool:
    return not (is_number(cell) or is_missing(cell))


def votes(cells: Iterable[str]) -> dict[str, int]:
    """For each decimal mark, how many of the cells can be read with that mark alone."""
    readings = [(reads_with(cell, "."), reads_with(cell, ",")) for cell in cells]
    return {".": readings.count((True, False)), ",": readings.count((False, True))}


def read_cell(text: str, decimal: str = ".") -> float:
    """One cell's number, or NaN if it is missing. `decimal` settles a cell such as 1,234."""
    cell = text.strip()
    if is_missing(cell):
        return math.nan
    value = _value(cell, decimal) if is_number(cell) else math.nan
    if math.isfinite(value):
        return value
    raise DataError("“{cell}” is not a number.", cell=cell[:40])


def _value(cell: str, decimal: str) -> float:
    for mark in (decimal, OTHER_MARK[decimal]):
        found = _READS_WITH[mark](cell.translate(TO_ASCII))
        if found and (sign := SIGNS.get("{lead}{inner}|{trail}{close}".format_map(found))):
            digits = re.sub(f"[{OTHER_MARK[mark]} ']", "", found["digits"])
            return sign * float(re.sub(f"[,{SURE_POINT}]", ".", digits))
    return math.nan
