"""Which of a table's columns names its rows best."""

import re
from enum import IntEnum, auto
from itertools import islice
from statistics import median
from typing import NamedTuple

from kmeans_lab.model.segments.inspecting.columns import IDENTIFIER, TEXT, unsuited, words_of
from kmeans_lab.model.segments.inspecting.memory import per_table
from kmeans_presets.tables import Column, Table
from kmeans_presets.tables.cells import is_missing

LOOKED_AT, STUDIED = 10_000, 200  # rows, and different values among them
# A column that repeats fewer different values is a category: with a heading such as Country, and with any other.
FEWEST_IF_HEADED, FEWEST_REPEATED = 8, 31
SHORT_NAME, LONGEST_NAME = 30, 60  # characters, in the median; longer text is prose

_NAME = re.compile(r"(.* )?(\w*name|title|nom|nombre)")
_NAMED_THING = re.compile(
    r"(country|nation|state|province|county|city|town|company|customer|player|team|school|product|item|model|entity)"
    r"( (of|or) .*| region)?"
)
_PART_OF_NAME = re.compile(r"(first|given|middle|file|user) ?name")
_ROW_NUMBER = re.compile(r"|index|idx|rows?|rownames|obs|unnamed 0")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_MOMENT = re.compile(
    rf"(\w+,? )?(\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|\d\d?:\d\d|\d\d?[- ]{_MONTH}[- ,]+\d\d|{_MONTH} \d\d?,? \d\d).*",
    re.IGNORECASE,
)
_BETWEEN_ITEMS = re.compile(r"\s*[|;,/]\s*")


class Kind(IntEnum):
    """The kinds of column that can name a row, from the worst to the best."""

    ROW_NUMBER = auto()
    REPEATED_NAME = auto()  # such as the country, in a table with a row for each country and year
    NUMBER = auto()
    CODE = auto()  # text with digits, such as C10001
    NAME = auto()


class _Merit(NamedTuple):
    """Columns are compared by these, in this order."""

    kind: Kind
    heading: int  # 2 if the heading says "name" or the like, and 1 if it is a thing that has one
    is_short: bool
    different: float  # the share of rows that bring a new value, to one decimal
    is_spelled_out: bool  # "France", and not "FRA"


def name_column(table: Table) -> Column | None:
    """Return the column that names the rows best, if any does. Dates, lists and prose never do."""
    return _found(table)[0]


def names_repeat(table: Table) -> bool:
    """Return whether most rows share their name with others, so that a name alone does not say which row is meant."""
    return _found(table)[1]


@per_table
def _found(table: Table) -> tuple[Column | None, bool]:
    reasons = unsuited(table)
    columns = (each for each in table.columns if reasons.get(each.name) in (TEXT, IDENTIFIER))
    merits = {each: merit for each in sorted(columns, key=lambda each: each.name) if (merit := _merit(each))}
    best = max(merits, key=merits.__getitem__, default=None)
    return best, best is not None and merits[best].kind is Kind.REPEATED_NAME


def _merit(column: Column) -> _Merit | None:
    cells, words = list(islice(column.cells(), LOOKED_AT)), words_of(column)
    values = sorted(cell for cell in set(map(str.strip, cells)) if not is_missing(cell))
    different, some = len(values) / len(cells), values[:: 1 + len(values) // STUDIED]
    heading = 2 if _NAME.fullmatch(words) and not _PART_OF_NAME.fullmatch(words) else 0
    heading = heading or int(bool(_NAMED_THING.fullmatch(words)))
    if column.numbers is not None:
        kind = Kind.ROW_NUMBER if _ROW_NUMBER.fullmatch(words) else Kind.NUMBER
        return _Merit(kind, heading, True, round(different, 1), False) if different > 0.5 else None
    if not some or _most([bool(_MOMENT.fullmatch(value)) for value in some]):
        return None
    length = median(map(len, some))
    if not heading and (_are_lists(some) or length > LONGEST_NAME):
        return None
    if different > 0.5:
        is_code = not heading and _most([" " not in value and bool(re.search(r"[\d@]|://", value)) for value in some])
        kind = Kind.CODE if is_code else Kind.NAME
    elif len(values) >= (FEWEST_IF_HEADED if heading else FEWEST_REPEATED) and 2 * column.missing < len(cells):
        kind = Kind.REPEATED_NAME
    else:
        return None
    return _Merit(
        kind, heading, length <= SHORT_NAME, round(different, 1), not _most([value.isupper() for value in some])
    )


def _are_lists(values: list[str]) -> bool:
    """Return whether these are lists of varying length from a few items, as genres are and "Smith, Ann" is not."""
    lists = [_BETWEEN_ITEMS.split(value.strip("[]")) for value in values]
    items = [item for own in lists for item in own]
    return _most([len(own) > 1 for own in lists]) and len(set(map(len, lists))) > 1 and 2 * len(set(items)) < len(items)


def _most(flags: list[bool]) -> bool:
    return 2 * sum(flags) > len(flags)
