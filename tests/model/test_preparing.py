"""Each everyday flaw of a table, on three plain groups."""

import csv
import io
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

import kmeans_core as km
from kmeans_lab.cli import main
from kmeans_lab.model import segments as sg
from kmeans_presets.tables import read
from tests.samples.columns import AGE, CODES, GROUPS, RANDOM, RATINGS, SKEWED, SPEND, N, text_of, with_cells


def table_of(**columns):
    return read(text_of(columns))


def assert_three_groups(selection, groups=GROUPS):
    assert km.adjusted_rand(sg.cluster(selection).run.labels, np.asarray(groups)[selection.rows]) > 0.95


def test_a_clean_table_is_only_standardized():
    selection = sg.select(table_of(age=AGE, spend=SPEND))
    assert selection.notes == ()
    assert_allclose(selection.points, km.standardize(np.column_stack([AGE, SPEND])), atol=1e-12)


def test_skewed_amounts_are_clustered_as_logs_and_described_in_their_units():
    table = table_of(spend=SKEWED)
    selection = sg.select(table)
    assert_allclose(selection.points, km.standardize(np.log(SKEWED)), atol=1e-12)
    assert_allclose(selection.preparation.original(selection.points)[:, 0], SKEWED)
    assert_three_groups(selection)
    assert sg.describe(selection.dataset, GROUPS)[2].means == pytest.approx([np.mean(SKEWED[2::3])])
    for wishes in (sg.Wishes(linear=["spend"]), sg.Wishes(prepare=False)):
        assert_allclose(sg.select(table, None, wishes).points, km.standardize(SKEWED), atol=1e-12)
    assert sg.select(table, None, sg.Wishes(scale=False)).points[:, 0].tolist() == SKEWED


@pytest.mark.parametrize("cells", [{0: 0, 3: 0}, {0: -20.5, 3: -8.25, 6: -31.5}])
def test_zeros_and_refunds_keep_their_order_on_a_log_scale(cells):
    spend = with_cells(SKEWED, cells)
    selection = sg.select(table_of(spend=spend))
    assert selection.skipped == 0 and "log scale" in selection.notes[0]
    assert np.array_equal(selection.points[:, 0].argsort(kind="stable"), np.argsort(spend, kind="stable"))
    assert_allclose(selection.preparation.original(selection.points)[:, 0], spend, atol=1e-9)


def test_any_column_takes_a_log_scale_if_asked():
    profit = np.array(SPEND) - 400
    selection = sg.select(table_of(profit=profit), None, sg.Wishes(log=["profit"]))
    knee = selection.preparation.log_scales[0].knee
    assert_allclose(selection.points, km.standardize(np.sign(profit) * np.log1p(abs(profit) / knee)), atol=1e-12)


@pytest.mark.parametrize(
    ("values", "cells"),
    [
        (AGE, dict.fromkeys(range(0, N, 5), -999)),
        (AGE, dict.fromkeys(range(6), 99)),
        (AGE, dict.fromkeys(range(6), -1)),
        (AGE, {1: -999, 2: -999, 3: 999, 4: 999}),
        (AGE, {1: 997, 2: 998, 3: 998, 4: 999, 5: 999}),
        (AGE, dict.fromkeys(range(6), 8888)),
        (AGE, {7: 9999}),
        (SKEWED, dict.fromkeys(range(6), -999)),
    ],
)
def test_a_code_is_a_gap_in_one_cell(values, cells):
    selection = sg.select(table_of(age=AGE[::-1], spend=SPEND[::-1], x=with_cells(values, cells)))
    assert selection.skipped == 0 and np.argwhere(selection.estimated).tolist() == [[row, 2] for row in cells]
    assert bool(selection.preparation.log_scales[2]) == (values is SKEWED)


@pytest.mark.parametrize(
    ("values", "cells"), [(SPEND, {7: 95000}), (SPEND, {7: 95000, 8: 30100, 20: 8600}), (SKEWED, {2: 310000})]
)
def test_outliers_are_set_aside(values, cells):
    selection = sg.select(table_of(age=AGE[::-1], x=with_cells(values, cells)))
    assert selection.reasons == dict.fromkeys(cells, "Set aside: far from the rest in “x”")
    assert bool(selection.preparation.log_scales[1]) == (values is SKEWED)


@pytest.mark.parametrize(
    "values",
    [
        with_cells(SPEND, {0: 9100, 1: 9800, 2: 10400, 3: 8700, 4: 9950}),
        with_cells(SPEND, {0: 91000, 1: 98000, 2: 104000, 3: 87000, 4: 99500}),
        with_cells([value + 1000 for value in SPEND], dict.fromkeys(range(8), 0)),
        [199, 249, 299, 349, 399, 449, 479, 499, 999] * 10,
    ],
)
def test_a_real_small_group_is_kept(values):
    assert not sg.select(table_of(age=AGE, x=values)).skipped


@pytest.mark.parametrize("draw", ["normal", "lognormal", "exponential", "uniform", "poisson"])
def test_ordinary_tables_seldom_lose_a_row(draw):
    make = getattr(np.random.default_rng(0), draw)
    tables = (
        table_of(**dict(zip("abc", make(size=(3, rows)).round(3).tolist(), strict=True))) for rows in [30, 200] * 20
    )
    assert sum(bool(sg.select(table).set_aside) for table in tables) <= 2


