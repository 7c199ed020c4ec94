"""What an instructor meets: the documented format, and the check command."""

import re
import shutil
from pathlib import Path

import pytest

from kmeans_lab.cli import main
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.lessons.format import SHOWABLE
from kmeans_lab.model.questions.by_hand import LISTS
from kmeans_lab.model.questions.checking import checked_course, mistakes
from kmeans_lab.model.questions.formulas import formula, is_garbled
from kmeans_lab.model.questions.values import VALUES
from tests.model import Page
from tests.model.reading import words

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs/writing-lessons.md").read_text(encoding="utf-8")
EXAMPLE, *PARTS = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)

# An edit to the guide's example, and what `check` must say about it.
MISTAKES = [
    ("format = 1", "", "format: begin with format = 1"),
    ("format = 1", "format = 2", "format: it needs a newer"),
    ("minutes = 5", "minutes = '5'", "minutes: it must be a whole number"),
    ("minutes = 5", "minutes = five", "not valid TOML: Invalid value (at line 4"),
    ('title = "Count"', 'titel = "Count"', "step 3: there is no field “titel”; did you mean “title”?"),
    ('title = "Count"', 'title = "Make a guess"', "step 3: title: an earlier step has it too"),
    ("[[step]]\n", "[[step]]\nid = 'Count'\n", "step 3: title: an earlier step has it too"),
    ('text = "Yes"', "id = 'No'\ntext = 'Yes'", "step 1: choice: two choices have the same id"),
    ("claims =", "within = nan\nclaims =", "step 3: within: it must be a number"),
    ("claims =", "within = inf\nclaims =", "step 3: within: it must be a number"),
    ("k=3&start=4", "k=30", "step 2: lab: k=30: it must be a whole number from 1 to 20"),
    ("k=3&start=4", "strat=4", "step 2: lab: there is no setting “strat”; did you mean “start”?"),
    ("set=uneven&k=3&start=4", "table=lesson", "step 2: lab: it uses the lesson’s table"),
    ("set=uneven&k=3&start=4", "table=iris&columns=1,5", "step 2: lab: column 5 of the table is missing"),
    ("set=uneven&k=3&start=4", "set=table", "step 2: goal: only a live value can describe the learner’s own"),
    ('["spread"]', '["spreads"]', "step 1: reveal: there is no piece “spreads”"),
    ('"unlabeled=0"', '"unlabeled=no"', "step 1: then: unlabeled=no: it must be 0 or 1"),
    ("{true_k}", "{truek}", "step 1: text: there is no value “truek”; did you mean “true_k”?"),
    ("{true_k}", "{n.__class__}", "step 1: text: “n.__class__” is not a value"),
    ("{true_k}", "{silhouette(k=1)}", "step 1: text: “silhouette(k=1)” has no value"),
    ("{true_k}", "![](https://example.org/a.png)", "step 1: text: a lesson cannot hold an image"),
    ("{true_k}", "[a](/health)", "step 1: text: the link “/health” must begin with https://"),
    ("{true_k}", "[a](?lesson=loops)", "there is no lesson “loops”; did you mean “loop”?"),
    ("{true_k}", "[a](?lesson=loop&page=50)", "the link ?lesson=loop&page=50: that lesson has"),
    ("\\frac{1}{m}", "\\farc{1}{m}", "\\farc is not a known command"),
    ("\\frac{1}{m}", "\\left(", "step 3: text: cannot typeset"),
    ("is $m$ for", "is $\\mu$ for", "text with a backslash needs single quotes"),
    ("is $m$ for", "is $\\bar{m}$ for", "step 3: ask: text with a backslash needs single quotes"),
    ("is $m$ for", "is $\\text{m}$ for", "step 3: ask: text with a backslash needs single quotes"),
    ("worse_starts == 0", "worse_starts != 0", "step 1: choice: exactly one choice must be right, but choices 1 and 2"),
    ('why = "{worse_starts} of them get stuck."', "", "step 1: choice 2: why: it is missing"),
    ('get stuck."', "get stuck.\"\nshow = 'k'", "choice 2: show: it belongs to the step, so move it above"),
    ("[[step.mistake]]", "[step.mistake]", "step 3: mistake: begin each one with [[step.mistake]]"),
    ("match > 0.95", "largest < 50", "step 3: claims: “largest < 50” is not true: the two sides are 60 and 50"),
    ("match > 0.95", "match = 1", "step 3: claims: “match = 1” must compare two things"),
    ('"start=2"', '"start=1"', "step 2: goal: “live wcss == best_wcss” is not met by the solution"),
    ("live wcss == best_wcss", "live wcss > 0", "step 2: goal: it is already met"),
    ("live wcss == best_wcss", "wcss == best_wcss", "a value must begin with “live”"),
    ('"start=2"', '["start=2", "start=1"]', "is not met by solution 2"),
    (
        '["start", "readout"]',
        '"readout"',
        'step 2: show: the solution changes start, and the learner cannot; add "start"',
    ),
    ("\\frac{1}{m}", "\\begin{eqnarray}a&=b\\end{eqnarray}", "step 3: text: in a formula, & and \\\\ work only within"),
    (
        "claims =",
        "vary = 'samples'\nclaims =",
        "step 3: vary: there is no way to vary “samples”; did you mean “sample”?",
    ),
    ("claims =", "vary = 'points'\nclaims =", "step 3: vary: only typed points can be redrawn"),
    ("claims =", "vary = 'k=3|30'\nclaims =", "step 3: vary: k=30: it must be a whole number"),
    ("claims =", "vary = 'k=1|2'\nclaims =", "step 3: vary: none of 300 variants is fair; in the first, claims: "),
    ('start=2"\nshow', 'best=1"\nvary = "start"\nshow', "step 3: vary: another start changes nothing"),
    ("{true_k}", "{points}", "step 1: text: “points” has no value"),
    ("minutes = 5", "language = 'German!'", "language: it must be a language tag"),
    ("minutes = 5", "cover = 'k=0'", "cover: k=0: it must be a whole number"),
    ('number = "largest"', "", "step 3: ask: a question needs exactly one of"),
    ('number = "largest"', "number = 'largest'\nsolution = 'k=2'", "step 3: solution: it has no use"),
    ("minutes = 5", "table = 'none.csv'", "table: there is no file “none.csv”"),
    ("minutes = 5", "table = '../outside.csv'", "table: “../outside.csv” must lie inside"),
    ("minutes = 5", "table = 'link.csv'", "table: “link.csv” must lie inside"),
]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "outside.csv").write_text("a,b\n1,2\n3,4\n")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/link.csv").symlink_to(tmp_path / "outside.csv")
    return tmp_path / "mine"


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_the_guides_example_passes(folder, capsys, encoding, newline):
    (folder / "Unequal.toml").write_text(EXAMPLE, encoding=encoding, newline=newline)
    assert main(["check", str(folder)]) == 0
    assert capsys.readouterr().out == "?lesson=unequal  Unequal groups: 3 steps, 3 questions, no mistakes\n"


