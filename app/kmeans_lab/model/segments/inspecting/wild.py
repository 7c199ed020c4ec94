"""Wild values: those cut off from the rest of their column by a wide, empty gap, unless they are a group."""

import math
import re

import numpy as np

from kmeans_core.support.arrays import Floats

SMALLEST_GROUP = 4  # rows; in a short table, more than a tenth of them will do
ABSURD = 20  # widths of the column; this far out, a group must also vary and hold SMALLEST_SHARE of the rows
SMALLEST_SHARE = 0.01
LOG_GAP = 10  # on a log scale, a wild value is also this many times the next one


def strictness(rows: int, columns: int) -> float:
    """How many widths a gap must span. Chance leaves wide gaps among few rows, and in one of very many columns."""
    return (1 + 20 / rows) * max(1, math.sqrt(columns) / 3)


def limits(ordered: Floats, widths: float, log: bool = False) -> tuple[float, float]:
    """The lowest and the highest value that are not wild, given a column's values in order."""
    return -_upper_limit(-ordered[::-1], widths), _upper_limit(ordered, widths, log)


def _upper_limit(ordered: Floats, widths: float, log: bool = False) -> float:
    count = len(ordered)
    upper = ordered[count // 2 :]
    # For a bell curve this is about the range of the values up to each one, and the far side cannot inflate it.
    width = 1.5 * (upper - ordered[count // 4])
    reach = np.maximum(upper + widths * width, LOG_GAP * upper) if log else upper + widths * width
    for at in (upper[1:] > reach[:-1]).nonzero()[0]:
        if width[at] > 0 and not _is_group(upper[at + 1 :], (upper[at + 1] - upper[at]) / width[at], count):
            return float(reach[at])
    return float(reach[-1]) if width[-1] > 0 else math.inf


def _is_group(beyond: Floats, widths: float, count: int) -> bool:
    if len(beyond) < SMALLEST_GROUP and len(beyond) <= max(1, count / 10):
        return False
    return widths < ABSURD or (beyond[0] < beyond[-1] and len(beyond) >= SMALLEST_SHARE * count)


def missing_codes(ordered: Floats) -> tuple[float, ...]:
    """Values at either end that stand for "no answer". However many rows hold one, they are no group."""
    if not (_is_nines(ordered[-1]) or _is_nines(ordered[0]) or ordered[0] == -1):
        return ()
    values, counts = np.unique(ordered, return_counts=True)
    low = _codes_at_end(-values[::-1], counts[::-1]) if values[0] < 0 else 0
    high = _codes_at_end(values[low:], counts[low:]) if _is_nines(values[-1]) else 0
    if values[0] == -1 and len(values) > 3 and values[1] > 2 * np.median(np.diff(values[1:])):
        low = 1  # the only negative value, and well short of where the others begin
    return (*values[:low].tolist(), *values[len(values) - high :].tolist())


def _codes_at_end(values: Floats, counts: np.ndarray) -> int:
    """How many of the last distinct values are codes: 99 alone, or with 98 and 97 before it."""
    if not _is_nines(values[-1]):
        return 0
    taken = int((values >= values[-1] - 2).sum())
    rest = values[:-taken]
    if taken > 3 or len(rest) < 2 or np.mean(rest % 10 == 9) > 0.5:  # prices end in 9 too
        return 0
    if values[-taken] - rest[-1] <= np.median(np.diff(rest)):  # the 7, 8 and 9 of a scale that simply runs up to 9
        return 0
    gap = (values[-taken] - rest[-1]) / (rest[-1] - rest[len(rest) // 10])
    is_spike = counts[-1] > max(2, counts[-taken - 1])
    return taken if (gap >= 1 and counts[-1] > 1) or (gap >= 0.25 and is_spike) else 0


def _is_nines(value: float) -> bool:
    return abs(value) >= 9 and re.fullmatch(r"-?9+(\.9+)?", f"{value:.15g}") is not None
