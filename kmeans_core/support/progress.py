"""Telling a caller how far a slow analysis has come. The caller cancels it by raising an exception."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias, TypeVar

Progress: TypeAlias = Callable[[float], None] | None  # takes the share done, from 0 to 1
Item = TypeVar("Item")


def part(progress: Progress, begin: float, end: float) -> Progress:
    """Return the callback for a stage that fills the shares from `begin` to `end`. Stages can be split again.

    >>> second_half = part(print, 0.5, 1)
    >>> second_half(0.5)
    0.75
    """
    return progress and (lambda share: progress(min(begin + share * (end - begin), end)))


def reporting(items: Sequence[Item], progress: Progress) -> Iterator[Item]:
    """Go through `items`, and report after each."""
    for done, item in enumerate(items, start=1):
        yield item
        if progress:
            progress(done / len(items))
