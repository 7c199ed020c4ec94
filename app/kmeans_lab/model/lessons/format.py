"""What a lesson file holds. docs/lesson-reference.md describes each field."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from kmeans_lab.model.state.vocabulary import INNER_PIECES, PIECES
from kmeans_presets.tables import ReadOptions

SHOWABLE = tuple(piece for piece in PIECES if piece not in ("header", *INNER_PIECES))

Conditions: TypeAlias = tuple[str, ...]  # all of them must hold
Kind: TypeAlias = Literal["choice", "number", "goal"]

_LIVE = re.compile(r"\blive\s")


@dataclass(frozen=True)
class Alternative:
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

    @property
    def is_live(self) -> bool:
        """Whether the right answer depends on how the learner has the lab."""
        conditions = (each for choice in self.choices if not isinstance(choice.right, bool) for each in choice.right)
        return any(map(_LIVE.search, (self.number, *self.goal, *conditions)))


@dataclass(frozen=True, eq=False)
class LessonStep:
    title: str
    text: str
    lab: str  # the set-up, as a link's query; empty for a page of text alone
    show: tuple[str, ...]
    claims: Conditions
    question: Question | None
    vary: tuple[str, ...]  # what may differ between its variants
    variant: int = 0  # the seed of its set-up; 0 as it was written
    known: dict[str, Any] = field(default_factory=dict)  # values that are the same for every visitor, once computed

    def texts(self) -> Iterator[tuple[str, str]]:
        """All of its Markdown, by field."""
        yield "text", self.text
        if question := self.question:
            yield from (("ask", question.ask), ("right", question.right), ("wrong", question.wrong))
            for number, choice in enumerate(question.choices, 1):
                yield from ((f"choice {number}: text", choice.text), (f"choice {number}: why", choice.why))
            yield from ((f"mistake {number}: why", each.why) for number, each in enumerate(question.mistakes, 1))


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
