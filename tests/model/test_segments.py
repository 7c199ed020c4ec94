import csv
import io

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import adjusted_rand_score

import kmeans_core as km
from kmeans_lab.model import segments as sg
from kmeans_lab.model.segments import export
from kmeans_presets import Dataset
from kmeans_presets.tables import load_sample, read
from kmeans_presets.tables.numbers import Survey

ROWS = 40
MEASURE = [round(7.3 * row % 11, 1) for row in range(ROWS)]


def table_of(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return read("\n".join(",".join(map(str, row)) for row in rows))


def opened(data, separator=","):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


@pytest.fixture(scope="module")
def penguins():
    selection = sg.select(load_sample("penguins"))
    return selection, sg.cluster(km.standardize(selection.dataset.points), 3).run


def test_penguins_agree_with_r(penguins):
    selection, run = penguins
    assert (selection.dataset.points.shape, selection.skipped) == ((342, 4), 2)
    assert run.wcss == pytest.approx(378.283, abs=5e-4)
    assert run.sizes.tolist() == [132, 123, 87]
    points = km.standardize(selection.dataset.points)
    for segment in sg.describe(selection.dataset, run.labels):
        assert_allclose(segment.means, selection.dataset.points[run.labels == segment.label].mean(axis=0))
        assert_allclose(segment.profile, points[run.labels == segment.label].mean(axis=0))
        assert_allclose(segment.profile, run.centers[segment.label])


def test_k_is_the_suggested_one():
    points, shares = km.standardize(sg.select(load_sample("customer_segments")).dataset.points), []
    clustering = sg.cluster(points, progress=shares.append)
    assert len(clustering.run.centers) == clustering.choice.suggested == km.choose_k(points).suggested
    assert shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("CustomerID", [7 * row for row in range(ROWS)], "identifier"),
        ("store_id", [row % 3 for row in range(ROWS)], "identifier"),
        ("Invoice No", [500 - 3 * row for row in range(ROWS)], "identifier"),
        ("ref", [f"{3 * row:04}" for row in range(ROWS)], "identifier"),
        ("n", range(1, ROWS + 1), "identifier"),
        ("age", range(18, 18 + ROWS), None),
        ("income", [1000 + row**2 for row in range(ROWS)], None),
        ("paid", range(0, 5 * ROWS, 5), None),
        ("price index", range(90, 90 + 2 * ROWS, 2), None),
        ("room number", [row % 9 for row in range(ROWS)], None),
        ("year", [2007 + row % 3 for row in range(ROWS)], "year"),
        ("birth year", [1950 + row % 30 for row in range(ROWS)], None),
        ("order_date", [45_000 + 3 * row for row in range(ROWS)], "date"),
        ("sales to date", [45_000 + 3 * row for row in range(ROWS)], None),
        ("same", [0.1] * ROWS, "constant"),
        ("word", ["a", "b"] * 20, "text"),
        ("ticket", [5, 6, 8, "PC 17"] * 10, "mixed"),
        ("nothing", ["NA"] * ROWS, "empty"),
        ("rare", [1, 2, "", "", ""] * 8, "mostly_empty"),
    ],
)
def test_default_columns(name, values, reason):
    assert sg.left_out(table_of(x=MEASURE, **{name: values})).get(name) == reason


def test_sparse_columns_do_not_cost_most_rows_and_can_be_put_back():
    table = table_of(x=MEASURE, a=["", 1, 2, 3, 4.5] * 8, b=[1, "", "", 3, 4.5] * 8)
    skipping = sg.select(table, None, sg.Wishes(fill=False))
    assert (skipping.dataset.columns, skipping.skipped) == (("x", "a"), 8) and "“b”" in skipping.notes[0]
    assert sg.select(table, ["x", "a", "B"], sg.Wishes(fill=False)).notes == (
        "Skipped 24 incomplete rows of 40. Missing: 16 in “b”, 8 in “a”.",
    )


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["z"], "no column “z”"), (["t"], "“t” has 1 different value"), ([], "at least one"), (["a", "b"], "No row")],
)
def test_impossible_selections(names, cause):
    with pytest.raises(ValueError, match=cause):
        sg.select(read("t,a,b\nu,1,\nu,,2\nu,3,\nu,,4\n"), names)


def test_names_say_what_is_inside():
    dataset = Dataset(np.array([[0.0], [10], [20], [40], [50]]), None, ("annual_spend ($)",))
    names = [segment.name for segment in sg.describe(dataset, np.array([3, 1, 0, 4, 2]))]
    assert names == [
        "Medium annual spend",
        "Low annual spend",
        "Very high annual spend",
        "Very low annual spend",
        "High annual spend",
    ]


@pytest.mark.parametrize("seed", range(10))
def test_suggested_names_are_distinct(seed):
    points = np.random.default_rng(seed).normal(size=(200, 1 + seed % 3))
    found = sg.describe(Dataset(points, None, ("a", "b", "c")[: points.shape[1]]), km.fit(points, 12, 1).best.labels)
    assert len({segment.name for segment in found}) == 12


