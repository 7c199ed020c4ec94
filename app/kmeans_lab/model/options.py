"""How each kind of setting is read from text and written back. Reading raises a ValueError that says what fits."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, TypeAlias

Spot: TypeAlias = tuple[float, float]
FARTHEST_SPOT = 1e15


@dataclass(frozen=True)
class Option:
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


def whole(least: int, most: int) -> Option:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 12 and least <= int(text) <= most):
            raise ValueError(f"it must be a whole number from {least} to {most:,}")
        return int(text)

    return Option(read)


def wholes(least: int, most: int) -> Option:
    one = whole(least, most)
    return Option(lambda text: tuple(dict.fromkeys(map(one.read, text.split(",")))), lambda at: ",".join(map(str, at)))


def choice(names: Collection[str]) -> Option:
    def read(text: str) -> str:
        # A "+" typed into a link arrives as a space.
        name = text.lower().replace(" ", "+")
        if name not in names:
            raise ValueError(f"it must be one of {', '.join(names)}")
        return name

    return Option(read)


def several(names: Collection[str]) -> Option:
    one = choice(names)
    return Option(lambda text: tuple(dict.fromkeys(one.read(name.strip()) for name in text.split(","))), ",".join)


def spots(most: int) -> Option:
    """Positions in the plot, written as x,y,x,y…"""

    def read(text: str) -> tuple[Spot, ...]:
        try:
            numbers = [float(number) for number in text.split(",")]
        except ValueError:
            numbers = [math.nan]
        if len(numbers) % 2 or len(numbers) > 2 * most or not all(abs(number) <= FARTHEST_SPOT for number in numbers):
            raise ValueError("it must be " + ("x,y" if most == 1 else f"up to {most} pairs, written x,y,x,y"))
        return tuple(zip(numbers[::2], numbers[1::2], strict=True))

    return Option(read, lambda value: ",".join(repr(number) for spot in value for number in spot))


def _read_flag(text: str) -> bool:
    if text.lower() not in ("0", "1", "false", "true"):
        raise ValueError("it must be 0 or 1")
    return text.lower() in ("1", "true")


FLAG = Option(_read_flag, lambda value: str(int(value)))
