"""The vertical extent of a chart that compares WCSS values."""

from collections.abc import Sequence


def wcss_range(values: Sequence[float], headroom: float = 0.15) -> tuple[float, float]:
    """Return the axis's low and high ends. They span at least a tenth of the WCSS, so tiny differences look tiny."""
    low, high = min(values), max(values)
    span = max(high - low, 0.1 * low) or 1.0
    return low - 0.15 * span, low + (1 + headroom) * span
