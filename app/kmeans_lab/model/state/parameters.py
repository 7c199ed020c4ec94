"""The kinds of setting. Each is a param Parameter that also reads and writes its value as the text of a link."""

import math
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import chain, groupby
from typing import Any, TypeAlias

import numpy as np
import param

from kmeans_core.support.language import series, tr
from kmeans_core.support.validation import LARGEST_VALUE
from kmeans_presets.refusal import Refusal

Spot: TypeAlias = tuple[float, float]
FARTHEST_SPOT = 1e15
MOST_WHOLES = 20_000
LONG_RUN = 10


class Linked(param.Parameter[Any]):
    def read(self, text: str) -> Any:
        """Raises a Refusal that says what fits."""
        return text

    def write(self, value: Any) -> str:
        return str(value)

    def accept(self, value: Any) -> Any:
        """A value from Python, such as a list or an array, held to the rules of a link."""
        text = "" if value is None else ",".join(map(str, np.ravel(np.array(value))))
        return self.read(text) if text else self.blank

    @property
    def blank(self) -> Any:
        """The default, in a form that cannot change."""
        return tuple(self.default) if isinstance(self.default, list) else self.default


class Text(Linked, param.String[Any]):
    pass


class Whole(Linked, param.Integer[Any]):
    def read(self, text: str) -> int:
        return _whole(text, self.bounds)


class Length(Linked, param.Number[Any]):
    """A distance in the plot, or None."""

    def __init__(self, **more: Any) -> None:
        super().__init__(default=None, bounds=(1 / LARGEST_VALUE, LARGEST_VALUE), **more)

    def read(self, text: str) -> float:
        with suppress(ValueError):
            if 1 / LARGEST_VALUE <= float(text) <= LARGEST_VALUE:
                return float(text)
        raise Refusal(tr("it must be a number above 0"))


class Wholes(Linked):
    """Written with commas. A long run is written 1-500, so that a wide table's columns fit in a link."""

    __slots__ = ("bounds",)

    def __init__(self, bounds: tuple[int, int], **more: Any) -> None:
        super().__init__(default=(), **more)
        self.bounds = bounds

    def read(self, text: str) -> tuple[int, ...]:
        ends = ([_whole(end, self.bounds) for end in each.split("-", 1)] for each in text.split(","))
        runs = [range(min(pair), max(pair) + 1) for pair in ends]
        if sum(map(len, runs)) > MOST_WHOLES:
            raise Refusal(tr("it can list up to {most:,} numbers", most=MOST_WHOLES))
        return tuple(dict.fromkeys(chain.from_iterable(runs)))

    def write(self, value: tuple[int, ...]) -> str:
        runs = ([number for _, number in run] for _, run in groupby(enumerate(value), lambda pair: pair[1] - pair[0]))
        return ",".join(f"{run[0]}-{run[-1]}" if len(run) >= LONG_RUN else ",".join(map(str, run)) for run in runs)


class WholesOrNone(Wholes):
    """Numbers from 1, or a lone 0 for none."""

    def read(self, text: str) -> tuple[int, ...]:
        return (0,) if text == "0" else super().read(text)


class Labels(Wholes):
    """One cluster number for each point, so numbers repeat and none is part of a run."""

    def read(self, text: str) -> tuple[int, ...]:
        return tuple(_whole(each, self.bounds) for each in text.split(","))

    def write(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value))


class Flag(Linked, param.Boolean[Any]):
    def read(self, text: str) -> bool:
        if text.lower() not in ("0", "1", "false", "true"):
            raise Refusal(tr("it must be 0 or 1"))
        return text.lower() in ("1", "true")

    def write(self, value: bool) -> str:
        return str(int(value))


class OneOf(Linked, param.Selector[Any]):
    def __init__(self, default: str, titles: Mapping[str, str], **more: Any) -> None:
        super().__init__(default=default, objects={title: name for name, title in titles.items()}, **more)

    def read(self, text: str) -> str:
        return _one_of(text, self.objects)


class Several(Linked, param.ListSelector):
    def __init__(self, names: Collection[str], **more: Any) -> None:
        super().__init__(default=[], objects=list(names), **more)

    def read(self, text: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(_one_of(name.strip(), self.objects) for name in text.split(",")))

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


class Spots(Linked):
    """Up to `most` positions in the plot, written as x,y,x,y…"""

    __slots__ = ("most",)

    def __init__(self, most: int, **more: Any) -> None:
        super().__init__(default=(), **more)
        self.most = most

    def read(self, text: str) -> tuple[Spot, ...]:
        try:
            numbers = [float(number) for number in text.split(",")]
        except ValueError:
            numbers = [math.nan]
        if len(numbers) % 2 or len(numbers) > 2 * self.most or not all(abs(each) <= FARTHEST_SPOT for each in numbers):
            if self.most == 1:
                raise Refusal(tr("it must be x,y"))
            raise Refusal(tr("it must be up to {most} pairs, written x,y,x,y", most=self.most))
        return tuple(zip(numbers[::2], numbers[1::2], strict=True))

    def write(self, value: tuple[Spot, ...]) -> str:
        return ",".join(repr(number) for spot in value for number in spot)

    def accept(self, value: Any) -> Any:
        if np.ndim(value) > 1 and np.shape(value)[-1] != 2:
            raise Refusal("each position must be a pair, x and y")
        return super().accept(value)


def _whole(text: str, bounds: Any) -> int:
    least, most = bounds
    if not (text.isdecimal() and len(text) < 12 and least <= int(text) <= most):
        raise Refusal(tr("it must be a whole number from {least} to {most:,}", least=least, most=most))
    return int(text)


def _one_of(text: str, names: Collection[str]) -> str:
    name = text.lower().replace(" ", "+")  # a "+" typed into a link arrives as a space
    if name not in names:
        raise Refusal(tr("it must be one of {names}", names=series(names)))
    return name
