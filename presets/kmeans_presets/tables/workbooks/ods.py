"""OpenDocument's .ods: each sheet's shape, formats, errors, hidden rows and unsaved formulas."""

import datetime
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, groupby, pairwise
from operator import itemgetter
from typing import NamedTuple, TypeAlias
from zipfile import ZipFile

import numpy as np
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from kmeans_core.support.arrays import Indices
from kmeans_presets.tables.cells import is_missing
from kmeans_presets.tables.workbooks import values
from kmeans_presets.tables.workbooks.formats import Format, padded, percentage
from kmeans_presets.tables.workbooks.markup import Markup, parents, wholes
from kmeans_presets.tables.workbooks.rectangle import Held, admit
from kmeans_presets.tables.workbooks.sheet import Content, Sheet

CELL_BYTES = 64  # that calamine takes for a cell which the file does not write out
_BESIDE_CONTENT = ("mimetype", "META-INF/manifest.xml")  # all else that calamine needs
_MAY_FILL = ("table:formula", "office:value")
_PARAGRAPH = "<text:p>"
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_ERROR = re.compile(r"#[^\W\d_][\w/]*[!?]?|[^\W\d_]+: ?[57]\d\d")  # #DIV/0!, #NV or Err:502, in any language

# The format writes equal rows or cells once, with a count. So a formatted cell has a range of lines and one of columns.
_Formatted: TypeAlias = tuple[range, range, Format]


class _Details(NamedTuple):
    formatted: list[_Formatted]
    hidden: list[int]
    unsaved: list[int]


def sheets(data: bytes, archive: ZipFile) -> dict[str, Sheet]:
    """Return the sheets by name. They are all in one file, so all are read at once."""
    cells = _Cells(Markup(xml := archive.read("content.xml")))
    details = list(cells.details())
    if len(cells.bare_texts):
        cuts = [0, *(xml.index(b">", place) for place in cells.tags[cells.bare_texts].tolist()), len(xml)]
        xml = b' office:value-type="string"'.join(xml[start:end] for start, end in pairwise(cuts))
        data = values.zipped({name: archive.read(name) for name in _BESIDE_CONTENT} | {"content.xml": xml})
    del cells, xml
    book = values.opened(data)
    return {
        sheet.name: Sheet(sheet.visible == SheetVisibleEnum.Visible, partial(_content, book, sheet.name, found))
        for sheet, found in zip(book.sheets_metadata, details, strict=True)
    }


def _content(book: CalamineWorkbook, name: str, details: _Details) -> Content:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    rows = values.rows(sheet, _one_by_one(details.formatted))
    return Content(sheet.total_height + 1, rows, details.hidden, details.unsaved)


def _one_by_one(formatted: list[_Formatted]) -> Iterator[values.Formatted]:
    for lines, cells in groupby(formatted, itemgetter(0)):
        row = [(column, apply) for _, columns, apply in cells for column in columns]
        yield from ((line, column, apply) for line in lines for column, apply in row)


class _Cells:
    """The cells of all sheets. Each is known by its index in `tags`."""

    def __init__(self, markup: Markup) -> None:
        self._markup, self.tags = markup, markup.tags("table:table-cell", "table:covered-table-cell")
        typed, kinds = markup.attribute(self.tags, "office:value-type")
        self._formats = _formats(markup, self.tags, typed, kinds)
        others = np.delete(np.arange(len(self.tags)), typed)
        has_text = markup.are(markup.next_tags(self.tags[others]), "<text:p")
        self.bare_texts, blank = others[has_text], others[~has_text]  # calamine skips a text whose type is left out
        self._unsaved, valued = (blank[markup.attribute(self.tags[blank], name)[0]] for name in _MAY_FILL)
        self._filled = np.concatenate([typed, self.bare_texts, self._unsaved, valued])

    def details(self) -> Iterator[_Details]:
        """Yield those of each sheet. Refuse sheets that are too large together."""
        markup, held = self._markup, Held()
        tables, rows = markup.tags("table:table"), markup.tags("table:table-row")
        table_of, row_of = parents(tables, rows), parents(rows, self.tags)
        tops, bottoms = _spans(markup, rows, "table:number-rows-repeated", table_of)
        lefts, rights = _spans(markup, self.tags, "table:number-columns-repeated", row_of)
        hidden_rows = markup.where(rows, "table:visibility", b"collapse", b"filter")
        kinds = self._filled, np.array(sorted(self._formats), np.intp), self._unsaved
        for table in markup.attribute(tables, "table:name")[0]:
            filled, formatted, unsaved = (cells[table_of[row_of[cells]] == table] for cells in kinds)
            area = int((bottoms - tops)[row_of[filled]] @ (rights[filled] - lefts[filled]))
            held = admit(bottoms[row_of[filled]], rights[filled], area, CELL_BYTES, held)
            height = int(bottoms[row_of[filled]].max(initial=0))
            lines = map(range, (tops[row_of[formatted]] + 1).tolist(), (bottoms[row_of[formatted]] + 1).tolist())
            columns = map(range, lefts[formatted].tolist(), rights[formatted].tolist())
            hidden = (
                range(tops[row], min(bottoms[row], height)) for row in hidden_rows[table_of[hidden_rows] == table]
            )
            yield _Details(
                list(zip(lines, columns, map(self._formats.__getitem__, formatted.tolist()), strict=True)),
                [index + 1 for index in chain.from_iterable(hidden)],
                (tops[row_of[unsaved]] + 1).tolist(),
            )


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
