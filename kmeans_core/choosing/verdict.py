"""Which k is most useful, and are the clusters natural groups? Both answers, beside what the usual rules say."""

from dataclasses import dataclass, replace

from numpy.typing import ArrayLike

from kmeans_core.choosing import wording
from kmeans_core.choosing.conclusion import Conclusion, conclude
from kmeans_core.choosing.grouping import FEWEST_POINTS, Grouping, borders_at, find_groups
from kmeans_core.choosing.rules import SAMPLE, Rule, apply_rules
from kmeans_core.choosing.suggestion import suggest
from kmeans_core.choosing.valleys import Border
from kmeans_core.sampling import covering_sample
from kmeans_core.support.progress import Progress, part
from kmeans_core.support.validation import as_points, as_whole, count_distinct


@dataclass(frozen=True, eq=False)
class Verdict:
    """The verdict, with the suggested k and the usual rules beside it. Outside `speaking`, it speaks English."""

    k: int  # 1 means no groups that k-means can find
    suggested: int  # the most useful k: 2 or more, unless all points are equal
    conclusion: Conclusion  # the codes and values behind `headline`, `reason` and `caveat`
    also: int | None  # another k that fits nearly as well
    at_edge: bool  # the groups reach or pass `k_max`
    other_shape: bool  # k is 1, yet the points lie in strands, or thin out where k-means draws no border
    k_max: int  # the end of the curves: at most the number of distinct points
    sample_size: int | None  # how many points the verdict used, if not all
    rules: dict[str, Rule]  # "elbow", "silhouette", "gap" and "bic"
    borders: list[Border]  # what the verdict saw between neighboring clusters, from the shallowest valley

    @property
    def headline(self) -> str:
        """The verdict in a few words."""
        return wording.headline(self.conclusion)

    @property
    def reason(self) -> str:
        """The evidence for the headline."""
        return wording.reason(self.conclusion)

    @property
    def caveat(self) -> str:
        """One sentence on whether the suggested clusters are natural groups or convenient slices."""
        return wording.caveat(self.conclusion)

    @property
    def why(self) -> str:
        """Why this k is the suggested one."""
        return wording.why(self.conclusion)


def choose_k(
    points: ArrayLike, k_max: int = 8, seed: int = 0, progress: Progress = None, smoothed: ArrayLike | None = None
) -> Verdict:
    """Suggest a k for `points` (n, d), and say how many natural groups they form.

    `progress` is called often with the share done, and may raise to cancel. If preparing the points made false
    valleys, as estimates for missing values do, give `smoothed`: a sample of them without those, to seek groups in.

    >>> verdict = choose_k([place + step for place in (0, 100, 200) for step in range(30)])
    >>> verdict.suggested, verdict.headline
    (3, '3 groups')
    >>> verdict = choose_k(range(100))
    >>> verdict.suggested, verdict.headline
    (2, 'No evidence of groups')
    """
    points, asked, seed = as_points(points), as_whole(k_max, "k_max"), as_whole(seed, "seed", least=0)
    k_max, divisible = count_distinct(points, asked), count_distinct(points, 2) > 1
    rules = apply_rules(points, k_max, seed, part(progress, 0, 0.6))
    sample = covering_sample(points if smoothed is None else as_points(smoothed), SAMPLE, seed)
    testable = len(sample) >= FEWEST_POINTS and count_distinct(sample, 2) > 1
    found = find_groups(sample, k_max, seed, part(progress, 0.6, 0.95)) if testable else Grouping(1)
    silhouette = rules["silhouette"]
    assert silhouette.errors is not None and silhouette.lowest is not None
    useful = suggest(rules["elbow"].curve, silhouette.curve, silhouette.errors, found)
    suggested = min(useful.k, max(k_max, 2)) if divisible else 1
    if 1 < found.count <= k_max and found.count != suggested and not found.also:
        found = replace(found, also=suggested)
    borders = found.borders
    if testable and suggested > found.count:  # show where the further cuts run, too
        further = borders_at(sample, suggested, seed)
        borders = [each for each in further if not (borders and each.is_valley)] + borders
    if progress:
        progress(1.0)
    return Verdict(
        k=min(found.count, k_max),
        suggested=suggested,
        conclusion=conclude(found, replace(useful, k=suggested), silhouette.lowest, asked, len(sample)),
        also=found.also if found.count <= k_max else None,
        at_edge=found.count >= max(asked, 2),
        other_shape=found.other_shape,
        k_max=k_max,
        sample_size=len(sample) if len(sample) < len(points) else None,
        rules=rules,
        borders=borders,
    )