@pytest.mark.parametrize(
    ("size", "above", "grand"),
    [(90, False, False), (90, True, False), (30, False, True), (3, False, True), (5, True, False)],
)
def test_totals_are_found_by_arithmetic(size, above, grand):
    rows, totals = [], []
    for start in range(0, N, size):
        part = list(zip(AGE[start : start + size], SKEWED[start : start + size], strict=True))
        totals.append(len(rows) + (0 if above else size))
        part.insert(0 if above else size, np.sum(part, axis=0).round(1))
        rows += part
    if grand:
        totals.append(len(rows))
        rows.append((sum(AGE), round(sum(SKEWED))))
    age, spend = zip(*rows, strict=True)
    reasons = sg.select(table_of(age=age, spend=spend)).reasons
    assert reasons == dict.fromkeys(totals, "Set aside: a summary of other rows")


def test_a_subtotal_may_cover_one_row():
    rows = [(51, 510), (51, 510), *zip(AGE, SPEND, strict=True), (sum(AGE), sum(SPEND))]
    assert list(sg.select(read("\n".join(f"{a},{b}" for a, b in [("a", "b"), *rows]))).set_aside) == [1, N + 2]


def test_any_row_can_be_set_aside_or_restored_and_the_export_marks_it():
    table = table_of(age=AGE, spend=with_cells(SPEND, {1: 95000, 2: 40000}))
    selection = sg.select(table, None, sg.Wishes(aside=[1], keep=[3]))
    labels = GROUPS[selection.rows]
    exported = sg.export_rows(selection, labels, sg.describe(selection.dataset, labels)).decode("utf-8-sig")
    marks = [row[-1] for row in csv.reader(io.StringIO(exported))][1:]
    assert marks[:2] == ["Set aside: your choice", "Set aside: far from the rest in “spend”"]
    assert marks[2] == marks[5] and not sg.select(table, None, sg.Wishes(keep=[0])).skipped


@pytest.mark.parametrize(
    "extra",
    [
        {"region": CODES, "online": CODES % 2},
        {f"store_{code}": (np.arange(N) % 18 == code) * 1 for code in range(18)},
        {"variety": GROUPS + 1},
        {"product type": np.arange(N) * 7 % 12},
        {"Customer #": 13907 + np.arange(N) * 37 % 91 * 11, "Mobile": 7700259708 + np.arange(N) ** 2},
    ],
)
def test_codes_flags_classes_and_serial_numbers_do_not_form_segments(extra):
    table = table_of(age=AGE, spend=SPEND, **extra)
    assert sg.select(table).dataset.columns == ("age", "spend")
    assert set(sg.left_out(table, sg.Wishes(prepare=False)).values()) <= {"identifier"}


def test_a_time_of_day_is_left_out_and_a_duration_is_not():
    clock, stay = ([f"{first + row % 11}:{row % 60:02}" for row in range(N)] for first in (8, 20))
    assert sg.left_out(table_of(age=AGE, arrived=clock, stay=stay)) == {"arrived": "time_of_day"}


@pytest.mark.parametrize("scale", [(5, 6, 7, 8, 9), (2, 3, 4, 5, 6, 7, 8, 9, 9), (95, 96, 97, 98, 99), (1, 5, 9)])
def test_a_scale_that_runs_up_to_nine_holds_no_code_for_missing(scale):
    assert sg.select(table_of(age=AGE, score=np.resize(scale, N)), ["age", "score"]).skipped == 0


def test_codes_beyond_a_gap_are_found():
    answers = np.resize([1, 2, 3, 4, 5, 8, 9, 9], N)
    assert sg.select(table_of(age=AGE, score=answers), ["age", "score"]).missing == {"score": (answers > 5).sum()}


def test_a_month_and_a_day_do_not_form_segments():
    table = table_of(age=AGE, Month=1 + np.arange(N) % 12, Day=1 + np.arange(N) % 31, days=1 + np.arange(N) % 29)
    assert sg.left_out(table) == {"Month": "part_of_date", "Day": "part_of_date"}


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("year", [round(1990 + row / 12, 2) for row in range(N)], "date"),
        ("joined", [f"2024-03-{row % 28 + 1:02}" for row in range(N)], "date"),
        ("year", [round(1990 + row / 7, 2) for row in range(N)], None),
        ("grams", [2000 + row / 4 for row in range(N)], None),
        ("version", [f"1.{row % 9}.{row % 4}" for row in range(N)], "text"),
    ],
)
def test_dates_are_told_from_what_looks_like_them(name, cells, reason):
    assert sg.select(table_of(age=AGE, spend=SPEND, **{name: cells})).left_out.get(name) == reason


def test_a_row_that_is_set_aside_is_named():
    table = table_of(shop=[f"Shop {row}x" for row in range(N)], age=AGE, spend=SPEND)
    assert any("row 5 (Shop 4x)" in note for note in sg.select(table, None, sg.Wishes(aside=(5,))).notes)


