"""The reader's language, and the functions that put a message into it. Outside `speaking`, it is English.

A message is a whole English sentence with named values. Numbers among the values get the language's marks.

>>> trn("{n:,} row lacks {share:.0%} of its cells.", "{n:,} rows lack {share:.0%} of their cells.", 1200, share=0.4)
'1,200 rows lack 40% of their cells.'
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, reduce
from gettext import c2py
from numbers import Real
from string import Formatter
from typing import Any, NamedTuple

from kmeans_core.support.lazy import cached_property

# What a translation must leave as it is: formulas, code, values, the addresses of links, and HTML.
FIXED = re.compile(r"\$\$[^$]+\$\$|\$[^$\s][^$]*\$|`[^`]+`|\{[^{}]*\}|%\(\w+\)s|\]\([^)]*\)|</?[a-zA-Z!][^>]*>?")


def message_key(*forms: str, context: str = "") -> str:
    return (f"{context}\x04" if context else "") + "\0".join(forms)  # as in gettext's own files


class Translation(NamedTuple):
    forms: Sequence[str]  # one, unless the message has a count
    plural: str  # its catalog's formula for the form that a count takes


_compiled = cache(c2py)


@dataclass(frozen=True, eq=False)
class Language:
    """A catalog and a locale's conventions. It is plain data, so a browser's Python can use it without Babel."""

    tag: str = "en"
    name: str = "English"
    direction: str = "ltr"
    messages: Mapping[str, Translation] = field(default_factory=dict)  # by `message_key`
    terms: Mapping[str, str] = field(default_factory=dict)  # words that an instructor replaces in every message
    decimal: str = "."
    group: str = ","
    before_percent: str = ""
    comma: str = "{0}, {1}"
    last_and: str = "{0} and {1}"

    def text(self, message: str, context: str = "") -> str:
        """Return the message's translation, or the message itself. Its values are not yet filled in."""
        found = self.messages.get(message_key(message, context=context))
        return self._with_terms(found.forms[0] if found else message)

    def text_for(self, one: str, many: str, n: int) -> str:
        """Return the form of a message that the count takes."""
        found = self.messages.get(message_key(one, many))
        return self._with_terms(found.forms[_compiled(found.plural)(int(n))] if found else one if n == 1 else many)

    @cached_property
    def marks(self) -> dict[int, str]:
        """A table for `str.translate`, from an English number to this language's."""
        return str.maketrans({".": self.decimal, ",": self.group, "%": f"{self.before_percent}%"})

    @cached_property
    def _term(self) -> re.Pattern[str]:
        words = "|".join(map(re.escape, sorted(self.terms, key=len, reverse=True)))
        letter = "[a-zà-ӿ]"  # of the alphabets that part their words by spaces; Chinese does not
        return re.compile(rf"{FIXED.pattern}|(?<!{letter})({words})(?!{letter})", re.IGNORECASE)

    def _with_terms(self, text: str) -> str:
        def replaced(found: re.Match[str]) -> str:
            if not found[1]:
                return found[0]
            new = next(new for old, new in self.terms.items() if old.lower() == found[1].lower())
            begins_sentence = re.search(r"(^|[.?!]\s|\n\n)[\s*#|-]*$", text[: found.start()])
            has_capital = found[1][0].isupper() and (begins_sentence or not found[1].isupper())
            return new[0].upper() + new[1:] if has_capital else new

        return self._term.sub(replaced, text) if self.terms else text


ENGLISH = Language()
_current = ContextVar("language", default=ENGLISH)
current_language = _current.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Write in this language until the block ends. Other threads are not affected."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def tr(message: str, /, **values: Any) -> str:
    """Return the message in the reader's language, with its values filled in."""
    return _filled(_current.get().text(message), values)


def trn(one: str, many: str, n: int, /, **values: Any) -> str:
    """Return the form of the message that the count takes. The count is also the value `n`."""
    return _filled(_current.get().text_for(one, many, n), {"n": n, **values})


def trc(context: str, message: str, /, **values: Any) -> str:
    """As `tr`, for a short message that has another meaning elsewhere. The context tells a translator which."""
    return _filled(_current.get().text(message, context), values)


def translatable(message: str) -> str:
    """Mark a constant for the catalog. It stays English until `tr` is called on it, where it is shown."""
    return message


def has_decimal_comma() -> bool:
    return _current.get().decimal == ","


def localized(number: str) -> str:
    """Return a number that Python wrote, with the reader's decimal mark, grouping and percent sign."""
    return number.translate(_current.get().marks)


def series(items: Iterable[str]) -> str:
    """Return "a, b, c"."""
    return _joined(items, _current.get().comma)


def all_of(items: Iterable[str]) -> str:
    """Return "a, b and c"."""
    return _joined(items, _current.get().last_and)


def _joined(items: Iterable[str], last_pattern: str) -> str:
    *others, last = [*items] or [""]
    return last_pattern.format(reduce(_current.get().comma.format, others), last) if others else last


class _LocalFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        return localized(text) if isinstance(value, Real) else text


def _filled(text: str, values: Mapping[str, Any]) -> str:
    if not values:
        return text
    return text.format_map(values) if _current.get() is ENGLISH else _LocalFormatter().vformat(text, (), values)
