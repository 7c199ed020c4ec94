"""Samples that represent a large table."""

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
    """Return `size` random row numbers below `n`, sorted, or all of them if `n` is no more than `size`.

    >>> sample_rows(1000, size=3).shape, sample_rows(2, size=3).tolist()
    ((3,), [0, 1])
    """
    if n <= size:
        return np.arange(n)
    rows: Indices = np.sort(uniform(seed, SAMPLE_STREAMS, n)[0].argpartition(size)[:size])
    return rows


def covering_sample(points: Floats, size: int, seed: int) -> Floats:
    """Return a random sample with extra points from remote regions, so that a small, distant group is not missed."""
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
            # Extra points at the edge of a large group would make a false peak of density there.
            if (squares <= REMOTE**2 * squares[inside].mean()).sum() <= CROWD * count:
                chances[inside] = LEAST_PER_REGION / count
    sample: Floats = pool[uniform(seed, SAMPLE_STREAMS + 1, len(pool))[0] < chances]
    return sample


def weighted_sample(points: Floats, size: int) -> tuple[Floats, Floats]:
    """Return a coreset: about `size` points with whole weights, on which any centers have nearly their full WCSS.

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
