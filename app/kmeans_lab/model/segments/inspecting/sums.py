"""Rows that are the sum of other rows."""

from collections.abc import Iterable
from itertools import islice, product

import numpy as np

from kmeans_core.support.arrays import Floats, Indices

FEWEST_ROWS = 8  # among fewer, one row may equal the sum of others by chance
FEWEST_STEPS = 30  # from 0 to a column's largest value
MOST_CHECKED = 8  # columns
ROUNDING = 1e-3


def total_rows(columns: Iterable[Floats]) -> Indices:
    """The subtotals below or above their rows, and a grand total anywhere. Arithmetic finds them under any label."""
    filled = (np.where(np.isnan(column), 0, column) for column in islice(columns, 4 * MOST_CHECKED))
    amounts = list(islice(filter(_can_prove_a_sum, filled), MOST_CHECKED))
    if not amounts or len(amounts[0]) < FEWEST_ROWS:
        return np.empty(0, dtype=np.intp)
    values = np.array(amounts)
    # Some columns may hold a mean or a rate instead, so two that agree are enough, or one out of very few.
    needs = (2,) if len(values) > 3 else (2, 1)
    tries = (_subtotals(values, *way) for way in product(needs, (False, True), (False, True)))
    found = next(filter(None, tries), [])
    values[:, found] = 0
    largest = np.array(list({*values.argmax(axis=1).tolist()}))
    is_grand = _agreeing(values[:, largest], values.sum(axis=1, keepdims=True) - values[:, largest]) >= needs[-1]
    is_grand &= np.count_nonzero(values, axis=1).max() >= FEWEST_ROWS
    return np.array(sorted({*found, *largest[is_grand].tolist()}), np.intp)


def _can_prove_a_sum(column: Floats) -> bool:
    """Small counts add up to one another by chance. So do values whose signs cancel, since their sum wanders."""
    step = np.diff(sorted({0.0, *column[:200].tolist()})).min(initial=np.inf)
    return bool(column.max() >= FEWEST_STEPS * step and column.sum() > 0.8 * np.abs(column).sum())


def _subtotals(values: Floats, need: int, singles: bool, above: bool) -> list[int]:
    """Each is the sum of the rows since the last. To rule out chance, they must cover half of the table.

    With `singles`, a row that repeats the one before it is the subtotal of that one row.
    """
    values = values[:, ::-1] if above else values
    found: list[int] = []
    start, span, covered, count = 0, 64, 0, values.shape[1]
    most = values.max(axis=1)
    while start < count - 1:
        part = values[:, start : start + span]
        sums = part.cumsum(axis=1)
        # A row that repeats the only amount above it, as flags do, proves nothing.
        proofs = np.where(sums > (1 + ROUNDING) * np.maximum.accumulate(part, axis=1), sums, np.nan)
        hits = _agreeing(part[:, 1:], proofs[:, :-1]) >= need
        hits[0] = singles and (part[:, 0] == part[:, 1]).all()
        if hits.any():
            size = int(hits.argmax()) + 1
            covered += size + 1 if size > 1 else 0
            found.append(start + size)
            start, span = start + size + 1, 64
        elif start + span >= count or (sums[:, -1] > 2 * most).all():
            break
        else:
            span *= 4
        if len(found) > 20 + covered:  # nothing but repeated rows
            break
    return [count - 1 - row if above else row for row in found] if 2 * covered >= count else []


def _agreeing(values: Floats, sums: Floats) -> np.ndarray:
    """In how many columns each row equals its sum."""
    return np.asarray((np.abs(values - sums) < ROUNDING * values).sum(axis=0))
