"""What the lab knows about a built-in point set."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from kmeans_core.support.arrays import Floats, Indices
from kmeans_core.support.language import translatable

Drawn: TypeAlias = tuple[Floats, Indices | None]  # the points, and each one's true group

MAIN = translatable("Main sets")
# Translators: a heading over the point sets on which k-means fails.
FAILURES = translatable("Where it fails")
TUTORIAL = translatable("From the tutorial")


@dataclass(frozen=True)
class Preset:
    """Its words are English. Call `tr` on them where they are shown."""

    title: str
    family: str
    about: str
    true_k: int  # 1 means that there are no groups
    draw: Callable[[int, int], Drawn] | None = None  # takes n and a seed; None for a fixed set, read from data/NAME.csv
    first_seed: int = 0  # chosen so that sample 1 shows the set's finding
    columns: tuple[str, ...] = ("x", "y")
    unlike_units: bool = False
