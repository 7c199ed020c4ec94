"""The built-in catalogs, and an instructor's own."""

import json
import re

import pytest

from kmeans_core.support.language import all_of, speaking, tr, trn
from kmeans_lab.cli import main
from kmeans_lab.commands.messages import all_messages
from kmeans_lab.languages.catalogs import key_of, mistake_in, read_catalog, translated
from kmeans_lab.model.languages.offered import BUILT_IN_FOLDER, catalogs_in
from kmeans_lab.model.lessons.course import BUILT_IN, Course
from kmeans_lab.model.protocol import session
from kmeans_lab.model.questions import markup
from kmeans_lab.model.wording import amount, percent
from tests.model import Page
from tests.model.reading import words

SHIPPED = catalogs_in(BUILT_IN_FOLDER)
NUMBER_LESSON = """format = 1
title = "Zahlen"
language = "de"
[[step]]
title = "Eins"
lab = "set=drawn&points=0,1,0,2.5,4,4,5,4&centers=0,1,4,4"
text = "Wir beginnen mit {centers}: {points}."
ask = "Wie viel?"
number = 1.234
right = "Ja, {answer}."
wrong = "Nein, nicht {answer}."
"""


def entry(english, other, context=""):
    lines = [f"msgctxt {json.dumps(context)}"] * bool(context)
    return "\n".join(
        [
            *lines,
            f"msgid {json.dumps(english, ensure_ascii=False)}",
            f"msgstr {json.dumps(other, ensure_ascii=False)}\n\n",
        ]
    )


def folder_with(tmp_path, **files):
    for name, text in files.items():
        (tmp_path / name.replace("_", ".")).write_text(text, encoding="utf-8")
    return tmp_path


@pytest.fixture(scope="module")
def in_source():
    return {key_of(each) for each in all_messages(BUILT_IN) if each.id}


def test_three_languages_are_shipped():
    assert list(SHIPPED) == ["es", "fr", "zh"]


@pytest.mark.parametrize("tag", SHIPPED)
def test_a_catalog_translates_every_message_and_no_other(tag, in_source):
    catalog = read_catalog(SHIPPED[tag], tag)
    assert {key_of(each) for each in translated(catalog)} == in_source, "run `make messages`, and translate the rest"
    assert [(each.id, why) for each in translated(catalog) if (why := mistake_in(each, catalog))] == []


@pytest.mark.parametrize("tag", SHIPPED)
def test_a_translated_lesson_has_the_same_logic_and_markup(tag):
    def shape(text):
        found = markup.elements(markup.parse(text))
        return {each[0] for each in found} - {"span", "em"}  # a translator may put a foreign word in italics

    def logic(step):
        question = step.question
        judged = question and (question.number, question.goal, [(each.id, each.right) for each in question.choices])
        return step.id, step.lab, step.claims, judged

    for name in BUILT_IN.sources:
        english = BUILT_IN.read(name)
        with speaking(BUILT_IN.languages.get(tag)):
            other = BUILT_IN.read(name)
        assert other.language == tag
        for one, two in zip(english.steps, other.steps, strict=True):
            assert logic(one) == logic(two)
            assert [shape(text) for _, text in one.texts()] == [shape(text) for _, text in two.texts()], two.title
            choices = two.question.choices if two.question else ()
            assert len({each.text for each in choices}) == len(choices)


@pytest.mark.parametrize(
    ("tag", "written"),
    [
        ("en", ["1,234.5", "12.5%", "a, b and c"]),
        ("fr", ["1\u202f234,5", "12,5\xa0%", "a, b et c"]),
        ("es-MX", ["1.234,5", "12,5\xa0%", "a, b y c"]),
        ("zh-CN", ["1,234.5", "12.5%", "a、b和c"]),
        ("xx", ["1,234.5", "12.5%", "a, b and c"]),
    ],
)
def test_numbers_and_lists_follow_the_locale(tag, written):
    with speaking(BUILT_IN.languages.get(tag)):
        assert [amount(1234.5), percent(0.125), all_of("abc")] == written


