"""Progress stays with its step: from earlier ways of storing it, through revisions of a lesson, and across variants."""

import json
import re
from importlib.resources import files
from itertools import groupby
from pathlib import Path

import pytest

from kmeans_lab.model.lessons.course import BUILT_IN, Course
from kmeans_lab.model.lessons.records import Records
from tests.model import Page
from tests.model.reading import feedback, words

# What the browser held after every step was solved, when steps had no ids. Never edit these files.
STORED = {
    file.stem: json.loads(file.read_text(encoding="utf-8"))
    for file in sorted((Path(__file__).parents[1] / "data/progress").glob("*.json"))
}
WITHOUT_IDS = """format = 1
title = "Mine"
[[step]]
title = "k-means"
ask = "Which?"
choice = [{ text = "This", right = true, why = "Yes." }, { text = "That", why = "No." }]
[[step]]
title = "k-means++"
"""


def returning(progress, link, course=BUILT_IN):
    page = Page("", course)
    page.send("progress", progress)
    page.send("open", link)
    return page


def course_of(folder, name, text):
    (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    return Course(folder)


def revised(folder, name):
    """A built-in lesson with its steps in reverse order, and other words for each title and choice."""
    head, *steps = re.split(r"(?m)^(?=\[\[step\]\])", (files("kmeans_lab") / f"lessons/{name}.toml").read_text("utf-8"))
    text = re.sub(r'(?m)^(id = .*\n(?:title|text) = ")', r"\1Otra vez: ", head + "\n".join(reversed(steps)))
    return course_of(folder, name, text)


def test_each_built_in_step_and_choice_has_an_id():
    for source in BUILT_IN.sources.values():
        assert not re.search(r"\[\[step(\.choice)?\]\]\n(?!id = )", source.read_text(encoding="utf-8")), source


@pytest.mark.parametrize("form", ["three-fields", "five-fields"])
@pytest.mark.parametrize("is_revised", [False, True])
def test_progress_that_was_stored_by_title_opens_whole(form, is_revised, tmp_path):
    stored = STORED[form]
    for name in {key.partition("/")[0] for key in stored}:
        lesson = (revised(tmp_path, name) if is_revised else BUILT_IN).find(name)
        records = returning(stored, "").session.lab.records
        found = [(step, record) for step in lesson.steps if (record := records.of(lesson, step)).done]
        expected = [json.loads(text)[1:3] for key, text in stored.items() if key.startswith(f"{name}/")]
        assert sorted([record.tries, record.answer] for _, record in found) == sorted(expected)
        assert all(step.question.choice(each.answer) for step, each in found if step.question and step.question.choices)


@pytest.mark.parametrize("form", STORED)
def test_a_link_to_a_page_opens_the_step_that_it_always_did(form):
    """Links name a step by its number, so a new step goes at its lesson's end. The records are in the steps' order."""
    for name, records in groupby(STORED[form].items(), lambda record: record[0].partition("/")[0]):
        lesson = BUILT_IN.find(name)
        for step, (key, text) in zip(lesson.steps, records, strict=False):
            assert Records({key: text}).of(lesson, step).done, key


@pytest.mark.parametrize("form", STORED)
def test_a_reworded_and_reordered_lesson_shows_each_answer_in_its_own_step(form, tmp_path):
    page = returning(STORED[form], "lesson=shapes", revised(tmp_path, "shapes"))
    assert page.scene["lesson.step"] == "Otra vez: Know when to switch"
    assert [each["mark"] for each in page.scene["quiz.choices"]] == [None, None, "right"]
    scene = page.send("show", page.send("change", "page=2")["feedback"][0]["back"])
    assert (scene["lesson.step"], feedback(scene)[0][0]) == ("Otra vez: How far is too far?", "right")


def test_a_new_answer_replaces_the_record_by_title_and_start_over_clears_both_kinds():
    page = returning({key: text for key, text in STORED["five-fields"].items() if "loop/" in key}, "lesson=loop")
    progress = page.send("answer", "the-one-that-its")["progress"]
    assert "loop/Seed" not in progress and json.loads(progress["loop/seed"])[:3] == [True, 1, "the-one-that-its"]
    assert page.send("start over")["progress"] == {}


@pytest.mark.parametrize(
    "edits",
    [
        {},
        {'title = "k-means"': 'id = "first"\ntitle = "k-means"', '{ text = "This"': '{ id = "a", text = "This"'},
        {'title = "k-means"': 'id = "k-means"\ntitle = "Neu"', '{ text = "This"': '{ id = "This", text = "Dies"'},
    ],
)
def test_a_lesson_without_ids_keeps_its_progress_and_can_gain_them(edits, tmp_path):
    stored, text = {"mine/k-means": '[true, 1, "This", "", false]'}, WITHOUT_IDS
    for old, new in edits.items():
        text = text.replace(old, new)
    scene = returning(stored, "lesson=mine", course_of(tmp_path, "mine", text)).scene
    assert (feedback(scene), [each["done"] for each in scene["lesson.pages"]]) == ([("right", "Yes.")], [True, False])


def test_a_solved_variant_earns_the_step_and_gives_away_nothing_of_the_next():
    page = Page("lesson=self-check&page=3")
    page.send("deal")
    page.send("answer", "-1")
    first, second = map(int, re.findall(r"\((\d+),", words(page.send("deal")["quiz.ask"])))
    assert not page.scene["lesson.pages"][2]["done"]
    assert page.send("answer", str((first - second) ** 2 / 2))["lesson.pages"][2]["done"]
    page.send("deal")
    later = returning(page.send("answer", "-1")["progress"], "lesson=self-check&page=3")
    assert (later.scene["lesson.next_is_due"], later.scene["feedback"]) == (True, [])
    assert later.send("change", "page=12")["lesson.score"] == "You have solved 1 of 12 questions, 0 at the first try."


def test_a_variant_that_was_stored_by_title_counts():
    stored = {"self-check/Keeping score/variant=7": '[true, 1, "8", "", false]'}
    assert returning(stored, "lesson=self-check").scene["lesson.pages"][2]["done"]
