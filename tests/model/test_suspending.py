"""What a SCORM package tells its course site: the mark, and progress that fits in `suspend_data`."""

import random
import re
from dataclasses import replace

import pytest

from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_lab.model.lessons.marks import Mark, mark
from kmeans_lab.model.lessons.records import Record, Records
from kmeans_lab.model.lessons.suspending import check_fits, resumed, suspended
from kmeans_presets.refusal import Refusal
from tests.model import Page

START = BUILT_IN.read("start")


def made_up_course(lessons, steps, rng):
    """Return lessons whose ids compress badly. Every fourth step is only read."""

    def step(at):
        question = START.steps[0].question if at % 4 else None
        return replace(START.steps[0], id=f"步骤 {rng.randbytes(8).hex()}", question=question)

    return [replace(START, name=f"week-{at}", steps=tuple(map(step, range(steps)))) for at in range(lessons)]


def worked(lessons, rng):
    """Return the records of a learner who has been at most steps, and has given long answers."""
    stored = {}
    for lesson in lessons:
        records = Records()
        for step in lesson.steps:
            answered = Record(rng.random() < 0.7, rng.randint(1, 4), rng.randbytes(60).hex())
            if rng.random() < 0.9:
                variant = replace(step, variant=rng.choice([0, 0, 123456]))
                records = records.keeping(lesson, variant, answered if step.question else Record(done=True))
        stored |= records.stored
    return Records(stored)


def standing(lessons, records):
    return [(each.done, min(each.tries, 1 + each.done)) for lesson in lessons for each in records.progress_in(lesson)]


@pytest.mark.parametrize(("count", "steps"), [(1, 1), (1, 8), (10, 8), (20, 10), (20, 25), (440, 6)])
def test_progress_through_any_course_fits_and_comes_back(count, steps):
    rng = random.Random(count)
    lessons = made_up_course(count, steps, rng)
    check_fits(lessons)
    records = worked(lessons, rng)
    text = suspended(lessons, records)
    assert len(f"100,1,{text}") <= 4096 and re.fullmatch(r"[\w.=-]+", text, re.ASCII)
    assert standing(lessons, resumed(lessons, text)) == standing(lessons, records)
    assert mark(lessons, resumed(lessons, text)) == mark(lessons, records)


def test_the_latest_answers_are_the_ones_kept():
    assert resumed([START], suspended([START], few := worked([START], random.Random(1)))) == few
    records = worked(BUILT_IN.lessons, random.Random(1))
    back = resumed(BUILT_IN.lessons, suspended(BUILT_IN.lessons, records))
    is_whole = [back.stored[key] == text for key, text in records.stored.items()]
    assert is_whole == sorted(is_whole) and 15 < sum(is_whole) < len(is_whole)


def test_progress_outlasts_a_revised_package():
    rng = random.Random(2)
    records = worked([START], rng)
    revised = replace(START, steps=START.steps[::-1])
    back = resumed([BUILT_IN.read("loop"), revised], suspended([START], records))
    assert back.progress_in(revised) == records.progress_in(START)[::-1]

    first, *others = lessons = made_up_course(100, 10, rng)
    records, revised = worked(lessons, rng), replace(first, steps=first.steps[::-1])
    back = resumed([*others, revised], suspended(lessons, records))
    assert standing(others, back) == standing(others, records)
    assert set(back.progress_in(revised)) == {Record()}  # never another step's progress


def test_a_course_that_cannot_fit_is_refused_before_a_student_meets_it():
    with pytest.raises(Refusal, match=r"500 lessons with 3,000 steps.*--only"):
        check_fits(made_up_course(500, 6, random.Random(0)))


@pytest.mark.parametrize("text", ["", "1", "1é", "1eJw", "1eNqLjgUAARUAuQ==", "2.", "2.???", '{"page": 3}'])
def test_damaged_data_gives_a_fresh_start(text):
    assert resumed([START], text) == Records()


def test_the_mark_counts_solved_questions_and_needs_no_sheet():
    glossary, records = BUILT_IN.read("glossary"), Records()
    for solved, step in enumerate(START.steps):
        records = records.keeping(START, step, Record(tries=1, shown=True))
        assert mark([START, glossary], records) == Mark(5, solved, False)
        records = records.keeping(START, step, Record(done=True, tries=3))
    assert mark([START, glossary], records) == Mark(5, 5, True)
    assert mark([glossary], records) == Mark(0, 0, False)
    assert [Mark(asked, solved, False).score for asked, solved in ((0, 0), (3, 2), (300, 299))] == [None, 66, 99]


def test_a_package_lists_and_reports_its_own_lessons_alone():
    page = Page("view=lessons")
    assert "course.report" not in page.scene
    scene = page.send("resume", lessons=["start", "loop"])
    assert [each["go"] for each in scene["contents"][0]["lessons"]] == ["lesson=start&page=1", "lesson=loop&page=1"]
    assert len(BUILT_IN.lessons) > 2 and (untouched := scene["course.report"])["score"] == 0

    page.send("change", "lesson=wcss&page=5")  # as a link in a lesson may
    assert page.send("answer", "1")["feedback"]
    assert scene["course.report"] == untouched | {"place": "lesson=wcss&page=5"}
    assert scene["lesson.next"] == "lesson=start&page=1"


def test_a_package_without_questions_reports_no_score():
    scene = Page("view=lessons").send("resume", lessons=["glossary"])
    assert (scene["course.report"]["score"], scene["course.summary"], scene["notices"]) == (None, "", [])
