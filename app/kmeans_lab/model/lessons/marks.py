"""How far a learner has come through a list of lessons, as a course site is told it."""

from collections.abc import Sequence
from dataclasses import dataclass

from kmeans_lab.model.lessons.format import Lesson
from kmeans_lab.model.lessons.records import Records


@dataclass(frozen=True)
class Mark:
    asked: int
    solved: int
    is_complete: bool

    @property
    def score(self) -> int | None:
        """The percentage of questions solved, rounded down so that 100 means all. None if nothing is asked."""
        return 100 * self.solved // self.asked if self.asked else None


def mark(lessons: Sequence[Lesson], records: Records) -> Mark:
    """Return the learner's mark. It is complete when every step is done, apart from sheets such as the glossary."""
    required = [lesson for lesson in lessons if len(lesson.steps) > 1 or lesson.steps[0].question] or lessons
    steps = [
        (step, record)
        for lesson in required
        for step, record in zip(lesson.steps, records.progress_in(lesson), strict=True)
    ]
    asked = [record for step, record in steps if step.question]
    return Mark(len(asked), sum(record.done for record in asked), all(record.done for _, record in steps))
