"""Whether to trust each segment: how far it stands apart, and whether another sample would find it again."""

import math
from dataclasses import dataclass

import numpy as np

import kmeans_core as km
from kmeans_core.choosing.conclusion import APART
from kmeans_core.support.progress import Progress
from kmeans_lab.model.segments.segmentation import Segmentation
from kmeans_lab.model.wording import count, signed

RESAMPLES = 100
FEWEST_ROWS, MOST_ROWS, MOST_VALUES = 300, 2000, 40_000  # in the sample that stands for a large table
BUDGET = 6000  # rows × segments; more of either take a smaller sample, down to FEWEST_ROWS
HIGHLY_STABLE, STABLE, DOUBTFUL = 0.85, 0.75, 0.6  # Hennig's marks
WELL_APART = 0.5  # Kaufman and Rousseeuw's

STABILITY_MEANS = (
    f"Stability is a segment’s mean Jaccard overlap with its best match in {RESAMPLES} resamples (Hennig 2007). "
    f"Over {HIGHLY_STABLE} is highly stable, and under {DOUBTFUL} is not to be trusted."
)
SILHOUETTE_MEANS = "The silhouette is near 1 for a segment that stands alone, and near 0 where it runs into another."
NOT_REAL = "Stable does not mean real: k-means cuts an even lattice into the same quarters nearly every time."


@dataclass(frozen=True)
class Trust:
    stability: float
    silhouette: float  # NaN if each segment is one row

    @property
    def steadiness(self) -> str:
        shown = round(self.stability, 2)  # so that the words agree with the number beside them
        if shown > HIGHLY_STABLE:
            return "Highly stable"
        return "Stable" if shown >= STABLE else "Doubtful" if shown >= DOUBTFUL else "Not to be trusted"

    @property
    def apartness(self) -> str:
        if math.isnan(shown := round(self.silhouette, 2)):
            return "Too few rows"
        return "Well apart" if shown > WELL_APART else "Partly apart" if shown > APART else "Runs into others"

    @property
    def silhouette_text(self) -> str:
        return "none" if math.isnan(self.silhouette) else signed(self.silhouette)

    def __str__(self) -> str:
        return f"{self.steadiness} ({self.stability:.2f}). {self.apartness} (silhouette {self.silhouette_text})."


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
    return f"Both are measured on a sample of about {size:,} rows. The whole table tends to be steadier."


def trust_headline(trusts: list[Trust]) -> str:
    if not trusts:
        return "One segment holds every row, so there is nothing to test"
    stabilities = [round(each.stability, 2) for each in trusts]
    for mark, one, several in ((DOUBTFUL, "is not", "are not"), (STABLE, "is", "are")):
        if weak := sum(each < mark for each in stabilities):
            ending = "to be trusted" if mark == DOUBTFUL else "doubtful"
            return f"{weak} of {count(len(trusts), 'segment')} {one if weak == 1 else several} {ending}"
    return f"Every segment is {'highly ' * (min(stabilities) > HIGHLY_STABLE)}stable"
