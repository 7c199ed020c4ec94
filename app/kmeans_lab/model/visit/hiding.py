"""Which pieces of the page are left out."""

from kmeans_lab.model.compute.snapshot import Snapshot
from kmeans_lab.model.lessons.format import SHOWABLE


def hidden_pieces(now: Snapshot) -> tuple[str, ...]:
    """Those that the link hides, and in a lesson those that the step does not ask for."""
    if not now.settings.lesson:
        return now.settings.hide
    lesson, step = now.lesson_step
    is_answered = now.settings.revealed if now.settings.present else now.records.of(lesson, step).answer
    shown = step.show + (step.question.reveal if step.question and is_answered else ())
    return (*now.settings.hide, *(piece for piece in SHOWABLE if piece not in shown))
