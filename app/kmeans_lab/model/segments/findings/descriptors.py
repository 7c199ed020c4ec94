"""What the columns that were not clustered say about each segment."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.language import tr
from kmeans_core.support.progress import Progress, reporting
from kmeans_lab.model.segments.classes import classes_in, has_few_values
from kmeans_lab.model.segments.inspecting.columns import DATE, IDENTIFIER, PART_OF_DATE, TIME_OF_DAY, YEAR
from kmeans_lab.model.segments.inspecting.inspection import usual_values
from kmeans_lab.model.segments.naming import told_apart
from kmeans_lab.model.segments.preparing.steps.categories import MOST_LEVELS
from kmeans_lab.model.segments.preparing.steps.descriptive import DUMMY, LABEL, UNRELATED
from kmeans_lab.model.segments.segmentation import Segmentation
from kmeans_lab.model.segments.selection import left_out
from kmeans_lab.model.segments.traits import NOTABLE
from kmeans_presets.tables import Column
from kmeans_presets.tables.wording import one_line, quoted, shortened

DESCRIBED_COLUMNS = 40
BEYOND_CHANCE = 2.5  # standard errors
LEAST_GAIN = 0.1  # in a category’s share of the rows
MOST_REMARKS = 2  # for each segment


@dataclass(frozen=True, eq=False)
class Descriptor:
    """A column of numbers with its means, or one value of a category with its shares of the rows."""

    column: str
    level: str | None
    means: Floats  # for each segment; NaN where none of its rows has a value
    overall: float
    profile: Floats  # the means, in standard deviations from the overall one
    counts: Indices  # each segment's rows that have a value

    @property
    def explained(self) -> float:
        return float(self.counts @ self.profile**2 / self.counts.sum())

    def stands_out(self, label: int) -> bool:
        """By enough to matter, and by more than chance would give."""
        apart, count = abs(self.profile[label]), self.counts[label]
        is_clear = apart**2 * count >= BEYOND_CHANCE**2 * (1 - count / self.counts.sum())
        is_common = self.level is None or (
            self.means[label] - self.overall >= LEAST_GAIN and self.means[label] * count > 2.5
        )
        return bool(apart >= NOTABLE / 2 and is_clear and is_common)

    def remark(self, label: int) -> str:
        column, own = shortened(one_line(self.column), 40), self.means[label]
        if self.level is not None:
            # Translators: of a segment's rows. {column} is a heading of unknown gender; {value} is in it.
            return tr(
                "{own:.0%} have {column} {value}, against {overall:.0%} overall.",
                own=own,
                column=column,
                value=quoted(self.level, 40),
                overall=self.overall,
            )
        own_text, usual = told_apart(own, self.overall)
        return tr("Mean {column} is {own}, against {overall} overall.", column=column, own=own_text, overall=usual)


def descriptors(found: Segmentation, progress: Progress = None) -> list[Descriptor]:
    """Those that differ most between the segments come first."""

    def find() -> list[Descriptor]:
        table, used = found.selection.table, set(found.preparation.columns)
        reasons = left_out(table)
        unused = (column for column in table.columns if column.name not in used)
        others = (column for column in unused if _can_describe(column, reasons.get(column.name), table.row_count))
        columns = reporting(list(islice(others, DESCRIBED_COLUMNS)), progress)
        every = (each for column in columns for each in _descriptors(found, column, reasons.get(column.name)))
        return sorted(every, key=lambda each: -round(each.explained, 9))

    return found.remember("descriptors", find)


def remarks(described: list[Descriptor], label: int) -> list[str]:
    """What is most striking about one segment, each from another column."""
    striking = sorted((each for each in described if each.stands_out(label)), key=lambda d: -abs(d.profile[label]))
    by_column: dict[str, Descriptor] = {}
    for each in striking:
        by_column.setdefault(each.column, each)
    return [each.remark(label) for each in islice(by_column.values(), MOST_REMARKS)]


def _can_describe(column: Column, reason: str | None, rows: int) -> bool:
    if column.numbers is None:
        return has_few_values(column, min(MOST_LEVELS, max(2, rows // 2)), least=1)
    return column.missing < rows and reason not in (IDENTIFIER, DATE, TIME_OF_DAY)


def _descriptors(found: Segmentation, column: Column, reason: str | None) -> Iterator[Descriptor]:
    rows, labels, k = found.selection.rows, found.labels, len(found.segments)
    is_category = reason in (UNRELATED, LABEL, DUMMY, YEAR, PART_OF_DATE) or has_few_values(column, 2)
    if column.numbers is not None and not is_category:
        values = usual_values(found.selection.table, column.name, column.numbers)[rows]
        known = ~np.isnan(values)
        if known.any():
            values, labels = values[known], labels[known]
            sums, counts = np.bincount(labels, values, k), np.bincount(labels, minlength=k)
            with np.errstate(over="ignore"):
                spread = float(values.std())
            yield from _compared(column.name, None, sums, counts, spread)
        return
    codes, levels = classes_in(column, rows)
    cells = labels[codes >= 0] * len(levels) + codes[codes >= 0]
    table = np.bincount(cells, minlength=k * len(levels)).reshape(k, len(levels))
    for level, own in zip(levels[:MOST_LEVELS], table.T, strict=False):
        share = own.sum() / table.sum()
        yield from _compared(column.name, level, own, table.sum(axis=1), (share * (1 - share)) ** 0.5)


def _compared(column: str, level: str | None, sums: np.ndarray, counts: Indices, spread: float) -> Iterator[Descriptor]:
    if 0 < spread < np.inf:
        means, overall = sums / np.where(counts, counts, np.nan), float(sums.sum() / counts.sum())
        yield Descriptor(column, level, means, overall, np.nan_to_num((means - overall) / spread), counts)
