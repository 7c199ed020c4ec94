"""The gap statistic (Tibshirani, Walther & Hastie 2001): how much better k-means does here than on uniform noise."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core._fast.cloud import Cloud
from kmeans_core.choosing.elbow import sweep
from kmeans_core.pca import principal_axes
from kmeans_core.run import finish
from kmeans_core.seeding import random
from kmeans_core.starts import BATCH_LABELS
from kmeans_core.support.arrays import Floats, blocks
from kmeans_core.support.progress import Progress, part, reporting
from kmeans_core.support.randomness import REFERENCE_STREAMS, uniform
from kmeans_core.support.validation import as_k, as_points, as_whole, count_distinct

GRAIN = 2.0**-36  # reference points are multiples of this, so their sums are exact without being cut into pieces
OWN_STARTS = 24  # at least, for the points themselves: their bad luck is not averaged away as the references' is


@dataclass(frozen=True, eq=False)
class Gap:
    """The gap and its standard error; k is at index k − 1. Both are NaN where k clusters leave no WCSS."""

    values: Floats
    errors: Floats

    @property
    def pick(self) -> int | None:
        """The first k whose gap is within one standard error of the next, or above it; None if that is undefined."""
        outdone = self.values[:-1] < self.values[1:] - self.errors[1:]
        return defined_pick(self.values, int(np.append(outdone, False).argmin()) + 1)


def defined_pick(curve: Floats, k: int) -> int | None:
    """Return `k`, or None if the curve is undefined at k or k + 1 because the fit is perfect there."""
    return None if np.isnan(curve[k - 1 : k + 1]).any() else k


def gap_statistic(
    points: ArrayLike, k_max: int = 8, references: int = 100, starts: int = 24, seed: int = 0, progress: Progress = None
) -> Gap:
    """Return the gap between log WCSS and its mean over `references` (the paper's B) uniform sets.

    Those fill the points' bounding box along their principal axes.

    `points` are (n, d); the values and errors are (k_max,).

    >>> gap_statistic([*range(20), *range(100, 120)], k_max=4, references=20).pick
    2
    """
    points = as_points(points)
    k_max, references = as_k(points, k_max, "k_max"), as_whole(references, "references", least=2)
    starts, seed = as_whole(starts, "starts"), as_whole(seed, "seed", least=0)
    turned = principal_axes(points)
    (n, d), sides = turned.shape, np.ptp(turned, axis=0)
    distinct = count_distinct(turned, k_max + 1)  # beside a very far point, turning can round others together
    wcss = np.empty((1 + references, k_max))
    wcss[0, :distinct] = sweep(turned, min(distinct, k_max), max(starts, OWN_STARTS), seed=seed).wcss
    for some in blocks(references, n * max(starts, d), BATCH_LABELS):
        streams = REFERENCE_STREAMS + 1 + np.arange(some.start, some.stop, dtype=np.int64)  # 32 bits in Pyodide
        drawn = uniform(seed, streams, n * d).reshape(-1, d) * sides
        cloud = Cloud(np.rint(drawn / GRAIN) * GRAIN, sets=len(streams))
        stage = part(progress, some.start / references, some.stop / references)
        wcss[1:][some] = np.column_stack([_best(cloud, k, starts, seed) for k in reporting(range(1, k_max + 1), stage)])
    wcss[:, distinct - 1 :] = np.nan
    logs = np.log(wcss, out=np.full_like(wcss, np.nan), where=wcss > 0)
    return Gap(logs[1:].mean(axis=0) - logs[0], logs[1:].std(axis=0, ddof=1) * np.sqrt(1 + 1 / references))


def _best(cloud: Cloud, k: int, starts: int, seed: int) -> Floats:
    """Return each set's best WCSS. The starts are random rows, as in R; the same row numbers serve every set."""
    sets, found = cloud.points.reshape(cloud.sets, cloud.n, cloud.d), []
    for batch in blocks(starts if k > 1 else 1, cloud.n, BATCH_LABELS):
        rows = random(cloud, k, seed, np.arange(batch.start, batch.stop))
        found.append(finish(cloud, sets[:, rows].reshape(-1, k, cloud.d)).wcss.reshape(cloud.sets, -1))
    best: Floats = np.hstack(found).min(axis=1)
    return best
