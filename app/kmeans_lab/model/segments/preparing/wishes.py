"""The options of preparation, and the values that a user has given them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeAlias

Changes: TypeAlias = Mapping[str, Any]  # new values, by the name of their option
EVERY_ROW = 0


class Takes(Enum):
    COLUMNS = auto()  # their names
    ROWS = auto()  # their numbers, from 1
    SWITCH = auto()  # True, False, or None to leave it to the step


@dataclass(frozen=True)
class Option:
    """One declaration gives a command its flag, a link its setting, and `Wishes` its keyword."""

    name: str  # in a link and in `Wishes`
    flag: str
    takes: Takes
    help: str
    words: Mapping[str, bool] = field(default_factory=dict)  # what a switch's flag takes; with none, it turns it off
    takes_every_row: bool = False
    picks_columns: bool = False  # it can change which columns are clustered
    adds_step: bool = False  # giving it runs its step in a plain preparation too

    @property
    def default(self) -> Any:
        if self.takes is not Takes.SWITCH:
            return ()
        return None if self.words else True


class Wishes(Mapping[str, Any]):
    """Where the user overrules the default preparation. The keywords are those of a link, with columns by name.

    Besides each step's options there are `prepare=False`, which only standardizes; `scale=False`, which keeps the
    original units; `columns`, to cluster on; and `known`, a column of labels that is never clustered.
    """

    def __init__(self, **values: Any) -> None:
        self._values = values

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def of(self, option: Option) -> Any:
        return self.get(option.name, option.default)

    def changed(self, changes: Changes) -> "Wishes":
        return Wishes(**{**self, **changes})

    @property
    def prepares(self) -> bool:
        return bool(self.get("prepare", True))

    def decide(self, item: object, suggested: bool, yes: Option, no: Option) -> bool:
        """Whether to do what a step can do to a column: as either option says, or else as suggested."""
        return item in self.of(yes) or (suggested and self.prepares and item not in self.of(no))

    def asking(self, item: object, wanted: bool, suggested: bool, yes: Option, no: Option) -> Changes:
        """The changes that make `decide` give what is wanted. Only what differs from the suggestion is listed."""
        usual = suggested and self.prepares
        return self.listing(yes, item, wanted and not usual) | self.listing(no, item, usual and not wanted)

    def listing(self, option: Option, item: object, is_listed: bool) -> dict[str, Any]:
        """The change that puts an item in an option's list, or takes it out."""
        return {option.name: (*(each for each in self.of(option) if each != item), *[item] * is_listed)}
