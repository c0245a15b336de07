"""Linear regression by gradient descent and by the normal equation.

Read in the lecture's order: model, loop, scaling, features, normal.
summary, bowl and jump give the loop's answers without the wait, and descent wraps them.
"""

from linreg_core.descent import Run, alpha_limit, gradient_descent
from linreg_core.features import polynomial_features
from linreg_core.exact.closed_form import Verdict
from linreg_core.messages import DataError
from linreg_core.model import cost
from linreg_core.normal import Fit, normal_equation
from linreg_tables import Table, read_table

__all__ = [
    "DataError",
    "Fit",
    "Run",
    "Table",
    "Verdict",
    "alpha_limit",
    "cost",
    "gradient_descent",
    "normal_equation",
    "polynomial_features",
    "read_table",
]
