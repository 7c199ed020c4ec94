"""Files on their way between the browser and the lab. They live in memory."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_presets.tables import AmbiguousTable


@dataclass(eq=False)
class Upload:
    """A file that is arriving. It replaces the lab's file of the same kind only once it has been read."""

    kind: str
    file: HeldFile
    data: bytes | bytearray = field(default_factory=bytearray)
    question: AmbiguousTable | None = None


@dataclass(eq=False)
class Download:
    title: str
    scenes: Iterator[dict[str, Any]]  # one for each chunk
    count: int
    sent: int = 0
