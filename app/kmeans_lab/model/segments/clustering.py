"""The answer to use: the best of the restarts, refined, at the suggested k unless one is given.

It is found in canonical order, so shuffling a table's rows or columns does not change it.
"""

from dataclasses import dataclass, replace

import numpy as np

import kmeans_core as km
from kmeans_core.ordering import canonical_order
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.progress import Progress, part
from kmeans_core.support.validation import as_points
from kmeans_lab.model.segments.selection import Selection

STARTS = 24
MORE_STARTS, FEW_VALUES = 120, 3000  # a small table can afford the starts that find its very best answer


@dataclass(frozen=True, eq=False)
class Clustering:
    run: km.Run  # its clusters are numbered from the largest to the smallest
    choice: km.Verdict | None  # unless k was given
    as_found: km.Run  # in the engine's own order, which settles ties


def judge(source: Selection | Floats, k_max: int = 8, progress: Progress = None) -> km.Verdict:
    """The suggested k and the verdict. Given a selection, the verdict ignores valleys that preparing it made."""
    points, smoothed = (
        (source.points, source.smoothed()) if isinstance(source, Selection) else (as_points(source), None)
    )
    rows, columns = canonical_order(points)
    verdict = km.choose_k(points.take(rows, axis=0).take(columns, axis=1), k_max, progress=progress, smoothed=smoothed)
    return replace(verdict, borders=[replace(each, ends=each.ends[:, columns.argsort()]) for each in verdict.borders])


def cluster(
    source: Selection | Floats,
    k: int | None = None,
    progress: Progress = None,
    threads: int = 1,
    may_sample: bool = True,
) -> Clustering:
    """Cluster a selection, or points as they are. `may_sample` is as in `km.Race`."""
    choice = None
    if k is None:
        choice = judge(source, progress=part(progress, 0, 0.3))
        k = choice.suggested
    points = source.points if isinstance(source, Selection) else as_points(source)
    rows, columns = canonical_order(points)
    race = km.Race(points.take(rows, axis=0).take(columns, axis=1), may_sample)
    best = race.fit(k, starts_for(points), progress=part(progress, 0.3 if choice else 0, 0.9), threads=threads).best
    run = race.refine(best, progress=part(progress, 0.9, 1))
    labels, back = np.empty_like(run.labels), columns.argsort()
    labels[rows] = run.labels
    run = replace(run, labels=labels, centers=run.centers[:, back], start=run.start[:, back])
    return Clustering(largest_first(run), choice, run)


def starts_for(points: Floats) -> int:
    return MORE_STARTS if points.size <= FEW_VALUES else STARTS


def largest_first(run: km.Run) -> km.Run:
    """The run with cluster numbers that depend on the partition alone, and not on the start that found it."""
    order = by_size(run)
    return replace(run, labels=order.argsort()[run.labels], centers=run.centers[order], start=run.start[order])


def by_size(run: km.Run) -> Indices:
    """The clusters, from the largest to the smallest. Of two that are equal, the one whose first row comes first."""
    first_rows = [np.argmax(run.labels == label) for label in range(len(run.centers))]
    return np.lexsort((first_rows, -run.sizes))
