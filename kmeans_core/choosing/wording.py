"""The engine's only prose: a conclusion and the rules in whole sentences. They claim only what was tested."""

from typing import NamedTuple

from kmeans_core.choosing.conclusion import Conclusion, Naturalness, Outcome, Remark
from kmeans_core.choosing.grouping import FEWEST_POINTS
from kmeans_core.choosing.suggestion import Basis
from kmeans_core.support.language import series, tr, translatable, trn


class RuleWords(NamedTuple):
    name: str
    asks: str
    measure: str


RULES = {
    "elbow": RuleWords(
        translatable("Elbow"),
        translatable("After which k does one more cluster stop paying off?"),
        translatable("Best WCSS"),
    ),
    "silhouette": RuleWords(
        translatable("Silhouette"),
        translatable("At which k are points most clearly nearer to their own cluster?"),
        translatable("Mean silhouette"),
    ),
    "gap": RuleWords(
        translatable("Gap statistic"),
        translatable("At which k does the lead over evenly scattered points stop growing?"),
        # Translators: the gap statistic’s value, on a chart’s axis.
        translatable("Gap"),
    ),
    "bic": RuleWords(
        "BIC", translatable("How many round bell curves fit best, when each one has a price?"), translatable("BIC gain")
    ),
}


def headline(found: Conclusion) -> str:
    """Return the verdict in a few words, without a final period."""
    match found.outcome:
        case Outcome.ONE_POINT:
            return tr("No groups")
        case Outcome.TOO_FEW_POINTS:
            return tr("Too few points to tell")
        case Outcome.STRANDS | Outcome.OTHER_SHAPE:
            return tr("Structure, but not round groups")
        case Outcome.NO_EVIDENCE:
            return tr("No evidence of groups")
        case Outcome.NO_EVIDENCE_IN_FEW_POINTS:
            return tr("No evidence of round groups in so few points")
        case Outcome.GROUPS:
            return trn("{n} group", "{n} groups", found.groups)
        case Outcome.PROBABLY_GROUPS if found.also == 1:
            return tr("Probably {k}, though there may be no groups", k=found.groups)
        case Outcome.PROBABLY_GROUPS:
            # Translators: both values are numbers of groups.
            return tr("Probably {k}, though {other} also fits", k=found.groups, other=found.also)
        case Outcome.AT_LEAST:
            return trn("At least {n} group", "At least {n} groups", found.groups)
        case Outcome.MORE_GROUPS_THAN_TRIED:
            return trn("More than {n} group", "More than {n} groups", found.k_max)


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
            return trn(
                "Partly natural: the points gather in about {n} place, but k-means draws other borders.",
                "Partly natural: the points gather in about {n} places, but k-means draws other borders.",
                k,
            )
        case Naturalness.OVERLAPPING:
            return tr("The groups overlap, so there may be more, and the borders between them are uncertain.")
        case Naturalness.MERGED:
            return trn(
                "The points gather in more than {n} place, so a segment may hold several natural groups.",
                "The points gather in more than {n} places, so a segment may hold several natural groups.",
                found.suggested,
            )
        case Naturalness.SPLIT:
            return trn(
                "Partly natural: {n} group stands apart, and further cuts may be convenient slices.",
                "Partly natural: {n} groups stand apart, and further cuts may be convenient slices.",
                k,
            )
        case Naturalness.PROBABLY_SPLIT:
            return trn(
                "Partly natural: {n} group seems to stand apart, and further cuts may be convenient slices.",
                "Partly natural: {n} groups seem to stand apart, and further cuts may be convenient slices.",
                k,
            )
        case Naturalness.PROBABLY_NATURAL:
            return tr("Probably natural groups: the points thin out between them, though in places only slightly.")
        case Naturalness.MAYBE_MERGED:
            return tr("Probably natural groups: the points thin out between them, though one may hold others.")
        case Naturalness.NATURAL:
            return trn(
                "This is {n} natural group: the points thin out around it.",
                "These are {n} natural groups: the points thin out between them.",
                k,
            )


