"""DBSCAN (Ester, Kriegel, Sander & Xu 1996): a cluster is a crowded region, of any shape, and the rest is noise."""

from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core._fast.cloud import Cloud
from kmeans_core.sampling import sample_rows
from kmeans_core.support.arrays import Floats, Indices, Mask, blocks
from kmeans_core.support.validation import LARGEST_VALUE, as_few_points, as_whole

NOISE = -1


@dataclass(frozen=True, eq=False)
class Density:
    labels: Indices  # (n,); −1 is noise
    core: Mask  # (n,): the points that have enough neighbors

    @property
    def k(self) -> int:
        """How many clusters it found."""
        return int(self.labels.max()) + 1


def dbscan(points: ArrayLike, radius: float, neighbors: int = 5) -> Density:
    """Cluster points (n, d). A core point has at least `neighbors` points within `radius`, counting itself.

    A cluster spreads from a core point to all its neighbors, and on from those that are core points too.

    >>> dbscan([0, 1, 2, 3, 10, 20, 21, 22], radius=1.5, neighbors=3).labels.tolist()
    [0, 0, 0, 0, -1, 1, 1, 1]
    """
    points, neighbors = as_few_points(points, "DBSCAN"), as_whole(neighbors, "neighbors")
    if not isinstance(radius, Real) or not 0 < float(radius) <= LARGEST_VALUE:
        raise ValueError(f"radius must be a finite number above 0, not {radius!r}")
    order = points[:, np.ptp(points, axis=0).argmax()].argsort()
    near, counts = _neighborhoods(points[order], float(radius))
    core, places = counts >= neighbors, order.argsort()

    labels, cluster = np.full(len(points), NOISE), 0
    for first in places[core[places]]:  # in the caller's order: a point between two clusters joins the earlier one
        if labels[first] == NOISE:
            frontier = np.array([first])
            while len(frontier):
                (reached,) = (near[frontier].any(axis=0) & (labels == NOISE)).nonzero()
                labels[reached] = cluster
                frontier = reached[core[reached]]
            cluster += 1
    return Density(labels[places], core[places])


def suggest_radius(points: ArrayLike, neighbors: int = 5) -> float:
    """Return a first radius to try: one at which about 95% of the distinct points are core points.

    >>> suggest_radius([0, 1, 2, 3], neighbors=2)
    1.0
    """
    cloud = Cloud(np.unique(as_few_points(points, "DBSCAN"), axis=0))
    rank, asked = min(as_whole(neighbors, "neighbors"), cloud.n) - 1, cloud.points[sample_rows(cloud.n, 500)]
    squares = [
        np.partition(cloud.squared_distances(asked[rows]), rank)[:, rank].copy() for rows in blocks(len(asked), cloud.n)
    ]
    return float(np.quantile(np.sqrt(np.concatenate(squares)), 0.95) * cloud.unit) or 1.0


def _neighborhoods(points: Floats, radius: float) -> tuple[Mask, Indices]:
    """Return which pairs (n, n) are within `radius`, and each point's number of neighbors.

    The points are sorted along their widest column, so each needs measuring only against a window of the others.
    """
    cloud = Cloud(points)
    along, reach = cloud.columns[np.ptp(points, axis=0).argmax()], min(radius / cloud.unit, LARGEST_VALUE)
    near, counts = np.zeros((cloud.n, cloud.n), dtype=bool), np.empty(cloud.n, dtype=np.intp)
    for rows in blocks(cloud.n, 1, 64):
        ends = along[rows.start] - 1.001 * reach, along[rows.stop - 1] + 1.001 * reach
        window = slice(along.searchsorted(ends[0]), along.searchsorted(ends[1], side="right"))
        near[rows, window] = cloud.squared_distances(cloud.points[rows], window) <= reach * reach
        counts[rows] = near[rows, window].sum(axis=1, dtype=np.uint16)
    return near, counts
