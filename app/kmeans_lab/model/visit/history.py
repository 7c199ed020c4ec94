"""The steps that Undo and Redo take."""

from dataclasses import dataclass, replace

from kmeans_lab.model.compute.held_file import HeldFile
from kmeans_lab.model.state.normalization import changed, outdated_by
from kmeans_lab.model.state.settings import DEFAULTS, PARAMETERS, Settings
from kmeans_lab.model.visit.returning import returned
from kmeans_lab.model.visit.work import UndoLabel, Work, lesson_page

MOST_STEPS = 100
MOST_EARLIER_FILES = 3  # they take memory that other visitors may need


@dataclass(frozen=True)
class UndoStep:
    """A way from the work at `start` to the work at `end`. For Undo, `end` is the earlier of the two."""

    label: UndoLabel
    start: Work
    end: Work

    def is_allowed_at(self, settings: Settings) -> bool:
        """Whether it may be taken now. In a lesson it must be of the page on show, or the text would not fit."""
        return not settings.lesson or self._is_on_page_of(settings)

    def taken_from(self, now: Work) -> Work:
        """The work after taking this step from `now`, which differs from `start` by the choices made since.

        Those choices stay, unless the step needs the earlier ones: centers placed on z-scores bring back the scaling.
        """
        start, end = self.start.settings, self.end.settings
        if self.start.files != self.end.files or not self._is_on_page_of(now.settings):
            return self.end
        here = self._at_its_place(now)
        changes = _differing(start, end)
        since = _differing(start, here) - changes
        stale = changes & outdated_by(since)
        if stale & _subjects(changes):
            return replace(self.end, remembered=now.remembered)
        values = {name: getattr(DEFAULTS, name) for name in since & outdated_by(changes)}
        values |= {name: getattr(end, name) for name in changes - stale}
        return replace(self.end, settings=replace(here, **values), remembered=now.remembered)

    def _is_on_page_of(self, settings: Settings) -> bool:
        return lesson_page(settings) == lesson_page(self.start.settings) == lesson_page(self.end.settings)

    def _at_its_place(self, now: Work) -> Settings:
        """The current settings, back in the view and on the points where the step was made."""
        start = self.start.settings
        place = {name: getattr(start, name) for name in _differing(start, now.settings) & {"view", "set", "table"}}
        settings = changed(now.settings, **place)
        return returned(now.settings, place, settings, now.remembered) or settings


def _differing(one: Settings, other: Settings) -> set[str]:
    return {name for name in PARAMETERS if getattr(one, name) != getattr(other, name)}


def _subjects(changes: set[str]) -> set[str]:
    """The settings that a step is about: those that take work to make, or else all that affect the answer."""
    declared = Settings.declarations()
    return {name for name in changes if declared[name].undo_name} or {
        name for name in changes if declared[name].role == "answer"
    }


class History:
    """The steps that can be undone and redone. Each list ends with the one that is taken next."""

    def __init__(self) -> None:
        self.undos: list[UndoStep] = []
        self.redos: list[UndoStep] = []

    def record(self, label: UndoLabel, before: Work, after: Work) -> None:
        """Add a step. The messages of one drag have the same `before`, and stay one step."""
        if self.undos and self.undos[-1].end is before:
            self.undos.pop()
        self.undos = [*self.undos[1 - MOST_STEPS :], UndoStep(label, after, before)]
        self.redos = []
        self.forget_files(after, keeping=MOST_EARLIER_FILES)

    def earlier_files(self, now: Work) -> list[HeldFile]:
        """The visitor's files that are in the history but not in use now."""
        return _earlier_files(self.undos + self.redos, now)

    def forget_files(self, now: Work, keeping: int = 0) -> None:
        """Drop the oldest steps, until at most `keeping` earlier files are left in each direction."""
        for steps in (self.undos, self.redos):
            while len(_earlier_files(steps, now)) > keeping:
                del steps[0]


def _earlier_files(steps: list[UndoStep], now: Work) -> list[HeldFile]:
    files = dict.fromkeys(file for step in steps for work in (step.end, step.start) for file in work.files.values())
    return [file for file in files if file.ticket and file not in now.files.values()]
