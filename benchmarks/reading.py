"""Time and memory of `read_table`, as ratios: against pandas, and against a tenth of the rows."""

import io
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa

from linreg_tables import read_table

SIZES = (10**4, 10**5, 10**6)


def sample_files(rows: int) -> dict[str, bytes]:
    values = np.random.default_rng(0).normal(500, 200, (rows, 4)).round(4)
    clean = pd.DataFrame(values, columns=["a", "b", "c", "y"]).to_csv(index=False).encode()
    lines = clean.splitlines()
    for row in range(7, rows, rows // 5):
        lines[row] = b"?,#DIV/0!,about 3,"
    return {
        "clean": clean,
        "decimal commas": clean.replace(b",", b";").replace(b".", b","),
        "a few bad cells": b"\n".join(lines),
        "aligned": clean.replace(b",", b"   "),
    }


def seconds(action: Callable[[], object], repeats: int) -> float:
    best = float("inf")
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        best = min(best, time.perf_counter() - start)
    return best


def read_with_pandas(content: bytes) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(content))


def peak_bytes(content: bytes) -> int:
    """Python's peak plus Arrow's, which `tracemalloc` cannot see."""
    usual = pa.default_memory_pool()
    pool = pa.proxy_memory_pool(usual)
    pa.set_memory_pool(pool)
    tracemalloc.start()
    try:
        read_table(content)
        return int(tracemalloc.get_traced_memory()[1] + pool.max_memory())
    finally:
        tracemalloc.stop()
        pa.set_memory_pool(usual)


def main() -> None:
    print("A tenfold growth in time or memory is in step with the rows.")
    print(
        f"{'file':16}{'rows':>10}{'÷ pandas (clean)':>18}{'time growth':>13}{'memory growth':>15}"
    )
    previous: dict[str, tuple[float, int]] = {}
    for rows in SIZES:
        files = sample_files(rows)
        repeats = 2 if rows == SIZES[-1] else 7
        baseline = seconds(partial(read_with_pandas, files["clean"]), repeats)
        for kind, content in files.items():
            elapsed, memory = seconds(partial(read_table, content), repeats), peak_bytes(content)
            line = f"{kind:16}{rows:>10,}{elapsed / baseline:>18.1f}"
            if kind in previous:
                line += f"{elapsed / previous[kind][0]:>13.1f}{memory / previous[kind][1]:>15.1f}"
            print(line)
            previous[kind] = elapsed, memory


if __name__ == "__main__":
    main()
