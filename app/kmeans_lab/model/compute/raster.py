"""A large table as an image. Each pixel shows one of the points in it, so a redraw costs the same at any size."""

import numpy as np
from numpy.typing import NDArray

from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.lazy import cached_property
from kmeans_core.support.randomness import uniform
from kmeans_lab.model.compute.colors import BLANK_PIXEL
from kmeans_lab.model.state.extent import Extent

PIXELS = 260  # along the longer side; coarse enough that a lone point can be seen
VEILS = 5


class Raster:
    def __init__(self, spots: Floats, extent: Extent, equal_axes: bool) -> None:
        width, height = np.ceil(PIXELS * (extent.size / extent.size.max() if equal_axes else np.array([1, 0.7])))
        x, y = ((spots - extent.low) / extent.size * [width, height]).clip(0, [width - 1, height - 1]).astype(np.intp).T
        self._shape = int(height), int(width)
        places = y * int(width) + x
        # Drawn by lot, or a file that is sorted by group would paint its last group over the others.
        lots, winning = uniform(0, 1, len(spots))[0], np.zeros(int(width * height))
        np.maximum.at(winning, places, lots)
        self.rows: Indices = np.flatnonzero(lots == winning[places])
        self._places = places[self.rows]
        self.counts: Indices = np.bincount(places)[self._places]  # the points in the pixel of each of `rows`
        self.pixel: Floats = extent.size / [width, height]

    @cached_property
    def veil(self) -> NDArray[np.int8]:
        """How much each pixel is faded: not at all where the points are densest, and most where one is alone."""
        density = np.log(self.counts) / np.log(max(2, np.quantile(self.counts, 0.99)))
        veil = np.zeros(self._shape, dtype=np.int8)
        veil.ravel()[self._places] = np.rint((VEILS - 1) * (1 - density.clip(0, 1)))
        return veil

    def image(self, slots: Indices) -> NDArray[np.int8]:
        """From the color slot of each of `rows`."""
        image = np.full(self._shape, BLANK_PIXEL, dtype=np.int8)
        image.ravel()[self._places] = slots
        return image
