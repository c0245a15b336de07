"""Tables of any size, drawn afresh on each run so that nothing is tuned to them."""

from urllib.parse import urlencode, urlsplit

import numpy as np
import pandas as pd

from benchmarks.harness import Server
from benchmarks.stopwatch import Stopwatch


def random_table(m: int, n: int) -> pd.DataFrame:
    random = np.random.default_rng()
    X = random.gamma(4, size=(m, n)) * 10 ** random.uniform(0, 2, n)
    table = pd.DataFrame(X, columns=[f"x{j}" for j in range(1, n + 1)])
    return table.assign(y=X @ random.normal(size=n) + random.normal(0, 30, m)).round(2)


def upload(watch: Stopwatch, server: Server, m: int, n: int) -> str:
    """Load a table through the data page. Returns the query that selects all of it."""
    table = random_table(m, n)
    content = table.to_csv(index=False).encode()
    watch.open(server.url + "data")
    watch.page.locator(".upload [type=file]").first.set_input_files(
        {"name": "table.csv", "mimeType": "text/csv", "buffer": content}
    )
    watch.page.wait_for_url("**data=own*")
    features = urlencode({"features": list(table.columns[:-1])}, doseq=True)
    return f"{urlsplit(watch.page.url).query}&{features}"