def test_a_count_takes_the_form_that_its_language_gives_it(tmp_path):
    forms = "".join(f'msgstr[{at}] "{{n}} {word}"\n' for at, word in enumerate(["wiersz", "wiersze", "wierszy"]))
    header = entry(
        "", "Plural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2;"
    )
    folder = folder_with(tmp_path, pl_po=f'{header}msgid "{{n}} row"\nmsgid_plural "{{n}} rows"\n{forms}')
    with speaking(Course(folder).languages.get("pl")):
        assert [trn("{n} row", "{n} rows", n) for n in (1, 3, 12)] == ["1 wiersz", "3 wiersze", "12 wierszy"]
        assert trn("{n} cell", "{n} cells", 2) == "2 cells"


def test_one_visitor_s_language_never_reaches_another():
    for query in ("set=households&panel=answers", "view=choose", "view=data&set=table&table=penguins", "view=lessons"):
        french = Page(f"{query}&sample=41&lang=fr").scene
        english, again = Page(f"{query}&sample=41").scene, Page(f"{query}&sample=41&lang=fr").scene
        assert french == again != english
        assert not re.search(r"[éèàç]|\b(les|des)\b", json.dumps(english, ensure_ascii=False).replace("Adélie", ""))
        assert french["link"] == english["link"] + "&lang=fr"


def test_scenes_sent_ahead_are_in_the_page_s_language(monkeypatch):
    monkeypatch.setattr(session, "has_time_to_spare", lambda: True)
    page = Page("set=blobs&lang=fr", looks_ahead=True)
    page.session.look_ahead(1)
    french, english = (Page(f"set=blobs&k=4&lang={tag}").scene["scatter.title"] for tag in ("fr", "en"))
    sent = page.scene["ahead"]["values"]["scatter.title"]
    assert french in sent and english not in sent


def test_progress_carries_across_languages():
    spanish = Page("lesson=start&lang=es")
    spanish.send("answer", spanish.scene["quiz.choices"][1]["value"])
    chinese = Page("lesson=start&lang=zh")
    chinese.send("progress", spanish.scene["progress"])
    assert [each["mark"] for each in chinese.scene["quiz.choices"]] == [None, "right", None]
    assert chinese.scene["lesson.step"] != spanish.scene["lesson.step"]


@pytest.mark.parametrize(
    ("tag", "typed", "mark"),
    [("de", "1,234", "right"), ("de", "1,2340", "right"), ("de", "1.2340", "right"), ("de", "1234", "wrong")],
)
def test_a_typed_answer_takes_the_decimal_mark_and_keeps_its_meaning(tag, typed, mark, tmp_path):
    course = Course(folder_with(tmp_path, de_po="", zahlen_toml=NUMBER_LESSON))
    page, english = Page(f"lesson=zahlen&lang={tag}", course), Page("lesson=zahlen", course)
    assert page.send("answer", typed)["feedback"][0]["mark"] == mark
    assert english.send("progress", page.scene["progress"])["feedback"][0]["mark"] == mark
    assert (page.scene["quiz.given"], english.scene["quiz.given"]) in [("1,234", "1.234"), ("1234", "1234")]


@pytest.mark.parametrize(
    ("tag", "typed", "meanings"), [("de", "1.234", "1234 or 1,234"), ("en", "1,234", "1234 or 1.234")]
)
def test_an_ambiguous_answer_gets_a_question(tag, typed, meanings, tmp_path):
    page = Page(f"lesson=zahlen&lang={tag}", Course(folder_with(tmp_path, de_po="", zahlen_toml=NUMBER_LESSON)))
    assert meanings in page.send("answer", typed)["notices"][0]["text"]
    assert page.scene["feedback"] == []


def test_a_lesson_s_values_are_in_its_own_language_on_any_page(tmp_path):
    german = entry("center\xa0{number} at\xa0{position}", "Zentrum {number} bei {position}")
    page = Page("lesson=zahlen", Course(folder_with(tmp_path, de_po=german, zahlen_toml=NUMBER_LESSON)))
    text = words(page.scene["lesson.text"]).replace("\xa0", " ")
    assert text.startswith("Wir beginnen mit Zentrum 1 bei (0; 1) und Zentrum 2 bei (4; 4): P1 (0; 1), P2 (0; 2,5),")


