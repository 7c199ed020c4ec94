"""Names for the kinds of array that the engine passes around, and the pieces in which it works through them."""

from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Rough: TypeAlias = NDArray[np.floating]  # perhaps in single precision
Indices: TypeAlias = NDArray[np.intp]
Labels: TypeAlias = NDArray[np.unsignedinteger]  # cluster numbers in the smallest type that holds them
Mask: TypeAlias = NDArray[np.bool_]

CACHE = 63_000  # about what the processor keeps at hand; a power of two would make rows evict each other
SCORES = 2 * CACHE  # in single precision; also just too few for OpenBLAS to wake its threads for points in the plane


def blocks(count: int, each: int, budget: int = CACHE, least: int = 1) -> list[slice]:
    """Cut `count` items of `each` numbers into slices that fit in `budget`, but are at least `least` items long."""
    step = max(least, budget // each)
    if 0 < count <= step:
        return [slice(0, count)]
    return [slice(first, min(first + step, count)) for first in range(0, count, step)]


def stretches(values: Indices) -> list[tuple[int, slice]]:
    """Return each distinct value of a sorted array, with the slice that it fills."""
    edges = values.searchsorted(np.arange(values[-1] + 2)).tolist()
    return [(value, slice(first, last)) for value, (first, last) in enumerate(pairwise(edges)) if first < last]
