"""`python -m benchmarks [NAME ...]` runs the named benchmarks, or all. Keep the machine quiet."""

import sys
from importlib import import_module

NAMES = ("core", "reading", "sliders", "waits", "controls", "classroom")

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        raise SystemExit(f"Unknown benchmark {name}. Choose from: {', '.join(NAMES)}.")
    print(f"\n== {name}", flush=True)
    import_module(f"benchmarks.{name}").main()
