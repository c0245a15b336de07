"""Linear regression by gradient descent and by the normal equation.

Read in the lecture's order: model, descent, scaling, features, normal. `exact/` gives the same
answers without the wait, and `api/` holds the functions below.
"""

from importlib import import_module
from typing import Any

from linreg_core.api.fit import Fit, cost, normal_equation
from linreg_core.api.run import Run, Verdict, alpha_limit, gradient_descent
from linreg_core.features import polynomial_features
from linreg_core.messages import DataError
from linreg_core.mistakes import Finding, diagnose

__all__ = [
    "DataError",
    "Finding",
    "Fit",
    "Run",
    "Table",
    "Verdict",
    "alpha_limit",
    "cost",
    "diagnose",
    "gradient_descent",
    "normal_equation",
    "polynomial_features",
    "read_table",
]


def __getattr__(name: str) -> Any:
    """The file reader needs pandas, so it is loaded on first use."""
    if name in ("Table", "read_table"):
        return getattr(import_module("linreg_tables"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
