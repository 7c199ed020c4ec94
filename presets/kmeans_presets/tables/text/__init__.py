"""Splitting text into rows: many lines at once where they are regular, and one by one elsewhere."""

import csv
import io
from collections.abc import Iterator
from itertools import chain, repeat

from kmeans_core.support.language import tr
from kmeans_core.support.progress import Progress
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables.cells import is_text, parse
from kmeans_presets.tables.limits import check_line, check_shape
from kmeans_presets.tables.notes import Note, UnpairedQuotes
from kmeans_presets.tables.options import ReadOptions
from kmeans_presets.tables.table import Batch, Reading, Record, Source
from kmeans_presets.tables.text import bulk, printed
from kmeans_presets.tables.text.encoding import guess_encoding, note_guess
from kmeans_presets.tables.text.separators import HINT, find_separator, split
from kmeans_presets.tables.wording import quoted

SAMPLE_LINES = 200
SAMPLE_CHARACTERS = 1 << 14
BATCH_CHARACTERS = 1 << 17
LEAST_BATCH_LINES = 32


def open_text(data: bytes, options: ReadOptions, progress: Progress) -> Source:
    encoding = options.encoding or guess_encoding(data)
    sample = _sample(_all_lines(data, encoding))
    separator = options.separator or find_separator(sample)
    notes = [] if options.encoding else note_guess(encoding, _all_lines(data, encoding))
    size = max(BATCH_CHARACTERS, LEAST_BATCH_LINES * min(map(len, sample[-5:]), default=0))
    pieces = _pieces(data, encoding, size, progress)
    if separator in ("blanks", "tabs") and len(data) < printed.MOST_BYTES:
        text = printed.with_quotes("".join(_pieces(data, encoding, size, None)), separator)
        pieces = iter([text]) if text else pieces
    return Source(_batches(pieces, separator, notes), Reading(encoding, separator), notes)


def _sample(lines: Iterator[str]) -> list[str]:
    sample, count, size = [], 0, 0
    for line in lines:
        sample.append(line)
        count, size = count + bool(line.strip()), size + len(line)
        if count == SAMPLE_LINES or (size > 3 * SAMPLE_CHARACTERS and count > 10):
            break
    return sample


def _pieces(data: bytes, encoding: str, size: int, progress: Progress) -> Iterator[str]:
    """Yield the text in pieces of whole lines. The first is short, since it is split line by line."""
    source = io.BytesIO(data)
    try:
        text = io.TextIOWrapper(source, encoding, newline="")
        for length in chain([SAMPLE_CHARACTERS], repeat(size)):
            piece, end = text.read(length), text.readline()
            if not piece:
                return
            check_line(len(end))
            yield (piece + end).replace("\0", "").replace("\ufeff", "")
            if progress:
                progress(source.tell() / len(data))
    except LookupError:
        raise Refusal(tr("There is no text encoding called {encoding}.", encoding=quoted(encoding))) from None
    except UnicodeError:
        raise Refusal(
            tr("The file is not {encoding} text. Name its encoding, or save it as UTF-8.", encoding=encoding)
        ) from None


def _lines(piece: str) -> list[str]:
    return io.StringIO(piece, newline="").readlines()


def _all_lines(data: bytes, encoding: str) -> Iterator[str]:
    return chain.from_iterable(map(_lines, _pieces(data, encoding, SAMPLE_CHARACTERS, None)))


def _batches(pieces: Iterator[str], separator: str, notes: list[Note]) -> Iterator[Batch]:
    line, unpaired = 1, list[int]()
    for piece in pieces:
        if line > 1 and (plain := bulk.split_lines(piece.encode(errors="replace"), separator, line)):
            grid, height = plain
            yield grid
            line += height
        else:
            lines = _lines(piece)
            yield list(filter(Record.is_filled, _records(lines, map(_lines, pieces), separator, line, unpaired)))
            line += len(lines)
        check_shape(line - SAMPLE_LINES, 1)  # blank lines take time too; the allowance is for titles
    if unpaired:
        notes.append(UnpairedQuotes(unpaired[0], unpaired[1]))


def _records(
    lines: list[str], pieces: Iterator[list[str]], separator: str, first: int, unpaired: list[int]
) -> Iterator[Record]:
    """Yield the records that begin in `lines`. If a quoted cell runs past their end, `lines` is extended."""

    def growing() -> Iterator[str]:
        yield from lines
        for piece in pieces:
            lines.extend(piece)
            yield from piece

    rows, done = split(growing(), separator), 0
    try:
        while done < len(lines):
            cells = next(rows)
            if rows.line_num > done + 1 and (apart := _swallowed_rows(lines[done : rows.line_num], separator)):
                unpaired += (first + done, first + rows.line_num - 1)
                yield from map(Record, range(first + done, first + rows.line_num), apart)
            elif first + done > 1 or not HINT.fullmatch(lines[0]):
                yield Record(first + done, cells)
            done = rows.line_num
    except csv.Error:
        raise Refusal(
            tr("Line {line} has a quotation mark that is not closed, or too long a cell.", line=first + done)
        ) from None


def _swallowed_rows(lines: list[str], separator: str) -> list[list[str]] | None:
    """Return the rows that two stray quotes have joined, or None for a cell that really has line breaks."""
    masked = (line.replace('"', "\ufffe") for line in lines)
    rows = [[cell.replace("\ufffe", '"') for cell in row] for row in split(masked, separator)]
    alike = len({len(row) for row in rows if row}) == 1 and sum(line.count('"') for line in lines) > 1
    pairs = list(zip(rows[0], rows[-1], strict=False))
    agree = any(all(map(parse, pair)) for pair in pairs) and not any(
        any(map(parse, pair)) and any(map(is_text, pair)) for pair in pairs
    )
    if alike and agree:
        return rows
    list(split(lines, separator, strict=True))  # raises if the quote is never closed
    return None
