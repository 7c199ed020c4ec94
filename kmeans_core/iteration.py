"""Lloyd's algorithm: assign each point to its nearest center, move each center to its points' mean, repeat."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Protocol

import numpy as np

from kmeans_core.support.arrays import Floats, Indices, Labels, Mask
from kmeans_core.support.ties import first_greatest, first_least

MAX_ITERATIONS = 1000


def assign(points: Floats, centers: Floats) -> Indices:
    """Give each point to its nearest center: points (n, d) and centers (k, d) make labels (n,).

    >>> assign(np.array([[0.0], [2.0], [9.0]]), centers=np.array([[0.0], [5.0]])).tolist()
    [0, 0, 1]
    """
    squared_distances = ((points[:, None] - centers) ** 2).sum(axis=2)  # (n, k)
    return first_least(squared_distances)  # argmin, where a tie goes to the lowest center


def move(points: Floats, labels: Indices | Labels) -> Floats:
    """Put a center at the mean of each cluster: points (n, d) and labels (n,) make centers (k, d).

    >>> move(np.array([[0.0], [2.0], [9.0]]), labels=np.array([0, 0, 1])).tolist()
    [[1.0], [9.0]]
    """
    return np.array([points[labels == cluster].mean(axis=0) for cluster in np.unique(labels)])


def squared_errors(points: Floats, centers: Floats, labels: Indices | Labels) -> Floats:
    """Return each point's squared distance (n,) to its own center.

    Their sum is the WCSS, which neither step can raise.
    """
    errors: Floats = ((points - centers.take(labels, axis=0)) ** 2).sum(axis=1)
    return errors


def jump(points: Floats, centers: Floats, labels: Labels, empty: Mask) -> None:
    """Move each center that has no points, and so no mean, to the point farthest from its own center."""
    errors = squared_errors(points, centers, labels)
    for center in np.flatnonzero(empty):
        centers[center] = points[first_greatest(errors)]
        errors = np.minimum(errors, ((points - centers[center]) ** 2).sum(axis=1))


class Strategy(Protocol):
    """A way to take the two steps for several starts at once: centers are (starts, k, d) and labels (starts, n).

    `Plain` calls the functions above. Those in `_fast/` reach the same numbers sooner.
    """

    def assign(self, centers: Floats) -> Labels: ...

    def move(self, labels: Labels) -> Floats: ...

    def keep(self, going: Indices) -> None:
        """Keep only these starts."""


class HalfStep(NamedTuple):
    phase: Literal["assign", "move"]
    moves: int
    starts: Indices  # which starts are still running
    centers: Floats
    labels: Labels
    converged: Mask | None = None  # known once there are two assignments to compare


def half_steps(strategy: Strategy, centers: Floats, max_iterations: int) -> Iterator[HalfStep]:
    """Yield the state after each assignment and move. A start ends once an assignment changes none of its labels."""
    starts = np.arange(len(centers))
    labels = strategy.assign(centers)
    yield HalfStep("assign", 0, starts, centers, labels)

    for moves in range(1, max_iterations + 1):
        centers = strategy.move(labels)
        yield HalfStep("move", moves, starts, centers, labels)

        labels, previous = strategy.assign(centers), labels
        converged = ~(labels != previous).any(axis=1)
        yield HalfStep("assign", moves, starts, centers, labels, converged)

        (going,) = (~converged).nonzero()
        if len(going) == 0:
            return
        if len(going) < len(starts):
            starts, labels = starts[going], labels.take(going, axis=0)
            strategy.keep(going)


class Plain:
    """One start after another, by `assign` and `move` as they stand above.

    `pieces` (n, pieces, d) add up to the points, and have so few digits each that their sums are never rounded.
    """

    def __init__(self, points: Floats, pieces: Floats, k: int) -> None:
        self._points, self._pieces, self._k = points, pieces, k

    def assign(self, centers: Floats) -> Labels:
        return np.array([assign(self._points, own) for own in centers], dtype=np.min_scalar_type(self._k))

    def move(self, labels: Labels) -> Floats:
        centers = np.empty((len(labels), self._k, self._points.shape[1]))
        for own, members in zip(centers, labels, strict=True):
            empty = np.bincount(members, minlength=self._k) == 0
            own[~empty] = sum(move(self._pieces, members).swapaxes(0, 1))  # the mean of a sum is the sum of the means
            if empty.any():
                jump(self._points, own, members, empty)
        return centers

    def keep(self, going: Indices) -> None:
        pass