def test_a_survey_is_clustered_on_its_ratings():
    ratings = RATINGS | {"Q2": with_cells(RATINGS["Q2"], {4: 99, 9: 99}), "Q3": with_cells(RATINGS["Q3"], {11: 99})}
    selection = sg.select(table_of(gender=CODES % 2, **ratings, office=CODES))
    assert (selection.dataset.columns, selection.missing) == (tuple(RATINGS), {"Q2": 2, "Q3": 1})
    assert_three_groups(selection)


def test_a_table_of_flags_is_clustered_on_them():
    flags = {name: [int(answer > 3) for answer in answers] for name, answers in RATINGS.items()}
    assert sg.select(table_of(**flags, label=GROUPS)).dataset.columns == tuple(flags)


def test_a_category_can_be_clustered_and_weighs_as_one_column():
    table = table_of(age=AGE, kind=np.array(["x", "y", "NA"])[GROUPS], region=CODES)
    selection = sg.select(table, ["age", "kind"], sg.Wishes(categories=["region"]))
    assert selection.dataset.columns[:3] == ("age", "kind = x", "kind = y") and selection.skipped == N // 3
    variances = selection.points.var(axis=0, ddof=1)
    assert [variances[0], variances[1:3].sum(), variances[3:].sum(), len(variances)] == pytest.approx([1, 1, 1, 7])


def test_a_category_is_described_by_its_share():
    selection = sg.select(table_of(kind=np.array(["x", "y", "y"])[GROUPS]), ["kind"])
    first = sg.describe(selection.dataset, np.minimum(GROUPS, 1))[0]
    assert first.name == "Often kind = x" and "kind = x in 100% of rows (33% overall)" in first.summary


def test_places_keep_their_proportions():
    north, east = 60 + RANDOM.normal(0, 0.02, N), 10 + GROUPS + RANDOM.normal(0, 0.04, N)
    table = table_of(Lat=north, Lng=east)
    selection = sg.select(table)
    assert_three_groups(selection)
    ratio = np.divide(*selection.points.std(axis=0))
    assert ratio == pytest.approx(north.std() / (east.std() / 2), rel=1e-3)
    assert sg.select(table, None, sg.Wishes(proportions=False)).points.std(axis=0, ddof=1) == pytest.approx([1, 1])


def test_a_wide_table_keeps_its_rows_and_columns():
    values = RANDOM.normal(0, 1, (3, 600))[GROUPS[:18]] + RANDOM.standard_t(3, (18, 600)) / 2
    selection = sg.select(table_of(**{f"g{at}": column.round(2) for at, column in enumerate(values.T)}))
    assert selection.points.shape == (18, 600)
    assert_three_groups(selection)


@pytest.fixture
def command(tmp_path, capsys):
    def run(columns, *words):
        (tmp_path / "in.csv").write_text(text_of(columns))
        assert main(["run", str(tmp_path / "in.csv"), "--json", *words]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_known_labels_are_never_clustered(command):
    columns = {"age": AGE, "spend": SPEND, "truth": GROUPS + 0.5}
    for words in ([], ["--plain"], ["--columns", "age,spend,truth"]):
        assert command(columns, "--compare", "truth", *words)["columns"] == ["age", "spend"]


def test_one_cloud_is_still_divided_unless_the_verdict_is_asked_for(command):
    cloud = dict(zip("xy", np.random.default_rng(1).normal(size=(2, 200)).round(3), strict=True))
    assert command(cloud)["k"] >= 2 and command(cloud, "-k", "verdict")["k"] == 1


def test_a_table_can_be_transposed(command):
    result = command(
        {"gene": ["a", "b", "c"], **{f"s{at}": [AGE[at], SPEND[at], at % 7 / 2] for at in range(30)}}, "--transpose"
    )
    assert (result["columns"], result["rows_used"]) == (["a", "b", "c"], 30)


def test_options_reverse_each_step(command):
    columns = {"age": with_cells(AGE, {4: -999, 5: -999}), "spend": SKEWED, "region": CODES}
    usual, plain = command(columns, "-k", "3"), command(columns, "-k", "3", "--plain")
    assert (usual["rows_skipped"], usual["labels"][4:6], usual["columns"]) == (2, [None, None], ["age", "spend"])
    assert (plain["rows_skipped"], plain["columns"]) == (0, list(columns))
    undone = command(
        columns, "-k", "3", "--no-log", "all", "--no-codes", "all", "--keep", "all", "--columns", "age,spend,region"
    )
    assert (undone["wcss"], undone["labels"]) == (plain["wcss"], plain["labels"])
    labels = command(columns, "-k", "3", "--no-codes", "age", "--keep", "5", "--set-aside", "1,2")["labels"]
    assert [row for row, label in enumerate(labels, 1) if label is None] == [1, 2, 6]
    assert len(command(columns, "-k", "3", "--categories", "region")["columns"]) == 6


def test_a_table_of_text_is_told_how_it_can_be_clustered():
    with pytest.raises(ValueError, match="as categories, choose its columns"):
        sg.select(table_of(id=range(N), kind=np.array(["x", "y", "z"])[GROUPS]))
