"""Random numbers that never change.

NumPy does not promise that its generators keep their output, and a link must show the same picture next year.
Draw i of a stream is a hash of (seed, stream, i): the SplitMix64 mixer of Steele, Lea & Flood (2014).
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kmeans_core.support.arrays import Floats

# Start s draws from stream s. Other uses begin far from those.
REFERENCE_STREAMS, SAMPLE_STREAMS, RESAMPLE_STREAMS = 1 << 32, 1 << 33, 1 << 35
JITTER_STREAM = 1 << 35  # no result combines it with the resamples

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def uniform(seed: int, streams: ArrayLike, count: int) -> Floats:
    """The first `count` numbers in [0, 1) of each stream, with shape (streams, count)."""
    root = mix(np.array([seed % 2**64], dtype=np.uint64) + _GOLDEN)
    keys = mix(root + (np.asarray(streams, dtype=np.uint64).reshape(-1, 1) + np.uint64(1)) * _GOLDEN)
    bits = mix(keys + np.arange(1, count + 1, dtype=np.uint64) * _GOLDEN)
    return (bits >> np.uint64(11)).astype(np.float64) * 2.0**-53


def normal(seed: int, streams: ArrayLike, count: int) -> Floats:
    """Standard normal numbers with shape (streams, count), by the Box-Muller transform."""
    draws = uniform(seed, streams, 2 * count)
    values: Floats = np.sqrt(-2 * np.log1p(-draws[:, 0::2])) * np.cos(2 * np.pi * draws[:, 1::2])
    return values


def mix(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """A hash of each number."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))
