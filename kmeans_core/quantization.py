"""A picture in k colors: its pixels are points in color space, and the centers become its palette."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kmeans_core.refinement import refine
from kmeans_core.run import lloyd
from kmeans_core.seeding import DEFAULT_SEEDING
from kmeans_core.starts import fit
from kmeans_core.support.arrays import Floats, Labels
from kmeans_core.support.validation import as_centers, as_whole
from kmeans_core.voronoi import Assigner

Bytes: TypeAlias = NDArray[np.uint8]

STARTS = 4
CELLS = 4000  # at least this many points stand in for a picture's colors
CELLS_PER_COLOR, FEWEST_CELLS = 128, 1000  # when k is known
POLISHING = 16  # iterations on the colors themselves; more would gain a few parts in a thousand
FEW_COLORS = 8  # the clusters of so small a palette are much larger than the cubes, and need no polishing
SIDES = (16, 12, 8, 6, 4, 3, 2)  # of the cubes that color space may be cut into


@dataclass(frozen=True, eq=False)
class Quantized:
    palette: Bytes  # (k, 3)
    labels: Labels  # (h, w): each pixel's nearest color in the palette
    error: float  # the mean squared distance from a pixel to that color, on the scale of 0 to 255

    @property
    def image(self) -> Bytes:
        """The repainted picture (h, w, 3)."""
        return self.palette.take(self.labels, axis=0)

    @property
    def bits(self) -> int:
        """The bits that the palette and the labels take, without compression. The original takes 24 a pixel."""
        return stored_bits(self.labels.size, len(self.palette))


def label_bits(k: int) -> int:
    """Return the number of bits that a label for one of k colors needs."""
    return (k - 1).bit_length()


def stored_bits(pixels: int, k: int) -> int:
    return 24 * k + pixels * label_bits(k)


def quantize(
    image: ArrayLike, k: int, starts: int = STARTS, seeding: str = DEFAULT_SEEDING, seed: int = 0
) -> Quantized:
    """Repaint an image (h, w, 3) of whole numbers from 0 to 255 in k colors, or in its own if it has no more.

    >>> two = quantize([[[250, 0, 0], [240, 0, 0], [0, 0, 90]]], k=2)
    >>> two.image.tolist(), two.palette.shape, two.labels.shape
    ([[[245, 0, 0], [245, 0, 0], [0, 0, 90]]], (2, 3), (1, 3))
    """
    k = as_whole(k, "k")
    picture = Picture(image, cells=max(FEWEST_CELLS, CELLS_PER_COLOR * k))
    found = fit(picture.points, min(k, len(picture.points)), starts, seeding, seed, weights=picture.weights)
    centers = refine(picture.points, found.best, weights=picture.weights).centers
    return picture.paint(picture.polish(centers) if k > FEW_COLORS else centers)


class Picture:
    """An image (h, w, 3), prepared once for any number of palettes.

    A million pixels hold far fewer colors, and near colors nearly always share a cluster. So color space is cut into
    the largest cubes of which at least `cells` hold pixels. Each of those gives one of `points` (m, 3), its mean color,
    and one of `weights` (m,), its number of pixels. Pass both to `fit`, `lloyd` or `steps`, and `paint` the centers.

    >>> picture = Picture([[[9, 9, 9], [9, 9, 9], [200, 0, 0]]])
    >>> picture.points.tolist(), picture.weights.tolist()
    ([[9.0, 9.0, 9.0], [200.0, 0.0, 0.0]], [2.0, 1.0])
    >>> picture.paint([[255, 0, 0], [0, 0, 0]]).labels.tolist()
    [[1, 1, 0]]
    """

    def __init__(self, image: ArrayLike, cells: int = CELLS) -> None:
        self._pixels = _numbered(np.moveaxis(_as_image(image), 2, 0), 256)
        ordered = np.sort(self._pixels, axis=None)
        firsts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))
        self._numbers, self._counts = ordered[firsts], np.diff(firsts, append=len(ordered)).astype(np.float64)
        self._channels = np.array([self._numbers >> 16, self._numbers >> 8, self._numbers]).astype(np.uint8)
        self._assigner = Assigner(self._channels.T)
        self.colors = len(self._numbers)  # how many distinct ones it has
        self.points, self.weights = self._pooled(as_whole(cells, "cells"))

    def polish(self, centers: ArrayLike) -> Floats:
        """Return better centers (k, 3), from a few more iterations on every distinct color."""
        return lloyd(self._channels.T, centers, POLISHING, weights=self._counts).centers

    def paint(self, centers: ArrayLike, assigned_by: ArrayLike | None = None) -> Quantized:
        """Return the picture with each pixel in the color of its nearest center (k, 3), rounded to whole levels.

        With `assigned_by` (k, 3), the nearest of those earlier centers decides, as it does after a step's move.
        """
        palette = self._palette(centers)
        labels = self._assigner.labels(palette if assigned_by is None else self._palette(assigned_by))
        by_number = np.empty(256**3, labels.dtype)  # only the places of the picture's colors are ever touched
        by_number[self._numbers] = labels
        offsets = palette.T.astype(np.int32).take(labels, axis=1) - self._channels
        error = np.einsum("dn,dn->n", offsets, offsets) @ self._counts / self._pixels.size
        return Quantized(palette, by_number[self._pixels], float(error))

    def _palette(self, centers: ArrayLike) -> Bytes:
        palette: Bytes = np.rint(as_centers(self.points, centers).clip(0, 255)).astype(np.uint8)
        return palette

    def _pooled(self, cells: int) -> tuple[Floats, Floats]:
        for side in SIDES:
            cubes = _numbered(self._channels // side, 255 // side + 1).astype(np.intp)
            weights = np.bincount(cubes, self._counts).astype(np.float64, copy=False)
            if len(filled := np.flatnonzero(weights > 0)) >= cells:
                sums = np.array([np.bincount(cubes, channel * self._counts)[filled] for channel in self._channels])
                return np.rint(16 * sums / weights[filled]).T / 16, weights[filled]  # few digits are quicker to add
        return self._channels.T.astype(np.float64), self._counts


def _numbered(channels: Bytes, base: int) -> NDArray[np.int32]:
    """Return one number for each color (3, ...), with red, green and blue as its digits."""
    numbers: NDArray[np.int32] = channels[0].astype(np.int32)
    for channel in channels[1:]:
        numbers *= base
        numbers += channel
    return numbers


def _as_image(image: ArrayLike) -> Bytes:
    pixels = np.asarray(image)
    if pixels.ndim != 3 or pixels.shape[2] != 3 or not pixels.size:
        raise ValueError(f"image must have shape (height, width, 3), for red, green and blue, not {pixels.shape}")
    if pixels.dtype != np.uint8 and (pixels.dtype.kind not in "iu" or pixels.min() < 0 or pixels.max() > 255):
        raise ValueError(f"image must hold whole numbers from 0 to 255, as uint8 does; this one holds {pixels.dtype}")
    return pixels.astype(np.uint8, copy=False)
