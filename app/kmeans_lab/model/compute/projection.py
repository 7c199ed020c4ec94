"""Points of any dimension, laid flat for the plot."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

import kmeans_core as km
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.language import tr
from kmeans_core.support.lazy import cached_property
from kmeans_core.support.randomness import uniform
from kmeans_core.voronoi import Assigner
from kmeans_lab.model.compute.raster import Raster
from kmeans_lab.model.compute.space import Space
from kmeans_lab.model.state.extent import Extent
from kmeans_lab.model.wording import shortened

LONGEST_NAME = 40


@dataclass(frozen=True, eq=False)
class Projection:
    space: Space
    spots: Floats  # (n, 2)
    extent: Extent
    names: list[str]
    columns: tuple[int, ...]  # those on the axes, from 0; none for principal components
    flatten: Callable[[Floats], Floats]  # other positions, such as centers, from (m, d) to (m, 2)
    equal_axes: bool

    @property
    def is_whole(self) -> bool:
        """Whether the plot shows every column. Only then is the center that looks nearest the nearest."""
        return self.space.d <= 2

    @cached_property
    def raster(self) -> Raster | None:
        return Raster(self.spots, self.extent, self.equal_axes) if self.space.is_large else None

    @property
    def rows(self) -> Indices | slice:
        """The points that can be seen: in an image, one for each pixel."""
        return self.raster.rows if self.raster else slice(None)

    def nearest(self, centers: Floats) -> Indices:
        """The labels of the points that can be seen."""
        return np.asarray(self._assigner.labels(centers), dtype=np.intp)

    @cached_property
    def _assigner(self) -> Assigner:
        return Assigner(self.space.points[self.rows])


def project(
    space: Space, axes: tuple[int, ...] = (), most_uneven: float = math.inf, names: tuple[str, ...] = ()
) -> Projection:
    """The two columns `axes`, counted from 1, or else the plainest view.

    The axes share one scale, unless that makes the points more than `most_uneven` times as wide as tall or the reverse.
    """
    columns = tuple(axis - 1 for axis in axes)
    if space.d <= 2:
        columns = tuple(range(space.d))
    elif len(columns) != 2 or max(columns) >= space.d:
        columns = ()
    key = ("projection", columns, most_uneven, names)
    return space.remember(key, lambda: _project(space, columns, most_uneven, names), arrays=4)


def component_titles(components: km.Components) -> list[str]:
    return [
        tr("principal component {number} ({share:.0%} of variance)", number=at, share=share)
        for at, share in enumerate(components.shares, 1)
    ]


def _axis_title(space: Space, column: int) -> str:
    name = shortened(space.column_titles[column], LONGEST_NAME)
    if space.preparation and space.preparation.log_scales[column]:
        return tr("{column} (log, standardized)", column=name)
    return tr("{column} (standardized)", column=name) if space.scaled else name


def _project(space: Space, columns: tuple[int, ...], most_uneven: float, own_names: tuple[str, ...]) -> Projection:
    names = [_axis_title(space, column) for column in columns]
    components = None if columns else km.principal_components(space.points)

    def flatten(positions: Floats) -> Floats:
        if components:
            return components.project(positions) if len(positions) else np.empty((0, 2))
        return positions[:, columns] if len(columns) == 2 else np.pad(positions, ((0, 0), (0, 1)))

    spots = space.points if space.d == 2 else flatten(space.points)
    if components:
        names = component_titles(components)
    if space.d == 1:
        spots[:, 1] = (uniform(0, 0, space.n)[0] - 0.5) * (np.ptp(spots[:, 0]) or 1.0)
        names.append(tr("spread out at random"))
    extent = space.extent if space.d == 2 else Extent.around(spots)
    equal_axes = space.d > 1 and bool(extent.size.max() <= most_uneven * extent.size.min())
    return Projection(space, spots, extent, list(own_names) or names, columns, flatten, equal_axes)
