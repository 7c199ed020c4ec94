"""Standing in for a large table with some of its rows."""

import numpy as np

from kmeans_core._fast.cloud import Cloud
from kmeans_core._fast.nearest import nearest
from kmeans_core.seeding import seed_centers
from kmeans_core.support.arrays import Floats, Indices, blocks
from kmeans_core.support.randomness import SAMPLE_STREAMS, uniform
from kmeans_core.support.validation import count_distinct

POOL, LEAST_PER_REGION = 100_000, 20
LANDMARKS = {"k-means++": 20, "farthest": 5}  # one region around each
REMOTE, CROWD = 3, 3  # within this many of its radii, a remote region has at most this many times its own points
ANCHORS, ANCHOR_POOL = 12, 5000  # a rough clustering, and the points that it is picked from


def sample_rows(n: int, size: int, seed: int = 0) -> Indices:
    """`size` of the row numbers below `n`, at random and in rising order; all of them if there are no more.

    >>> sample_rows(1000, size=3).shape, sample_rows(2, size=3).tolist()
    ((3,), [0, 1])
    """
    if n <= size:
        return np.arange(n)
    rows: Indices = np.sort(uniform(seed, SAMPLE_STREAMS, n)[0].argpartition(size)[:size])
    return rows


def covering_sample(points: Floats, size: int, seed: int) -> Floats:
    """A random sample, topped up in remote regions, so that a small and distant group is not missed."""
    if len(points) <= size:
        return points
    pool = points[sample_rows(len(points), POOL, seed)]
    landmarks = np.vstack(
        [seed_centers(pool, count_distinct(pool, k), seeding=name, seed=seed) for name, k in LANDMARKS.items()]
    )
    cloud = Cloud(pool)
    spots = cloud.to_working(landmarks)
    regions = nearest(cloud, spots[None])[0]
    chances = np.full(len(pool), size / len(pool))
    for region, count in enumerate(np.bincount(regions)):
        if 0 < count * size < LEAST_PER_REGION * len(pool):
            squares, inside = cloud.squared_distances(spots[region]), regions == region
            # Topping up the fringe of a large group would raise a bump there, with a valley before it.
            if (squares <= REMOTE**2 * squares[inside].mean()).sum() <= CROWD * count:
                chances[inside] = LEAST_PER_REGION / count
    sample: Floats = pool[uniform(seed, SAMPLE_STREAMS + 1, len(pool))[0] < chances]
    return sample


def weighted_sample(points: Floats, size: int) -> tuple[Floats, Floats]:
    """About `size` of the points, and whole weights with which any centers have nearly the WCSS that they have on all.

    A point's chance rises with its share of a rough clustering's WCSS, and with the smallness of its cluster there
    (sensitivity sampling). So whatever is worth a center is drawn, however few its points.
    """
    pool = points[:: 1 + len(points) // ANCHOR_POOL]
    cloud = Cloud(points)
    anchors = cloud.to_working(seed_centers(pool, count_distinct(pool, ANCHORS)))
    regions, errors = nearest(cloud, anchors[None])[0].astype(np.intp), np.empty(cloud.n)
    for rows in blocks(cloud.n, cloud.d):
        offsets = cloud.columns[:, rows] - anchors.T.take(regions[rows], axis=1)
        np.einsum("dn,dn->n", offsets, offsets, out=errors[rows])
    shares = 1 / cloud.n + errors / (errors.sum() or 1) + 1 / (len(anchors) * np.bincount(regions)[regions])
    weights = np.maximum(np.rint(3 / (size * shares)), 1)
    drawn = uniform(0, SAMPLE_STREAMS + 2, cloud.n)[0] * weights < 1
    return points[drawn], weights[drawn]
