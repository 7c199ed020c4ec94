"""Finding each point's nearest center, for many starts at once.

A matrix product in single precision scores every center. Wherever its rounding could matter, plain `assign` decides,
so the result does not depend on the batch or on the linear algebra library. Until then, the label is k.
"""

from functools import cache

import numpy as np

from kmeans_core._fast.cloud import Cloud
from kmeans_core._fast.expansion import Expansion
from kmeans_core.iteration import assign
from kmeans_core.support.arrays import SCORES, Floats, Indices, Labels, Rough, blocks, stretches
from kmeans_core.support.ties import TIE

LIFT = 3  # a score is |x − c|² + 3|x|², which makes `Expansion.rounding` a bound on its relative error


def nearest(cloud: Cloud, centers: Floats, ks: Indices | None = None) -> Labels:
    """Return labels (starts, n) for centers (starts, k, d). The sorted `ks` say how many centers each start uses."""
    labels = screen(cloud.rough, centers, ks)
    (unclear,) = (labels.ravel() == centers.shape[1]).nonzero()
    if len(unclear):
        labels.ravel()[unclear] = _exact_labels(cloud, centers, *np.divmod(unclear, cloud.n))
    return labels


def nearest_in_own_set(cloud: Cloud, centers: Floats, set_indices: Indices) -> Labels:
    """Return labels as `nearest` does, for several small sets. Each start sees only its set in `set_indices`."""
    (starts, k, d), n, points = centers.shape, cloud.n, cloud.rough
    labels = np.empty((starts, n), label_type(k))
    factors = points.factors(centers.T, LIFT).reshape(k, starts, -1).copy()
    terms = points.terms.reshape(d + 2, -1, n).swapaxes(0, 1)
    for some in blocks(starts, n, SCORES):  # each center's scores are a product of their own
        scores = np.empty((k, some.stop - some.start, n), terms.dtype)
        for set_index, own in stretches(set_indices[some]):
            np.matmul(factors[:, some][:, own], terms[set_index], out=scores[:, own])
        labels[some] = least_scores(points, scores.reshape(k, -1), k)[0].reshape(-1, n)
    owners, rows = np.divmod((labels.ravel() == k).nonzero()[0], n)
    labels[owners, rows] = _exact_labels(cloud, centers, owners, rows + n * set_indices[owners])
    return labels


@np.errstate(over="ignore", invalid="ignore")  # a center too far for single precision leaves the label unclear
def screen(points: Expansion, centers: Floats, ks: Indices | None = None) -> Labels:
    """Return labels (starts, n) from the approximate scores, with k wherever rounding leaves doubt."""
    (starts, k, d), n = centers.shape, points.terms.shape[1]
    labels = np.empty((starts, n), label_type(k))
    factors = points.factors(centers.T, LIFT).reshape(k, starts, -1)
    parts = blocks(n, starts * k, SCORES, least=1000)
    for some in blocks(starts, k * parts[0].stop, SCORES):
        used = k if ks is None else ks[some][-1]
        own = factors[:used, some].reshape(-1, d + 2)
        for part in parts:
            scores = (own @ points.terms[:, part]).reshape(used, -1)
            labels[some, part] = least_scores(points, scores, k)[0].reshape(-1, part.stop - part.start)
    return labels


def pair_scores(points: Expansion, centers: Floats, starts: Indices, terms: Rough) -> Rough:
    """Return scores (k, points) for terms (d + 2, len(starts), ...), each against the centers of its own start."""
    count, k, d = centers.shape
    factors, each = points.factors(centers.T, LIFT).reshape(k, count, -1), terms[0, 0].size
    terms = terms.reshape(d + 2, -1)
    scores = np.empty((k, terms.shape[1]), terms.dtype)
    for start, own in stretches(starts):
        part = slice(own.start * each, own.stop * each)
        np.matmul(factors[:, start].copy(), terms[:, part], out=scores[:, part])
    return scores


def least_scores(points: Expansion, scores: Rough, k: int) -> tuple[Labels, Rough]:
    """Return the row of each column's least score, or k if rounding leaves doubt, and that score."""
    least = np.minimum.reduce(scores)
    close = (scores <= least * (1 + margin(points))).view(np.uint8)
    # Arithmetic on bytes is many times faster than `argmin` over a short axis.
    labels: Labels = np.maximum.reduce(close * np.arange(len(scores), dtype=label_type(k))[:, None])
    labels[np.add.reduce(close, dtype=labels.dtype) != 1] = k
    return labels, least


def settle(cloud: Cloud, centers: Floats, labels: Labels, starts: Indices, rows: Indices) -> None:
    """Replace each label that is in doubt by the exact one. Label i belongs to `starts[i]` and `rows[i]`."""
    (unclear,) = (labels == centers.shape[1]).nonzero()
    if len(unclear):
        labels[unclear] = _exact_labels(cloud, centers, starts[unclear], rows[unclear])


def margin(points: Expansion) -> float:
    """Return the relative difference below which two scores may be tied or in the wrong order."""
    return 2.5 * points.rounding + 2 * TIE


@cache
def label_type(k: int) -> np.dtype[np.unsignedinteger]:
    return np.min_scalar_type(k)


def _exact_labels(cloud: Cloud, centers: Floats, starts: Indices, rows: Indices) -> Indices:
    """Return exact labels, by measuring each of `rows` against the centers of its own start."""
    labels = np.empty_like(rows)
    for part in blocks(len(rows), centers[0].size):
        # Gathered column by column, which is the layout that NumPy is quickest on.
        labels[part] = assign(cloud.columns.take(rows[part], axis=1).T, centers.T.take(starts[part], axis=2).T)
    return labels
