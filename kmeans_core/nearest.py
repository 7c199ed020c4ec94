"""Finding each point's nearest center, for many starts at once.

A matrix product in single precision scores every center. Wherever its rounding could matter, plain differences decide,
so the result does not depend on the batch or on the linear algebra library.
"""

from itertools import pairwise

import numpy as np

from kmeans_core.arrays import CACHE, Floats, Indices, Labels, Rough, blocks
from kmeans_core.cloud import TIE, Cloud, first_least

LIFT = 3  # a score is |x − c|² + 3|x|², which makes `Expansion.rounding` a bound on its relative error


@np.errstate(over="ignore", invalid="ignore")  # a center too far for single precision is left to plain differences
def nearest(cloud: Cloud, centers: Floats, ks: Indices | None = None) -> Labels:
    """Labels (starts, n) for centers (starts, k, d). `ks` may say how many of each start's are worth scoring."""
    starts, k, d = centers.shape
    labels = np.empty((starts, cloud.n), label_type(k))
    parts = blocks(cloud.n, starts * k, 2 * CACHE, least=1000)
    weights = cloud.rough.weights(centers.swapaxes(0, 1), LIFT).reshape(k, starts, -1)
    for some in blocks(starts, k * parts[0].stop, 3 * CACHE):
        used = k if ks is None else ks[some].max()
        own = weights[:used, some].reshape(-1, d + 2)
        for part in parts:
            scores = (own @ cloud.rough.terms[:, part]).reshape(used, -1)
            labels[some, part] = _clear_winners(cloud, scores, k)[0].reshape(-1, part.stop - part.start)
    (unclear,) = (labels.ravel() == k).nonzero()
    if len(unclear):
        labels.ravel()[unclear] = _settle(cloud, centers, *np.divmod(unclear, cloud.n))
    return labels


def nearest_with_lead(cloud: Cloud, centers: Floats, starts: Indices, rows: Indices) -> tuple[Labels, Rough]:
    """For pairs of a start and a point, sorted by start: the label, and at least how much farther the runner-up is."""
    count, k, _ = centers.shape
    weights, terms = cloud.rough.weights(centers, LIFT).reshape(count, k, -1), cloud.rough.terms.take(rows, axis=1)
    scores = np.empty((k, len(rows)), terms.dtype)
    for own, (first, last) in zip(weights, pairwise(starts.searchsorted(np.arange(count + 1)).tolist()), strict=True):
        if first < last:
            np.matmul(own, terms[:, first:last], out=scores[:, first:last])
    labels, least = _clear_winners(cloud, scores, k)
    (unclear,) = (labels == k).nonzero()
    if len(unclear):
        labels[unclear] = _settle(cloud, centers, starts[unclear], rows[unclear])
    scores.ravel()[labels.astype(np.intp) * len(rows) + np.arange(len(rows))] = np.finfo(scores.dtype).max
    margin, lift = _margin(cloud), LIFT * terms[-2]
    runner_up = np.sqrt(np.maximum(scores.min(axis=0) * (1 - margin) - lift, 0))
    return labels, runner_up - np.sqrt(least * (1 + margin) - lift)


def label_type(k: int) -> np.dtype[np.unsignedinteger]:
    return np.min_scalar_type(k)


def _margin(cloud: Cloud) -> float:
    """Scores this close, relatively, may be in the wrong order or tied."""
    return 2.5 * cloud.rough.rounding + 2 * TIE


def _clear_winners(cloud: Cloud, scores: Rough, k: int) -> tuple[Labels, Rough]:
    """For scores (k, points): which is least, or k where that is not clear; and that least score."""
    least = scores.min(axis=0)
    close = (scores <= least * (1 + _margin(cloud))).view(np.uint8)
    # Arithmetic on bytes is many times faster than `argmin` over a short axis.
    labels: Labels = (close * np.arange(len(scores), dtype=label_type(k))[:, None]).max(axis=0)
    labels[close.sum(axis=0, dtype=labels.dtype) != 1] = k
    return labels, least


def _settle(cloud: Cloud, centers: Floats, starts: Indices, rows: Indices) -> Indices:
    """The nearest center for pairs of a start and a point, by plain differences."""
    labels = np.empty_like(rows)
    for part in blocks(len(rows), centers[0].size):
        offsets = centers.T.take(starts[part], axis=2) - cloud.columns.take(rows[part], axis=1)[:, None]
        labels[part] = first_least(np.square(offsets, out=offsets).sum(axis=0), axis=0)
    return labels
