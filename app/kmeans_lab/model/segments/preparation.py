"""How a table's values become the points that k-means sees. Once fitted, it applies unchanged to any other table."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kmeans_core.support.arrays import Floats, blocks
from kmeans_core.support.lazy import cached_property
from kmeans_core.support.validation import LARGEST_VALUE, as_points
from kmeans_lab.model.segments.classes import classes_in
from kmeans_lab.model.segments.inspecting.longitudes import unwrapped
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import Table
from kmeans_presets.tables.wording import quoted


@dataclass(frozen=True)
class Feature:
    """One coordinate of the points: (value − center) / scale."""

    column: str
    level: str | None = None  # for a category: the value is 1 in the rows that hold this, and 0 in the others
    floor: float | None = None  # for a log scale: the value is log(max(number, floor))
    center: float = 0.0
    scale: float = 1.0
    lowest: float = -math.inf  # a row with a number outside these two is wild
    highest: float = math.inf
    wrap_below: float | None = None  # for a longitude: a number below this gets 360 added, before all else

    @property
    def name(self) -> str:
        return self.column if self.level is None else f"{self.column} = {self.level}"


@dataclass(frozen=True)
class Preparation:
    """Its methods take and give arrays with one column for each feature."""

    features: tuple[Feature, ...]

    @property
    def columns(self) -> list[str]:
        """The table's columns that it uses."""
        return list(dict.fromkeys(feature.column for feature in self.features))

    @cached_property
    def numeric(self) -> list[int]:
        """The places of the features that are numbers, and not a category's values."""
        return [at for at, feature in enumerate(self.features) if feature.level is None]

    def values(self, table: Table) -> Floats:
        """Every row, in original units, with NaN where a value is missing. Columns are found by name."""
        columns = {column.name: column for column in table.columns}
        values = np.empty((len(self.features), table.row_count))
        classified = None
        for row, feature in zip(values, self.features, strict=True):
            column = columns.get(feature.column) or table.column(feature.column)
            if feature.level is not None:
                if classified is not column:
                    classified, (codes, levels) = column, classes_in(column)
                    levels = _respelled(levels, [each.level for each in self.features if each.column == feature.column])
                is_level = np.array([*(level == feature.level for level in levels), np.nan])
                row[:] = is_level[codes]
            elif column.missing == table.row_count:
                row[:] = np.nan
            elif column.numbers is None:
                raise Refusal(f"{quoted(column.name)} should hold numbers, and has none.")
            else:
                row[:] = unwrapped(column.numbers, feature.wrap_below)
        return values.T

    def wild(self, values: Floats) -> np.ndarray:
        """Which of the values are wild."""
        return (values < self._each("lowest")) | (values > self._each("highest"))

    def clipped(self, values: Floats) -> Floats:
        return values.clip(self._each("lowest"), self._each("highest"))

    def points(self, values: Floats) -> Floats:
        points, centers, scales = np.empty(values.shape), self._each("center")[:, None], self._each("scale")[:, None]
        for some in blocks(len(values), values.shape[1], least=64):
            points[some] = ((self._logs_taken(values[some]) - centers) / scales).T
        return points

    def original(self, points: Floats) -> Floats:
        """Back in original units. On a log scale, a center comes back as a geometric mean."""
        values = points * self._each("scale") + self._each("center")
        values[..., self._logged] = np.exp(values[..., self._logged])
        return values

    def unscaled(self) -> "Preparation":
        """The same columns and limits, in original units."""
        return Preparation(tuple(replace(each, floor=None, center=0.0, scale=1.0) for each in self.features))

    def standardizing(self, values: Floats, places: Sequence[tuple[str, str]] = ()) -> "Preparation":
        """With the centers and scales that give each column of these values a variance of 1.

        A category's levels share that variance, and a latitude and its longitude share one scale on the ground.
        """
        columns = self._logs_taken(values)
        if not -LARGEST_VALUE <= columns.min() <= columns.max() <= LARGEST_VALUE:
            as_points(columns.T)  # says which
        centers, scales = moments(columns)
        where: dict[str, list[int]] = {}
        for at, feature in enumerate(self.features):
            where.setdefault(feature.column, []).append(at)
        for levels in (own for own in where.values() if len(own) > 1):
            scales[levels] = math.hypot(*scales[levels])
        for north, east in ((where[latitude][0], where[longitude][0]) for latitude, longitude in places):
            shrink = max(math.cos(math.radians(centers[north])), 0.01)  # meridians close in toward the poles
            scales[north] = math.hypot(scales[north], shrink * scales[east]) / math.sqrt(2)
            scales[east] = scales[north] / shrink
        fitted = zip(self.features, centers.tolist(), scales.tolist(), strict=True)
        return Preparation(
            tuple(replace(feature, center=center, scale=scale or 1.0) for feature, center, scale in fitted)
        )

    def _logs_taken(self, values: Floats) -> Floats:
        """With a row for each feature, along which NumPy works several times as fast."""
        if not self._logged:
            return values.T
        columns = np.array(values.T, order="C")
        columns[self._logged] = np.log(np.maximum(columns[self._logged], self._floors))
        return columns

    @cached_property
    def _floors(self) -> Floats:
        return self._each("floor")[self._logged, None]

    def _each(self, field: str) -> Floats:
        return np.array([getattr(feature, field) for feature in self.features], dtype=np.float64)

    @cached_property
    def _logged(self) -> list[int]:
        return [at for at, feature in enumerate(self.features) if feature.floor is not None]


def moments(columns: Floats) -> tuple[Floats, Floats]:
    """The mean and the standard deviation of each of the columns (d, n), as `km.standardize` has them."""
    means, deviations = np.empty((2, len(columns)))
    for some in blocks(*columns.shape):
        origins = columns[some, :1]  # measured from here, a constant column is exactly zero
        offsets = np.subtract(columns[some], origins, order="C")
        middles = offsets.mean(axis=1, keepdims=True)
        offsets -= middles
        sizes = np.maximum(offsets.max(axis=1), -offsets.min(axis=1))
        offsets /= np.where(sizes > 0, sizes, 1)[:, None]  # so that tiny values can be squared
        means[some] = (origins + middles)[:, 0]
        deviations[some] = sizes * np.sqrt(np.einsum("ij,ij->i", offsets, offsets) / max(columns.shape[1] - 1, 1))
    return means, deviations


def _respelled(levels: Sequence[str], known: Sequence[str | None]) -> tuple[str, ...]:
    """A value that is not known, but for its case, width, final period or form of number, is the known one."""

    def essence(level: str) -> str | float:
        try:
            return float(level.replace(",", "."))
        except ValueError:
            return unicodedata.normalize("NFKC", level).casefold().rstrip(".")

    spellings = {essence(level): level for level in reversed(known) if level is not None}
    return tuple(level if level in known else spellings.get(essence(level), level) for level in levels)
