"""Hierarchical clustering: every point begins as a cluster, and the two nearest clusters merge until one is left.

Merging all mutual neighbors at once would be twice as fast at 1,000 points, but slower from 2,500, and would settle
ties otherwise.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core._fast.cloud import Cloud
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.lazy import cached_property
from kmeans_core.support.validation import as_few_points, as_k, as_whole

# How far every cluster is from the union of a and b (Lance & Williams 1967), given how far it is from each,
# how far those are apart, their sizes, and its own.
Update: TypeAlias = Callable[[Floats, Floats, float, float, float, Floats], Floats]
Merge: TypeAlias = tuple[float, int, int]  # its height, and a point of each cluster


def _ward(to_a: Floats, to_b: Floats, apart: float, size_a: float, size_b: float, sizes: Floats) -> Floats:
    """Return Ward's distance: the square root of twice the rise in WCSS that a merge would cause."""
    share = 1 / (size_a + size_b + sizes)
    squares = (sizes + size_a) * share * to_a * to_a + (sizes + size_b) * share * to_b * to_b
    return np.sqrt(np.abs(squares - sizes * share * apart * apart))


_UPDATES: dict[str, Update] = {
    "complete": lambda to_a, to_b, *_: np.maximum(to_a, to_b),  # the farthest pair of points
    "average": lambda to_a, to_b, apart, size_a, size_b, sizes: (size_a * to_a + size_b * to_b) / (size_a + size_b),
    "ward": _ward,
}
LINKAGES = ("single", *_UPDATES)  # by the nearest pair of points, which needs no formula


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """A tree, cut into k clusters. Nodes 0 to n − 1 are the points, and merge i makes node n + i."""

    merges: Indices  # (n − 1, 2): the two nodes that each merge joins
    heights: Floats  # (n − 1,), rising: how far apart they were
    k: int

    @cached_property
    def labels(self) -> Indices:
        """Each point's cluster (n,). The clusters are numbered in the order of their first points."""
        n = len(self.merges) + 1
        tops = list(range(2 * n - 1))
        for node, (a, b) in reversed(list(enumerate(self.merges[: n - self.k].tolist(), start=n))):
            tops[a] = tops[b] = tops[node]
        numbers: dict[int, int] = {}
        return np.array([numbers.setdefault(top, len(numbers)) for top in tops[:n]])

    @cached_property
    def positions(self) -> Floats:
        """Where a dendrogram has each node (2n − 1,): the points at 0 to n − 1, and a merge between its two nodes."""
        n, merges = len(self.merges) + 1, self.merges.tolist()
        positions, waiting, placed = [0.0] * n, [2 * n - 2], 0
        while waiting:
            if (node := waiting.pop()) < n:
                positions[node], placed = placed, placed + 1
            else:
                waiting += reversed(merges[node - n])
        for a, b in merges:
            positions.append((positions[a] + positions[b]) / 2)
        return np.array(positions, dtype=np.float64)

    def cut(self, k: int) -> "Hierarchy":
        """Return the same tree cut into k clusters, by undoing its last k − 1 merges."""
        if as_whole(k, "k") > len(self.merges) + 1:
            raise ValueError(f"k = {k} is impossible: the tree has {len(self.merges) + 1} points")
        return Hierarchy(self.merges, self.heights, int(k))


def linkage(points: ArrayLike, k: int, method: str = "ward") -> Hierarchy:
    """Build the tree of points (n, d), and cut it into k clusters. `method` is one of `LINKAGES`.

    >>> tree = linkage([0, 1, 5, 7], k=2, method="single")
    >>> tree.labels.tolist(), tree.merges.tolist(), tree.heights.tolist()
    ([0, 0, 1, 1], [[0, 1], [2, 3], [4, 5]], [1.0, 2.0, 4.0])
    """
    points = as_few_points(points, "hierarchical clustering")
    k, cloud = as_k(points, k), Cloud(points)
    if not isinstance(method, str) or method not in LINKAGES:
        raise ValueError(f"unknown linkage {method!r}: choose from {', '.join(LINKAGES)}")
    found = _spanning_tree(cloud) if method == "single" else _mutual_neighbors(cloud, _UPDATES[method])
    parents = list(range(2 * cloud.n - 1))

    def top(node: int) -> int:
        while parents[node] != node:
            parents[node] = parents[parents[node]]
            node = parents[node]
        return node

    merges, heights = [], []
    for node, (height, a, b) in enumerate(sorted(found, key=lambda merge: merge[0]), start=cloud.n):
        merges.append(pair := sorted((top(a), top(b))))
        parents[pair[0]] = parents[pair[1]] = node
        heights.append(height)
    return Hierarchy(np.array(merges, dtype=np.intp).reshape(-1, 2), np.array(heights) * cloud.unit, k)


