"""Finds the mistakes in one step, by working out everything that a learner could be shown."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.lessons.fields import at, unknown
from kmeans_lab.model.lessons.format import Question
from kmeans_lab.model.lessons.setups import applied
from kmeans_lab.model.questions import markup
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.questions.judging import is_right
from kmeans_lab.model.state.links import read_query
from kmeans_lab.model.state.settings import DEFAULTS
from kmeans_lab.model.state.vocabulary import OWN, TABLE
from kmeans_lab.model.wording import count
from kmeans_presets.refusal import Refusal

Check = tuple[str, Callable[[], object]]  # a field, and what raises a Refusal if it is wrong


class Finding(NamedTuple):
    text: str  # as "field: cause"
    is_untrue: bool  # the field is well formed, and the engine's numbers do not bear it out


class _Untrue(Refusal):
    pass


def step_mistakes(facts: Facts) -> Iterator[Finding]:
    """Yield the step's mistakes, given its facts as set up. One that fails several checks is reported by each."""
    for field, check in _checks(facts):
        facts.undefined.clear()
        try:
            check()
            if facts.undefined:
                raise _Untrue(f"“{facts.undefined[0]}” has no value with these settings")
        except Refusal as mistake:
            yield Finding(f"{field}: {mistake}", isinstance(mistake, _Untrue))


def check_table(analysis: Analysis) -> None:
    settings = analysis.settings
    if settings.set != TABLE or settings.table == OWN:
        return
    if not analysis.snapshot.table:
        raise Refusal('it uses the lesson’s table, so put table = "FILE.csv" above the first [[step]]')
    if unusable := set(settings.columns) - set(analysis.snapshot.table.chosen(settings)):
        raise Refusal(f"column {min(unusable)} of the table is missing, or does not hold numbers")
    if not analysis.space.n:
        raise Refusal(analysis.space.about)


def _checks(facts: Facts) -> Iterator[Check]:
    step, question = facts.step, facts.step.question
    yield "lab", partial(check_table, facts.live)
    yield from _text("text", facts, step.text)
    for claim in step.claims:
        yield "claims", partial(_require, facts, claim, "is not true")
    if question:
        yield from _text("ask", facts, question.ask)
        yield "then", partial(applied, question.then, facts.live.settings)
        yield from {"choice": _choices, "number": _number, "goal": _task}[question.kind](question, facts)


def _choices(question: Question, facts: Facts) -> Iterator[Check]:
    def all_differ() -> None:
        if len({each.text for each in question.choices}) < max(2, len(question.choices)):
            raise Refusal("a question needs two or more choices, all different")
        if len({each.id for each in question.choices}) < len(question.choices):
            raise Refusal("two choices have the same id")

    def one_is_right() -> None:
        right = [str(number) for number, each in enumerate(question.choices, 1) if is_right(each, facts)]
        if len(right) != 1:
            found = f"choices {' and '.join(right)} are" if right else "none is"
            raise _Untrue(f"exactly one choice must be right, but {found}")

    if question.choices:  # or else reading has said why there are none
        yield from (("choice", all_differ), ("choice", one_is_right))
    for number, choice in enumerate(question.choices, 1):
        for condition in () if isinstance(choice.right, bool) else choice.right:
            yield "choice", partial(facts.sides, condition)
        yield from _text(f"choice {number}: text", facts, choice.text, inline=True)
        yield from _text(f"choice {number}: why", facts, choice.why)


def _number(question: Question, facts: Facts) -> Iterator[Check]:
    yield "number", partial(facts.value, question.number)
    answered = replace(facts, answer=0.0)
    yield from _explanations(question, answered, answered)


def _task(question: Question, facts: Facts) -> Iterator[Check]:
    def is_open() -> None:
        if not question.is_live:
            raise Refusal("a value must begin with “live” to follow what the learner does")
        if facts.hold(question.goal):
            raise _Untrue("it is already met when the step opens")
        facts.undefined.clear()  # a value may have none until the learner acts

    yield "goal", is_open
    solved = []
    for number, solution in enumerate(question.solutions, 1):
        yield "solution", partial(facts.after, solution)
        with suppress(Refusal):
            solved.append(facts.after(solution))
            failure = f"is not met by {f'solution {number}' if question.solutions[1:] else 'the solution'}"
            yield from (("goal", partial(_require, solved[-1], condition, failure)) for condition in question.goal)
    yield from _explanations(question, next(iter(solved), facts), facts)


def _explanations(question: Question, met: Facts, missed: Facts) -> Iterator[Check]:
    yield from _text("right", met, question.right)
    yield from _text("wrong", missed, question.wrong)
    for number, mistake in enumerate(question.mistakes, 1):
        yield from ((f"mistake {number}: when", partial(missed.sides, condition)) for condition in mistake.when)
        yield from _text(f"mistake {number}: why", missed, mistake.why)


def _require(facts: Facts, condition: str, failure: str) -> None:
    if not facts.hold((condition,)) and not facts.undefined:
        left, _, right = facts.sides(condition)
        raise _Untrue(f"“{condition}” {failure}: the two sides are {left:.6g} and {right:.6g}")


def _text(field: str, facts: Facts, text: str, inline: bool = False) -> Iterator[Check]:
    for element in markup.elements(markup.parse(text, inline)):
        if element[0] in (markup.VALUE, markup.MISTAKE):
            yield field, partial(markup.filled, [element], facts.text)
        elif query := markup.query_of(element):
            yield field, partial(_check_link, facts.live.snapshot.course, query, inline)


def _check_link(course: Course, query: str, is_in_choice: bool) -> None:
    if is_in_choice:
        raise Refusal("a choice cannot hold a link")
    with at(f"the link ?{query}"):
        applied(query, DEFAULTS)
        if not (target := read_query(query)[0]).lesson:
            return
        if target.lesson.lower() not in course.sources:
            raise unknown("lesson", target.lesson, course.sources)
        with at("that lesson has a mistake"):
            steps = course.draft(target.lesson.lower()).lesson.steps
        if target.page > len(steps):
            raise Refusal(f"that lesson has {count(len(steps), 'step')}")
