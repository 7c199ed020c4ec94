"""A question on its way to the phones. It travels as a lesson's step and numbers, and each phone puts it into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kmeans_core.support.language import localized
from kmeans_lab.model.languages.caching import per_language
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.lessons.format import Question
from kmeans_lab.model.lessons.variants import varied
from kmeans_lab.model.questions.by_hand import LISTS
from kmeans_lab.model.questions.facts import Facts, kind_of
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.screens.lecture.room import Round


@dataclass(frozen=True)
class Ballot:
    """A question in the reader's language."""

    ask: list[Any] = field(default_factory=list)  # rich text
    choices: dict[str, list[Any]] = field(default_factory=dict)  # rich text, by id
    unit: str = ""
    language: str = ""


@dataclass(frozen=True, eq=False)
class _ToldFacts(Facts):
    """Facts whose numbers come from the presenter, since they may describe the presenter's lab."""

    told: Mapping[str, float | None] = field(default_factory=dict)

    def value(self, term: str) -> float | None:
        return self.told.get(term)


def values_in(question: Question, facts: Facts) -> dict[str, float | None]:
    """Return the numbers that the question and its choices quote, by their terms."""
    from kmeans_lab.model.questions import markup  # slow to import

    values = {}

    def note(term: str) -> str:
        if term not in LISTS:
            values[term] = facts.value(term)
        return ""

    markup.filled(markup.parse(question.ask), note)
    for choice in question.choices:
        markup.filled(markup.parse(choice.text, inline=True), note)
    return values


def ballot_of(course: Course, current: Round) -> Ballot:
    """Return the round's question. It is blank if the round is no vote."""
    return _worded(course, current.lesson, current.page, current.variant, tuple(current.values.items()))


@per_language
def _worded(course: Course, name: str, page: int, variant: int, values: tuple[tuple[str, float | None], ...]) -> Ballot:
    lesson = course.find(name)
    if not lesson or page > len(lesson.steps) or not (question := lesson.steps[page - 1].question):
        return Ballot()
    facts = _ToldFacts(
        varied(lesson, page, variant), page, Lab.for_lesson(course, lesson).analysis(), told=dict(values)
    )
    return Ballot(
        facts.written(question.ask),
        {each.id: facts.written(each.text, inline=True) for each in question.choices},
        localized(kind_of(question.number).unit) if question.number else "",
        lesson.language,
    )
