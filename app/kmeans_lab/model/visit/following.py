"""Where a link, or a change written like one, leads."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kmeans_core.support.language import tr, trn
from kmeans_lab.model.lessons.records import Record
from kmeans_lab.model.lessons.setups import opening
from kmeans_lab.model.lessons.variants import varied
from kmeans_lab.model.state.links import LinkProblem
from kmeans_lab.model.state.normalization import changed
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.model.state.vocabulary import LESSONS
from kmeans_lab.model.visit.lab import Lab
from kmeans_lab.model.visit.work import lesson_page


def follow(lab: Lab, changes: Mapping[str, Any], base: Settings) -> tuple[Settings, list[LinkProblem]]:
    """The settings after changes to `base`, and any problems. Going to another step starts from that step's set-up.

    Changes that name a point set describe the whole lab, as the page's own address does, and are taken as they are.
    """
    settings = lab.after(changes) if base is lab.settings else changed(base, **changes)
    if not settings.lesson or lesson_page(settings) == lesson_page(base):
        return settings, []
    lesson = lab.course.find(settings.lesson)
    if lesson is None:
        return changed(settings, view=LESSONS), [
            LinkProblem("lesson", settings.lesson, tr("there is no such lesson here"))
        ]
    page, problems = settings.page, []
    if page > len(lesson.steps):
        reason = trn("this lesson has {n:,} step", "this lesson has {n:,} steps", len(lesson.steps))
        page, problems = 1, [LinkProblem("page", str(page), reason)]
    if not lesson.steps[page - 1].question:
        lab.records = lab.records.keeping(lesson, lesson.steps[page - 1], Record(done=True))
    lab.borrow(lesson)
    lab.turn = 0
    lesson = varied(lesson, page, settings.variant)
    if "set" not in changes:
        settings = changed(opening(lesson, page, settings, lab.records), **changes)
    return replace(settings, lesson=lesson.name, page=page, variant=lesson.steps[page - 1].variant), problems
