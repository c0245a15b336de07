from types import SimpleNamespace

import pytest

from linreg_core import DataError
from linreg_ui.data.store import MEGABYTE, Store


def item(megabytes):
    return SimpleNamespace(nbytes=megabytes * MEGABYTE)


def test_an_item_is_its_owners_for_an_hour_after_its_last_use():
    now = [0]
    store = Store(clock=lambda: now[0])
    key = store.put("ann", table := item(1))
    assert store.get("bob", key) is None
    for now[0] in (3900, 7800):
        assert store.get("ann", key) is table
    now[0] += 4000
    assert store.get("ann", key) is None


def test_a_visitor_pushes_out_their_own_items_before_anothers():
    store = Store(100 * MEGABYTE)
    small = store.put("ann", item(1))
    large = [store.put("bob", item(20)) for _ in range(9)]
    assert store.get("ann", small)
    assert [bool(store.get("bob", key)) for key in large] == [False] * 7 + [True] * 2
    with pytest.raises(DataError, match="50 MB"):
        store.put("bob", item(60))


def test_the_whole_is_bounded():
    store = Store(100 * MEGABYTE)
    keys = [store.put(str(visitor), item(9)) for visitor in range(50)]
    assert sum(bool(store.get(str(visitor), key)) for visitor, key in enumerate(keys)) == 10
