"""Finding tags and attributes in a sheet's XML, with no Python object for each. An XML parser takes ten times as long.

This does not check the XML. Calamine does, when it reads the values.
"""

import numpy as np
from numpy.typing import NDArray

from kmeans_core.support.arrays import Indices, blocks

VALUE_BYTES = 16  # an attribute's value is cut to this length
_PADDING = 64  # bytes after the text, where a look beyond either of its ends lands
_LOWER_CASE, _BEYOND_ANY_LIMIT = 0x20, 10**8
_BLANK, _SLASH, _CLOSE, _DOUBLE_QUOTE, _SINGLE_QUOTE = b" />\"'"


class Markup:
    """XML in UTF-8. A tag is known by its place, which is the index of its "<" in `xml`."""

    def __init__(self, xml: bytes) -> None:
        self.xml = xml + bytes(_PADDING)
        self.bytes = np.frombuffer(self.xml, np.uint8)
        self._words = self._windows("<u8")
        self._opens, self._equals = self._places_of(b"<"), self._places_of(b"=")
        self._after_opens, self._before_equals = self._words[self._opens], self._words[self._equals - 8]

    def starting(self, text: str) -> Indices:
        """Return the places where this text, which begins with "<", stands."""
        first = text.encode()[:8]
        found = self._opens[self._after_opens & np.uint64(256 ** len(first) - 1) == int.from_bytes(first, "little")]
        return found[self._has(found + 8, text.encode()[8:])]

    def tags(self, *names: str) -> Indices:
        """Return the places of the opening tags that have any of these names, in order."""
        found = []
        for name in names:
            places = self.starting(f"<{name}")
            after = self.bytes[places + len(name) + 1]
            found.append(places[(after <= _BLANK) | (after == _SLASH) | (after == _CLOSE)])
        return np.sort(np.concatenate(found), kind="stable")

    def next_tags(self, tags: Indices) -> Indices:
        """Return the place of the tag that follows each of these."""
        return self._opens.take(self._opens.searchsorted(tags) + 1, mode="clip")

    def attribute(self, tags: Indices, name: str) -> tuple[Indices, NDArray[np.bytes_]]:
        """Return the indices in `tags` of those that have this attribute, and its values."""
        last = name.encode()[-8:]
        equals = self._equals[self._before_equals >> np.uint64(64 - 8 * len(last)) == int.from_bytes(last, "little")]
        starts = equals - len(name)
        equals = equals[self._has(starts, name.encode()[:-8]) & (self.bytes[starts - 1] <= _BLANK)]
        owners = self._opens[self._opens.searchsorted(equals) - 1]
        at = tags.searchsorted(owners)
        is_wanted = np.append(tags, -1)[at] == owners
        values = self._windows(f"S{VALUE_BYTES}")[equals[is_wanted] + 2].view(np.uint8).reshape(-1, VALUE_BYTES)
        values *= np.logical_and.accumulate((values != _DOUBLE_QUOTE) & (values != _SINGLE_QUOTE), axis=1)
        return at[is_wanted], values.view(f"S{VALUE_BYTES}").ravel()

    def where(self, tags: Indices, name: str, *values: bytes) -> Indices:
        """Return the indices in `tags` of those whose attribute has one of these values."""
        at, found = self.attribute(tags, name)
        return at[np.isin(found, values)]

    def _has(self, places: Indices, text: bytes) -> NDArray[np.bool_]:
        matches = np.ones(len(places), bool)
        for start in range(0, len(text), 8):
            word = text[start : start + 8]
            matches &= self._words[places + start] & np.uint64(256 ** len(word) - 1) == int.from_bytes(word, "little")
        return matches

    def _windows(self, kind: str) -> np.ndarray:
        """Return a view with one item of this kind for each byte, which begins at that byte."""
        return np.ndarray(len(self.xml) - VALUE_BYTES, kind, self.xml, strides=(1,))

    def _places_of(self, character: bytes) -> Indices:
        pieces = blocks(len(self.bytes), 1, 1 << 18)
        return np.concatenate([np.flatnonzero(self.bytes[piece] == ord(character)) + piece.start for piece in pieces])


def parents(outer: Indices, inner: Indices) -> Indices:
    """Return the index in `outer` of the tag in which each of `inner` lies; -1 for those before the first."""
    return outer.searchsorted(inner) - 1


def wholes(values: NDArray[np.bytes_], letters: bool = False) -> Indices:
    """Return the number that each value's digits make, or its letters: A is 1 and AA is 27. All else is skipped."""
    numbers = np.zeros(len(values))  # floats do not wrap around
    for characters in np.ascontiguousarray(values.view(np.uint8).reshape(-1, VALUE_BYTES).T):
        if not characters.any():
            break
        digits, base = ((characters | _LOWER_CASE) - ord("a"), 26) if letters else (characters - ord("0"), 10)
        numbers = np.where(digits < base, numbers * base + digits + letters, numbers)
    else:
        numbers[characters > 0] = _BEYOND_ANY_LIMIT  # the value was cut short
    return numbers.clip(max=_BEYOND_ANY_LIMIT).astype(np.intp)
