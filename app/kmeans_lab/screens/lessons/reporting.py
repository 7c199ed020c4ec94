"""In a SCORM package: taking in the progress that the course site has kept, and saying what it should keep next."""

from kmeans_core.support.language import tr
from kmeans_lab.model.compute.analysis import Analysis
from kmeans_lab.model.languages.caching import per_language
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.lessons.marks import mark
from kmeans_lab.model.lessons.records import Records
from kmeans_lab.model.lessons.suspending import resumed, suspended
from kmeans_lab.model.protocol.scene import Message, Scene
from kmeans_lab.model.protocol.screen import Turn, action, part
from kmeans_lab.model.state.links import write_query
from kmeans_lab.model.visit.lab import Lab


@action("resume")
def resume(lab: Lab, analysis: Analysis, message: Message) -> None:
    """List only the package's `lessons`, take in their suspended records, and report on them from now on."""
    lab.course = lab.course.only([name for name in map(str, message["lessons"]) if name in lab.course.sources])
    lab.records, lab.is_reported = resumed(lab.course.lessons, str(message["value"])), True


@part(Turn.TEXT, lambda analysis: analysis.snapshot.is_reported)
def course_report(analysis: Analysis) -> Scene:
    now = analysis.snapshot
    place = write_query(now.settings, only=("lesson", "page", "variant")) if now.settings.lesson else ""
    progress, summary = _report(now.course, tuple(now.records.stored.items()))
    return {"course.report": {**progress, "place": place}, "course.summary": summary}


@per_language  # most changes leave the records as they were
def _report(course: Course, stored: tuple[tuple[str, str], ...]) -> tuple[Scene, str]:
    """Return what the course site should keep, and a sentence on the score."""
    records = Records(dict(stored))
    earned = mark(course.lessons, records)
    summary = ""
    if earned.score is not None:
        counts = {"solved": earned.solved, "asked": earned.asked, "share": earned.score / 100}
        summary = tr("Questions solved: {solved} of {asked} ({share:.0%}).", **counts)
    return {"data": suspended(course.lessons, records), "score": earned.score, "complete": earned.is_complete}, summary