def _squared_distances(columns: Floats, point: Floats) -> Floats:
    offsets = columns - point[:, None]
    squares: Floats = np.add.reduce(np.square(offsets, out=offsets))
    return squares


def _spanning_tree(cloud: Cloud) -> Iterator[Merge]:
    """Find the merges of single linkage as a minimum spanning tree (Prim 1957).

    At that point's height it is in one cluster with the point before it, so the two can stand for the merge.
    """
    columns, points, gaps = cloud.columns.copy(), list(range(cloud.n)), np.full(cloud.n, np.inf)
    place = 0
    for left in range(cloud.n - 1, 0, -1):
        latest = points[place]
        columns[:, place], points[place], gaps[place] = columns[:, left], points[left], gaps[left]  # close the hole
        gaps = np.minimum(gaps[:left], _squared_distances(columns[:, :left], cloud.points[latest]))
        place = int(gaps.argmin())
        yield math.sqrt(gaps[place]), latest, points[place]


def _mutual_neighbors(cloud: Cloud, update: Update) -> Iterator[Merge]:
    """Find the merges of mutual nearest neighbors. A merged cluster is then known by the later of its two points.

    Following nearest neighbors ends at two clusters that are each other's. They would merge sooner or later, so they
    may as well now, which takes n² steps in all and not n³ (the nearest-neighbor chain; Murtagh 1983).
    """
    n, distances = cloud.n, _Distances(cloud)
    sizes, gone, heights = np.ones(n), np.zeros(n), [0.0] * n  # `gone` is infinite for a point that has merged away
    chain: list[int] = []
    for _ in range(n - 1):
        chain = chain or [int(gone.argmin())]
        while True:
            row = distances.row(chain[-1]) + gone
            nearest = int(row.argmin())
            if len(chain) > 1 and row[chain[-2]] <= row[nearest]:
                break
            chain.append(nearest)
        apart = row.item(chain[-2])
        a, b = sorted((chain.pop(), chain.pop()))
        distances.merge(a, b, update(distances.row(a), distances.row(b), apart, sizes[a], sizes[b], sizes))
        gone[a] = np.inf
        sizes[b] += sizes[a]
        heights[b] = max(apart, heights[a], heights[b])  # rounding must not put a merge below its parts
        yield heights[b], a, b


class _Distances:
    """The distances between clusters. To save memory, a row is computed on first use and reused after a merge."""

    def __init__(self, cloud: Cloud) -> None:
        self._cloud, self._rows = cloud, np.empty((0, cloud.n))
        self._owners = np.empty(0, dtype=np.intp)  # of each row that has been used
        self._places: dict[int, int] = {}
        self._free: list[int] = []

    def row(self, cluster: int) -> Floats:
        if cluster not in self._places:
            used = len(self._owners)
            row = np.sqrt(_squared_distances(self._cloud.columns, self._cloud.points[cluster]))
            row[self._owners], row[cluster] = self._rows[:used, cluster], np.inf
            place = self._places[cluster] = self._free.pop() if self._free else used
            if place == used:
                self._owners = np.append(self._owners, cluster)
            if place == len(self._rows):
                self._rows = np.vstack([self._rows, np.empty((16 + used // 2, self._cloud.n))])
            self._rows[place], self._owners[place] = row, cluster
        own: Floats = self._rows[self._places[cluster]]
        return own

    def merge(self, a: int, b: int, row: Floats) -> None:
        row[b] = np.inf
        self._rows[self._places[b]], self._rows[: len(self._owners), b] = row, row[self._owners]
        self._free.append(self._places.pop(a))
