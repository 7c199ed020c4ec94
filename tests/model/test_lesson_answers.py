"""Judging: every way to meet a task, feedback that stays true, and progress stored by the first release."""

import numpy as np
import pytest

import kmeans_core as km
import kmeans_presets
from kmeans_lab.model.lessons.course import BUILT_IN, Course
from kmeans_lab.model.questions.checking import checked_course
from kmeans_lab.model.questions.feedback_links import feedback_links
from kmeans_lab.model.questions.markup import elements, query_of
from tests.model import Page
from tests.model.reading import feedback

TASKS = [
    (lesson.name, page, step.question)
    for lesson in BUILT_IN.lessons
    for page, step in enumerate(lesson.steps, 1)
    if step.question and step.question.kind == "goal"
]
OWN = """format = 1
title = "Eigene"
language = "de"
[[step]]
title = "Live"
lab = "set=uneven&start=2"
show = "k"
ask = "Largest?"
number = "live largest"
right = "It is {live largest}."
wrong = "No."
[[step]]
title = "Plain"
ask = "2 − 2?"
number = 0
right = "Yes, {answer}."
wrong = "No."
[[step]]
title = "Predict"
lab = "set=blobs&unlabeled=1"
show = "start"
ask = "A bad start?"
goal = "live times_best > 2"
solution = "start=17"
then = "unlabeled=0"
right = "Yes."
wrong = "No."
"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.toml").write_text(OWN, encoding="utf-8")
    return checked_course(tmp_path, strict=True)


def checked(step, change):
    page = Page(step)
    page.send("change", change)
    return feedback(page.send("answer"))[0]


def test_a_prediction_about_the_outlier_is_revealed_where_it_was_asked():
    page = Page("lesson=methods&page=3")
    page.send("change", "outlier=0.2,0.15")
    assert "1 as noise" in page.send("answer", "Leave it out")["method.text"]


@pytest.mark.parametrize(("name", "page", "question"), TASKS, ids=[f"{name}-{page}" for name, page, _ in TASKS])
def test_each_task_accepts_answers_besides_the_one_that_it_shows(name, page, question):
    assert len(question.solutions) > 1, "give the task a list of solutions"
    assert {checked(f"lesson={name}&page={page}", each)[0] for each in question.solutions} == {"right"}


@pytest.mark.parametrize(
    ("step", "name", "is_right"),
    [
        ("lesson=start&page=2", "blobs", lambda run, best: run.sizes.max() >= 58),
        ("lesson=self-check&page=5", "uneven", lambda run, best: np.isclose(run.wcss, best.wcss)),
    ],
)
def test_every_start_is_judged_as_the_engine_has_it(step, name, is_right):
    starts = km.fit(kmeans_presets.load(name).points, 3, seeding="random")
    marks = [checked(step, f"start={start}")[0] == "right" for start in range(1, 25)]
    assert marks == [is_right(run, starts.best) for run in starts.runs] and 1 < sum(marks) < 24


def test_a_dragged_outlier_is_judged_by_the_best_start():
    points, seen = kmeans_presets.load("outlier").points.copy(), set()
    for points[-1] in [(x, y) for x in (0.3, 0.55, 0.8, 1) for y in (0.25, 0.6, 0.9)]:
        smallest = km.fit(points, 2, seeding="random").best.sizes.min()
        change = "outlier={},{}".format(*points[-1])
        mark, why = checked("lesson=shapes&page=4", change)
        assert mark == ("right" if smallest > 40 else "wrong") and (smallest > 40 or f"and {smallest}." in why)
        (page := Page("lesson=shapes&page=3")).send("change", change)
        assert feedback(page.send("answer", str(smallest)))[0][0] == "right"
        seen.add(mark)
    assert seen == {"right", "wrong"}


def test_the_praise_is_for_the_seeding_that_was_chosen():
    said = [checked("lesson=restarts&page=4", f"seeding={name}")[1] for name in ("farthest", "k-means%2B%2B")]
    assert "missed 0% " in said[0] and "missed 3.0% " in said[1]


@pytest.mark.parametrize(("given", "mark"), [("17", "right"), ("24", "right"), ("25", "wrong")])
def test_there_cannot_be_more_answers_than_starts(given, mark):
    assert feedback(Page("lesson=start&page=5").send("answer", given))[0][0] == mark


def test_right_is_said_only_beside_the_lab_that_earned_it():
    page = Page("lesson=start&page=2")
    page.send("change", "start=5")
    said = feedback(page.send("answer"))
    assert feedback(page.send("change", "trails=0")) == said
    for leave in (lambda: page.send("show"), lambda: [page.send("change", f"page={at}") for at in (3, 2)]):
        leave()
        assert (feedback(page.scene), page.scene["lesson.next_is_due"]) == ([("earlier", "")], True)
        assert feedback(page.send("show", page.scene["feedback"][0]["back"])) == said


def test_a_live_number_is_judged_on_the_lab_that_it_was_given_for(own):
    page = Page("lesson=own", own)
    assert feedback(page.send("answer", "60")) == [("right", "It is 60.")]
    assert feedback(page.send("change", "k=1")) == [("earlier", "")]
    assert feedback(page.send("answer", "90")) == [("right", "It is 90.")]


def test_a_plain_number_and_a_language(own):
    page = Page("lesson=own&page=2", own)
    assert [feedback(page.send("answer", given))[0] for given in "10"] == [("wrong", "No."), ("right", "Yes, 0.")]
    assert page.scene["lesson.language"] == "de"


def test_show_me_keeps_the_reveal_and_solves_nothing(own):
    page = Page("lesson=own&page=3", own)
    page.send("answer")
    scene = page.send("solve")
    assert (scene["setting.start"], scene["setting.unlabeled"], feedback(scene)) == (17, False, [("shown", "Yes.")])
    assert scene["lesson.score"].startswith("You have solved 0 of 3")
    assert page.send("change", "start=5")["feedback"] == []
    assert page.send("answer")["lesson.score"] == "You have solved 1 of 3 questions, 0 at the first try."


def test_progress_from_the_first_release_opens_whole():
    dragged = "lesson=shapes&page=4&set=outlier&n=90&outlier=0.45,0.35&k=2&start=4&seeding=random&trails=0"
    merged = "lesson=unlabeled&page=4&set=three_groups&n=90&k=2&start=1&seeding=random&trails=0"
    stored = {
        "unlabeled/Nobody has marked these": ("lesson=unlabeled", "3"),
        "unlabeled/With answers, and without": ("lesson=unlabeled&page=2", "It never saw them"),
        "unlabeled/Too few is no better": (merged, merged),
        "self-check/Keeping score": ("lesson=self-check&page=3", "18"),
        "shapes/One far point": ("lesson=shapes&page=3", "1"),
        "shapes/How far is too far?": (dragged, dragged),
    }
    page = Page()
    page.send("progress", {key: f'[true, 1, "{answer}"]' for key, (_, answer) in stored.items()})
    assert [feedback(page.send("open", link))[0][0] for link, _ in stored.values()] == ["right"] * len(stored)


def test_the_first_question_can_be_answered_by_ear_and_is_not_given_away():
    scene = Page("lesson=unlabeled").scene
    heard = " ".join(scene[key] for key in ("scatter.text", "scatter.sentence", "words.points", "words.clusters"))
    upper = heard[heard.index("Upper band") : heard.index("Middle band")]
    assert upper.count("crowded") == 2 and "crowded" in heard[heard.index("Bottom band") :]
    assert not any(word in heard for word in ("three", "species", "group", "cluster"))


def test_each_card_has_a_picture_of_its_own():
    cards = [card for section in Page("view=lessons").scene["contents"] for card in section["lessons"] if card["steps"]]
    assert len({str(card["cover"]) for card in cards}) == len(cards) > 10


def buttons(nodes):
    return [query_of(each) for each in elements(nodes) if each[0] == "button"]


@pytest.mark.parametrize(("given", "mark"), [("1", "right"), ("44", "wrong")])
def test_the_outliers_cluster_is_counted_in_the_best_start_after_a_look_at_another(given, mark):
    page = Page("lesson=shapes&page=3")
    (link,) = buttons(page.send("answer", "45")["feedback"][0]["why"])
    assert sorted(int(each["size"]) for each in page.send("change", link)["readout.sizes"]) == [44, 46]
    scene = page.send("answer", given)
    assert (feedback(scene)[0][0], sorted(int(each["size"]) for each in scene["readout.sizes"])) == (mark, [1, 89])


def test_an_answer_is_never_marked_beside_the_lab_of_an_earlier_answers_link():
    followed = 0
    for lesson in BUILT_IN.lessons:
        for number, step in enumerate(lesson.steps, 1):
            for _, link in feedback_links(step.question) if step.question and step.question.choices else ():
                page = Page(f"lesson={lesson.name}&page={number}")
                revealed = page.send("answer", step.question.choices[0].id)["link"]
                followed += page.send("change", link)["link"] != revealed
                assert page.send("answer", step.question.choices[-1].id)["link"] == revealed, (step.id, link)
    assert followed >= 6


def test_a_second_answer_keeps_what_the_learner_set_and_the_feedback_does_not_touch():
    page = Page("lesson=shapes")
    page.send("answer", "most-of-them")
    page.send("change", "start=7")
    assert page.send("answer", "none")["setting.start"] == 7


def test_a_ring_of_noise_is_not_a_ring_that_was_found():
    page = Page("lesson=methods&page=2")
    said = page.send("change", "radius=0.1&neighbors=20")["method.text"]
    assert said.startswith("1 cluster") and float(said.split()[-1]) < 0.5
    assert feedback(page.send("answer"))[0][0] == "wrong"


def test_the_praise_for_a_linkage_gives_the_one_that_fails_its_due():
    assert "average linkage scores 0.00 at k = 2" in checked("lesson=methods&page=5", "linkage=ward")[1]


@pytest.mark.parametrize(
    ("typed", "read"),
    [("82,7", "82.7"), ("0,863", "0.863"), (" −1.234 ", "-1.234"), ("82.7 %", "82.7"), ("1,234.5", "1234.5")],
)
def test_a_number_is_read_as_it_was_meant(tmp_path, typed, read):
    (tmp_path / "own.toml").write_text(OWN.replace("number = 0", f"number = {read}"), encoding="utf-8")
    assert feedback(Page("lesson=own&page=2", Course(tmp_path)).send("answer", typed)) == [("right", f"Yes, {read}.")]


def test_a_comma_with_two_meanings_costs_no_try_unless_the_lesson_prints_it_so(tmp_path):
    lesson = OWN.replace("number = 0", 'number = "n(n=1234)"')
    (tmp_path / "own.toml").write_text(lesson, encoding="utf-8")
    page = Page("lesson=own&page=2", Course(tmp_path))
    scene = page.send("answer", "1,235")
    assert "can mean 1235 or 1.235" in scene["notices"][0]["text"] and scene["progress"] == {}
    assert feedback(page.send("answer", "1,234")) == [("right", "Yes, 1234.")]