def test_a_term_changes_in_every_message_but_not_in_values_links_or_longer_words(tmp_path):
    terms = entry("WCSS", "inertia", "term") + entry("center", "centroid", "term")
    course = Course(folder_with(tmp_path, en_po=terms))
    with speaking(course.languages.get("en")):
        message = "WCSS falls. Center {center} is centered on [the WCSS](?center=1), as `center` says."
        assert tr(message, center="my center") == (
            "Inertia falls. Centroid my center is centered on [the inertia](?center=1), as `center` says."
        )
    scene = json.dumps(Page("lesson=wcss&page=2", course).scene)
    assert "inertia" in scene and "WCSS" not in scene


@pytest.mark.parametrize(
    ("wrong", "why"),
    [
        ("{minuten} Min.", "the English has no {minuten}"),
        ("ein paar Min.", "it lacks {minutes}"),
        ("{minutes} Min. }", "the English has no }"),
        ("{minutes} <b>Min.</b>", "the English has no </b>"),
    ],
)
def test_a_wrong_translation_falls_back_to_english_and_check_names_it(wrong, why, tmp_path, capsys):
    folder = folder_with(tmp_path, de_po=entry("{minutes} min", wrong) + entry("Next", "Weiter"))
    with speaking(Course(folder).languages.get("de")):
        assert (tr("{minutes} min", minutes=5), tr("Next")) == ("5 min", "Weiter")
    assert main(["check", str(folder)]) == 1
    listed, mistakes = capsys.readouterr()
    assert f"“{{minutes}} min”: {why}" in mistakes
    assert "not translated: “Next lesson”" in listed and "not translated: “Next”\n" not in listed


def test_an_instructor_s_file_changes_one_message_of_a_shipped_language(tmp_path):
    course = Course(folder_with(tmp_path, fr_po="\ufeff" + entry("Next", "La suite").replace("\n", "\r\n")))
    with speaking(course.languages.get("fr")):
        own = tr("Next"), tr("Next lesson")
    with speaking(BUILT_IN.languages.get("fr")):
        assert own == ("La suite", tr("Next lesson")) and own[1] != "Next lesson"


def test_messages_writes_a_catalog_and_keeps_what_is_translated(tmp_path, in_source):
    earlier = entry("Next", "Weiter") + entry("Gone", "Weg") + entry("Zentrum", "Schwerpunkt", "term")
    file = folder_with(tmp_path, de_po=earlier, zahlen_toml=NUMBER_LESSON) / "de.po"
    assert main(["messages", str(file)]) == 0
    catalog = read_catalog(file, "de")
    assert {key_of(each) for each in catalog} > in_source and catalog.get("Wie viel?", "zahlen")
    assert {each.string for each in translated(catalog)} == {"Weiter", "Schwerpunkt"}
    assert '#~ msgstr "Weg"' in file.read_text(encoding="utf-8")


def test_homework_is_translated_and_its_key_is_not(tmp_path):
    for tag in ("en", "fr"):
        options = ["--url", "https://example.edu/lab/", "--variants", "2", "--lang", tag]
        assert main(["homework", str(tmp_path / tag), *options]) == 0
    english, french = ((tmp_path / tag / "moodle.xml").read_text(encoding="utf-8") for tag in ("en", "fr"))
    numbers = r"<text>([-\d.]+)</text>\s*<tolerance>([^<]+)"
    assert re.findall(numbers, english) == re.findall(numbers, french) != []
    assert "lang=fr" in french and "Open this question" in english and "Open this question" not in french
    assert '<html lang="fr"' in (tmp_path / "fr" / "homework.html").read_text(encoding="utf-8")


def test_a_language_that_is_not_on_offer_is_refused(tmp_path, capsys):
    assert main(["site", str(tmp_path), "--lang", "de"]) == 1
    assert "choose from en, es, fr, zh" in capsys.readouterr().err
