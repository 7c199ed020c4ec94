"""A learner's progress. The browser stores each record as text, under its key, and hands all back on each visit."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import astuple, dataclass, field, replace

from kmeans_lab.model.lessons.format import Lesson, LessonStep

_VARIANT = "/variant="


@dataclass(frozen=True)
class Record:
    done: bool = False  # the step was read, or its question has had a right answer
    tries: int = 0  # answers up to and including the first right one
    answer: str = ""  # the latest; for a task, the link to the lab as it was checked
    lab: str = ""  # that link, for another question whose answer depends on the lab
    shown: bool = False  # the latest answer is the lesson's own solution


@dataclass(frozen=True)
class Records:
    stored: Mapping[str, str] = field(default_factory=dict)

    def of(self, lesson: Lesson, step: LessonStep) -> Record:
        """What the browser holds may be damaged, or older than the step's question; it then counts for nothing."""
        with suppress(KeyError, ValueError, TypeError):
            old = Record(*json.loads(self.stored[_key(lesson, step)]))
            if bool(old.tries) == bool(step.question):
                return Record(bool(old.done), int(old.tries), str(old.answer), str(old.lab), bool(old.shown))
        return Record()

    def keeping(self, lesson: Lesson, step: LessonStep, record: Record) -> "Records":
        """Of a step's variants, only the latest is kept."""
        others = _key(lesson, replace(step, variant=0)) + _VARIANT
        kept = {key: text for key, text in self.stored.items() if not (step.variant and key.startswith(others))}
        return Records({**kept, _key(lesson, step): json.dumps(astuple(record))})

    def without(self, lesson: Lesson) -> "Records":
        gone = {_key(lesson, replace(step, variant=0)) for step in lesson.steps}
        return Records({key: text for key, text in self.stored.items() if key.partition(_VARIANT)[0] not in gone})


def _key(lesson: Lesson, step: LessonStep) -> str:
    """By title, so that progress stays with a step when others are added."""
    return f"{lesson.name}/{step.title}" + (f"{_VARIANT}{step.variant}" if step.variant else "")
