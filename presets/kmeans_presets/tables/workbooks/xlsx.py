"""Excel's .xlsx, by openpyxl."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
from openpyxl.utils.escape import unescape

from kmeans_core.support.progress import Progress
from kmeans_presets.tables.limits import check_shape
from kmeans_presets.tables.table import Record
from kmeans_presets.tables.workbooks.sheet import Sheet, as_cell, guarded, unpacked_size

PIECE_BYTES = 1 << 17
# Strict Open XML is the same format under other names.
_STRICT = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}
_ROW = b"<row "
_HIDDEN = re.compile(rb'<row (?=[^>]*hidden="[1t])[^>]*?\br="(\d+)"')
_UNSAVED = re.compile(rb'<c r="[A-Z]+(\d+)"(?![^>]*"str")[^>]*><f\b[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')
_EMPTY_CELL = re.compile(rb'<c r="\w+" s="\d+"(?: t="n")? ?/>')

# Its warnings are about styles, or would copy a visitor's values into the server's log.
warnings.filterwarnings("ignore", module="openpyxl")


def sheets(archive: ZipFile, progress: Progress) -> dict[str, Sheet]:
    """Return the sheets by name.

    openpyxl reads a copy without the empty cells that only carry a format. Making the copy also finds hidden rows and
    unsaved formulas, which openpyxl does not report.
    """
    hidden, unsaved = defaultdict[str, set[int]](set), defaultdict[str, list[int]](list)
    done, size = 0, unpacked_size(archive)
    with ZipFile(copy := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as lean:
        for name in dict.fromkeys(archive.namelist()):
            with lean.open(name, "w") as member:
                for piece in _pieces(archive, name) if name.endswith((".xml", ".rels")) else ():
                    done += len(piece)
                    piece = _without_empty_cells(piece)
                    hidden[name].update(map(int, _HIDDEN.findall(piece) if b"hidden" in piece else ()))
                    unsaved[name] += map(int, _UNSAVED.findall(piece) if b"<f" in piece else ())
                    member.write(piece)
                    if progress:
                        progress(done / size)
    with guarded():
        book: Any = openpyxl.load_workbook(copy, read_only=True, data_only=True, keep_links=False)
    return {
        sheet.title: Sheet(
            sheet.sheet_state == "visible",
            sheet.max_row or 0,
            partial(_rows, sheet),
            hidden[sheet._worksheet_path],
            unsaved[sheet._worksheet_path],
        )
        for sheet in book.worksheets
    }


def _pieces(archive: ZipFile, name: str) -> Iterator[bytes]:
    """Yield a member's XML in pieces, cut before a row if possible, and else before another tag."""
    with guarded():
        member: IO[bytes] = archive.open(name)
        rest = b""
        while more := member.read(max(PIECE_BYTES, len(rest))):
            rest += more
            cut = at if (at := rest.rfind(_ROW)) > 0 else max(rest.rfind(b"<c "), 0) or max(rest.rfind(b"<"), 0)
            yield rest[:cut]
            rest = rest[cut:]
        yield rest


def _without_empty_cells(piece: bytes) -> bytes:
    if piece.startswith(b'<row r="') and piece.endswith((b"</row>", b"/>")) and not re.search(rb"<[vif/][^rc]", piece):
        piece = piece[piece.rfind(_ROW) :]  # its last row may go on in the next piece
    for strict, usual in _STRICT.items():
        piece = piece.replace(strict, usual)
    piece = piece.replace(b"_x005F_", b"_x005f_")  # or openpyxl and then `unescape` would both decode this underscore
    return _EMPTY_CELL.sub(b"", piece)


def _rows(sheet: Any) -> Iterator[Record]:
    sheet.reset_dimensions()  # some programs state too small a size, which would cut the table short
    for line, row in enumerate(sheet.iter_rows(), 1):
        if row:
            check_shape(line, 1)
            yield Record(line, list(map(_cell, row)))


def _cell(cell: Any) -> str:
    if isinstance(value := cell.value, str):
        return as_cell(unescape(value))  # a line break is stored as _x000D_
    return as_cell(value, cell.number_format or "")
