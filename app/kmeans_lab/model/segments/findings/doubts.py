"""The doubts about a table that matter: those whose other reading gives other segments."""

from dataclasses import dataclass

from kmeans_core.support.language import localized, tr, trn
from kmeans_core.support.progress import Progress, reporting
from kmeans_lab.model.segments.findings.alternatives import Outcome, redone
from kmeans_lab.model.segments.notes import DOUBTS, worded
from kmeans_lab.model.segments.preparing.step import Finding
from kmeans_lab.model.segments.preparing.wishes import Changes
from kmeans_lab.model.segments.segmentation import Segmentation
from kmeans_presets.tables.wording import listed

MOST_TRIED = 4


@dataclass(frozen=True)
class Reading:
    """One answer to a doubt, in words, with the wishes that choose it."""

    answer: str
    gives: str
    changes: Changes


@dataclass(frozen=True, eq=False)
class Doubt:
    finding: Finding
    sizes: tuple[int, ...]  # of the segments on show
    other: Outcome

    @property
    def question(self) -> str:
        return worded(DOUBTS[self.finding.kind].text, self.finding)

    @property
    def readings(self) -> tuple[Reading, Reading]:
        """The one in use, and the other."""
        words = DOUBTS[self.finding.kind]
        return (
            Reading(tr(words.as_is), _segments_of(self.sizes), self.finding.confirmation),
            Reading(tr(words.other), _segments_of(self.other.sizes), self.finding.reversal),
        )


def doubts(found: Segmentation, keeps_k: bool, progress: Progress = None) -> list[Doubt]:
    """Those whose other reading gives other segments. Unless it `keeps_k`, that reading gets its own suggested k."""
    doubted = [each for each in found.selection.findings if each.confirmation][:MOST_TRIED]

    def outcome(finding: Finding, k: int | None) -> Outcome | None:
        return found.remember(("doubt", k, *finding.reversal.items()), lambda: redone(found, finding.reversal, k))

    open_ones = []
    for finding in reporting(doubted, progress):
        at_this_k = outcome(finding, len(found.segments))
        other = at_this_k if keeps_k else outcome(finding, None)
        # Another suggested k alone is no reason to ask, unless it counts natural groups.
        if other and other.matters and (other.are_groups or not at_this_k or at_this_k.matters):
            open_ones.append(Doubt(finding, tuple(each.size for each in found.segments), other))
    return open_ones


def _segments_of(sizes: tuple[int, ...]) -> str:
    if len(sizes) < 5:
        each = listed([localized(f"{size:,}") for size in sizes])
        return trn("{n:,} segment of {sizes} rows", "{n:,} segments of {sizes} rows", len(sizes), sizes=each)
    return trn(
        "{n:,} segment of {least:,} to {most:,} rows",
        "{n:,} segments of {least:,} to {most:,} rows",
        len(sizes),
        least=min(sizes),
        most=max(sizes),
    )
