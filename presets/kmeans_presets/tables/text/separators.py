"""Splitting lines into cells, and finding what separates them."""

import csv
import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING

from kmeans_core.support.language import tr, trn
from kmeans_presets.tables.cells import is_text, parse
from kmeans_presets.tables.options import SEPARATORS, AmbiguousTable, Answer
from kmeans_presets.tables.table import usual_width
from kmeans_presets.tables.wording import quoted

if TYPE_CHECKING:
    from _csv import Reader

HINT = re.compile(r'"?sep=([\t;,|])"?\s*', re.IGNORECASE)  # Excel's first line
LOOKED_AT_CELLS = 12  # at each end of a line
_CANDIDATES = ("tab", "semicolon", "bar", "comma", "blanks", "tabs")  # the rarer in words and numbers, the earlier
_TO_SHAPE = str.maketrans("0123456789", "1" * 10)
_GAP = re.compile(r"[\t ]{2,}")
_QUOTED = re.compile(r'"[^"]*"')
_PUNCTUATED = re.compile(r"[;|]|\D,|,\D|\S\t\S")


def split(lines: Iterable[str], separator: str, strict: bool = False) -> "Reader":
    if separator == "blanks":
        lines = (_unpadded(line.replace("\t", " ")) for line in lines)
    elif separator == "tabs":
        lines = (_GAP.sub("\t", _unpadded(line)) for line in lines)
    return csv.reader(lines, delimiter=SEPARATORS[separator], skipinitialspace=True, strict=strict)


def _unpadded(line: str) -> str:
    """Return the line without surrounding blanks. The line break stays, since it may be within a quoted cell."""
    return line.strip() + line[len(line.rstrip("\r\n")) :]


def find_separator(lines: list[str]) -> str:
    """Return the name of the separator that makes the best table of a file's first lines."""
    sample = [line for line in lines if line.strip()]
    if sample and (hint := HINT.fullmatch(sample[0])):
        return next(name for name in _CANDIDATES if SEPARATORS[name] == hint[1])
    shapes = [line.translate(_TO_SHAPE) for line in sample]  # few enough to examine each once
    is_number = cache(lambda cell: parse(cell) is not None)
    best = max(_CANDIDATES, key=lambda name: _score(shapes, name, is_number))
    return "none" if usual_width(_trial(sample, best)) == 1 or _is_one_column(lines, sample, best) else best


def _trial(sample: list[str], separator: str) -> list[list[str]]:
    try:
        return list(split(sample, separator))
    except csv.Error:
        return []


def _score(sample: list[str], separator: str, is_number: Callable[[str], bool]) -> float:
    """Return a score that rises with separate numbers, rows of equal width, and a name for each column."""
    rows = _trial(sample, separator)
    if max(map(len, rows), default=0) < 2:
        return 0
    ends = [row if len(row) < 2 * LOOKED_AT_CELLS else row[:LOOKED_AT_CELLS] + row[-LOOKED_AT_CELLS:] for row in rows]
    found = [[is_number(cell) for cell in row if cell] for row in ends]
    numbered = [at for at, row in enumerate(found) if len(rows[at]) > 1 and any(row)]
    data = [rows[at] for at in numbered] or rows
    if (width := usual_width(data)) < 2:
        return 0
    free = 2 * len(numbered) / len(rows) + sum(map(sum, found)) / (sum(map(len, found)) or 1) / 2
    run_together = sum(any(_runs_together(cell, is_number) for cell in row if not is_number(cell)) for row in ends)
    whole = 1 - run_together / len(rows)
    even = sum(len(row) == width for row in data) / len(data)
    first = next((at for at, row in enumerate(rows) if len(row) == width and at in numbered), 1)
    named = first > 0 and first - 1 not in numbered and len(rows[first - 1]) >= max(2, width - 1)
    if separator == "blanks":  # where there is punctuation, blanks are those between words
        punctuated = [bool(_PUNCTUATED.search(_QUOTED.sub("x", line))) for line in sample]
        named = named and not punctuated[first - 1]
        if not numbered and not (named and even == 1):
            return 0
        whole -= sum(punctuated) / len(sample)
    return free + whole + even + named


def _runs_together(cell: str, is_number: Callable[[str], bool]) -> bool:
    """Return whether another separator would find numbers in a cell that is not one."""
    parts, words = re.split(r"[,;|\t]", cell, maxsplit=4), cell.split(maxsplit=4)
    return any(map(is_number, parts)) or (len(words) > 1 and all(map(is_number, words)))


def _is_one_column(lines: list[str], sample: list[str], separator: str) -> bool:
    """Return whether lines such as 1,5 or 12 500, which the separator would cut in two, are single numbers."""
    first = next((index for index, line in enumerate(sample) if parse(line)), len(sample))
    body = sample[first:]
    if separator not in ("comma", "blanks") or first > len(body) or any(map(is_text, body)):
        return False
    if any(len(row) > 1 and any(map(parse, row)) for row in _trial(sample[:first], separator)):
        return False
    rows = _trial(body, separator)
    if first:
        return len(_trial(sample[first - 1 : first], separator)[0]) < usual_width(rows)
    if len(set(map(len, rows))) > 1:
        return True
    line, value = lines.index(sample[0]) + 1, sample[0].strip()
    width = len(rows[0])
    question = tr(
        "On line {line}, {text} could be one number or {n}. Which is it?", line=line, text=quoted(value), n=width
    )
    answers = [Answer(separator, trn("{n:,} column", "{n:,} columns", width)), Answer("none", tr("One column"))]
    raise AmbiguousTable(question, "separator", answers, line, value)