@pytest.mark.parametrize(("old", "new", "message"), MISTAKES)
def test_a_mistake_is_named_by_file_field_and_cause(folder, capsys, old, new, message):
    (folder / "unequal.toml").write_text(EXAMPLE.replace(old, new, 1), encoding="utf-8")
    assert main(["check", str(folder)]) == 1
    said = capsys.readouterr().err
    assert message in said and f"{folder / 'unequal.toml'}: " in said


def test_every_mistake_is_named_in_one_run_and_none_that_follows_from_another(folder, capsys):
    edits = [
        ("minutes = 5", "minutes = '5'", "minutes: it must be"),
        ("{n} points", "{m} points $\\farc$", "step 1: text: there is no value “m”"),
        ("$\\farc$", "$\\farc$", "step 1: text: cannot typeset"),
        ("{true_k}", "{truek}", "step 1: text: there is no value “truek”"),
        ('why = "{worse_starts} of them get stuck."', "", "step 1: choice 2: why: it is missing"),
        ('"readout"]', '"readot"]', "step 2: show: there is no piece “readot”"),
        ("k=3&start=4", "k=30&strat=4", "“strat”; did you mean “start”?\n  and k=30"),
        ("{live start} does", "{live strat} does", "step 2: right: there is no value “strat”"),
        ('lab = "set=uneven&k=3&start=2"', 'labs = "set=uneven&k=3&start=2"', "step 3: there is no field “labs”"),
        ('"match > 0.95"', '["largest == 60", "n < 5"]', "step 3: claims: “n < 5” is not true"),
        ("\\frac{1}{m}", "a & b", "step 3: text: in a formula, &"),
    ]
    lesson = EXAMPLE
    for old, new, _ in edits:
        lesson = lesson.replace(old, new, 1)
    (folder / "unequal.toml").write_text(lesson, encoding="utf-8")
    assert main(["check", str(folder)]) == 1
    said = capsys.readouterr().err
    assert [message for *_, message in edits if message not in said] == []
    assert said.startswith(f"kmeans-lab: {len(edits)} mistakes")


