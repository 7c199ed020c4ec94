"""Excel's .xlsx: where its sheets are, and each one's shape, formats, hidden rows and unsaved formulas."""

import posixpath
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np

from kmeans_core.support.arrays import Indices, blocks
from kmeans_presets.tables.workbooks import values
from kmeans_presets.tables.workbooks.formats import BUILT_IN, Format, format_of
from kmeans_presets.tables.workbooks.markup import Markup, parents, wholes
from kmeans_presets.tables.workbooks.rectangle import Held, admit
from kmeans_presets.tables.workbooks.sheet import Content, Sheet

CELL_BYTES = 32  # that calamine takes for an empty cell
_TRUE = (b"1", b"true")
_NAMESPACE = "http://schemas.openxmlformats.org"
# A workbook of one sheet and no styles. Calamine then leaves dates as numbers; it gets some of them wrong.
_FRAME = {
    "_rels/.rels": '<Relationships><Relationship Id="a" Target="xl/workbook.xml" '
    f'Type="{_NAMESPACE}/officeDocument/2006/relationships/officeDocument"/></Relationships>',
    "xl/workbook.xml": f'<workbook xmlns:r="{_NAMESPACE}/officeDocument/2006/relationships">'
    '<sheets><sheet name="a" sheetId="1" r:id="a"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="a" Target="sheet.xml" '
    f'Type="{_NAMESPACE}/officeDocument/2006/relationships/worksheet"/></Relationships>',
}


class _Link(NamedTuple):
    kind: str
    path: str


def sheets(archive: ZipFile) -> dict[str, Sheet]:
    """Return the sheets by name. Strict Open XML differs only in its namespaces, so these are ignored."""
    path = next(link.path for link in _links(archive, "").values() if link.kind == "officeDocument")
    book, links = ElementTree.fromstring(_read(archive, path)), _links(archive, path)
    paths = {link.kind: link.path for link in links.values()}
    counts_from_1904 = any(each.get("date1904", "").encode() in _TRUE for each in book.iterfind("{*}workbookPr"))
    formats = _formats(_read(archive, paths.get("styles")), counts_from_1904)
    found = {}
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        link = links.get(next((value for name, value in sheet.items() if name.endswith("}id")), ""))
        if link and link.kind == "worksheet":
            load = partial(_content, archive, link.path, paths.get("sharedStrings"), formats)
            found[sheet.attrib["name"]] = Sheet(sheet.get("state", "visible") == "visible", load)
    return found


def _read(archive: ZipFile, path: str | None) -> bytes:
    """Return a file of the archive, or nothing if there is none. Its name may differ in case and in its slashes."""
    names = (name for name in archive.namelist() if path and name.lower().replace("\\", "/") == path.lower())
    return next(map(archive.read, names), b"")


def _links(archive: ZipFile, path: str) -> dict[str, _Link]:
    """Return the files to which this one refers, by their ids."""
    folder, name = posixpath.split(path)
    links = ElementTree.fromstring(_read(archive, posixpath.join(folder, "_rels", f"{name}.rels")))
    return {
        link.attrib["Id"]: _Link(
            posixpath.basename(link.attrib["Type"]),
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for link in links
    }


def _formats(xml: bytes, counts_from_1904: bool) -> dict[int, Format]:
    """Return the format of each style that has one."""
    styles = ElementTree.fromstring(xml or b"<none/>")
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = BUILT_IN | {int(each.attrib["numFmtId"]): each.get("formatCode", "") for each in own}
    used = (codes.get(int(style.get("numFmtId", 0)), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {at: found for at, code in enumerate(used) if (found := format_of(code, counts_from_1904))}


def _content(archive: ZipFile, path: str, strings: str | None, formats: dict[int, Format]) -> Content:
    formatted, hidden, unsaved = _details(xml := _read(archive, path), formats)
    copy = values.zipped(
        _FRAME | {"xl/sheet.xml": xml, "xl/sharedStrings.xml": _read(archive, strings) or "<sst></sst>"}
    )
    del xml  # calamine makes copies of its own
    book = values.opened(copy)
    sheet = book.get_sheet_by_index(0, load_merged_cells=False)
    return Content(sheet.total_height + 1, values.rows(sheet, formatted), hidden, unsaved)


def _details(xml: bytes, formats: dict[int, Format]) -> tuple[Iterator[values.Formatted], list[int], list[int]]:
    """Return the formatted numbers, the hidden lines and those of unsaved formulas. Refuse too large a sheet."""
    markup, prefix = Markup(xml), _prefix(xml)
    rows, cells = markup.tags(f"{prefix}row"), markup.tags(f"{prefix}c")
    at, numbers = markup.attribute(rows, "r")
    row_lines = _counted_on(np.arange(len(rows)) == 0, at, wholes(numbers))
    lines, columns = _positions(markup, cells, parents(rows, cells), row_lines)

    is_filled, is_number = np.zeros(len(cells), bool), np.ones(len(cells), bool)
    is_filled[parents(cells, markup.tags(f"{prefix}v", f"{prefix}is"))] = True
    for blank in ("v/>", "v />", "v></"):
        is_filled[parents(cells, markup.starting(f"<{prefix}{blank}"))] = False
    at, kinds = markup.attribute(cells, "t")
    is_number[at] = kinds == b"n"
    is_filled[at[kinds == b"str"]] = True  # a formula's text may be empty
    admit(lines[is_filled], columns[is_filled] + 1, int(is_filled.sum()), CELL_BYTES, Held())
    formulas = parents(cells, markup.tags(f"{prefix}f"))
    unsaved = formulas[~is_filled[formulas]]

    at, stated = markup.attribute(cells, "s")
    styles = wholes(stated)
    is_formatted = np.isin(styles, list(formats)) & (is_number & is_filled)[at]
    at, styles = at[is_formatted], styles[is_formatted]
    table = np.column_stack([lines[at], columns[at], styles])[lines[at].argsort(kind="stable")]
    formatted = (
        (line, column, formats[style])
        for piece in blocks(len(table), 3)
        for line, column, style in table[piece].tolist()
    )
    return formatted, row_lines[markup.where(rows, "hidden", *_TRUE)].tolist(), lines[unsaved].tolist()


def _prefix(xml: bytes) -> str:
    """Return what stands before the name of each tag, such as "x:". Usually there is nothing."""
    end = xml.index(b"sheetData")
    return xml[xml.rindex(b"<", 0, end) + 1 : end].decode()


def _positions(markup: Markup, cells: Indices, row_of: Indices, row_lines: Indices) -> tuple[Indices, Indices]:
    """Return each cell's line and column. A cell with no name, such as B7, follows the one before it."""
    at, names = markup.attribute(cells, "r")
    lines, is_first = row_lines[row_of], np.diff(row_of, prepend=-2) != 0
    lines[at] = wholes(names)
    return lines, _counted_on(is_first, at, wholes(names, letters=True)) - 1


def _counted_on(is_first: np.ndarray, at: Indices, stated: Indices) -> Indices:
    """Return the numbers that are `stated` at the places `at`. Any other is 1 if it is first, or else counts on."""
    numbers, is_known, places = (
        np.ones(len(is_first), np.int32),
        is_first.copy(),
        np.arange(len(is_first), dtype=np.int32),
    )
    numbers[at], is_known[at] = stated, True
    known = np.maximum.accumulate(places * is_known)
    counted: Indices = numbers[known] + places - known
    return counted
