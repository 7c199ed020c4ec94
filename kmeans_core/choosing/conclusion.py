"""What the evidence allows us to say about groups, as codes and values. `wording.py` makes sentences of them."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from kmeans_core.choosing.grouping import FEWEST_POINTS, Grouping
from kmeans_core.choosing.suggestion import Basis, Suggestion
from kmeans_core.support.arrays import Floats

FEW_POINTS = 60  # below this, even plain rings often go unnoticed
APART = 0.25  # a cluster with a lower mean silhouette runs into others (Kaufman and Rousseeuw 1990)
HALF_EMPTY = 0.5  # a valley in which the density falls by less lies between groups that overlap heavily


class Outcome(StrEnum):
    """Whether groups were found, and if not, why not."""

    ONE_POINT = auto()  # all the points are equal
    TOO_FEW_POINTS = auto()
    STRANDS = auto()  # thin curves or streaks
    OTHER_SHAPE = auto()  # the points thin out where k-means draws no border
    NO_EVIDENCE = auto()
    NO_EVIDENCE_IN_FEW_POINTS = auto()
    GROUPS = auto()
    PROBABLY_GROUPS = auto()  # another count fits nearly as well
    AT_LEAST = auto()  # the groups overlap so much that each may hold several
    MORE_GROUPS_THAN_TRIED = auto()


class Naturalness(StrEnum):
    """How the suggested clusters compare with the groups that were found."""

    NO_GROUPS = auto()
    OTHER_BORDERS = auto()  # k-means does not separate the groups
    OVERLAPPING = auto()
    MERGED = auto()  # fewer clusters than groups
    SPLIT = auto()  # more clusters than groups
    PROBABLY_SPLIT = auto()
    PROBABLY_NATURAL = auto()  # there may be fewer groups
    MAYBE_MERGED = auto()  # there may be more
    NATURAL = auto()


class Remark(StrEnum):
    """A further fact about the groups that were found."""

    PAST_RANGE = auto()  # there are more groups than `k_max`
    MAYBE_FEWER = auto()
    MAYBE_MORE = auto()
    END_OF_RANGE = auto()  # there are exactly `k_max` groups
    OUTLIERS = auto()
    OTHER_BORDERS = auto()


@dataclass(frozen=True)
class Conclusion:
    """The codes of a verdict, and every number that its sentences quote."""

    outcome: Outcome
    naturalness: Naturalness
    remarks: tuple[Remark, ...]
    groups: int  # may be more than `k_max`
    also: int | None  # another count that fits nearly as well
    suggested: int
    basis: Basis
    level: tuple[int, ...]  # each k whose silhouette is as good as the highest
    k_max: int  # as it was asked for
    examined: int  # how many points were tested
    outlier_share: float  # of the points examined, those that are in no group


def conclude(found: Grouping, suggestion: Suggestion, lowest: Floats, k_max: int, examined: int) -> Conclusion:
    """Return the conclusion that follows from the groups. `lowest` is the worst cluster's silhouette at each k."""
    suggested, overlap = suggestion.k, 1 < found.fewest <= found.count <= k_max and _overlap(found, lowest)
    if overlap:
        found = replace(found, count=found.fewest, also=None)
    outcome = Outcome.AT_LEAST if overlap else _outcome(found, k_max, examined)
    return Conclusion(
        outcome=outcome if suggested > 1 else Outcome.ONE_POINT,
        naturalness=Naturalness.OVERLAPPING if overlap and found.k_means_agrees else _naturalness(found, suggested),
        remarks=_remarks(found, k_max) if found.count > 1 else (),
        groups=found.count,
        also=found.also,
        suggested=suggested,
        basis=suggestion.basis,
        level=suggestion.level,
        k_max=k_max,
        examined=examined,
        outlier_share=found.strays,
    )


def _overlap(found: Grouping, lowest: Floats) -> bool:
    """Whether a valley is shallow, or a cluster runs into others. Then the count is only a lower bound."""
    runs_into_others = (lowest[found.count - 1 : found.count] <= APART).any()
    return bool(runs_into_others) or any(each.fall < HALF_EMPTY for each in found.borders)


def _outcome(found: Grouping, k_max: int, examined: int) -> Outcome:
    if found.count > k_max:
        return Outcome.MORE_GROUPS_THAN_TRIED
    if found.count > 1:
        return Outcome.PROBABLY_GROUPS if found.also else Outcome.GROUPS
    if examined < FEWEST_POINTS:
        return Outcome.TOO_FEW_POINTS
    if found.other_shape:
        return Outcome.STRANDS if found.strands else Outcome.OTHER_SHAPE
    return Outcome.NO_EVIDENCE if examined >= FEW_POINTS else Outcome.NO_EVIDENCE_IN_FEW_POINTS


def _naturalness(found: Grouping, suggested: int) -> Naturalness:
    is_certain = found.fewest == found.count
    if found.count == 1:
        return Naturalness.NO_GROUPS
    if not found.k_means_agrees:
        return Naturalness.OTHER_BORDERS
    if suggested < found.fewest:
        return Naturalness.MERGED
    if suggested > found.count:
        return Naturalness.SPLIT if is_certain else Naturalness.PROBABLY_SPLIT
    if (found.also or 0) > found.count:
        return Naturalness.MAYBE_MERGED
    return Naturalness.NATURAL if is_certain else Naturalness.PROBABLY_NATURAL


def _remarks(found: Grouping, k_max: int) -> tuple[Remark, ...]:
    other_count = found.also if found.also and found.count <= k_max and found.k_means_agrees else found.count
    applies = {
        Remark.PAST_RANGE: found.count > k_max,
        Remark.MAYBE_FEWER: other_count < found.count,
        Remark.MAYBE_MORE: other_count > found.count,
        Remark.END_OF_RANGE: found.count == k_max,
        Remark.OUTLIERS: found.strays > 0,
        Remark.OTHER_BORDERS: not found.k_means_agrees,
    }
    return tuple(remark for remark in Remark if applies[remark])