def test_rows_without_a_label_are_no_group_and_a_lesson_that_counted_them_still_opens(folder, capsys):
    (folder / "t.csv").write_text("x,y,kind\n0,0,a\n2,0,a\n1,1,\n20,0,b\n24,0,b\n22,1,\n")
    lesson = "format = 1\ntitle = 'T'\ntable = 't.csv'\n[[step]]\ntitle = 'S'\nlab = 'k=2&known=3&scale=0'\n"
    (folder / "t.toml").write_text(lesson + "text = '{match} {best_match} {true_wcss}'\nclaims = 'match < 0.5'")
    assert main(["check", str(folder)]) == 1
    page = Page("lesson=t", checked_course(folder))
    assert "warning: " in capsys.readouterr().err
    assert words(page.scene["lesson.text"]) == "1.00 1.00 10.000"
    assert page.send("change", "beside=truth")["beside.text"].startswith("Match: 1.00")


@pytest.mark.parametrize(("claim", "opens"), [("verdict_k == 9", True), ("elbow == 9", False)])
def test_only_a_claim_on_a_revised_number_is_let_through(folder, claim, opens):
    (folder / "old.toml").write_text(EXAMPLE.replace("match > 0.95", claim), encoding="utf-8")
    assert [each.is_flaw for each in mistakes(Course(folder), "old")] == [opens]


def test_the_server_refuses_a_folder_with_a_mistake(folder, capsys):
    (folder / "old.toml").write_text(EXAMPLE, encoding="utf-16")
    assert main(["serve", "--no-browser", "--lessons", str(folder)]) == 1
    assert "must be saved as UTF-8" in capsys.readouterr().err


def test_a_lesson_with_only_a_flaw_still_opens(folder, capsys):
    (folder / "old.toml").write_text(EXAMPLE.replace('["start", "readout"]', '"readout"'), encoding="utf-8")
    assert checked_course(folder).find("old").title == "Unequal groups"
    assert "warning: " in capsys.readouterr().err


