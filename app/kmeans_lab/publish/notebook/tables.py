"""An array or a data frame as the lab's table."""

from typing import Any

import narwhals
import numpy as np

from kmeans_core.support.validation import as_points
from kmeans_lab.model.compute.held_table import HeldTable
from kmeans_presets import Dataset
from kmeans_presets.tables import ReadOptions

TITLE = "Your data"


def held_table(points: Any) -> HeldTable:
    """A data frame is read as its CSV file would be, with the same handling of text, identifiers and gaps."""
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


def column_numbers(held: HeldTable | None, columns: Any) -> Any:
    """Columns, each given by its name or its number from 1, as numbers."""
    if held is None or columns is None:
        return columns
    names = [column.name for column in held.table.columns]
    if isinstance(columns, str) and columns not in names:
        columns = columns.split(",")  # as in a link

    def number(column: Any) -> Any:
        is_name = isinstance(column, str) and (column in names or not column.isdecimal())
        return names.index(held.table.column(column).name) + 1 if is_name else column

    return [number(column) for column in np.ravel(np.array(columns, object))]
