"""What would change the segments: how far they agree with those of each other reasonable choice."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from kmeans_core.support.language import tr, translatable, trn
from kmeans_core.support.progress import Progress, reporting
from kmeans_lab.model.segments.findings.alternatives import Outcome, redone
from kmeans_lab.model.segments.findings.separation import separation
from kmeans_lab.model.segments.findings.trust import STABLE
from kmeans_lab.model.segments.preparing.steps.by_hand import ASIDE, KEEP
from kmeans_lab.model.segments.preparing.steps.categories import CATEGORIES
from kmeans_lab.model.segments.preparing.steps.gaps import FILL
from kmeans_lab.model.segments.preparing.steps.logs import LINEAR, LOG, log_scales
from kmeans_lab.model.segments.preparing.wishes import EVERY_ROW, Changes
from kmeans_lab.model.segments.segmentation import Segmentation
from kmeans_presets.tables.wording import listed, quoted

MOST_COLUMNS_TRIED = 8
NEARLY_ALIKE = 0.9  # a correlation
MOST_COMPARED, SAMPLE = 200, 5000  # columns and rows

MATCH_MEANS = translatable(
    "Agreement is the adjusted Rand index: 1 for the same segments, and 0 for chance. A segment survives if one of the "
    "new ones overlaps it by 75% of their rows together."
)


class Kind(StrEnum):
    NO_LOGS = auto()
    NO_SCALE = auto()
    SCALE = auto()
    ALL_ROWS = auto()
    NO_ESTIMATES = auto()
    WITHOUT_COLUMN = auto()
    OTHER_K = auto()


_WORDS = {
    # Translators: this and the next six are other ways to cluster the same table. Logs are logarithms.
    Kind.NO_LOGS: translatable("Without logs"),
    Kind.NO_SCALE: translatable("Without standardizing"),
    Kind.SCALE: translatable("With standardizing"),
    Kind.ALL_ROWS: translatable("With no row set aside"),
    Kind.NO_ESTIMATES: translatable("Without the rows that have gaps"),
    Kind.WITHOUT_COLUMN: translatable("Without {column}"),
    Kind.OTHER_K: translatable("With k = {k}"),
}
_CHANGE_MOST = {
    # Translators: in this and the next six, "they" and "them" are the segments.
    Kind.NO_LOGS: translatable("Without logs, they change most: the agreement is then {match:.2f}."),
    Kind.NO_SCALE: translatable("Without standardizing, they change most: the agreement is then {match:.2f}."),
    Kind.SCALE: translatable("With standardizing, they change most: the agreement is then {match:.2f}."),
    Kind.ALL_ROWS: translatable("With no row set aside, they change most: the agreement is then {match:.2f}."),
    Kind.NO_ESTIMATES: translatable(
        "Without the rows that have gaps, they change most: the agreement is then {match:.2f}."
    ),
    Kind.WITHOUT_COLUMN: translatable("Without {column}, they change most: the agreement is then {match:.2f}."),
}


@dataclass(frozen=True, eq=False)
class Choice:
    kind: Kind
    k: int
    changes: Changes
    column: str = ""

    def __str__(self) -> str:
        return tr(_WORDS[self.kind], column=quoted(self.column), k=self.k)


@dataclass(frozen=True, eq=False)
class Trial:
    choice: Choice
    outcome: Outcome

    @property
    def survivors(self) -> list[int]:
        """The labels of the segments that this choice finds too."""
        return np.flatnonzero(self.outcome.overlaps >= STABLE).tolist()


def sensitivity(found: Segmentation, progress: Progress = None) -> list[Trial]:
    """A trial for each other choice that can be made. There is none if there is only one segment."""

    def find() -> list[Trial]:
        tried = ((each, redone(found, each.changes, each.k)) for each in reporting(list(_choices(found)), progress))
        return [Trial(choice, outcome) for choice, outcome in tried if outcome]

    return found.remember(("sensitivity", *map(repr, found.selection.wishes.items())), find)


def surviving_all(trials: list[Trial]) -> list[int]:
    return sorted(set.intersection(*({*each.survivors} for each in trials))) if trials else []


def sensitivity_headline(found: Segmentation, trials: list[Trial]) -> str:
    numbers = [str(label + 1) for label in surviving_all(trials)]
    if len(numbers) == len(found.segments):
        return tr("Every segment survives all the other choices")
    if len(surviving_all([each for each in trials if each.choice.kind is not Kind.OTHER_K])) == len(found.segments):
        return tr("Every segment survives all the other choices, except another k")
    if not numbers:
        return tr("No segment survives all the other choices")
    return trn(
        "Only segment {numbers} survives all the other choices",
        "Segments {numbers} survive all the other choices",
        len(numbers),
        numbers=listed(numbers, 20),
    )


def weakest_point(trials: list[Trial]) -> str:
    """A sentence on the choice, other than k, that the segments rest on most."""
    if not (others := [each for each in trials if each.choice.kind is not Kind.OTHER_K]):
        return ""
    least = min(others, key=lambda each: round(each.outcome.match, 9))
    if least.outcome.matters:
        return tr(_CHANGE_MOST[least.choice.kind], column=quoted(least.choice.column), match=least.outcome.match)
    return tr(
        "Other scales, rows or columns hardly change them: the agreement is {match:.2f} or more.",
        match=least.outcome.match,
    )


def near_repeats(found: Segmentation) -> list[str]:
    """A sentence for each set of columns that nearly repeat each other, and so count more than once."""
    features = found.preparation.features
    places = [at for at in sorted(separation(found).ranked[:MOST_COMPARED].tolist()) if features[at].level is None]
    points = found.points[np.ix_(found.sample(SAMPLE), np.array(places, dtype=np.intp))]
    if len(places) < 2 or len(points) < 10:
        return []
    points = points - points.mean(axis=0)
    points /= np.maximum(np.linalg.norm(points, axis=0), 1e-300)
    alike, sets = np.abs(points.T @ points) >= NEARLY_ALIKE, []
    left = np.ones(len(places), dtype=bool)
    for at in np.argsort(-alike.sum(axis=1), kind="stable"):
        if left[at] and (own := alike[at] & left).sum() > 1:
            sets.append([quoted(features[places[each]].name) for each in np.flatnonzero(own)])
            left &= ~own
    return [
        tr("{columns} nearly repeat each other, so they count twice.", columns=listed(names))
        if len(names) == 2
        else tr("{columns} nearly repeat each other, so they count several times.", columns=listed(names, 5))
        for names in sets[:4]
    ]


def _choices(found: Segmentation) -> Iterator[Choice]:
    selection, k = found.selection, len(found.segments)
    if k == 1:
        return
    if logged := tuple(log_scales(selection.preparation.steps)):
        yield Choice(Kind.NO_LOGS, k, {LINEAR.name: (*selection.wishes.of(LINEAR), *logged), LOG.name: ()})
    yield Choice(Kind.NO_SCALE if found.scaled else Kind.SCALE, k, {"scale": not found.scaled})
    if selection.set_aside:
        yield Choice(Kind.ALL_ROWS, k, {KEEP.name: (EVERY_ROW,), ASIDE.name: ()})
    columns = selection.preparation.columns
    if selection.estimated is not None:
        yield Choice(Kind.NO_ESTIMATES, k, {FILL.name: False, "columns": columns})
    ranked = dict.fromkeys(found.preparation.features[at].column for at in separation(found).ranked.tolist())
    for name in list(ranked)[: MOST_COLUMNS_TRIED if len(columns) > 1 else 0]:
        changes = selection.wishes.listing(CATEGORIES, name, False)
        changes["columns"] = tuple(each for each in columns if each != name)
        yield Choice(Kind.WITHOUT_COLUMN, k, changes, name)
    yield from (Choice(Kind.OTHER_K, other, {}) for other in (k - 1, k + 1) if other > 1)
