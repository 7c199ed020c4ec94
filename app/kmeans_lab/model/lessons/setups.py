"""The settings that a step asks for, written as in a link."""

from dataclasses import replace

from kmeans_lab.model.lessons.fields import unknown
from kmeans_lab.model.lessons.format import Lesson
from kmeans_lab.model.lessons.playing import result_before
from kmeans_lab.model.lessons.records import Records
from kmeans_lab.model.state.links import query_in, read_query, texts_in
from kmeans_lab.model.state.settings import DEFAULTS, PARAMETERS, Settings
from kmeans_lab.model.state.vocabulary import LESSON_TABLE, LESSONS, OWN, TABLE
from kmeans_presets.refusal import Refusal


def applied(query: str, base: Settings) -> Settings:
    """Return the settings after an author's query, in the same step. Any bad name or value raises a Refusal."""
    query = query_in(query)
    settings, problems = read_query(query, base)
    strange = [str(unknown("setting", name, PARAMETERS)) for name in texts_in(query) if name not in PARAMETERS]
    if mistakes := [*strange, *(problem.error for problem in problems)]:
        raise Refusal("\n  and ".join(mistakes))
    return replace(settings, lesson=base.lesson, page=base.page, variant=base.variant).displayed_as(base)


def set_up(lesson: Lesson, page: int, frame: Settings = DEFAULTS) -> Settings:
    """Return the lab as a step opens it, within the visitor's own frame."""
    step = lesson.steps[page - 1]
    settings = lab_of(lesson, step.lab, page, frame)
    return replace(settings, variant=step.variant, fix=settings.fix and not step.play)  # a player runs the loop alone


def lab_of(lesson: Lesson, query: str, page: int = 1, frame: Settings = DEFAULTS) -> Settings:
    """Return the settings that a set-up gives. If it names no point set, it shows the lesson's table."""
    query = query_in(query) or f"view={LESSONS}"
    names = texts_in(query)
    if "set" not in names and (lesson.table or "table" in names):
        query = f"set={TABLE}&{query}"
    table = LESSON_TABLE if lesson.table else OWN
    blank = Settings(lesson=lesson.name, page=page, table=table).displayed_as(frame)
    return applied(query, blank)


def opening(lesson: Lesson, page: int, frame: Settings, records: Records) -> Settings:
    """Return a step's set-up, with what an answer has already revealed."""
    step, settings = lesson.steps[page - 1], set_up(lesson, page, frame)
    if step.play == "result":
        settings = applied(result_before(lesson, page, records), settings)
    if frame.present:  # a slide starts afresh, whatever its presenter has answered before
        return settings
    return applied(step.question.then, settings) if step.question and records.of(lesson, step).answer else settings
