"""What one column's values are like: skewed or not, few or many, and how far they may go before they are wild."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_lab.model.segments.inspecting import wild
from kmeans_lab.model.segments.inspecting.columns import are_whole

SKEWED = 0.75
WIDE_RATIO = 5  # between the high and the low values; over a narrower range, logs change little
MOST_NEGATIVE = 0.02  # of the values, such as a few refunds among sales
FEWEST_SKEWED = 12  # values
SKEW_SAMPLE = 20_000


@dataclass(frozen=True)
class Distribution:
    count: int  # of the values, without the wild ones; so also the next four
    levels: int  # distinct values
    top: float
    whole: bool
    floor: float | None  # what a log scale raises zeros to; None if the column cannot have one
    skewed: bool
    limits: tuple[float, float]  # a value outside these is wild
    codes: tuple[float, ...]  # wild values that stand for a missing one


def distribution_of(numbers: Floats, widths: float) -> Distribution:
    """`numbers` has at least one that is not NaN. `widths` is how wide a gap makes a value wild."""
    ordered = np.sort(numbers)
    ordered = ordered[: ordered.searchsorted(np.nan)]
    if codes := wild.missing_codes(ordered):
        ordered = ordered[~np.isin(ordered, codes)]
    low, high = wild.limits(ordered, widths)
    tame = _between(ordered, low, high)
    floor = _floor(tame)
    if skewed := floor is not None and _is_skewed(tame, floor):
        low, high = wild.limits(ordered, widths, log=True)
        tame = _between(ordered, low, high)
    for code in codes:  # a code may be nearer than any other wild value
        low, high = (
            (max(low, (code + tame[0]) / 2), high) if code < tame[0] else (low, min(high, (code + tame[-1]) / 2))
        )
    levels = 1 + np.count_nonzero(tame[1:] != tame[:-1])
    whole = are_whole(tame)
    return Distribution(len(tame), int(levels), float(tame[-1]), whole, floor, skewed, (float(low), float(high)), codes)


def _between(ordered: Floats, low: float, high: float) -> Floats:
    return ordered[ordered.searchsorted(low) : ordered.searchsorted(high, "right")]


def _floor(ordered: Floats) -> float | None:
    """Half of the smallest positive value, not counting the lowest hundredth, which logs would fling far out."""
    positive = ordered[ordered.searchsorted(0, "right") :]
    if not len(positive) or ordered.searchsorted(0) > MOST_NEGATIVE * len(ordered):
        return None
    return float(positive[len(positive) // 100] / 2)


def _is_skewed(ordered: Floats, floor: float) -> bool:
    """A long right tail over a wide range, of which logs take away at least half."""
    tail = len(ordered) // 20
    if len(ordered) < FEWEST_SKEWED or ordered[-1 - tail] < WIDE_RATIO * max(ordered[tail], floor):
        return False
    step = 1 + len(ordered) // SKEW_SAMPLE
    sample = np.maximum(ordered[step // 2 :: step], floor) / ordered[-1]
    skew = _skewness(sample)
    return skew > SKEWED and abs(_skewness(np.log(sample))) < skew / 2


def _skewness(values: Floats) -> float:
    deviations = values - values.sum() / len(values)
    squares = deviations * deviations
    return float(squares @ deviations / squares.sum() ** 1.5 * len(values) ** 0.5)
