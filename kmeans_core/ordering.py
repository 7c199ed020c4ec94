"""An order of rows and columns that depends on their values alone.

Seeding and sampling pick points by position. In this order, a shuffled table gets the same picks.
"""

import numpy as np
from numpy.typing import NDArray

from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.randomness import mix

GRID = 2**22 * np.pi  # too coarse for rounding errors to move a value, and no fraction falls between two of its lines


def canonical_order(values: Floats) -> tuple[Indices, Indices]:
    """The order of the rows, and that of the columns, of `values` (n, d). They may hold NaN.

    >>> values = np.array([[1.0, 5], [2, 3], [9, 4]])
    >>> first, second = (own[np.ix_(*canonical_order(own))] for own in (values, values[::-1, ::-1]))
    >>> np.array_equal(first, second)
    True
    """
    low, high = np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)
    places = np.subtract(values.T, low[:, None], order="C")
    places /= np.where(high > low, high - low, 1)[:, None]
    cells = mix(np.fmin(places * GRID + 1.5, 2 * GRID).astype(np.uint64))  # a gap lies past the last line
    columns = cells.sum(axis=1)
    rows = _row_keys(cells, columns)
    if len(np.unique(columns)) < len(columns):  # columns with the same values differ in which rows have them
        columns = mix(cells + rows).sum(axis=1)
        rows = _row_keys(cells, columns)
    return rows.argsort(), columns.argsort()


def _row_keys(cells: NDArray[np.uint64], columns: NDArray[np.uint64]) -> NDArray[np.uint64]:
    keys: NDArray[np.uint64] = (mix(columns) | np.uint64(1)) @ cells
    return keys
