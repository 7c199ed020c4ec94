"""Putting columns with unlike units on one scale."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.support.arrays import Floats, blocks
from kmeans_core.support.validation import as_points


def standardize(points: ArrayLike) -> Floats:
    """Give each column of points (n, d) mean 0 and standard deviation 1, dividing by n − 1 as R does.

    A constant column becomes zeros.

    >>> standardize([[10, 7], [20, 7], [30, 7]]).tolist()
    [[-1.0, 0.0], [0.0, 0.0], [1.0, 0.0]]
    """
    points = as_points(points)
    offsets: Floats = points - points[0]  # so that a large offset costs no digits
    means, deviations = moments(offsets.T)
    offsets -= means
    offsets /= np.where(deviations > 0, deviations, 1)
    return offsets


def moments(columns: Floats) -> tuple[Floats, Floats]:
    """The mean and the standard deviation of each of the columns (d, n)."""
    means, deviations = np.empty((2, len(columns)))
    for some in blocks(*columns.shape):
        origins = columns[some, :1]  # measured from here, a constant column is exactly zero
        offsets = np.subtract(columns[some], origins, order="C")
        middles = offsets.mean(axis=1, keepdims=True)
        offsets -= middles
        sizes = np.maximum(offsets.max(axis=1), -offsets.min(axis=1))
        offsets /= np.where(sizes > 0, sizes, 1)[:, None]  # so that tiny values can be squared
        means[some] = (origins + middles)[:, 0]
        deviations[some] = sizes * np.sqrt(np.einsum("ij,ij->i", offsets, offsets) / max(columns.shape[1] - 1, 1))
    return means, deviations
