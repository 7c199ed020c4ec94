"""Histograms small enough to stand beside a column's name, as SVG paths."""

import numpy as np

from kmeans_core.support.arrays import Floats

WIDTH, HEIGHT = 48, 16
BINS = 16
MOST_VALUES = 20_000


def bars(values: Floats, span: tuple[float, float] | None = None) -> str:
    """Over `span`, or else over the values' own range. A bin that holds anything at all can be seen."""
    values = sampled(values)
    values = values[~np.isnan(values)]
    if not len(values):
        return ""
    counts = np.bincount(_bins(values, span or (values.min(), values.max())), minlength=BINS)
    return "".join(
        _bar(at, max(1, round(HEIGHT * counts[at] / counts.max()))) for at in np.flatnonzero(counts).tolist()
    )


def mark(value: float, span: tuple[float, float]) -> str:
    """An arrowhead that points down at the bin of one value."""
    middle = (_bins(np.array([value]), span)[0] + 0.4) * WIDTH / BINS
    return f"M{middle:g} {HEIGHT - 3}l-3 -6h6z"


def sampled(values: Floats) -> Floats:
    return values[:: 1 + len(values) // MOST_VALUES]


def _bins(values: Floats, span: tuple[float, float]) -> np.ndarray:
    low, high = span[0] / 2, span[1] / 2  # halved, so that no difference overflows
    shares = (values / 2 - low) / (high - low) if high > low else np.full(len(values), 0.5)
    return np.clip(shares * BINS, 0, BINS - 1).astype(np.intp)


def _bar(at: int, height: int) -> str:
    step = WIDTH // BINS
    return f"M{at * step} {HEIGHT}v-{height}h{step - 0.5}v{height}z"
