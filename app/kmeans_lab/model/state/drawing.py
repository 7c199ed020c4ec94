"""Points that the visitor drew, edited or typed, and their form in a link."""

import re
import string
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kmeans_core.support.arrays import Floats
from kmeans_core.support.lazy import cached_property
from kmeans_lab.model.state.extent import UNIT_SQUARE, Extent
from kmeans_lab.model.state.parameters import Linked, Spots
from kmeans_lab.model.wording import exactly
from kmeans_presets.catalog import MOST_POINTS
from kmeans_presets.refusal import Refusal

MOST_IN_LINK = 500
_LEFT_OUT = "omitted"
_TYPED = Spots(MOST_IN_LINK)
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
_ZERO = 64**3 // 2  # a coordinate is three base-64 digits, counted from here


@dataclass(frozen=True, eq=False)
class Drawing:
    """Coordinates are whole multiples of 10 ** −decimals, so a link holds them exactly. Each axis has five digits."""

    grid: NDArray[np.int64] | Floats  # the two corners of the canvas, then the points
    decimals: NDArray[np.int64]  # of x and of y
    is_typed: bool = False  # then nothing is rounded, and a link spells the numbers out

    @staticmethod
    def of(points: Floats, canvas: Extent) -> "Drawing":
        spots = np.vstack([canvas, points])
        decimals = 4 - np.floor(np.log10(np.abs(spots).max(axis=0).clip(min=1))).astype(np.int64)
        grid = np.rint(spots * 10.0**decimals).astype(np.int64)
        grid[1] = np.maximum(grid[1], grid[0] + 1)
        return Drawing(grid, decimals)

    @staticmethod
    def typed(points: Floats) -> "Drawing":
        snug = Extent.around(points)
        room = 0.12 * snug.size  # for the names, which stand below and to the left of the points
        return Drawing(
            np.vstack([snug.low - room, snug.high + room / 2, points]), np.zeros(2, dtype=np.int64), is_typed=True
        )

    @staticmethod
    def read(text: str, most: int = MOST_POINTS) -> "Drawing":
        if "," in text:
            return Drawing.typed(np.array(_TYPED.read(text)))
        match = re.fullmatch(rf"(-?[0-9])\.(?:(-?[0-9])\.)?((?:[\w-]{{6}}){{2,{most + 2}}})", text, re.ASCII)
        if match:
            digits = np.array([_DIGITS.index(digit) for digit in match[3]], dtype=np.int64)
            grid = digits.reshape(-1, 2, 3) @ np.array([4096, 64, 1], dtype=np.int64) - _ZERO
            if (grid[0] < grid[1]).all():
                return Drawing(grid, np.array([match[1], match[2] or match[1]], dtype=np.int64))
        raise Refusal("the drawing is cut short or damaged")

    @cached_property
    def text(self) -> str:
        if self.is_typed:
            return ",".join(map(exactly, self.points.ravel().tolist()))
        decimals = "".join(f"{each}." for each in dict.fromkeys(self.decimals.tolist()))
        digits = (self.grid.reshape(-1, 1) + _ZERO).astype(np.intp) >> [12, 6, 0] & 63
        return decimals + "".join(map(_DIGITS.__getitem__, digits.ravel().tolist()))

    @property
    def points(self) -> Floats:
        return self._spots()[2:]

    @property
    def canvas(self) -> Extent:
        low, high = self._spots()[:2].tolist()
        return Extent(tuple(low), tuple(high))

    @property
    def fits_in_link(self) -> bool:
        return len(self.grid) - 2 <= MOST_IN_LINK

    def _spots(self) -> Floats:
        return self.grid / 10.0**self.decimals


BLANK = Drawing.of(np.empty((0, 2)), UNIT_SQUARE)


class DrawnPoints(Linked):
    def write(self, value: Drawing) -> str:
        return value.text if value.fits_in_link else _LEFT_OUT

    def read(self, text: str) -> Drawing:
        if text == _LEFT_OUT:
            raise Refusal(f"that drawing had more than the {MOST_IN_LINK} points that a link holds")
        return Drawing.read(text, MOST_IN_LINK)

    def accept(self, value: object) -> object:
        return value if isinstance(value, Drawing) else super().accept(value)


DRAWING = DrawnPoints(BLANK, doc="The points of set=drawn.")
