"""The ways to choose k starting centers among the points.

A seeding returns row numbers, (starts, k). Start s draws only from random stream s, so it never depends on the others.
"""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats, Indices
from kmeans_core.cloud import Cloud, first_greatest, first_least
from kmeans_core.randomness import uniform
from kmeans_core.validation import as_k, as_points, as_whole, row_keys

Seeding: TypeAlias = Callable[[Cloud, int, int, Indices], Indices]  # (cloud, k, seed, starts) -> rows


def random(cloud: Cloud, k: int, seed: int, starts: Indices) -> Indices:
    """Draw points at random until k distinct ones have come up."""
    rows = np.empty((len(starts), k), dtype=np.intp)
    waiting, draws = np.arange(len(starts)), 2 * k
    while len(waiting):
        short = []
        for place, drawn in zip(waiting, _any_row(cloud, uniform(seed, starts[waiting], draws)), strict=True):
            distinct = list(dict(zip(row_keys(cloud.points[drawn]), drawn.tolist(), strict=True)).values())
            if len(distinct) >= k:
                rows[place] = distinct[:k]
            else:
                short.append(place)
        waiting, draws = np.array(short, dtype=np.intp), 4 * draws
    return rows


def plus_plus(cloud: Cloud, k: int, seed: int, starts: Indices, trials: int = 1) -> Indices:
    """Draw each next center with a chance in proportion to its squared distance from the nearest one so far.

    With several `trials`, draw that many candidates and keep the one that leaves the least WCSS.
    """
    draws = uniform(seed, starts, k * trials).reshape(len(starts), k, trials)
    rows = np.empty((len(starts), k), dtype=np.intp)
    rows[:, 0] = _any_row(cloud, draws[:, 0, 0])
    gaps = cloud.squared_distances(cloud.points[rows[:, 0]])
    each = np.arange(len(starts))
    for pick in range(1, k):
        totals = gaps.cumsum(axis=1)
        targets = draws[:, pick] * totals[:, -1:]
        candidates = np.array([total[:-1].searchsorted(at, "right") for total, at in zip(totals, targets, strict=True)])
        options = np.minimum(gaps[:, None], cloud.squared_distances(cloud.points[candidates]))
        kept = first_least(options.sum(axis=2))
        rows[:, pick], gaps = candidates[each, kept], options[each, kept]
    return rows


def greedy_plus_plus(cloud: Cloud, k: int, seed: int, starts: Indices) -> Indices:
    """k-means++ with 2 + ln k candidates for each center, as scikit-learn does it."""
    return plus_plus(cloud, k, seed, starts, trials=2 + int(math.log(k)))


def farthest(cloud: Cloud, k: int, seed: int, starts: Indices) -> Indices:
    """Begin at a random point, then always take the point farthest from the centers so far."""
    rows = np.empty((len(starts), k), dtype=np.intp)
    rows[:, 0] = _any_row(cloud, uniform(seed, starts, 1)[:, 0])
    gaps = np.full((len(starts), cloud.n), np.inf)
    for pick in range(1, k):
        gaps = np.minimum(gaps, cloud.squared_distances(cloud.points[rows[:, pick - 1]]))
        rows[:, pick] = first_greatest(gaps)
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


def seed_centers(points: ArrayLike, k: int, start: int = 0, seeding: str = DEFAULT_SEEDING, seed: int = 0) -> Floats:
    """The centers that `fit(...).runs[start]` begins with, in the order in which they were picked."""
    points = as_points(points)
    starts = np.array([as_whole(start, "start", least=0)])
    rows = as_seeding(seeding)(Cloud(points), as_k(points, k), as_whole(seed, "seed", least=0), starts)
    centers: Floats = points[rows[0]]
    return centers


def chances(points: ArrayLike, centers: ArrayLike) -> Floats:
    """Each point's chance of being drawn next by k-means++, given the centers so far."""
    cloud = Cloud(as_points(points))
    gaps: Floats = cloud.squared_distances(cloud.to_working(as_points(centers, "centers"))).min(axis=0)
    return gaps / (gaps.sum() or 1.0)


def _any_row(cloud: Cloud, draws: Floats) -> Indices:
    rows: Indices = (draws * cloud.n).astype(np.intp)
    return rows
