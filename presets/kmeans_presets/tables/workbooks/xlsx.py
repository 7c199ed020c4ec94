"""Excel's .xlsx: where its sheets are, and each one's shape, formats, hidden rows and unsaved formulas."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np

from kmeans_core.support.arrays import Indices, blocks
from kmeans_presets.tables.limits import check_shape
from kmeans_presets.tables.workbooks import values
from kmeans_presets.tables.workbooks.formats import BUILT_IN, Format, format_of
from kmeans_presets.tables.workbooks.markup import Markup, parents, wholes
from kmeans_presets.tables.workbooks.sheet import Content, Sheet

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
    members = {name: text.encode() for name, text in _FRAME.items()} | {"xl/sheet.xml": _read(archive, path)}
    formatted, hidden, unsaved = _details(members["xl/sheet.xml"], formats)
    if shared := _read(archive, strings):
        members["xl/sharedStrings.xml"] = shared
    book = values.opened(members)
    members.clear()
    sheet = book.get_sheet_by_index(0, load_merged_cells=False)
    return Content(sheet.total_height + 1, values.rows(sheet, formatted), hidden, unsaved)


def _details(xml: bytes, formats: dict[int, Format]) -> tuple[Iterator[values.Formatted], list[int], list[int]]:
    """Return the formatted numbers, the hidden lines and those of unsaved formulas. Refuse too large a sheet."""
    markup, (prefix,) = Markup(xml), set(re.findall(r"<(\w+:|)sheetData\b", _head(xml)))
    rows, cells = markup.tags(f"{prefix}row"), markup.tags(f"{prefix}c")
    row_of = parents(rows, cells)
    at, numbers = markup.attribute(rows, "r")
    row_lines = _counted_on(len(rows), np.append(0, at), np.append(1, wholes(numbers)))
    at, names = markup.attribute(cells, "r")  # such as B7; a cell with none follows the one before it
    lines, firsts = row_lines[row_of], np.flatnonzero(np.diff(row_of, prepend=-2))
    lines[at] = wholes(names)
    columns = _counted_on(
        len(cells), np.append(firsts, at), np.append(np.zeros_like(firsts), wholes(names, letters=True) - 1)
    )

    blank = np.concatenate([markup.starting(f"<{prefix}v{end}") for end in ("/>", " />", "></")])
    filled = parents(cells, np.setdiff1d(markup.tags(f"{prefix}v", f"{prefix}is"), blank, assume_unique=True))
    held = np.append(filled, texts := markup.where(cells, "t", b"str", b"inlineStr"))  # a text may be empty
    check_shape(int(lines[held].max(initial=0)), int(columns[held].max(initial=0)) + 1)
    formulas = parents(cells, markup.tags(f"{prefix}f"))
    unsaved = formulas[~np.isin(formulas, held)]

    at, styles = markup.attribute(cells, "s")
    others = np.append(texts, markup.where(cells, "t", b"s", b"b", b"e", b"d"))
    is_formatted = np.isin(numbers := wholes(styles), list(formats)) & ~np.isin(at, others) & np.isin(at, filled)
    at, numbers = at[is_formatted], numbers[is_formatted]
    table = np.column_stack([lines[at], columns[at], numbers])[lines[at].argsort(kind="stable")]
    formatted = (
        (line, column, formats[style])
        for piece in blocks(len(table), 3)
        for line, column, style in table[piece].tolist()
    )
    return formatted, row_lines[markup.where(rows, "hidden", *_TRUE)].tolist(), lines[unsaved].tolist()


def _head(xml: bytes) -> str:
    return xml[: xml.index(b"sheetData") + len("sheetData")].decode()


def _counted_on(count: int, at: Indices, stated: Indices) -> Indices:
    """Return `count` numbers: those `stated` at their places `at`, and elsewhere one more than the one before."""
    numbers, anchors = np.zeros(count + 1, np.intp), np.zeros(count + 1, np.intp)
    numbers[at], anchors[at] = stated, at
    anchors = np.maximum.accumulate(anchors[:count])
    counted: Indices = numbers[anchors] + np.arange(count) - anchors
    return counted
