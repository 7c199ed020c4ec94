"""Splitting many lines at once, with no Python object for a cell."""

from itertools import pairwise

import numpy as np

from kmeans_core.support.arrays import Indices
from kmeans_presets.tables.options import SEPARATORS
from kmeans_presets.tables.table import Block, Bytes, Grid, pack_spans

_NEWLINE, _RETURN, _BLANK, _QUOTE = b'\n\r "'


def split_lines(data: bytes, separator: str, first_line: int) -> tuple[Grid, int] | None:
    """Return rows of one width, quoted as in RFC 4180, and their number of lines. None if `csv` might disagree."""
    if separator == "tabs" or not data.endswith(b"\n") or (separator == "blanks" and b"\t" in data):
        return None
    text = np.frombuffer(data, np.uint8)
    is_newline, is_separator = text == _NEWLINE, text == ord(SEPARATORS[separator])
    is_end, newlines = is_newline | is_separator, np.flatnonzero(is_newline)
    if b'"' in data:
        is_end &= ~np.logical_xor.accumulate(text == _QUOTE)
    if not is_end[-1] or (b"\r" in data and ((text[:-1] == _RETURN) & ~is_newline[1:]).any()):
        return None
    last_lines = np.flatnonzero(is_end[newlines])  # of each row
    row_ends, (starts, ends) = newlines[last_lines], _trimmed(data, np.flatnonzero(is_end), separator)

    width, rest = divmod(len(ends), len(row_ends))
    if (
        rest
        or not width
        or (ends[width - 1 :: width] > row_ends).any()
        or (starts[width::width] <= row_ends[:-1]).any()
    ):
        return None
    if len(row_ends) < len(newlines):
        separators = np.diff(np.flatnonzero(is_separator).searchsorted(row_ends), prepend=0)
        if separators.max() >= 2 * (width - 1):
            return None  # stray quotes may have joined two rows
    if b'"' in data:
        if (enclosed := _enclosed(text, starts, ends)) is None:
            return None
        starts, ends = starts + enclosed, ends - enclosed
    starts, ends = starts.reshape(-1, width), ends.reshape(-1, width)
    if not _are_filled(text, starts, ends):
        return None
    lines = first_line + np.concatenate([[0], last_lines[:-1] + 1])
    return Grid(lines, _columns(text, starts, ends)), len(newlines)


def _trimmed(data: bytes, ends: Indices, separator: str) -> tuple[Indices, Indices]:
    """Return where each cell starts and ends, without the blanks before it or a carriage return after it."""
    text, starts = np.frombuffer(data, np.uint8), np.concatenate([[0], ends[:-1] + 1])
    if b"\r" in data:
        ends = ends - (text.take(ends - 1) == _RETURN)
    if separator == "blanks":
        filled = np.flatnonzero(starts < ends)
        return starts[filled], ends[filled]
    if b" " in data and len(padded := np.flatnonzero(text.take(starts) == _BLANK)):
        after_blanks = np.flatnonzero((text[:-1] == _BLANK) & (text[1:] != _BLANK)) + 1
        starts[padded] = after_blanks[after_blanks.searchsorted(starts[padded])]
    return starts, ends


def _enclosed(text: Bytes, starts: Indices, ends: Indices) -> np.ndarray | None:
    """Return which cells are in quotation marks.

    None if some mark neither encloses a cell nor is doubled within one.
    """
    quotes = np.flatnonzero(text == _QUOTE)
    enclosed: np.ndarray = (text.take(starts) == _QUOTE) & (text.take(ends - 1) == _QUOTE)
    doubled = quotes[2::2] - quotes[1:-1:2] == 1
    return enclosed if 2 * (np.count_nonzero(enclosed) + np.count_nonzero(doubled)) == len(quotes) else None


def _are_filled(text: Bytes, starts: Indices, ends: Indices) -> bool:
    """Return whether every row has a cell that is certainly not blank. The first column usually settles it."""
    for looked_at in (1, None):
        firsts = text.take(starts[:, :looked_at])
        if ((firsts > _BLANK) & (firsts < 128) & (starts[:, :looked_at] < ends[:, :looked_at])).any(axis=1).all():
            return True
    return False


def _columns(text: Bytes, starts: Indices, ends: Indices) -> list[Block]:
    packed, new_ends = pack_spans(text, starts.T.ravel(), ends.T.ravel())
    data, cuts = packed.tobytes(), new_ends[len(starts) - 1 :: len(starts)].tolist()
    blocks = [data[begin : end - 1] for begin, end in pairwise([0, *cuts])]
    return [block.replace(b'""', b'"') for block in blocks] if b'"' in data else blocks
