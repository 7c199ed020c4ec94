"""Single clouds shaped like the columns of real tables. Any group found in one is invented."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
from scipy import stats

import kmeans_core as km
from benchmarks.known_k.suite import Case
from kmeans_core.support.arrays import Floats

SHAPES: dict[str, Callable[[Floats], Floats]] = {  # each reshapes standard normal columns
    "normal": lambda bell: bell,
    "mildly skewed": lambda bell: np.exp(bell / 2),
    "lognormal": np.exp,
    "exponential": lambda bell: -stats.norm.logcdf(bell),
    "heavy-tailed": lambda bell: stats.t.ppf(stats.norm.cdf(bell), 3),
    "counts": lambda bell: stats.poisson.ppf(stats.norm.cdf(bell), 3),
    "ratings": lambda bell: (bell + 3.3).round().clip(1, 5),
}


def clouds(seed: int, repeats: int = 5) -> Iterator[Case]:
    """56 standardized sets for each repeat: each shape at four sizes, with independent and with correlated columns."""
    rng = np.random.default_rng(seed)
    for _, (name, shape), n, factors in product(range(repeats), SHAPES.items(), (40, 120, 400, 1200), (0, 2)):
        d = rng.choice([1, 2, 2, 3, 4, 6, 10, 20, 40])
        bell = rng.normal(size=(n, d)) + rng.normal(size=(n, factors)) @ rng.normal(size=(factors, d))
        yield Case(name, 1, km.standardize(shape(bell / bell.std(axis=0))))
