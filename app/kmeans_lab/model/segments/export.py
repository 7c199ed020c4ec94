"""The results as CSV files that a spreadsheet opens correctly."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain

from kmeans_core.support.arrays import Indices
from kmeans_core.support.progress import Progress, reporting
from kmeans_lab.model.segments.profiles import Segment
from kmeans_lab.model.segments.selection import Selection
from kmeans_presets.tables import Reading, Table
from kmeans_presets.tables.cells import is_currency, parse
from kmeans_presets.tables.table import Block, unpack
from kmeans_presets.tables.wording import distinct

_FORMULA = re.compile(r"\s*[-+=@＝＋－＠]\s*\S|[\t\r]")
_PLAIN = rb"[0-9]*[.,]?[0-9]+(?:[eE][-+]?[0-9]+)?"
# Finds the rare cell that needs a closer look: one that begins like a formula and is no plain number.
_SUSPECT = re.compile(rb"\0((?:[+=@\s\x1c-\x1f\xc2\xe1-\xe3\xef]|-(?!%b\0))[^\0]*)" % _PLAIN)


def export_rows(
    selection: Selection,
    labels: Indices,
    segments: Sequence[Segment],
    separator: str | None = None,
    progress: Progress = None,
) -> bytes:
    """Every row of the table, with its values as they were and then its segment's name, or why it was set aside."""
    marks = marks_of(selection.by_row(labels), _by_label(segments), selection.reasons)
    return marked_table(selection.table, marks, separator, progress)


def marks_of(labels: Indices, names: Sequence[str], reasons: Mapping[int, str]) -> list[str]:
    """For each row: its segment's name, the reason that it has none, or a blank."""
    marks = list(map([*names, ""].__getitem__, labels.tolist()))
    for row, why in reasons.items():
        marks[row] = why
    return marks


def marked_table(table: Table, marks: list[str], separator: str | None = None, progress: Progress = None) -> bytes:
    added = distinct([*(column.name for column in table.columns), "segment"])[-1]
    header = [column.name if column.heading is None else column.heading for column in table.columns]
    blocks = [reporting(column.blocks, None if at else progress) for at, column in enumerate(table.columns)]
    columns = [chain.from_iterable(map(_inert_cells, own)) for own in blocks]
    rows = zip(*columns, map(cache(inert), marks), strict=True)
    return as_csv([*header, added], rows, separator or _separator(table.reading))


def export_segments(selection: Selection, segments: Sequence[Segment], separator: str | None = None) -> bytes:
    """Return a CSV file with each segment's name, size, share, means in original units, and summary."""
    reading = selection.table.reading
    separator = separator or _separator(reading)
    mark = "," if reading.decimal == "comma" or separator == ";" else "."
    rows = (
        [
            segment.name,
            str(segment.size),
            *(f"{value:.15g}".replace(".", mark) for value in (segment.share, *segment.means)),
            segment.summary,
        ]
        for segment in segments
    )
    means = (f"mean {name}" for name in averaged_columns(selection))  # programs read headings, so they stay English
    header = ["segment", "rows", "share", *means, "what sets it apart"]
    return as_csv(header, (list(map(inert, row)) for row in rows), separator)


def averaged_columns(selection: Selection) -> list[str]:
    """Return each mean's column. A mean of 75 is marked (%) where a spreadsheet reads the rows' 75% as 0.75."""
    percents = {column.name for column in selection.table.columns if column.unit == "%" and "%" not in column.name}
    return [f"{name} (%)" if name in percents else name for name in selection.dataset.columns]


def _by_label(segments: Sequence[Segment]) -> list[str]:
    names = {segment.label: segment.name for segment in segments}
    return [names.get(label, "") for label in range(max(names) + 1)]


def _separator(reading: Reading) -> str:
    """Return the separator that Excel expects: a semicolon where the decimal mark is a comma."""
    return ";" if reading.decimal == "comma" or (reading.decimal is None and reading.separator == "semicolon") else ","


def as_csv(header: list[str], rows: Iterable[Sequence[str]], separator: str) -> bytes:
    """Return a CSV file. The cells of `rows` must have been through `inert`."""
    data = io.BytesIO()
    text = io.TextIOWrapper(data, "utf-8-sig", newline="")  # without the byte-order mark, Excel garbles accents
    csv.writer(text, delimiter=separator).writerows(chain([list(map(inert, header))], rows))
    text.flush()
    return data.getvalue()


def _inert_cells(block: Block) -> Iterable[str]:
    return unpack(_SUSPECT.sub(lambda found: b"\0" + inert(found[1].decode()).encode(), b"\0%b\0" % block)[1:-1])


def inert(cell: str) -> str:
    """Return the cell, with an apostrophe before it if a spreadsheet would run it as a formula."""
    if not _FORMULA.match(cell):
        return cell
    number = parse(cell)
    return cell if number and (number.unit in ("", "%") or is_currency(number.unit)) else f"'{cell}"
