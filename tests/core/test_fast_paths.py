"""Every shortcut must give what the plain way gives, on the inputs that are hardest for it."""

import cProfile
from fractions import Fraction

import numpy as np
import pytest

import kmeans_core as km
from kmeans_core import iteration, seeding, starts
from kmeans_core._fast.cloud import Cloud
from kmeans_core._fast.nearest import nearest
from kmeans_core.run import finish
from kmeans_core.support.ties import first_least
from tests import naive

SHAPES = {
    "noise": lambda rng, n, d: rng.uniform(size=(n, d)),
    "groups": lambda rng, n, d: rng.normal(size=(n, d)) + 6 * rng.normal(size=(4, d))[rng.integers(4, size=n)],
    "ties": lambda rng, n, d: rng.integers(12, size=(n, d)).astype(float),
    "offset": lambda rng, n, d: rng.integers(99, size=(n, d)) + 1.7e12,
    "outlier": lambda rng, n, d: np.vstack([rng.normal(size=(n - 1, d)), np.full(d, 10.0 ** rng.integers(3, 40))]),
    "specks": lambda rng, n, d: rng.normal(size=(n, d)) * 1e-5 + rng.integers(-1, 2, size=(n, 1)),
    "tails": lambda rng, n, d: np.exp(8 * rng.normal(size=(n, d))),
}
each_shape = pytest.mark.parametrize("shape", SHAPES)
each_strategy = pytest.mark.parametrize("strategy", km.STRATEGIES)


def each_strategy_on(names, cases, d_at=0):
    """Tiles are for the plane alone."""
    usable = [(way, *case) for way in km.STRATEGIES for case in cases if way != "tiles" or case[d_at] == 2]
    return pytest.mark.parametrize(("strategy", *names), usable)


def plain_labels(points, centers):
    return first_least(((points[:, None] - centers) ** 2).sum(axis=2))


@each_shape
@each_strategy_on(["d"], [[1], [2], [3]])
def test_each_strategy_gives_the_naive_answer(strategy, shape, d):
    points = SHAPES[shape](np.random.default_rng(d), 60, d)
    for run in km.fit(points, 4, starts=2, seeding="random", strategy=strategy).runs:
        labels, centers, wcss, moves = naive.lloyd(points, run.start)
        assert (run.labels.tolist(), run.iterations) == (labels, moves)
        np.testing.assert_allclose(run.centers, centers, rtol=1e-14)
        assert run.wcss == pytest.approx(wcss, rel=1e-12, abs=0)


@each_shape
@each_strategy_on(("n", "d", "k"), [(5000, 2, 9), (1500, 6, 5), (700, 2, 130), (200, 210, 3)], d_at=1)
def test_every_assignment_of_a_long_run_is_the_plain_one(strategy, shape, n, d, k):
    points = SHAPES[shape](np.random.default_rng(n), n, d)
    points -= points.min(axis=0) * (shape == "offset")  # or the reported centers lack the digits for this check
    run = km.fit(points, k, starts=3, seeding="random", max_iterations=25, strategy=strategy).runs[1]
    for step in km.steps(points, run.start, max_iterations=25, strategy=strategy):
        if step.phase == "assign":
            np.testing.assert_array_equal(step.labels, plain_labels(points, step.centers))
    np.testing.assert_array_equal(step.labels, run.labels)
    np.testing.assert_array_equal(step.centers, run.centers)
    assert step.wcss == run.wcss


@pytest.mark.parametrize("d", [1, 2, 30, 200])
@pytest.mark.parametrize("k", [2, 255, 256, 257])
def test_points_a_hair_from_a_border_fall_on_the_right_side(d, k):
    rng = np.random.default_rng(d)
    centers = rng.uniform(-1, 1, size=(k, d))
    along = 0.5 + rng.choice([-1, 1], size=(150, 1)) * 10 ** rng.uniform(-11, -4, size=(150, 1))
    points = np.vstack([centers, centers[-1] * along + centers[-2] * (1 - along)])
    cloud = Cloud(points)
    np.testing.assert_array_equal(nearest(cloud, cloud.to_working(centers)[None])[0], plain_labels(points, centers))


@each_strategy
@pytest.mark.parametrize("far", [1e10, 1e25, 1e100])
def test_centers_beyond_single_precision_are_still_ranked(strategy, far):
    first = next(km.steps(np.outer([0, 1, 2, 3], [1, 0]), np.outer([3, -1, 2], [far, 0]), strategy=strategy))
    assert first.labels.tolist() == [1] * 4


@each_shape
@pytest.mark.parametrize("n", [300, 9000], ids=["one by one", "by products"])
def test_sums_are_exact_however_points_come_and_go(shape, n):
    rng = np.random.default_rng(0)
    cloud, labels = Cloud(SHAPES[shape](rng, n, 2)), np.zeros((2, n), np.uint8)
    set_indices = cloud.set_indices(2)
    totals = cloud.sums.count(labels, 9, set_indices)
    for _ in range(60):
        labels, previous = np.where(rng.random(labels.shape) < 0.05, rng.integers(9, dtype=np.uint8), labels), labels
        totals = cloud.sums.update(totals, previous, labels, set_indices)
    np.testing.assert_array_equal(totals, cloud.sums.count(labels, 9, set_indices))
    assert sum(map(Fraction, totals[1::2, 1, 3])) == sum(map(Fraction, cloud.points[labels[1] == 3, 0]))


