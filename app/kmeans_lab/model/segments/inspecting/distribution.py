"""What one column's values are like: whether they have a long tail, and how far they go before they are outliers."""

import math
from dataclasses import dataclass

import numpy as np

from kmeans_core.support.arrays import Floats

SMALLEST_GROUP = 4  # rows; in a short table, more than a tenth of them will do
ABSURD, SMALLEST_SHARE = 20, 0.01  # so few rows, so many widths out, may be slips of the pen
LOG_GAP = 10  # in a long tail, an outlier is also this many times the next value
SKEWED = 0.75
WIDE_RATIO = 5  # between the high and the low values; over a narrower range, logs change little
FEWEST_STEPS = 15  # up to the high values; logs would only pull the steps of a small count apart
MOST_NEGATIVE = 0.15
FEWEST_SKEWED = 12  # values
SKEW_SAMPLE = 20_000


@dataclass(frozen=True)
class Distribution:
    limits: tuple[float, float]  # a value outside these is an outlier
    group_limits: tuple[float, float]  # the same, if a few absurdly far rows are a group after all
    floor: float | None  # for log(max(x, floor)), if all values are positive
    knee: float | None  # for ±log(1 + |x| / knee), if they are not
    is_skewed: bool


def distribution_of(numbers: Floats, rows: int, columns: int) -> Distribution:
    """For a column, with at least one value that is not NaN, of a table of this size."""
    ordered = np.sort(numbers)
    ordered = ordered[: ordered.searchsorted(np.nan)]
    # Chance leaves wide gaps among few rows, and in one of very many columns.
    widths = (1 + 20 / rows) * max(1, math.sqrt(columns) / 3)
    with np.errstate(all="ignore"):  # a value too large to square is refused later, unless it is set aside
        low, high = _upper_limits(-ordered[::-1], widths), _upper_limits(ordered, widths)
        usual = ordered[ordered.searchsorted(-low[0]) : ordered.searchsorted(high[0], "right")]
        floor, knee = _log_scale(usual)
        if is_skewed := _is_skewed(usual, floor, knee):
            low, high = _upper_limits(-ordered[::-1], widths, log=True), _upper_limits(ordered, widths, log=True)
    return Distribution((-low[0], high[0]), (-low[1], high[1]), floor, knee, is_skewed)


def logs(values: Floats, floor: float | None, knee: float | None) -> Floats:
    """The values on a log scale that has either a floor or a knee."""
    if knee is None:
        return np.log(np.maximum(values, floor or 0))
    return np.copysign(np.log1p(np.abs(values) / knee), values)


def _upper_limits(ordered: Floats, widths: float, log: bool = False) -> tuple[float, float]:
    """Where the first wide, empty stretch begins that has no group beyond it; without and with absurd groups."""
    count = len(ordered)
    upper = ordered[count // 2 :]
    # For a bell curve this is about the range of the values up to each one, and the far side cannot inflate it.
    width = 1.5 * (upper - ordered[count // 4])
    reach = np.maximum(upper + widths * width, LOG_GAP * upper) if log else upper + widths * width
    limits: list[float] = []
    for at in ((upper[1:] > reach[:-1]) & (width[:-1] > 0)).nonzero()[0]:
        beyond = len(upper) - at - 1
        if beyond < SMALLEST_GROUP and beyond <= max(1, count / 10):
            return (*limits, float(reach[at]))[0], float(reach[at])
        if upper[at + 1] - upper[at] >= ABSURD * width[at] and beyond < SMALLEST_SHARE * count:
            limits.append(float(reach[at]))
    last = float(reach[-1]) if width[-1] > 0 else math.inf
    return (*limits, last)[0], last


def _log_scale(ordered: Floats) -> tuple[float | None, float | None]:
    """A floor or a knee, placed so that logs fling neither the smallest values nor the zeros far out."""
    positive, negative = ordered[ordered.searchsorted(0, "right") :], ordered[: ordered.searchsorted(0)]
    if len(positive) == len(ordered):
        return float(positive[len(positive) // 100] / 2), None
    share = min(0.5, max(0.01, 1 - len(positive) / len(ordered)))
    sizes = [own[int(at * len(own))] for own, at in ((positive, share), (-negative, 0.5)) if len(own)]
    return None, float(max(sizes, default=1))


def _is_skewed(ordered: Floats, floor: float | None, knee: float | None) -> bool:
    """Whether there is a long right tail over a wide range, of which logs take away at least half."""
    tail = len(ordered) // 20
    if len(ordered) < FEWEST_SKEWED or ordered[-1 - tail] <= WIDE_RATIO * max(ordered[tail], floor or 0):
        return False
    if ordered.searchsorted(0) > MOST_NEGATIVE * len(ordered):
        return False
    every = 1 + len(ordered) // SKEW_SAMPLE
    sample = ordered[every // 2 :: every]
    if ordered[-1 - tail] < FEWEST_STEPS * smallest_step(sample):
        return False
    skew, is_long = skewness(sample / ordered[-1]), skewness(sample[sample != 0] / ordered[-1]) > SKEWED
    return is_long and abs(skewness(logs(sample, floor, knee))) < skew / 2


def smallest_step(values: Floats) -> float:
    """The least difference between two of the values; 0 if they are all equal."""
    steps = np.diff(np.unique(values))
    return float(steps.min()) if len(steps) else 0.0


def skewness(values: Floats) -> float:
    deviations = values - values.sum() / len(values)
    squares = deviations * deviations
    return float(squares @ deviations / squares.sum() ** 1.5 * len(values) ** 0.5)