@pytest.mark.parametrize("way", ['show = "spread"', 'reveal = "start"', "claims = []\n#[try](?start=2)"])
def test_any_control_will_do_for_a_task(folder, way):
    field, _, button = way.partition("#")
    lesson = EXAMPLE.replace('show = ["start", "readout"]', field).replace("WCSS is now", f"{button} WCSS is now")
    (folder / "mine.toml").write_text(lesson, encoding="utf-8")
    assert main(["check", str(folder)]) == 0


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\arg\min_j d", "arg\u2009minjd"),
        (r"\operatorname*{arg\,max}_j d", "arg\u2009maxjd"),
        (r"\arg z", "argz"),
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", "a=b=c"),
        (r"\begin{gathered} a \\ b \end{gathered}", "ab"),
    ],
)
def test_everyday_latex_is_typeset(latex, shown):
    typeset = formula(latex, block=True)
    assert (words([typeset]), str(typeset).count("'mtr'"), is_garbled(typeset)) == (
        shown,
        2 * ("begin" in latex),
        False,
    )


def test_a_copy_of_the_folder_needs_only_the_lessons_and_their_tables():
    assert checked_course(ROOT / "tests/data/lessons").own_files() == [Path("format-1.toml"), Path("tables/fruit.csv")]


def test_the_reference_names_every_value_and_piece():
    reference = (ROOT / "docs/lesson-reference.md").read_text(encoding="utf-8")
    names = (*VALUES, *SHOWABLE, *(f"{{{name}}}" for name in LISTS))
    assert [name for name in names if f"`{name}`" not in reference] == []


@pytest.mark.parametrize("part", PARTS)
def test_the_guides_shorter_examples_pass(folder, part):
    shutil.copy(ROOT / "presets/kmeans_presets/data/faithful.csv", folder)
    (folder / "part.toml").write_text(f"format = 1\ntitle = 'T'\n{part}", encoding="utf-8")
    assert main(["check", str(folder)]) == 0


def test_an_ambiguous_table_is_settled_by_the_line_that_check_offers(folder, capsys):
    (folder / "t.csv").write_text("a;b\n1,500;7\n2,250;8\n9,125;1\n")
    lesson = "format = 1\ntitle = 'T'\ntable = 't.csv'\n{}\n[[step]]\ntitle = 'S'\nlab = 'k=2'\nclaims = 'x_sd < 10'"
    (folder / "t.toml").write_text(lesson.format(""))
    assert main(["check", str(folder)]) == 1
    (folder / "t.toml").write_text(
        lesson.format(re.search(r"reading = .*comma.*", capsys.readouterr().err)[0]), "utf-8"
    )
    assert main(["check", str(folder)]) == 0


LINKED = "format = 1\ntitle = 'T'\n[[step]]\ntitle = 'S'\nlab = 'set=outlier&k=2&best=1'\nask = '?'\n"
NUMBER = "right = 'Yes.'\nwrong = '[See](?start=1).'\nnumber = "
CHOICES = """choice = [{ text = "A", right = "live smallest == 1", why = "." },
  { text = "B", right = "live smallest > 1", why = "[See](?start=1)" }]"""
TASK = "goal = 'live smallest > 40'\nsolution = 'start=1'\nright = 'Yes.'\nwrong = '[See](?k=8)'\nshow = "


@pytest.mark.parametrize(
    ("question", "flaw"),
    [
        (NUMBER + "'live smallest'", "wrong: the link ?start=1 changes the right answer from 1 to 44"),
        (NUMBER + "'live smallest(best=1)'", ""),
        (NUMBER + "'smallest'", ""),
        (NUMBER + "'live k'\nthen = 'k=3'", "then: it changes the right answer from 2 to 3"),
        (CHOICES, "choice 2: why: the link ?start=1 changes the right answer from choice 1 to choice 2"),
        (TASK + "'start'", "wrong: after the link ?k=8, the solution no longer meets the goal"),
        (TASK + "['start', 'k']", ""),
    ],
)
def test_check_follows_the_links_in_feedback_and_judges_again(folder, question, flaw):
    (folder / "t.toml").write_text(LINKED + question, encoding="utf-8")
    found = [(text.partition(";")[0], is_flaw) for text, is_flaw in mistakes(Course(folder), "t")]
    assert found == ([(f"step 1: {flaw}", True)] if flaw else [])
