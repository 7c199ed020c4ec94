"""What every step of preparation is made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar, Self, TypeAlias

import msgspec
import numpy as np

from kmeans_core.support.arrays import Floats, Mask
from kmeans_core.support.lazy import cached_property
from kmeans_lab.model.segments.inspecting.distribution import Distribution, distribution_of
from kmeans_lab.model.segments.preparing.wishes import Changes, Option, Wishes
from kmeans_presets.tables import Table

Columns: TypeAlias = Mapping[str, Floats]  # the values of each feature, by its name
Positive: TypeAlias = Annotated[float, msgspec.Meta(gt=0)]


@dataclass(frozen=True)
class Feature:
    """One coordinate of the points."""

    column: str
    level: str | None = None  # for a category: the value is 1 in the rows that hold this, and 0 in the others

    @property
    def name(self) -> str:
        return self.column if self.level is None else f"{self.column} = {self.level}"


@dataclass(frozen=True)
class Finding:
    """What a step saw or did. `notes.py` has the words for each kind."""

    kind: str
    columns: tuple[str, ...] = ()
    rows: tuple[int, ...] = ()  # from 0; they get no segment unless the user restores them
    values: tuple[float, ...] = ()
    count: int = 0
    leaves_out: bool = False  # its columns are not clustered unless the user names them
    reversal: Changes = field(default_factory=dict)  # gives the other reading
    confirmation: Changes = field(default_factory=dict)  # only if the evidence leaves a doubt: settles it as it is


@dataclass(frozen=True, eq=False)
class Draft:
    """A table on its way through the steps: every row, in its original units, with NaN for a gap."""

    table: Table
    features: Mapping[str, Feature]
    columns: Columns  # text has NaN until it is made a category
    steps: tuple["Step", ...] = ()  # those that it has been through
    set_aside: Mapping[int, Finding] = field(default_factory=dict)
    estimated: Mapping[str, Mask] = field(default_factory=dict)
    shared_scales: tuple[tuple[Mapping[str, float], int], ...] = ()  # weights of features, and their variance in all
    _distributions: dict[str, Distribution] = field(default_factory=dict)

    @staticmethod
    def of(table: Table, names: Iterable[str]) -> "Draft":
        numbers = {column.name: column.numbers for column in table.columns}
        gaps = np.broadcast_to(np.nan, table.row_count)
        columns = {name: gaps if (own := numbers[name]) is None else own for name in names}
        return Draft(table, {name: Feature(name) for name in columns}, columns)

    @cached_property
    def numbers(self) -> Columns:
        """The features that are not a category's values."""
        return {name: own for name, own in self.columns.items() if self.features[name].level is None}

    @property
    def is_open(self) -> Mask:
        """Which rows are not set aside."""
        rows = np.ones(self.table.row_count, dtype=bool)
        rows[list(self.set_aside)] = False
        return rows

    @property
    def is_usable(self) -> Mask:
        """Which rows are neither set aside nor incomplete."""
        rows = self.is_open
        for values in self.columns.values():
            rows &= ~np.isnan(values)
        return rows

    def distribution(self, name: str) -> Distribution:
        """Found once, over the rows that are not set aside when it is first asked for."""
        if name not in self._distributions:
            values = np.delete(self.columns[name], list(self.set_aside)) if self.set_aside else self.columns[name]
            values = np.zeros(1) if np.isnan(values).all() else values
            self._distributions[name] = distribution_of(values, self.table.row_count, len(self.columns))
        return self._distributions[name]

    def estimates(self) -> Mask | None:
        """Which of the values (n, d) are estimates; None if none is."""
        if not self.estimated:
            return None
        none = np.zeros(self.table.row_count, dtype=bool)
        return np.array([self.estimated.get(name, none) for name in self.columns]).T

    def as_written(self) -> Floats:
        """The values (n, d), with NaN in place of each estimate."""
        values, estimates = stacked(self.columns), self.estimates()
        return values if estimates is None else np.where(estimates, np.nan, values)

    def missing(self) -> dict[str, int]:
        """How many values each of the table's columns lacked, if any."""
        counts = {
            feature.column: int(np.count_nonzero(np.isnan(self.columns[name]) | self.estimated.get(name, False)))
            for name, feature in self.features.items()
        }
        return {name: count for name, count in counts.items() if count}

    def with_values(self, columns: Columns) -> "Draft":
        return replace(self, columns={**self.columns, **columns})

    def setting_aside(self, findings: Iterable[Finding]) -> "Draft":
        """A row keeps the first reason that it got."""
        found = {row: finding for finding in reversed(list(findings)) for row in finding.rows}
        return replace(self, set_aside={**found, **self.set_aside})


class Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="step"):
    """A step of preparation. Its fields are what it has learned, and are its form in a saved file.

    Once learned, it applies unchanged to any other table.
    """

    options: ClassVar[tuple[Option, ...]] = ()
    picks_columns: ClassVar[bool] = False  # such steps come first
    rescales: ClassVar[bool] = False  # it has a `transform`, and is skipped for clustering in the original units

    @classmethod
    def learn(cls, draft: Draft, wishes: Wishes) -> tuple[Self | None, Sequence[Finding]]:
        """The step for this table, if there is anything to remember, and what it found."""
        raise NotImplementedError

    def clean(self, draft: Draft) -> Draft:
        """The draft with cells changed or rows set aside. It stays in the original units, as the means do."""
        return draft

    def transform(self, columns: Columns) -> Columns:
        """The features that it changes on the way to the points."""
        return {}

    def inverse(self, columns: Columns) -> Columns:
        """The same features on the way back."""
        return {}

    def smooth(self, columns: Columns, estimated: Mapping[str, Mask], draws: Callable[[str], Floats]) -> Columns:
        """Features, in original units, without the false valleys that this step makes. Only the verdict sees them.

        `draws` gives a uniform random number for each of a feature's values.
        """
        return {}

    def check(self, names: Sequence[str]) -> None:
        """Raise a ValueError if what was read from a file does not fit these features."""


def check_named(used: Iterable[str], names: Sequence[str]) -> None:
    if unknown := sorted({*used} - {*names}):
        raise ValueError(f"it names “{unknown[0]}”, which is none of its columns")


def stacked(columns: Columns) -> Floats:
    """The features as one array (n, d), which is laid out column by column."""
    return np.array(list(columns.values()), dtype=np.float64).T
