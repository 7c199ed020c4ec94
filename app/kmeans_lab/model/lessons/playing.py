"""Steps with `play`, in which the learner taps to place the centers and then runs the loop."""

from kmeans_lab.model.lessons.format import Lesson
from kmeans_lab.model.lessons.records import Records


def tries_in(lesson: Lesson, records: Records) -> list[str]:
    """Return the starting centers of the learner's finished runs in this lesson, each written as in a link."""
    return [centers for step in lesson.steps if step.play for centers in records.of(lesson, step).runs]


def result_before(lesson: Lesson, page: int, records: Records) -> str:
    """Return the query for the latest run that met the goal of the step before this one, or "" if none did."""
    centers = records.of(lesson, lesson.steps[page - 2]).met_by if page > 1 else ""
    return f"centers={centers}&taps={centers}" if centers else ""
