"""The list of lessons, with the learner's progress through each."""

from itertools import groupby
from urllib.parse import urlencode

from kmeans_core.support.language import tr, trc, trn
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.lessons.format import Lesson
from kmeans_lab.model.lessons.records import Records
from kmeans_lab.model.protocol.scene import Scene
from kmeans_lab.model.protocol.screen import Turn, part
from kmeans_lab.model.state.vocabulary import LESSONS
from kmeans_lab.model.visit.address import in_language
from kmeans_lab.screens.lessons.covers import cover_of


@part(Turn.TEXT, lambda analysis: analysis.settings.view == LESSONS and not analysis.settings.lesson)
def contents(analysis: Analysis) -> Scene:
    course, records = analysis.snapshot.course, analysis.snapshot.records
    return {
        "contents": [
            {"section": section, "lessons": [_entry(course, lesson, records) for lesson in members]}
            for section, members in groupby(course.lessons, lambda lesson: lesson.section)
        ],
        "progress": records.stored,
    }


def link_to(lesson: Lesson, page: int = 1) -> Scene:
    query = urlencode({"lesson": lesson.name, "page": page})
    return {"go": query, "href": f"?{query}{in_language()}"}


def _entry(course: Course, lesson: Lesson, records: Records) -> Scene:
    """Return a lesson's card. Its link leads to the first step that is not done."""
    done = [record.done for record in records.progress_in(lesson)]
    is_sheet = len(done) == 1 and not lesson.steps[0].question
    begun = trn("{done} of {n} step", "{done} of {n} steps", len(done), done=sum(done))
    status = trc("a lesson that is finished", "Done") if all(done) else begun if any(done) else ""
    return link_to(lesson, 1 if all(done) else done.index(False) + 1) | {
        "title": lesson.title,
        "about": lesson.about,
        "language": lesson.language,
        "cover": cover_of(course, lesson),
        "time": tr("{minutes} min", minutes=lesson.minutes) if lesson.minutes else "",
        "status": "" if is_sheet else status,
        "done": all(done) and not is_sheet,
        "steps": [] if is_sheet else [{"done": each} for each in done],
    }