def why(found: Conclusion) -> str:
    """Return the sentences that say why this k is the suggested one."""
    k, pick, level = found.suggested, min(found.level, default=2), series(map(str, found.level))
    are_level = tr("The silhouette cannot tell k = {ks} apart, so it favors the smallest.", ks=level)
    if k != pick and k in found.level:  # then the silhouette has nothing against k, and may even peak there
        are_level = tr("The silhouette cannot tell k = {ks} apart.", ks=level)
    match found.basis:
        case _ if k == 1:
            return tr("All the points are the same.")
        case Basis.GROUPS if pick == k:
            reason = tr("k = {k} is the number of groups with valleys between them, and the silhouette agrees.", k=k)
        case Basis.GROUPS if k in found.level:
            reason = tr("k = {k} is the number of groups with valleys between them.", k=k)
        case Basis.GROUPS:
            reason = tr(
                "k = {k} is the number of groups with valleys between them. That overrules the silhouette’s {pick}.",
                k=k,
                pick=pick,
            )
        case Basis.BEND if k in found.level:
            reason = tr("The WCSS falls steeply up to k = {k}, and slowly after.", k=k)
        case Basis.BEND:
            reason = tr(
                "The WCSS falls steeply up to k = {k}, and slowly after. The silhouette favors {pick}, but it tends "
                "to join close groups.",
                k=k,
                pick=pick,
            )
        case Basis.SIGNS:
            reason = trn(
                "The curves ask for more, but even the faintest valleys leave only {n} group.",
                "The curves ask for more, but even the faintest valleys leave only {n} groups.",
                k,
            )
        case Basis.SILHOUETTE:
            reason = tr(
                "The silhouette favors k = {k}: there the points are most clearly nearest to their own cluster.", k=k
            )
    sentences = [reason]
    if len(found.level) > 1:
        sentences.append(are_level)
    if found.basis is Basis.GROUPS and found.outcome is Outcome.AT_LEAST and found.groups < k:
        # Translators: {groups} is a number of groups, 2 or more.
        sentences.append(tr("The verdict is sure of only {groups}, because a valley is slight.", groups=found.groups))
    if Remark.OTHER_BORDERS in found.remarks and found.groups != k:
        sentences.append(
            trn(
                "The verdict’s {n} group does not set k, because k-means does not find it.",
                "The verdict’s {n} groups do not set k, because k-means does not find them.",
                found.groups,
            )
        )
    return " ".join(sentences)


def _evidence(found: Conclusion) -> str:
    match found.outcome:
        case Outcome.ONE_POINT:
            return tr("There is only 1 distinct point, so there is nothing to divide.")
        case Outcome.TOO_FEW_POINTS:
            return tr(
                "It takes at least {fewest} points to show groups, and there are {examined}.",
                fewest=FEWEST_POINTS,
                examined=found.examined,
            )
        case Outcome.STRANDS:
            return tr(
                "Seen along their two widest directions, the points lie in thin curves or streaks, and no round "
                "groups were found. Look at them before you trust any k."
            )
        case Outcome.OTHER_SHAPE:
            return tr(
                "The points thin out in places, but k-means does not draw its borders there. Look at them before "
                "you trust any k."
            )
        case Outcome.NO_EVIDENCE | Outcome.NO_EVIDENCE_IN_FEW_POINTS:
            return tr(
                "The points do not thin out between clusters by more than chance would explain. This test looks for "
                "round or oval groups: it can miss other shapes, and groups that overlap."
            )
        case Outcome.GROUPS | Outcome.PROBABLY_GROUPS:
            return trn(
                "The points gather in {n} place and thin out around it.",
                "The points gather in {n} places and thin out between them.",
                found.groups,
            )
        case Outcome.AT_LEAST:
            return trn(
                "The points thin out around {n} place. Groups that overlap more leave no valley, so that is a "
                "lower bound.",
                "The points thin out between {n} places. Groups that overlap more leave no valley, so that is a "
                "lower bound.",
                found.groups,
            )
        case Outcome.MORE_GROUPS_THAN_TRIED:
            return trn(
                "The points gather in about {n} place and thin out around it.",
                "The points gather in about {n} places and thin out between them.",
                found.groups,
            )


def _remark(remark: Remark, found: Conclusion) -> str:
    match remark:
        case Remark.PAST_RANGE:
            return tr("That is past the edge of the range tried, which ends at k = {k}.", k=found.k_max)
        case Remark.MAYBE_FEWER:
            return tr("Some of that thinning is slight, and may be chance.")
        case Remark.MAYBE_MORE:
            return tr("There are faint signs that a group holds others that overlap.")
        case Remark.END_OF_RANGE:
            return tr("That is the edge of the range tried, so the curves cannot show what follows it.")
        case Remark.OUTLIERS if found.outlier_share < 0.01:
            return tr("Under 1% of the points examined lie outside every group.")
        case Remark.OUTLIERS:
            return tr("About {share:.0%} of the points examined lie outside every group.", share=found.outlier_share)
        case Remark.OTHER_BORDERS:
            return tr("At k = {k}, k-means draws other borders than these.", k=found.groups)


def _caveat_without_groups(outcome: Outcome) -> str:
    match outcome:
        case Outcome.ONE_POINT:
            return tr("All the points are the same.")
        case Outcome.TOO_FEW_POINTS:
            return tr("Treat these as convenient slices: there are too few points to show natural groups.")
        case Outcome.STRANDS | Outcome.OTHER_SHAPE:
            return tr("Treat these as convenient slices: the points have a shape, but no round groups were found.")
        case _:
            return tr("Treat these as convenient slices: no clear gap was found between them.")
