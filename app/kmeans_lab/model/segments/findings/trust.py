"""Whether to trust each segment: how far it stands apart, and whether another sample would find it again."""

import math
from dataclasses import dataclass

import numpy as np

import kmeans_core as km
from kmeans_core.choosing.conclusion import APART
from kmeans_core.support.language import tr, translatable, trc, trn
from kmeans_core.support.progress import Progress
from kmeans_lab.model.segments.segmentation import Segmentation
from kmeans_lab.model.wording import signed

RESAMPLES = 100
FEWEST_ROWS, MOST_ROWS, MOST_VALUES = 300, 2000, 40_000  # in the sample that stands for a large table
BUDGET = 6000  # rows × segments; more of either take a smaller sample, down to FEWEST_ROWS
HIGHLY_STABLE, STABLE, DOUBTFUL = 0.85, 0.75, 0.6  # Hennig's marks
WELL_APART = 0.5  # Kaufman and Rousseeuw's

STABILITY_MEANS = translatable(
    "Stability is a segment’s mean Jaccard overlap with its best match in 100 resamples (Hennig 2007). "
    "Over 0.85 is highly stable, and under 0.6 is not to be trusted."
)
SILHOUETTE_MEANS = translatable(
    "The silhouette is near 1 for a segment that stands alone, and near 0 where it runs into another."
)
NOT_REAL = translatable(
    "Stable does not mean real: k-means cuts an even lattice into the same quarters nearly every time."
)


@dataclass(frozen=True)
class Trust:
    stability: float
    silhouette: float  # NaN if each segment is one row

    @property
    def steadiness(self) -> str:
        shown = round(self.stability, 2)  # so that the words agree with the number beside them
        if shown > HIGHLY_STABLE:
            return trc("a segment", "Highly stable")
        if shown >= STABLE:
            return trc("a segment", "Stable")
        return trc("a segment", "Doubtful") if shown >= DOUBTFUL else trc("a segment", "Not to be trusted")

    @property
    def apartness(self) -> str:
        if math.isnan(shown := round(self.silhouette, 2)):
            return tr("Too few rows")
        if shown > WELL_APART:
            return trc("a segment", "Well apart")
        return trc("a segment", "Partly apart") if shown > APART else trc("a segment", "Runs into others")

    @property
    def silhouette_text(self) -> str:
        return trc("no value", "none") if math.isnan(self.silhouette) else signed(self.silhouette)

    def __str__(self) -> str:
        # Translators: {steadiness} and {apartness} are ratings, such as "Stable" and "Well apart".
        return tr(
            "{steadiness} ({stability:.2f}). {apartness} (silhouette {silhouette}).",
            steadiness=self.steadiness,
            stability=self.stability,
            apartness=self.apartness,
            silhouette=self.silhouette_text,
        )


def trust(found: Segmentation, progress: Progress = None) -> list[Trust]:
    """One for each segment, or none if there is only one segment."""

    def find() -> list[Trust]:
        rows = found.sample(sample_size(found))
        points, labels = found.points[rows], found.labels[rows]
        silhouettes = np.bincount(labels, km.silhouette(points, labels)) / np.bincount(labels)
        return list(map(Trust, km.stability(points, labels, RESAMPLES, progress=progress).tolist(), silhouettes))

    return found.remember("trust", find) if len(found.segments) > 1 else []


def sample_size(found: Segmentation) -> int:
    return max(FEWEST_ROWS, min(MOST_ROWS, MOST_VALUES // found.points.shape[1], BUDGET // len(found.segments)))


def sample_note(found: Segmentation) -> str:
    if len(found.labels) <= (size := sample_size(found)):
        return ""
    return trn(
        "Both are measured on a sample of about {n:,} row. The whole table tends to be steadier.",
        "Both are measured on a sample of about {n:,} rows. The whole table tends to be steadier.",
        size,
    )


def trust_headline(trusts: list[Trust]) -> str:
    if not trusts:
        return tr("One segment holds every row, so there is nothing to test")
    stabilities = [round(each.stability, 2) for each in trusts]
    if weak := sum(each < DOUBTFUL for each in stabilities):
        return trn(
            "{n} of {k} segments is not to be trusted", "{n} of {k} segments are not to be trusted", weak, k=len(trusts)
        )
    if weak := sum(each < STABLE for each in stabilities):
        return trn("{n} of {k} segments is doubtful", "{n} of {k} segments are doubtful", weak, k=len(trusts))
    return tr("Every segment is highly stable") if min(stabilities) > HIGHLY_STABLE else tr("Every segment is stable")
