"""Collecting a file's rows into compact columns."""

import math
from array import array
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any, NamedTuple

import numpy as np

from kmeans_core.support.arrays import Floats
from kmeans_core.support.language import tr, trn
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.cells import Typed, number_texts, plain_number, typed
from kmeans_presets.tables.layout import find_end, find_layout, left_out
from kmeans_presets.tables.limits import check_shape
from kmeans_presets.tables.notes import Note, Place
from kmeans_presets.tables.options import AmbiguousTable, Answer
from kmeans_presets.tables.table import Batch, Block, Grid, Record, SheetRows, batched, pack, unpack
from kmeans_presets.tables.wording import quoted

HEAD_RECORDS = 120  # in which the header is looked for
HEAD_CELLS = 500_000


class Cells:
    """One column. A workbook's numbers are kept beside the text that shows them, and are never read from it."""

    def __init__(self, is_workbook: bool) -> None:
        self.is_workbook = is_workbook
        self.blocks: list[Block] = []
        self.text_blocks = [] if is_workbook else self.blocks  # the same, with a blank for each typed number
        self.values: list[Floats] = []  # the typed numbers, with NaN for each text
        self.units: Counter[str] = Counter()  # of the typed numbers

    def add(self, cells: Sequence[Any]) -> None:
        """Add texts. Those of a workbook may be Typed, and a number with no format may be a float."""
        if not self.is_workbook:
            self.blocks.append(pack(cells))
            return
        kinds = set(map(type, cells))
        if kinds == {float}:  # the usual case, with no Python for each cell
            shown, texts = number_texts(cells), bytes(len(cells) - 1)
            values, units = cells, Counter({"": len(cells)})
        elif kinds == {str}:
            shown = texts = pack(cells)
            values, units = [math.nan] * len(cells), Counter()
        else:
            cells = [cell if isinstance(cell, str) else plain_number(cell) for cell in cells]
            shown, texts = pack(cells), pack(["" if isinstance(cell, Typed) else cell for cell in cells])
            values = [cell.value if isinstance(cell, Typed) else math.nan for cell in cells]
            units = Counter(cell.unit for cell in cells if isinstance(cell, Typed))
        self.blocks.append(shown)
        self.text_blocks.append(texts)
        self.values.append(np.array(values, float))
        self.units.update(units)

    def texts(self) -> Iterator[str]:
        return chain.from_iterable(map(unpack, self.text_blocks))

    def __iter__(self) -> Iterator[str]:
        shown = chain.from_iterable(map(unpack, self.blocks))
        if not self.units:
            return shown
        cells = zip(shown, np.concatenate(self.values).tolist(), strict=True)
        return (text if math.isnan(value) else typed(text, value, "%" * text.endswith("%")) for text, value in cells)


class Body(NamedTuple):
    header: Record | None
    columns: list[Cells]
    lines: Sequence[int]
    notes: tuple[Note, ...]


def gather(batches: Iterator[Batch], header_line: int | None, separator: str | None, is_workbook: bool) -> Body:
    """Return the header and columns of the table in these rows. `separator` is None unless they are lines of text."""
    head: list[Record] = []
    for batch in batches:
        head += _records(batch)
        if len(head) >= HEAD_RECORDS or sum(len(cells) for _, cells in head) > HEAD_CELLS:
            break
    if not head:
        raise Refusal(tr("The table is empty."))
    layout = find_layout(head[:HEAD_RECORDS], header_line, separator)
    columns = [Cells(is_workbook) for _ in range(layout.width)]
    lines, heights = array("i"), list[int]()

    def add(new_lines: Sequence[int], found: Iterator[Sequence[str | float]], width: int) -> None:
        check_shape(len(lines) + len(new_lines), width)
        while len(columns) < width:  # a sheet's rows end at their last value, so a column may first show far down
            columns.append(Cells(is_workbook))
            for height in heights:
                columns[-1].add([""] * height)
        for column in columns:
            column.add(next(found, ()) or [""] * len(new_lines))
        lines.extend(new_lines)
        heights.append(len(new_lines))

    def keep(batch: Batch) -> None:
        if isinstance(batch, Grid) and len(batch.columns) == layout.width:
            check_shape(len(lines) + len(batch.lines), layout.width)
            lines.frombytes(batch.lines.astype(np.intc).tobytes())
            for column, block in zip(columns, batch.columns, strict=True):
                column.blocks.append(block)
        elif isinstance(batch, SheetRows):
            add(batch.lines.tolist(), iter(batch.columns), max(len(columns), len(batch.columns)))
        elif records := [record for record in _records(batch) if _fits(record, layout.width, separator)]:
            width = layout.width if separator else max(len(columns), *(len(cells) for _, cells in records))
            add([line for line, _ in records], zip_longest(*(cells for _, cells in records), fillvalue=""), width)

    waiting: deque[Batch] = deque([head[layout.start :]])
    for batch in filter(None, batches):
        waiting.append(batch)
        if len(waiting) > 2:
            keep(waiting.popleft())
    tail = _records(waiting.pop())
    if waiting and len(tail) < HEAD_RECORDS:
        tail = _records(waiting.pop()) + tail
    for batch in waiting:
        keep(batch)
    end = find_end(tail, layout)
    keep(tail[:end])
    if not lines:
        raise Refusal(tr("The table has column names but no rows."))
    return Body(layout.header, columns, lines, layout.notes + left_out(tail[end:], Place.BELOW_TABLE))


def transposed(body: Body) -> Iterator[Batch]:
    records = (Record(place, list(cells)) for place, cells in enumerate(body.columns, 1))
    return batched(filter(Record.is_filled, records))


def _records(batch: Batch) -> list[Record]:
    if isinstance(batch, Grid):
        return list(map(Record, batch.lines.tolist(), map(list, zip(*map(unpack, batch.columns), strict=True))))
    return list(batch.records()) if isinstance(batch, SheetRows) else batch


def _fits(record: Record, width: int, separator: str | None) -> bool:
    """Return whether the record is a row, and not a comment. Refuse a row whose values may have shifted."""
    line, cells = record
    if len(cells) == width or not separator:
        return True
    if cells[0].partition(" ")[0] == "#":
        return False
    if not "".join(cells[width:]).strip() and (len(cells) > width or separator not in ("blanks", "tabs")):
        return True
    value = " | ".join(cells[:50])
    problem = trn(
        "Line {line} has {n:,} value where the table has {width}: {text}.",
        "Line {line} has {n:,} values where the table has {width}: {text}.",
        len(cells),
        line=line,
        width=width,
        text=quoted(value),
    )
    if separator == "tab" and len(list(filter(None, cells))) == width:
        answers = [Answer("tabs", tr("Yes: several tabs count as one"))]
        question = tr("Do the tabs only line up the columns?")
        raise AmbiguousTable(f"{problem} {question}", "separator", answers, line, value)
    if len(cells) < width:
        raise Refusal(problem + " " + tr("Write NA for a missing value."))
    raise Refusal(problem + " " + tr("Put quotes around a value with a separator in it."))
