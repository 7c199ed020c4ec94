"""The memory that all visitors' files may take together."""

import os
from threading import Lock
from weakref import WeakKeyDictionary, ref

from kmeans_core.support.language import tr
from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_lab.model.visit.lab import Lab
from kmeans_presets.refusal import Refusal


def _stated_megabytes() -> int:
    text = os.environ.get("KMEANS_LAB_TABLES_MB", "").strip() or "2000"
    if not text.isdecimal():
        raise Refusal(f"KMEANS_LAB_TABLES_MB must be a whole number of megabytes, such as 2000, not {text!r}.")
    return int(text)


MOST_BYTES = _stated_megabytes() * 10**6

_claims: WeakKeyDictionary[object, int] = WeakKeyDictionary()
_labs: WeakKeyDictionary[HeldFile, ref[Lab]] = WeakKeyDictionary()  # each file's own, oldest file first
_lock = Lock()


def claimed() -> int:
    return sum(_claims.values())


def check(size: int) -> None:
    """Make room for this many more bytes, or raise a Refusal."""
    with _lock:
        _make_room(size)


def claim(owner: object, size: int, instead_of: object = None) -> None:
    """Set aside `size` bytes for as long as the owner exists, in place of its earlier claim or of another's."""
    with _lock:
        earlier = owner if instead_of is None else instead_of
        _make_room(size - _claims.get(earlier, 0))
        _claims.pop(earlier, None)
        _claims[owner] = size


def allow_eviction(file: HeldFile, lab: Lab) -> None:
    """Let the file's content be dropped for room whenever only Undo or Redo needs it. The browser has its bytes."""
    with _lock:
        _labs[file] = ref(lab)


def _make_room(size: int) -> None:
    """Evict files, oldest first, until `size` more bytes fit. If they cannot fit, nothing is evicted."""
    lacking, evicted = claimed() + size - MOST_BYTES, []
    for file, lab in list(_labs.items()):
        if lacking > 0 and (owner := lab()) and file not in list(owner.files.values()):
            lacking -= _claims[file.content]
            evicted.append(file)
    if lacking > 0:
        raise Refusal(
            tr(
                "There is no room for this file: the lab keeps up to {megabytes:,.0f} MB of files and results "
                "for all its visitors. Try a smaller file, or try again later.",
                megabytes=MOST_BYTES / 1e6,
            )
        )
    for file in evicted:
        del _claims[file.content], _labs[file]
        file.content = None
