"""Placing a table's rows in saved segments. Nothing is fitted, so a row's segment never depends on the other rows."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from kmeans_core.iteration import squared_errors
from kmeans_core.support.arrays import Floats, Indices, Mask, blocks
from kmeans_core.support.lazy import cached_property
from kmeans_core.support.progress import Progress
from kmeans_core.support.validation import LARGEST_VALUE
from kmeans_core.voronoi import Assigner
from kmeans_lab.model.segments.export import inert, marked_table, marks_of
from kmeans_lab.model.segments.filling import fillable
from kmeans_lab.model.segments.findings.descriptors import BEYOND_CHANCE
from kmeans_lab.model.segments.inspecting.gaps import MOST_SKIPPED
from kmeans_lab.model.segments.inspecting.totals import named_totals
from kmeans_lab.model.segments.notes import describe_gaps, describe_rows
from kmeans_lab.model.segments.profiles import plain_means
from kmeans_lab.model.segments.reuse.fingerprints import matching_rows
from kmeans_lab.model.segments.reuse.saved import Saved
from kmeans_lab.model.segments.row_names import cells_at
from kmeans_lab.model.segments.selection import TOTAL
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import Column, Table
from kmeans_presets.tables.wording import count, listed, quoted

AS_BEFORE = "as when the segments were made"
MANY_MISFITS = 0.1


@dataclass(frozen=True, eq=False)
class Applied:
    saved: Saved
    table: Table
    labels: Indices  # for each row of the table; −1 where it has no segment
    values: Floats  # for each row, in original units
    gaps: Mask  # which of them were missing, and so are NaN or estimates
    far: Indices  # those of the misfits that have no wild or new value
    misfits: Mapping[int, str]  # the rows that fit no segment, in order, and why
    set_aside: Mapping[int, str]
    incomplete: int
    wcss: float  # of the rows that have a segment, around the saved centers

    @cached_property
    def sizes(self) -> Indices:
        return np.bincount(self.labels + 1, minlength=len(self.saved.segments) + 1)[1:]

    @property
    def shares_then(self) -> Floats:
        sizes = np.array([each.rows for each in self.saved.segments], dtype=np.float64)
        return sizes / float(sizes.sum())

    @property
    def shares_now(self) -> Floats:
        """Of the rows that have a segment."""
        return self.sizes / max(1, int(self.sizes.sum()))

    @property
    def has_shifted(self) -> bool:
        """Whether any share differs by more than it would between two samples of these sizes from one population."""
        then, now = sum(each.rows for each in self.saved.segments), max(1, int(self.sizes.sum()))
        pooled = (then * self.shares_then + self.sizes) / (then + now)
        variances = pooled * (1 - pooled) * (1 / then + 1 / now)
        return bool(((self.shares_now - self.shares_then) ** 2 > BEYOND_CHANCE**2 * variances).any())

    @property
    def headline(self) -> str:
        placed = f"{self.sizes.sum():,} of {count(self.table.row_count, 'row')} placed"
        misfits = f"; {len(self.misfits):,} {'fits' if len(self.misfits) == 1 else 'fit'} none" if self.misfits else ""
        return f"{placed} in {count(len(self.saved.segments), 'saved segment')}{misfits}"

    @property
    def reasons(self) -> dict[int, str]:
        """What the exports say of the complete rows that have no segment."""
        misfits = {row: f"Fits none: {why}" for row, why in self.misfits.items()}
        return misfits | {row: f"Set aside: {why}" for row, why in self.set_aside.items()}

    @property
    def notes(self) -> list[str]:
        """What matters most comes first."""
        notes = list(_unit_notes(self.saved, self.table))
        if len(self.misfits) > max(2, MANY_MISFITS * (len(self.misfits) + self.sizes.sum())):
            notes.append("Many rows fit none. Check the units; if the rows really have changed, segment them afresh.")
        filled = int(self.gaps[self.labels >= 0].any(axis=1).sum()) if self.saved.filling else 0
        notes += describe_gaps(self.table, self.saved.preparation, filled, self.incomplete)
        if not self.saved.filling and fillable(self.gaps, self.saved.preparation).mean() > MOST_SKIPPED:
            notes.append(
                "To have such gaps estimated, save the segments again with --gaps fill, or fill=1 in the link."
            )
        return [*notes, *describe_rows(self.set_aside), *self.table.notes, f"Read as: {self.table.reading}."]

    def means(self) -> list[list[float] | None]:
        """Each segment's, over this table's rows; None where it has none."""
        rows, used = self.labels >= 0, np.flatnonzero(self.sizes)
        if not len(used):
            return [None] * len(self.sizes)
        means, _ = plain_means(
            self.values[rows], self.labels[rows], used, self.gaps[rows] if self.saved.filling else None
        )
        found = dict(zip(used.tolist(), means.tolist(), strict=True))
        return [found.get(label) for label in range(len(self.sizes))]

    def as_csv(self, separator: str | None = None, progress: Progress = None) -> bytes:
        marks = marks_of(self.labels, [inert(each.name) for each in self.saved.segments], self.reasons)
        return marked_table(self.table, marks, separator, progress)

    def row_names(self, rows: list[int]) -> list[str]:
        """Blank where the table has none."""
        column = _find(self.table, self.saved.name_column)
        return cells_at(column, rows) if column else [""] * len(rows)


def apply(saved: Saved, table: Table) -> Applied:
    """Raises a Refusal if the table lacks a column, or holds text in one that should have numbers."""
    _check_columns(saved, table)
    preparation = saved.preparation
    values = preparation.values(table)
    gaps, names = np.isnan(values), _find(table, saved.name_column)
    known = matching_rows(values, saved.fingerprints, names)
    if saved.filling:
        values = saved.filling.filled(values, preparation)
    is_open = np.asarray(~(np.isnan(values) if saved.filling else gaps).any(axis=1))
    said = dict.fromkeys(known, AS_BEFORE) | dict.fromkeys(named_totals(names) if saved.named_totals else (), TOTAL)
    set_aside = dict(sorted(said.items()))
    is_open[list(set_aside)] = False
    incomplete = table.row_count - len(set_aside) - int(is_open.sum())

    labels, far, wcss = np.empty(table.row_count, dtype=np.intp), np.empty(table.row_count, dtype=bool), 0.0
    misfits: dict[int, str] = {}
    whys = [f"too far from the nearest segment, {quoted(each.name)}" for each in saved.segments]
    reaches = np.array([each.reach for each in saved.segments])
    for some in blocks(len(values), values.shape[1], least=2000):  # which stay in the processor's cache
        with np.errstate(over="ignore"):
            points = preparation.points(values[some])
        strangers = _strangers(saved, values[some], points, is_open[some])
        is_open[some][list(strangers)] = False
        points[~is_open[some]] = 0
        labels[some], errors = _nearest(saved, points)
        far[some] = is_open[some] & (np.sqrt(errors) > reaches[labels[some]])
        wcss += float(errors[is_open[some] & ~far[some]].sum())
        misfits |= {some.start + row: why for row, why in strangers.items()}
    rows = np.flatnonzero(far)
    misfits |= zip(rows.tolist(), map(whys.__getitem__, labels[rows].tolist()), strict=True)
    labels[far | ~is_open] = -1
    return Applied(saved, table, labels, values, gaps, rows, dict(sorted(misfits.items())), set_aside, incomplete, wcss)


def _nearest(saved: Saved, points: Floats) -> tuple[Indices, Floats]:
    """Each point's nearest center, and its squared distance."""
    centers = np.array([each.center for each in saved.segments])
    order = np.argsort([each.tie_rank for each in saved.segments], kind="stable")
    labels = order[Assigner(points).labels(centers[order])]
    return labels, squared_errors(points, centers, labels)


