"""Small pieces of the sentences that describe a table."""

import re
from collections.abc import Iterable, Sequence

from kmeans_core.support.language import series, tr, trn


def count(number: int, noun: str) -> str:
    """Return a count in English, for a message that only an author or a maintainer reads. Others use `trn`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def one_line(text: str) -> str:
    """Return the text without line breaks, or control characters that a terminal would obey."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


def shortened(text: str, most: int = 24) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(text: str, most: int = 60) -> str:
    """Return a user's text in quotation marks, on one short line."""
    return tr("“{text}”", text=shortened(one_line(text), most))


def listed(items: Sequence[str], most: int = 8) -> str:
    shown, more = series(items[:most]), len(items) - most
    return trn("{items} and {n:,} more", "{items} and {n:,} more", more, items=shown) if more > 0 else shown


def column_names(headings: Iterable[str]) -> list[str]:
    """Return a name for each heading: on one line, never blank, and distinct from the others."""
    names = list(map(one_line, headings))
    if all(_unquoted(name) != name for name in names if name):  # some programs quote every name so
        names = list(map(_unquoted, names))
    return distinct(name or f"Column {place}" for place, name in enumerate(names, 1))


def name_words(name: str) -> list[str]:
    """Return what two spellings of a column's name have in common."""
    return _unquoted(name).casefold().split()


def _unquoted(name: str) -> str:
    """Return the name without any single quotation marks around it."""
    return re.sub(r"^'(.*)'$", r"\1", name).strip()


def distinct(names: Iterable[str]) -> list[str]:
    """Return the same names, with a number after each repeat."""
    names = list(names)
    taken, repeats, result = set(names), dict.fromkeys(names, 0), []
    for name in names:
        repeats[name] += 1
        unique = name
        if repeats[name] > 1:
            while (unique := f"{name} ({repeats[name]})") in taken:
                repeats[name] += 1
        result.append(unique)
    return result
