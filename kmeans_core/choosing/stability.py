"""Would each cluster be found again in another sample? The bootstrap of Hennig (2007)."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core._fast.cloud import Cloud
from kmeans_core.pca import principal_axes
from kmeans_core.run import finish
from kmeans_core.seeding import greedy_plus_plus
from kmeans_core.support.arrays import Floats, Indices, blocks
from kmeans_core.support.progress import Progress, reporting
from kmeans_core.support.randomness import RESAMPLE_STREAMS, uniform
from kmeans_core.support.validation import as_k, as_labels, as_points, as_whole

BATCH = 1 << 19  # starts × points advanced together


def stability(
    points: ArrayLike,
    labels: ArrayLike,
    resamples: int = 100,
    starts: int = 24,
    seed: int = 0,
    progress: Progress = None,
) -> Floats:
    """Return each cluster's mean Jaccard index with its best match, when resamples are clustered again.

    Over 0.85 is highly stable, and under 0.6 is not to be trusted. `points` are (n, d) and `labels` (n,); the result
    has one value for each distinct label, in rising order.

    >>> stability([*range(20), *range(100, 120)], [0] * 20 + [1] * 20).tolist()
    [1.0, 1.0]
    """
    points = as_points(points)
    clusters = np.unique(as_labels(points, labels), return_inverse=True)[1]
    resamples, starts = as_whole(resamples, "resamples"), as_whole(starts, "starts")
    seed = as_whole(seed, "seed", least=0)
    n, k = len(points), as_k(points, int(clusters.max()) + 1)
    if points.shape[1] > n:
        points = principal_axes(points)  # the same distances, in fewer columns
    # Hennig counts a row once however often it is drawn. Every resample here holds the expected number of such rows,
    # so that many can share a batch.
    size = max(k, round(n * (1 - (1 - 1 / n) ** n)))
    whole, totals = Cloud(points), np.zeros(k)
    for some in reporting(blocks(resamples, size * max(starts, points.shape[1]), BATCH), progress):
        streams = RESAMPLE_STREAMS + np.arange(some.start, some.stop, dtype=np.int64)  # 32 bits in Pyodide
        rows = uniform(seed, streams, n).argsort(axis=1)[:, :size]
        # Each resample has starts of its own. Shared ones, or the clusters' own centers, would flatter the result.
        first = RESAMPLE_STREAMS + resamples + np.arange(some.start * starts, some.stop * starts, dtype=np.int64)
        seeds = points[greedy_plus_plus(whole, k, seed, first)]
        totals += best_overlaps(clusters[rows], _cluster_each(points[rows], seeds), k).sum(axis=0)
    return totals / resamples


def _cluster_each(samples: Floats, seeds: Floats) -> Indices:
    """Return the best labels (samples, size) for each sample (size, d). Each gets an equal share of `seeds`."""
    count, size, d = samples.shape
    cloud = Cloud(samples.reshape(-1, d), sets=count)
    runs = finish(cloud, cloud.to_working(seeds))
    best = runs.wcss.reshape(count, -1).argmin(axis=1)
    return np.asarray(runs.labels.reshape(count, -1, size)[np.arange(count), best], dtype=np.intp)


def best_overlaps(before: Indices, after: Indices, k: int) -> Floats:
    """Return, for each sample and each cluster in `before`, its greatest Jaccard index with a cluster in `after`."""
    cells = (np.arange(len(before))[:, None] * k + before) * k + after
    shared = np.bincount(cells.ravel(), minlength=len(before) * k * k).reshape(-1, k, k)
    either = shared.sum(axis=2, keepdims=True) + shared.sum(axis=1, keepdims=True) - shared
    overlaps: Floats = (shared / np.maximum(either, 1)).max(axis=2)
    return overlaps
