"""The four usual rules for choosing k, each as a curve and a pick."""

from dataclasses import dataclass, replace

import numpy as np

from kmeans_core._fast.cloud import Cloud
from kmeans_core.choosing import wording
from kmeans_core.choosing.elbow import sweep
from kmeans_core.choosing.gap_statistic import OWN_STARTS, defined_pick, gap_statistic
from kmeans_core.choosing.mixture import fit_mixture
from kmeans_core.choosing.silhouette import silhouette
from kmeans_core.pca import principal_axes
from kmeans_core.sampling import sample_rows
from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.language import tr
from kmeans_core.support.progress import Progress, part, reporting
from kmeans_core.support.validation import count_distinct

SAMPLE, GAP_SAMPLE = 2000, 500
SMALL = 2000  # numbers; a larger sample gets the lighter effort
FULL_EFFORT, LIGHT_EFFORT = (24, 20), (8, 10)  # starts, and the gap's references


@dataclass(frozen=True, eq=False)
class Rule:
    """One way to choose k."""

    code: str  # "elbow", "silhouette", "gap" or "bic"
    curve: Floats  # k is at index k − 1; NaN where undefined
    pick: int | None  # None if the curve singles out no k
    sample_size: int | None  # how many points it used, if not all
    errors: Floats | None = None  # standard errors, for a rule that has them
    lowest: Floats | None = None  # for the silhouette: that of the cluster in which it is lowest

    @property
    def name(self) -> str:
        return tr(wording.RULES[self.code].name)

    @property
    def asks(self) -> str:
        """The question that the rule asks, in one line."""
        return tr(wording.RULES[self.code].asks)

    @property
    def measure(self) -> str:
        """What the curve shows."""
        return tr(wording.RULES[self.code].measure)


def apply_rules(points: Floats, k_max: int, seed: int, progress: Progress) -> dict[str, Rule]:
    """Return every rule's curve from 1 to `k_max`, for points (n, d).

    >>> apply_rules(np.array([[1.0], [2], [3], [11], [12], [13]]), 4, seed=0, progress=None)["silhouette"].pick
    2
    """
    cloud = Cloud(points[sample_rows(len(points), SAMPLE, seed)])
    sample, turned = cloud.points, principal_axes(cloud.points)
    starts, references = FULL_EFFORT if sample.size <= SMALL else LIGHT_EFFORT
    scale = cloud.unit**2 * (len(points) / cloud.n)
    if cloud.d > cloud.n and turned.any():  # the same distances, in fewer columns
        sample, scale = turned, scale * sample.var(axis=0).sum() / turned.var(axis=0).sum()
    few, distinct = sample[sample_rows(cloud.n, GAP_SAMPLE, seed)], count_distinct(sample, k_max + 1)

    swept = sweep(sample, min(distinct, k_max), OWN_STARTS if cloud.n <= GAP_SAMPLE else starts, seed=seed)
    wcss = swept.wcss * scale

    runs = reporting(swept.best, part(progress, 0.05, 0.25))
    each_point = np.array([silhouette(sample, run.labels) for run in runs])
    widths, width_errors = each_point.mean(axis=1), each_point.std(axis=1) / np.sqrt(cloud.n)

    scores = np.array(
        [fit_mixture(turned, run.labels).bic for run in reporting(swept.best, part(progress, 0.25, 0.35))]
    )
    scores[distinct - 1 :] = np.nan  # no spread is left to measure
    gains = scores[0] - scores

    gap = gap_statistic(few, count_distinct(few, k_max), references, starts, seed, part(progress, 0.35, 1))

    def padded(curve: Floats) -> Floats:  # a sample may have too few distinct points to reach k_max
        return np.append(curve, np.full(k_max - len(curve), np.nan))

    def rule(code: str, curve: Floats, pick: int | None, used: int, errors: Floats | None = None) -> Rule:
        return Rule(code, padded(curve), pick, used if used < len(points) else None, errors)

    silhouettes = rule("silhouette", widths, None if np.isnan(widths).all() else _highest(widths), cloud.n)
    lowest = [_lowest_mean(own, run.labels) for own, run in zip(each_point, swept.best, strict=True)]
    rules = (
        rule("elbow", wcss, swept.elbow, cloud.n),
        replace(silhouettes, errors=padded(width_errors), lowest=padded(np.array(lowest))),
        rule("gap", gap.values, gap.pick, len(few), padded(gap.errors)),
        rule("bic", gains, defined_pick(gains, _highest(gains)), cloud.n),
    )
    return {each.code: each for each in rules}


def _lowest_mean(values: Floats, labels: Indices) -> float:
    """Among the clusters of several points. One point alone has a silhouette of 0, however far out it lies."""
    sizes = np.bincount(labels)
    return float((np.bincount(labels, values)[sizes > 1] / sizes[sizes > 1]).min(initial=1))


def _highest(curve: Floats) -> int:
    return int(np.nan_to_num(curve, nan=-np.inf).argmax()) + 1
