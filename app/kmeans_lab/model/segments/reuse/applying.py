"""Placing a table's rows in saved segments. Nothing is fitted, so a row's segment never depends on the other rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from kmeans_core.iteration import squared_errors
from kmeans_core.support.arrays import Floats, Indices, Mask, blocks
from kmeans_core.support.language import tr, translatable, trn
from kmeans_core.support.lazy import cached_property
from kmeans_core.support.progress import Progress
from kmeans_core.support.validation import LARGEST_VALUE
from kmeans_core.voronoi import Assigner
from kmeans_lab.model.segments import notes
from kmeans_lab.model.segments.export import marked_table, marks_of
from kmeans_lab.model.segments.findings.descriptors import BEYOND_CHANCE
from kmeans_lab.model.segments.preparing.pipeline import cleaned
from kmeans_lab.model.segments.preparing.step import Draft, Finding, stacked
from kmeans_lab.model.segments.preparing.steps.gaps import fewest_values, fillable
from kmeans_lab.model.segments.preparing.steps.outliers import OUTLIER
from kmeans_lab.model.segments.preparing.steps.summaries import SUMMARY
from kmeans_lab.model.segments.profiles import plain_means
from kmeans_lab.model.segments.punctuation import clauses
from kmeans_lab.model.segments.reuse.fingerprints import matching_rows
from kmeans_lab.model.segments.reuse.matching import check_range, find_column, is_relabeled, matched
from kmeans_lab.model.segments.reuse.saved import Saved
from kmeans_lab.model.segments.row_names import cells_at
from kmeans_presets.tables import Table
from kmeans_presets.tables.wording import listed, quoted

AS_BEFORE, OUT_OF_RANGE, TOO_FAR = "as_before", "out_of_range", "too_far"
MANY_MISFITS = 0.1
# Translators: in an exported row that fits none of the segments. {why} is a reason.
FITS_NONE = translatable("Fits none: {why}")


@dataclass(frozen=True, eq=False)
class Applied:
    saved: Saved
    table: Table
    labels: Indices  # for each row of the table; −1 where it has no segment
    values: Floats  # for each row, in original units
    estimated: Mask | None  # which of them are estimates; None if none is
    missing: Mapping[str, int]  # how many values each column lacks, if any
    could_fill: bool  # whether estimates would have placed rows that were skipped
    relabeled: Mapping[str, str]  # the columns whose unit has come or gone, and their saved names
    far: Indices  # those of the misfits that have no new value, and none out of range
    unfit: Mapping[int, Finding]  # the rows that fit no segment, in order, and why
    set_aside: Mapping[int, Finding]
    incomplete: int
    wcss: float  # of the rows that have a segment, around the saved centers

    @cached_property
    def sizes(self) -> Indices:
        return np.bincount(self.labels + 1, minlength=len(self.saved.segments) + 1)[1:]

    @property
    def shares_then(self) -> Floats:
        sizes = np.array([each.rows for each in self.saved.segments], dtype=np.float64)
        return sizes / float(sizes.sum())

    @cached_property
    def misfits(self) -> dict[int, str]:
        """The rows that fit no segment, in order, and why, in words."""
        return notes.marks("{why}", self.unfit)

    @property
    def judged(self) -> int:
        """How many rows have a segment or fit none."""
        return max(1, int(self.sizes.sum()) + len(self.unfit))

    @property
    def shares_now(self) -> Floats:
        """With `share_unfit`, they add up to 1."""
        return self.sizes / self.judged

    @property
    def share_unfit(self) -> float:
        return len(self.unfit) / self.judged

    @property
    def has_shifted(self) -> bool:
        """Whether any share differs by more than it would between two samples of these sizes from one population."""
        then, now = sum(each.rows for each in self.saved.segments), self.judged
        pooled = (then * self.shares_then + self.sizes) / (then + now)
        variances = pooled * (1 - pooled) * (1 / then + 1 / now)
        return bool(((self.shares_now - self.shares_then) ** 2 > BEYOND_CHANCE**2 * variances).any())

    @property
    def headline(self) -> str:
        values = {"placed": int(self.sizes.sum()), "k": len(self.saved.segments)}
        if values["k"] == 1:
            placed = trn(
                "{placed:,} of {n:,} row placed in 1 saved segment",
                "{placed:,} of {n:,} rows placed in 1 saved segment",
                self.table.row_count,
                **values,
            )
        else:
            placed = trn(
                "{placed:,} of {n:,} row placed in {k} saved segments",
                "{placed:,} of {n:,} rows placed in {k} saved segments",
                self.table.row_count,
                **values,
            )
        if not self.unfit:
            return placed
        # Translators: so many rows fit none of the segments.
        return clauses([placed, trn("{n:,} fits none", "{n:,} fit none", len(self.unfit))])

    @property
    def reasons(self) -> dict[int, str]:
        """What the exports say of the complete rows that have no segment."""
        return notes.marks(FITS_NONE, self.unfit) | notes.marks(notes.SET_ASIDE, self.set_aside)

    @property
    def notes(self) -> list[str]:
        """What matters most comes first."""
        said = [
            tr(
                "{column} was taken for the saved {saved}, though its unit is written differently. Its numbers were "
                "not converted.",
                column=quoted(now),
                saved=quoted(then),
            )
            for now, then in self.relabeled.items()
            if now != then
        ]
        if same := [quoted(now) for now, then in self.relabeled.items() if now == then]:
            said.append(
                tr(
                    "In {columns}, the unit is written differently than before. The numbers were not converted.",
                    columns=listed(same),
                )
            )
        if len(self.unfit) > max(2, MANY_MISFITS * self.judged):
            said.append(
                tr("Many rows fit none. Check the units; if the rows really have changed, segment them afresh.")
            )
        filled = 0 if self.estimated is None else int(self.estimated[self.labels >= 0].any(axis=1).sum())
        said += notes.describe_gaps(self.table.row_count, self.missing, filled, self.incomplete)
        if self.could_fill:
            said.append(
                tr("To have such gaps estimated, save the segments again with --gaps fill, or fill=1 in the link.")
            )
        said += notes.describe_rows(self.table, self.set_aside)
        return [*said, *self.table.notes, notes.describe_reading(self.table)]

    def means(self) -> list[list[float] | None]:
        """Each segment's, over this table's rows; None where it has none."""
        rows, used = self.labels >= 0, np.flatnonzero(self.sizes)
        if not len(used):
            return [None] * len(self.sizes)
        estimated = None if self.estimated is None else self.estimated[rows]
        means, _ = plain_means(self.values[rows], self.labels[rows], used, estimated)
        found = dict(zip(used.tolist(), means.tolist(), strict=True))
        return [found.get(label) for label in range(len(self.sizes))]

    def as_csv(self, separator: str | None = None, progress: Progress = None) -> bytes:
        marks = marks_of(self.labels, [each.name for each in self.saved.segments], self.reasons)
        return marked_table(self.table, marks, separator, progress)

    def row_names(self, rows: list[int]) -> list[str]:
        """Blank where the table has none."""
        column = find_column(self.table, self.saved.name_column)
        return cells_at(column, rows) if column else [""] * len(rows)


def apply(saved: Saved, table: Table) -> Applied:
    """The table's rows in the saved segments. Raises a Refusal if a column is missing, or has plainly changed."""
    preparation = saved.preparation
    alike, found = matched(table, saved.columns, {each.column for each in preparation.features if each.level})
    draft = cleaned(Draft.of(alike, preparation.columns), saved.steps)
    set_aside = {row: why for row, why in draft.set_aside.items() if why.kind == SUMMARY}
    if saved.set_aside:
        known = matching_rows(draft.as_written(), set(saved.set_aside), find_column(table, saved.name_column))
        set_aside = dict.fromkeys(known, Finding(AS_BEFORE)) | set_aside
    rest, relabeled = replace(draft, set_aside=set_aside), {}
    units, is_open, is_complete = {each.name: each.unit for each in alike.columns}, rest.is_open, rest.is_usable
    for column in (column for column in saved.columns if column.name in draft.numbers):
        heading, unit = found[column.name].name, units[column.name]
        check_range(column, heading, unit, draft.columns[column.name][is_open])
        if is_relabeled(column, heading, unit) and found[column.name].missing < table.row_count:
            relabeled[heading] = column.name

    beyond = {name: Finding(OUT_OF_RANGE, (name,)) for name in draft.columns}
    unfit = {
        row: beyond[why.columns[0]] if why.kind == OUTLIER else why
        for row, why in draft.set_aside.items()
        if is_complete[row]
    }
    values, is_placed = stacked(draft.columns), draft.is_usable & is_complete
    labels, errors = _placed(saved, values, is_placed)
    reaches = np.array([each.reach for each in saved.segments])
    far = np.flatnonzero(is_placed & ~(np.sqrt(errors) <= reaches[labels]))
    whys = [Finding(TOO_FAR, (each.name,)) for each in saved.segments]
    unfit |= zip(far.tolist(), map(whys.__getitem__, labels[far].tolist()), strict=True)
    is_placed[far] = False
    return Applied(
        saved,
        table,
        np.where(is_placed, labels, -1),
        values,
        draft.estimates(),
        {found[name].name: gaps for name, gaps in draft.missing().items()},
        not preparation.estimates_gaps and bool(fillable(draft, fewest_values(len(draft.numbers))).any()),
        relabeled,
        far[np.isfinite(errors[far])],
        dict(sorted(unfit.items())),
        dict(sorted(set_aside.items())),
        int(np.count_nonzero(is_open & ~is_complete)),
        float(errors[is_placed].sum()),
    )


def _placed(saved: Saved, values: Floats, rows: Mask) -> tuple[Indices, Floats]:
    """For these rows, the nearest center and the squared distance to it, which is infinite if too large to square."""
    labels, errors = np.empty(len(values), dtype=np.intp), np.empty(len(values))
    for some in blocks(len(values), values.shape[1], least=2000):  # which stay in the processor's cache
        with np.errstate(over="ignore", invalid="ignore"):
            points = saved.preparation.points(values[some])
        is_unusable = ~(rows[some] & (np.abs(points) <= LARGEST_VALUE).all(axis=1))
        points[is_unusable] = 0
        labels[some], errors[some] = _nearest(saved, points)
        errors[some][is_unusable] = np.inf
    return labels, errors


def _nearest(saved: Saved, points: Floats) -> tuple[Indices, Floats]:
    """Each point's nearest center, and its squared distance."""
    centers = np.array([each.center for each in saved.segments])
    order = np.argsort([each.tie_rank for each in saved.segments], kind="stable")
    labels = order[Assigner(points).labels(centers[order])]
    return labels, squared_errors(points, centers, labels)
