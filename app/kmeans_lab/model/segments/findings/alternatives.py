"""Redoing the segments under another choice, to see how far they agree."""

from dataclasses import dataclass

import numpy as np

import kmeans_core as km
from kmeans_core.choosing.stability import best_overlaps
from kmeans_core.ordering import canonical_order
from kmeans_core.sampling import weighted_sample
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.validation import count_distinct
from kmeans_lab.model.segments.clustering import STARTS, cluster, judge
from kmeans_lab.model.segments.preparing.wishes import Changes
from kmeans_lab.model.segments.segmentation import Segmentation
from kmeans_lab.model.segments.selection import Selection, select
from kmeans_presets.refusal import Refusal

SAME = 0.8  # the adjusted Rand index from which two answers count as the same segments
MANY_ROWS, SAMPLE = 10_000, 4000  # a larger table has its starts on a sample, and the best is finished on every row
ITERATIONS = 50  # on every row; only a table without groups creeps on for longer


@dataclass(frozen=True, eq=False)
class Outcome:
    """Other segments of the same table. They are compared on the rows that both have."""

    sizes: tuple[int, ...]  # from the largest
    match: float  # the adjusted Rand index
    overlaps: Floats  # for each of the segments on show: its Jaccard overlap with the other one that matches it best
    are_groups: bool  # k was suggested, and is the number of groups that the verdict found

    @property
    def matters(self) -> bool:
        return self.match < SAME


def redone(found: Segmentation, changes: Changes, k: int | None) -> Outcome | None:
    """The outcome with these wishes changed, at this k or else the suggested one. None if there can be none."""
    try:
        other = _selection(found.selection, changes)
    except Refusal:
        return None
    verdict = None if k else judge(other)
    k = verdict.suggested if verdict else k or 1
    if count_distinct(other.points, k) < k:
        return None
    labels = _labels(other.points, k)
    before, after = found.selection.by_row(found.labels), other.by_row(labels)
    if not (both := (before >= 0) & (after >= 0)).any():
        return None
    shown = len(found.segments)
    overlaps = best_overlaps(before[None, both], after[None, both], max(k, shown))[0, :shown]
    sizes = sorted(np.bincount(labels).tolist(), reverse=True)
    match = km.adjusted_rand(before[both], after[both])
    return Outcome(tuple(sizes), match, overlaps, bool(verdict and verdict.k == k))


def _selection(selection: Selection, changes: Changes) -> Selection:
    if changes.keys() == {"scale"}:
        return selection.rescaled()
    return select(selection.table, None, selection.wishes.changed(changes)) if changes else selection


def _labels(points: Floats, k: int) -> Indices:
    if len(points) <= MANY_ROWS:
        return cluster(points, k).run.labels
    rows, columns = canonical_order(points)
    sample, weights = weighted_sample(points.take(rows, axis=0).take(columns, axis=1), SAMPLE)
    if count_distinct(sample, k) < k:
        return cluster(points, k).run.labels
    centers = km.fit(sample, k, STARTS, weights=weights).best.centers[:, columns.argsort()]
    return km.lloyd(points, centers, max_iterations=ITERATIONS).labels
