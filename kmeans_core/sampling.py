"""Standing in for a large table with some of its rows."""

import numpy as np

from kmeans_core.arrays import Indices
from kmeans_core.randomness import uniform

STREAM = 1 << 33  # far from the streams that the starts draw from


def sample_rows(n: int, size: int, seed: int = 0) -> Indices:
    """`size` of the row numbers below `n`, at random and in rising order; all of them if there are no more."""
    if n <= size:
        return np.arange(n)
    rows: Indices = np.sort(uniform(seed, STREAM, n)[0].argpartition(size)[:size])
    return rows
