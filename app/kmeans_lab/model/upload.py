"""A file on its way from the browser. It lives in memory, beside the table that it will replace if it can be read."""

from dataclasses import dataclass, field

from kmeans_presets.tables import AmbiguousTable, ReadOptions


@dataclass(eq=False)
class Upload:
    title: str
    size: int
    options: ReadOptions
    ticket: int = 0  # tells its pieces from those of an upload that it overtook
    data: bytearray = field(default_factory=bytearray)
    question: AmbiguousTable | None = None
