"""The chosen columns and rows of a table, prepared as points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from kmeans_core.support.arrays import Floats, Indices, Mask
from kmeans_core.support.lazy import cached_property
from kmeans_lab.model.segments.classes import classes_in, has_few_values
from kmeans_lab.model.segments.filling import Filling, fillable, fit_filling
from kmeans_lab.model.segments.inspecting.gaps import FEWEST_VALUES, MOST_SKIPPED
from kmeans_lab.model.segments.inspecting.inspection import Inspection, inspect
from kmeans_lab.model.segments.notes import (
    describe_columns,
    describe_gaps,
    describe_rows,
    describe_wrap,
    missing_values,
)
from kmeans_lab.model.segments.preparation import Feature, Preparation
from kmeans_presets import Dataset
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import Column, Table
from kmeans_presets.tables.wording import count, listed, quoted

MOST_LEVELS = 30  # of a category that is clustered
KNOWN = "the known labels"
TOTAL, CODE, FAR, BY_HAND = "a summary of other rows", "a code for missing", "far from the rest", "your choice"


@dataclass(frozen=True)
class Wishes:
    """Where the user overrules the default preparation. Rows count from 0."""

    careful: bool = True  # False only standardizes, and sets aside a closing total
    scale: bool = True  # False keeps the original units
    logs: Mapping[str, bool] = field(default_factory=dict)
    as_categories: frozenset[str] = frozenset()  # columns of numbers; text that is chosen is always a category
    proportions: bool = True  # of latitude and longitude
    fill: bool | None = None  # estimate missing values; None: if skipping their rows would cost too many
    keep_wild: bool = False
    set_aside: Mapping[int, bool] = field(default_factory=dict)  # False restores a wild row
    known: str | None = None  # the column to compare with, which is never clustered


@dataclass(frozen=True, eq=False)
class Selection:
    table: Table
    dataset: Dataset  # in original units
    rows: Indices  # the table's row for each point
    preparation: Preparation
    left_out: Mapping[str, str]  # columns, and why
    set_aside: Mapping[int, str]  # rows, in order, and why
    wild: Mapping[int, str]  # the rows that are set aside unless the user says otherwise
    places: tuple[tuple[str, str], ...]  # each latitude and longitude that keep their proportions
    careful: bool  # as in `Wishes`; it also lets the starts on a large table race on a sample
    filling: Filling | None = None  # None if incomplete rows are skipped
    estimated: Mask | None = None  # which of the dataset's values were missing; None if there are none
    fillable: int = 0  # the rows that are used only if gaps are filled

    @cached_property
    def points(self) -> Floats:
        """What k-means sees."""
        return self.preparation.points(self.dataset.points)

    @property
    def skipped(self) -> int:
        """The rows that are incomplete or set aside."""
        return self.table.row_count - len(self.rows)

    def by_row(self, labels: Indices) -> Indices:
        """One label for each row of the table; −1 where it was skipped."""
        spread = np.full(self.table.row_count, -1, dtype=np.intp)
        spread[self.rows] = labels
        return spread

    @property
    def notes(self) -> tuple[str, ...]:
        """Every step that was taken."""
        return *describe_columns(self.left_out), *self.gap_notes, *describe_rows(self.set_aside), *self.scale_notes

    @cached_property
    def gap_notes(self) -> tuple[str, ...]:
        filled, incomplete = self.fillable if self.filling else 0, self.skipped - len(self.set_aside)
        return tuple(describe_gaps(self.table, self.preparation, filled, incomplete))

    def estimated_in(self, point: int) -> list[str]:
        """The columns whose value this row lacked."""
        lacked = () if self.estimated is None else np.flatnonzero(self.estimated[point])
        return [self.dataset.columns[at] for at in lacked]

    @property
    def reasons(self) -> dict[int, str]:
        """What the exports say of the rows that are set aside."""
        return {row: f"Set aside: {why}" for row, why in self.set_aside.items()}

    @cached_property
    def scale_notes(self) -> tuple[str, ...]:
        """What was done to the columns, other than standardizing each."""
        features, notes = self.preparation.features, []
        if logged := [quoted(feature.column) for feature in features if feature.floor is not None]:
            notes.append(f"On a log scale: {listed(logged)}. Means are in original units.")
        if levels := dict.fromkeys(quoted(feature.column) for feature in features if feature.level is not None):
            notes.append(f"Clustered as a category: {listed(list(levels))}.")
        notes += (f"{quoted(north)} and {quoted(east)} keep their proportions." for north, east in self.places)
        notes += (describe_wrap(feature) for feature in features if feature.wrap_below is not None)
        return tuple(notes)


def select(table: Table, names: Sequence[str] | None = None, wishes: Wishes | None = None) -> Selection:
    """The named columns, or the default ones, in the rows that are complete, or can be filled, and not wild."""
    wishes = wishes or Wishes()
    seen = inspect(table, wishes.careful)
    columns, left_out = _columns(table, names, seen, wishes)
    preparation = Preparation(tuple(feature for column in columns for feature in _features(column, seen, wishes)))
    values = preparation.values(table)
    gaps = np.isnan(values)
    complete, partial = np.asarray(~gaps.any(axis=1)), fillable(gaps, preparation)
    fills = len(preparation.numeric) > FEWEST_VALUES and _fills(wishes, seen, complete, partial)
    usable = complete | partial if fills else complete
    if not usable.any():
        raise Refusal(f"No row has a number in every chosen column. {missing_values(table, preparation)}")
    wild = _wild_rows(preparation, values, usable, seen)
    set_aside = _set_aside({} if wishes.keep_wild else wild, wishes.set_aside, table.row_count)
    usable[list(set_aside)] = partial[list(set_aside)] = False
    if not len(rows := np.flatnonzero(usable)):
        raise Refusal("Every complete row is set aside. Restore some.")
    values = values.T.take(rows, axis=1).T if len(rows) < len(values) else values  # still column by column
    filling = _filling(values, preparation, seen) if fills else None
    values = filling.filled(values, preparation) if filling else values
    places = _places(preparation, seen) if wishes.scale and wishes.proportions else ()
    if wishes.scale:
        preparation = preparation.standardizing(values, places)
    dataset = Dataset(values, None, tuple(feature.name for feature in preparation.features))
    return Selection(
        table,
        dataset,
        rows,
        preparation,
        left_out,
        set_aside,
        wild,
        places,
        careful=wishes.careful,
        filling=filling,
        estimated=gaps[rows] if filling and partial.any() else None,
        fillable=int(partial.sum()),
    )


def _fills(wishes: Wishes, seen: Inspection, complete: Mask, partial: Mask) -> bool:
    if wishes.fill is not None:
        return wishes.fill
    return bool(seen.may_fill and partial.any() and np.mean(~complete) > MOST_SKIPPED)


def _filling(values: Floats, preparation: Preparation, seen: Inspection) -> Filling:
    if len(empty := np.flatnonzero(np.isnan(values).all(axis=0))):
        raise Refusal(f"{quoted(preparation.features[empty[0]].column)} has no value in any row that can be used.")
    floors = {name: seen.distributions[name].floor for name in preparation.columns if seen.suggests_log(name)}
    return fit_filling(values, preparation, floors)


def _places(preparation: Preparation, seen: Inspection) -> tuple[tuple[str, str], ...]:
    """The latitudes and longitudes that are both clustered as they are."""
    plain = {feature.column for feature in preparation.features if feature.floor is None and feature.level is None}
    return tuple(pair for pair in seen.places if plain.issuperset(pair))


def _columns(
    table: Table, names: Sequence[str] | None, seen: Inspection, wishes: Wishes
) -> tuple[list[Column], dict[str, str]]:
    """Those to cluster on, and the reasons for leaving out others."""
    reasons = seen.left_out(wishes.fill) | ({wishes.known: KNOWN} if wishes.known else {})
    if names is None:
        unused = reasons.keys() - wishes.as_categories
        columns = [column for column in table.columns if column.name not in unused]
        if not columns:
            found = " ".join(describe_columns(reasons))
            can_choose = any(each.numbers is None and has_few_values(each, MOST_LEVELS) for each in table.columns)
            hint = " To cluster on text as categories, choose its columns." * can_choose
            raise Refusal(f"No column has numbers to cluster.{hint} Read as: {table.reading}. {found}")
    else:
        by_name = {column.name: column for column in table.columns}
        columns = list(
            dict.fromkeys(by_name.get(name) or table.column(name) for name in [*names, *sorted(wishes.as_categories)])
        )
    if not (columns := [column for column in columns if column.name != wishes.known]):
        raise Refusal("Choose at least one column" + (" besides the known labels." if wishes.known else "."))
    for column in columns:
        reasons.pop(column.name, None)
    return columns, reasons


def _features(column: Column, seen: Inspection, wishes: Wishes) -> list[Feature]:
    name = column.name
    if column.numbers is None or name in wishes.as_categories:
        _, levels = classes_in(column)
        if not 2 <= len(levels) <= MOST_LEVELS:
            raise Refusal(
                f"{quoted(name)} has {count(len(levels), 'different value')}. "
                f"A category can be clustered if it has from 2 to {MOST_LEVELS}."
            )
        return [Feature(name, level) for level in levels]
    if not (found := seen.distributions.get(name)):
        return [Feature(name)]
    log = wishes.logs.get(name, wishes.careful and wishes.scale and seen.suggests_log(name))
    if log and found.floor is None:
        raise Refusal(f"{quoted(name)} cannot go on a log scale, which needs positive values.")
    lowest, highest = found.limits if wishes.careful else (-np.inf, np.inf)
    return [
        Feature(
            name, floor=found.floor if log else None, lowest=lowest, highest=highest, wrap_below=seen.wraps.get(name)
        )
    ]


def _wild_rows(preparation: Preparation, values: Floats, usable: Mask, seen: Inspection) -> dict[int, str]:
    cells = preparation.wild(values)
    rows = np.flatnonzero(cells.any(axis=1) & usable)
    reasons = {}
    if len(rows) < usable.sum():  # if every row is wild, none is
        firsts = cells[rows].argmax(axis=1)
        names = {at: preparation.features[at].column for at in set(firsts.tolist())}
        whys = {at: [f"{why} in {quoted(name)}" for why in (FAR, CODE)] for at, name in names.items()}
        for row, at, value in zip(rows.tolist(), firsts.tolist(), values[rows, firsts].tolist(), strict=True):
            reasons[row] = whys[at][value in seen.distributions[names[at]].codes]
    return reasons | dict.fromkeys(seen.totals.tolist(), TOTAL)


def _set_aside(wild: Mapping[int, str], said: Mapping[int, bool], row_count: int) -> dict[int, str]:
    if absent := [row for row in said if not 0 <= row < row_count]:
        raise Refusal(f"There is no row {absent[0] + 1}: the table has {count(row_count, 'row')}.")
    return {row: wild.get(row, BY_HAND) for row in sorted({*wild, *said}) if said.get(row, True)}
