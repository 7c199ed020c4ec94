"""Reading a TOML table field by field, so that every mistake is found, and names its place."""

import math
import re
import textwrap
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, TypeVar

from kmeans_presets.refusal import Refusal

T = TypeVar("T")

_KINDS = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false", dict: "in braces"}
_ESCAPED = re.compile(r"[\b\f\r]|(?<=[^\n\t])\t")  # what \bar, \frac, \rho and \text turn into between double quotes
QUOTES_ADVICE = "text with a backslash needs single quotes, as in '''…'''"


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` in front of any mistake found inside."""
    try:
        yield
    except Refusal as mistake:
        raise Refusal(f"{place}: {mistake}") from None


def unknown(kind: str, name: str, known: Collection[str]) -> Refusal:
    advice = f"did you mean “{close}”?" if (close := _closest(name, known)) else f"choose from {', '.join(known)}"
    return Refusal(f"there is no {kind} “{name}”; {advice}")


def _closest(name: str, known: Collection[str]) -> str:
    return next(iter(get_close_matches(name.lower(), known, n=1, cutoff=0.7)), "")


class Fields:
    """The fields of a TOML table. A mistake is added to `mistakes`, and the likeliest meaning or default is used."""

    def __init__(self, table: dict[str, Any], known: Collection[str], mistakes: list[str], place: str = "") -> None:
        self.table = {name: value for name, value in table.items() if name in known}
        self.mistakes, self._place = mistakes, place
        for name in table:
            if name not in known:
                self.note(str(unknown("field", name, known)))
                if meant := _closest(name, known):
                    self.table.setdefault(meant, table[name])

    def inner(self, place: str, table: dict[str, Any], known: Collection[str]) -> "Fields":
        return Fields(table, known, self.mistakes, f"{self._place}{place}: ")

    def note(self, mistake: str) -> None:
        if self._place + mistake not in self.mistakes:  # a field may be read twice
            self.mistakes.append(self._place + mistake)

    def get(self, name: str, default: T) -> T:
        """Return an optional field, of the same type as its default."""
        value, kind = self.table.get(name, default), type(default)
        is_of_kind = type(value) is kind or (kind, type(value)) == (float, int)
        if not is_of_kind or (isinstance(value, float) and not math.isfinite(value)):  # TOML has nan and inf
            self.note(f"{name}: it must be {_KINDS[kind]}")
            return default
        found: T = value
        return found

    def text(self, name: str, required: bool = False) -> str:
        """Return a text field, without the indentation that its lines share."""
        text = textwrap.dedent(self.get(name, "")).strip()
        if required and not str(self.table.get(name, "")).strip():
            self.note(f"{name}: it is missing")
        if "$" in text and _ESCAPED.search(text):
            self.note(f"{name}: {QUOTES_ADVICE}")
            return ""
        return text

    def term(self, name: str) -> str:
        """Return a value's name in quotes, or a plain number."""
        value = self.table.get(name)
        return repr(value) if type(value) in (int, float) else self.text(name)

    def texts(self, name: str, required: bool = False) -> tuple[str, ...]:
        """Return a list of texts; a lone one needs no brackets."""
        value = self.table.get(name, [])
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            self.note(f"{name}: it must be text in quotes, or a list of such texts")
            return ()
        if required and not any(map(str.strip, items)):
            self.note(f"{name}: it is missing")
            return ()
        return tuple(item.strip() for item in items)

    def tables(self, name: str, heading: str) -> list[dict[str, Any]]:
        value = self.table.get(name, [])
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            self.note(f"{name}: begin each one with [[{heading}]], in double brackets")
            return []
        return value
