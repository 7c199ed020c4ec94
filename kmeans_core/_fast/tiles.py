"""Assigning many points in the plane by looking only along the borders between territories.

A territory is convex, so if a tile's four corners lie clearly inside it, all the tile's points do.
"""

import numpy as np

from kmeans_core._fast.cloud import Cloud
from kmeans_core._fast.nearest import label_type, least_scores, nearest, pair_scores, screen, settle
from kmeans_core.support.arrays import SCORES, Floats, Indices, Labels, blocks
from kmeans_core.support.lazy import cached_property

SORTING_COST = 12  # in plain assignments of one start; short runs are over before they have spent as much


class Tiles:
    """Gives the labels that `nearest` would, for a batch of starts."""

    def __init__(self, cloud: Cloud, centers: Floats, eager: bool) -> None:
        self._cloud, self._k = cloud, centers.shape[1]
        self._labels = np.empty((len(centers), cloud.n), label_type(self._k))
        self._plain_left = 1 if eager or "tiling" in vars(cloud) else SORTING_COST

    def nearest(self, starts: Indices, centers: Floats) -> Labels:
        """Return the labels for the `starts` that are still running, given their `centers`."""
        if self._plain_left > 0:
            self._plain_left -= len(starts)
            self._labels[starts] = labels = nearest(self._cloud, centers)
            return labels

        left, right = screen(self._cloud.tiling.corners, centers).reshape(-1, *self._cloud.tiling.shape).swapaxes(0, 1)
        cuts = self._agreed(left, right)
        owners = self._agreed(cuts[..., :-1], cuts[..., 1:]).reshape(len(starts), -1)
        (opened,) = ((owners == self._k) | (owners != self._owners[starts])).ravel().nonzero()
        self._owners[starts] = owners
        self._relabel(starts, centers, *np.divmod(opened, owners.shape[1]))
        return self._labels[starts]

    @cached_property
    def _tiled(self) -> Labels:
        """The labels, arranged by tile."""
        return self._labels.take(self._cloud.tiling.rows, axis=1)

    @cached_property
    def _owners(self) -> Labels:
        """For each tile, the center that all its points last belonged to, or k if they differed."""
        return self._agreed(self._tiled.min(axis=2), self._tiled.max(axis=2))

    def _agreed(self, labels: Labels, others: Labels) -> Labels:
        """Return the label where both arrays agree, and k elsewhere."""
        agreed: Labels = np.maximum(labels, (labels != others) * labels.dtype.type(self._k))
        return agreed

    def _relabel(self, starts: Indices, centers: Floats, places: Indices, tiles: Indices) -> None:
        """Compute the labels of the points in `tiles`. Tile i is for the start `starts[places[i]]`."""
        cloud, (count, size) = self._cloud, self._cloud.tiling.rows.shape
        labels = np.empty((len(tiles), size), label_type(self._k))
        for part in blocks(len(tiles), size * self._k, SCORES):
            scores = pair_scores(cloud.rough, centers, places[part], cloud.tiling.terms.take(tiles[part], axis=1))
            labels[part] = least_scores(cloud.rough, scores, self._k)[0].reshape(-1, size)
        before = self._tiled.reshape(-1, size).take(starts[places] * count + tiles, axis=0)
        (changed,) = (labels != before).ravel().nonzero()
        at, point = np.divmod(changed, size)
        places, tiles, news = places[at], tiles[at], labels.take(changed)
        rows = cloud.tiling.rows[tiles, point]
        settle(cloud, centers, news, places, rows)
        self._tiled[starts[places], tiles, point] = self._labels[starts[places], rows] = news
