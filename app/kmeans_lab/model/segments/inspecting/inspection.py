"""A look over a whole table, before anything is chosen: what each column is, and which rows are sums."""

import re
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from kmeans_core.support.arrays import Indices
from kmeans_lab.model.segments.inspecting import wild
from kmeans_lab.model.segments.inspecting.categories import categories
from kmeans_lab.model.segments.inspecting.columns import objections, words_of
from kmeans_lab.model.segments.inspecting.distribution import Distribution, distribution_of
from kmeans_lab.model.segments.inspecting.gaps import FEWEST_ROWS, too_sparse
from kmeans_lab.model.segments.inspecting.longitudes import unwrapped, wrap_point
from kmeans_lab.model.segments.inspecting.totals import closing_rows, total_rows
from kmeans_presets.tables import Table

_COORDINATES = (re.compile(r"\b(lat|latitude)\b"), 90), (re.compile(r"\b(lon|long|lng|longitude)\b"), 360)


@dataclass(frozen=True, eq=False)
class Inspection:
    unsuited: dict[str, str]  # the columns that hold nothing to cluster on, and why
    sparse: dict[bool, dict[str, str]]  # others that have too many gaps, by whether gaps are filled
    may_fill: bool  # by default
    distributions: dict[str, Distribution]  # of each column that has a number
    totals: Indices
    places: tuple[tuple[str, str], ...]  # each latitude with its longitude
    wraps: dict[str, float]  # of longitudes that cross the 180th meridian; their distributions are of unwrapped values

    def left_out(self, fill: bool | None = None) -> dict[str, str]:
        """The columns that are not clustered by default, and why."""
        return self.unsuited | self.sparse[self.may_fill if fill is None else fill]

    def suggests_log(self, name: str) -> bool:
        found = self.distributions.get(name)
        return found is not None and found.skewed and not any(name in pair for pair in self.places)


_INSPECTED: WeakKeyDictionary[Table, dict[bool, Inspection]] = WeakKeyDictionary()


def inspect(table: Table, careful: bool = True) -> Inspection:
    """Made once for each table. Unless `careful`, it finds no categories or places, and only a closing total."""
    made = _INSPECTED.setdefault(table, {})
    if careful not in made:
        made[careful] = _inspect(table, careful)
    return made[careful]


def left_out(table: Table, careful: bool = True, fill: bool | None = None) -> dict[str, str]:
    """Each column that is left out by default, and why."""
    return inspect(table, careful).left_out(fill)


def _inspect(table: Table, careful: bool) -> Inspection:
    reasons = objections(table, careful)
    numeric = {column.name: column.numbers for column in table.columns if column.numbers is not None}
    usable = [name for name in numeric if name not in reasons]
    with np.errstate(all="ignore"):  # a value too large to square is refused later, unless it is set aside
        sums = total_rows(numeric[name] for name in (usable if careful else ()))
        totals = np.union1d(sums, closing_rows(table)).astype(np.intp)
        widths = wild.strictness(table.row_count, len(usable))
        parts = ((name, np.delete(numbers, totals) if len(totals) else numbers) for name, numbers in numeric.items())
        found = {name: distribution_of(numbers, widths) for name, numbers in parts if not np.isnan(numbers).all()}
    reasons |= {name: "constant" for name in usable if name not in found or found[name].levels == 1}
    if careful:
        columns = (column for column in table.columns if column.name in found and column.name not in reasons)
        reasons |= categories({column: found[column.name] for column in columns})
    places = _places(table, found) if careful else ()
    wraps = {name: below for _, name in places if (below := wrap_point(np.delete(numeric[name], totals))) is not None}
    with np.errstate(all="ignore"):
        for name, below in wraps.items():
            found[name] = distribution_of(unwrapped(np.delete(numeric[name], totals), below), widths)
    suited = {name: numeric[name] for name in usable if name not in reasons}
    codes = {name: each.codes for name, each in found.items() if careful}
    sparse = {False: too_sparse(suited, codes, fills=False)}
    sparse[True] = sparse[False] and too_sparse(suited, codes, fills=True)
    return Inspection(reasons, sparse, careful and table.row_count >= FEWEST_ROWS, found, totals, places, wraps)


def _places(table: Table, found: dict[str, Distribution]) -> tuple[tuple[str, str], ...]:
    words = {column.name: words_of(column) for column in table.columns if column.name in found}
    latitudes, longitudes = (
        [name for name in words if pattern.search(words[name]) and abs(found[name].top) <= most]
        for pattern, most in _COORDINATES
    )
    return tuple(zip(latitudes, longitudes, strict=False))
