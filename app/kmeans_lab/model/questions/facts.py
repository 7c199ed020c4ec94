"""Works out the values and conditions that a step names. They are looked up in a table; nothing is run as code."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from kmeans_core.support.language import ENGLISH, Language, current_language, localized, speaking, trc
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.lessons.fields import unknown
from kmeans_lab.model.lessons.format import Conditions, Lesson, LessonStep
from kmeans_lab.model.lessons.setups import applied, set_up
from kmeans_lab.model.questions.by_hand import LISTS, listed
from kmeans_lab.model.questions.values import VALUES, Value, compute
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.state.vocabulary import OWN, TABLE
from kmeans_presets.refusal import Refusal

ANSWER = "answer"

_NUMBER = r"-?\d+(?:\.\d+)?"
_PLAIN = re.compile(rf"{_NUMBER}(?:e[-+]?\d+)?")
_TERM = re.compile(r"(live\s+)?(\w+)\s*(?:\(([^()]*)\))?")
_SIDE = re.compile(rf"({_NUMBER})%?|(?:({_NUMBER})\s*\*\s*)?(.+)")
_COMPARISON = re.compile(r"(.+?)(==|!=|<=|>=|<|>)(.+)")
_ORDER: dict[str, Callable[[float, float], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}


@dataclass(frozen=True, eq=False)
class Facts:
    lesson: Lesson
    page: int
    live: Analysis  # the lab as the learner has it
    answer: float | None = None  # the number that they typed
    undefined: list[str] = field(default_factory=list)  # the terms met so far that had no value

    @staticmethod
    def as_set_up(analysis: Analysis, lesson: Lesson, page: int) -> "Facts":
        """Return the facts of a step as it opens. `analysis` is of a lab with the lesson's table."""
        return Facts(lesson, page, analysis.at(set_up(lesson, page)))

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.page - 1]

    def after(self, query: str) -> "Facts":
        """Return the facts after these changes to the lab."""
        return replace(self, live=self.live.at(applied(query, self.live.settings)))

    def value(self, term: str) -> float | None:
        """Return the number that a term stands for: `name` in the set-up, `live name` in the lab now.

        None if undefined.
        """
        if term == ANSWER and self.answer is not None:
            return self.answer
        if _PLAIN.fullmatch(term):
            return float(term)
        live, name, changes = _parts(term)
        if live:
            number = compute(name, self.live.at(applied(changes, self.live.settings)) if changes else self.live)
        else:
            if term not in self.step.known:
                self.step.known[term] = compute(name, self._shared(applied(changes, set_up(self.lesson, self.page))))
            number = self.step.known[term]
        if number is None:
            self.undefined.append(term)
        return number

    def text(self, term: str) -> str:
        """Return the term as it stands in the lesson's text, which may be in another language than the page."""
        languages = self.live.snapshot.course.languages
        own = languages.match(self.lesson.language)
        return self._text_in(languages.get(own) if own else current_language(), term)

    def figure(self, term: str) -> str:
        """Return the term's text with the English marks, in which answers are judged."""
        return self._text_in(ENGLISH, term)

    def _text_in(self, language: Language, term: str) -> str:
        number = None if term in LISTS else self.value(term)
        with speaking(language):
            if term not in LISTS:
                return trc("a number that does not exist", "none") if number is None else kind_of(term).write(number)
            if not (words := listed(term, self._shared(set_up(self.lesson, self.page)))):
                self.undefined.append(term)
            return words

    def written(self, text: str, inline: bool = False) -> list[Any]:
        """Return Markdown as a tree of elements, with its values filled in."""
        from kmeans_lab.model.questions import markup  # slow to import, so only a lesson pays for it

        return markup.filled(markup.parse(text, inline), self.text)

    def can_be(self, term: str, number: float) -> bool:
        """Return whether the term could have this value. A count cannot be negative, or more than its total."""
        if not (whole := kind_of(term).out_of):
            return True
        live, _, changes = _parts(term)
        return 0 <= number <= (self.value(f"{'live ' * live}{whole}({changes})") or 0)

    def hold(self, conditions: Conditions) -> bool:
        return all(map(self._holds, conditions))

    def sides(self, condition: str) -> tuple[float | None, str, float | None]:
        if not (found := _COMPARISON.fullmatch(condition)):
            raise Refusal(f"“{condition}” must compare two things with one of {' '.join(_ORDER)}")
        return self._side(found[1].strip()), found[2], self._side(found[3].strip())

    def _shared(self, settings: Settings) -> Analysis:
        """Return the analysis for a value that all visitors share. It must not use this visitor's table or picture."""
        analysis = self.live.at(settings)
        if analysis.settings.set == TABLE and analysis.settings.table == OWN:
            raise Refusal("only a live value can describe the learner’s own table")
        if analysis.settings.picture == OWN:
            raise Refusal("only a live value can describe the learner’s own picture")
        return analysis

    def _holds(self, condition: str) -> bool:
        left, order, right = self.sides(condition)
        if left is None or right is None:
            return False
        return _ORDER[order](right if math.isclose(left, right, rel_tol=1e-9) else left, right)

    def _side(self, text: str) -> float | None:
        found = _SIDE.fullmatch(text)
        if found and found[1]:
            return float(found[1])
        number = self.value(found[3] if found else text)
        return number if number is None or not found else number * float(found[2] or 1)


def kind_of(term: str) -> Value:
    if term == ANSWER or _PLAIN.fullmatch(term):
        return Value(lambda analysis: None, lambda number: localized(f"{number:.12g}"))
    return VALUES[_parts(term)[1]]


def _parts(term: str) -> tuple[bool, str, str]:
    if not (found := _TERM.fullmatch(term)):
        raise Refusal(f"“{term}” is not a value; write one like wcss, wcss(k=4&start=2) or live wcss")
    if found[2] not in VALUES:
        raise unknown("value", found[2], VALUES)
    return bool(found[1]), found[2], found[3] or ""
