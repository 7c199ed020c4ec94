"""Points prepared once for the many distance computations that follow."""

import math
from functools import cache

import numpy as np

from kmeans_core._fast.exact_sums import Sums
from kmeans_core._fast.expansion import Expansion
from kmeans_core._fast.tiling import Tiling
from kmeans_core.support.arrays import CACHE, Floats, Indices, blocks
from kmeans_core.support.lazy import cached_property


class Cloud:
    """Points in working coordinates: near the origin, of about unit size, and with no digit lost.

    They may be several `sets` of n points each, one after another, so that one batch of starts can cluster them all.
    `weights` are whole numbers that say how many times each point counts.
    """

    def __init__(self, points: Floats, sets: int = 1, weights: Floats | None = None) -> None:
        _keep_freed_memory()
        self.weights = weights
        self.sets, self.n, self.d = sets, len(points) // sets, points.shape[1]
        columns = np.empty((self.d, len(points)))
        for rows in blocks(len(points), self.d):
            columns[:, rows] = points[rows].T
        low, high = columns.min(axis=1), columns.max(axis=1)
        # A subtraction is exact between numbers within a factor of 2, and other columns are near the origin already.
        self.origin: Floats = np.where((high <= 2 * low) | (low >= 2 * high), low, 0.0)
        size = max((high - self.origin).max(), (self.origin - low).max())
        self.unit = math.ldexp(1.0, math.frexp(size)[1])  # a power of two, so dividing is exact too
        columns -= self.origin[:, None]
        columns /= self.unit
        self.columns: Floats = columns
        self.points: Floats = columns.T

    def set_indices(self, starts: int) -> Indices:
        """Return the index of the point set that each start runs on. Each set gets an equal run of the starts."""
        return np.arange(self.sets).repeat(starts // self.sets)

    def rows(self, set_index: int) -> slice:
        """Return the rows that hold one set's points."""
        return slice(set_index * self.n, (set_index + 1) * self.n)

    def to_working(self, positions: Floats) -> Floats:
        return (positions - self.origin) / self.unit

    def to_original(self, positions: Floats) -> Floats:
        return positions * self.unit + self.origin

    def squared_distances(self, positions: Floats, rows: slice = slice(None)) -> Floats:
        """Return the squared distances (..., n) from `positions` (..., d) to the points, by plain differences."""
        columns = self.columns[:, rows]
        total = np.zeros((*positions.shape[:-1], columns.shape[1]))
        for part in blocks(columns.shape[1], positions.size // self.d, CACHE // 2, least=3000):
            for axis, column in enumerate(columns[:, part]):
                offsets = column - positions[..., axis, None]
                total[..., part] += np.square(offsets, out=offsets)
        return total

    def weighted(self, values: Floats) -> Floats:
        """Return `values` (..., n), each multiplied by its point's weight."""
        return values if self.weights is None else values * self.weights

    @cached_property
    def mean(self) -> Floats:
        mean: Floats = self.columns.mean(axis=1)
        return mean

    @cached_property
    def middle(self) -> Floats:
        """The approximate median of each column, which outliers do not move."""
        sample = np.sort(self.columns[:, :: 1 + len(self.points) // 256])
        return sample[:, sample.shape[1] // 2]

    @cached_property
    def sums(self) -> Sums:
        return Sums(self.columns, self.n, self.weights)

    @cached_property
    def fine(self) -> Expansion:
        """Squared distances in double precision."""
        return Expansion(self.columns, self.middle, np.float64)

    @cached_property
    def rough(self) -> Expansion:
        """Squared distances in single precision, or in double if there are too many columns for it."""
        return Expansion(self.columns, self.middle, np.float32 if self.d <= 200 else np.float64)

    @cached_property
    def tiling(self) -> Tiling:
        return Tiling(self.columns, self.middle, self.rough)


@cache
def _keep_freed_memory() -> None:
    """Allocate and free one large block, which makes small sweeps a third faster under glibc.

    Until it has seen one, it hands freed memory back to the system and pays to get it again (`man mallopt`).
    """
    np.empty(16_000_000, np.uint8)
