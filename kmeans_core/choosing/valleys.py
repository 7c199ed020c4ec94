"""Whether the points thin out between neighboring clusters."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.support.arrays import Floats, Indices, Mask

SMOOTHING = 0.5  # the width of the window, in standard deviations of the clusters
STOPS = np.linspace(0, 1, 21)  # where the window is put, from one center to the other
SHALLOW = 0.75  # a dip that keeps more of the density than this is no valley
RIDGE = 2  # imagined points of round scatter, which keep a few real ones from tilting a border
DRAWN = np.linspace(-0.5, 1.5, 41)  # the stops, and as far again past each center


@dataclass(frozen=True, eq=False)
class Border:
    """What lies between two neighboring clusters. Along the line between them, their centers are at 0 and 1."""

    ends: Floats  # (2, d): the centers
    places: Floats  # of the points of both
    sides: Indices  # 0 or 1 for each of those
    density: Floats  # at each of `DRAWN`
    fall: float  # the share by which the density falls, at its lowest between the centers
    depth: float  # of that fall, in standard errors
    needed: float  # the depth from which it counts

    @property
    def is_valley(self) -> bool:
        return self.depth >= self.needed


class Valleys:
    """The depth, in standard errors, of the valley between each two neighboring clusters.

    `points` are (n, d); `labels` and `stray` are (n,), and every cluster has a point that is no stray.

    >>> line = np.concatenate([np.linspace(0, 2, 100), np.linspace(5, 6, 50)])[:, None]
    >>> valleys = Valleys(line, np.arange(150) // 50, stray=np.zeros(150, dtype=bool))
    >>> valleys.clusters, valleys.count(depth=3)
    (3, 2)
    """

    def __init__(self, points: Floats, labels: Indices, stray: Mask) -> None:
        self.labels, self.stray, self.clusters = labels, stray, int(labels.max()) + 1
        # Strays do not shape a cluster, but leaving them out of the counts would dig a valley.
        counted = [points[labels == cluster] for cluster in range(self.clusters)]
        members = [points[(labels == cluster) & ~stray] for cluster in range(self.clusters)]
        centers = np.array([member.mean(axis=0) for member in members])
        sizes = np.array([len(member) for member in members])
        offsets = [member - center for member, center in zip(members, centers, strict=True)]
        scatters = np.array([offset.T @ offset for offset in offsets])

        self._pairs = _neighbors(centers)
        a, b = self._pairs.T
        across = _across(centers[b] - centers[a], scatters[a] + scatters[b], sizes[a] + sizes[b])
        ends = np.einsum("pi,peij,pj->pe", across, scatters[self._pairs], across) / sizes[self._pairs]
        spreads = np.sqrt(np.abs(ends))
        widths = SMOOTHING * (spreads[:, :1] + STOPS * np.diff(spreads)) + STOPS[1] / 3
        counts, self._lines = np.empty_like(widths), []
        for pair, (first, second) in enumerate(self._pairs):
            places = (np.vstack([counted[first], counted[second]]) - centers[first]) @ across[pair]
            counts[pair] = _in_windows(places, STOPS, widths[pair])
            self._lines.append((places, len(counted[first]), widths[pair]))
        self._depths = _depths(counts, widths)

    def between_groups(self, depth: float, points: Floats) -> list[Border]:
        """For each two neighboring groups, the border with the shallowest valley. `points` give the ends' units."""
        groups, weakest = self._joined(depth), dict[frozenset[int], int]()
        for pair in np.argsort(self._depths, kind="stable").tolist():
            if len(both := frozenset(groups[cluster] for cluster in self._pairs[pair])) == 2:
                weakest.setdefault(both, pair)
        return [self._border(pair, depth, points) for pair in weakest.values()]

    def borders(self, depth: float, points: Floats) -> list[Border]:
        """All of them, from the shallowest."""
        return [self._border(pair, depth, points) for pair in np.argsort(self._depths, kind="stable").tolist()]

    def _border(self, pair: int, needed: float, points: Floats) -> Border:
        places, first_side, widths = self._lines[pair]
        ends = np.array([points[(self.labels == each) & ~self.stray].mean(axis=0) for each in self._pairs[pair]])
        between, drawn = _in_windows(places, STOPS, widths) / widths, np.interp(DRAWN, STOPS, widths)
        fall = 1 - float((between / _rims(between[None])[0]).min())
        sides = (np.arange(len(places)) >= first_side).astype(np.intp)
        density = _in_windows(places, DRAWN, drawn) / drawn
        return Border(ends, places, sides, density, fall, float(self._depths[pair]), needed)

    def groups(self, depth: float) -> Indices:
        """Each point's group (n,), or −1 for a stray, once neighbors with no valley of this depth are joined."""
        return np.where(self.stray, -1, np.unique(self._joined(depth), return_inverse=True)[1][self.labels])

    def count(self, depth: float) -> int:
        """How many groups that leaves."""
        return len(set(self._joined(depth)))

    def _joined(self, depth: float) -> list[int]:
        groups = list(range(self.clusters))
        for a, b in self._pairs[self._depths < depth].tolist():
            groups = [groups[a] if group == groups[b] else group for group in groups]
        return groups


def _neighbors(centers: Floats) -> Indices:
    """The pairs (p, 2) with no third center between them: the Gabriel graph, which connects them all."""
    squares = ((centers[:, None] - centers) ** 2).sum(axis=2)
    return np.argwhere(np.triu((squares[:, None] + squares).min(axis=2) >= squares, 1))


def _across(lines: Floats, scatters: Floats, sizes: Indices) -> Floats:
    """The direction (p, d) that best tells each pair apart (Fisher 1936), scaled to put its centers 1 apart."""
    ridges = RIDGE * scatters.trace(axis1=1, axis2=2) / sizes + 1e-30
    directions = np.linalg.solve(scatters + ridges[:, None, None] * np.eye(lines.shape[1]), lines[:, :, None])[:, :, 0]
    across: Floats = directions / np.maximum((directions * lines).sum(axis=1, keepdims=True), 1e-300)
    return across


def _in_windows(places: Floats, stops: Floats, widths: Floats) -> Floats:
    """How many of the places lie in a Gaussian window at each stop."""
    counts: Floats = np.exp(-0.5 * np.minimum(((places - stops[:, None]) / widths[:, None]) ** 2, 100)).sum(axis=1)
    return counts


def _rims(density: Floats) -> Floats:
    """At each stop (p, stops), the lower of the highest densities on its two sides."""
    left, right = np.maximum.accumulate(density, axis=1), np.maximum.accumulate(density[:, ::-1], axis=1)[:, ::-1]
    return np.minimum(left, right)


def _depths(counts: Floats, widths: Floats) -> Floats:
    """From the points in each window (p, stops): the farthest that they fall below the lower of two rims (p,)."""
    density = counts / widths
    rim = _rims(density)
    # The square root of a count in a Gaussian window has variance 2^-2.5, whatever the density.
    falls = (np.sqrt(rim * widths) - np.sqrt(counts)) * 2**0.75
    depths: Floats = falls.max(axis=1, where=density < SHALLOW * rim, initial=0.0)
    return depths