def test_an_edited_name_follows_its_rows(penguins):
    selection, run = penguins
    names = sg.Names().renamed(selection, run.labels, 1, "Big").renamed(selection, run.labels, 1, " Gentoo ")

    def holders(names, selection, labels):
        found = names.applied(sg.describe(selection.dataset, labels), selection, labels)
        return [(segment.name, segment.size) for segment in found if segment.name in ("Big", "Gentoo")]

    assert holders(names, selection, (run.labels + 1) % 3) == [("Gentoo", 123)]
    assert holders(names, selection, np.zeros_like(run.labels)) == []
    other = sg.select(selection.table, ["bill_depth_mm", "flipper_length_mm"])
    [(name, size)] = holders(names, other, sg.cluster(km.standardize(other.dataset.points), 2).run.labels)
    assert name == "Gentoo" and abs(size - 123) < 5
    assert holders(names.renamed(selection, run.labels, 1, ""), selection, run.labels) == []


@pytest.mark.parametrize(("name", "unlabeled"), [("species", 0), ("sex", 9)])
def test_comparison_with_known_labels(penguins, name, unlabeled):
    selection, run = penguins
    found = sg.compare(selection, run.labels, name)
    known = np.array(list(selection.table.column(name).cells()))[selection.rows]
    assert found.unlabeled == unlabeled
    assert found.adjusted_rand == pytest.approx(adjusted_rand_score(known[known != "NA"], run.labels[known != "NA"]))
    assert found.counts.tolist() == [[sum(known[run.labels == j] == kind) for kind in found.classes] for j in range(3)]


def test_many_classes_are_gathered():
    selection = sg.select(table_of(x=MEASURE, who=[f"p{row}" for row in range(ROWS)]))
    found = sg.compare(selection, np.arange(ROWS) % 2, "who")
    assert (found.classes[-1], found.counts[:, -1].sum(), found.counts.sum()) == ("21 others", 21, ROWS)


def test_one_exponent_is_the_only_cell_that_is_read_from_its_text(monkeypatch):
    cells, seen = [f"-{row}.5" for row in range(9000)], []
    cells[5000] = "-1.5e-07"
    monkeypatch.setattr(Survey, "_from_text", lambda *said, real=Survey._from_text: seen.append(said[1]) or real(*said))
    table = table_of(x=cells)
    assert (table.columns[0].numbers.tolist(), seen) == (list(map(float, cells)), [["-1.5e-07"]])
    monkeypatch.setattr(export, "parse", None)  # a call would fail
    assert [row[0] for row in opened(export.marked_table(table, [""] * 9000))[1:]] == cells


def test_export_keeps_values_and_disarms_formulas():
    text = '=name,segment,x\n=1+1,007,-1.50\n"@a, b",-,NA\n-2+3,é,-$9\n +A1,-B2,-2e1\n'
    selection, labels = sg.select(read(text), ["x"]), np.array([0, 1, 1])
    names = sg.Names().renamed(selection, labels, 0, "=me")
    found = names.applied(sg.describe(selection.dataset, labels), selection, labels)
    assert opened(sg.export_rows(selection, labels, found)) == [
        ["'=name", "segment", "x", "segment (2)"],
        ["'=1+1", "007", "-1.50", "'=me"],
        ["'@a, b", "-", "NA", ""],
        ["'-2+3", "é", "-$9", "Low x"],
        ["'+A1", "'-B2", "-2e1", "Low x"],
    ]
    assert [row[:2] + row[3:4] for row in opened(sg.export_segments(selection, found))] == [
        ["segment", "rows", "mean x"],
        ["'=me", "1", "-1.5"],
        ["Low x", "2", "-14.5"],
    ]


def test_export_keeps_decimal_commas():
    selection, labels = sg.select(read("x\ty\n1,5\t-2\n2\t3\n")), np.array([0, 0])
    found = sg.describe(selection.dataset, labels)
    assert opened(sg.export_rows(selection, labels, found), ";")[1] == ["1,5", "-2", "All rows"]
    assert opened(sg.export_segments(selection, found), ";")[1][:5] == ["All rows", "2", "1", "1,75", "0,5"]


def test_a_surveys_questions_are_quoted_in_names():
    def first(*columns):
        return sg.describe(Dataset(np.array([[0.0, 1], [1, 0]]), None, columns), np.array([0, 1]))[0]

    found = first("How many hours do you study per week?", "Sleep")
    assert found.name == "Low “How many hours do you stu…”, high Sleep"
    assert "lower “How many hours do you stu…” (mean 0 against 0.5000 overall)" in found.summary
    asked = "How many hours a week do you"
    assert first(f"{asked} work?", f"{asked} play?").name == f"High “{asked} play?”, low “{asked} work?”"


def test_exported_means_of_percentages_say_so():
    selection, labels = sg.select(read("cover,cost ($),n\n80%,$5,1.5\n70%,$8,4\n")), np.array([0, 0])
    header, row = opened(sg.export_segments(selection, sg.describe(selection.dataset, labels)))
    assert (header[3:6], row[3:6]) == (["mean cover (%)", "mean cost ($)", "mean n"], ["75", "6.5", "2.75"])
