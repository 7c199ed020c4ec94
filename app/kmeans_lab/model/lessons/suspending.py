"""A learner's records as text that fits in SCORM 1.2's `suspend_data`.

The full form is the records, compressed. If they do not fit, the oldest lose their answers and keep their progress.
If that is still too long, the brief form has two bits for each step. It goes by position, so a lesson whose steps have
since changed starts afresh.
"""

import base64
import hashlib
import json
import string
import zlib
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress

from kmeans_lab.model.lessons.format import Lesson
from kmeans_lab.model.lessons.records import Record, Records
from kmeans_presets.refusal import Refusal

MOST_CHARACTERS = 4096 - len("100,1,")  # the page puts the mark in front
_FULL, _BRIEF = "1", "2"  # the first character of each form
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"  # each holds three steps
_FINGERPRINT_LENGTH = 6


def suspended(lessons: Sequence[Lesson], records: Records) -> str:
    """Return the records of these lessons as text, with as much detail as fits."""
    names = {lesson.name for lesson in lessons}
    rows = [(key, json.loads(text)) for key, text in records.stored.items() if key.partition("/")[0] in names]

    def full(shortened: int) -> str:
        kept = {key: fields[:2] if at < shortened else fields for at, (key, fields) in enumerate(rows)}
        packed = zlib.compress(json.dumps(kept, separators=(",", ":")).encode(), 9)
        return _FULL + base64.urlsafe_b64encode(packed).decode()

    if len(whole := full(0)) <= MOST_CHARACTERS:
        return whole
    if len(full(len(rows))) > MOST_CHARACTERS:
        return _brief(lessons, records)
    return full(bisect_left(range(len(rows)), True, key=lambda shortened: len(full(shortened)) <= MOST_CHARACTERS))


def resumed(lessons: Sequence[Lesson], text: str) -> Records:
    """Return the records that `suspended` wrote. Text that is empty, damaged or another package's gives none."""
    with suppress(ValueError, AttributeError, TypeError, zlib.error):
        if text.startswith(_FULL):
            kept = json.loads(zlib.decompress(base64.urlsafe_b64decode(text[1:MOST_CHARACTERS])))
            return Records({key: json.dumps(list(fields)) for key, fields in kept.items()})
        if text.startswith(_BRIEF):
            return _from_brief(lessons, text)
    return Records()


def check_fits(lessons: Sequence[Lesson]) -> None:
    """Refuse a course whose progress would not fit even in the brief form, which has a fixed length."""
    if len(_brief(lessons, Records())) > MOST_CHARACTERS:
        steps = sum(len(lesson.steps) for lesson in lessons)
        raise Refusal(
            f"A course site cannot keep the progress of {len(lessons):,} lessons with {steps:,} steps in one activity. "
            "Split them over several packages with --only."
        )


def _brief(lessons: Sequence[Lesson], records: Records) -> str:
    """Return each lesson's fingerprint and steps. A step is 0 if untouched, 1 if tried, 2 if done, 3 if done late."""
    parts = [_BRIEF]
    for lesson in lessons:
        states = [2 + (each.tries > 1) if each.done else min(each.tries, 1) for each in records.progress_in(lesson)]
        threes = (states[at : at + 3] for at in range(0, len(states), 3))
        digits = (_DIGITS[sum(state << 2 * place for place, state in enumerate(three))] for three in threes)
        parts.append(_fingerprint(lesson) + "".join(digits))
    return ".".join(parts)


def _from_brief(lessons: Sequence[Lesson], text: str) -> Records:
    found = {part[:_FINGERPRINT_LENGTH]: part[_FINGERPRINT_LENGTH:] for part in text.split(".")}
    stored: dict[str, str] = {}
    for lesson in lessons:
        digits, records = found.get(_fingerprint(lesson), ""), Records()
        states = (_DIGITS.index(digit) >> shift & 3 for digit in digits for shift in (0, 2, 4))
        for step, state in zip(lesson.steps, states, strict=False):
            if state:
                tries = (2 if state == 3 else 1) if step.question else 0
                records = records.keeping(lesson, step, Record(done=state > 1, tries=tries))
        stored |= records.stored
    return Records(stored)


def _fingerprint(lesson: Lesson) -> str:
    """Return a short text that changes with the lesson's name and the order of its steps."""
    digest = hashlib.sha256(json.dumps([lesson.name, *(step.id for step in lesson.steps)]).encode()).digest()
    return base64.urlsafe_b64encode(digest).decode()[:_FINGERPRINT_LENGTH]
