"""What the reader left out or had to interpret, as codes and values. `sentences.py` makes sentences of them."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TypeAlias


class Place(StrEnum):
    ABOVE_TABLE = auto()
    UNDER_HEADER = auto()
    BELOW_TABLE = auto()


class Conversion(StrEnum):
    """How a cell that is not a plain number became one."""

    RANK = auto()  # 2nd
    RATING = auto()  # Agree
    ANCHORED = auto()  # 5 - Very much
    YES_NO = auto()
    DURATION = auto()  # 57:36
    DASH_AS_ZERO = auto()  # $ -
    MULTIPLE = auto()  # 672K
    MARK_DROPPED = auto()  # <0.5 or 864*


@dataclass(frozen=True)
class LinesLeftOut:
    place: Place
    count: int
    line: int  # the first of them, from 1
    text: str  # of that line


@dataclass(frozen=True)
class ValuesConverted:
    conversion: Conversion
    columns: tuple[str, ...]
    line: int  # of the example
    example: str


@dataclass(frozen=True)
class TextAmongNumbers:
    column: str
    count: int
    line: int  # of the example
    example: str


@dataclass(frozen=True)
class MoreTextAmongNumbers:
    column_count: int  # beyond those that have a note of their own


@dataclass(frozen=True)
class EncodingGuessed:
    encoding: str
    line: int  # the first with a character beyond ASCII
    excerpt: str


@dataclass(frozen=True)
class UnpairedQuotes:
    first_line: int
    last_line: int


@dataclass(frozen=True)
class HiddenRows:
    count: int
    line: int  # the first of them


@dataclass(frozen=True)
class UnsavedFormulas:
    count: int
    line: int  # the first of them


Note: TypeAlias = (
    LinesLeftOut
    | ValuesConverted
    | TextAmongNumbers
    | MoreTextAmongNumbers
    | EncodingGuessed
    | UnpairedQuotes
    | HiddenRows
    | UnsavedFormulas
)
