"""Typed points, centers and labels take the language's decimal mark, and what has two meanings gets a question."""

import random
import re
from contextlib import suppress

import pytest

from kmeans_core.support.language import speaking
from kmeans_lab.languages.catalogs import language_from
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.state.links import texts_in
from kmeans_lab.screens.explore.exercise import read_points
from kmeans_presets.refusal import Refusal
from tests.model import Page

# German groups digits with points, and Polish with spaces. Their catalogs are empty, so the words stay English.
WITH_COMMA = ("de", "pl")


@pytest.fixture(scope="module")
def typed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for tag in WITH_COMMA:
        (folder / f"{tag}.po").touch()
    course = Course(folder)

    def send(lang, points, centers="", labels=""):
        return Page(f"panel=numbers&lang={lang}", course).send("type", points=points, centers=centers, labels=labels)

    return send


def in_link(scene, name):
    assert scene["typed.problem"] == ""
    return [float(each) for each in texts_in(scene["link"])[name].split(",")]


@pytest.mark.parametrize("lang", WITH_COMMA)
@pytest.mark.parametrize(
    "text",
    ["1,5; 2", "1,5;2", "1,5 2", "1,5\t2", "1,5, 2", "A(1,5 ; 2).", "1.5; 2", "1.5, 2", "1.5,2", "x = 1,5, y = 2"],
)
def test_a_decimal_comma_or_point_is_read(typed, lang, text):
    assert in_link(typed(lang, text), "points") == [1.5, 2]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("de", "1, 5", [1, 5]),
        ("de", "x = 2; y = -1,5e-3", [2, -0.0015]),
        ("de", "1,5; 2,5; 4", [1.5, 0, 2.5, 0, 4, 0]),
        ("de", "1,5;\n2,5", [1.5, 0, 2.5, 0]),
        ("de", "0.125; 1234.567", [0.125, 1234.567]),
        ("de", "1.500,25; 2.000.000", [1500.25, 2_000_000]),
        ("pl", "1.500; 2", [1.5, 2]),
        ("pl", "1\u00a0500,25\t2\u202f000", [1500.25, 2000]),
        ("pl", "1,5 200", [1.5, 200]),
        ("pl", "170 650\n160 55", [170, 650, 160, 55]),
        ("en", "1,5", [1, 5]),
        ("en", "50, 100", [50, 100]),
        ("en", "50，100", [50, 100]),
        ("en", "(50,100)", [50, 100]),
        ("en", "120,340\n95,21", [120, 340, 95, 21]),
    ],
)
def test_what_has_one_meaning_gets_no_question(typed, lang, text, expected):
    assert in_link(typed(lang, text), "points") == expected


@pytest.mark.parametrize(
    ("lang", "text", "question"),
    [
        ("de", "1,5", "Is “1,5” one number, or more than one? For one, write “1,5;”. For more, write “1; 5”."),
        ("de", "1,4\n1,3\n0,4", "Is “1,4” one number"),
        ("de", "1; 2\n3,4", "Is “3,4” one number"),
        ("de", "A(2,10); B(2,5)", "Is “2,10” one number"),
        ("de", "1,2,3", "In “1,2,3”, a comma can be a decimal mark, or can separate two numbers."),
        ("de", "1,5,-2", "In “1,5,-2”, a comma"),
        ("de", "1.500; 2", "“1.500” can mean “1500” or “1,5”."),
        ("de", "2.5,1.500", "“1.500” can mean"),
        ("pl", "1 500", "For one, write “1500”. For more, write “1; 500”."),
        ("pl", "1 500,5; 2", "Is “1 500,5” one number"),
        ("pl", "50 000\n1 2", "Is “50 000” one number"),
        ("en", "50,000", "Is “50,000” one number, or more than one? For one, write “50000”. For more, write “50, 0”."),
        ("en", "1, 2\n50,000", "Is “50,000” one number"),
        ("en", "(50,000)", "Is “50,000” one number"),
        ("en", "50,000,30", "Is “50,000” one number"),
        ("en", "52,500\n61,250", "Is “52,500” one number"),
        ("en", "-1,234.5", "For one, write “-1234.5”"),
        ("en", "1,250,500", "For one, write “1250500”"),
        ("en", "52,500; 30", "Is “52,500” one number"),
    ],
)
def test_what_has_two_meanings_gets_a_question_whose_answers_are_taken(typed, lang, text, question):
    scene = typed(lang, text)
    assert question in scene["typed.problem"] and scene["setting.set"] == "blobs"
    for answer in re.findall("(?:write|as in) “(.*?)”", scene["typed.problem"]):
        assert typed(lang, answer)["typed.problem"] == ""


def test_centers_follow_the_same_rules_and_labels_are_whole_numbers(typed):
    points, line = "1; 2\n3; 4\n5; 6", "1; 2; 6"
    assert in_link(typed("de", points, "1,5; 2\n4 5,25"), "centers") == [1.5, 2, 4, 5.25]
    assert in_link(typed("de", line, "1,5; 4"), "centers") == [1.5, 0, 4, 0]
    assert "Is “1,5” one number" in typed("de", line, "1,5")["typed.problem"]
    assert "Is “50,000” one number" in typed("en", line, "50,000")["typed.problem"]
    assert in_link(typed("de", points, labels="1,2,1"), "labels") == [1, 2, 1]


@pytest.mark.parametrize("lang", [*WITH_COMMA, "en"])
def test_what_the_lab_writes_in_the_form_reads_back_the_same(typed, lang):
    example = typed(lang, "")["typed.points"]
    assert in_link(typed(lang, example), "points") == [1, 4, 1, 3, 0, 4, 5, 1, 6, 2, 4, 0]
    first = typed(lang, "age\tpay\n100; 200\n1.1255; -1.5e-7\n50000; 0.125", "100; 200\n0.5; 1500")
    assert first["typed.centers"] == ("100, 200\n0.5, 1500" if lang == "en" else "100; 200\n0,5; 1500")
    again = typed(lang, first["typed.points"], first["typed.centers"])
    assert (again["typed.problem"], again["link"]) == ("", first["link"])


@pytest.mark.parametrize("lang", [*WITH_COMMA, "en"])
def test_any_digits_and_marks_are_plotted_or_refused_with_a_sentence(lang):
    dice, pieces, plotted = random.Random(0), [*",,..;  \u00a0\n-()eA", "1", "25", "500", "000"], 0
    with speaking(language_from(lang, [])):
        for _ in range(5000):
            with suppress(Refusal):
                plotted += len(read_points("".join(dice.choices(pieces, k=dice.randint(1, 9)))).values) > 0
    assert plotted > 100
