"""The Numbers panel against arithmetic done here, typed points, dragged centers, and the plot in words."""

import base64
import csv
import random
import re
from contextlib import suppress
from itertools import product

import numpy as np
import pytest

import kmeans_core as km
from kmeans_lab.model.state.links import texts_in
from kmeans_lab.screens.explore.exercise import read_centers, read_labels, read_points
from kmeans_presets import load
from kmeans_presets.refusal import Refusal
from tests.model import Page, analysis_of

SIX = "set=drawn&points=1,4,1,3,0,4,5,1,6,2,4,0&panel=numbers"


def text_of(node):
    if isinstance(node, str):
        return node
    return "".join(map(text_of, node[2:]))


def rows(scene, table):
    return [[text_of(cell) for cell in row[2:]] for row in scene[f"numbers.{table}"][1][2:]]


def numbers(cells):
    return np.array([[float(text.replace("−", "-").replace(",", "")) for text in row] for row in cells])


def typed(points, centers="", labels=""):
    return Page("panel=numbers").send("type", points=points, centers=centers, labels=labels)


def test_a_textbook_exercise_from_its_first_labels():
    page = Page(f"{SIX}&labels=1,2,1,2,1,2&step=1")
    assert [row[-2] for row in rows(page.scene, "points")] == list("121212")
    assert [row[:4] for row in rows(page.send("change", "step=2"), "centers")] == [
        ["1", "2.333", "3.333", "3"],
        ["2", "3.333", "1.333", "3"],
    ]
    assigned = rows(page.send("change", "step=3&squared=1"), "points")
    assert assigned[1] == ["P2", "1", "3", "1.889", "8.222", "1", "was 2"]
    assert [row[-1] for row in assigned] == ["no", "was 2", "no", "no", "was 1", "no"]
    assert page.send("change", "step=")["readout.wcss"] == "5.3333"


@pytest.mark.parametrize("query", ["start=17", "set=households&k=4&seeding=farthest", "n=250&row=201&partition=1&k=5"])
def test_every_step_lists_true_distances_and_clusters(query):
    page, points = Page(f"{query}&panel=numbers"), (analysis := analysis_of(query)).space.points
    order, first = analysis.slots.argsort(), analysis.settings.row - 1
    steps = list(km.steps(points, analysis.first_run.start))
    for number, step in enumerate(steps, len(analysis.moments) - len(steps)):
        table = rows(page.send("change", f"step={number}"), "points")
        listed, here = numbers(row[1:-1] for row in table), slice(first, first + 100)
        distances = np.linalg.norm(points[here, None] - step.centers[order], axis=2)
        np.testing.assert_allclose(listed[:, :-1], np.hstack([points[here], distances]), atol=0.0051)
        assert listed[:, -1].tolist() == (analysis.slots[step.labels[here]] + 1).tolist()
        if step is not steps[0]:
            assert [row[-1].startswith("was") for row in table] == step.changed[here].tolist()
        assert numbers(row[-1:] for row in rows(page.scene, "centers")).sum() == pytest.approx(step.wcss, rel=1e-3)


def test_random_labels_fill_every_cluster_and_follow_the_start():
    drawn = {tuple(analysis_of(f"{SIX}&k=4&partition=1&start={start}").first_labels) for start in range(1, 25)}
    assert len(drawn) > 20 and all(set(labels) == {0, 1, 2, 3} for labels in drawn)
    assert "labels are not used" in Page(f"{SIX}&labels=1,2").scene["numbers.note"]


