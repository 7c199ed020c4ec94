"""A cache that is bounded by memory, since one entry may hold 30 points or a million."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

T = TypeVar("T")


class Cache:
    """Forgets the least recently used values first, but always keeps the newest."""

    def __init__(self, megabytes: int) -> None:
        self._room = megabytes * 10**6
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, compute: Callable[[], T], size: int) -> T:
        """The value for `key`, computed if need be. `size` is an estimate in bytes."""
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
                found: T = self._entries[key][0]
                return found
        value = compute()
        with self._lock:
            if key not in self._entries:
                self._entries[key] = value, size
                self._room -= size
            while self._room < 0 and len(self._entries) > 1:
                self._room += self._entries.popitem(last=False)[1][1]
        return value

    def clear(self) -> None:
        with self._lock:
            self._room += sum(size for _, size in self._entries.values())
            self._entries.clear()
