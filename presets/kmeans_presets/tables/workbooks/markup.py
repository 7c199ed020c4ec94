"""Finding tags and attributes in a sheet's XML, with no Python object for each.

This does not check the XML. Calamine does, when it reads the values.
"""

import numpy as np
from numpy.typing import NDArray

from kmeans_core.support.arrays import Indices, blocks

VALUE_BYTES = 16  # an attribute's value is cut to less than this length
PIECE = 1 << 14  # places that are looked at together; bounds the working memory
_LOWER_CASE, _BEYOND_ANY_LIMIT = 0x20, 10**8
_BLANK, _SLASH, _CLOSE, _DOUBLE_QUOTE, _SINGLE_QUOTE = b" />\"'"
# For each length, which bytes of a value are within it.
_WITHIN = np.tri(VALUE_BYTES, k=-1, dtype=np.uint8)


class Markup:
    """XML in UTF-8. A tag is known by its place, which is the index of its "<" in `xml`."""

    def __init__(self, xml: bytes) -> None:
        self.xml, self.bytes = xml, np.frombuffer(xml, np.uint8)
        self._opens, self._equals = self._places_of("<"), self._places_of("=")
        # The first letter of each tag and the last of each attribute, which quickly rule out most places.
        self._initials, self._finals = self.bytes.take(self._opens + 1, mode="clip"), self.bytes[self._equals - 1]

    def starting(self, text: str) -> Indices:
        """Return the places where this text, which begins with "<", stands."""
        return self._having(self._opens[self._initials == ord(text[1])], text, 0)

    def tags(self, *names: str) -> Indices:
        """Return the places of the opening tags that have any of these names, in order."""
        found = []
        for name in names:
            places = self.starting(f"<{name}")
            after = self.bytes[places + len(name) + 1]
            found.append(places[(after <= _BLANK) | (after == _SLASH) | (after == _CLOSE)])
        return np.sort(np.concatenate(found), kind="stable")

    def are(self, tags: Indices, text: str) -> NDArray[np.bool_]:
        """Return which of these tags begin with the text."""
        return np.isin(tags, self._having(tags, text, 0))

    def next_tags(self, tags: Indices) -> Indices:
        """Return the place of the tag that follows each of these."""
        return self._opens.take(self._opens.searchsorted(tags) + 1, mode="clip")

    def attribute(self, tags: Indices, name: str) -> tuple[Indices, NDArray[np.bytes_]]:
        """Return the indices in `tags` of those that have this attribute, and its values."""
        equals = self._having(self._equals[self._finals == ord(name[-1])], name, -len(name)) if len(tags) else tags
        equals = equals[self.bytes[equals - len(name) - 1] <= _BLANK]
        at = parents(tags, equals)
        is_wanted = (at >= 0) & (equals < self.next_tags(tags[at]))
        values = self._read(equals[is_wanted] + 2, f"S{VALUE_BYTES}")
        for piece in blocks(len(values), 1, PIECE):
            characters = values[piece].view(np.uint8).reshape(-1, VALUE_BYTES)
            is_end = (characters == _DOUBLE_QUOTE) | (characters == _SINGLE_QUOTE)
            is_end[:, -1] = True
            characters *= _WITHIN.take(is_end.argmax(axis=1), axis=0)
        return at[is_wanted], values

    def where(self, tags: Indices, name: str, *values: bytes) -> Indices:
        """Return the indices in `tags` of those whose attribute has one of these values."""
        at, found = self.attribute(tags, name)
        return at[np.isin(found, values)]

    def _having(self, places: Indices, text: str, offset: int) -> Indices:
        """Return the places from which the text stands `offset` bytes on. It is compared eight bytes at a time."""
        for start in reversed(range(0, len(encoded := text.encode()), 8)):  # names differ most at their ends
            word = encoded[start : start + 8]
            found = self._read(places + offset + start, "<u8")
            found &= np.uint64(256 ** len(word) - 1)
            places = places[found == int.from_bytes(word, "little")]
        return places

    def _read(self, places: Indices, kind: str) -> np.ndarray:
        """Return the item of this NumPy type that begins at each place. The last few bytes only close tags."""
        windows = np.ndarray(len(self.xml) - VALUE_BYTES, kind, self.xml, strides=(1,))
        return windows[np.minimum(places, len(windows) - 1)]

    def _places_of(self, character: str) -> Indices:
        pieces = blocks(len(self.bytes), 1, 16 * PIECE)
        found = (np.flatnonzero(self.bytes[piece] == ord(character)) + piece.start for piece in pieces)
        return np.concatenate([places.astype(np.int32) for places in found])


def parents(outer: Indices, inner: Indices) -> Indices:
    """Return the index in `outer` of the tag in which each of `inner` lies; -1 for those before the first."""
    return outer.searchsorted(inner) - 1


def wholes(values: NDArray[np.bytes_], letters: bool = False) -> Indices:
    """Return the number that each value's digits make, or its letters: A is 1 and AA is 27. All else is skipped."""
    numbers = np.zeros(len(values))  # floats do not wrap around
    for characters in values.view(np.uint8).reshape(-1, VALUE_BYTES).T:
        if not characters.any():
            break
        digits, base = ((characters | _LOWER_CASE) - ord("a"), 26) if letters else (characters - ord("0"), 10)
        np.multiply(numbers, base, out=numbers, where=digits < base)
        numbers += (digits + letters) * (digits < base)
    return numbers.clip(max=_BEYOND_ANY_LIMIT).astype(np.int32)
