"""OpenDocument's .ods, by odfpy."""

import datetime
import re
from collections.abc import Iterator
from functools import partial
from typing import Any
from xml.sax.handler import feature_namespaces
from zipfile import ZipFile

from odf import load, opendocument, teletype
from odf.namespaces import OFFICENS, STYLENS, TABLENS, TEXTNS

from kmeans_core.support.progress import Progress, reporting
from kmeans_presets.tables.cells import is_missing
from kmeans_presets.tables.limits import check_shape
from kmeans_presets.tables.table import Record
from kmeans_presets.tables.workbooks.sheet import Sheet, as_cell, guarded

PIECE_BYTES = 1 << 16
_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")
_CALC = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"
_ERROR = re.compile(r"#[^\W\d_][\w/]*[!?]?|[^\W\d_]+: ?[57]\d\d")  # #DIV/0!, #NV or Err:502, in any language


def sheets(archive: ZipFile, progress: Progress) -> dict[str, Sheet]:
    """Return the sheets by name. odfpy's own `load` would take 20 times the file's size, and report no progress."""
    parser, size = load.make_parser(), archive.getinfo("content.xml").file_size
    parser.setFeature(feature_namespaces, True)
    parser.setContentHandler(loader := _Loader())
    with guarded():
        content = archive.open("content.xml")
    for _ in reporting(range(0, size, PIECE_BYTES), progress):
        with guarded():
            parser.feed(content.read(PIECE_BYTES))
    with guarded():
        parser.close()
    return loader.sheets


class _Loader(load.LoadParser):  # type: ignore[misc]
    """Takes each row out of the document as soon as it is complete."""

    def __init__(self) -> None:
        super().__init__(opendocument.OpenDocument("", add_generator=False))
        self.doc._parsing = "content.xml"
        self.sheets: dict[str, Sheet] = {}
        self.hiding_styles: set[str] = set()
        self._begin_sheet()

    def _begin_sheet(self) -> None:
        self.line, self.rows, self.hidden, self.unsaved = 1, list[tuple[range, list[str]]](), set[int](), list[int]()

    def endElementNS(self, tag: tuple[str, str], qname: str) -> None:
        element = getattr(self, "curr", None)
        super().endElementNS(tag, qname)
        if element and tag == (TABLENS, "table-row"):
            self._take(element)
            element.parentNode.childNodes.clear()
            self.doc.clear_caches()
        elif element and tag == (STYLENS, "table-properties") and element.getAttrNS(TABLENS, "display") == "false":
            self.hiding_styles.add(element.parentNode.getAttrNS(STYLENS, "name"))
        elif element and tag == (TABLENS, "table"):
            height, rows = self.rows[-1][0][-1] if self.rows else 0, partial(_rows, self.rows)
            visible = element.getAttrNS(TABLENS, "style-name") not in self.hiding_styles
            self.sheets[element.getAttrNS(TABLENS, "name")] = Sheet(visible, height, rows, self.hidden, self.unsaved)
            self._begin_sheet()

    def _take(self, row: Any) -> None:
        """Store a row's cells. The format writes equal rows or cells once, with a count, and pads with empty ones."""
        lines = range(self.line, self.line + int(row.getAttrNS(TABLENS, "number-rows-repeated") or 1))
        self.line, cells, place = lines.stop, list[str](), 0
        for cell in (node for node in row.childNodes if node.nodeType == node.ELEMENT_NODE):
            repeats = int(cell.getAttrNS(TABLENS, "number-columns-repeated") or 1)
            if text := _cell(cell):
                check_shape(lines[-1], place + repeats)
                cells += [""] * (place - len(cells)) + [text] * repeats
            elif cell.getAttrNS(TABLENS, "formula") and not cell.childNodes:
                self.unsaved.append(lines[0])
            place += repeats
        if cells:
            self.rows.append((lines, cells))
            self.hidden.update(lines if row.getAttrNS(TABLENS, "visibility") in ("collapse", "filter") else ())


def _rows(rows: list[tuple[range, list[str]]]) -> Iterator[Record]:
    return (Record(line, cells.copy()) for lines, cells in rows for line in lines)


def _cell(cell: Any) -> str:
    said = partial(cell.getAttrNS, OFFICENS)
    shown = "\n".join(teletype.extractText(p) for p in cell.childNodes if getattr(p, "qname", 0) == (TEXTNS, "p"))
    kind = said("value-type")
    # A formula that failed is stored as the number 0, and only its text or LibreOffice's own attribute says so.
    if cell.getAttrNS(_CALC, "value-type") == "error" or (kind not in (None, "string") and _ERROR.fullmatch(shown)):
        return shown if is_missing(shown) else "#N/A"
    if kind in ("float", "currency", "percentage"):
        padding = "0" * len(shown) if shown.isdecimal() and shown[0] == "0" else ""
        return as_cell(float(said("value")), "%" if kind == "percentage" else padding)
    if kind == "time" and (match := _DURATION.fullmatch(said("time-value"))):
        return as_cell(datetime.timedelta(hours=int(match[1]), minutes=int(match[2]), seconds=float(match[3])))
    return str(said("date-value") or (said("boolean-value") or "").upper() or shown)
