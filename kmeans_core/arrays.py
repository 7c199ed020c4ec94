"""Names for the kinds of array that the engine passes around, and the pieces in which it works through them."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Rough: TypeAlias = NDArray[np.floating]  # perhaps in single precision
Indices: TypeAlias = NDArray[np.intp]
Labels: TypeAlias = NDArray[np.unsignedinteger]  # cluster numbers in the smallest type that holds them
Mask: TypeAlias = NDArray[np.bool_]

CACHE = 63_000  # about what the processor keeps at hand; a power of two would make rows evict each other


def blocks(count: int, each: int, room: int = CACHE, least: int = 1) -> list[slice]:
    """Cut `count` items of `each` numbers into slices that fit in `room`, but are at least `least` items long."""
    step = max(least, room // each)
    return [slice(first, min(first + step, count)) for first in range(0, count, step)]
