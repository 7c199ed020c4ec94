"""Which of the first records holds the column names, if any does."""

from collections.abc import Sequence
from itertools import pairwise

from kmeans_core.support.language import tr
from kmeans_presets.tables.cells import is_currency, is_missing
from kmeans_presets.tables.layout.number_columns import NumberColumns
from kmeans_presets.tables.options import AmbiguousTable, Answer
from kmeans_presets.tables.table import Record
from kmeans_presets.tables.wording import quoted

YEARS = range(1800, 2101)


def find_header(head: Sequence[Record], full: list[int], first: int, numeric: NumberColumns) -> int | None:
    """Return the header's index in `head`, or None. Records at `full` have the table's width; data begin at `first`."""
    if not numeric:
        return full[0] if full else 0
    wordy = [at for at in full if at < first and numeric.words(head[at]) and not numeric.is_data(head[at])]
    best = _most_varied(head, wordy)
    if first == len(head):
        return best
    if best is None and numeric == (0,) and not head[full[0]].cells[0].strip():
        return full[0]  # the corner over the row numbers of a table of words
    if best is None:
        top = next(at for at in full if numeric.is_data(head[at]))
        return top if _numbers_are_names(head[top], head[top + 1 :], numeric) else None
    names = head[best].cells
    may_be_title = _variety(names) < _variety(head[first].cells) or not numeric.are_named_by(names)
    return first if may_be_title and _names_years(head[first], head[first + 1 :], numeric) else best


def _most_varied(head: Sequence[Record], candidates: list[int]) -> int | None:
    """Return the candidate with the most distinct cells. On a tie, prefer the first row after the last blank line."""
    best = None
    for at in candidates:
        more = 1 if best is None else _variety(head[at].cells) - _variety(head[best].cells)
        apart = head[at].line > head[at - 1].line + 1 or head[at - 1].cells[0].startswith("#")
        if more > 0 or (more == 0 and apart):
            best = at
    return best


def _variety(cells: list[str]) -> int:
    return len({cell for cell in cells[1:] if not is_missing(cell)})


def _numbers_are_names(record: Record, below: Sequence[Record], numeric: NumberColumns) -> bool:
    """Return whether a first row of numbers, such as years, names the columns. Raise AmbiguousTable if in doubt."""
    values, others, worded = numeric.values(record), numeric.values(*below), numeric.words(record)
    no_corner = not record.cells[0].strip() and all(cells[0].strip() for _, cells in below)
    is_series = _is_series(values) and not (below and _is_series(numeric.values(below[0])))
    counts_up = values[:2] == [0, 1] and _is_series([-1, *values])  # as pandas names columns
    among_fractions = counts_up and not all(value.is_integer() for value in others)
    if (
        (no_corner and (is_series or counts_up))
        or (worded and _is_series(values))
        or (among_fractions and len(values) > 2)
        or _has_other_units(record, below, numeric)
        or _names_years(record, below, numeric)
    ):
        return True
    lone_year = len(values) == 1 and values[0] in YEARS and others and not any(1000 < value < 4000 for value in others)
    if not (
        worded or among_fractions or (is_series and len(values) > 3) or lone_year or (no_corner and 0 not in numeric)
    ):
        return False
    value = ", ".join(record.cells)
    question = tr(
        "Line {line}, {text}, could be column names or data. Which is it?", line=record.line, text=quoted(value)
    )
    answers = [Answer(record.line, tr("Column names")), Answer(0, tr("Data"))]
    raise AmbiguousTable(question, "header", answers, record.line, value)


def _is_series(values: list[float]) -> bool:
    """Return whether there are three or more values, in equal steps."""
    steps = {round(after - before, 9) for before, after in pairwise(values)}
    return len(values) > 2 and len(steps) == 1 and steps != {0}


def _has_other_units(record: Record, below: Sequence[Record], numeric: NumberColumns) -> bool:
    """Return whether the record has units, as in 100m or 25%, while the numbers below it have none."""
    return numeric.units(below[:5]) == {""} and all(unit and not is_currency(unit) for unit in numeric.units([record]))


def _names_years(record: Record, below: Sequence[Record], numeric: NumberColumns) -> bool:
    """Return whether the record holds years in order, perhaps repeated, above values that are not years."""
    values = numeric.values(record)
    run = list(dict.fromkeys(values))
    in_order = len(run) > 1 and sorted(run) in (run, run[::-1]) and values == run * (len(values) // len(run))
    return in_order and _are_years(values) and not _are_years(numeric.values(*below[:5]))


def _are_years(values: list[float]) -> bool:
    return all(value in YEARS for value in values)
