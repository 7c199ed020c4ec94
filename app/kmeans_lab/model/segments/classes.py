"""A column read as classes: its distinct values, and which of them each row holds."""

from collections import defaultdict
from itertools import count, islice

import numpy as np

from kmeans_core.support.arrays import Indices
from kmeans_presets.tables import Column
from kmeans_presets.tables.cells import is_missing


def classes_in(column: Column, rows: Indices | slice = slice(None)) -> tuple[Indices, tuple[str, ...]]:
    """Each of these rows' class, or −1 if it has none; and the classes' names, the commonest first."""
    seen = defaultdict[str, int](count().__next__)  # gives each new value the next code
    codes = np.fromiter(map(seen.__getitem__, map(str.strip, column.cells())), np.intp)[rows]
    values = list(seen)
    # "None" is a missing number, but a fair name for a class.
    is_class = [not is_missing(value) or value.lower() == "none" for value in values]
    sizes = np.bincount(codes, minlength=len(values)) * is_class
    ranked = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    places = np.full(len(values), -1, dtype=np.intp)
    places[ranked] = np.arange(len(ranked))
    return places[codes], tuple(values[code] for code in ranked)


def has_few_values(column: Column, most: int, least: int = 2) -> bool:
    """Judged by its first cells, since a long column of text is slow to go through."""
    cells = list(islice(column.cells(), 2000))
    return least <= len(set(cells)) <= min(most, len(cells) - 1)
