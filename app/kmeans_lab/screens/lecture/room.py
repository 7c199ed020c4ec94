"""The two kinds of member of a class, and the letters between them.

No worker owns a room. The presenter's session collects the entries, and each browser keeps a copy of its own part.
A presenter's session that may have missed letters takes a new `sender` id, and every phone then sends its entry again.
An entry is stored under its phone, and the later revision wins, so sending it twice changes nothing.

    topic             from        letter
    CODE              presenter   sender, round
    presenter/CODE    a phone     phone, round id, entry
    CODE/PHONE        presenter   sender, round, and a receipt for that phone's entry
"""

import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from kmeans_core.support.language import tr
from kmeans_lab.model.state.parameters import FARTHEST_SPOT
from kmeans_lab.screens.lecture.room_codes import code_of
from kmeans_lab.screens.lecture.room_hub import Hub, Letter
from kmeans_presets.refusal import Refusal

T = TypeVar("T")

MOST_ROOMS = 100  # on one worker
MOST_PHONES = 1000  # in a room, and so entries in a round
MOST_ROUNDS = 30  # whose entries are kept; the oldest go first
LARGEST_VOTE = 1e15

_PRESENTER = "presenter/"


@dataclass(frozen=True)
class Round:
    """What the class is asked to do. It is all that a phone learns of the presenter's lab, and is in no language."""

    kind: Literal["wait", "place", "vote", "ended"] = "wait"
    id: str = ""
    query: str = ""  # the points and k on which to place centers
    k: int = 0
    lesson: str = ""  # with the page and variant, where the question is
    page: int = 1
    variant: int = 0
    values: dict[str, float | None] = field(default_factory=dict)  # that the question quotes
    choices: list[str] = field(default_factory=list)  # their ids; none if the answer is a number
    is_closed: bool = False  # the answer has been revealed

    def accepts(self, value: Any) -> bool:
        """Return whether this is a well-formed entry. A phone's browser can send anything."""
        try:
            if self.kind == "place":
                centers = np.array(value)
                return centers.shape == (self.k, 2) and bool((np.abs(centers) <= FARTHEST_SPOT).all())
            if self.choices:
                return value in self.choices
            return self.kind == "vote" and abs(float(value)) <= LARGEST_VOTE and value == as_vote(float(value))
        except (TypeError, ValueError, OverflowError):
            return False


class Entry(NamedTuple):
    revision: int
    value: Any  # starting centers as a list of [x, y], or a vote as text. Never a result.


class Presenter:
    def __init__(self, hub: Hub, redraw: Callable[[], None], secret: str) -> None:
        self.secret, self.code = secret, code_of(secret)
        self.round: Round | None = None  # the one last announced
        self.repeats: dict[str, int] = {}  # how often each task has been begun afresh
        self.phones: set[str] = set()
        self.is_leading = False  # whether this page, and not another with the same secret, announced last
        self._entries: dict[str, dict[str, Entry]] = {}  # by round, then by phone in order of arrival
        self._hub, self._redraw, self._sender = hub, redraw, secrets.token_hex(8)

    def enter(self) -> None:
        rooms = {topic for topic in self._hub.topics() if topic.startswith(_PRESENTER)}
        if len(rooms - {_PRESENTER + self.code}) >= MOST_ROOMS:
            raise Refusal(
                tr("This server already has {most} classes, which is its limit. Try again later.", most=MOST_ROOMS)
            )
        for topic in (self.code, _PRESENTER + self.code):
            self._hub.subscribe(topic, self)

    def leave(self) -> None:
        for topic in (self.code, _PRESENTER + self.code):
            self._hub.unsubscribe(topic, self)

    def entries(self, round_id: str) -> dict[str, Entry]:
        with self._hub.lock:
            return dict(self._entries.get(round_id, {}))

    def count(self, round_id: str, phone: str, entry: Entry | None) -> bool:
        """Add a phone and its entry. Return False if the room is full."""
        with self._hub.lock:
            if phone not in self.phones and len(self.phones) >= MOST_PHONES:
                return False
            self.phones.add(phone)
            if entry:
                entries = self._entries.get(round_id, {})
                if phone not in entries or entries[phone].revision < entry.revision:
                    entries[phone] = entry
                self._entries = with_latest(self._entries, round_id, entries)
            return True

    def announce(self, new: Round) -> None:
        with self._hub.lock:
            if not self.is_leading:
                self._sender = secrets.token_hex(8)
            self.round, self.is_leading = new, True
            self._hub.publish(self.code, self._announcement(new))

    def hear(self, letter: Letter) -> None:
        if "sender" in letter:
            self.is_leading = letter["sender"] == self._sender
        elif self.round and self.is_leading:
            entry = Entry(*letter["entry"]) if letter["entry"] and letter["round"] == self.round.id else None
            entry = entry if entry and self.round.accepts(entry.value) else None
            has_room = self.count(self.round.id, letter["phone"], entry)
            receipt = {"counted": entry.revision if entry and has_room else None, "is_full": not has_room}
            self._hub.publish(f"{self.code}/{letter['phone']}", self._announcement(self.round) | receipt)
        self._redraw()

    def catch_up(self) -> None:
        if self.round and self.is_leading and self._hub.is_connected:
            self._sender = secrets.token_hex(8)
            self.announce(self.round)
        self._redraw()

    def _announcement(self, current: Round) -> Letter:
        return {"sender": self._sender, "round": asdict(current)}


