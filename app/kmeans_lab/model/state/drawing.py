"""Points that the visitor drew, edited or typed, and their form in a link."""

import re
import string
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kmeans_core.support.arrays import Floats
from kmeans_core.support.language import tr
from kmeans_core.support.lazy import cached_property
from kmeans_lab.model.state.extent import UNIT_SQUARE, Extent
from kmeans_lab.model.state.parameters import FARTHEST_SPOT, Linked, Spots
from kmeans_presets.catalog import MOST_POINTS
from kmeans_presets.refusal import Refusal

MOST_IN_LINK = 500
LONGEST_NAME = 40
UNNAMED = ("x", "y")
_LEFT_OUT = "omitted"
_SEPARATOR = "~"  # of the parts of its text: the two names, the canvas, and the points
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
_ZERO = 64**3 // 2  # a coordinate is three base-64 digits, counted from here


@dataclass(frozen=True, eq=False)
class Drawing:
    """Coordinates are whole multiples of 10 ** −decimals, so a link holds them exactly. Each axis has five digits."""

    grid: NDArray[np.int64] | Floats  # the two corners of the canvas, then the points
    decimals: NDArray[np.int64]  # of x and of y
    is_typed: bool = False  # then nothing is rounded, and a link spells the numbers out
    columns: tuple[str, ...] = UNNAMED

    @staticmethod
    def of(points: Floats, canvas: Extent, columns: tuple[str, ...] = UNNAMED) -> "Drawing":
        spots = np.vstack([canvas, points])
        decimals = 4 - np.floor(np.log10(np.abs(spots).max(axis=0).clip(min=1))).astype(np.int64)
        grid = np.rint(spots * 10.0**decimals).astype(np.int64)
        grid[1] = np.maximum(grid[1], grid[0] + 1)
        return Drawing(grid, decimals, columns=_fit_for_link(columns))

    @staticmethod
    def typed(points: Floats, columns: tuple[str, ...] = UNNAMED, canvas: Extent | None = None) -> "Drawing":
        grid = np.vstack([canvas or _canvas_for(points), points])
        return Drawing(grid, np.zeros(2, dtype=np.int64), is_typed=True, columns=_fit_for_link(columns))

    @staticmethod
    def read(text: str, most: int = MOST_POINTS) -> "Drawing":
        *parts, points = text.split(_SEPARATOR)
        columns, canvas = (tuple(parts[:2]), parts[2:]) if len(parts) > 1 else (UNNAMED, parts)
        if "," in points and len(canvas) <= 1:
            corners = Spots(2).read(canvas[0]) if canvas else ()
            if not corners or (len(corners) == 2 and np.less(*corners).all()):
                return Drawing.typed(np.array(Spots(most).read(points)), columns, Extent(*corners) if corners else None)
        match = re.fullmatch(rf"(-?[0-9])\.(?:(-?[0-9])\.)?((?:[\w-]{{6}}){{2,{most + 2}}})", points, re.ASCII)
        if match and not canvas:
            digits = np.array([_DIGITS.index(digit) for digit in match[3]], dtype=np.int64)
            grid = digits.reshape(-1, 2, 3) @ np.array([4096, 64, 1], dtype=np.int64) - _ZERO
            if (grid[0] < grid[1]).all():
                decimals = np.array([match[1], match[2] or match[1]], dtype=np.int64)
                return Drawing(grid, decimals, columns=_fit_for_link(columns))
        raise Refusal(tr("the drawing is cut short or damaged"))

    def edited(self, points: Floats) -> "Drawing":
        """These points in place of its own, on its canvas. Typed ones keep every digit; new ones are rounded."""
        if not (self.is_typed and len(points)):
            return Drawing.of(points, self.canvas, self.columns)
        canvas, typed = self.canvas, set(map(tuple, self.points.tolist()))
        kept = [(x, y) if (x, y) in typed else canvas.snap((x, y)) for x, y in points.tolist()]
        corners = np.clip(canvas, -FARTHEST_SPOT, FARTHEST_SPOT).tolist()  # as a link can hold them
        return Drawing.typed(np.array(kept), self.columns, Extent(*map(canvas.snap, corners)))

    @cached_property
    def text(self) -> str:
        """Its form in a link. The names and a typed drawing's canvas are left out if they are the default ones."""
        parts = [] if self.columns == UNNAMED else list(self.columns)
        if self.is_typed:
            listed = [self.points] if self.canvas == _canvas_for(self.points) else [self.grid[:2], self.points]
            return _SEPARATOR.join([*parts, *map(_spelled_out, listed)])
        decimals = "".join(f"{each}." for each in dict.fromkeys(self.decimals.tolist()))
        digits = (self.grid.reshape(-1, 1) + _ZERO).astype(np.intp) >> [12, 6, 0] & 63
        return _SEPARATOR.join([*parts, decimals + "".join(map(_DIGITS.__getitem__, digits.ravel().tolist()))])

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


def _spelled_out(spots: NDArray[np.int64] | Floats) -> str:
    """With every digit, and the same in every language."""
    return ",".join(repr(number).removesuffix(".0") for number in spots.ravel().tolist())


def _canvas_for(points: Floats) -> Extent:
    snug = Extent.around(points)
    room = 0.12 * snug.size  # for the points' names, which stand below and to the left of them
    (left, bottom), (right, top) = (snug.low - room).tolist(), (snug.high + room / 2).tolist()
    return Extent((left, bottom), (right, top))


def _fit_for_link(columns: tuple[str, ...]) -> tuple[str, ...]:
    """The names, each short and on one line, without the separator."""
    names = (" ".join(name.replace(_SEPARATOR, " ").split())[:LONGEST_NAME].strip() for name in columns)
    return tuple(name or default for name, default in zip(names, UNNAMED, strict=True))


BLANK = Drawing.of(np.empty((0, 2)), UNIT_SQUARE)


class DrawnPoints(Linked):
    def write(self, value: Drawing) -> str:
        return value.text if value.fits_in_link else _LEFT_OUT

    def read(self, text: str) -> Drawing:
        if text == _LEFT_OUT:
            raise Refusal(tr("that drawing had more than the {most} points that a link holds", most=MOST_IN_LINK))
        return Drawing.read(text, MOST_IN_LINK)

    def accept(self, value: object) -> object:
        return value if isinstance(value, Drawing) else super().accept(value)


DRAWING = DrawnPoints(BLANK, doc="The points of set=drawn.")
