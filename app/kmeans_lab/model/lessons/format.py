"""What a lesson file holds. docs/lesson-reference.md describes each field."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from kmeans_lab.model.state.vocabulary import INNER_PIECES, PIECES
from kmeans_presets.tables import ReadOptions

SHOWABLE = tuple(piece for piece in PIECES if piece not in ("header", *INNER_PIECES))

LOOP_PLAYS = ("by hand", "by itself")
PLAYS = (*LOOP_PLAYS, "result")

Conditions: TypeAlias = tuple[str, ...]  # all of them must hold
Kind: TypeAlias = Literal["choice", "number", "goal"]

_LIVE = re.compile(r"\blive\s")
_WORDS_IN_ID = 4


def id_from(words: str) -> str:
    """Return the id that these words give: "One far point" gives "one-far-point"."""
    return "-".join(re.findall(r"\w+", " ".join(words.lower().replace("’", "").split()[:_WORDS_IN_ID])))


def resolve_id(stored: str, words_by_id: Mapping[str, str]) -> str | None:
    """Return the id of the step or choice that a stored name stands for, if any.

    What was stored before it had an id is named by its words at that time. They may be the same today, or have given
    the id.
    """
    with_same_words = (each for each, words in words_by_id.items() if words == stored)
    return next((each for each in (stored, *with_same_words, id_from(stored)) if each in words_by_id), None)


@dataclass(frozen=True)
class Alternative:
    id: str  # what an answer is stored as; by default its text
    text: str
    why: str
    right: bool | Conditions


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that has its own explanation."""

    when: Conditions
    why: str


@dataclass(frozen=True)
class Question:
    kind: Kind
    ask: str
    then: str  # settings that change once there is an answer
    reveal: tuple[str, ...]  # and pieces that appear
    choices: tuple[Alternative, ...]
    number: str
    within: float
    is_relative: bool  # `within` is in percent of the answer
    goal: Conditions
    solutions: tuple[str, ...]  # the first is the one to show
    right: str
    wrong: str
    mistakes: tuple[Mistake, ...]

    def tolerance(self, answer: float) -> float:
        return abs(answer) * self.within / 100 if self.is_relative else self.within

    def choice(self, answer: str) -> Alternative | None:
        """Return the choice that an answer names, if any."""
        found = resolve_id(answer, {each.id: each.text for each in self.choices})
        return next((each for each in self.choices if each.id == found), None)

    def feedback_texts(self) -> Iterator[tuple[str, str]]:
        """Yield the Markdown that an answer can bring up, by field."""
        yield from (("right", self.right), ("wrong", self.wrong))
        yield from ((f"choice {number}: why", each.why) for number, each in enumerate(self.choices, 1))
        yield from ((f"mistake {number}: why", each.why) for number, each in enumerate(self.mistakes, 1))

    @property
    def is_live(self) -> bool:
        """Whether the right answer depends on how the learner has the lab."""
        conditions = (each for choice in self.choices if not isinstance(choice.right, bool) for each in choice.right)
        return any(map(_LIVE.search, (self.number, *self.goal, *conditions)))


@dataclass(frozen=True, eq=False)
class LessonStep:
    id: str  # what progress is stored under; by default its title
    title: str
    text: str
    lab: str  # the set-up, as a link's query; empty for a page of text alone
    show: tuple[str, ...]
    claims: Conditions
    question: Question | None
    vary: tuple[str, ...]  # what may differ between its variants
    play: str = ""  # one of PLAYS: how the learner's own run goes
    axis_names: tuple[str, ...] = ()  # in place of the columns' names
    variant: int = 0  # the seed of its set-up; 0 as it was written
    known: dict[str, Any] = field(default_factory=dict)  # values that are the same for every visitor, once computed

    def texts(self) -> Iterator[tuple[str, str]]:
        """Yield all of its Markdown, by field."""
        yield "text", self.text
        if question := self.question:
            yield "ask", question.ask
            yield from ((f"choice {number}: text", each.text) for number, each in enumerate(question.choices, 1))
            yield from question.feedback_texts()


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    title: str
    about: str
    language: str
    cover: str  # the set-up that its card pictures
    minutes: int
    section: str
    order: float
    table: str
    reading: ReadOptions
    steps: tuple[LessonStep, ...]

    def with_step(self, page: int, step: LessonStep) -> "Lesson":
        return replace(self, steps=(*self.steps[: page - 1], step, *self.steps[page:]))
