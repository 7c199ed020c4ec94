"""What passes from one page to another is in no language: a class's rounds, a link, and the history."""

import re

import pytest

from kmeans_lab.model.lessons.course import Course
from kmeans_lab.screens.lecture.room import Attendance
from tests.languages.pseudo import TAG, pseudo, write_catalog
from tests.model import Page
from tests.model.hall import VOTE, Hall
from tests.model.sending import upload
from tests.samples.tables import shoppers

LESSON = """
format = 1
title = "Guess"
[[step]]
title = "Guess"
lab = "set=blobs"
text = "Look."
ask = "The WCSS is {live wcss}. Guess it."
number = "wcss"
right = "Yes."
wrong = "No."
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = write_catalog(tmp_path_factory.mktemp("course"))
    (folder / "de.po").write_text("")  # English words, with a decimal comma
    (folder / "guess.toml").write_text(LESSON)
    return Course(folder)


def class_of(course, query, presenter_tag, *phone_tags):
    hall = Hall()
    hall.pages = [
        Page(f"{query}&present=1&lang={presenter_tag}", course),
        *(Page(f"lang={tag}", course) for tag in phone_tags),
    ]
    presenter, *phones = hall.pages
    for page in hall.pages:
        page.session.lab.attendance = Attendance(hall.hub)
    presenter.send("invite", "https://example.edu/")
    for phone in phones:
        phone.send("join", presenter.scene["invite.code"])
    hall.settle()
    return hall, presenter, phones


def test_each_member_of_a_class_reads_the_question_in_their_own_language(course):
    hall, presenter, (english, other) = class_of(course, VOTE, TAG, "en", TAG)
    assert presenter.scene["invite.link"].endswith(f"&lang={TAG}")
    assert english.scene["phone.ask"] == Page(f"{VOTE}&present=1").scene["slide.ask"]
    assert other.scene["phone.ask"] == presenter.scene["slide.ask"] != english.scene["phone.ask"]
    for phone in (english, other):
        phone.send("vote", phone.scene["phone.choices"][0]["value"], round=phone.scene["phone.round"])
    presenter.send("reveal")
    hall.settle()
    first = presenter.scene["board.votes"][0]
    assert (first["count"], first["text"]) == (2, other.scene["phone.choices"][0]["text"])
    assert other.scene["phone.status"] == pseudo(english.scene["phone.status"])


def test_a_number_is_one_vote_with_either_decimal_mark(course):
    hall, presenter, phones = class_of(course, "lesson=guess", "de", "en", "de")
    for phone, typed in zip(phones, ("1.234", "1,234"), strict=True):
        phone.send("vote", typed, is_number=True, round=phone.scene["phone.round"])
        hall.settle()
        assert f"Your vote, {typed}, is counted" in phone.scene["phone.status"]
    presenter.send("reveal")
    assert [(each["text"], each["count"]) for each in presenter.scene["board.votes"]] == [(["1,234"], 2)]


def test_a_phone_quotes_the_presenters_lab(course):
    hall, presenter, (phone,) = class_of(course, "lesson=guess", "en", "en")
    before = phone.scene["phone.ask"]
    presenter.send("change", "k=7")
    hall.settle()
    assert before != phone.scene["phone.ask"] == presenter.scene["slide.ask"]


def test_typed_points_keep_their_decimal_points_in_a_link(course):
    assert "points=1.5,2.25,3,4" in Page("set=drawn&points=1.5,2.25,3,4&k=1&lang=de", course).scene["link"]


def test_the_history_is_kept_in_english_and_shown_translated(course):
    page = Page(f"lang={TAG}", course)
    page.send("open", f"lang={TAG}", opening="")
    upload(page, shoppers())
    (step,), _ = page.scene["kept.history"]
    assert step["label"] == "loading {file}"
    assert not re.search("[A-Za-z]{2}", page.scene["history.undo"].replace(step["file"], ""))
