"""Where the table lies among a file's records: titles above it, its header, and footnotes below."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, tee
from statistics import median

from kmeans_core.support.language import tr
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.cells import is_text, parse
from kmeans_presets.tables.layout.header import find_header
from kmeans_presets.tables.layout.names import has_row_names, joined, names_groups
from kmeans_presets.tables.layout.number_columns import LOOKED_AT_COLUMNS, NumberColumns
from kmeans_presets.tables.limits import check_shape
from kmeans_presets.tables.notes import LinesLeftOut, Note, Place
from kmeans_presets.tables.table import Record, usual_width

LOOKED_AT_CELLS = 4_000
_FOOTNOTE = re.compile(r"\s*(#\s|\*|```|(sources?|notes?|quelle)\s*:|\(\d+ rows)", re.I)


@dataclass(frozen=True)
class Layout:
    header: Record | None
    start: int  # the index of the first record of data
    width: int
    numeric: NumberColumns
    notes: tuple[Note, ...]


def find_layout(records: Sequence[Record], header_line: int | None, separator: str | None) -> Layout:
    """Return the layout that the first non-blank records show. A workbook has no `separator`."""
    widest = max(len(cells) for _, cells in records)
    check_shape(0, widest)
    enough = max(20, LOOKED_AT_CELLS // min(widest, LOOKED_AT_COLUMNS), 2 * (header_line or 0))
    head = _Head(records[:enough], separator)
    at = head.guess_header() if header_line is None else head.index_of(header_line)
    return head.without_header(header_line == 0) if at is None else head.with_header(at, header_line is None)


class _Head:
    """The first records. Their second half is taken to be data, and shows what the table's rows look like."""

    def __init__(self, records: Sequence[Record], separator: str | None) -> None:
        body = [cells for _, cells in records[len(records) // 2 :]]
        width = usual_width([row for row in body if any(map(parse, row))] or body) if separator else max(map(len, body))
        if separator == "blanks":  # a title has as many cells as words
            least = width - has_row_names([cells for cells in body if len(cells) == width], separator)
            records = [Record(line, row[1:] if row[0] == "#" and row[width:] else row) for line, row in records]
            self.full = [at for at, (_, cells) in enumerate(records) if least <= len(cells) <= width]
        else:
            filled = median(map(_filled, body))
            self.full = [at for at, (_, cells) in enumerate(records) if 2 * _breadth(cells) > filled]
        self.records, self.separator, self.width = records, separator, width
        self.numeric = NumberColumns.among(body, width)
        # The data begin with two rows of numbers together, or else with any such row.
        data, again = tee(at for at in self.full if self.numeric.is_data(records[at]))
        self.first = next((at for at, after in pairwise(data) if after == at + 1), next(again, len(records)))

    def guess_header(self) -> int | None:
        records, first = self.records, self.first
        at = find_header(records, self.full, first, self.numeric)
        if at is None and self.separator != "blanks" and first < len(records) and self._adjoins_above(first):
            return first - 1 if self.numeric.words(records[first - 1]) > 1 else None  # too few names are still names
        return at

    def index_of(self, line: int) -> int | None:
        at = next((at for at, record in enumerate(self.records) if record.line == line), None)
        if line and at is None:
            raise Refusal(tr("Line {line} cannot be the header: it is blank, or too far down.", line=line))
        return at

    def without_header(self, may_hold_names: bool) -> Layout:
        """Return the layout with no header. If the table will be transposed, its first row may still hold names."""
        start = next((at for at, (_, cells) in enumerate(self.records) if at in self.full or parse(cells[0])), 0)
        cells = self.records[start].cells
        if may_hold_names and self._lacks_corner(cells, start + 1) and all(map(is_text, self.numeric.cells(cells))):
            cells.insert(0, "")
        return Layout(None, start, self.width, self.numeric, left_out(self.records[:start], Place.ABOVE_TABLE))

    def with_header(self, at: int, is_guessed: bool) -> Layout:
        """Return the layout with its header at `at`. The row above or below may complete the names."""
        records, numeric, (line, names) = self.records, self.numeric, self.records[at]
        top, bottom, start = at, at + 1, at + 1
        while start < min(self.first, len(records) - 1) and numeric.is_subheader(records[start]):
            start += 1
        if self._lacks_corner(names, start):
            names = ["", *names]
        if self._adjoins_above(at) and names_groups(records[at - 1].cells, names, numeric):
            top, names = at - 1, joined(records[at - 1].cells, names, numeric)
        if bottom < start and (is_guessed or not numeric.are_named_by(names)):
            bottom, names = bottom + 1, joined(names, records[bottom].cells, numeric)
        width = len(names) if self.separator else max(self.width, len(names))
        notes = left_out(records[:top], Place.ABOVE_TABLE) + left_out(records[bottom:start], Place.UNDER_HEADER)
        return Layout(Record(line, names), start, width, numeric, notes)

    def _adjoins_above(self, at: int) -> bool:
        return at > 0 and self.records[at - 1].line + 1 == self.records[at].line

    def _lacks_corner(self, names: list[str], start: int) -> bool:
        """Return whether the names are one short because the rows from `start` begin with names of their own."""
        rows = [cells for _, cells in self.records[start:] if len(cells) == self.width]
        return bool(self.separator) and len(names) == self.width - 1 and has_row_names(rows, self.separator)


def find_end(tail: Sequence[Record], layout: Layout) -> int:
    """Return how many of the last records are data, and not footnotes."""
    end = len(tail)
    for index in range(len(tail) - 1, 0, -1):
        line, cells = tail[index]
        first = next(cell.strip() for cell in cells if cell.strip())
        has_numbers = any(map(parse, layout.numeric.cells(cells)))
        is_note = _FOOTNOTE.match(first) and (not has_numbers or len(cells) != layout.width or 0 in layout.numeric)
        if is_note:
            end = index
        elif has_numbers or not layout.numeric:
            break
        elif is_text(first) and _filled(cells) == 1 and line > tail[index - 1].line + 1:
            end = index
    return end


def left_out(records: Sequence[Record], place: Place) -> tuple[Note, ...]:
    """Return a note that these records were left out, or no note if there are none."""
    if not records:
        return ()
    line, cells = records[0]
    return (LinesLeftOut(place, len(records), line, " ".join(cells)),)


def _filled(cells: list[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def _breadth(cells: list[str]) -> int:
    """Return how many cells are filled. The blank corner of a two-column header counts as filled."""
    return _filled(cells) + (not cells[0].strip() and len(cells) == 2)
