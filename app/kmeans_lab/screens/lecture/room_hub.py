"""How the members of a class reach each other: by publishing letters to topics. The hub keeps no letter."""

from collections import deque
from threading import RLock
from typing import Any, Protocol, TypeAlias

Letter: TypeAlias = dict[str, Any]  # plain data, since it may travel through a broker


class Member(Protocol):
    def hear(self, letter: Letter) -> None: ...

    def catch_up(self) -> None:
        """Called when letters to or from this member may have been lost."""


class Hub:
    """Delivers letters within one process. A subclass sends them through a broker."""

    def __init__(self, needs_broker: bool = False) -> None:
        self.needs_broker = needs_broker  # there are other workers, which this hub cannot reach
        self.is_connected = True
        self.lock = RLock()  # held while any member changes, since letters arrive on other threads
        self._topics: dict[str, set[Member]] = {}
        self._queue: deque[tuple[str, Letter]] = deque()  # the first is being delivered

    def subscribe(self, topic: str, member: Member) -> None:
        with self.lock:
            self._topics.setdefault(topic, set()).add(member)

    def unsubscribe(self, topic: str, member: Member) -> None:
        with self.lock:
            self._topics.get(topic, set()).discard(member)
            if not self._topics.get(topic):
                self._topics.pop(topic, None)

    def topics(self) -> list[str]:
        with self.lock:
            return list(self._topics)

    def publish(self, topic: str, letter: Letter) -> None:
        self.deliver(topic, letter)

    def deliver(self, topic: str, letter: Letter) -> None:
        """Hand a letter to its subscribers. As with a broker, all of them hear it before any reply to it."""
        with self.lock:
            self._queue.append((topic, letter))
            if len(self._queue) > 1:
                return
            try:
                while self._queue:
                    topic, letter = self._queue[0]
                    for member in list(self._topics.get(topic, ())):
                        member.hear(letter)
                    self._queue.popleft()
            finally:
                self._queue.clear()

    def set_connected(self, is_connected: bool) -> None:
        with self.lock:
            self.is_connected = is_connected
            for member in set().union(*self._topics.values()):
                member.catch_up()
