"""OpenDocument's .ods: each sheet's shape, formats, errors, hidden rows and unsaved formulas."""

import datetime
import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby, pairwise
from operator import itemgetter
from zipfile import ZipFile

import numpy as np
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from kmeans_core.support.arrays import Indices
from kmeans_presets.tables.cells import is_missing
from kmeans_presets.tables.limits import check_shape
from kmeans_presets.tables.workbooks import values
from kmeans_presets.tables.workbooks.formats import Format, padded, percentage
from kmeans_presets.tables.workbooks.markup import Markup, parents, wholes
from kmeans_presets.tables.workbooks.sheet import Content, Sheet

_FRAME = {"mimetype": b"application/vnd.oasis.opendocument.spreadsheet"}
_MANIFEST = "META-INF/manifest.xml"  # which says whether there is a password
_PARAGRAPH = "<text:p>"
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_ERROR = re.compile(r"#[^\W\d_][\w/]*[!?]?|[^\W\d_]+: ?[57]\d\d")  # #DIV/0!, #NV or Err:502, in any language


def sheets(archive: ZipFile) -> dict[str, Sheet]:
    """Return the sheets by name. They are all in one file, so all are read at once."""
    xml, details = _examined(archive.read("content.xml"))
    book = values.opened(_FRAME | {_MANIFEST: archive.read(_MANIFEST), "content.xml": xml})
    return {
        sheet.name: Sheet(sheet.visible == SheetVisibleEnum.Visible, partial(_content, book, sheet.name, *found))
        for sheet, found in zip(book.sheets_metadata, details, strict=True)
    }


# The format writes equal rows or cells once, with a count. So a formatted cell has a range of lines and one of columns.
_Spanning = tuple[range, range, Format]


def _content(
    book: CalamineWorkbook, name: str, formatted: list[_Spanning], hidden: list[int], unsaved: list[int]
) -> Content:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    return Content(sheet.total_height + 1, values.rows(sheet, _one_by_one(formatted)), hidden, unsaved)


def _one_by_one(formatted: list[_Spanning]) -> Iterator[values.Formatted]:
    for lines, cells in groupby(formatted, itemgetter(0)):
        row = [(column, apply) for _, columns, apply in cells for column in columns]
        yield from ((line, column, apply) for line in lines for column, apply in row)


def _examined(xml: bytes) -> tuple[bytes, list[tuple[list[_Spanning], list[int], list[int]]]]:
    """Return the XML for calamine, and each sheet's formatted cells, hidden lines and lines of unsaved formulas."""
    markup = Markup(xml)
    tables, rows = markup.tags("table:table"), markup.tags("table:table-row")
    cells = markup.tags("table:table-cell", "table:covered-table-cell")
    table_of, row_of = parents(tables, rows), parents(rows, cells)
    tops, bottoms = _spans(markup, rows, "table:number-rows-repeated", table_of)
    lefts, rights = _spans(markup, cells, "table:number-columns-repeated", row_of)

    is_typed = np.zeros(len(cells), bool)
    at, kinds = markup.attribute(cells, "office:value-type")
    is_typed[at] = True
    untyped = np.flatnonzero(~is_typed)
    texts = untyped[np.isin(markup.next_tags(cells[untyped]), markup.tags("text:p"))] if len(untyped) else untyped
    unsaved = np.setdiff1d(untyped[markup.attribute(cells[untyped], "table:formula")[0]], texts)
    filled = np.concatenate([at, texts, unsaved, untyped[markup.attribute(cells[untyped], "office:value")[0]]])
    formats = _formats(markup, cells, at, kinds)
    formatted = np.array(sorted(formats), np.intp)
    hidden = markup.where(rows, "table:visibility", b"collapse", b"filter")

    details, size = [], 0
    for table in markup.attribute(tables, "table:name")[0]:
        own, special, empty = (some[table_of[row_of[some]] == table] for some in (filled, formatted, unsaved))
        height, width = int(bottoms[row_of[own]].max(initial=0)), int(rights[own].max(initial=0))
        check_shape(height, width, size)
        size += height * width
        lines = map(range, (tops[row_of[special]] + 1).tolist(), (bottoms[row_of[special]] + 1).tolist())
        columns = map(range, lefts[special].tolist(), rights[special].tolist())
        details.append(
            (
                list(zip(lines, columns, map(formats.__getitem__, special.tolist()), strict=True)),
                [
                    line + 1
                    for row in hidden[table_of[hidden] == table]
                    for line in range(tops[row], min(bottoms[row], height))
                ],
                (tops[row_of[empty]] + 1).tolist(),
            )
        )
    # The type of a text may be left out, but calamine needs it.
    cuts = [0, *(xml.index(b">", place) for place in cells[texts].tolist()), len(xml)]
    return b' office:value-type="string"'.join(xml[start:end] for start, end in pairwise(cuts)), details


def _spans(markup: Markup, tags: Indices, attribute: str, parent_of: Indices) -> tuple[Indices, Indices]:
    """Return where each of these rows or cells starts and ends in its parent, counted from 0."""
    sizes = np.ones(len(tags), np.int64)
    at, repeats = markup.attribute(tags, attribute)
    sizes[at] = wholes(repeats)
    starts = sizes.cumsum() - sizes
    starts -= starts[parent_of.searchsorted(parent_of)]
    return starts, starts + sizes


def _formats(markup: Markup, cells: Indices, typed: Indices, kinds: np.ndarray) -> dict[int, Format]:
    """Return the format of each cell that has one. `kinds` are the types of the cells that are `typed`."""
    formats: dict[int, Format] = dict.fromkeys(typed[kinds == b"percentage"].tolist(), percentage)
    formats |= dict.fromkeys(typed[kinds == b"time"].tolist(), _duration)
    # Only the text that a number shows says that it is a padded code, or a failed formula that is stored as 0.
    starts = markup.starting(_PARAGRAPH) + len(_PARAGRAPH)
    first, second = (markup.bytes[starts + offset] - ord("0") for offset in (0, 1))
    starts = starts[((first == 0) & (second < 10)) | ((first >= 10) & (second >= 10))]
    owners = parents(cells, starts)
    is_number = np.isin(owners, typed[kinds != b"string"])
    for cell, start in zip(owners[is_number].tolist(), starts[is_number].tolist(), strict=True):
        shown = markup.xml[start : markup.xml.index(b"<", start)].decode()
        if _ERROR.fullmatch(shown):
            formats[cell] = partial(_error, shown)
        elif shown.isdecimal():
            formats[cell] = partial(_code, len(shown))
    return formats


def _error(shown: str, value: object) -> str:
    return shown if is_missing(shown) else "#N/A"


def _code(digits: int, value: object) -> object:
    return padded(value, digits) if isinstance(value, float) else value


def _duration(value: object) -> object:
    """Return a duration that calamine has left as text, as it does with all but the times of a day."""
    if not (isinstance(value, str) and (match := _DURATION.fullmatch(value))):
        return value
    days, hours, minutes, seconds = (float(part or 0) for part in match.groups()[1:])
    return datetime.timedelta(days, seconds, 0, 0, minutes, hours) * (-1 if match[1] else 1)
