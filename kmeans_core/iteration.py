"""Lloyd's algorithm: assign each point to its nearest center, move each center to its points' mean, repeat.

The loop advances a batch of starts together, so `centers` is (starts, k, d) and `labels` is (starts, n).
`totals` holds each cluster's size and coordinate sums, from which its mean follows.
`ks` says how many centers each start has. One with fewer than k fills its row with spares, parked out of reach.
"""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core import borders, bounds
from kmeans_core.arrays import Floats, Indices, Labels, Mask
from kmeans_core.cloud import Cloud, first_greatest
from kmeans_core.nearest import label_type, nearest
from kmeans_core.run import Run, Runs, Step
from kmeans_core.validation import as_k, as_points, as_whole
from kmeans_core.wcss import final_wcss, wcss

MAX_ITERATIONS = 1000
PARKED = 1e6  # in working coordinates, where every point lies between −1 and 1


class HalfStep(NamedTuple):
    phase: Literal["assign", "move"]
    moves: int
    starts: Indices  # which starts are still in the batch
    centers: Floats
    labels: Labels
    converged: Mask


def half_steps(cloud: Cloud, centers: Floats, ks: Indices, max_iterations: int) -> Iterator[HalfStep]:
    """The loop itself. A start leaves the batch once an assignment changes none of its labels."""
    assign, starts = assigner(cloud, centers, ks), np.arange(len(centers))

    labels = assign(starts, centers)
    totals = cloud.sums.count(labels, k=centers.shape[1])
    converged = np.zeros(len(starts), dtype=bool)
    yield HalfStep("assign", 0, starts, centers, labels, converged)

    for moves in range(1, max_iterations + 1):
        centers = move(cloud, labels, totals, ks[starts])
        yield HalfStep("move", moves, starts, centers, labels, converged[~converged])

        labels, previous = assign(starts, centers), labels
        changed = labels != previous
        converged = ~changed.any(axis=1)
        yield HalfStep("assign", moves, starts, centers, labels, converged)

        (going,) = (~converged).nonzero()
        if not len(going):
            return
        totals = cloud.sums.update(totals, changed, previous, labels)
        if len(going) < len(starts):
            starts, labels, totals = starts[going], labels.take(going, axis=0), totals.take(going, axis=1)


def assigner(cloud: Cloud, centers: Floats, ks: Indices) -> Callable[[Indices, Floats], Labels]:
    """The quickest way to give each point to its nearest center. All give the same labels, and a tie to the lowest."""
    if cloud.d == 2 and cloud.n >= borders.WORTHWHILE:
        return borders.Borders(cloud, centers).nearest
    if cloud.n * centers.shape[1] * min(len(centers) / 5, 1) >= bounds.WORTHWHILE:
        return bounds.Bounds(cloud, centers).nearest
    return lambda starts, centers: nearest(cloud, centers, ks[starts])


def move(cloud: Cloud, labels: Labels, totals: Floats, ks: Indices) -> Floats:
    """Put each center at the mean of its points. One that has none jumps to the point farthest from its own center."""
    centers, sizes = cloud.sums.means(totals), totals[0]
    centers += PARKED * (sizes == 0)[:, :, None]
    if np.count_nonzero(sizes) < ks.sum():
        for start in np.flatnonzero(np.count_nonzero(sizes, axis=1) < ks):
            errors = squared_errors(cloud.points, centers[start], labels[start])
            for empty in np.flatnonzero(sizes[start, : ks[start]] == 0):
                centers[start, empty] = cloud.points[first_greatest(errors)]
                errors = np.minimum(errors, cloud.squared_distances(centers[start, empty]))
    return centers


def squared_errors(points: Floats, centers: Floats, labels: Indices | Labels) -> Floats:
    """Each point's squared distance to its own center. Their sum is the WCSS."""
    errors: Floats = ((points - centers.take(labels, axis=0)) ** 2).sum(axis=1)
    return errors


def finish(cloud: Cloud, start: Floats, max_iterations: int = MAX_ITERATIONS, ks: Indices | None = None) -> Runs:
    """Run a batch of starts, given in working coordinates, to their ends."""
    count, k, _ = start.shape
    labels, centers = np.empty((count, cloud.n), label_type(k)), np.empty_like(start)
    iterations, converged = np.empty(count, dtype=np.intp), np.empty(count, dtype=bool)
    for step in half_steps(cloud, start, np.full(count, k) if ks is None else ks, max_iterations):
        ended = np.arange(len(step.starts)) if step.moves == max_iterations else step.converged.nonzero()[0]
        if len(ended):
            starts = step.starts[ended]
            labels[starts], centers[starts] = step.labels[ended], step.centers[ended]
            iterations[starts], converged[starts] = step.moves, step.converged[ended]
    errors = final_wcss(cloud, centers, labels, converged)
    return Runs(labels, cloud.to_original(centers), errors, iterations, converged, cloud.to_original(start))


def lloyd(points: ArrayLike, centers: ArrayLike, max_iterations: int = MAX_ITERATIONS) -> Run:
    """Run Lloyd's algorithm from the given centers."""
    return finish(*_one_start(points, centers), as_whole(max_iterations, "max_iterations")).run(0)


def steps(points: ArrayLike, centers: ArrayLike, max_iterations: int = MAX_ITERATIONS) -> Iterator[Step]:
    """The run that `lloyd` makes, half-step by half-step. The last is the assignment that changes nothing."""
    cloud, start = _one_start(points, centers)
    loop = half_steps(cloud, start, np.array([start.shape[1]]), as_whole(max_iterations, "max_iterations"))
    return _described(cloud, loop)


def _described(cloud: Cloud, loop: Iterator[HalfStep]) -> Iterator[Step]:
    previous = None
    for step in loop:
        labels, centers = step.labels[0].astype(np.intp), step.centers[0]
        empty = np.bincount(labels, minlength=len(centers)) == 0
        yield Step(
            phase=step.phase,
            iteration=step.moves + (step.phase == "assign"),
            labels=labels,
            centers=cloud.to_original(centers),
            wcss=float(wcss(cloud, step.centers, step.labels)[0]),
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
