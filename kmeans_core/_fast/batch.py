"""Many starts that iterate together. Centers move by updating each cluster's size and coordinate sums."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from kmeans_core._fast.cloud import Cloud
from kmeans_core.iteration import jump
from kmeans_core.support.arrays import Floats, Indices, Labels

UNUSED_CENTER = 1e6  # far away in working coordinates, where every point lies between −1 and 1

Search: TypeAlias = Callable[[Indices, Floats], Labels]  # the labels for those starts still running, and their centers


class Batch:
    """A `Strategy` that uses the given `search` to find the nearest centers.

    `ks` says how many centers each start has. One with fewer than k fills its row with `UNUSED_CENTER`.
    """

    def __init__(self, cloud: Cloud, k: int, ks: Indices, search: Search) -> None:
        self._cloud, self._k, self._ks, self._search = cloud, k, ks, search
        self._starts, self._set_indices = np.arange(len(ks)), cloud.set_indices(len(ks))
        self._counted: Labels | None = None  # the labels that the totals are for

    def assign(self, centers: Floats) -> Labels:
        return self._search(self._starts, centers)

    def move(self, labels: Labels) -> Floats:
        sums = self._cloud.sums
        if self._counted is None:
            self._totals = sums.count(labels, self._k, self._set_indices)
        else:
            self._totals = sums.update(self._totals, self._counted, labels, self._set_indices)
        self._counted = labels
        centers, empty = sums.means(self._totals), self._totals[0] == 0
        if empty_count := np.count_nonzero(empty):
            np.copyto(centers, UNUSED_CENTER, where=empty[:, :, None])
            if empty_count > empty.size - self._ks.sum():
                empty &= np.arange(self._k) < self._ks[:, None]
                for start in np.flatnonzero(empty.any(axis=1)):
                    points = self._cloud.points[self._cloud.rows(self._set_indices[start])]
                    jump(points, centers[start], labels[start], empty[start])
        return centers

    def keep(self, going: Indices) -> None:
        self._starts, self._ks, self._set_indices = self._starts[going], self._ks[going], self._set_indices[going]
        if self._counted is not None:
            self._totals, self._counted = self._totals.take(going, axis=1), self._counted.take(going, axis=0)
