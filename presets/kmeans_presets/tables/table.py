"""A table that has been read: every cell as it was written, and the numbers found in it."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kmeans_core.support.arrays import Floats, Indices, blocks
from kmeans_core.support.language import series, tr
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.cells import plain_number
from kmeans_presets.tables.notes import Conversion, Note
from kmeans_presets.tables.sentences import DECIMAL_MARKS, SEPARATED, describe
from kmeans_presets.tables.wording import listed, name_words, quoted

# Many cells of one column, in UTF-8 with NUL between them. A Python string for each would take ten times the memory.
Block: TypeAlias = bytes
Bytes: TypeAlias = NDArray[np.uint8]


def pack(cells: Sequence[str]) -> Block:
    return "\0".join(cells).encode(errors="replace")


def unpack(block: Block) -> list[str]:
    return block.decode().split("\0")


def pack_spans(text: Bytes, starts: Indices, ends: Indices) -> tuple[Bytes, Indices]:
    """Return these spans of the text joined, with a NUL after each, and the length up to and including each NUL."""
    new_ends = (ends - starts + 1).cumsum()
    steps = np.ones(new_ends[-1], np.intp)  # from each byte to the next one wanted
    steps[0], steps[new_ends[:-1]] = starts[0], starts[1:] - ends[:-1]
    packed = text.take(steps.cumsum(out=steps))
    packed[new_ends - 1] = 0
    return packed, new_ends


def unpack_rows(packed: Sequence[Block], rows: Indices) -> list[str]:
    """Return the cells of these rows of a column, without decoding any other."""
    text = np.frombuffer(b"\0".join([b"", *packed, b""]), np.uint8)
    ends = np.flatnonzero(text == 0)  # each cell lies between two of these
    spans = (pack_spans(text, ends[rows[part]] + 1, ends[rows[part] + 1])[0] for part in blocks(len(rows), 16))
    return [cell for span in spans for cell in unpack(span[:-1].tobytes())]


class Record(NamedTuple):
    """A row of the file, before it is known to be a title, a header or data."""

    line: int  # where it begins, from 1
    cells: list[str]

    def is_filled(self) -> bool:
        return any(map(str.strip, self.cells))


def usual_width(rows: Iterable[list[str]]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=1)


class Grid(NamedTuple):
    """Many rows of one width, column by column."""

    lines: Indices
    columns: Sequence[Block]


class SheetRows(NamedTuple):
    """Many rows of a workbook, column by column. A number with no format is a float, and has no text yet."""

    lines: Indices
    columns: Sequence[Sequence[str | float]]

    def records(self) -> Iterator[Record]:
        """Yield the rows, each up to its last value."""
        for line, row in zip(self.lines.tolist(), zip(*self.columns, strict=True), strict=True):
            cells = [cell if isinstance(cell, str) else plain_number(cell) for cell in row]
            while not cells[-1]:
                cells.pop()
            yield Record(line, cells)


Batch: TypeAlias = list[Record] | Grid | SheetRows  # the next rows of a file, without the blank ones


def batched(records: Iterator[Record], size: int = 100) -> Iterator[Batch]:
    return iter(lambda: list(islice(records, size)), [])


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # unique in its table, and never blank
    heading: str | None  # as written; None if the table has no header
    blocks: tuple[Block, ...]
    numbers: Floats | None  # NaN where there is no number; None for a text or empty column
    missing: int  # blank cells, marks such as NA, and strays
    strays: int = 0  # cells that hold other text in a column of numbers
    unit: str = ""  # a currency, % or other unit written in the cells
    conversions: frozenset[Conversion] = frozenset()  # how those cells were read that are no plain numbers

    def cells(self) -> Iterator[str]:
        return chain.from_iterable(map(unpack, self.blocks))

    @property
    def nbytes(self) -> int:
        return sum(map(sys.getsizeof, self.blocks)) + (0 if self.numbers is None else self.numbers.nbytes)


@dataclass(frozen=True)
class Reading:
    """How the file was read, in the terms of ReadOptions. An option that did not apply is None."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: int = 0
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    transposed: bool = False

    def __str__(self) -> str:
        parts = (
            # Translators: an item of the list after "Read as:".
            self.sheet and tr("sheet {sheet}", sheet=quoted(self.sheet)),
            # Translators: an item of the list after "Read as:", such as "UTF-8 text".
            self.encoding and tr("{encoding} text", encoding=self.encoding.upper()),
            self.separator and tr(SEPARATED[self.separator]),
            self.decimal and tr(DECIMAL_MARKS[self.decimal]),
            tr("transposed, so that each column of the file counts as a line") if self.transposed else None,
            tr("column names on line {line}", line=self.header) if self.header else tr("no column names"),
        )
        return series(filter(None, parts))


class Source(NamedTuple):
    """An opened file."""

    batches: Iterator[Batch]
    reading: Reading
    notes: list[Note]  # complete only after the last batch is read


@dataclass(frozen=True, eq=False)
class Table:
    """A table that has been read. It is compared and hashed by identity."""

    columns: tuple[Column, ...]
    lines: Sequence[int]  # where each row begins in the file, from 1
    reading: Reading
    findings: tuple[Note, ...]  # what was left out or could not be read, and why

    @property
    def notes(self) -> tuple[str, ...]:
        """The findings in the reader's language."""
        return tuple(map(describe, self.findings))

    @property
    def row_count(self) -> int:
        return len(self.lines)

    def column(self, name: str) -> Column:
        """Return the column of that name, or else the only one that differs in case, spacing, quotes or a (unit)."""
        words = name_words(name)
        found = (
            [column for column in self.columns if column.name == name]
            or [column for column in self.columns if name_words(column.name) == words]
            or [column for column in self.columns if column.name.casefold().startswith(f"{' '.join(words)} (")]
        )
        if len(found) != 1:
            names = listed([quoted(column.name) for column in self.columns], most=20)
            raise Refusal(
                tr("There is no column {column}. The columns are {columns}.", column=quoted(name), columns=names)
            )
        return found[0]

    def preview(self, rows: int = 8, columns: int | None = None) -> list[tuple[str, ...]]:
        return list(islice(zip(*(column.cells() for column in self.columns[:columns]), strict=True), rows))

    @property
    def nbytes(self) -> int:
        """The memory that it holds."""
        return sys.getsizeof(self.lines) + sum(column.nbytes for column in self.columns)
