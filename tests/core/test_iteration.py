import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.cluster import KMeans

import kmeans_core as km
from kmeans_presets import load
from tests import naive

R = json.loads((Path(__file__).parents[1] / "data" / "r_lloyd.json").read_text())


def digits(labels):
    return "".join(map(str, labels))


def test_all_sixty_of_rs_runs():
    assert len(R["runs"]) == 60
    for expected in R["runs"]:
        points = load(expected["set"]).points
        points = km.standardize(points) if expected["scaled"] else points
        run = km.lloyd(points, points[expected["rows"]])
        assert digits(run.labels) == expected["labels"]
        assert run.wcss == pytest.approx(expected["wcss"], rel=1e-12)
        assert run.iterations == expected["r_iter"] - 1  # R also counts the pass that changes nothing


def test_steps_reproduce_the_tutorials_manual_run():
    points = load("three_groups").points
    centers = points[R["manual_rows"]]
    assert [step.phase for step in km.steps(points, centers)] == ["assign", "move", "assign"]
    # The tutorial goes on for six iterations although it has converged, so each is checked from where the last ended.
    for expected in R["manual_run"]:
        assign, move, last = km.steps(points, centers)
        np.testing.assert_allclose(assign.centers, expected["centres_before"], rtol=1e-12)
        np.testing.assert_allclose(move.centers, expected["centres_after"], rtol=1e-12)
        assert assign.wcss == pytest.approx(expected["wcss_after_assign"], rel=1e-12)
        assert move.wcss == pytest.approx(expected["wcss_after_move"], rel=1e-12)
        assert digits(assign.labels) == expected["labels"]
        assert not last.changed.any()
        centers = move.centers


@pytest.mark.parametrize(("n", "d", "k"), [(200, 1, 4), (500, 2, 7), (3000, 5, 12), (400, 40, 3), (900, 2, 60)])
def test_labels_equal_scikit_learns(n, d, k):
    points = np.random.default_rng(n).normal(size=(n, d))
    theirs = KMeans(k, init=points[:k], n_init=1, tol=0, max_iter=1000).fit(points)
    ours = km.lloyd(points, points[:k])
    np.testing.assert_array_equal(ours.labels, theirs.labels_)
    assert ours.wcss == pytest.approx(theirs.inertia_)


@pytest.mark.parametrize("seed", range(60))
def test_ties_duplicates_and_empty_clusters_match_exact_arithmetic(seed):
    rng = np.random.default_rng(seed)
    d, offset, unit = rng.integers(1, 4), rng.choice([0, 1.7e12, -3e9]), rng.choice([1, 2.0**-300, 2.0**200])
    points = (rng.integers(0, 6, size=(40, d)) + offset) * unit
    centers = (rng.integers(-3, 9, size=(rng.integers(1, 6), d)) + offset) * unit
    labels, means, wcss, moves = naive.lloyd(points, centers)
    run = km.lloyd(points, centers)
    assert (run.labels.tolist(), run.iterations, run.converged) == (labels, moves, True)
    np.testing.assert_allclose(run.centers, means, rtol=1e-13)
    assert run.wcss == pytest.approx(wcss, rel=1e-12, abs=0)


def test_small_groups_stay_apart_beside_a_very_far_point():
    points = np.array([0, 1, 2, 10, 11, 12, 1e15])[:, None]
    run = km.lloyd(points, points[[0, 1, 6]])
    assert (run.labels.tolist(), run.wcss) == ([0, 0, 0, 1, 1, 1, 2], 4)


def test_an_empty_cluster_jumps_and_the_step_says_so():
    points, centers = [[0], [1], [10], [11]], [[0], [10], [99]]
    run = km.lloyd(points, centers)
    assert (sorted(run.sizes), run.wcss) == ([1, 1, 2], 0.5)
    assert [step.jumped.tolist() for step in km.steps(points, centers)][:3] == [[], [2], []]


def test_a_capped_run_says_that_it_is_unfinished():
    points = load("noise", 500).points
    run = km.lloyd(points, points[:6], max_iterations=2)
    assert (run.iterations, run.converged) == (2, False)
    assert run.wcss == pytest.approx(((points - run.centers[run.labels]) ** 2).sum())


def test_steps_mark_the_points_that_changed_and_end_at_lloyds_answer():
    points = load("uneven").points
    steps, run = list(km.steps(points, points[:4])), km.lloyd(points, points[:4])
    assert len(steps) == 2 * run.iterations + 1
    np.testing.assert_array_equal(steps[2].changed, steps[2].labels != steps[0].labels)
    np.testing.assert_array_equal(steps[-1].labels, run.labels)
    assert steps[-1].wcss == run.wcss


def test_the_callers_arrays_are_left_alone():
    points, centers = np.array([[4.0], [5.0], [7.0]]), np.array([[4.0], [5.0]])
    km.lloyd(points, centers)
    km.standardize(points)
    assert (points.ravel().tolist(), centers.ravel().tolist()) == ([4, 5, 7], [4, 5])
