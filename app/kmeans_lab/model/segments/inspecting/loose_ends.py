"""Odd values that stand apart at the end of a column, and whether they are codes for a missing value."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_lab.model.segments.inspecting.relations import stand_apart

MOST_CODES = 3  # at one end, such as 97, 98 and 99
NEAR, FAR = 0.25, 2  # ranges of the other values
FEWEST_PLAIN, MOST_PLAIN = 4, 1 / 3  # rows, and their share, for a value that does not look like a code
MOST_COMPARED = 40  # columns

_CODE = re.compile(r"-?(9+(\.9+)?|9+[78]|8+|77+|66+)|-[1-9]")


@dataclass(frozen=True)
class LooseEnd:
    values: tuple[float, ...]
    is_code: bool
    is_doubtful: bool


@dataclass(frozen=True)
class _End:
    values: tuple[float, ...]
    rows: int
    gap: float  # in ranges of the other values
    has_sign_alone: bool  # negative, where all others are not or hardly are
    is_abrupt: bool  # it is no thin tail of the other values
    others: int  # how many other values the column has

    @property
    def is_plainly_odd(self) -> bool:
        """Whether it looks like a code, and not like the 8 and 9 of a scale on which opinions are divided."""
        return self.looks_like_a_code and (self.others > 3 or not 0 < self.values[0] <= 9)

    @property
    def looks_like_a_code(self) -> bool:
        return all(_CODE.fullmatch(f"{value:.15g}") for value in self.values)


def loose_ends(columns: Mapping[str, Floats]) -> dict[str, list[LooseEnd]]:
    """The loose ends of each column that has any.

    Rows that share an odd value and differ in other columns too are a group. If they look like any others, or the
    value turns up in many columns, it is a code.
    """
    ends = {name: found for name, numbers in columns.items() if (found := list(_ends(numbers)))}
    columns_with = Counter(value for own in ends.values() for end in own for value in end.values)

    far_out = {value for own in ends.values() for end in own if end.gap >= 1 for value in end.values}

    def without_ends(name: str) -> Floats:
        odd = [value for end in ends.get(name, ()) if end.is_plainly_odd for value in end.values]
        return np.where(np.isin(columns[name], odd), np.nan, columns[name]) if odd else columns[name]

    def judged(name: str, end: _End) -> LooseEnd | None:
        recurs, is_odd = max(map(columns_with.__getitem__, end.values)), end.looks_like_a_code
        if end.has_sign_alone and end.values[0] in far_out and (recurs > 1 or is_odd) and recurs + end.rows > 2:
            return LooseEnd(end.values, is_code=True, is_doubtful=False)
        if not _may_be_a_code(end, recurs, len(columns[name])):
            return None
        if end.is_plainly_odd and end.gap >= FAR and recurs > 2:
            return LooseEnd(end.values, is_code=True, is_doubtful=False)
        others = [without_ends(other) for other in islice(sorted(columns.keys() - {name}), MOST_COMPARED)]
        if stand_apart(np.isin(columns[name], end.values), others):
            return LooseEnd(end.values, is_code=False, is_doubtful=is_odd and end.has_sign_alone)
        # Zero is so often a true amount that it stays one, and a single column cannot show that a value is not.
        return LooseEnd(end.values, is_code=is_odd or (bool(others) and end.values != (0,)), is_doubtful=not is_odd)

    judgments = {name: [each for end in own if (each := judged(name, end))] for name, own in ends.items()}
    return {name: own for name, own in judgments.items() if own}


def _may_be_a_code(end: _End, recurs: int, rows: int) -> bool:
    if not end.looks_like_a_code:
        return FEWEST_PLAIN <= end.rows <= MOST_PLAIN * rows and end.gap >= (NEAR if end.has_sign_alone else 1)
    if end.rows == recurs == 1:
        return end.gap >= FAR and abs(end.values[0]) >= 99
    if 0 < end.values[0] <= 9:  # the tail of a small count has such values too
        return end.is_abrupt and (recurs > 1 or end.rows >= FEWEST_PLAIN or end.gap >= 1)
    return end.has_sign_alone or end.is_abrupt or end.gap >= 1


def _ends(numbers: Floats) -> Iterator[_End]:
    ordered = np.sort(numbers)
    ordered = ordered[: ordered.searchsorted(np.nan)]
    if len(ordered) < 8:
        return
    for sign, own in ((1, ordered), (-1, -ordered[::-1])):
        last = float(sign * own[-1])
        if own[-1] == own[-2] or _CODE.fullmatch(f"{last:.15g}") or (last.is_integer() and last < 0 <= sign * own[-2]):
            yield from _last_values(own, sign)


def _last_values(ordered: Floats, sign: int) -> Iterator[_End]:
    """The last few values, if an empty stretch lies before them. `sign` turns them back into the column's."""
    lasts = np.flatnonzero(np.append(ordered[1:] != ordered[:-1], True))
    values, counts = ordered[lasts], np.diff(lasts, prepend=-1)
    candidates = []
    for taken in range(1, min(MOST_CODES, len(values) - 2) + 1):
        rest, rows = values[:-taken], int(counts[-taken:].sum())
        stretch, edge = values[-taken] - rest[-1], int(counts[-taken - 1])
        end = _End(
            tuple(sorted((sign * values[-taken:] + 0.0).tolist())),
            rows,
            gap=float(stretch / (rest[-1] - rest[len(rest) // 10])),
            has_sign_alone=bool(sign < 0 < values[-taken] and rest[-1] < values[-taken] / 10 and values[-1] >= 1),
            is_abrupt=rows > max(2, edge) or edge >= max(5, len(ordered) / 20),
            others=len(rest),
        )
        is_apart = (end.gap >= NEAR or end.has_sign_alone) and stretch >= 2 * np.median(np.diff(rest[-100:]))
        are_prices = np.mean(sign * rest[-100:] % 10 == 9) > 0.5
        if is_apart and not are_prices and (end.looks_like_a_code or (taken == 1 and len(rest) > 2)):
            candidates.append(end)
    yield from sorted(candidates, key=lambda end: -end.gap)[:1]
