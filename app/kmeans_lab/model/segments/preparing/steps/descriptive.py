"""Leave out the columns that should describe the segments, and not form them.

A column of few values that is related to no other can only slice every segment. One that is related is a measure.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kmeans_core.ordering import canonical_order
from kmeans_core.sampling import sample_rows
from kmeans_core.support.arrays import Floats, Mask
from kmeans_lab.model.segments.inspecting.columns import are_whole, measures, words_of
from kmeans_lab.model.segments.inspecting.inspection import readings
from kmeans_lab.model.segments.inspecting.memory import per_table
from kmeans_lab.model.segments.inspecting.relations import chances_of_relations
from kmeans_lab.model.segments.preparing.step import Draft, Finding, Step, stacked
from kmeans_lab.model.segments.preparing.wishes import Wishes
from kmeans_presets.tables import Table

UNRELATED, LABEL, DUMMY, BESIDE_SURVEY = "unrelated", "label", "dummy", "beside_survey"
WEAKLY_RELATED, LONE_FLAG = "weakly_related", "lone_flag"
FEW_VALUES, MOST_ANSWERS, MOST_CLASSES = 7, 11, 60
ROWS_PER_VALUE = 4
RELATED, PERHAPS_RELATED = 0.001, 0.01  # p-values, times the number of columns
FEWEST_QUESTIONS, SURVEY = 3, 16  # columns that make a scale; and their answers in all, for a survey
MOST_COLUMNS_TESTED = 120  # among more, no single column can slice the segments
SAMPLE = 2000

_LABEL = re.compile(
    r"(.* )?(class|label|target|outcome|diagnosis|churn|type|code|group|category|cluster|segment|region|species"
    r"|variety|cultivar|digit)"
)


class Descriptive(Step, frozen=True, tag="descriptive"):
    picks_columns = True

    @classmethod
    def learn(cls, draft: Draft, wishes: Wishes) -> tuple[None, Sequence[Finding]]:
        findings = _judged(draft.table, wishes.get("known"))
        left_out = {name for each in findings if each.leaves_out for name in each.columns}
        used = [name for name in draft.columns if name not in left_out and name not in wishes.get("categories", ())]

        def asking(finding: Finding) -> Finding:
            if finding.kind not in (BESIDE_SURVEY, WEAKLY_RELATED, LONE_FLAG) or "columns" in wishes:
                return finding
            other = tuple(name for name in draft.columns if (name in used) != (name in finding.columns))
            return replace(finding, reversal={"columns": other}, confirmation={"columns": tuple(used)})

        return None, list(map(asking, findings))


@per_table
def _judged(table: Table, known: str | None) -> list[Finding]:
    columns = {name: readings(table, name, numbers) for name, numbers in measures(table).items() if name != known}
    columns = {name: own for name, own in columns.items() if 2 * np.isnan(own).sum() <= len(own)}
    headings = {column.name: words_of(column) for column in table.columns if not column.unit}
    levels = {name: own for name in headings if name in columns and len(own := _levels(columns[name]))}
    labels = [name for name in levels if _LABEL.fullmatch(headings[name])]
    findings = [Finding(LABEL, (name,), leaves_out=True) for name in labels]
    columns = {name: own for name, own in columns.items() if name not in labels}
    levels = {name: own for name, own in levels.items() if name in columns and len(own) <= MOST_ANSWERS}
    if levels and 1 < len(columns) <= MOST_COLUMNS_TESTED:
        findings += _Evidence(columns, levels).findings()
    return findings


def _levels(column: Floats) -> Floats:
    """The column's values, if they are few and whole, or just two, and each has several rows. Otherwise none."""
    if len(np.unique(column[:500])) > MOST_CLASSES + 1:
        return np.empty(0)
    present = column[~np.isnan(column)]
    values = np.unique(present)
    is_few = len(values) <= MOST_CLASSES and len(present) >= ROWS_PER_VALUE * max(3, len(values))
    return values if is_few and (len(values) == 2 or are_whole(values)) else np.empty(0)