@pytest.mark.parametrize(
    "text",
    [
        "1, 4\n-2.5, 3\n",
        "x\ty\r\n1\t4\r\n−2.5\t3",
        "A1(1, 4), A2(-2.5, 3).",
        "A = (1; 4)\nB = (-2.5; 3)",
        "{(1,4), (-2.5,3)}",
        "[[1, 4], [-2.5, 3]]",
        "Obs. X1 X2\n1 1 4\n2 -2.5 3",
    ],
)
def test_points_are_read_as_books_write_them(text):
    assert analysis_of(typed(text)["link"]).space.points.tolist() == [[1, 4], [-2.5, 3]]


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"points": ""}, "at least one"),
        ({"points": "1,5 2,5"}, "has 4 numbers"),
        ({"points": "1 2\n3"}, "“3” has 1 number"),
        ({"points": "1 2\n3 1e99"}, "“1e99”"),
        ({"points": "1 2\nl.5 4"}, "“l.5”"),
        ({"points": "1\n" * 501}, "Up to 500"),
        ({"points": "1\n1", "centers": "0\n2"}, "more clusters than"),
        ({"points": "1\n2\n3", "labels": "1 2"}, "3, not 2"),
        ({"points": "1\n2\n3", "labels": "0 1 1"}, "Number the clusters"),
        ({"points": "1\n2", "centers": "1", "labels": "1 1"}, "not both"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(fields, problem):
    scene = typed(**fields)
    assert problem in scene["typed.problem"] and scene["setting.set"] == "blobs"


EIGHT = "A1(2, 10), A2(2, 5), A3(8, 4), B1(5, 8), B2(7, 5), B3(6, 4), C1(1, 2), and C2(4, 9)."
FOUR = "Item x1 x2\nA 5 3\nB −1 1\nC 1 −2\nD −3 −2"
LINE = "2,0,4,0,10,0,12,0"


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        ("1) 2, 10\n2) 2, 5", "2,10,2,5"),
        ("1. (2, 10)\n2. (2, 5)", "2,10,2,5"),
        ("(a) 2, 10\n(b) 2, 5", "2,10,2,5"),
        ("• 2, 10\n• 2, 5", "2,10,2,5"),
        ("Point 1: (2, 10)\nPoint 2: (2, 5)", "2,10,2,5"),
        ("Point 1 2 10\nPoint 2 2 5", "2,10,2,5"),
        ("Data points:\nx₁ = (2, 10)\nx₂ = (2, 5)", "2,10,2,5"),
        ("Cluster these points: A(2, 10), B(2, 5)", "2,10,2,5"),
        ("A: x = 2, y = 10\nB: x = 2, y = 5", "2,10,2,5"),
        ("X(2, 10), Y(2, 5)", "2,10,2,5"),
        ("x 1 2 3\ny 2 5 6", "1,2,2,5,3,6"),
        ("1 2\n2 4", "1,2,2,4"),
        ("{2, 4, 10, 12}", LINE),
        ("2,4,10,12", LINE),
        ("1. 2\n2. 4\n3. 10\n4. 12", LINE),
        ("Obs x\n1 2\n2 4\n3 10\n4 12", LINE),
        ("income,age\n2,10\n2,5", "income~age~2,10,2,5"),
        ("Income ($) Age (years)\n2 10\n2 5", "Income ($)~Age (years)~2,10,2,5"),
        ("Subject\tVariable 1\tVariable 2\n1\t1.0\t1.0\n2\t1.5\t2.0", "Variable 1~Variable 2~1,1,1.5,2"),
        ("Object, weight, pH\nMedicine A 1 1\nMedicine B 2 1", "weight~pH~1,1,2,1"),
        ("height\n2\n4\n10\n12", f"height~y~{LINE}"),
    ],
)
def test_an_exercises_points_are_taken_whole_and_the_form_reopens_with_them(points, expected):
    scene = typed(points)
    assert (scene["typed.problem"], texts_in(scene["link"]).get("points")) == ("", expected)
    assert typed(scene["typed.points"])["link"] == scene["link"] == Page(scene["link"]).scene["link"]


@pytest.mark.parametrize(
    ("points", "centers", "expected"),
    [
        *((EIGHT, names, "2,10,5,8,1,2") for names in ("A1, B1, C1", "P1, P4, P7", "a1, b1 and c1.", "A1\nB1\nC1")),
        (EIGHT, "m1 = A1, m2 = B1, m3 = C1", "2,10,5,8,1,2"),
        (EIGHT, "A1(2, 10), B1(5, 8), C1(1, 2)", "2,10,5,8,1,2"),
        (EIGHT, "1) 2, 10\n2) 5, 8", "2,10,5,8"),
        (EIGHT, "2, 4", "2,4"),
        ("P0(0, 0), P1(1, 1), P2(5, 5)", "P1, P2", "1,1,5,5"),
        *(("2, 4, 10, 12", each, "2,0,4,0") for each in ("2, 4", "2,4", "2\n4", "μ₁ = 2 and μ₂ = 4", "P1 P2")),
        ("2\n4\n10\n12", "2, 4", "2,0,4,0"),
    ],
)
def test_centers_are_taken_by_position_or_by_name(points, centers, expected):
    scene = typed(points, centers)
    assert (scene["typed.problem"], texts_in(scene["link"])["centers"].replace(".0", "")) == ("", expected)


