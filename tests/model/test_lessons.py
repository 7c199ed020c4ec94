"""The built-in course, and a learner's way through a lesson."""

import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import kmeans_core as km
import kmeans_presets
from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_lab.model.questions.checking import checked_course, mistakes
from kmeans_lab.model.questions.values import VALUES, compute
from tests.browser.serving import SOURCE_PATH
from tests.model import Page, analysis_of
from tests.model.reading import feedback, words
from tests.model.sending import upload
from tests.samples.tables import shoppers

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def orchard():
    return checked_course(ROOT / "tests/data/lessons")


@pytest.mark.parametrize("name", BUILT_IN.sources)
def test_every_claim_holds_and_every_task_can_be_solved(name):
    assert list(mistakes(BUILT_IN, name)) == []


def test_a_changed_preset_is_caught(monkeypatch):
    from kmeans_lab.model.compute import space
    from kmeans_lab.model.lessons.course import Course

    monkeypatch.setattr(space, "_PUBLIC", space.Cache(16))
    monkeypatch.setattr(space, "load", lambda name, n, sample: kmeans_presets.load("noise", n))
    assert any("“answers == 1” is not true" in mistake.text for mistake in mistakes(Course(), "nothing"))


def test_values_equal_a_direct_computation():
    data = kmeans_presets.load("uneven")
    starts = km.fit(data.points, 3, seeding="random")
    run, lowest = starts.runs[3], starts.runs[3].centers[:, 0].argmin()
    groups = [data.points[data.groups == group] for group in range(3)]
    expected = {
        "wcss": run.wcss,
        "times_best": run.wcss / starts.wcss.min(),
        "spread": 100 * (starts.wcss.max() / starts.wcss.min() - 1),
        "worse_starts": (starts.wcss > 1.0001 * starts.wcss.min()).sum(),
        "true_wcss": sum(((group - group.mean(axis=0)) ** 2).sum() for group in groups),
        "drop": 100 * (1 - km.fit(data.points, 4, seeding="random").best.wcss / starts.best.wcss),
        "low_y": run.centers[lowest, 1],
        "low_size": (run.labels == lowest).sum(),
        "y_sd": np.std(data.points[:, 1], ddof=1),
        "step_smallest": np.bincount(((data.points[:, None] - run.start) ** 2).sum(axis=2).argmin(axis=1)).min(),
    }
    analysis = analysis_of("set=uneven&start=4&step=2")
    assert {name: compute(name, analysis) for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("query", ["set=drawn", "set=lattice&k=1&step=0", "k=8", "set=table&table=iris&columns=1"])
def test_every_value_is_a_number_or_undefined_wherever_the_learner_steers(query):
    analysis = analysis_of(query)
    for name, value in VALUES.items():
        assert (number := compute(name, analysis)) is None or value.write(number), name


def test_a_prediction_reveals_its_result_and_is_remembered():
    page = Page("lesson=start")
    assert (page.scene["setting.unlabeled"], "spread" in page.scene["hidden"]) == (True, True)
    scene = page.send("answer", "Hardly any will")
    assert feedback(scene)[0][0] == "wrong" and "Only 2 of the 24" in feedback(scene)[0][1]
    assert (scene["setting.unlabeled"], "spread" in scene["hidden"]) == (False, False)
    page.send("answer", "Most will, and a few will end badly")

    later = Page()
    later.send("progress", scene["progress"])
    assert later.send("open", scene["link"])["setting.unlabeled"] is False
    assert feedback(later.scene) == feedback(scene)
    assert later.send("change", "page=5")["lesson.score"] == "You have solved 1 of 5 questions, 0 at the first try."
    entry = later.send("change", "view=lessons")["contents"][0]["lessons"][4]
    assert (entry["status"], entry["go"]) == ("1 of 5 steps", "lesson=start&page=2")
    later.send("change", entry["go"])
    assert (later.send("start over")["progress"], later.scene["setting.unlabeled"]) == ({}, True)


def test_a_link_is_short_until_the_learner_changes_something_and_then_keeps_the_change():
    page = Page("lesson=wcss&page=5&embed=1")
    assert (page.scene["link"], page.scene["setting.lines"]) == ("lesson=wcss&page=5&embed=1", True)
    link = page.send("change", "k=5&lines=0")["link"]
    reopened = Page(link).scene
    assert [reopened[key] for key in ("link", "setting.k", "setting.lines")] == [link, 5, False]
    assert not reopened["lesson.next"]  # an embedded lesson leads to no other
    assert page.send("show")["link"] == "lesson=wcss&page=5&embed=1"
    assert not page.send("change", "view=explore")["lesson.on"]


@pytest.mark.parametrize("link", ["lesson=../../pyproject", "lesson=loop&page=99"])
def test_a_link_to_no_step_says_so(link):
    scene = Page(link).scene
    assert scene["notices"][0]["text"].startswith(f"Ignored {link.split('&')[-1]} ")
    assert scene["contents.on"] or scene["lesson.step"] == "Seed"


@pytest.mark.parametrize("record", ["", "{", "null", "[1]", '[true, "x", 3]', '[true, 1, "a choice since reworded"]'])
def test_damaged_or_outdated_progress_does_no_harm(record):
    page = Page()
    page.send("progress", {"loop/Seed": record, "gone/Gone": record})
    assert (page.send("change", "lesson=loop")["feedback"], page.scene["notices"]) == ([], [])


def test_dragging_a_center_keeps_the_first_assignment_on_show():
    page = Page("lesson=wcss&page=2")
    assert feedback(page.send("answer"))[0][0] == "wrong"
    page.send("drag", "0", path=[[0.5, 0.45]])
    assert (page.scene["setting.step"], feedback(page.send("answer"))[0][0]) == (2, "right")


def test_a_format_1_file_still_opens_whole(orchard):
    page = Page("view=lessons", orchard)
    assert page.scene["contents"][0]["section"] == "Orchard"
    assert words(page.send("change", "lesson=format-1&page=2")["lesson.text"]) == "There are 8 fruits. Try three."
    assert feedback(page.send("answer", "No")) == [("right", "One holds 5.")]
    page.send("change", "page=3")
    assert [feedback(page.send("answer", number))[0] for number in ("100", "197", "198")] == [
        ("wrong", "Those are the light ones."),
        ("wrong", "Not 197."),
        ("right", "200 grams."),
    ]
    assert page.send("answer", "nan")["notices"] == [{"text": "Type a number first."}]
    page.send("change", "page=4")
    assert feedback(page.send("answer")) == [("wrong", "Not start 1.")]
    assert feedback(page.send("change", "start=5")) == [("earlier", "Not start 1.")]
    assert feedback(page.send("solve")) == [("shown", "Start 17.")]
    page.send("change", "page=5")
    assert feedback(page.send("answer", "A *pear*")) == [("right", "It is.")]


def test_markup_in_a_lesson_stays_text(orchard):
    paragraph, formula, _ = Page("lesson=format-1", orchard).scene["lesson.text"]
    assert all(isinstance(node, str) for node in paragraph[2:])
    assert words([paragraph]).endswith("<script>alert(1)</script> costs $5 or $10, in {braces}.")
    assert words([formula]) == "<b>w</b>xy=12" and "example.org" not in json.dumps(formula)


def test_a_lessons_table_leaves_the_visitors_own_alone(orchard):
    page = Page("", orchard)
    page.session.lab.hold("a,b\n1,2\n3,5\n9,1\n")
    assert page.send("change", "lesson=format-1&page=3")["setting.n"] == 8
    assert Page(page.send("change", "k=3")["link"], orchard).scene["setting.n"] == 8
    assert page.send("change", "view=data&table=own")["setting.n"] == 3


def test_a_page_without_a_lesson_loads_none():
    script = """import sys; from tests.model import Page
assert "sources" not in vars(Page().session.lab.course)
assert not {"markdown_it", "latex2mathml"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script], check=True, env={"PYTHONPATH": SOURCE_PATH})


def test_the_teaching_guides_exercise_is_right():
    guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    line = np.array([[0, 1, 2, 20, 21, 30, 31]]).T
    good, bad = (km.lloyd(line, np.array([start]).T).wcss for start in ([0, 20, 30], [0, 2, 25]))
    assert f"*({good:g}, and {bad:g}.)*" in guide


def test_saved_links_to_steps_lead_where_they_did():
    saved = {
        "lesson=start&page=3": ("Stuck", "5.3613"),
        "lesson=start&page=2&set=blobs&n=90&k=3&start=5&seeding=random": ("Find a bad one", "5.4873"),
    }
    assert {link: (Page(link).scene["lesson.step"], Page(link).scene["readout.wcss"]) for link in saved} == saved


@pytest.mark.parametrize("query", ["lesson=wcss&page=5", "lesson=customers&page=4", "lesson=summary", "view=lessons"])
def test_a_table_that_arrives_during_a_lesson_waits_under_your_data(query):
    page = Page(query)
    link = page.scene["link"]
    scene = upload(page, shoppers())
    assert scene["link"] == link
    assert scene["notices"] == [{"text": "Loaded “shop.csv”. You will find it under Your data."}]
    assert page.send("change", "view=data&table=own")["table.size"] == "91 rows, 5 columns"


def test_undo_stays_within_a_step():
    page = Page("lesson=wcss&page=2")
    page.send("drag", "0", path=[[0.4, 0.4]])
    assert page.send("undo")["handles"][0]["x"] == 0.2
    page.send("change", "lesson=wcss&page=4")
    assert page.send("undo")["link"] == "lesson=wcss&page=4"


def test_the_loop_begins_with_two_centers_almost_together():
    first, _, third = analysis_of(BUILT_IN.find("loop").steps[0].lab).first_run.start
    assert np.linalg.norm(first - third) < 0.03


def test_the_invitation_to_bring_a_table_does_not_say_that_one_is_missing():
    right = BUILT_IN.find("customers").steps[-1].question.choices[-1]
    scene = Page("lesson=customers&page=5").send("change", re.search(r"\(\?(.+)\)", right.why)[1])
    assert scene["view.data"] and not scene["table.on"] and not scene["table.is_missing"]
