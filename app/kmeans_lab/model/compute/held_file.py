"""Something that the visitor brought, such as a table, with what the browser needs to bring it again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(eq=False)
class HeldFile:
    title: str
    ticket: int = 0  # the id of the browser's copy of the bytes; 0 if they did not come from a browser
    size: int = 0
    options: Mapping[str, Any] = field(default_factory=dict)  # how it is read, as plain data
    content: Any = None  # what was read; None until it has arrived, and after it was evicted for room
    digest: str = ""  # the SHA-256 of its bytes, once they have arrived
    records: Sequence[Any] = ()  # of earlier work on the same bytes, as plain data
