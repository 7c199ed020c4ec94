"""The steps that Undo and Redo take."""

from dataclasses import dataclass, replace

from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_lab.model.state.normalization import changed
from kmeans_lab.model.state.settings import PARAMETERS, Settings
from kmeans_lab.model.visit.returning import returned
from kmeans_lab.model.visit.work import Work, lesson_page

MOST_STEPS = 100
MOST_EARLIER_FILES = 3  # they take memory that other visitors may need


@dataclass(frozen=True)
class UndoStep:
    label: str
    start: Work
    end: Work

    def is_open_at(self, settings: Settings) -> bool:
        """In a lesson, only what was done on this page: another page's lab would not fit the text."""
        pages = {lesson_page(each) for each in (settings, self.start.settings, self.end.settings)}
        return not settings.lesson or len(pages) == 1

    def taken_from(self, now: Work) -> Work:
        """Back where the step was made, with what it changed. Other choices made since then stay."""
        start, end = self.start.settings, self.end.settings
        if self.start.files != self.end.files or len({*map(lesson_page, (now.settings, start, end))}) > 1:
            return self.end
        place = {
            name: there
            for name in ("view", "set", "table")
            if (there := getattr(start, name)) != getattr(now.settings, name)
        }
        settings = changed(now.settings, **place)
        settings = returned(now.settings, place, settings, now.remembered) or settings
        changes = {name: value for name in PARAMETERS if (value := getattr(end, name)) != getattr(start, name)}
        return replace(self.end, settings=replace(settings, **changes), remembered=now.remembered)


class History:
    """Each list ends with the step that is taken next."""

    def __init__(self) -> None:
        self.undos: list[UndoStep] = []
        self.redos: list[UndoStep] = []

    def record(self, label: str, before: Work, after: Work) -> None:
        """A gesture that goes on, such as a drag, has the same `before`, and stays one step."""
        if self.undos and self.undos[-1].end is before:
            self.undos.pop()
        self.undos = [*self.undos[1 - MOST_STEPS :], UndoStep(label, after, before)]
        self.redos = []
        self.forget_files(after, keeping=MOST_EARLIER_FILES)

    def earlier_files(self, now: Work) -> list[HeldFile]:
        """The visitor's files that only the history holds."""
        return _earlier_files(self.undos + self.redos, now)

    def forget_files(self, now: Work, keeping: int = 0) -> None:
        """Drop the farthest steps, until only so many earlier files are left."""
        for steps in (self.undos, self.redos):
            while len(_earlier_files(steps, now)) > keeping:
                del steps[0]


def _earlier_files(steps: list[UndoStep], now: Work) -> list[HeldFile]:
    files = dict.fromkeys(file for step in steps for work in (step.end, step.start) for file in work.files.values())
    return [file for file in files if file.ticket and file not in now.files.values()]
