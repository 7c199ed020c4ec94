"""A set of points, with what is known about it."""

from dataclasses import dataclass

from kmeans_core.support.arrays import Floats, Indices


@dataclass(frozen=True, eq=False)
class Dataset:
    """Points (n, d) in their original units. Compared and hashed by identity."""

    points: Floats
    groups: Indices | None  # the group that each point was drawn from; None where there are no groups
    columns: tuple[str, ...]
    group_names: tuple[str, ...] = ()
    categories: tuple[str | None, ...] = ()  # for each column that marks one value of a category, that category