@pytest.mark.parametrize(
    "labels",
    [
        *("A B A B", "a, b, a, b", "C2 C10 C2 C10", "blue\nred\nblue\nred", "[1, 2, 1, 2]", "1 2\n1 2"),
        *("(AC) and (BD)", "{A, C}, {B, D}", "Cluster 1: A, C\nCluster 2: B, D", "C1 = {1, 3}, C2 = {2, 4}"),
        *("A: 1\nB: 2\nC: 1\nD: 2", "P1 P3; P2 P4"),
    ],
)
def test_labels_are_taken_as_numbers_words_or_members(labels):
    scene = typed(FOUR, labels=labels)
    assert (scene["typed.problem"], texts_in(scene["link"]).get("labels")) == ("", "1,2,1,2")


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"points": EIGHT, "centers": "A1, D1"}, "No point is called “D1”"),
        ({"points": EIGHT, "centers": "1, 4, 7"}, "x and y, or name a point"),
        ({"points": EIGHT, "centers": "A1, (5, 8), C1"}, "“C1”"),
        ({"points": EIGHT, "centers": "A1, B1, (1, 2)"}, "all by name, or all by"),
        ({"points": EIGHT, "centers": "A1, B1\n1, 2"}, "all by name, or all by"),
        ({"points": EIGHT, "centers": "A1 and (5, 8)"}, "all by name, or all by"),
        ({"points": "10k, 20y\n30, 40"}, "“10k”"),
        ({"points": "2, 4, 10", "centers": "(2, 1), (4, 1)"}, "as one value"),
        ({"points": FOUR, "labels": "A B A"}, "4, not 3"),
        ({"points": FOUR, "labels": "A B C D"}, "exactly one cluster"),
        ({"points": FOUR, "labels": "{A, B} {B, C}"}, "exactly one cluster"),
        ({"points": FOUR, "labels": "B: 1\nA: 2\nC: 1\nD: 2"}, "in the order of the points"),
        ({"points": "1 2\nthree four\n5 6"}, "“four”"),
        ({"points": "1 2 red\n3 4 blue"}, "“red”"),
        ({"points": "A 1 2\nA 3 4"}, "Two points are called “A”"),
        ({"points": "2\n4\n10\nk = 2"}, "One point is called “k”"),
        ({"points": "A 1 2 3\nB 2 5 6"}, "has 3 numbers"),
        ({"points": "annual income and age\n1 2\n3 4"}, "one name for each column"),
        ({"points": "1 " * 30_000}, "Up to 50,000 characters"),
    ],
)
def test_nothing_that_was_typed_is_dropped_in_silence(fields, problem):
    scene = typed(**fields)
    assert problem in scene["typed.problem"] and scene["setting.set"] == "blobs"


@pytest.mark.parametrize("start", [{"centers": "9 9\n0 0"}, {"labels": "2 2 1 1"}])
def test_an_edit_keeps_the_typed_digits_names_and_cluster_numbers(start):
    page = Page("panel=numbers")
    page.send("type", **{"points": "income,age\n0.1234567,0\n1,1\n8,8\n9,9", "centers": "", "labels": ""} | start)
    for tool, spot, clusters in [("add", [8.000001, 7], "22111"), ("erase", [1, 1], "2111")]:
        page.send("change", f"tool={tool}")
        page.send("stroke", path=[spot], pixel=0.01)
        scene = page.send("change", "tool=none")
        assert "".join(row[-2] for row in rows(scene, "points")) == clusters
        assert Page(scene["link"]).scene["scatter/frame/low"] == scene["scatter/frame/low"]
    data = analysis_of(scene["link"]).space.data
    assert (data.columns, data.points.tolist()) == (("income", "age"), [[0.1234567, 0], [8, 8], [9, 9], [8, 7]])


def test_any_text_is_plotted_or_refused_with_a_sentence():
    dice, pieces = random.Random(0), [*"(){}:=,;.\n\n\t  ", *"1224AByx²", "P1", "and", "1)", "1e999", "-3.5", "٣"]
    plotted = 0
    for _ in range(3000):
        first, second = ("".join(dice.choices(pieces, k=dice.randint(0, 9))) for _ in range(2))
        for text, read in product((first, FOUR, "2, 4, 10"), (read_centers, read_labels)):
            with suppress(Refusal):
                found = read(second, read_points(text))
                plotted += len(found) > 0
                assert len(found) or not re.search(r"(?<!\w)\d+\s*$", second), second
    assert plotted > 100


