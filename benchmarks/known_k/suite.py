"""The main suite: Gaussian groups of five kinds, and four kinds of set with no groups."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kmeans_core.support.arrays import Floats

GROUPED = ("round", "unequal", "close", "5 to 10 dimensions", "outliers")
UNGROUPED = ("uniform", "one round blob", "one stretched blob", "lattice")


class Case(NamedTuple):
    kind: str
    k: int
    points: Floats


def suite(seed: int, repeats: int = 10) -> Iterator[Case]:
    """42 sets for each repeat: each grouped kind at k = 2…7, and three of each ungrouped kind."""
    for repeat in range(repeats):
        rng = np.random.default_rng([seed, repeat])
        for kind in GROUPED:
            for k in range(2, 8):
                yield Case(kind, k, _groups(rng, kind, k))
        for kind in UNGROUPED * 3:
            yield Case(kind, 1, _no_groups(rng, kind))


def _groups(rng: np.random.Generator, kind: str, k: int) -> Floats:
    d = rng.integers(5, 11) if kind == "5 to 10 dimensions" else rng.choice([2, 2, 2, 3, 4, 6, 10])
    sizes, spreads = np.full(k, rng.integers(20, 81)), np.ones(k)
    if kind == "unequal":
        sizes, spreads = np.geomspace(15, 120, 50)[rng.integers(50, size=k)].astype(int), 3 ** rng.random(k)
    centers = _centers(rng, spreads, d, *((4, 5) if kind == "close" else (5, 9)))
    points = centers.repeat(sizes, axis=0) + spreads.repeat(sizes)[:, None] * rng.normal(size=(sizes.sum(), d))
    if kind == "outliers":  # over a box twice as wide as the groups' own
        low, high = points.min(axis=0), points.max(axis=0)
        strays = low + (high - low) * rng.uniform(-0.5, 1.5, size=(round(0.03 * len(points)), d))
        points = np.vstack([points, strays])
    return rng.permutation(points)


def _centers(rng: np.random.Generator, spreads: Floats, d: int, least: float, most: float) -> Floats:
    """Each center lies `least` to `most` standard deviations (the pair's mean) from another, and no nearer to any."""
    centers = np.zeros((1, d))
    while (count := len(centers)) < len(spreads):
        units = (spreads[:count] + spreads[count]) / 2
        neighbor, direction = rng.integers(count), rng.normal(size=d)
        center = centers[neighbor] + rng.uniform(least, most) * units[neighbor] * direction / np.linalg.norm(direction)
        if (np.linalg.norm(centers - center, axis=1) >= least * units).all():
            centers = np.vstack([centers, center])
    return centers


def _no_groups(rng: np.random.Generator, kind: str) -> Floats:
    n, d = int(60 * 10 ** rng.random()), rng.choice([2, 2, 2, 3, 4, 6, 10])
    if kind == "uniform":
        return rng.random((n, d)) * rng.uniform(1, 2, size=d)
    if kind == "one round blob":
        return rng.normal(size=(n, d))
    if kind == "one stretched blob":
        spreads = np.append(rng.uniform(2, 6), rng.uniform(0.7, 1.5, size=d - 1))
        return rng.normal(size=(n, d)) * spreads @ np.linalg.qr(rng.normal(size=(d, d)))[0]
    sides = rng.integers(7, 21, size=2) if d < 4 else rng.integers(4, 9, size=3)
    grid = np.indices(sides).reshape(len(sides), -1).T
    return rng.permutation(grid + rng.choice([0, 0.1]) * rng.normal(size=grid.shape))
