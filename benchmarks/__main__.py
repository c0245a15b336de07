"""`python -m benchmarks [--quick] [NAME ...]` runs those named, or all. Keep the machine quiet."""

import sys
from importlib import import_module

NAMES = ("core", "reading", "sliders", "waits", "controls", "classroom", "own_data", "hall", "site")

names = [word for word in sys.argv[1:] if word != "--quick"] or NAMES
if unknown := set(names).difference(NAMES):
    raise SystemExit(f"Unknown benchmark {unknown.pop()}. Choose from: {', '.join(NAMES)}.")
for name in names:
    print(f"\n== {name}", flush=True)
    import_module(f"benchmarks.{name}").main()
