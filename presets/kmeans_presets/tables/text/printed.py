"""A table as R or pandas prints it: lined up by blanks, which may also stand within a cell, as in Mazda RX4."""

import re
from itertools import pairwise
from statistics import mode

from kmeans_presets.tables.cells import parse
from kmeans_presets.tables.options import SEPARATORS
from kmeans_presets.tables.text.separators import split

# More than a console prints.
MOST_BYTES = 2_000_000
LONGEST_LINE = 20_000


def with_quotes(text: str, separator: str) -> str | None:
    """Return the text with each cell in quotation marks, or None if it is not aligned or does not need them."""
    lines = re.split(r"\r\n?|\n", text)
    length = mode([len(line) for line in lines if line.strip()] or [0])
    rows = [line for line in lines if len(line) == length]
    is_lined_up = 3 * len(rows) >= 2 * sum(map(bool, lines)) and 0 < length < LONGEST_LINE and "  " in text
    if not is_lined_up or '"' in text or "\t" in text:
        return None
    names, *widths = map(len, split(rows, separator))
    if set(widths) in ({names}, {names + 1}):
        return None
    # A column ends before a place that is blank in every row. Its name may reach far to the left of its values.
    filled = _filled(rows[1:])
    ends = [found.end() for found in re.finditer("x+", _filled(rows)) if "x" in filled[found.start() : found.end()]]
    cells = {row: [row[begin:end].strip() for begin, end in pairwise([0, *ends[:-1], length])] for row in rows}
    if len(ends) < 2 or any(" " in cell and all(map(parse, cell.split())) for row in cells.values() for cell in row):
        return None  # two columns touch somewhere
    quoted = {row: SEPARATORS[separator].join(f'"{cell}"' for cell in cells[row]) for row in rows}
    return "\n".join(quoted.get(line, line) for line in lines)


def _filled(rows: list[str]) -> str:
    """Return a string with x at each position where some row is not blank."""
    return "".join(" " if set(place) == {" "} else "x" for place in zip(*rows, strict=True))
