"""Longitudes that lie on both sides of the meridian at which their numbers start again."""

import numpy as np

from kmeans_core.support.arrays import Floats

NEAR = 30  # degrees between the nearest two on either side


def wrap_point(longitudes: Floats) -> float | None:
    """If they do, and fit in one hemisphere: the middle of the empty one. Those below it are a turn behind."""
    ordered = np.sort(longitudes[(longitudes >= -180) & (longitudes <= 360)])
    if len(ordered) < 2 or not 360 - NEAR < ordered[-1] - ordered[0] <= 360:
        return None
    at = int(np.diff(ordered).argmax())
    return float(ordered[at] + ordered[at + 1]) / 2 if ordered[at + 1] - ordered[at] > 180 else None


def unwrapped(numbers: Floats, below: float | None) -> Floats:
    """With −179 as 181. What is no longitude, such as −999, stays as it is."""
    return numbers if below is None else np.where((numbers >= -180) & (numbers < below), numbers + 360, numbers)
