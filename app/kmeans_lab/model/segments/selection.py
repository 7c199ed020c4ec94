"""The chosen columns and rows of a table, prepared as points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

import kmeans_core as km
from kmeans_core.ordering import canonical_order
from kmeans_core.sampling import POOL
from kmeans_core.support.arrays import Floats, Indices, Mask
from kmeans_core.support.language import tr
from kmeans_core.support.lazy import cached_property
from kmeans_core.support.randomness import uniform
from kmeans_lab.model.segments import notes
from kmeans_lab.model.segments.classes import has_few_values
from kmeans_lab.model.segments.inspecting.columns import unsuited
from kmeans_lab.model.segments.preparing.pipeline import OPTIONS, Preparation, learned, steps_for
from kmeans_lab.model.segments.preparing.step import Draft, Finding, Step, stacked
from kmeans_lab.model.segments.preparing.steps.by_hand import BY_HAND
from kmeans_lab.model.segments.preparing.steps.categories import CATEGORIES, MOST_LEVELS
from kmeans_lab.model.segments.preparing.steps.gaps import FILLABLE
from kmeans_lab.model.segments.preparing.steps.logs import LOGGED, SKEWED
from kmeans_lab.model.segments.preparing.steps.places import MAP_SCALE, STRETCHED
from kmeans_lab.model.segments.preparing.wishes import Wishes
from kmeans_presets import Dataset
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import Table

KNOWN = "known"
_OF_SCALES = (LOGGED, SKEWED, MAP_SCALE, STRETCHED)  # these say nothing of a table in its original units


@dataclass(frozen=True, eq=False)
class Selection:
    table: Table
    wishes: Wishes
    dataset: Dataset  # in original units
    rows: Indices  # the table's row for each point
    standardized: Preparation  # whatever the wishes say of the scale
    all_findings: Sequence[Finding]
    left_out: Mapping[str, str]  # columns, and the code for why
    set_aside: Mapping[int, Finding]  # rows, in order, and why
    estimated: Mask | None  # which of the dataset's values were missing; None if there are none
    missing: Mapping[str, int]  # how many values each column lacks, if any

    @property
    def scaled(self) -> bool:
        return bool(self.wishes.get("scale", True))

    @cached_property
    def preparation(self) -> Preparation:
        """What leads from the table to `points`."""
        return self.standardized if self.scaled else self.standardized.unscaled()

    @cached_property
    def points(self) -> Floats:
        """What k-means sees."""
        return self.preparation.points(self.dataset.points)

    def rescaled(self) -> "Selection":
        """The same rows and columns with the other scaling."""
        return replace(self, wishes=self.wishes.changed({"scale": not self.scaled}))

    @cached_property
    def findings(self) -> list[Finding]:
        return [each for each in self.all_findings if self.scaled or each.kind not in _OF_SCALES]

    def found(self, kind: str) -> list[Finding]:
        return [each for each in self.findings if each.kind == kind]

    @cached_property
    def suspects(self) -> dict[int, Finding]:
        """The rows that are set aside unless the user restores them, and why."""
        return {row: each for each in reversed(self.findings) if each.kind != BY_HAND for row in each.rows}

    @property
    def fillable(self) -> int:
        """How many rows are used only if gaps are estimated."""
        return sum(each.count for each in self.found(FILLABLE))

    @property
    def skipped(self) -> int:
        """How many rows are incomplete or set aside."""
        return self.table.row_count - len(self.rows)

    def by_row(self, labels: Indices) -> Indices:
        """One label for each row of the table; −1 where it was skipped."""
        spread = np.full(self.table.row_count, -1, dtype=np.intp)
        spread[self.rows] = labels
        return spread

    def estimated_in(self, point: int) -> list[str]:
        """The columns whose value this row lacked."""
        lacked = () if self.estimated is None else np.flatnonzero(self.estimated[point])
        return [self.dataset.columns[at] for at in lacked]

    def smoothed(self) -> Floats | None:
        """A sample of the points, in canonical order, without the false valleys that a step made. None if none can."""
        steps = [step for step in self.preparation.steps if type(step).smooth is not Step.smooth]
        if not steps:
            return None
        rows, order = canonical_order(self.points)
        rows, names = rows[km.sample_rows(len(rows), POOL)], self.dataset.columns
        columns, places = dict(zip(names, self.dataset.points[rows].T, strict=True)), order.argsort()
        estimated = {} if self.estimated is None else dict(zip(names, self.estimated[rows].T, strict=True))
        for turn, step in enumerate(reversed(steps)):
            streams = dict(zip(names, places + turn * len(names), strict=True))
            columns |= step.smooth(columns, estimated, lambda name, of=streams: uniform(1, of[name], len(rows))[0])  # type: ignore[misc]
        return self.preparation.points(stacked(columns))[:, order]

    @property
    def notes(self) -> tuple[str, ...]:
        """Every step that was taken, in words."""
        return (
            *notes.describe_columns(self.left_out),
            *self.gap_notes,
            *notes.describe_rows(self.table, self.set_aside),
            *notes.describe_findings(self.findings),
        )

    @property
    def gap_notes(self) -> tuple[str, ...]:
        filled, incomplete = self.fillable * self.preparation.estimates_gaps, self.skipped - len(self.set_aside)
        return tuple(notes.describe_gaps(self.table.row_count, self.missing, filled, incomplete))

    @property
    def reasons(self) -> dict[int, str]:
        """What the exports say of the rows that are set aside."""
        return notes.marks(notes.SET_ASIDE, self.set_aside)


def select(table: Table, names: Sequence[str] | None = None, wishes: Wishes | None = None) -> Selection:
    """The named columns, or else the suggested ones, in the rows that can be used."""
    wishes = _checked(table, names, Wishes() if wishes is None else wishes)
    asked = {*wishes.get("columns", _suited(table)), *wishes.of(CATEGORIES)} - {wishes.get("known")}
    order = [*wishes.get("columns", ()), *(column.name for column in table.columns)]
    if not asked:
        raise _nothing_to_cluster(table, wishes)
    draft = Draft.of(table, (name for name in order if name in asked))
    draft, findings = learned(draft, steps_for(wishes), wishes)
    missing = draft.missing()
    if not len(rows := np.flatnonzero(draft.is_usable)):
        if replace(draft, set_aside={}).is_usable.any():
            raise Refusal(tr("Every complete row is set aside. Restore some."))
        problem = tr("No row has a number in every chosen column.")
        raise Refusal(f"{problem} {notes.describe_missing(missing)}")
    used = dict.fromkeys(feature.column for feature in draft.features.values())
    values, estimated = stacked(draft.columns), draft.estimates()
    values = values.T.take(rows, axis=1).T if len(rows) < len(values) else values
    features = (draft.features[name] for name in draft.columns)
    categories = tuple(None if feature.level is None else feature.column for feature in features)
    return Selection(
        table,
        wishes,
        Dataset(values, None, tuple(draft.columns), categories=categories),
        rows,
        Preparation(tuple(used), draft.steps),
        findings,
        {name: why for name, why in _reasons(table, wishes, findings).items() if name not in used},
        dict(sorted(draft.set_aside.items())),
        estimated[rows] if estimated is not None and estimated[rows].any() else None,
        missing,
    )


def left_out(table: Table, wishes: Wishes | None = None) -> dict[str, str]:
    """Each column that is left out unless it is named, and the code for why."""
    wishes = Wishes(**{name: value for name, value in (wishes or {}).items() if name not in ("columns", "categories")})
    draft = Draft.of(table, (name for name in _suited(table) if name != wishes.get("known")))
    draft, findings = learned(draft, (step for step in steps_for(wishes) if step.picks_columns), wishes)
    return {name: why for name, why in _reasons(table, wishes, findings).items() if name not in draft.columns}


def _suited(table: Table) -> list[str]:
    reasons = unsuited(table)
    return [column.name for column in table.columns if column.name not in reasons]


def _reasons(table: Table, wishes: Wishes, findings: Sequence[Finding]) -> dict[str, str]:
    found = {name: each.kind for each in reversed(findings) if each.leaves_out for name in each.columns}
    reasons = found | unsuited(table) | ({known: KNOWN} if (known := wishes.get("known")) else {})
    return {column.name: reasons[column.name] for column in table.columns if column.name in reasons}


def _checked(table: Table, names: Sequence[str] | None, wishes: Wishes) -> Wishes:
    """The wishes, with the named columns as the table spells them. Text that is named is a category."""
    if unknown := sorted(wishes.keys() - {"prepare", "scale", "columns", "known", *OPTIONS}):
        raise TypeError(f"Wishes has no keyword {unknown[0]!r}")
    if (names := wishes.get("columns") if names is None else names) is None:
        return wishes
    by_name = {column.name: column for column in table.columns}
    columns = list(dict.fromkeys(by_name.get(name) or table.column(name) for name in names))
    text = (column.name for column in columns if column.numbers is None)
    categories = tuple(dict.fromkeys([*wishes.of(CATEGORIES), *text]))
    return wishes.changed({"columns": tuple(column.name for column in columns), CATEGORIES.name: categories})


def _nothing_to_cluster(table: Table, wishes: Wishes) -> Refusal:
    if "columns" in wishes:
        if wishes.get("known"):
            return Refusal(tr("Choose at least one column besides the known labels."))
        return Refusal(tr("Choose at least one column."))
    said = [tr("No column has numbers to cluster.")]
    if any(each.numbers is None and has_few_values(each, MOST_LEVELS) for each in table.columns):
        said.append(tr("To cluster on text as categories, choose its columns."))
    said += [notes.describe_reading(table), *notes.describe_columns(_reasons(table, wishes, []))]
    return Refusal(" ".join(said))
