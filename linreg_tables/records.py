"""JSON as comma-separated text."""

import json
import re
from itertools import chain, zip_longest

from linreg_core.messages import DataError

from .cells import SURE_POINT
from .limits import check_shape
from .turning import as_csv

_WRAPPING = rb"(?:(?:```|//).*\n\s*)*"  # a chat's code fence, or comments
is_json = re.compile(rb"\s*" + _WRAPPING + rb'(\{\s*"|\[\s*[\[{])').match


def json_as_csv(text: bytes) -> bytes:
    """Records, one a line or in a list; a list of rows; or an object of columns."""
    text = re.sub(rb"\A\s*" + _WRAPPING, b"", text, count=1).rstrip().removesuffix(b"```")
    if re.match(rb"\s*\{.*\}\s*\n\s*\{", text):
        text = b"[" + re.sub(rb"\}(?=\s*\n\s*\{)", b"},", text) + b"]"
    try:
        data = json.loads(text, parse_int=str, parse_float=lambda s: s.replace(".", SURE_POINT))
    except (ValueError, RecursionError) as error:
        raise DataError("The JSON could not be read: {reason}", reason=str(error)) from error
    if isinstance(data, dict):
        lists = {name: value for name, value in data.items() if isinstance(value, list) and value}
        nested = [value for value in lists.values() if isinstance(value[0], dict | list)]
        check_shape(max(map(len, lists.values()), default=0), len(lists))
        columns = [list(lists), *map(list, zip_longest(*lists.values()))] if lists else []
        data = max(nested, key=len, default=columns)
    if data and all(isinstance(record, dict) for record in data):
        names = list(dict.fromkeys(chain.from_iterable(data)))
        check_shape(len(data), len(names))
        rows = chain([names], (map(record.get, names) for record in data))
    elif data and all(isinstance(row, list) for row in data):
        rows = data
    else:
        raise DataError(
            "The JSON holds no table. It needs a list of records, each with the same names."
        )
    return as_csv([_cell(value) for value in row] for row in rows)


def _cell(value: object) -> str:
    if value is None:
        return ""
    return "…" if isinstance(value, dict | list) else str(value)