class _Evidence:
    """How the columns go together. Sets of them are masks, in an order that does not depend on the table's."""

    def __init__(self, columns: dict[str, Floats], levels: dict[str, Floats]) -> None:
        values, self._as_in_table = stacked(columns), list(columns)
        rows, order = canonical_order(values)
        values = values[np.ix_(rows[sample_rows(len(rows), SAMPLE)], order)]
        self._names = [self._as_in_table[at] for at in order]
        self._levels = np.array([len(levels.get(name, ())) for name in self._names])
        self._tops = np.array([levels[name][-1] if name in levels else np.nan for name in self._names])
        self._chances = chances_of_relations(values) * (len(order) - 1)
        self._dummies = np.zeros(len(order), dtype=bool)
        for category in _dummy_sets((values == self._tops) & (self._levels == 2)):
            self._chances[np.ix_(category, category)] = np.inf
            self._dummies[category] = True

    def findings(self) -> Iterator[Finding]:
        best, scales = self._chances.min(axis=1), self._scales()
        is_loose = (self._levels > 0) & (self._levels <= FEW_VALUES) & ~scales
        dummies = self._dummies & is_loose
        unrelated = is_loose & ~dummies & (best >= PERHAPS_RELATED)
        rest = ~(dummies | unrelated)
        is_alike = self._levels[rest].all() or unrelated.sum() >= max(FEWEST_QUESTIONS, rest.sum() + 1)
        if is_alike and not (best[rest] < RELATED).any():
            unrelated[:], rest = False, ~dummies  # nothing goes with anything, so nothing is the odd one
        yield from (Finding(DUMMY, (name,), leaves_out=True) for name in self._named(dummies))
        yield from (Finding(UNRELATED, (name,), leaves_out=True) for name in self._named(unrelated))
        is_survey = self._levels[scales].sum() >= SURVEY and 2 * scales.sum() >= rest.sum()
        if is_survey and (beside := rest & ~scales & (self._chances[:, scales].min(axis=1) >= RELATED)).any():
            yield Finding(BESIDE_SURVEY, self._named(beside), leaves_out=True)
            rest &= ~beside
        if (weak := rest & is_loose & (best >= RELATED) & (best < PERHAPS_RELATED)).any():
            yield Finding(WEAKLY_RELATED, self._named(weak))
        flags = rest & (self._levels == 2)
        if flags.sum() == 1 and (flags & ~weak & (best < RELATED)).any() and rest.sum() > 2:
            yield Finding(LONE_FLAG, self._named(flags))

    def _scales(self) -> Mask:
        """The columns that share one set of answers with several others, of which at least half go together."""
        sharing, scales = defaultdict(list), np.zeros(len(self._names), dtype=bool)
        for at in np.flatnonzero(self._levels):
            sharing[self._tops[at], self._levels[at] == 2].append(at)
        for own in sharing.values():
            related = (self._chances[np.ix_(own, own)] < RELATED).any(axis=1)
            scales[own] = len(own) >= FEWEST_QUESTIONS and 2 * related.sum() >= len(own)
        # A question whose highest answer nobody gave still goes with its scale.
        return scales | ((self._levels > 2) & (self._chances[:, scales] < RELATED).any(axis=1))

    def _named(self, some: Mask) -> tuple[str, ...]:
        names = {self._names[at] for at in np.flatnonzero(some)}
        return tuple(name for name in self._as_in_table if name in names)


def _dummy_sets(is_set: Mask) -> Iterator[list[int]]:
    """Columns of which no row sets two, although chance would have many do so. They stand for one category."""
    sets: list[tuple[list[int], Mask]] = []
    for at in sorted(np.flatnonzero(is_set.any(axis=0)).tolist(), key=lambda at: -is_set[:, at].sum()):
        own = next((each for each in sets if not (each[1] & is_set[:, at]).any()), None)
        if own is None:
            sets.append(own := ([], np.zeros(len(is_set), dtype=bool)))
        own[0].append(at)
        own[1][is_set[:, at]] = True
    for members, _ in sets:
        counts = is_set[:, members].sum(axis=0)
        if (counts.sum() ** 2 - counts @ counts) / 2 >= 5 * len(is_set):  # five rows with two, by chance
            yield members
