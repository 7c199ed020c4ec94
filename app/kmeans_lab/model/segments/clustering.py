"""The answer to use: the best of the restarts, refined, at the suggested k unless one is given."""

from dataclasses import dataclass, replace

import numpy as np

import kmeans_core as km
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.progress import Progress, part

STARTS = 24


@dataclass(frozen=True, eq=False)
class Clustering:
    run: km.Run  # its clusters are numbered from the largest to the smallest
    choice: km.Verdict | None  # unless k was given
    as_found: km.Run  # in the engine's own order, which settles ties


def cluster(
    points: Floats, k: int | None = None, progress: Progress = None, threads: int = 1, may_sample: bool = True
) -> Clustering:
    """Cluster the points as they are. A selection's `points` are ready for it. `may_sample` is as in `km.Race`."""
    choice = None
    if k is None:
        choice = km.choose_k(points, progress=part(progress, 0, 0.3))
        k = choice.suggested
    race = km.Race(points, may_sample)
    best = race.fit(k, STARTS, progress=part(progress, 0.3 if choice else 0, 0.9), threads=threads).best
    run = race.refine(best, progress=part(progress, 0.9, 1))
    return Clustering(largest_first(run), choice, run)


def largest_first(run: km.Run) -> km.Run:
    """Numbers that depend on the partition alone, and not on the start that found it."""
    order = by_size(run)
    return replace(run, labels=order.argsort()[run.labels], centers=run.centers[order], start=run.start[order])


def by_size(run: km.Run) -> Indices:
    """The clusters, from the largest to the smallest. Of two that are equal, the one whose first row comes first."""
    first_rows = [np.argmax(run.labels == label) for label in range(len(run.centers))]
    return np.lexsort((first_rows, -run.sizes))
