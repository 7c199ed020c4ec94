"""A picture as k-means sees it: its colors are the points, and each counts once for every pixel that has it."""

import math
from importlib.resources import files
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
import png

import kmeans_core as km
from kmeans_core.quantization import Bytes, stored_bits
from kmeans_core.support.arrays import Floats
from kmeans_core.support.language import tr
from kmeans_lab.model.compute.cache import Cache
from kmeans_lab.model.compute.space import CHANNELS, Space
from kmeans_lab.model.languages.caching import per_language
from kmeans_lab.model.state.vocabulary import COFFEE, PICTURES
from kmeans_presets import Dataset

LEVELS = 255  # a channel's brightest. The points run from 0 to 1, which keeps WCSS short enough to read.
MOST_PIXELS = 1_200_000  # the browser shrinks a larger picture to this
CACHED_MEGABYTES = 8
SAMPLED = 900  # pixels that the chart of colors draws
MOST_PREPARED = 3

# A km.Picture paints quickly, but takes up to 80 bytes a pixel. So only those painted last are kept, oldest first.
_prepared: WeakKeyDictionary["Photograph", km.Picture] = WeakKeyDictionary()
_painting = Lock()  # one picture at a time, which also bounds the working arrays


class Photograph:
    def __init__(self, image: Bytes, file: bytes, title: str, credit: str = "") -> None:
        """`image` is (h, w, 3), and `file` the same as a PNG or JPEG for the page to show."""
        self._image, self.file, self.title, self.credit = image, file, title, credit
        self.height, self.width = image.shape[:2]
        self.pixels: int = self.height * self.width
        self.sample: Floats = image.reshape(-1, 3)[km.sample_rows(self.pixels, SAMPLED)] / LEVELS
        self.nbytes = memory_for(image.nbytes + len(file))
        with _painting:
            picture = self._picture()
        self.colors = picture.colors
        data = Dataset(picture.points / LEVELS, None, CHANNELS)
        results, weights = Cache(CACHED_MEGABYTES), picture.weights
        self.space = Space(
            title, tr("The colors of its pixels."), data, None, False, None, title, results, weights=weights
        )

    def paint(self, centers: Floats, assigned_by: Floats | None = None) -> km.Quantized:
        with _painting:
            return self._picture().paint(centers * LEVELS, None if assigned_by is None else assigned_by * LEVELS)

    def _picture(self) -> km.Picture:
        picture = _prepared[self] = _prepared.pop(self) if self in _prepared else km.Picture(self._image)
        for earlier in list(_prepared)[:-MOST_PREPARED]:
            del _prepared[earlier]
        return picture

    def error(self, centers: Floats, assigned_by: Floats | None = None) -> float:
        """The root mean square of what painting changes in a pixel's red, green or blue, in levels."""
        key = "error", centers.tobytes(), None if assigned_by is None else assigned_by.tobytes()
        return self.space.remember(key, lambda: math.sqrt(self.paint(centers, assigned_by).error / 3))

    def saved(self, k: int) -> float:
        """The share of bits saved by storing a palette and a label for each pixel. Negative for a tiny picture."""
        return 1 - stored_bits(self.pixels, k) / (24 * self.pixels)


def as_levels(colors: Floats) -> list[list[int]]:
    levels: list[list[int]] = np.rint(colors * LEVELS).astype(np.uint8).tolist()
    return levels


def css_colors(colors: Floats) -> list[str]:
    return [f"#{bytes(color).hex()}" for color in as_levels(colors)]


def memory_for(size: int) -> int:
    """The bytes held for an upload of this size: itself, as much again for the scene's images, and the results."""
    return 2 * size + CACHED_MEGABYTES * 10**6


@per_language
def built_in() -> Photograph:
    file = (files("kmeans_presets") / "data" / "coffee.png").read_bytes()
    width, height, values, _ = png.Reader(bytes=file).read_flat()
    image = np.frombuffer(values, np.uint8).reshape(height, width, 3)
    return Photograph(image, file, tr(PICTURES[COFFEE]), tr("Photograph by Rachel Michetti, CC0."))
