"""Each center's Voronoi cell, which the page calls its territory, and the points that lie in it."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core._fast.cloud import Cloud
from kmeans_core._fast.nearest import nearest
from kmeans_core.support.arrays import Floats, Labels
from kmeans_core.support.validation import as_centers, as_points

Corner: TypeAlias = tuple[float, float]


class Assigner:
    """`iteration.assign` for many points (n, d) and changing centers (k, d). The points are prepared only once.

    >>> Assigner([0, 2, 9]).labels(centers=[0, 5]).tolist()
    [0, 0, 1]
    """

    def __init__(self, points: ArrayLike) -> None:
        self._cloud = Cloud(as_points(points))

    def labels(self, centers: ArrayLike) -> Labels:
        """Return each point's nearest center (n,), in the smallest unsigned type that holds k."""
        working = self._cloud.to_working(as_centers(self._cloud.points, centers))
        labels: Labels = nearest(self._cloud, working[None])[0]
        return labels


def territories(centers: ArrayLike, low: Corner, high: Corner) -> list[Floats]:
    """Return one convex polygon (corners, 2) for each of centers (k, 2), cut to the box from `low` to `high`.

    A center that claims nothing there, such as the later of two on one spot, gets no corners.

    >>> left, right = territories([[1, 1], [3, 1]], low=(0, 0), high=(4, 2))
    >>> left.tolist()
    [[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0]]
    """
    spots = as_points(centers, "centers").tolist()
    if len(spots[0]) != 2:
        raise ValueError(f"territories are drawn in 2 dimensions, not {len(spots[0])}")
    polygons = []
    for index, own in enumerate(spots):
        polygon = [] if own in spots[:index] else [low, (high[0], low[1]), high, (low[0], high[1])]
        for rival in spots:
            if rival != own:
                polygon = _nearer_part(polygon, own, rival)
        polygons.append(np.array(polygon, dtype=np.float64).reshape(-1, 2))
    return polygons


def _nearer_part(polygon: list[Corner], own: Corner, rival: Corner) -> list[Corner]:
    """Cut a polygon along the line halfway between two centers, and keep the side of `own`."""
    dx, dy = rival[0] - own[0], rival[1] - own[1]
    beyond = [(x - own[0] - dx / 2) * dx + (y - own[1] - dy / 2) * dy for x, y in polygon]
    kept = []
    for index, (x, y) in enumerate(polygon):
        if (beyond[index - 1] > 0) != (beyond[index] > 0):
            (x0, y0), along = polygon[index - 1], beyond[index - 1] / (beyond[index - 1] - beyond[index])
            kept.append((x0 + along * (x - x0), y0 + along * (y - y0)))
        if beyond[index] <= 0:
            kept.append((x, y))
    return kept
