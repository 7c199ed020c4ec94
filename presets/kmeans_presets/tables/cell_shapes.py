"""Each cell of a column as a shape and a whole number, found with no Python object for a cell.

$1,234.50 has the shape $1,111.11 and the digits 123450. A million numbers have only a few shapes, so each shape can be
examined once. A zero that leads its digits stays in the shape, since 0,125 cannot count thousands and 1,125 can.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import repeat
from operator import truediv
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kmeans_core.support.arrays import Floats, Indices, blocks
from kmeans_core.support.progress import Progress, part, reporting
from kmeans_presets.tables.table import Block, Bytes, pack_spans, unpack

Wholes: TypeAlias = NDArray[np.integer[Any]]

PIECE_CELLS = 1 << 14  # enough to be worth a call into NumPy, and few enough for the cache
WIDEST = 32  # bytes; a cell as long as this is looked at by itself
MOST_DIGITS = 19  # that 64 bits can hold
_ZERO, _ONE = b"01"
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


class Shaped(NamedTuple):
    """The cells of a column, or of a piece of it."""

    shapes: Sequence[str]
    codes: Wholes  # each cell's place in `shapes`
    digits: Wholes  # each cell's digits as one whole number, if its shape has a `divisor`

    def counts(self) -> Indices:
        """Return how many cells have each shape."""
        pieces = blocks(len(self.codes), 1, max(PIECE_CELLS, len(self.shapes)))
        return reduce(np.add, (np.bincount(self.codes[piece], minlength=len(self.shapes)) for piece in pieces))

    def divided(self, divisors: Floats) -> Floats:
        """Return each cell's digits divided by the divisor of its shape, correctly rounded."""
        values = np.empty(len(self.codes))
        for piece in blocks(len(values), 1, PIECE_CELLS):
            digits, by = self.digits[piece], divisors.take(self.codes[piece])
            np.divide(digits, by, out=values[piece])
            if digits.max() > 2**53:  # a float would round these before dividing; Python's whole numbers do not
                long = np.flatnonzero((digits > 2**53) & ~np.isnan(by))
                values[piece][long] = list(map(truediv, digits[long].tolist(), by[long].astype(np.int64).tolist()))
        return values


@lru_cache(1024)
def divisor(shape: str, value: float) -> float | None:
    """Return the signed power of ten by which to divide the digits of any cell of this shape, if there is one."""
    digits = re.sub("[^01]", "", shape)
    if len(digits) > MOST_DIGITS or len(shape.encode()) >= WIDEST or re.search("[01].?[eE][-+]?[01]", shape):
        return None
    powers = (10**places for places in range(MOST_DIGITS))
    return next((math.copysign(power, value) for power in powers if int(digits or 0) / power == abs(value)), None)


def shaped(columns: Sequence[Sequence[Block]], height: int, progress: Progress) -> Iterator[Shaped]:
    """Yield each column's shapes and digits. Short columns are processed together, and long ones in pieces."""
    for group in blocks(len(columns), height, PIECE_CELLS):
        parts, size = [block for column in columns[group] for block in column], len(columns[group]) * height
        stage = part(progress, group.start / len(columns), group.stop / len(columns))
        pieces = reporting(blocks(len(parts), size // len(parts), PIECE_CELLS), stage)
        shapes, codes, digits = _joined(_shape(b"\0".join(parts[piece])) for piece in pieces)
        yield from map(Shaped, repeat(shapes), codes.reshape(-1, height), digits.reshape(-1, height))


def _joined(pieces: Iterable[Shaped]) -> Shaped:
    known: dict[str, int] = {}
    codes, digits = [], []
    for piece in pieces:
        new_codes = [known.setdefault(shape, len(known)) for shape in piece.shapes]
        codes.append(np.array(new_codes, np.min_scalar_type(-len(known))).take(piece.codes))
        digits.append(piece.digits)
    return Shaped(list(known), np.concatenate(codes), np.concatenate(digits))


def _shape(block: Block) -> Shaped:
    """Return the shapes and digits of a block. Cells are grouped by hash, and one of each group is decoded."""
    text = np.frombuffer(block + bytes(WIDEST), np.uint8)
    ends = np.flatnonzero(text[: len(block) + 1] == 0)
    starts = np.concatenate([[0], ends[:-1] + 1])
    longest = int((lengths := ends - starts).max())
    cells = _padded(text, starts, lengths, min(WIDEST, longest // 8 * 8 + 8))
    hashes, digits = reduce(_mix, _masked(cells).view(np.uint64).T), _digits(cells.T[:longest])
    if longest >= WIDEST:
        too_long = np.flatnonzero(lengths >= WIDEST)
        hashes[too_long] = ~too_long
    distinct, _ = np.unique(hashes, return_counts=True)  # with counts it sorts, which here is ten times as quick
    codes, examples = distinct.searchsorted(hashes), np.empty(len(distinct), np.intp)
    examples[codes] = np.arange(len(codes))
    shapes, _ = pack_spans(text, starts[examples], ends[examples])
    return Shaped(unpack(_masked(shapes)[:-1].tobytes()), codes, digits)


def _padded(text: Bytes, starts: Indices, lengths: Indices, width: int) -> Bytes:
    """Return the cells as the rows of a matrix, each padded with at least one NUL."""
    windows = np.ndarray(len(text) - width + 1, f"V{width}", text.data, strides=(1,))
    is_inside = np.tri(width, k=-1, dtype=np.uint8).take(lengths, axis=0, mode="clip")
    cells: Bytes = windows[starts].view(np.uint8).reshape(-1, width) * is_inside
    return cells


def _masked(text: Bytes) -> Bytes:
    """Return the shapes of cells that each end in a NUL."""
    is_digit = text - _ZERO < 10
    masked: Bytes = text - (text - _ONE) * (is_digit & ((text != _ZERO) | np.roll(is_digit, 1)))
    return masked


def _mix(hashes: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Return the hashes updated with eight more bytes of each cell."""
    for _ in range(2):
        hashes = hashes * _HASH_FACTOR
        hashes ^= hashes >> 29
    hashes += words
    return hashes


def _digits(characters: Bytes) -> Wholes:
    """Return each cell's digits as one number, by Horner's rule. Each column of `characters` is a cell."""
    values = np.ascontiguousarray(characters) - _ZERO
    is_digit = values < 10
    digits: np.ndarray = np.zeros(values.shape[1], np.uint32 if len(values) < 10 else np.uint64)
    for factor, digit in zip(is_digit * np.uint8(9) + 1, is_digit * values, strict=True):
        digits *= factor
        digits += digit
    return digits
