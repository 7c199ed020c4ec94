"""The marks around and between texts that each stand alone. They differ in French and in Chinese."""

from collections.abc import Iterable
from functools import reduce

from kmeans_core.support.language import tr


def as_sentence(headline: str) -> str:
    # Translators: ends a headline with a period.
    return tr("{headline}.", headline=headline)


def labeled(label: str, details: str) -> str:
    # Translators: a label, and then a list or a remark that belongs to it.
    return tr("{label}: {details}.", label=label, details=details)


def clauses(items: Iterable[str]) -> str:
    """Return "a; b; c"."""
    # Translators: parts two statements, or two items that may hold commas.
    return reduce(lambda first, second: tr("{first}; {second}", first=first, second=second), items)


def sentences(*texts: str) -> str:
    """Return those that are not empty, one after another."""
    return " ".join(filter(None, texts))
