"""The four usual rules for choosing k, each as a curve and a pick."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.axes import principal_axes
from kmeans_core.elbow import Sweep, find_elbow, sweep_of
from kmeans_core.gap import gap_statistic
from kmeans_core.mixture import fit_mixture
from kmeans_core.progress import Progress, part, reporting
from kmeans_core.sampling import sample_rows
from kmeans_core.separation import silhouette
from kmeans_core.starts import fit
from kmeans_core.validation import count_distinct

SAMPLE, STARTS = 2000, 24
GAP_SAMPLE, GAP_STARTS, GAP_REFERENCES = 500, 4, 10


@dataclass(frozen=True, eq=False)
class Rule:
    """One way to choose k."""

    name: str
    asks: str  # the question that it puts, in one line
    measure: str  # what the curve shows
    curve: Floats  # k is at index k − 1; NaN where undefined
    pick: int | None  # None if the curve singles out no k
    sample_size: int | None  # how many points it used, if not all
    errors: Floats | None = None  # standard errors, for a rule that has them


def apply_rules(points: Floats, k_max: int, seed: int, progress: Progress) -> dict[str, Rule]:
    """Every rule's curve from 1 to `k_max`."""

    def rule(
        name: str, asks: str, measure: str, curve: Floats, pick: int | None, used: Floats, errors: Floats | None = None
    ) -> Rule:
        missing = np.full(k_max - len(curve), np.nan)  # a sample may have too few distinct points
        errors = None if errors is None else np.append(errors, missing)
        return Rule(
            name, asks, measure, np.append(curve, missing), pick, len(used) if len(used) < len(points) else None, errors
        )

    sample, few = (points[sample_rows(len(points), size, seed)] for size in (SAMPLE, GAP_SAMPLE))
    swept = sweep_up_to(sample, k_max, STARTS, seed, part(progress, 0, 0.3))
    widths = np.array(
        [silhouette(sample, run.labels).mean() for run in reporting(swept.best, part(progress, 0.3, 0.4))]
    )
    turned = principal_axes(sample)
    scores = np.array([fit_mixture(turned, run.labels).bic for run in reporting(swept.best, part(progress, 0.4, 0.45))])
    scores[count_distinct(sample, k_max + 1) - 1 :] = np.nan  # no spread is left to measure
    gap = gap_statistic(few, count_distinct(few, k_max), GAP_REFERENCES, GAP_STARTS, seed, part(progress, 0.45, 1))
    wcss = swept.wcss * (len(points) / len(sample))
    return {
        "elbow": rule(
            "Elbow",
            "After which k does one more cluster stop paying off?",
            "Best WCSS",
            wcss,
            find_elbow(wcss)[0],
            sample,
        ),
        "silhouette": rule(
            "Silhouette",
            "At which k are points much nearer to their own cluster than to the next?",
            "Mean silhouette",
            widths,
            _highest(widths),
            sample,
        ),
        "gap": rule(
            "Gap statistic",
            "At which k does the lead over evenly scattered points stop growing?",
            "Gap",
            gap.values,
            gap.pick,
            few,
            gap.errors,
        ),
        "bic": rule(
            "BIC",
            "How many round bell curves fit best, when each one has a price?",
            "BIC gain over k = 1",
            scores[0] - scores,
            _highest(-scores),
            sample,
        ),
    }


def sweep_up_to(points: Floats, k_max: int, starts: int, seed: int, progress: Progress) -> Sweep:
    """A sweep that stops early if the distinct points run out."""
    ks = range(1, count_distinct(points, k_max) + 1)
    return sweep_of(points, (fit(points, k, starts if k > 1 else 1, seed=seed) for k in reporting(ks, progress)))


def _highest(curve: Floats) -> int | None:
    return None if np.isnan(curve).all() else int(np.nanargmax(curve)) + 1
