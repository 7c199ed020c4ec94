"""Finds the mistakes in a folder of lessons."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.lessons.format import Lesson
from kmeans_lab.model.lessons.setups import lab_of
from kmeans_lab.model.lessons.variants import varied
from kmeans_lab.model.questions.dealing import MOST_MISSES, dealt, objection
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.questions.flaws import changed_answers, garbled_formulas, missing_controls
from kmeans_lab.model.questions.step_checks import check_table, step_mistakes
from kmeans_lab.model.state.vocabulary import TABLE
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.wording import count
from kmeans_presets.refusal import Refusal


class Report(NamedTuple):
    text: str  # as "step 2: field: cause"
    is_flaw: bool = False  # the lesson opens all the same


def checked_course(folder: Path | None, strict: bool = False) -> Course:
    """Return the course for `--lessons`. Mistakes in the folder raise a Refusal that lists them.

    Flaws leave a lesson usable, so unless `strict` they are only printed: a course that opened once always will.
    """
    if folder and not folder.is_dir():
        raise Refusal(f"{folder} is not a folder; name the folder that holds the lessons' .toml files")
    course = Course(folder)
    if folder and not (course.own or course.languages.own):
        raise Refusal(f"{folder} holds no .toml file, and no .po file")
    for tag in course.languages.own:
        course.languages.get(tag)  # refuses a file that cannot be read
    found = [
        (f"{file}: {text}", is_flaw) for name, file in course.own.items() for text, is_flaw in mistakes(course, name)
    ]
    if any(strict or not is_flaw for _, is_flaw in found):
        raise Refusal("\n".join([f"{count(len(found), 'mistake')} in the lessons", *(text for text, _ in found)]))
    for text, _ in found:
        print(f"kmeans-lab: warning: {text}", file=sys.stderr)
    return course


def mistakes(course: Course, name: str) -> Iterator[Report]:
    """Yield a lesson's mistakes and flaws, step by step. One that another hides is found once that other is fixed."""
    try:
        lesson, misread = course.draft(name)
    except Refusal as mistake:
        yield Report(str(mistake))
        return
    yield from map(Report, misread[0])
    try:
        analysis, has_table = Lab.for_lesson(course, lesson).analysis(), True
    except Refusal as mistake:
        yield Report(f"table: {mistake}")
        lesson, analysis, has_table = replace(lesson, table=""), Lab(course).analysis(), False
    if lesson.cover not in ("", *(step.lab for step in lesson.steps)):
        try:
            check_table(analysis.at(lab_of(lesson, lesson.cover)))
        except Refusal as mistake:
            yield Report(f"cover: {mistake}")
    for page in range(1, len(lesson.steps) + 1):
        yield from map(Report, misread[page])
        for text, is_flaw in dict.fromkeys(_in_step(analysis, lesson, page, has_table, not misread[page])):
            yield Report(f"step {page}: {text}", is_flaw)


def _in_step(analysis: Analysis, lesson: Lesson, page: int, has_points: bool, is_read_whole: bool) -> Iterator[Report]:
    """One step's mistakes and flaws. If its points cannot be had, it is tried on others to find misspellings."""
    step = lesson.steps[page - 1]
    try:
        facts = Facts.as_set_up(analysis, lesson, page)
        check_table(facts.live)
    except Refusal as mistake:
        yield Report(f"lab: {mistake}")
        elsewhere = replace(lesson.with_step(page, replace(step, lab="", known={})), table="")
        facts, has_points = Facts.as_set_up(analysis, elsewhere, page), False
    found = list(step_mistakes(facts))
    for text, is_untrue in found:
        if has_points or not is_untrue:
            yield Report(text, is_flaw=is_untrue and _has_revised_numbers(facts))
    yield from (Report(text, is_flaw=True) for text in garbled_formulas(step))
    if has_points and is_read_whole and not found:
        yield from (Report(text, is_flaw=True) for text in (*missing_controls(facts), *changed_answers(facts)))
        yield from map(Report, _varying(analysis, lesson, page))


def _has_revised_numbers(facts: Facts) -> bool:
    """Whether the step rests on what 0.1.0 worked out otherwise: known labels, a table's own k, or the verdict."""
    settings = facts.live.settings
    of_table = settings.set == TABLE and (settings.auto or facts.live.space.data.groups is not None)
    return of_table or any("verdict_k" in term for term in facts.step.known)


def _varying(analysis: Analysis, lesson: Lesson, page: int) -> Iterator[str]:
    if not lesson.steps[page - 1].vary:
        return
    seeds = range(1, MOST_MISSES + 1)
    try:
        others = [varied(lesson, page, seed) for seed in seeds]  # enough to meet each value of a list
        if not any(dealt(analysis, lesson, page, seeds)):
            why = objection(Facts.as_set_up(analysis, others[0], page))
            yield f"vary: none of {len(others)} variants is fair; in the first, {why}"
    except Refusal as mistake:
        yield f"vary: {mistake}"
