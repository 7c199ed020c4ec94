"""Missing values: when they are worth estimating, and which columns have too many."""

from collections.abc import Mapping

import numpy as np

from kmeans_core.support.arrays import Floats, Mask

SPARSE = "so sparse that most rows would be skipped"
MOST_SKIPPED = 0.1  # of the rows; losing so few does less harm than guessing
FEWEST_VALUES = 3  # fewer seldom tell which group a row is in
FEWEST_ROWS = 30  # to learn from how the columns go together


def has_enough(lacking: np.ndarray, width: int) -> Mask:
    """Whether each row is complete, or has most of its numbers, and enough to estimate the others from."""
    return np.asarray(lacking <= max(0, min((width - 1) // 2, width - FEWEST_VALUES)))


def too_sparse(columns: Mapping[str, Floats], codes: Mapping[str, tuple[float, ...]], fills: bool) -> dict[str, str]:
    """The emptiest columns, as few as leave at least half of the rows that have any number usable.

    A row that holds one of a column's `codes` for missing is set aside, even where gaps are filled.
    """
    present = {name: ~np.isnan(numbers) for name, numbers in columns.items()}
    for name in present.keys() & codes.keys():
        for code in codes[name]:
            present[name] &= columns[name] != code
    if all(each.all() for each in present.values()):
        return {}
    names = sorted(present, key=lambda name: -np.count_nonzero(present[name]))
    usable = np.count_nonzero(np.logical_or.reduce(list(present.values())))
    lacking, is_coded, kept = np.zeros(len(present[names[0]]), np.intp), np.zeros_like(present[names[0]]), 1
    for width, name in enumerate(names, 1):
        lacking += ~present[name]
        is_coded |= ~(present[name] | np.isnan(columns[name]))
        if 2 * np.count_nonzero(has_enough(lacking, width) & ~is_coded if fills else lacking == 0) >= usable:
            kept = width
    return dict.fromkeys(names[kept:], SPARSE)
