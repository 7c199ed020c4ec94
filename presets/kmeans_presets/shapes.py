"""Point sets drawn from a seed. To add one, write a function like these; its name is its name in a link."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.language import translatable
from kmeans_core.support.randomness import normal, uniform
from kmeans_presets.preset import FAILURES, MAIN, Drawn, Preset

SHAPES: dict[str, Preset] = {}


def _preset(title: str, family: str, about: str, **facts: Any) -> Callable[[Callable[[int, int], Drawn]], None]:
    def register(draw: Callable[[int, int], Drawn]) -> None:
        SHAPES[draw.__name__] = Preset(title, family, about, draw=draw, **facts)

    return register


@_preset(translatable("Blobs"), MAIN, translatable("Three round, equal, separate groups."), true_k=3, first_seed=12)
def blobs(n: int, seed: int) -> Drawn:
    return _gaussians(n, seed, shares=[1, 1, 1], means=[(0.24, 0.28), (0.76, 0.3), (0.5, 0.74)], spreads=0.072)


# About 9 in 10 random starts cut 100 points into four 25s. With this first seed, all of the first 24 do.
@_preset(
    translatable("Lattice"), MAIN, translatable("A regular grid, with no groups at all."), true_k=1, first_seed=1536
)
def lattice(n: int, seed: int) -> Drawn:
    """Return a square grid, filled row by row. The seed only shuffles the points' order, and so the starts."""
    side = math.isqrt(n - 1) + 1
    places = uniform(seed, 0, n)[0].argsort(kind="stable")
    spacing = round(1 / side, 4)  # survives the rounding of all sets, so the grid stays exactly regular
    return np.column_stack([places % side, places // side]) * spacing + round(spacing / 2, 4), None


@_preset(
    translatable("Ring"), MAIN, translatable("Two groups: a ring, and a cluster inside it."), true_k=2, first_seed=6
)
def ring(n: int, seed: int) -> Drawn:
    points, groups = _gaussians(n, seed, shares=[2, 1], means=[(0.5, 0.5), (0.5, 0.5)], spreads=[[0.018], [0.06]])
    return points + (groups == 0)[:, None] * 0.4 * _around(n, seed, turns=1), groups


@_preset(
    translatable("Uneven"), MAIN, translatable("Three groups of different size and spread."), true_k=3, first_seed=22
)
def uneven(n: int, seed: int) -> Drawn:
    means = [(0.34, 0.42), (0.84, 0.78), (0.86, 0.2)]
    return _gaussians(n, seed, shares=[12, 4, 2], means=means, spreads=[[0.125], [0.045], [0.025]])


@_preset(
    translatable("Stretched"), FAILURES, translatable("Three long, thin groups, side by side."), true_k=3, first_seed=2
)
def stretched(n: int, seed: int) -> Drawn:
    means = [(0, -0.17), (0, 0), (0, 0.17)]
    points, groups = _gaussians(n, seed, shares=[1, 1, 1], means=means, spreads=[[0.22, 0.018]] * 3)
    along, across = points.T
    return np.column_stack([0.8 * along - 0.6 * across, 0.6 * along + 0.8 * across]) + 0.5, groups


@_preset(translatable("Moons"), FAILURES, translatable("Two curved groups that reach into each other."), true_k=2)
def moons(n: int, seed: int) -> Drawn:
    points, groups = _gaussians(n, seed, shares=[1, 1], means=[(0.35, 0.425), (0.65, 0.575)], spreads=0.018)
    return points + np.where(groups == 0, 0.3, -0.3)[:, None] * _around(n, seed, turns=0.5), groups


@_preset(translatable("Outlier"), FAILURES, translatable("Two groups and one far point."), true_k=2, first_seed=11)
def outlier(n: int, seed: int) -> Drawn:
    """Return two groups, and a last point far from both."""
    points, groups = _gaussians(n - 1, seed, shares=[1, 1], means=[(0.1, 0.14), (0.26, 0.12)], spreads=0.025)
    return np.vstack([points, (0.9, 0.85)]), np.append(groups, 2)


@_preset(translatable("Noise"), FAILURES, translatable("Points scattered evenly at random, with no groups."), true_k=1)
def noise(n: int, seed: int) -> Drawn:
    return uniform(seed, [0, 1], n).T, None


@_preset(
    translatable("Income and age"),
    FAILURES,
    translatable("Two age groups. Dollars outweigh years unless you standardize."),
    true_k=2,
    columns=("income", "age"),
    unlike_units=True,
)
def households(n: int, seed: int) -> Drawn:
    """Return two age groups whose incomes overlap, so that only age tells them apart."""
    means, spreads = [(52_000, 28), (64_000, 60)], [(14_000, 3.5), (14_000, 4)]
    points, groups = _gaussians(n, seed, shares=[1, 1], means=means, spreads=spreads)
    return np.column_stack([np.abs(points[:, 0]).round(-1), points[:, 1].round(1)]), groups


def _gaussians(
    n: int,
    seed: int,
    shares: Sequence[int],
    means: Sequence[Sequence[float]],
    spreads: float | Sequence[Sequence[float]],
) -> tuple[Floats, Indices]:
    groups = (np.cumsum(shares) * n // sum(shares)).searchsorted(np.arange(n), "right")
    deviations = np.broadcast_to(spreads, np.shape(means))
    return np.array(means)[groups] + deviations[groups] * normal(seed, [0, 1], n).T, groups


def _around(n: int, seed: int, turns: float) -> Floats:
    """Return points on the unit circle, stepped by the golden ratio so that a small sample leaves no wide gap."""
    angles = 2 * np.pi * turns * ((np.arange(n) * (math.sqrt(5) - 1) / 2 + 0.03 * uniform(seed, 2, n)[0]) % 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])
