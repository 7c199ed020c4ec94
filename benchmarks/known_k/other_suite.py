"""A second suite that shares no code with the first, and breaks its assumptions: no group is a round Gaussian."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial.distance import pdist

from benchmarks.known_k.suite import Case
from kmeans_core.support.arrays import Floats


def other_suite(seed: int, repeats: int = 10) -> Iterator[Case]:
    """20 sets for each repeat: each shape three times as groups, and once alone."""
    rng = np.random.default_rng(seed)
    for _ in range(repeats):
        for shape in ("oval", "ball", "box", "heavy-tailed", "skewed"):
            for k in (1, *rng.integers(2, 8, size=3)):
                d, n = rng.integers(2, 9), rng.integers(40, 150) * max(k, 2)
                centers = rng.random((k, d))
                if k > 1:  # the best spaced of 30 layouts, scaled to put its nearest pair 6 to 10 deviations apart
                    centers = max(rng.random((30, k, d)), key=lambda layout: pdist(layout).min())
                    centers *= rng.uniform(6, 10) / pdist(centers).min()
                sizes = rng.multinomial(n, rng.dirichlet(np.full(k, 8)))
                groups = [center + _shape(rng, shape, size, d) for center, size in zip(centers, sizes, strict=True)]
                yield Case(shape if k > 1 else f"one {shape} group", int(k), np.vstack(groups))


def _shape(rng: np.random.Generator, shape: str, n: int, d: int) -> Floats:
    """One group, with a standard deviation of about 1."""
    bell = rng.normal(size=(n, d))
    match shape:
        case "oval":
            return bell * rng.uniform(0.5, 1.5, size=d) @ np.linalg.qr(rng.normal(size=(d, d)))[0]
        case "ball":
            return bell / np.linalg.norm(bell, axis=1, keepdims=True) * rng.random((n, 1)) ** (1 / d) * (d + 2) ** 0.5
        case "box":
            return rng.uniform(-1, 1, size=(n, d)) * 3**0.5
        case "heavy-tailed":  # Student's t with 5 degrees of freedom
            return bell * np.sqrt(3 / rng.chisquare(5, size=(n, 1)))
    return (rng.gamma(3, size=(n, d)) - 3) / 3**0.5
