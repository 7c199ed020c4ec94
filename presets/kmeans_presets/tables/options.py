"""What a user can say about a file, and the question that is put when the file leaves it open."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from kmeans_core.support.language import tr
from kmeans_presets.refusal import Refusal

# Each separator's name and character. The last three are runs of tabs or wide gaps, any blanks, and one column.
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "tabs": "\t", "blanks": " ", "none": "\0"}
DECIMALS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. The reader works out each option that is None."""

    separator: str | None = None  # a key of SEPARATORS
    decimal: str | None = None  # a key of DECIMALS; settles values such as 1,234 that can be read both ways
    header: int | None = None  # the line of the column names, from 1; 0 if there are none
    sheet: str | None = None
    encoding: str | None = None
    transpose: bool = False  # the file has a line for each variable, and a column for each case

    def __post_init__(self) -> None:
        for option, known in (("separator", SEPARATORS), ("decimal", DECIMALS)):
            if getattr(self, option) not in (None, *known):
                raise Refusal(f"The {option} must be one of {', '.join(known)}, not {getattr(self, option)!r}.")
        if self.header is not None and self.header < 0:
            raise Refusal(tr("The header must be a line number, or 0 for none, not {line}.", line=self.header))


class Answer(NamedTuple):
    value: Any  # for the field of ReadOptions that the question names
    label: str


class AmbiguousTable(Refusal):
    """The file can be read in more than one way. Read it again with `answered(options, answer)`."""

    def __init__(
        self, question: str, option: str, choices: list[Answer], line: int | None = None, value: str = ""
    ) -> None:
        super().__init__(question)
        self.option = option
        self.choices = tuple(choices)
        self.line = line  # None if the question is about the whole file
        self.value = value

    def answered(self, options: ReadOptions, answer: Answer) -> ReadOptions:
        return replace(options, **{self.option: answer.value})
