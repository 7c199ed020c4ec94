"""The settings that a step asks for, written as in a link."""

from dataclasses import replace
from pathlib import PurePath
from urllib.parse import parse_qsl

from kmeans_lab.model.holding import HeldTable
from kmeans_lab.model.lab import Lab
from kmeans_lab.model.lessons.fields import unknown
from kmeans_lab.model.lessons.format import Lesson
from kmeans_lab.model.query import read_query
from kmeans_lab.model.settings import DEFAULTS, LENT, LESSONS, OPTIONS, OWN, TABLE, Settings


def names_in(query: str) -> list[str]:
    return [name for name, _ in parse_qsl(query.removeprefix("?"), keep_blank_values=True)]


def applied(query: str, base: Settings) -> Settings:
    """Unlike a visitor's link, an author's must be right throughout. A whole address may be pasted in."""
    query = query.rpartition("?")[2]
    for name in names_in(query):
        if name not in OPTIONS:
            raise unknown("setting", name, OPTIONS)
    settings, notices = read_query(query, base)
    if notices:
        raise ValueError(notices[0].removeprefix("Ignored ").replace(" in the link", "").rstrip("."))
    return replace(settings, lesson=base.lesson, page=base.page, embed=base.embed, hide=base.hide)


def set_up(lesson: Lesson, page: int, frame: Settings = DEFAULTS) -> Settings:
    """The lab as a step opens it, within the visitor's own frame. A table stands in for a point set."""
    query = lesson.steps[page - 1].lab.rpartition("?")[2] or f"view={LESSONS}"
    names = names_in(query)
    if "set" not in names and (lesson.table or "table" in names):
        query = f"set={TABLE}&{query}"
    table = LENT if lesson.table else OWN
    blank = Settings(lesson=lesson.name, page=page, table=table, embed=frame.embed, hide=frame.hide)
    return applied(query, blank)


def lend_table(lab: Lab, lesson: Lesson) -> None:
    """Put the lesson's table beside the visitor's own. Names given to its segments last from step to step."""
    if lesson.table:
        table, held = lab.course.table_of(lesson), lab.tables.get(LENT)
        if not held or held.table is not table:
            lab.tables[LENT] = HeldTable(table, PurePath(lesson.table).name)
