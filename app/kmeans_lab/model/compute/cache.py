"""A cache that is bounded by memory, since one entry may hold 30 points or a million."""

from collections.abc import Callable, Hashable
from operator import itemgetter
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache

from kmeans_core.support.language import current_language
from kmeans_lab.model.compute.jobs import SharedFuture

T = TypeVar("T")


class Cache:
    """Forgets the least recently used values first, but always keeps the newest.

    Each language has entries of its own, since a value may hold words.
    """

    def __init__(self, megabytes: int) -> None:
        self._entries: LRUCache[Hashable, tuple[Any, float]] = LRUCache(megabytes * 10**6, getsizeof=itemgetter(1))
        self._pending: dict[Hashable, SharedFuture] = {}
        self._lock = Lock()

    def __contains__(self, key: Hashable) -> bool:
        return (current_language(), key) in self._entries

    def get(self, key: Hashable, compute: Callable[[], T], size: int | Callable[[T], int]) -> T:
        """The value for `key`, computed once however many threads ask for it.

        `size` is its bytes, or a function that estimates them. If the computing thread fails or its visitor moves on,
        one of the waiting threads starts again.
        """
        key = current_language(), key
        while True:
            with self._lock:
                if key in self._entries:
                    value: T = self._entries[key][0]
                    return value
                if not (future := self._pending.get(key)):
                    future = self._pending[key] = SharedFuture()
                    break
            future.wait()
        try:
            value = compute()
            charged = min(size(value) if callable(size) else size, self._entries.maxsize)
            with self._lock:
                self._entries[key] = value, charged
            return value
        finally:
            del self._pending[key]
            future.finish()

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
