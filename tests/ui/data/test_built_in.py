import numpy as np
import pandas as pd
import pytest
from pytest import approx

import linreg_core as lr
from linreg_core.other_models import hills, learners
from linreg_ui.data.built_in import built_in, csv, generated
from linreg_ui.settings import View

houses = pd.DataFrame(csv("houses"))


def frame_of(table):
    return pd.DataFrame(dict(table.columns))


def test_the_lectures_stories_show_in_the_houses():
    size, price = houses["size"], houses["price"]
    assert len(houses) == 47
    assert size.corr(price) == approx(0.79, abs=0.005)
    assert np.polyfit(size, price, 2)[0] < 0
    area = lr.normal_equation(houses.frontage * houses.depth, price)
    assert area.cost < lr.normal_equation(houses[["frontage", "depth"]], price).cost
    stalled = lr.gradient_descent(size, price, 1e-7, 1500)
    assert stalled.cost >= 1.1 * lr.normal_equation(size, price).cost


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_anscombes_sets_share_the_published_line(number):
    frame = frame_of(built_in()[f"anscombe{number}"])
    assert lr.normal_equation(frame.x, frame.y).theta == approx([3, 0.5], abs=0.003)


def test_each_set_names_its_source():
    assert all(table.source for table in built_in().values())


def test_the_generator_follows_its_settings():
    clean = frame_of(generated(View(slope=-3, noise=0, m=20)))
    assert lr.normal_equation(clean.x, clean.y).theta == approx([5, -3])
    spoilt = frame_of(generated(View(slope=-3, noise=0, m=20, outliers=2)))
    assert (spoilt.y != clean.y).sum() == 2
    assert not frame_of(generated(View(seed=2))).equals(frame_of(generated(View())))


def test_many_large_generated_tables_are_not_made_again_for_each_change(monkeypatch):
    views = [View(m=10**6, seed=seed) for seed in range(8)]

    def used(view):
        training = generated(view).training(view)
        return training.summary.mean.tolist(), training.drawn.tolist(), training.notices

    first = [used(view) for view in views]
    monkeypatch.setattr("linreg_ui.data.built_in._generate", None)
    assert [used(view) for view in views] == first


def test_the_cocktail_party_needs_whitening():
    sources = learners.sounds()
    mixed = sources @ learners.ROOM
    plain, white = (learners.likeness(sources, mixed @ learners.unmixer(mixed, w)) for w in (0, 1))
    assert plain < 0.99 <= white


def test_k_means_finds_the_three_blobs():
    points = learners.blobs()
    centres, _, spreads = learners.k_means(points, points[:3], 6)
    assert np.diff(spreads).max() <= 0
    assert np.sort(centres[-1, :, 0]) == approx([2, 4.5, 7], abs=0.4)


def test_the_hills_gradient_is_the_slope_of_their_cost():
    theta = np.random.default_rng(0).uniform(-3, 3, (20, 2))
    slopes = [(hills.cost(theta + h) - hills.cost(theta - h)) / 2e-6 for h in np.eye(2) * 1e-6]
    assert hills.gradient(theta) == approx(np.transpose(slopes), abs=1e-7)
    assert hills.gradient(hills.minima()) == approx(0, abs=1e-9)
    assert np.diff(hills.cost(hills.minima())).min() > 0.1