@pytest.mark.parametrize("copies", [3, 7, 40_001])
def test_clusters_of_duplicates_have_no_error_at_all(copies):
    spots = np.array([[0.1, 1e-9 / 3], [0.7, 1 / 3], [-1e6 / 7, 0.3]])
    best = km.fit(np.repeat(spots, copies, axis=0), 3, starts=2).best
    assert best.wcss == 0
    assert sorted(best.centers.tolist()) == sorted(spots.tolist())


@each_strategy
def test_equal_partitions_have_equal_wcss(strategy):
    fit = km.fit(SHAPES["groups"](np.random.default_rng(1), 6000, 2), 4, starts=40, seeding="random", strategy=strategy)
    assert fit.answer_count < 20
    assert all(len(set(fit.wcss[list(answer)])) == 1 for answer in fit.answers)


@each_shape
@pytest.mark.parametrize("trials", [1, 4])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("n", "d"), [(25, 2), (4000, 1), (900, 20)])
def test_quick_seeding_picks_what_plain_seeding_picks(shape, trials, weighted, n, d):
    rng = np.random.default_rng(n)
    cloud = Cloud(SHAPES[shape](rng, n, d), weights=np.ceil(10 ** rng.uniform(0, 6, n)) if weighted else None)
    picks = [cloud.points[seeding.plus_plus(cloud, 8, 0, np.arange(30), trials, quick)] for quick in (True, False)]
    np.testing.assert_array_equal(*picks)


@each_shape
@pytest.mark.parametrize(("n", "d"), [(40, 1), (300, 2), (600, 20)])
def test_sets_that_share_a_batch_end_as_they_would_alone(shape, n, d):
    sets = SHAPES[shape](np.random.default_rng(n), 3 * n, d).reshape(3, n, d)
    begun = sets[:, np.array([[0, 1, 2, 3], [4, 5, 6, 7], [8, 8, 8, 9]])]  # the last start has empty clusters
    cloud = Cloud(sets.reshape(-1, d), sets=3)
    together = finish(cloud, cloud.to_working(begun.reshape(-1, 4, d)))
    for index, start in enumerate(begun.reshape(-1, 4, d)):
        run, alone = together.run(index), km.lloyd(sets[index // 3], start)
        assert (run.labels.tolist(), run.iterations) == (alone.labels.tolist(), alone.iterations)
        assert run.wcss == pytest.approx(alone.wcss, rel=1e-12, abs=0)


@pytest.mark.parametrize("name", km.SEEDINGS)
@each_strategy
def test_a_sweep_in_shared_batches_equals_single_starts(strategy, name):
    points = SHAPES["ties"](np.random.default_rng(2), 400, 2)
    fits = starts.fit_each(Cloud(points), range(1, 10), 4, km.SEEDINGS[name], 0, strategy=strategy)
    for k, together in enumerate(fits, 1):
        for start, run in enumerate(together.runs):
            alone = km.lloyd(points, km.seed_centers(points, k, start, name), strategy="plain")
            np.testing.assert_equal(vars(run), vars(alone))
            assert run.labels.dtype == np.intp
        assert together.best is together.runs[together.best_index]


@each_shape
@pytest.mark.parametrize("strategy", ["auto", "matrix", "hamerly", "tiles"])
def test_weights_give_the_run_of_repeated_points(shape, strategy):
    rng = np.random.default_rng(3)
    points, weights = SHAPES[shape](rng, 300, 2), rng.integers(1, 9, 300)
    start = points[[0, 1, 2, 3, 3]]  # the last cluster begins empty
    weighted = km.lloyd(points, start, weights=weights, strategy=strategy)
    repeated = km.lloyd(points.repeat(weights, axis=0), start, strategy="plain")
    np.testing.assert_array_equal(weighted.labels.repeat(weights), repeated.labels)
    np.testing.assert_array_equal(weighted.centers, repeated.centers)
    assert weighted.wcss == pytest.approx(repeated.wcss, rel=1e-12, abs=0)
    assert list(km.steps(points, start, weights=weights, strategy=strategy))[-1].wcss == weighted.wcss


def test_small_runs_and_close_calls_go_through_the_plain_steps():
    def entered(work):
        with cProfile.Profile() as profile:
            work()
        return {entry.code for entry in profile.getstats()}

    points, plain = np.arange(12), {iteration.assign.__code__, iteration.move.__code__}
    assert plain <= entered(lambda: km.lloyd(points, [0, 2]))
    assert plain <= entered(lambda: list(km.steps(points, [0, 2])))
    assert plain & entered(lambda: km.lloyd(points, [0, 2], strategy="matrix")) == {iteration.assign.__code__}
    assert not plain & entered(lambda: km.lloyd([0, 1, 8, 9], [0, 9], strategy="matrix"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"strategy": "elkan"}, "unknown strategy 'elkan': choose from auto, plain"),
        ({"strategy": "tiles"}, "2 columns, not 1"),
        ({"strategy": "plain", "weights": [1, 2, 3]}, "takes no weights"),
        ({"weights": [1, 2]}, "one number for each of the 3 points"),
        ({"weights": [1, 2, np.nan]}, "weights hold NaN"),
        *(({"weights": [1, 2, bad]}, "whole numbers of at least 1") for bad in (0, -1, 1.5, 1e13)),
    ],
)
def test_bad_strategies_and_weights_are_refused(options, cause):
    for call, second in ((km.fit, 2), (km.lloyd, [0, 1]), (km.steps, [0, 1])):
        with pytest.raises(ValueError, match=cause):
            call([0, 1, 2], second, **options)
