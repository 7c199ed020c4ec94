"""The rectangle that the plot must show."""

import math
from typing import NamedTuple

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_lab.model.state.parameters import Spot

MARGIN = 0.05


class Extent(NamedTuple):
    low: Spot
    high: Spot

    @staticmethod
    def around(spots: Floats) -> "Extent":
        """A little more than the spots cover, and never flat."""
        low, high = np.array([(column.min(), column.max()) for column in spots.T]).T
        size = high - low
        margin = MARGIN * np.where(size > 0, size, size.max() or max(1.0, np.abs(low).max()))
        return Extent._between(low - margin, high + margin)

    @staticmethod
    def _between(low: Floats, high: Floats) -> "Extent":
        return Extent((float(low[0]), float(low[1])), (float(high[0]), float(high[1])))

    @property
    def middle(self) -> Floats:
        middle: Floats = (np.array(self.low) + self.high) / 2
        return middle

    @property
    def size(self) -> Floats:
        size: Floats = np.array(self.high) - self.low
        return size

    def including(self, other: "Extent") -> "Extent":
        return Extent._between(np.minimum(self.low, other.low), np.maximum(self.high, other.high))

    def reaching(self, spots: Floats) -> "Extent":
        """Grown equally on both sides to hold the spots. One put down in view then leaves the picture where it is."""
        half = np.abs(spots - self.middle).max(axis=0, initial=0)
        if (half <= self.size / 2).all():
            return self
        half = np.maximum(half, self.size / 2)
        return Extent._between(self.middle - half, self.middle + half)

    def surroundings(self) -> "Extent":
        """More than any screen shows when it fits this extent."""
        reach = 8 * self.size.max()
        return Extent._between(self.middle - reach, self.middle + reach)

    def snap(self, spot: Spot) -> Spot:
        """Round to less than a pixel, which keeps links short."""
        x, y = (round(at, 3 - round(math.log10(size))) for at, size in zip(spot, self.size, strict=True))
        return x, y


UNIT_SQUARE = Extent((0.0, 0.0), (1.0, 1.0))
