"""`kmeans-lab homework`, held to work by hand and to what the lab shows at each link."""

import base64
import csv
import html
import re
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from kmeans_lab.cli import main
from kmeans_lab.model.lessons.course import BUILT_IN
from tests.homework import importers
from tests.model import Page
from tests.model.reading import feedback, words

URL = "https://example.edu/kmeans/"
GUIDE = (Path(__file__).parents[2] / "docs/homework.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]


def write(folder, *options):
    assert main(["homework", str(folder), "--url", URL, *map(str, options)]) == 0
    return list(csv.DictReader((folder / "key.csv").read_text(encoding="utf-8-sig").splitlines()))


def write_own(folder, lesson, *options):
    (folder / "own.toml").write_text(lesson, encoding="utf-8")
    return write(folder / "out", "--lessons", folder, *options)


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    return folder, write(folder, "--variants", 10)


def drawn(scene, source):
    def column(name):
        packed = scene[f"scatter/{source}/{name}"]
        return np.frombuffer(base64.b64decode(packed["base64"]), packed["dtype"])

    return np.column_stack([column("x"), column("y")]), column("slot")


def figure(text, pattern=r"[\d.]+"):
    return float(re.search(pattern, text.replace(",", ""))[0])


def by_hand(number, page):
    """Questions 1 to 7, from the points and the start that the page draws."""
    scene = page.send("change", "step=1")
    (points, labels), (centers, slots) = drawn(scene, "points"), drawn(scene, "centers")
    if number == 7:
        return silhouette_samples(points, labels)[0]

    def means(labels):
        return np.array([points[labels == label].mean(axis=0) for label in range(labels.max() + 1)])

    def squares(centers):
        found = ((points[:, None] - centers) ** 2).sum(axis=2)
        assert found.shape[1] == 1 or not np.isclose(*found.T).any(), "a tie"
        return found

    if number == 4:
        return means(squares(means(labels)).argmin(axis=1))[0, 1]
    first = last = squares(centers[slots.argsort()])
    for _ in range(20):
        last = squares(means(last.argmin(axis=1)))
    joined = first.argmin(axis=1) == 0
    answers = {1: joined.sum(), 2: points[joined, 0].mean(), 3: first.min(axis=1).sum(), 5: last.min(axis=1).sum()}
    return answers.get(number, 100 * first[0, 0] / first.sum())


def in_the_lab(number, page):
    """Questions 8 to 15, from what the page says."""
    scene = dict(page.scene)
    match number:
        case 8:
            return min(scene["spread/starts/wcss"])
        case 9:
            return 100 * (figure(scene["spread.title"]) / 24) ** 2
        case 10:
            after = page.send("change", f"k={scene['setting.k'] + 1}")["readout.wcss"]
            return 100 * (1 - figure(after) / figure(scene["readout.wcss"]))
        case 11:
            curve = page.send("change", "panel=overview")["elbow/curve/wcss"]
            drops = 1 - np.divide(curve[1:6], curve[:5])
            return 2 + (drops[:-1] / drops[1:]).argmax()
        case 12:
            return figure(scene["silhouettes.title"])
        case 13:
            return figure(page.send("change", "beside=scaling")["beside.text"])
        case 14:
            return "The score prefers" if scene["scatter.title"].startswith("Even the best") else "The search got"
        case 15:
            return np.bincount(drawn(scene, "points")[1]).max()


def test_each_link_of_a_ten_variant_key_leads_to_the_keys_answer(shipped):
    _, key = shipped
    assert len(key) == len({row["link"] for row in key}) == 150 and list(key[0])[:4] == [
        "variant",
        "question",
        "link",
        "answer",
    ]
    for row in key:
        number, page = int(row["question"].split(".")[0]), Page(row["link"].removeprefix(f"{URL}?"))
        assert page.scene["notices"] == [] and not page.scene["lesson.on"]
        found = (by_hand if number <= 7 else in_the_lab)(number, page)
        if row["letter"]:
            assert row["answer"].startswith(found), row
        else:
            assert abs(found - float(row["answer"])) <= float(row["tolerance"]), row


def test_no_question_can_be_answered_without_looking(shipped):
    _, key = shipped
    for question in {row["question"] for row in key}:
        answers = [row["answer"] for row in key if row["question"] == question]
        assert max(map(answers.count, answers)) <= 7, question


def agree(folder, key):
    banks = importers.moodle((folder / "moodle.xml").read_bytes()), importers.canvas((folder / "qti.zip").read_bytes())
    assert banks[0] == banks[1]
    for row in key:
        variants = banks[0][int(row["question"].split(".")[0]) - 1]
        question = variants[(int(row["variant"]) - 1) % len(variants)]
        assert not row["link"] or f'href="{html.escape(row["link"])}"' in question.html
        if row["letter"]:
            assert list(question.choices.values()).index(True) == "ABC".index(row["letter"])
        else:
            assert (question.answer, question.margin) == (Decimal(row["answer"]), Decimal(row["tolerance"]))
    return banks[0]


def test_both_importers_read_the_keys_answers(shipped):
    assert [len(variants) for variants in agree(*shipped)] == [10] * 15


def test_variants_stay_as_they_were_unless_the_seed_changes(shipped, tmp_path):
    def links(key, title="Move by hand"):
        return [row["link"] for row in key if title in row["question"]]

    assert links(write(tmp_path, "--variants", 3, "--questions", "9, 2")) == links(shipped[1])[:3]
    assert not set(links(write(tmp_path, "--questions", 2, "--seed", 2))) & set(links(shipped[1]))


def test_the_guides_example_keeps_its_claim_in_every_variant(tmp_path):
    key = write_own(tmp_path, EXAMPLE, "--variants", 40)
    for row in key:
        assert by_hand(1, page := Page(row["link"].partition("?")[2])) > 1
        assert by_hand(2, page) == pytest.approx(float(row["answer"]), abs=1e-3)
    assert len(agree(tmp_path / "out", key)[0]) == 40


def test_a_variant_is_dropped_if_a_mistake_gives_its_answer(tmp_path):
    mistake = '[[step.mistake]]\nwhen = "answer == center1_x(step=2)"\nwhy = "That is where it began."'

    def unmoved(lesson):
        key = write_own(tmp_path, lesson, "--variants", 80)
        return sum(figure(row["link"], r"(?<=centers=)\d\.0") == float(row["answer"]) for row in key)

    assert unmoved(EXAMPLE) > 0 == unmoved(EXAMPLE + mistake)


AWKWARD = r"""format = 1
title = "Week 1/2 <b> & ]]>"
[[step]]
title = "=1+1 \u0001 \"a/b\""
text = '<script>x</script> $a < b$ [loop](?lesson=loop)'
ask = "Which?"
choice = [{ text = "=HYPERLINK(A1)", right = true, why = "<i>" }, { text = "b & c", why = "No." }]
[[step]]
title = "Few"
lab = "set=blobs"
vary = "k=2|4"
ask = "[Try 5](?k=5). k?"
number = "k"
right = "Yes, {answer}."
wrong = "Not {answer}."
[[step]]
title = "Plain"
ask = "Half?"
number = -0.5
right = "Yes."
wrong = "No."
[[step]]
title = "Task"
lab = "k=2"
show = "k"
ask = "Set 3."
goal = "live k == 3"
solution = "k=3"
right = "Yes."
wrong = "No."
"""


def test_an_authors_text_stays_text_and_what_cannot_vary_is_reported(tmp_path, capsys):
    key = write_own(tmp_path, AWKWARD, "--variants", 3)
    (choice,), few, (plain,) = agree(tmp_path / "out", key)
    assert (key[0]["question"][:7], key[0]["answer"], key[0]["link"]) == ("1. =1+1", "'=HYPERLINK(A1)", "")
    assert "&lt;script&gt;" in choice.html and f'href="{URL}?lesson=loop"' in choice.html and "<math" in choice.html
    assert sorted(each.answer for each in few) == [2, 4] and "k=5" in few[0].html
    assert (key[2]["answer"], plain.margin) == ("-0.5", 0)
    assert not re.search("<(script|b)>", (tmp_path / "out/homework.html").read_text(encoding="utf-8"))
    notes = capsys.readouterr().err
    assert all(each in notes for each in ("Left out “Task”", "“Few” repeats after variant 2", "“Plain” is the same"))


@pytest.mark.parametrize(("value", "is_noted"), [("n", True), ("wcss", False)])
def test_variants_that_share_one_answer_are_reported(tmp_path, capsys, value, is_noted):
    step = f"title = 'S'\nlab = 'k=3'\nvary = 'sample'\nask = '?'\nnumber = '{value}'\nright = 'Y'\nwrong = 'N'"
    write_own(tmp_path, f"format = 1\ntitle = 'T'\n[[step]]\n{step}", "--variants", 5)
    assert ("“S” has the same answer in every variant" in capsys.readouterr().err) == is_noted


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--url", "example.edu"], "--url must be the address"),
        (["--variants", "0"], "--variants must be from 1 to 500"),
        (["--questions", "16"], "there is no question 16"),
        (["--questions", "a"], "--questions: it must be a whole number"),
        (["--lessons", "nowhere"], "nowhere is not a folder"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(tmp_path, capsys, options, message):
    assert main(["homework", str(tmp_path / "out"), "--url", URL, *options]) == 1
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_a_folder_of_questions_is_not_mistaken_for_the_output(tmp_path, capsys):
    (tmp_path / "own.toml").write_text(EXAMPLE, encoding="utf-8")
    assert main(["homework", str(tmp_path), "--url", URL]) == 1
    assert "add --lessons" in capsys.readouterr().err


def test_a_pasted_address_loses_its_settings(tmp_path):
    (row,) = write(tmp_path, "--variants", 1, "--questions", 8, "--url", "http://lab.example:8080?k=7#top")
    assert row["link"].startswith("http://lab.example:8080/?set=uneven&")


VARYING = [(each.name, page) for each in BUILT_IN.lessons for page, step in enumerate(each.steps, 1) if step.vary]


@pytest.mark.parametrize(("name", "number"), VARYING)
def test_a_learner_is_dealt_a_variant_that_its_link_brings_back(name, number):
    page = Page(f"lesson={name}&page={number}")
    as_written = page.session.lab.snapshot().lesson_step[1].lab
    scene = page.send("deal")
    assert re.fullmatch(rf"lesson={name}(&page={number})?&variant=\d+", scene["link"]) and scene["notices"] == []
    assert page.session.lab.snapshot().lesson_step[1].lab != as_written
    again = Page(scene["link"]).scene
    assert all(again[key] == scene[key] for key in ("lesson.text", "quiz.ask", "scatter/points/x"))


def test_practice_is_judged_on_the_variant_and_leaves_the_first_answer_alone():
    page = Page("lesson=self-check&page=3")
    page.send("answer", "18")
    for _ in range(3):
        first, second = map(int, re.findall(r"\((\d+),", words(page.send("deal")["quiz.ask"])))
        assert page.scene["feedback"] == []
        assert feedback(page.send("answer", str((first - second) ** 2 / 2)))[0][0] == "right"
    assert len(page.scene["progress"]) == 2
    assert page.send("change", "page=4")["link"] == "lesson=self-check&page=4"
    assert page.send("change", "page=3")["quiz.given"] == "18"
    assert page.send("start over")["progress"] == {}


def test_a_question_of_text_alone_can_quote_the_table_of_its_lesson(tmp_path):
    (tmp_path / "sizes.csv").write_text("a,b\n1,2\n2,1\n8,9\n9,8\n5,4\n", encoding="utf-8")
    lesson = (
        'format = 1\ntitle = "Own"\ntable = "sizes.csv"\n[[step]]\ntitle = "Rows"\n'
        'ask = "How many rows had the table?"\nnumber = "n"\nright = "Yes."\nwrong = "No."\n'
    )
    (row,) = write_own(tmp_path, lesson, "--variants", 1)
    assert (row["answer"], row["link"]) == ("5", "")
