import base64
import gzip
import json
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from benchmarks.harness import ROOT
from linreg_core import DataError
from linreg_ui import show
from linreg_ui.export.notebook import SHOWN
from linreg_ui.i18n import language

RANDOM = np.random.default_rng(3)
X = RANDOM.uniform(1, 9, (25, 3))
Y = X @ [2, 1, -1] + RANDOM.normal(size=25)
FRAME = pd.DataFrame(X, columns=["a", "b", "c"]).assign(town="Ames", price=Y)


def stored(view):
    """The scenes in a view's page, as text, and their numbers."""
    packed = re.search(rb'"scenes": "[^,]*,([^"]*)"', view.page)[1]
    whole = gzip.decompress(base64.b64decode(packed))
    end = 4 + int.from_bytes(whole[:4], "little")
    return json.loads(whole[4:end])["shows"], whole[end:]


@pytest.mark.parametrize("topic", SHOWN)
def test_every_topic_shows_arrays(topic):
    printed = {"theta": "[0.1 1.9 1.0 -0.9]"} if topic == "check" else {}
    shows, _numbers = stored(show(topic, X, Y, **printed))
    assert re.match(f"{topic}[?].*data=notebook", shows[0]["address"])
    assert shows[0]["scene"]["panels"]


def test_every_way_to_give_the_same_columns_draws_the_same():
    views = [
        show("hypothesis", X[:, 1], Y),
        show("hypothesis", X[:, [1]].tolist(), Y[:, None]),
        show("hypothesis", np.c_[np.ones(25), X[:, 1]], Y),
        show("hypothesis", X, Y, x="x2"),
        show("hypothesis", FRAME["b"], FRAME["price"]),
        show("hypothesis", FRAME, x="b", y="price"),
    ]
    assert len({stored(view)[1] for view in views}) == 1
    assert stored(show("hypothesis", X[:, 0], Y))[1] != stored(views[0])[1]


def test_a_word_among_a_frames_numbers_costs_its_row_and_not_its_column(capsys):
    marks = ["52", "55", "abs", "68", "70", "77"]
    frame = pd.DataFrame({"hours": [1, 2, 4, 5, 7, 8], "sleep": [6, 7, 5, 8, 6, 7], "mark": marks})
    clean = frame.drop(2).astype(float)
    assert stored(show("cost", frame))[1] == stored(show("cost", clean["hours"], clean["mark"]))[1]
    assert "abs" in capsys.readouterr().out


def test_keywords_are_the_links_names_and_do_not_outlast_the_call():
    view = show("descent", X, Y, alpha=np.float64(0.01), show=["line", "alpha"], lang="zh")
    assert "alpha=0.01&show=line&show=alpha&lang=zh" in stored(view)[0][0]["address"]
    assert language.get() == "en"


@pytest.mark.parametrize(
    ("given", "settings", "cause"),
    [
        (("decent", X, Y), {}, "no topic called “decent”.*descent"),
        (("descent", X, Y), {"rate": 1}, "no setting called “rate”.*alpha"),
        (("descent", X, Y), {"alpha": -1}, "alpha = -1"),
        (("descent", X, Y[:-1]), {}, "list of 25 numbers"),
        (("descent", X * np.nan, Y), {}, "NaN or infinity in row 1"),
        (("descent", X), {}, "Give y as well"),
        (("descent", FRAME), {"x": "town"}, "no column of numbers called “town”.$"),
        (("descent", X, Y), {"show": ["contours"]}, "nothing called “contours”.*contour,"),
        (("descent", FRAME["a"], FRAME["a"]), {}, "Two columns are called “a”"),
        (("descent",), {"data": "mars"}, "no table called “mars”"),
    ],
)
def test_bad_input_names_its_cause(given, settings, cause):
    with pytest.raises(DataError, match=cause):
        show(*given, **settings)


def test_it_starts_no_streamlit_even_beside_another_pages_folder(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages" / "__init__.py").write_text("raise SystemExit('the wrong pages')")
    program = (
        f"import sys; sys.path.append({str(ROOT)!r}); from linreg_ui import show; "
        "show('descent', [1, 2, 3], [2, 4, 7]).save('view.html'); "
        "assert not {'streamlit', 'starlette', 'pandas'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    assert (tmp_path / "view.html").read_bytes().startswith(b"<!doctype html>")
