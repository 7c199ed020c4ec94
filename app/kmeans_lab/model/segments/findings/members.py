"""Who is in each segment, from its most typical row to its least."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.support.arrays import Floats, Indices, Mask, blocks
from kmeans_lab.model.segments.segmentation import Segmentation

BORDERLINE = 1.2  # a row is borderline if another center is less than this many times as far as its own


@dataclass(frozen=True, eq=False)
class Members:
    """Each array has one value for each point."""

    distances: Floats  # to its own center
    ranks: Indices  # in its segment, from 0 for the nearest to the center
    rivals: Indices  # the segment whose center is the next nearest
    borderline: Mask
    ranked: tuple[Indices, ...]  # each segment's points, the most typical first


def members(found: Segmentation) -> Members:
    return found.remember("members", lambda: _members(found.points, found.labels, found.run.centers))


def neighbors(found: Segmentation, point: int, count: int) -> Indices:
    """The points nearest to this one, in any segment, the nearest first."""
    distances = distances_to(found.points, found.points[[point]])[0]
    distances[point] = np.inf
    count = min(count, len(distances) - 1)
    nearest = np.sort(distances.argpartition(count)[:count])
    return np.asarray(nearest[distances[nearest].argsort(kind="stable")], dtype=np.intp)


def distances_to(points: Floats, positions: Floats) -> Floats:
    """From each of the positions to every point: (positions, n)."""
    squares = np.empty((len(positions), len(points)))
    for some in blocks(len(points), points.shape[1]):
        for own, position in zip(squares, positions, strict=True):
            offsets = points[some] - position
            own[some] = np.einsum("ij,ij->i", offsets, offsets)
    return np.sqrt(squares, out=squares)


def _members(points: Floats, labels: Indices, centers: Floats) -> Members:
    own, other, rivals = np.empty(len(points)), np.empty(len(points)), np.empty_like(labels)
    for some in blocks(len(points), len(centers)):
        distances = distances_to(points[some], centers)
        mine = labels[some], np.arange(distances.shape[1])
        own[some] = distances[mine]
        distances[mine] = np.inf
        other[some], rivals[some] = distances.min(axis=0), distances.argmin(axis=0)
    ranks, ranked = np.empty_like(labels), []
    for label in range(len(centers)):
        inside = np.flatnonzero(labels == label)
        ranked.append(inside[own[inside].argsort(kind="stable")])
        ranks[ranked[-1]] = np.arange(len(inside))
    return Members(own, ranks, rivals, other < BORDERLINE * own, tuple(ranked))
