"""Why is my θ wrong? Make each known mistake on purpose, and see which gives the same θ.

Read `updates` for the mistakes in the loop, `formulas` for those in J and in a prediction, and
`diagnosis` for how they are matched.
"""

from linreg_core.mistakes.diagnosis import diagnose
from linreg_core.mistakes.finding import Finding

__all__ = ["Finding", "diagnose"]
