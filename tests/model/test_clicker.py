"""Where a clicker leads, and what a slide holds back."""

import json

from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_lab.screens.lecture.animation import MOST_STEPS, STEP_MS
from tests.model import Page, analysis_of


def links_until(page, action, end):
    links = [page.scene["link"]]
    while not page.scene[end]:
        links.append(page.send(action)["link"])
        assert len(links) < 200
    return links


def test_forward_steps_the_run_and_then_reveals():
    page = Page("present=1&start=17")
    for step in range(len(analysis_of("start=17").moments)):
        assert (page.scene["setting.step"], page.scene["slide.at_end"]) == (step, False)
        assert "misses" not in page.scene["slide.caption"]
        page.send("forward")
    assert page.scene["slide.caption"] == "Converged, but it misses the 3 groups" and page.scene["slide.at_end"]


def test_back_retraces_the_whole_lecture():
    page = Page("lesson=lecture&present=1&theme=dark")
    there = links_until(page, "forward", "slide.at_end")
    assert links_until(page, "backward", "slide.at_start") == there[::-1]
    assert all("present=1" in link and "theme=dark" in link for link in there)


def test_a_slide_begins_where_its_link_does():
    assert len(links_until(Page("present=1&step=3"), "backward", "slide.at_start")) == 1
    for finished in ("step=", "hide=steps", "view=choose"):
        page = Page(f"present=1&set=lattice&n=100&k=4&{finished}")
        assert page.scene["slide.caption"] == "4 clusters in 100 points" and page.scene["slide.at_start"]
        assert "no groups" not in page.scene["scatter.text"]
        assert page.send("forward")["slide.caption"] == "4 clusters where there are no groups"
        assert page.send("change", "set=ring")["slide.is_held_back"]


def test_the_buttons_of_a_text_are_pressed_in_order():
    page = Page("lesson=lecture&page=8&present=1")
    assert [page.send("forward")["setting.k"] for _ in range(5)] == [2, 3, 4, 5, 3]
    assert page.scene["slide.number"] == "3"


def test_a_rehearsed_lesson_starts_afresh_and_presenting_answers_nothing():
    page = Page("lesson=start")
    progress = page.send("answer", page.scene["quiz.choices"][0]["value"])["progress"]
    page.send("change", "lesson=start&page=2&present=1")
    page.send("change", "lesson=start&page=1")
    assert page.scene["setting.unlabeled"] and "spread" in page.scene["hidden"] and page.scene["slide.why"] == []
    page.send("forward")
    assert not page.scene["setting.unlabeled"] and page.scene["slide.shows_spread"]
    assert [choice["letter"] for choice in page.scene["slide.choices"]] == ["B"]
    assert page.scene["progress"] == progress


def test_a_task_keeps_the_solution_that_the_class_found():
    for found, shown in ((5, 5), (2, 17)):
        page = Page("lesson=start&page=2&present=1")
        page.send("change", f"start={found}")
        assert page.send("reveal")["setting.start"] == shown and f'"{shown}"' in json.dumps(page.scene["slide.why"])


def test_the_lecture_is_not_in_the_students_list():
    assert BUILT_IN.read("lecture") not in BUILT_IN.lessons


def test_the_animation_of_a_long_run_skips_to_its_end():
    query = "set=noise&n=2000&k=12&unlabeled=1"
    assert len(analysis_of(query).moments) > MOST_STEPS + 1
    steps = [frame for frame in Page(query).send("animation")["animation"] if frame["ms"] >= STEP_MS]
    assert len(steps) == MOST_STEPS + 1 and steps[-1]["title"].startswith("Converged")


def test_a_screen_reader_hears_of_the_elbow_only_after_reveal():
    page = Page("present=1")
    assert page.scene["elbow.text"].startswith("Best WCSS for each k. k = 1: ")
    page.send("reveal")
    assert "the drop into 3" in page.scene["elbow.text"]
