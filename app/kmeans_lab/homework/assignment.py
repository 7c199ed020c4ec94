"""The questions of an assignment, each with its variants worked out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from zlib import crc32

from kmeans_core.support.language import tr
from kmeans_lab.homework.problem import Problem, problem
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.lessons.format import Lesson
from kmeans_lab.model.lessons.setups import set_up
from kmeans_lab.model.questions.dealing import dealt, objection
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.state.vocabulary import LESSON_TABLE, OWN, TABLE
from kmeans_lab.model.visit.lab import Lab
from kmeans_presets.refusal import Refusal

BUILT_IN_QUESTIONS = "practice"  # the lesson that holds them
FEWEST_TO_JUDGE = 5  # variants; fewer may well agree by chance


@dataclass(frozen=True)
class Exercise:
    number: int
    title: str
    language: str
    problems: list[Problem]  # its different variants, which may be fewer than were asked for

    def variant(self, number: int) -> Problem:
        return self.problems[(number - 1) % len(self.problems)]


@dataclass(frozen=True)
class Assignment:
    title: str
    variants: int
    exercises: list[Exercise]
    notes: list[str]  # for the instructor


def assignment(course: Course, variants: int, url: str, seed: int, chosen: Sequence[int] = ()) -> Assignment:
    """An assignment of the questions in the course's folder, or of the built-in ones. `chosen` counts from 1."""
    names = course.own or [BUILT_IN_QUESTIONS]
    lessons = sorted(map(course.read, names), key=lambda lesson: lesson.order)
    notes: list[str] = []
    places = [(lesson, page) for lesson in lessons for page in _gradable(lesson, notes)]
    if not places:
        raise Refusal("\n".join(["these lessons hold no question that a course site can grade.", *notes]))
    if max(chosen, default=0) > len(places):
        raise Refusal(f"there is no question {max(chosen)}: they run from 1 to {len(places)}.")
    exercises = []
    for number, (lesson, page) in enumerate([places[at - 1] for at in chosen] or places, 1):
        step = lesson.steps[page - 1]
        problems = [problem(facts, url) for facts in islice(_variants(course, lesson, page, seed), variants)]
        exercises.append(Exercise(number, step.title, lesson.language, problems))
        if not step.vary and variants > 1:
            notes.append(f"“{step.title}” is the same in every variant, since it has no “vary”.")
        elif len(problems) < variants:
            notes.append(f"“{step.title}” repeats after variant {len(problems)}: no more fair ones were found.")
        if len(problems) >= FEWEST_TO_JUDGE and len({each.answer for each in problems}) == 1:
            notes.append(f"“{step.title}” has the same answer in every variant. Vary something that changes it.")
    return Assignment(lessons[0].title if len(course.own) == 1 else tr("k-means homework"), variants, exercises, notes)


def _gradable(lesson: Lesson, notes: list[str]) -> Iterator[int]:
    for page, step in enumerate(lesson.steps, 1):
        if not step.question:
            continue
        settings = set_up(lesson, page)
        if step.question.kind == "goal":
            notes.append(f"Left out “{step.title}”: a course site cannot grade a task.")
        elif step.lab and settings.set == TABLE and settings.table in (OWN, LESSON_TABLE):
            notes.append(f"Left out “{step.title}”: a link cannot hold its table.")
        else:
            yield page


def _variants(course: Course, lesson: Lesson, page: int, seed: int) -> Iterator[Facts]:
    """A step's fair variants. They depend on the seed and the step's id alone, not on the other questions."""
    step, analysis = lesson.steps[page - 1], Lab.for_lesson(course, lesson).analysis()
    as_written = Facts.as_set_up(analysis, lesson, page)
    if not step.vary:
        if why := objection(as_written):
            raise Refusal(f"“{step.title}” has no single right answer: {why}.")
        yield as_written
        return
    variants = dealt(analysis, lesson, page, count(1 + crc32(f"{seed}/{step.id}".encode())))
    if (first := next(variants, None)) is None:
        raise Refusal(f"“{step.title}” gave no fair variant. Loosen its claims, or try another --seed.")
    yield first
    yield from variants
