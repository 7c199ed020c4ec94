"""Lloyd's algorithm: assign each point to its nearest center, move each center to its points' mean, repeat.

The loop advances a batch of starts together, so `centers` is (starts, k, d) and `labels` is (starts, n).
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats, Indices, Mask
from kmeans_core.cloud import Cloud, first_greatest
from kmeans_core.nearest import nearest
from kmeans_core.run import Run, Step
from kmeans_core.validation import as_k, as_points, as_whole

MAX_ITERATIONS = 1000


class HalfStep(NamedTuple):
    phase: Literal["assign", "move"]
    moves: int
    starts: Indices  # which starts are still in the batch
    centers: Floats
    labels: Indices
    converged: Mask


def half_steps(cloud: Cloud, centers: Floats, max_iterations: int) -> Iterator[HalfStep]:
    """The loop itself. A start leaves the batch once an assignment changes none of its labels."""
    starts = np.arange(len(centers))
    labels = np.full((len(centers), cloud.n), -1, dtype=np.intp)
    for moves in range(max_iterations + 1):
        labels, previous = assign(cloud, centers), labels
        converged = (labels == previous).all(axis=1)
        yield HalfStep("assign", moves, starts, centers, labels, converged)

        if converged.all() or moves == max_iterations:
            return
        starts, labels = starts[~converged], labels[~converged]

        centers = move(cloud, labels, k=centers.shape[1])
        yield HalfStep("move", moves + 1, starts, centers, labels, converged[~converged])


def assign(cloud: Cloud, centers: Floats) -> Indices:
    """Give each point to its nearest center; a tie goes to the lowest."""
    return nearest(cloud, centers)


def move(cloud: Cloud, labels: Indices, k: int) -> Floats:
    """Put each center at the mean of its points. One that has none jumps to the point farthest from its own center."""
    sizes = _totals(labels, k)
    sums = np.stack([_totals(labels, k, column) for column in cloud.columns], axis=2)
    centers = sums / np.maximum(sizes, 1)[:, :, None]
    for start in np.flatnonzero((sizes == 0).any(axis=1)):
        errors = squared_errors(cloud.points, centers[start], labels[start])
        for empty in np.flatnonzero(sizes[start] == 0):
            centers[start, empty] = cloud.points[first_greatest(errors)]
            errors = np.minimum(errors, cloud.squared_distances(centers[start, empty]))
    return centers


def squared_errors(points: Floats, centers: Floats, labels: Indices) -> Floats:
    """Each point's squared distance to its own center. Their sum is the WCSS."""
    errors: Floats = ((points - centers[labels]) ** 2).sum(axis=1)
    return errors


def _totals(labels: Indices, k: int, values: Floats | None = None) -> Floats:
    starts = len(labels)
    slots = labels + k * np.arange(starts)[:, None]
    weights = None if values is None else np.tile(values, starts)
    return np.bincount(slots.ravel(), weights, minlength=starts * k).reshape(starts, k).astype(np.float64)


def _wcss(cloud: Cloud, centers: Floats, labels: Indices) -> float:
    return float(squared_errors(cloud.points, centers, labels).sum()) * cloud.unit**2


def finish(cloud: Cloud, centers: Floats, max_iterations: int = MAX_ITERATIONS) -> list[Run]:
    """Run a batch of starts, given in working coordinates, to their ends."""
    runs = {}
    for step in half_steps(cloud, centers, max_iterations):
        if step.phase == "assign":
            for row in np.flatnonzero(step.converged | (step.moves == max_iterations)):
                runs[step.starts[row]] = Run(
                    labels=step.labels[row].copy(),
                    centers=cloud.to_original(step.centers[row]),
                    wcss=_wcss(cloud, step.centers[row], step.labels[row]),
                    iterations=step.moves,
                    converged=bool(step.converged[row]),
                    start=cloud.to_original(centers[step.starts[row]]),
                )
    return [runs[start] for start in sorted(runs)]


def lloyd(points: ArrayLike, centers: ArrayLike, max_iterations: int = MAX_ITERATIONS) -> Run:
    """Run Lloyd's algorithm from the given centers."""
    return finish(*_one_start(points, centers), as_whole(max_iterations, "max_iterations"))[0]


def steps(points: ArrayLike, centers: ArrayLike, max_iterations: int = MAX_ITERATIONS) -> Iterator[Step]:
    """The run that `lloyd` makes, half-step by half-step. The last is the assignment that changes nothing."""
    cloud, start = _one_start(points, centers)
    return _described(cloud, half_steps(cloud, start, as_whole(max_iterations, "max_iterations")))


def _described(cloud: Cloud, loop: Iterator[HalfStep]) -> Iterator[Step]:
    previous = None
    for step in loop:
        labels, centers = step.labels[0], step.centers[0]
        empty = np.bincount(labels, minlength=len(centers)) == 0
        yield Step(
            phase=step.phase,
            iteration=step.moves + (step.phase == "assign"),
            labels=labels,
            centers=cloud.to_original(centers),
            wcss=_wcss(cloud, centers, labels),
            changed=labels != (labels if previous is None else previous),
            jumped=np.flatnonzero(empty & (step.phase == "move")),
        )
        previous = labels


def _one_start(points: ArrayLike, centers: ArrayLike) -> tuple[Cloud, Floats]:
    points, centers = as_points(points), as_points(centers, "centers")
    if centers.shape[1] != points.shape[1]:
        raise ValueError(f"centers have {centers.shape[1]} columns but points have {points.shape[1]}")
    as_k(points, len(centers))
    cloud = Cloud(points)
    return cloud, cloud.to_working(centers)[None]
