"""The ways to choose k starting centers among the points.

A seeding returns row numbers, (starts, k). Start s draws only from random stream s, so it never depends on the others.
"""

import math
from collections.abc import Callable, Sequence
from itertools import groupby, islice
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core._fast.cloud import Cloud
from kmeans_core._fast.plus_plus import QuickDraws, first_exceeding
from kmeans_core.support.arrays import Floats, Indices, blocks
from kmeans_core.support.randomness import uniform
from kmeans_core.support.ties import first_greatest, first_least
from kmeans_core.support.validation import as_centers, as_k, as_points, as_weights, as_whole, row_keys

Seeding: TypeAlias = Callable[[Cloud, int, int, Indices], Indices]  # (cloud, k, seed, starts) -> rows

FEW_VALUES = 600  # up to this many coordinates in all, plain differences are the quickest


def random(cloud: Cloud, k: int, seed: int, starts: Indices) -> Indices:
    """Draw points at random until k distinct ones have come up."""
    if cloud.weights is not None:
        return _random_by_weight(cloud, cloud.weights, uniform(seed, starts, k))
    rows = np.empty((len(starts), k), dtype=np.intp)
    waiting, draws = list(range(len(starts))), 2 * k
    while waiting:
        short = []
        for some in blocks(len(waiting), draws):
            drawn = _any_row(cloud, uniform(seed, starts[waiting[some]], draws))
            keys = iter(row_keys(cloud.points[drawn.ravel()]))
            for place, own in zip(waiting[some], drawn.tolist(), strict=True):
                distinct = list(dict(zip(islice(keys, draws), own, strict=True)).values())
                if len(distinct) >= k:
                    rows[place] = distinct[:k]
                else:
                    short.append(place)
        waiting, draws = short, 4 * draws
    return rows


def plus_plus(cloud: Cloud, k: int, seed: int, starts: Indices, trials: int = 1, quick: bool | None = None) -> Indices:
    """Draw each next center with a chance in proportion to its squared distance from the nearest one so far.

    With several `trials`, draw that many candidates and keep the one that leaves the least WCSS.
    `quick` says whether to try `QuickDraws` first; the picks are the same.
    """
    draws = uniform(seed, starts, k * trials).reshape(len(starts), k, trials)
    rows = np.empty((len(starts), k), dtype=np.intp)
    rows[:, 0] = _any_row(cloud, draws[:, 0, 0])
    left = np.arange(len(starts))
    if cloud.n * cloud.d > FEW_VALUES if quick is None else quick:
        first_try = QuickDraws(cloud, rows[:, 0])
        _pick_the_rest(rows, left, first_try, draws)
        left = left[first_try.unsure]
    for some in blocks(len(left), trials * cloud.n):
        _pick_the_rest(rows, left[some], PlainDraws(cloud, rows[left[some], 0]), draws[left[some]])
    return rows


class PlainDraws:
    """What k-means++ keeps track of: each point's squared distance to the nearest center so far, times its weight."""

    def __init__(self, cloud: Cloud, first: Indices) -> None:
        self._cloud, self._each = cloud, np.arange(len(first))
        self._distances = self._to(first)

    def draw(self, draws: Floats) -> Indices:
        """Return a candidate for each random number (trials, starts), with chances in proportion to those distances."""
        running = self._distances.cumsum(axis=1)
        return first_exceeding(running, draws * running[:, -1])

    def add_best(self, candidates: Indices) -> Indices:
        """Make a center of the candidate that leaves the least WCSS, and return its row."""
        options = np.minimum(self._distances, self._to(candidates))
        best = first_least(options.sum(axis=2), axis=0), self._each
        self._distances = options[best]
        return candidates[best]

    def _to(self, rows: Indices) -> Floats:
        return self._cloud.weighted(self._cloud.squared_distances(self._cloud.points[rows]))


def _pick_the_rest(rows: Indices, places: Indices, drawer: PlainDraws | QuickDraws, draws: Floats) -> None:
    for pick in range(1, rows.shape[1]):
        rows[places, pick] = drawer.add_best(drawer.draw(draws[:, pick].T))


def greedy_plus_plus(cloud: Cloud, k: int, seed: int, starts: Indices) -> Indices:
    """k-means++ with 2 + ln k candidates for each center, as scikit-learn does it."""
    return plus_plus(cloud, k, seed, starts, _trials(k))


