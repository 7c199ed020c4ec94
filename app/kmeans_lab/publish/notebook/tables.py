"""An array or a data frame as the lab's table."""

from typing import Any

import narwhals
import numpy as np

from kmeans_core.support.validation import as_points
from kmeans_lab.model.compute.held_table import HeldTable
from kmeans_lab.model.state.parameters import Wholes
from kmeans_lab.model.state.preparing import NO_COLUMNS
from kmeans_presets import Dataset
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import ReadOptions
from kmeans_presets.tables.limits import MOST_COLUMNS
from kmeans_presets.tables.wording import quoted

TITLE = "Your data"


def held_table(points: Any) -> HeldTable:
    """Return the points as a table. A data frame is read as its CSV file would be."""
    frame = narwhals.from_native(points, eager_only=True, pass_through=True)
    if not isinstance(frame, narwhals.DataFrame):
        array = as_points(points)
        return HeldTable(Dataset(array, None, tuple(f"column {at}" for at in range(array.shape[1]))), TITLE)
    levels = _index_levels(frame)
    if levels:  # last, so that the other columns keep their numbers
        points = points.copy(deep=False)
        for name, values in levels:
            points.insert(points.shape[1], name, values, allow_duplicates=True)
    text = points.to_csv(index=False) if levels else frame.write_csv()
    return HeldTable(text, TITLE, options=ReadOptions("comma", "point", header=1), index_columns=len(levels))


def _index_levels(frame: narwhals.DataFrame[Any]) -> list[tuple[object, Any]]:
    """The name and values of each level of a pandas index, unless it only counts the rows."""
    index = narwhals.maybe_get_index(frame)
    if index is None or (index.names == [None] and np.array_equal(index, np.arange(len(index)))):
        return []
    return [("index" if name is None else name, index.get_level_values(at)) for at, name in enumerate(index.names)]


def column_numbers(held: HeldTable | None, setting: str, columns: Any) -> tuple[int, ...]:
    """Return the numbers, from 1, of columns that are given by name or number. Refuse any that would go unused."""
    if held is None:
        raise Refusal("there is no table. Pass your data first, as in lab(data, …).")
    names = [column.name for column in held.table.columns]
    if isinstance(columns, str) and columns not in names:
        columns = columns.split(",")  # as in a link

    def number(column: Any) -> Any:
        is_name = isinstance(column, str) and (column in names or not column.isdecimal())
        return names.index(held.table.column(column).name) + 1 if is_name else column

    given = [number(column) for column in np.ravel(np.array(columns, object))]
    numbers: tuple[int, ...] = Wholes((0, MOST_COLUMNS)).accept(given)
    if numbers == NO_COLUMNS:
        return numbers
    for at in numbers:
        if not 1 <= at <= len(names):
            raise Refusal(
                f"there is no column {at}. Columns are numbered from 1 to {len(names)}, "
                f"or go by a name in quotes, such as {quoted(names[0])}."
            )
        if setting in ("columns", "log", "linear") and held.table.columns[at - 1].numbers is None:
            raise Refusal(f"{quoted(names[at - 1])} holds no numbers. To cluster on its text, put it in categories=.")
    return numbers


def check_rows(held: HeldTable | None, rows: tuple[int, ...]) -> None:
    """Refuse a row number that the table does not have."""
    if (last := max(rows, default=0)) > (row_count := held.table.row_count if held else 0):
        raise Refusal(f"there is no row {last:,}: the table has {row_count:,}.")
