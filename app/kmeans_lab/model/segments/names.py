"""Names that the user gave. Each belongs to a set of rows, since a cluster's number means nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kmeans_core.support.arrays import Indices
from kmeans_lab.model.segments.profiles import Segment
from kmeans_lab.model.segments.selection import Selection
from kmeans_presets.tables.wording import distinct, one_line

LONGEST_NAME = 80
MOST_EDITS = 100


@dataclass(frozen=True)
class Names:
    """The edits made on one table. A name that fits no segment now is kept, and returns when its segment does."""

    edits: tuple[tuple[str, bytes], ...] = ()  # each name, with one bit for each row of the table

    def renamed(self, selection: Selection, labels: Indices, label: int, name: str) -> "Names":
        """With a new name for one segment. A blank one brings back the suggestion."""
        kept = [edit for edit in self.edits if _heir(edit[1], selection, labels) != label]
        if name := one_line(name)[:LONGEST_NAME]:
            kept.append((name, np.packbits(selection.by_row(labels) == label).tobytes()))
        return Names(tuple(kept[-MOST_EDITS:]))

    def applied(self, segments: Sequence[Segment], selection: Selection, labels: Indices) -> tuple[Segment, ...]:
        """The segments under their edited names, which stay distinct."""
        given = {_heir(members, selection, labels): name for name, members in self.edits}
        edited_first = sorted(segments, key=lambda segment: segment.label not in given)
        unique = distinct(given.get(segment.label, segment.name) for segment in edited_first)
        names = dict(zip(edited_first, unique, strict=True))
        return tuple(replace(segment, name=names[segment]) for segment in segments)


def _heir(members: bytes, selection: Selection, labels: Indices) -> int | None:
    """The segment that shares with the named rows more than half of the rows in either. There is at most one."""
    named = np.unpackbits(np.frombuffer(members, np.uint8), count=selection.table.row_count).view(bool)[selection.rows]
    sizes = np.bincount(labels)
    shared = np.bincount(labels[named], minlength=len(sizes))
    label = int(shared.argmax())
    return label if 2 * shared[label] > sizes[label] + named.sum() - shared[label] else None
