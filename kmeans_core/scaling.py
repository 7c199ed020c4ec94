"""Putting columns with unlike units on one scale."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.support.arrays import Floats
from kmeans_core.support.validation import as_points


def standardize(points: ArrayLike) -> Floats:
    """Give each column of points (n, d) mean 0 and standard deviation 1, dividing by n − 1 as R does.

    A constant column becomes zeros.

    >>> standardize([[10, 7], [20, 7], [30, 7]]).tolist()
    [[-1.0, 0.0], [0.0, 0.0], [1.0, 0.0]]
    """
    points = as_points(points)
    # Measured from the first point, a constant column is exactly zero and a large offset costs no digits.
    columns = np.array(points.T, order="C")
    columns -= points[0][:, None]
    sizes = np.maximum(columns.max(axis=1), -columns.min(axis=1))[:, None]
    np.divide(columns, sizes, out=columns, where=sizes > 0)  # so that tiny values can be squared
    columns -= columns.mean(axis=1, keepdims=True)
    deviations = np.sqrt(np.einsum("ij,ij->i", columns, columns) / max(len(points) - 1, 1))[:, None]
    np.divide(columns, deviations, out=columns, where=sizes > 0)
    return np.ascontiguousarray(columns.T)
