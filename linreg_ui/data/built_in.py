"""The tables that every visitor has. scripts/extract_data.py makes the CSV files."""

import threading
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from cachetools import LRUCache, cached

from linreg_core.messages import Message
from linreg_core.support.inputs import Floats
from linreg_ui.data.dataset import Dataset
from linreg_ui.settings import View

GENERATED = "generated"
GENERATED_TITLE = Message("Generated")
MOST_ROWS_KEPT = 3_100_000  # of generated tables, at 16 bytes a row

HOUSE_UNITS = {
    "size": Message("size (ft²)"),
    "bedrooms": Message("bedrooms"),
    "floors": Message("floors"),
    "age": Message("age (years)"),
    "frontage": Message("frontage (ft)"),
    "depth": Message("depth (ft)"),
    "price": Message("price ($1000)"),
}


@cache
def csv(name: str) -> dict[str, Floats]:
    header, *rows = (Path(__file__).parent / "tables" / f"{name}.csv").read_text().splitlines()
    return dict(zip(header.split(","), np.loadtxt(rows, delimiter=",").T, strict=True))


@cache
def built_in() -> dict[str, Dataset]:
    four = [
        [2104, 5, 1, 45, 460],
        [1416, 3, 2, 40, 232],
        [1534, 3, 2, 30, 315],
        [852, 2, 1, 36, 178],
    ]
    anscombe = {
        f"anscombe{i}": Dataset(
            Message("Anscombe {number}", number=i),
            {name: csv("anscombe")[f"{name}{i}"] for name in "xy"},
            Message(
                "Anscombe (1973): four sets with one best line. Published figures, from R's "
                "datasets package (GPL)."
            ),
            short_credit="Anscombe1973",
        )
        for i in range(1, 5)
    }
    return {
        "houses": Dataset(
            Message("Houses in Ames"),
            csv("houses"),
            Message(
                "47 real sales (De Cock 2011), from R's modeldata package (MIT). Sampled with "
                "seed 7121, chosen so that the lecture's stories show."
            ),
            HOUSE_UNITS,
            short_credit="DeCock2011-MIT",
        ),
        "four-houses": Dataset(
            Message("The lecture's four houses"),
            dict(
                zip(
                    ["size", "bedrooms", "floors", "age", "price"],
                    np.array(four, float).T,
                    strict=True,
                )
            ),
            Message("Four rows of figures quoted from Andrew Ng's Machine Learning lecture."),
            HOUSE_UNITS,
            short_credit="Ng",
        ),
        "three-points": Dataset(
            Message("Three points"),
            dict.fromkeys("xy", np.array([1.0, 2, 3])),
            Message("(1, 1), (2, 2) and (3, 3). Generated here (MIT)."),
        ),
        "engel": Dataset(
            Message("Engel's food spending"),
            csv("engel"),
            Message("235 Belgian households (Engel 1857), from statsmodels. Public domain."),
            {"income": Message("income (francs)"), "food": Message("food spending (francs)")},
            short_credit="Engel1857",
        ),
        "cars": Dataset(
            Message("Auto MPG"),
            csv("cars"),
            Message(
                "392 cars (Quinlan 1993; UCI repository, CC BY 4.0), from R's ISLR package (GPL-2)."
            ),
            {
                "horsepower": Message("power (hp)"),
                "weight": Message("weight (lb)"),
                "displacement": Message("displacement (in³)"),
                "acceleration": Message("0 to 60 mph (s)"),
                "year": Message("model year (19…)"),
                "mpg": Message("fuel economy (mpg)"),
            },
            short_credit="Quinlan1993-CC-BY-4.0",
        ),
        **anscombe,
    }


class _Generated(Mapping[str, Floats]):
    """Columns that are made again when needed, so that a table can outlast its rows."""

    def __init__(self, *recipe: float) -> None:
        self._recipe = recipe

    def __getitem__(self, name: str) -> Floats:
        return _generate(*self._recipe)[name]

    def __iter__(self) -> Iterator[str]:
        return iter("xy")

    def __len__(self) -> int:
        return 2


def generated(view: View) -> Dataset:
    return _generated_table(view.slope, view.noise, view.m, view.outliers, view.seed)


@lru_cache(256)
def _generated_table(*recipe: float) -> Dataset:
    """It holds only summaries and the drawn sample, which is all that most scenes need."""
    source = Message("y = 5 + slope · x + normal noise. Generated here (MIT).")
    return Dataset(GENERATED_TITLE, _Generated(*recipe), source)


@cached(LRUCache(MOST_ROWS_KEPT, lambda table: len(table["x"]) + 1000), lock=threading.Lock())
def _generate(slope: float, noise: float, m: int, outliers: int, seed: int) -> dict[str, Floats]:
    random = np.random.default_rng(seed)
    x = random.uniform(0, 10, m)
    y = 5 + slope * x + random.normal(0, noise, m)
    far = min(outliers, m)
    y[:far] += (
        random.choice([-1, 1], far) * random.uniform(1, 2, far) * (8 * abs(slope) + 4 * noise + 1)
    )
    return {"x": x, "y": y}
