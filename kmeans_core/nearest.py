"""Finding each point's nearest center, for many starts at once."""

import numpy as np

from kmeans_core.arrays import Floats, Indices
from kmeans_core.cloud import TIE, Cloud, first_least

BLOCK = 1 << 16  # scores computed at a time: about what the processor's cache holds


def nearest(cloud: Cloud, centers: Floats) -> Indices:
    """Labels (starts, n) for centers (starts, k, d).

    One matrix product ranks all centers by |c|² − 2 c·x. Wherever its rounding could matter, plain differences decide,
    so the result does not depend on the batch or on the linear algebra library.
    """
    starts, k, d = centers.shape
    shifted = (centers - cloud.mean).transpose(1, 0, 2).reshape(-1, d)
    lengths = (shifted**2).sum(axis=1, keepdims=True)
    weights = np.hstack([-2 * shifted, lengths])
    margin = 8 * TIE * (lengths.max() + 4 * d)
    labels = np.empty((starts, cloud.n), dtype=np.intp)
    width = max(64, BLOCK // (starts * k))
    for first in range(0, cloud.n, width):
        scores = (weights @ cloud.centered[:, first : first + width]).reshape(k, starts, -1)
        close = scores <= scores.min(axis=0) + margin
        labels[:, first : first + width] = close.argmax(axis=0)
        start, row = np.nonzero(close.sum(axis=0) != 1)
        if len(row):
            distances = ((cloud.points[first + row, None] - centers[start]) ** 2).sum(axis=2)
            labels[start, first + row] = first_least(distances)
    return labels
