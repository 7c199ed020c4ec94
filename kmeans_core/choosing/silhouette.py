"""The silhouette (Rousseeuw 1987): how much nearer each point is to its own cluster than to the next one."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core._fast.cloud import Cloud
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.validation import as_labels, as_points

STRIP = 1 << 17  # distances computed at a time
CANCELED = 1e-6  # a squared distance this small beside its terms has lost too many digits


def silhouette(points: ArrayLike, labels: ArrayLike) -> Floats:
    """Return each point's silhouette, (b − a) / max(a, b).

    Here a is its mean distance to its own cluster, and b to the nearest other one.
    A point alone in its cluster gets 0. With one cluster, or one for each point, every value is NaN.
    `points` are (n, d); `labels` and the result are (n,). Time grows with n², and memory with n.

    >>> silhouette([0, 1, 4, 5], [0, 0, 1, 1]).round(2).tolist()
    [0.78, 0.71, 0.71, 0.78]
    """
    points = as_points(points)
    _, clusters, sizes = np.unique(as_labels(points, labels), return_inverse=True, return_counts=True)
    values = np.full(len(points), np.nan)
    if 1 < len(sizes) < len(points):
        order = clusters.argsort(kind="stable")
        own, other = _mean_distances(Cloud(points).points[order], sizes)
        larger = np.maximum(own, other)
        defined = (larger > 0) & (sizes.repeat(sizes) > 1)
        values[order] = np.divide(other - own, larger, out=np.zeros(len(points)), where=defined)
    return values


def _mean_distances(points: Floats, sizes: Indices) -> tuple[Floats, Floats]:
    """Return a and b for points that are sorted by cluster. Each pair is measured only once."""
    own, other = np.zeros(len(points)), np.full(len(points), np.inf)
    firsts = sizes.cumsum() - sizes
    for cluster, (first, size) in enumerate(zip(firsts, sizes, strict=True)):
        rest = points[first:]
        left, right = _factors(rest, size)
        totals = np.zeros(len(rest))  # from each remaining point to this cluster
        height = min(max(STRIP // len(rest), 16), 64)
        for top in range(0, size, height):
            bottom = min(top + height, size)
            distances = _distances(rest[top:], left[top:bottom], right[:, top:])
            sums = np.add.reduceat(distances, np.maximum(firsts[cluster:] - first - top, 0), axis=1)
            totals[top:bottom] += sums[:, 0]
            totals[bottom:] += np.ones(bottom - top) @ distances[:, bottom - top :]
            rows = slice(first + top, first + bottom)
            other[rows] = np.minimum(other[rows], (sums[:, 1:] / sizes[cluster + 1 :]).min(axis=1, initial=np.inf))
        own[first : first + size] = totals[:size] / max(size - 1, 1)
        other[first + size :] = np.minimum(other[first + size :], totals[size:] / size)
    return own, other


def _factors(points: Floats, size: int) -> tuple[Floats, Floats]:
    """Return two matrices whose product is |x|² − 2 x·y + |y|², for x among the first `size` points."""
    shifted = points - points[0]
    shifted -= shifted[:size].mean(axis=0)
    lengths, ones = np.einsum("ij,ij->i", shifted, shifted), np.ones(len(points))
    return np.column_stack([-2 * shifted[:size], ones[:size], lengths[:size]]), np.vstack([shifted.T, lengths, ones])


def _distances(points: Floats, left: Floats, right: Floats) -> Floats:
    squares: Floats = left @ right
    rows, columns = np.divmod(np.flatnonzero(squares < CANCELED * left[:, -1:]), len(points))
    squares[rows, columns] = ((points[rows] - points[columns]) ** 2).sum(axis=1)
    np.sqrt(squares, out=squares)
    return squares
