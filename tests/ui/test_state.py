import contextlib
from urllib.parse import parse_qs

from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_core import DataError
from linreg_ui.data.built_in import built_in
from linreg_ui.i18n import _
from linreg_ui.stage.chrome import chrome
from linreg_ui.stage.encode import encode
from linreg_ui.state import ENTRIES, View, read_query, write_query
from linreg_ui.topics import TOPICS

words = st.sampled_from(["0", "1", "2", "4", "10", "zscore", "none", "root", "twin", "few", "age"])
extremes = st.sampled_from(["1e100", "-1e100", "1e-100", "1e-300", "1000000000", "nan", "inf"])
values = st.one_of(words, extremes, st.floats().map(repr), st.text(min_size=1, max_size=5))
queries = st.dictionaries(
    st.sampled_from([name for name in ENTRIES if name not in ("first", "second")]),
    st.lists(values, min_size=1, max_size=2),
    max_size=12,
)


@given(queries)
def test_any_query_gives_a_view_that_round_trips(query):
    view, notices = read_query(query)
    assert read_query(parse_qs(write_query(view))) == (view, [])
    for notice in notices:
        assert getattr(view, notice.values["name"]) == getattr(View(), notice.values["name"])
        assert "must be" in _(notice)


@settings(max_examples=500)
@given(queries, st.sampled_from(list(TOPICS)), st.sampled_from(list(built_in())))
def test_any_view_gives_a_scene_or_a_message(query, path, data):
    with contextlib.suppress(DataError):
        scene = TOPICS[path].scene(read_query(query)[0], built_in()[data])
        assert encode(scene, chrome([], False))
