"""The evidence that takes a whole table to find: which rows are summaries, and which values are codes."""

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_lab.model.segments.inspecting.columns import measures
from kmeans_lab.model.segments.inspecting.distribution import distribution_of
from kmeans_lab.model.segments.inspecting.footers import footer_rows
from kmeans_lab.model.segments.inspecting.loose_ends import LooseEnd, loose_ends
from kmeans_lab.model.segments.inspecting.memory import per_table
from kmeans_lab.model.segments.inspecting.sums import total_rows
from kmeans_presets.tables import Table


@per_table
def summary_rows(table: Table) -> list[int]:
    """The rows whose numbers are a statistic of other rows."""
    with np.errstate(all="ignore"):  # a value too large to square is refused later, unless it is set aside
        sums = total_rows(measures(table).values())
        footers = footer_rows(table, np.delete(np.arange(table.row_count), sums))
    return sorted({*sums.tolist(), *footers})


@per_table
def odd_values(table: Table) -> dict[str, list[LooseEnd]]:
    """The loose ends of the columns that have any."""
    with np.errstate(all="ignore"):
        return loose_ends({name: without_summaries(table, numbers) for name, numbers in measures(table).items()})


def without_summaries(table: Table, numbers: Floats) -> Floats:
    """A column's numbers, with NaN in the summary rows."""
    if rows := summary_rows(table):
        numbers = numbers.copy()
        numbers[rows] = np.nan
    return numbers


def readings(table: Table, name: str, numbers: Floats) -> Floats:
    """A column's numbers, with NaN for each that is a summary or a code."""
    codes = [value for end in odd_values(table).get(name, ()) if end.is_code for value in end.values]
    return without_summaries(table, np.where(np.isin(numbers, codes), np.nan, numbers) if codes else numbers)


def usual_values(table: Table, name: str, numbers: Floats) -> Floats:
    """The same, with NaN for outliers too, which would spoil a mean or a histogram."""
    values = readings(table, name, numbers)
    if np.isnan(values).all():
        return values
    low, high = _usual_limits(table, name)
    return np.where((values < low) | (values > high), np.nan, values)


@per_table
def _usual_limits(table: Table, name: str) -> tuple[float, float]:
    numbers = table.column(name).numbers
    assert numbers is not None
    return distribution_of(readings(table, name, numbers), table.row_count, len(table.columns)).group_limits