def farthest(cloud: Cloud, k: int, seed: int, starts: Indices) -> Indices:
    """Begin at a random point, then always take the point farthest from the centers so far."""
    rows = np.empty((len(starts), k), dtype=np.intp)
    rows[:, 0] = _any_row(cloud, uniform(seed, starts, 1)[:, 0])
    distances = np.full((len(starts), cloud.n), np.inf)
    for pick in range(1, k):
        distances = np.minimum(distances, cloud.squared_distances(cloud.points[rows[:, pick - 1]]))
        rows[:, pick] = first_greatest(distances)
    return rows


SEEDINGS: dict[str, Seeding] = {
    "random": random,
    "k-means++": plus_plus,
    "greedy-k-means++": greedy_plus_plus,
    "farthest": farthest,
}
DEFAULT_SEEDING = "greedy-k-means++"


def as_seeding(name: object) -> Seeding:
    if not isinstance(name, str) or name not in SEEDINGS:
        raise ValueError(f"unknown seeding {name!r}: choose from {', '.join(SEEDINGS)}")
    return SEEDINGS[name]


def seed_rows(cloud: Cloud, ks: Sequence[int], seeding: Seeding, seed: int, starts: Indices) -> list[Indices]:
    """Return the rows that a seeding picks for each of the sorted `ks`, reusing picks where that changes nothing."""

    def family(k: int) -> int:  # within a family, more centers only add picks to the same first ones
        return 0 if seeding in (random, plus_plus, farthest) else _trials(k) if seeding is greedy_plus_plus else k

    rows = []
    for _, group in groupby(ks, family):
        alike = list(group)
        picks = seeding(cloud, alike[-1], seed, starts)
        rows += [picks[:, :k] for k in alike]
    return rows


def seed_centers(
    points: ArrayLike,
    k: int,
    start: int = 0,
    seeding: str = DEFAULT_SEEDING,
    seed: int = 0,
    *,
    weights: ArrayLike | None = None,
) -> Floats:
    """Return the first centers (k, d) of `fit(...).runs[start]` on points (n, d), in the order they were picked.

    >>> seed_centers([0, 1, 5, 20], k=3, seeding="farthest").tolist()
    [[0.0], [20.0], [5.0]]
    """
    points = as_points(points)
    starts = np.array([as_whole(start, "start", least=0)])
    cloud = Cloud(points, weights=as_weights(points, weights))
    rows = as_seeding(seeding)(cloud, as_k(points, k), as_whole(seed, "seed", least=0), starts)
    centers: Floats = points[rows[0]]
    return centers


def chances(points: ArrayLike, centers: ArrayLike, *, weights: ArrayLike | None = None) -> Floats:
    """Return the chance (n,) that k-means++ draws each of points (n, d) next, given centers (m, d) so far.

    >>> chances([0, 1, 3], centers=[0]).tolist()
    [0.0, 0.1, 0.9]
    """
    points = as_points(points)
    cloud = Cloud(points, weights=as_weights(points, weights))
    distances = cloud.weighted(cloud.squared_distances(cloud.to_working(as_centers(points, centers))).min(axis=0))
    return distances / (distances.sum() or 1.0)


def _trials(k: int) -> int:
    return 2 + int(math.log(k))


def _any_row(cloud: Cloud, draws: Floats) -> Indices:
    if cloud.weights is not None:
        running = cloud.weights.cumsum()
        return np.asarray(running.searchsorted(draws * running[-1], side="right"))
    rows: Indices = (draws * cloud.n).astype(np.intp)
    return rows


def _random_by_weight(cloud: Cloud, weights: Floats, draws: Floats) -> Indices:
    """Draw by weight without replacement. With replacement, a heavy point could come up very many times."""
    rows, left = np.empty(draws.shape, dtype=np.intp), np.tile(weights, (len(draws), 1))
    for pick, own in enumerate(draws.T):
        running = left.cumsum(axis=1)
        rows[:, pick] = first_exceeding(running, own[None] * running[:, -1])[0]
        left[(cloud.columns == cloud.points[rows[:, pick], :, None]).all(axis=1)] = 0
    return rows
