"""The default samples were chosen to show these findings, so each is held here."""

import numpy as np
import pytest

import kmeans_core as km
from kmeans_presets import load


def test_a_few_random_starts_end_badly_on_the_blobs_and_none_under_plus_plus():
    points = load("blobs").points
    starts = km.fit(points, 3, seeding="random")
    assert 1 <= (starts.wcss > 4 * starts.best.wcss).sum() <= 4
    assert starts.best_index == 0
    assert km.fit(points, 3, seeding="k-means++").answers == (tuple(range(24)),)


def test_all_1536_runs_converge_and_wcss_never_rises():
    count = 0
    for name in ("blobs", "lattice", "ring", "uneven"):
        points = load(name).points
        for seeding in ("random", "k-means++"):
            for run in (run for fit in km.sweep(points, seeding=seeding).fits for run in fit.runs):
                trace = np.array([step.wcss for step in km.steps(points, run.start)])
                assert run.converged
                assert (trace[1:] <= trace[:-1] * (1 + 1e-12)).all()
                assert trace[-1] == run.wcss
                count += 1
    assert count == 1536


@pytest.mark.parametrize("seeding", km.SEEDINGS)
def test_every_start_cuts_the_lattice_into_four_25s(seeding):
    runs = km.fit(load("lattice", 100).points, 4, seeding=seeding).runs
    assert [run.sizes.tolist() for run in runs] == [[25] * 4] * 24


@pytest.mark.parametrize("seeding", km.SEEDINGS)
def test_the_elbow_is_right_once_in_four(seeding):
    blobs, lattice, ring, uneven = (
        km.sweep(load(name).points, seeding=seeding) for name in ("blobs", "lattice", "ring", "uneven")
    )
    assert (blobs.elbow, lattice.elbow) == (3, 4)
    assert blobs.sharpness > 4
    assert ring.elbow != 2
    assert uneven.elbow != 3
    assert uneven.sharpness < km.WEAK_ELBOW


@pytest.mark.parametrize(("name", "k"), [("ring", 2), ("stretched", 3), ("moons", 2)])
def test_shapes_defeat_even_the_best_start(name, k):
    data = load(name)
    assert km.adjusted_rand(km.fit(data.points, k).best.labels, data.groups) < 0.4


def test_the_outlier_takes_a_center_for_itself():
    assert sorted(km.fit(load("outlier").points, 2, seeding="random").best.sizes) == [1, 89]


def test_scaling_changes_the_answer_on_income_and_age():
    data = load("households")
    assert km.adjusted_rand(km.fit(data.points, 2).best.labels, data.groups) < 0.1
    assert km.adjusted_rand(km.fit(km.standardize(data.points), 2).best.labels, data.groups) == 1
