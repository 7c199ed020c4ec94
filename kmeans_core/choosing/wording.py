"""The engine's only prose: a conclusion and the rules in whole English sentences. They claim only what was tested."""

from typing import NamedTuple

from kmeans_core.choosing.conclusion import Conclusion, Naturalness, Outcome, Remark
from kmeans_core.choosing.grouping import FEWEST_POINTS
from kmeans_core.choosing.suggestion import Basis


class RuleWords(NamedTuple):
    name: str
    asks: str
    measure: str


RULES = {
    "elbow": RuleWords("Elbow", "After which k does one more cluster stop paying off?", "Best WCSS"),
    "silhouette": RuleWords(
        "Silhouette", "At which k are points most clearly nearer to their own cluster?", "Mean silhouette"
    ),
    "gap": RuleWords("Gap statistic", "At which k does the lead over evenly scattered points stop growing?", "Gap"),
    "bic": RuleWords("BIC", "How many round bell curves fit best, when each one has a price?", "BIC gain"),
}


def headline(found: Conclusion) -> str:
    """Return the verdict in a few words, without a final period."""
    match found.outcome:
        case Outcome.ONE_POINT:
            return "No groups"
        case Outcome.TOO_FEW_POINTS:
            return "Too few points to tell"
        case Outcome.STRANDS | Outcome.OTHER_SHAPE:
            return "Structure, but not round groups"
        case Outcome.NO_EVIDENCE:
            return "No evidence of groups"
        case Outcome.NO_EVIDENCE_IN_FEW_POINTS:
            return "No evidence of round groups in so few points"
        case Outcome.GROUPS:
            return f"{found.groups} groups"
        case Outcome.PROBABLY_GROUPS if found.also == 1:
            return f"Probably {found.groups}, though there may be no groups"
        case Outcome.PROBABLY_GROUPS:
            return f"Probably {found.groups}, though {found.also} also fits"
        case Outcome.AT_LEAST:
            return f"At least {found.groups} groups"
        case Outcome.MORE_GROUPS_THAN_TRIED:
            return "More than 1 group" if found.k_max == 1 else f"More than {found.k_max} groups"


def reason(found: Conclusion) -> str:
    """Return the sentences that explain the headline."""
    return " ".join([_evidence(found), *(_remark(remark, found) for remark in found.remarks)])


def caveat(found: Conclusion) -> str:
    """Return one sentence on whether the suggested clusters are natural groups or convenient slices."""
    k = found.groups
    match found.naturalness:
        case Naturalness.NO_GROUPS:
            return _caveat_without_groups(found.outcome)
        case Naturalness.OTHER_BORDERS:
            return f"Partly natural: the points gather in about {k} places, but k-means draws other borders."
        case Naturalness.OVERLAPPING:
            return "The groups overlap, so there may be more, and the borders between them are uncertain."
        case Naturalness.MERGED:
            return (
                f"The points gather in more than {found.suggested} places, so a segment may hold several natural "
                "groups."
            )
        case Naturalness.SPLIT:
            return f"Partly natural: {k} groups stand apart, and further cuts may be convenient slices."
        case Naturalness.PROBABLY_SPLIT:
            return f"Partly natural: {k} groups seem to stand apart, and further cuts may be convenient slices."
        case Naturalness.PROBABLY_NATURAL:
            return "Probably natural groups: the points thin out between them, though in places only slightly."
        case Naturalness.MAYBE_MERGED:
            return "Probably natural groups: the points thin out between them, though one may hold others."
        case Naturalness.NATURAL:
            return f"These are {k} natural groups: the points thin out between them."


def why(found: Conclusion) -> str:
    """Return the sentences that say why this k is the suggested one."""
    k, pick, level = found.suggested, min(found.level, default=2), ", ".join(map(str, found.level))
    are_level = f"The silhouette cannot tell k = {level} apart, so it favors the smallest."
    match found.basis:
        case _ if k == 1:
            return "All the points are the same."
        case Basis.GROUPS if pick == k:
            reason = f"k = {k} is the number of groups with valleys between them, and the silhouette agrees."
        case Basis.GROUPS:
            reason = (
                f"k = {k} is the number of groups with valleys between them. That overrules the silhouette’s {pick}."
            )
        case Basis.BEND:
            reason = (
                f"The WCSS falls steeply up to k = {k}, and slowly after. The silhouette favors {pick}, but it tends "
                "to join close groups."
            )
        case Basis.SIGNS:
            reason = f"The curves ask for more, but even the faintest valleys leave only {k} groups."
        case Basis.SILHOUETTE:
            reason = f"The silhouette favors k = {k}: there the points are most clearly nearest to their own cluster."
    sentences = [reason]
    if len(found.level) > 1:
        sentences.append(are_level)
    if Remark.OTHER_BORDERS in found.remarks and found.groups != k:
        sentences.append(f"The verdict’s {found.groups} groups do not set k, because k-means does not find them.")
    return " ".join(sentences)


def _evidence(found: Conclusion) -> str:
    match found.outcome:
        case Outcome.ONE_POINT:
            return "There is only 1 distinct point, so there is nothing to divide."
        case Outcome.TOO_FEW_POINTS:
            return f"It takes at least {FEWEST_POINTS} points to show groups, and there are {found.examined}."
        case Outcome.STRANDS:
            return (
                "Seen along their two widest directions, the points lie in thin curves or streaks, and no round "
                "groups were found. Look at them before you trust any k."
            )
        case Outcome.OTHER_SHAPE:
            return (
                "The points thin out in places, but k-means does not draw its borders there. Look at them before "
                "you trust any k."
            )
        case Outcome.NO_EVIDENCE | Outcome.NO_EVIDENCE_IN_FEW_POINTS:
            return (
                "The points do not thin out between clusters by more than chance would explain. This test looks for "
                "round or oval groups: it can miss other shapes, and groups that overlap."
            )
        case Outcome.GROUPS | Outcome.PROBABLY_GROUPS:
            return f"The points gather in {found.groups} places and thin out between them."
        case Outcome.AT_LEAST:
            return (
                f"The points thin out between {found.groups} places. Groups that overlap more leave no valley, so "
                "that is a lower bound."
            )
        case Outcome.MORE_GROUPS_THAN_TRIED:
            return f"The points gather in about {found.groups} places and thin out between them."


def _remark(remark: Remark, found: Conclusion) -> str:
    match remark:
        case Remark.PAST_RANGE:
            return f"That is past the edge of the range tried, which ends at k = {found.k_max}."
        case Remark.MAYBE_FEWER:
            return "Some of that thinning is slight, and may be chance."
        case Remark.MAYBE_MORE:
            return "There are faint signs that a group holds others that overlap."
        case Remark.END_OF_RANGE:
            return "That is the edge of the range tried, so the curves cannot show what follows it."
        case Remark.OUTLIERS if found.outlier_share < 0.01:
            return "Under 1% of the points examined lie outside every group."
        case Remark.OUTLIERS:
            return f"About {found.outlier_share:.0%} of the points examined lie outside every group."
        case Remark.OTHER_BORDERS:
            return f"At k = {found.groups}, k-means draws other borders than these."


def _caveat_without_groups(outcome: Outcome) -> str:
    match outcome:
        case Outcome.ONE_POINT:
            return "All the points are the same."
        case Outcome.TOO_FEW_POINTS:
            return "Treat these as convenient slices: there are too few points to show natural groups."
        case Outcome.STRANDS | Outcome.OTHER_SHAPE:
            return "Treat these as convenient slices: the points have a shape, but no round groups were found."
        case _:
            return "Treat these as convenient slices: no clear gap was found between them."
