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
