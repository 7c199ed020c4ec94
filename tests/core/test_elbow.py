import numpy as np
import pytest

import kmeans_core as km


def test_the_published_blobs_curve():
    k, sharpness = km.find_elbow([10.3978, 5.6145, 1.0989, 0.9241, 0.8052, 0.6875, 0.6077, 0.5366])
    assert (k, round(sharpness, 2)) == (3, 5.06)


@pytest.mark.parametrize("curve", [[5, 5, 5, 5], [0, 0, 0], [8, 6, 4, 2], [8, 4, 2, 1], [3], [3, 1]])
def test_a_flat_straight_or_short_curve_has_no_elbow(curve):
    assert km.find_elbow(curve) == (None, None)


def test_the_curve_never_rises_even_when_every_start_loses():
    repaired = 0
    for seed in range(30):
        points = np.random.default_rng(seed).standard_cauchy(size=(40, 2))
        swept = km.sweep(points, starts=1, seeding="random", seed=seed)
        assert (np.diff(swept.wcss) < 0).all()
        assert [len(run.centers) for run in swept.best] == list(range(1, 9))
        repaired += any(run is not fit.best for run, fit in zip(swept.best, swept.fits, strict=True))
    assert repaired


@pytest.mark.parametrize("seed", [18, 37, 66, 84, 97, 199])
def test_chance_in_the_flat_tail_makes_no_elbow(seed):
    rng = np.random.default_rng(seed)
    centers = np.array([[0.2, 0.25], [0.8, 0.3], [0.5, 0.8]]) + rng.normal(size=(3, 2)) * 0.04
    groups = [center + rng.normal(size=(rng.integers(8, 40), 2)) * rng.uniform(0.015, 0.04) for center in centers]
    swept = km.sweep(np.vstack([*groups, rng.random((1, 2))]), seeding="random")
    assert (swept.drops[:-1] / swept.drops[1:]).argmax() + 2 > 5
    assert swept.elbow in (3, 4)  # the stray point may have a center of its own


@pytest.mark.parametrize("far", [30, 1000])
def test_close_groups_far_from_others_are_not_a_flat_tail(far):
    centers = np.repeat([[0, 0], [0, 9], [far, 0], [far, 9]], 30, axis=0)
    assert km.sweep(centers + np.random.default_rng(0).normal(size=(120, 2))).elbow == 4
