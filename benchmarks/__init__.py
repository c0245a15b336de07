"""What docs/performance.md reports, measured from outside."""

import sys

QUICK = "--quick" in sys.argv  # fewer sizes and shorter classes, by the same method
