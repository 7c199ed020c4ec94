"""Running Lloyd's algorithm from given centers, to its end or half-step by half-step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core._fast.cloud import Cloud
from kmeans_core._fast.nearest import label_type
from kmeans_core._fast.strategies import as_strategy, make_strategy
from kmeans_core._fast.wcss import final_wcss, wcss
from kmeans_core.iteration import MAX_ITERATIONS, HalfStep, half_steps
from kmeans_core.support.arrays import Floats, Indices, Labels, Mask, stretches
from kmeans_core.support.validation import as_centers, as_k, as_points, as_weights, as_whole


@dataclass(frozen=True, eq=False)
class Run:
    """One start, followed to its end. Label j belongs to center j."""

    labels: Indices  # (n,)
    centers: Floats  # (k, d)
    wcss: float
    iterations: int  # how often the centers moved
    converged: bool  # False if the iteration cap stopped it
    start: Floats  # the centers that it began with

    @property
    def sizes(self) -> Indices:
        """How many rows each cluster has, whatever their weights."""
        return np.bincount(self.labels, minlength=len(self.centers))


@dataclass(frozen=True, eq=False)
class Step:
    """The state just after one half-step."""

    phase: Literal["assign", "move"]
    iteration: int  # from 1; an assignment and the move after it share a number
    labels: Indices
    centers: Floats
    wcss: float
    changed: Mask  # points that this half-step took from one cluster to another
    jumped: Indices  # centers that had no points and jumped to a far one


def lloyd(
    points: ArrayLike,
    centers: ArrayLike,
    max_iterations: int = MAX_ITERATIONS,
    *,
    weights: ArrayLike | None = None,
    strategy: str = "auto",
) -> Run:
    """Run Lloyd's algorithm on points (n, d) from centers (k, d). `weights` (n,) say how many times each point counts.

    >>> run = lloyd([0, 2, 9, 11], centers=[0, 2])
    >>> run.labels.tolist(), run.centers.tolist(), run.wcss
    ([0, 0, 1, 1], [[1.0], [10.0]], 4.0)
    """
    cloud, start = _one_start(points, centers, weights)
    max_iterations = as_whole(max_iterations, "max_iterations")
    return finish(cloud, start, max_iterations, strategy=as_strategy(strategy, cloud)).run(0)


def steps(
    points: ArrayLike,
    centers: ArrayLike,
    max_iterations: int = MAX_ITERATIONS,
    *,
    weights: ArrayLike | None = None,
    strategy: str = "auto",
) -> Iterator[Step]:
    """Yield each half-step of the run that `lloyd` makes. The last is an assignment that changes nothing.

    >>> [(step.phase, step.wcss) for step in steps([0, 2, 9, 11], centers=[0, 9])]
    [('assign', 8.0), ('move', 4.0), ('assign', 4.0)]
    """
    cloud, start = _one_start(points, centers, weights)
    chosen = make_strategy(as_strategy(strategy, cloud), cloud, start, np.array([start.shape[1]]), stepping=True)
    return _described(cloud, half_steps(chosen, start, as_whole(max_iterations, "max_iterations")))


class Runs(NamedTuple):
    """The fields of many runs, one row for each. Most are never looked at, so a `Run` is made only on request."""

    labels: Labels
    centers: Floats
    wcss: Floats
    iterations: Indices
    converged: Mask
    start: Floats

    @staticmethod
    def joined(parts: Sequence["Runs"]) -> "Runs":
        return parts[0] if len(parts) == 1 else Runs(*map(np.concatenate, zip(*parts, strict=True)))

    def run(self, index: int) -> Run:
        labels, centers, wcss, iterations, converged, start = (field[index] for field in self)
        return Run(labels.astype(np.intp), centers.copy(), float(wcss), int(iterations), bool(converged), start.copy())

    def part(self, rows: slice, k: int) -> "Runs":
        """Return some of the runs, with their first k centers."""
        centers, start = self.centers[rows, :k], self.start[rows, :k]
        return Runs(self.labels[rows], centers, self.wcss[rows], self.iterations[rows], self.converged[rows], start)


def finish(
    cloud: Cloud, start: Floats, max_iterations: int = MAX_ITERATIONS, ks: Indices | None = None, strategy: str = "auto"
) -> Runs:
    """Run a batch of starts, given in working coordinates, to their ends."""
    count, k, _ = start.shape
    labels, centers = np.empty((count, cloud.n), label_type(k)), np.empty_like(start)
    errors, iterations, converged = np.empty(count), np.empty(count, dtype=np.intp), np.empty(count, dtype=bool)
    chosen = make_strategy(strategy, cloud, start, np.full(count, k) if ks is None else ks)
    for step in half_steps(chosen, start, max_iterations):
        if step.converged is None:
            continue
        ended = np.arange(len(step.starts)) if step.moves == max_iterations else step.converged.nonzero()[0]
        if len(ended):
            starts = step.starts[ended]
            labels[starts], centers[starts] = step.labels.take(ended, axis=0), step.centers[ended]
            iterations[starts], converged[starts] = step.moves, step.converged[ended]
    for set_index, own in stretches(cloud.set_indices(count)):
        errors[own] = final_wcss(cloud, centers[own], labels[own], converged[own], set_index)
    return Runs(labels, cloud.to_original(centers), errors, iterations, converged, cloud.to_original(start))


def finish_from(cloud: Cloud, centers: Floats) -> Run:
    """Return the run from centers (k, d), which are in original coordinates."""
    return finish(cloud, cloud.to_working(centers)[None]).run(0)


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


def _one_start(points: ArrayLike, centers: ArrayLike, weights: ArrayLike | None) -> tuple[Cloud, Floats]:
    points = as_points(points)
    centers = as_centers(points, centers)
    as_k(points, len(centers))
    cloud = Cloud(points, weights=as_weights(points, weights))
    return cloud, cloud.to_working(centers)[None]
