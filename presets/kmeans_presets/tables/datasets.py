"""An array of points as a Table, so that it can go wherever a file can."""

import numpy as np

from kmeans_core.support.arrays import blocks
from kmeans_core.support.validation import as_points
from kmeans_presets.dataset import Dataset
from kmeans_presets.tables.limits import check_shape
from kmeans_presets.tables.table import Column, Reading, Table, pack
from kmeans_presets.tables.wording import column_names

BLOCK_ROWS = 5000


def table_of(dataset: Dataset) -> Table:
    """Return a table of the dataset's columns, and then its groups, if it has any, as a column of text."""
    points = as_points(dataset.points)
    check_shape(*points.shape)
    if len(dataset.columns) != points.shape[1]:
        raise ValueError(f"there are {len(dataset.columns)} column names for {points.shape[1]} columns")
    if dataset.groups is not None and len(dataset.groups) != len(points):
        raise ValueError(f"there are {len(dataset.groups):,} groups for {len(points):,} points")
    *names, group = column_names([*dataset.columns, "group"])
    parts = blocks(len(points), 1, BLOCK_ROWS)
    columns = [
        Column(name, name, tuple(pack(tuple(map(repr, values[part].tolist()))) for part in parts), values, 0)
        for name, values in zip(names, np.array(points.T, order="C"), strict=True)
    ]
    if dataset.groups is not None:
        labels = np.array(dataset.group_names)[dataset.groups] if dataset.group_names else np.asarray(dataset.groups)
        columns.append(Column(group, group, tuple(pack(tuple(map(str, labels[part]))) for part in parts), None, 0))
    return Table(tuple(columns), range(2, len(points) + 2), Reading(header=1), ())
