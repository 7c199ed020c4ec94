"""Steps with `play`, and what the page shows in the middle of a run."""

import json

import numpy as np
import pytest

import kmeans_core as km
from kmeans_lab.model.lessons.course import BUILT_IN, Course
from kmeans_lab.model.questions.checking import mistakes
from kmeans_lab.model.wording import amount
from kmeans_lab.screens.plot.scatter import scatter
from kmeans_presets import load
from tests.model import Page, analysis_of
from tests.model.reading import feedback

BLOBS = load("blobs")
GOOD = [(0.1, 0.6), (0.5, 0.5), (0.9, 0.7)]
TRAP = [(0.46, 0.75), (0.56, 0.75), (0.5, 0.3)]


def tap(page, spots):
    for spot in spots:
        page.send("stroke", path=[spot], pixel=0.002)
    return page


def finish(page):
    while not page.scene["play.is_over"]:
        page.send("advance", page.scene["play.advance"])
    return page.scene


def test_three_taps_and_the_two_buttons_are_the_engines_run():
    page = tap(Page("lesson=play-first"), GOOD[:2])
    assert page.scene["scatter.title"] == Page(page.scene["link"]).scene["scatter.title"] == "Tap 1 more"
    assert page.send("advance", "step=1")["scatter.title"] == "Tap 1 more"
    tap(page, GOOD[2:])
    for step in km.steps(BLOBS.points, GOOD):
        assert page.scene[f"play.cannot_{step.phase}"] == "false" and not page.scene["feedback"]
        press = page.scene["play.advance"]
        page.send("advance", press)
        page.send("advance", press)  # a double click
        drawn = scatter.draw(page.session.lab.analysis())
        assert drawn["scatter/centers"]["x"] == pytest.approx(step.centers[:, 0])
        assert drawn["scatter/points"]["slot"].tolist() == step.labels.tolist()
    assert page.scene["scatter.title"] == "Done: it found the 3 groups"
    assert (page.scene["play.next_text"], feedback(page.scene)[0][0]) == ("Can you make it fail?", "right")


def test_each_try_is_a_dot_and_the_last_step_asks_about_the_learners_own_failure():
    page = Page("lesson=play-first&page=2")
    assert not finish(tap(page, GOOD))["play.next"] and "It recovered" in feedback(page.scene)[0][1]
    assert "halfway" in feedback(tap(page, TRAP[:1]).scene)[0][1]  # the hint stays while it is needed
    assert not tap(page, TRAP[1:]).scene["feedback"] and len(page.scene["spread/tries/wcss"]) == 1
    assert "You broke it" in feedback(finish(page))[0][1]
    finish(tap(page, GOOD))

    later = Page()
    later.send("progress", page.scene["progress"])
    scene = later.send("change", page.scene["play.next"])
    assert scene["spread/tries/wcss"] == pytest.approx([km.lloyd(BLOBS.points, at).wcss for at in (GOOD, TRAP, GOOD)])
    assert scene["spread/tries/worse"] == [0, 1, 0]
    assert later.session.lab.settings.centers == tuple(TRAP) and scene["scatter.title"].startswith("Stuck")
    assert (scene["lesson.next"], scene["lesson.next_text"]) == ("lesson=unlabeled&page=1", "Start lesson 1")


def test_being_shown_leads_on_and_is_not_the_learners_try():
    page = Page("lesson=play-first&page=2")
    assert finish(tap(page, GOOD))["play.can_solve"] and page.send("solve")["play.is_running"]
    scene = finish(page)
    assert scene["play.next"] and scene["spread/tries/worse"] == [0] and not scene["lesson.pages"][1]["done"]


@pytest.mark.parametrize("group", range(3))
def test_the_hint_usually_works_for_a_shaky_hand(group):
    means = np.array([BLOBS.points[BLOBS.groups == each].mean(axis=0) for each in range(3)])
    hinted = np.array([means[group], means[group], (means.sum(axis=0) - means[group]) / 2])
    shakes = np.random.default_rng(0).normal(0, 0.04, (50, 3, 2))
    assert np.mean([km.lloyd(BLOBS.points, hinted + shake).wcss > 2 for shake in shakes]) > 0.6