def _find(table: Table, name: str | None) -> Column | None:
    with suppress(Refusal):
        return table.column(name) if name else None
    return None


def _check_columns(saved: Saved, table: Table) -> None:
    exact = {column.name for column in table.columns}
    taken = exact.intersection(saved.columns)
    missing: list[str] = []
    for name in (name for name in saved.columns if name not in exact):
        # Looking for a near match goes through every column, so a wide table that is plainly another is spared it.
        column = _find(table, name) if len(missing) < 20 else None
        if column and column.name not in taken:
            taken.add(column.name)
        else:
            missing.append(quoted(name))
    if missing:
        raise Refusal(
            f"The segmentation needs the {'column' if len(missing) == 1 else 'columns'} {listed(missing)}, which the "
            f"table lacks. It has {listed([quoted(column.name) for column in table.columns], most=20)}."
        )


def _strangers(saved: Saved, values: Floats, points: Floats, is_open: np.ndarray) -> dict[int, str]:
    """The rows with a wild value, or with a category that the segmentation has never met."""
    features = saved.preparation.features
    found: dict[int, str] = {}
    wild = saved.preparation.wild(values)
    wild |= np.abs(points) > LARGEST_VALUE
    rows = np.flatnonzero(wild.any(axis=1) & is_open)
    firsts = wild[rows].argmax(axis=1).tolist()
    whys = {at: f"far out of range in {quoted(features[at].column)}" for at in set(firsts)}
    for name in dict.fromkeys(each.column for each in features if each.level is not None):
        levels = [at for at, each in enumerate(features) if each.column == name]
        unknown = np.flatnonzero(is_open & ~values[:, levels].any(axis=1))
        found |= dict.fromkeys(unknown.tolist(), f"a new value in {quoted(name)}")
    return found | dict(zip(rows.tolist(), map(whys.__getitem__, firsts), strict=True))


def _unit_notes(saved: Saved, table: Table) -> Iterator[str]:
    units = {column.name: column.unit for column in table.columns}
    for name, then in saved.units.items():
        now = units[name] if name in units else table.column(name).unit
        if now not in ("", then):
            yield f"{quoted(name)} was in {quoted(then)} and is now in {quoted(now)}. Its numbers were not converted."
