"""A learner's progress. The browser stores each record as text, under its key, and hands all back on each visit."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import astuple, dataclass, field, replace

from kmeans_lab.model.lessons.format import Lesson, LessonStep, resolve_id
from kmeans_lab.model.state.settings import PARAMETERS

_KEY = re.compile(r"[^/]*/(?P<step>.*?)(?:/variant=(?P<variant>[0-9]{1,12}))?", re.DOTALL)


@dataclass(frozen=True)
class Record:
    done: bool = False  # the step was read, or its question has had a right answer
    tries: int = 0  # answers up to and including the first right one
    answer: str = ""  # the latest: a number, a choice's id, or for a task the link to the lab as it was checked
    lab: str = ""  # that link, for another question whose answer depends on the lab
    shown: bool = False  # the latest answer is the lesson's own solution
    runs: tuple[str, ...] = ()  # in a step with `play`, the starting centers of the latest tries
    met_by: str = ""  # and those of the latest run that met the goal


@dataclass(frozen=True)
class Records:
    """A step has up to two: one for the step as written, and one for the variant that was last answered."""

    stored: Mapping[str, str] = field(default_factory=dict)

    def of(self, lesson: Lesson, step: LessonStep) -> Record:
        """Return the record of this variant of the step. It is empty if there is none."""
        keys = [key for key, variant in self._keys(lesson, step).items() if variant == step.variant]
        return self._read(keys, step)

    def progress(self, lesson: Lesson, step: LessonStep) -> Record:
        """Return the record of the step as written, with the tries and the success of its variant counted in."""
        written = self.of(lesson, replace(step, variant=0))
        dealt = self._read([key for key, variant in self._keys(lesson, step).items() if variant], step)
        return written if written.done else replace(written, done=dealt.done, tries=written.tries + dealt.tries)

    def progress_in(self, lesson: Lesson) -> list[Record]:
        """Return the progress of each of the lesson's steps."""
        own = Records({key: text for key, text in self.stored.items() if key.startswith(f"{lesson.name}/")})
        return [own.progress(lesson, step) for step in lesson.steps]

    def keeping(self, lesson: Lesson, step: LessonStep, record: Record) -> "Records":
        """Return these records with a new one.

        An earlier variant's is dropped, and its progress stays with the step.
        """
        keys, new = self._keys(lesson, step), {step.variant: record}
        if step.variant and set(keys.values()) - {0, step.variant}:
            new[0] = self.progress(lesson, step)
        outdated = {key for key, variant in keys.items() if variant in new or (variant and step.variant)}
        kept = {key: text for key, text in self.stored.items() if key not in outdated}
        return Records(kept | {_key(lesson, step, variant): json.dumps(astuple(each)) for variant, each in new.items()})

    def without(self, lesson: Lesson) -> "Records":
        gone = {key for step in lesson.steps for key in self._keys(lesson, step)}
        return Records({key: text for key, text in self.stored.items() if key not in gone})

    def _keys(self, lesson: Lesson, step: LessonStep) -> dict[str, int]:
        """Return the step's stored keys, each with its variant. Those that name it by its id come first."""
        titles, keys = {each.id: each.title for each in lesson.steps}, {}
        for key in self.stored:
            found = key.startswith(f"{lesson.name}/") and _KEY.fullmatch(key)
            if found and resolve_id(found["step"], titles) == step.id:
                keys[key] = int(found["variant"] or 0)
        return dict(sorted(keys.items(), key=lambda pair: pair[0] != _key(lesson, step, pair[1])))

    def _read(self, keys: list[str], step: LessonStep) -> Record:
        """Return the record under the first key.

        One that is damaged, or older than the step's question, reads as empty.
        """
        with suppress(IndexError, ValueError, TypeError, OverflowError):
            old = Record(*json.loads(self.stored[keys[0]]))
            if bool(old.tries) == bool(step.question):
                answered = bool(old.done), int(old.tries), str(old.answer), str(old.lab), bool(old.shown)
                return Record(*answered, tuple(map(_centers, old.runs)), old.met_by and _centers(old.met_by))
        return Record()


def _centers(stored: object) -> str:
    """Return stored centers as text. Raises a ValueError if they are damaged."""
    PARAMETERS["centers"].read(str(stored))
    return str(stored)


def _key(lesson: Lesson, step: LessonStep, variant: int) -> str:
    return f"{lesson.name}/{step.id}" + (f"/variant={variant}" if variant else "")
