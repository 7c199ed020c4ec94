"""Knowing a row again without keeping it. Saved files hold these, so the arithmetic must never change."""

import zlib
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from kmeans_core.support.arrays import Floats, Indices
from kmeans_lab.model.segments.row_names import cells_at
from kmeans_presets.tables import Column

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_GAP = np.uint32(0x7FC00000)  # NaN has many patterns of bits


def fingerprints(values: Floats, rows: Indices, others: Indices, names: Column | None) -> list[str]:
    """What tells these rows of `values` from the `others`: their values, or else their names too, if either can."""
    if not len(rows):
        return []
    hashes = _hashes(values)
    twins = others[np.isin(hashes[others], hashes[rows])]
    taken = {mark for both in _marks(hashes, twins, names) for mark in both}
    unique = (next((mark for mark in both if mark not in taken), None) for both in _marks(hashes, rows, names))
    return sorted(set(filter(None, unique)))


def matching_rows(values: Floats, known: Collection[str], names: Column | None) -> list[int]:
    if not known:
        return []
    hashes = _hashes(values)
    rows = np.flatnonzero(np.isin(hashes, np.array([int(each[:16], 16) for each in known], dtype=np.uint64)))
    marks = zip(rows.tolist(), _marks(hashes, rows, names), strict=True)
    return [row for row, both in marks if any(mark in known for mark in both)]


def _hashes(values: Floats) -> NDArray[np.uint64]:
    """Of the values in single precision, so that the last digit of a spreadsheet's arithmetic makes no difference."""
    hashes = np.ones(len(values), dtype=np.uint64)
    for column in values.T:
        with np.errstate(over="ignore"):
            singles = column.astype(np.float32) + np.float32(0)  # −0 is 0
        hashes ^= np.where(np.isnan(singles), _GAP, singles.view(np.uint32))
        hashes *= _MULTIPLIER
        hashes ^= hashes >> np.uint64(32)
    return hashes


def _marks(hashes: NDArray[np.uint64], rows: Indices, names: Column | None) -> list[tuple[str, str]]:
    """For each row, without its name and with it."""
    texts = cells_at(names, rows.tolist()) if names else [""] * len(rows)
    pairs = zip(hashes[rows].tolist(), texts, strict=True)
    return [(f"{number:016x}", f"{number:016x}{zlib.crc32(text.encode()):08x}") for number, text in pairs]