def test_typed_numbers_travel_exactly_and_centers_keep_their_order():
    scene = typed("0.123456789 98765432.1\n1e-7 -3\n5 5", centers="5 5\n0 0")
    again = analysis_of(scene["link"])
    assert again.space.points.tolist() == [[0.123456789, 98765432.1], [1e-7, -3], [5, 5]]
    assert [row[:3] for row in rows(scene, "centers")] == [["1", "5", "5"], ["2", "0", "0"]]


def test_a_dragged_center_leaves_the_others_and_every_color_in_place():
    page, points = Page(), load("blobs").points
    before = [(each["x"], each["y"]) for each in page.scene["handles"]]
    scene = page.send("drag", "0", path=[[0.95, 0.9]])
    centers = np.array([(each["x"], each["y"]) for each in scene["handles"]])
    np.testing.assert_allclose(centers, [(0.95, 0.9), *before[1:]], atol=0.001)
    squares = ((points[:, None] - centers) ** 2).sum(axis=2)
    assert float(scene["readout.wcss"]) == pytest.approx(squares.min(axis=1).sum(), rel=1e-4)
    assert [int(each["size"]) for each in scene["readout.sizes"]] == np.bincount(
        squares.argmin(1), minlength=3
    ).tolist()
    assert Page(scene["link"]).scene["readout.sizes"] == scene["readout.sizes"]
    assert Page("hide=steer").scene["handles"] == []


def test_the_readout_claims_no_more_than_the_starts_show():
    assert [Page(query).scene["readout.can_fix"] for query in ("", "start=17", "fix=1")] == [False, True, True]
    split = Page("set=income_age&k=12&kmax=14&start=20").scene
    assert split["readout.standing"] == "None of these 24 starts does better" and "1.8071" in split["elbow.means"]
    pages = (Page(f"set=ring&k={k}&start={start}&fix=1&step=999") for k in (3, 4, 5) for start in range(1, 25))
    short = next(page for page in pages if page.scene["scatter.title"] == "Improved" and page.scene["readout.better"])
    assert "better still" in short.scene["scatter.sentence"] and not short.scene["readout.can_fix"]
    assert short.send("change", short.scene["readout.to_better"])["readout.tone"] == "good"


def test_a_saved_table_holds_the_step_on_show():
    def clusters(query):
        text = base64.b64decode(Page(query).send("csv")["download"]["base64"]).decode("utf-8-sig")
        return [row["cluster"] for row in csv.DictReader(text.splitlines())]

    first = next(km.steps(points := load("blobs").points, km.seed_centers(points, 3, seeding="random")))
    assert km.adjusted_rand(list(map(int, clusters("step=2"))), first.labels) == 1
    assert set(clusters("step=0")) == {""}


@pytest.mark.parametrize(
    ("query", "crowds"),
    [("set=three_groups", 2), ("n=5000", 2), ("set=lattice", 1), ("set=noise&n=2000", 1)],
)
def test_the_words_hold_every_point_and_part_the_crowds_without_counting_them(query, crowds):
    scene = Page(f"{query}&unlabeled=1").scene
    words = scene["words.points"]
    assert sum(int(size.replace(",", "")) for size in re.findall(r"([\d,]+) points? ", words)) == scene["setting.n"]
    assert len(re.findall(r"\d points", words.partition("Bottom")[2])) == crowds
    assert not re.search("group|cluster", words) and scene["words.clusters"] == ""


def test_the_squares_of_the_keyboard_hold_every_point_and_center_once():
    page = Page("set=outlier")
    texts = [page.send("probe", column=column, row=row)["probe.text"] for column in range(7) for row in range(7)]
    assert sum(int(text.split()[0]) for text in texts if text[0].isdigit()) == 90
    assert sorted(re.findall(r"Center (\d)", " ".join(texts))) == ["1", "2", "3"]


@pytest.mark.parametrize("link", ["start=1", "start=17", "centers=0.9,0.1,0.1,0.2,0.5,0.9"])
def test_a_starting_center_has_one_number_on_its_handle_and_in_the_table(link):
    def handles(page):
        page.send("change", "step=1")
        listed = rows(page.scene, "centers")[:3]
        found = [[float(each["text"]), each["x"], each["y"]] for each in page.scene["handles"]]
        np.testing.assert_allclose(found, numbers(row[:3] for row in listed), atol=1e-3)
        return np.array(found)

    page = Page(f"{link}&tool=centers&panel=numbers")
    before = handles(page)
    page.send("drag", "0", path=[[1.0, 0.5]])
    np.testing.assert_allclose(handles(page), [[1, 1.0, 0.5], *before[1:]], atol=1e-3)