@pytest.mark.parametrize("spots", [[(0.5, 0.5)] * 3, [(-0.4, 0.99), (-0.4, 0.9), (1.4, 0.01)]])
def test_taps_on_one_spot_or_far_from_the_points_still_run_to_an_end(spots):
    scene = finish(tap(Page("lesson=play-first"), spots))
    assert scene["play.next"] and scene["notices"] == []


@pytest.mark.parametrize("runs", [3, ["x"], ["1,2,3"], ["1,2"]])
def test_damaged_tries_do_no_harm(runs):
    page = Page()
    page.send("progress", {"play-first/run-it": json.dumps([True, 1, "", "", False, runs, ""])})
    scene = page.send("change", "lesson=play-first&page=3")
    assert (scene["spread/tries/wcss"], scene["notices"]) == ([], [])


def test_assign_assigns_whatever_the_seeding_and_a_table_is_not_refined(tmp_path):
    step = 'title = "A"\nlab = "table=iris&k=3&step=1"\nplay = "by hand"'
    (tmp_path / "own.toml").write_text(f'format = 1\ntitle = "Own"\n[[step]]\n{step}')
    page = Page("lesson=own", Course(tmp_path))
    assert page.send("advance", page.scene["play.advance"])["scatter.title"] == "Each point joins its nearest center"
    assert finish(page)["scatter.title"] == "Nothing changes any more"


def test_an_author_is_told_of_a_wrong_way_to_play(tmp_path):
    step = 'title = "A"\nlab = "set=blobs&step=0"\nplay = "by hands"\naxis_names = "x"'
    (tmp_path / "own.toml").write_text(f'format = 1\ntitle = "Own"\n[[step]]\n{step}')
    first, second = (each.text for each in mistakes(Course(tmp_path), "own"))
    assert "did you mean “by hand”" in first and "axis_names: give two" in second


def test_lesson_1_runs_the_loop_by_its_second_step_in_plain_words():
    assert BUILT_IN.lessons[0].name == "unlabeled"
    page = Page("lesson=unlabeled")
    assert page.scene["scatter/x_axis/axis_label"] == "bill length"
    assert page.send("change", "page=2")["play.cannot_assign"] == "false"
    assert page.scene["scatter.title"] == "3 centers, ready to go"
    assert finish(page)["scatter.title"] == "Nothing changes any more"
    scene = page.send("answer", "it-never-saw-them")
    assert scene["beside/y_axis/axis_label"] == "bill depth" and "Rand" not in scene["beside.text"]


@pytest.mark.parametrize("query", ["start=17", "centers=0.2,0.28,0.3,0.28,0.63,0.52", "start=17&fix=1"])
def test_in_mid_run_there_is_one_wcss_and_the_ending_is_kept_back(query):
    page, moments = Page(query), analysis_of(query).moments
    for step, moment in enumerate(moments[:-1]):
        scene = page.send("change", f"step={step}")
        assert scene["readout.wcss"] == ("–" if moment.wcss is None else amount(moment.wcss))
        assert scene["readout.standing"] == "Where will it end?" and not scene["readout.can_fix"]
        assert scene["spread/own/wcss"] == scene["spread/current/wcss"] == []
    assert "best start" in page.send("change", f"step={len(moments) - 1}")["readout.standing"]


def test_seeds_that_look_like_one_are_counted():
    assert Page("step=1").scene["scatter/tags/text"] == ["2 centers"]
    assert Page("seeding=farthest&step=3").scene["scatter/tags/text"] == []


def test_a_cluster_under_its_center_is_drawn_on_top_of_it():
    assert len(Page("lesson=wcss").scene["scatter/covered/size"]) == 5
    assert Page().scene["scatter/covered/size"] == []
    assert len(Page("set=drawn&points=1,4,1,3,0,4,5,1,6,2,4,0&k=2").scene["scatter/covered/size"]) == 6
