"""A picture as k-means sees it: its colors are the points, and each counts once for every pixel that has it."""

import math
from functools import cache
from importlib.resources import files
from threading import Lock

import numpy as np
import png

import kmeans_core as km
from kmeans_core.quantization import Bytes, stored_bits
from kmeans_core.support.arrays import Floats
from kmeans_lab.model.compute.cache import Cache
from kmeans_lab.model.compute.space import Space
from kmeans_lab.model.state.vocabulary import COFFEE, PICTURES
from kmeans_presets import Dataset

LEVELS = 255  # a channel's brightest. The points run from 0 to 1, which keeps WCSS short enough to read.
MOST_PIXELS = 1_200_000  # the browser shrinks a larger picture to this
BYTES_PER_PIXEL = 80  # held when every pixel has a color of its own
CACHED_MEGABYTES = 16
SAMPLED = 900  # pixels that the chart of colors draws


class Photograph:
    def __init__(self, image: Bytes, file: bytes, title: str, credit: str = "") -> None:
        """`image` is (h, w, 3), and `file` the same as a PNG or JPEG for the page to show."""
        self.file, self.title, self.credit = file, title, credit
        self.height, self.width = image.shape[:2]
        self.pixels: int = self.height * self.width
        self.sample: Floats = image.reshape(-1, 3)[km.sample_rows(self.pixels, SAMPLED)] / LEVELS
        self._picture, self._lock = km.Picture(image), Lock()
        self.colors = self._picture.colors
        self.nbytes = memory_for(self.pixels) + len(file)
        data = Dataset(self._picture.points / LEVELS, None, ("red", "green", "blue"))
        results, weights = Cache(CACHED_MEGABYTES), self._picture.weights
        self.space = Space(title, "The colors of its pixels.", data, None, False, None, title, results, weights=weights)

    def paint(self, centers: Floats) -> km.Quantized:
        with self._lock:  # visitors share the built-in picture, and its working arrays
            return self._picture.paint(centers * LEVELS)

    def error(self, centers: Floats) -> float:
        """The root mean square of what painting changes in a pixel's red, green or blue, in levels."""
        return self.space.remember(("error", centers.tobytes()), lambda: math.sqrt(self.paint(centers).error / 3))

    def saved(self, k: int) -> float:
        """The share of its bits that a palette and a label for each pixel do without. Negative if it is tiny."""
        return 1 - stored_bits(self.pixels, k) / (24 * self.pixels)


def as_levels(colors: Floats) -> list[list[int]]:
    levels: list[list[int]] = np.rint(colors * LEVELS).astype(np.uint8).tolist()
    return levels


def css_colors(colors: Floats) -> list[str]:
    return [f"#{bytes(color).hex()}" for color in as_levels(colors)]


def memory_for(pixels: int) -> int:
    return pixels * BYTES_PER_PIXEL + CACHED_MEGABYTES * 10**6


@cache
def built_in() -> Photograph:
    file = (files("kmeans_presets") / "data" / "coffee.png").read_bytes()
    width, height, values, _ = png.Reader(bytes=file).read_flat()
    image = np.frombuffer(values, np.uint8).reshape(height, width, 3)
    return Photograph(image, file, PICTURES[COFFEE], "Photograph by Rachel Michetti, CC0.")