class Phone:
    def __init__(self, hub: Hub, redraw: Callable[[], None], code: str, name: str) -> None:
        self.code, self.name = code, name  # the name is random, and only the presenter's session sees it
        self.round: Round | None = None  # until the presenter has answered
        self.entries: dict[str, Entry] = {}  # by round
        self.followed = ""  # the round that this phone's lab was last set up for
        self.is_turned_away = False
        self._counted: int | None = None  # the revision on the last receipt
        self._hub, self._redraw, self._sender = hub, redraw, ""

    @property
    def entry(self) -> Entry | None:
        return self.entries.get(self.round.id) if self.round else None

    @property
    def is_counted(self) -> bool:
        entry = self.entry
        return entry is not None and entry.revision == self._counted

    def enter(self) -> None:
        for topic in (self.code, f"{self.code}/{self.name}"):
            self._hub.subscribe(topic, self)
        self._report()

    def leave(self) -> None:
        for topic in (self.code, f"{self.code}/{self.name}"):
            self._hub.unsubscribe(topic, self)

    def hand_in(self, round_id: str, value: Any) -> None:
        """Replace this phone's entry. The clock orders the entries of two tabs on one phone."""
        with self._hub.lock:
            last = max((entry.revision for entry in self.entries.values()), default=0)
            self.entries = with_latest(self.entries, round_id, Entry(max(last + 1, time.time_ns() // 10**6), value))
            self._report()

    def hear(self, letter: Letter) -> None:
        is_new_sender, round_before = letter["sender"] != self._sender, self.round
        self._sender, self.round = letter["sender"], Round(**letter["round"])
        if "counted" in letter:
            self._counted, self.is_turned_away = letter["counted"], letter["is_full"]
        is_news = is_new_sender or self.round != round_before
        if (is_new_sender and "counted" not in letter) or (is_news and self.entry and not self.is_counted):
            self._counted = None
            self._report()
        self._redraw()

    def catch_up(self) -> None:
        if self._hub.is_connected:
            self._report()

    def _report(self) -> None:
        round_id = self.round.id if self.round else ""
        self._hub.publish(_PRESENTER + self.code, {"phone": self.name, "round": round_id, "entry": self.entry})


@dataclass(eq=False)
class Attendance:
    """One session's place in a class. A host without a server has no hub."""

    hub: Hub | None = None
    redraw: Callable[[], None] = lambda: None  # has the session draw its page again, soon
    member: Presenter | Phone | None = None
    address: str = ""  # of the page that invited the class
    typed_code: str | None = None  # as a student's link gave it
    is_closed: bool = False

    def become(self, member: Presenter | Phone | None) -> None:
        """Leave the class, if any, and enter as this member."""
        if self.hub:
            with self.hub.lock:
                if self.member:
                    self.member.leave()
                self.member = None
                if member and not self.is_closed:
                    member.enter()
                    self.member = member

    def close(self) -> None:
        self.is_closed, self.redraw = True, lambda: None  # which held the session
        self.become(None)


def as_vote(number: float) -> str:
    """Return the one way in which a number is handed in, whatever the phone's language."""
    return repr(number).removesuffix(".0")


def with_latest(by_round: Mapping[str, T], key: str, value: T) -> dict[str, T]:
    """Return a copy that ends with this item, and has at most MOST_ROUNDS items."""
    others = [pair for pair in by_round.items() if pair[0] != key]
    return dict([*others, (key, value)][-MOST_ROUNDS:])
