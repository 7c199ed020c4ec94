"""The figure that best shows a trait: a share, a median or a mean, in the segment and in all rows."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from kmeans_core.support.arrays import Floats, Mask
from kmeans_lab.model.segments.inspecting.distribution import FEWEST_SKEWED, SKEWED, skewness
from kmeans_lab.model.segments.traits import FEWEST_FOR_SHARES, MOST, Grade

ZEROS_DIFFER = 0.25  # two shares of zeros that differ by this much are the story


class Statistic(Enum):
    MEAN = auto()
    MEDIAN = auto()
    FLAG_SHARE = auto()  # of the rows that have a 1 in a column of yes or no
    ZERO_SHARE = auto()
    NONZERO_SHARE = auto()


@dataclass(frozen=True)
class Evidence:
    column: int
    statistic: Statistic
    own: float
    overall: float
    is_medium: bool = False  # the segment lies between others, so neither "higher" nor "lower" is the point


@dataclass(frozen=True, eq=False)
class Values:
    """One column's values in original units, with the figures that all segments are compared with."""

    column: int
    values: Floats
    known: Mask  # False where the value was estimated
    is_flag: bool
    zeros: float  # their share; 0 if some values are negative, since 0 then does not mean "none"
    median: float | None  # None unless the column is skewed

    @staticmethod
    def of(column: int, values: Floats, known: Mask, is_flag: bool) -> "Values":
        seen = values if known.all() else values[known]
        zeros = float(np.mean(seen == 0)) if len(seen) >= FEWEST_FOR_SHARES and seen.min() == 0 else 0.0
        return Values(column, values, known, is_flag, zeros, float(np.median(seen)) if _is_skewed(seen) else None)

    def evidence(self, grade: Grade, members: Mask, mean: float, overall_mean: float) -> Evidence:
        """Return the figure for the segment that has these `members` and this `mean`."""
        if self.is_flag:
            return Evidence(self.column, Statistic.FLAG_SHARE, mean, overall_mean)
        is_medium = grade in (Grade.MEDIUM, Grade.MEDIUM_LOW, Grade.MEDIUM_HIGH)
        if (self.zeros or self.median is not None) and len(own := self.values[members & self.known]):
            zeros = float(np.mean(own == 0))
            is_story = max(zeros, self.zeros) >= MOST and abs(zeros - self.zeros) >= ZEROS_DIFFER
            if self.zeros and (grade in (Grade.PRESENT, Grade.ABSENT) or (is_story and not is_medium)):
                if zeros > self.zeros:
                    return Evidence(self.column, Statistic.ZERO_SHARE, zeros, self.zeros)
                return Evidence(self.column, Statistic.NONZERO_SHARE, 1 - zeros, 1 - self.zeros)
            if self.median is not None:
                median = float(np.median(own))
                # Medians that are equal, or in the other order, would not show the trait.
                if is_medium or np.sign(median - self.median) == np.sign(mean - overall_mean):
                    return Evidence(self.column, Statistic.MEDIAN, median, self.median, is_medium)
        return Evidence(self.column, Statistic.MEAN, mean, overall_mean, is_medium)


def _is_skewed(values: Floats) -> bool:
    if len(values) < FEWEST_SKEWED or not (width := np.ptp(values)):
        return False
    return abs(skewness((values - values.mean()) / width)) > SKEWED  # scaled, so huge and tiny values can be cubed
