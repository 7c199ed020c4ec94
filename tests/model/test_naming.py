"""The names of segments and of their members."""

import numpy as np
import pytest

import kmeans_core as km
from kmeans_lab.model import segments as sg
from kmeans_lab.model.segments.name_column import name_column
from kmeans_lab.model.segments.row_names import row_titles
from kmeans_presets import Dataset
from kmeans_presets.tables import read

SIZE = 100
THREE = np.repeat([0, 1, 2], SIZE)


def around(*means, spread=1.0, seed=0):
    return np.repeat(means, SIZE) + spread * np.random.default_rng(seed).normal(size=SIZE * len(means))


def described(labels=THREE, estimated=None, **columns):
    return sg.describe(Dataset(np.column_stack(list(columns.values())), None, tuple(columns)), labels, None, estimated)


def names(labels=THREE, **columns):
    return [segment.name for segment in described(labels, **columns)]


def table_of(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return read("\n".join("\t".join(map(str, row)) for row in rows))


def test_the_middle_segment_is_not_named_for_what_another_shares():
    found = names(income=around(10, 20, 30), inflation=around(9, 9, 6, spread=2, seed=1))
    assert found[:2] == ["Low income", "Medium income"] and found[2].startswith("High income")


def test_a_second_trait_separates_what_the_first_does_not():
    found = names(np.repeat(range(4), SIZE), age=around(20, 20, 60, 60), pay=around(10, 50, 10, 50, seed=1))
    assert found == ["Low age and pay", "Low age, high pay", "High age, low pay", "High age and pay"]


def test_a_segment_that_makes_the_mean_is_still_named():
    labels = np.repeat([0] * 19 + [1], SIZE)
    assert names(labels, spend=around(*[10] * 19, 30)) == ["Low spend", "High spend"]


def test_a_weak_trait_stays_out_of_a_name():
    found = described(THREE[: 2 * SIZE], hand=around(10, 11), age=around(20, 40, seed=1))[1]
    assert (found.name, found.traits) == ("High age", (1, 0))


@pytest.mark.parametrize(
    ("twin", "noise", "name"),
    [("orders_frequency", 3, "High orders"), ("sales in euros", 0.1, "High orders")],
)
def test_a_name_says_nothing_twice(twin, noise, name):
    orders = around(10, 10, 20)
    found = described(orders=orders, **{twin: orders + around(0, 0, 0, spread=noise, seed=1)})[2]
    assert (found.name, found.traits) == (name, (0,))


def test_columns_that_only_the_groups_correlate_are_both_named():
    spend, visits = around(10, 10, 30), around(10, 10, 30, seed=1)
    assert np.corrcoef(spend, visits)[0, 1] > 0.98
    assert names(spend=spend, visits=visits)[2] == "High spend and visits"


def test_what_nearly_all_do_and_others_do_not_names_the_segment():
    takes = np.arange(3 * SIZE) % SIZE < np.repeat([97, 10, 10], SIZE)
    cash = takes * np.exp(around(5, 5, 5, spread=1.5))
    found = described(purchases=around(10, 50, 90, seed=1), cash_advance_trx=np.ceil(cash / 99), cash_advance=cash)[0]
    assert found.name == "With cash advance, low purchases"
    assert found.summary.startswith("cash_advance is above 0 in 97% of rows (39% overall); lower purchases (mean ")


def test_a_segment_of_zeros_says_so():
    found = described(loans=np.where(THREE == 0, 0, around(0, 10, 20)))[0]
    assert (found.name, found.summary) == ("Without loans", "loans is 0 in 100% of rows (33% overall).")


def test_zero_is_no_story_on_a_scale_that_passes_through_it():
    assert names(degrees=np.repeat([-10.0, 0, 10], SIZE)) == ["Low degrees", "Medium degrees", "High degrees"]


def test_a_column_of_yes_and_no_is_given_as_a_share():
    found = described(THREE[: 2 * SIZE], smoker=1.0 * (np.arange(2 * SIZE) % SIZE < np.repeat([80, 20], SIZE)))
    assert [each.name for each in found] == ["Often smoker", "Seldom smoker"]
    assert found[0].summary == "smoker in 80% of rows (50% overall)."


def test_a_heading_is_never_read_as_a_category_or_a_template():
    found = described(np.array([0, 1]), **{"a = {b}": np.array([0.0, 1])})[1]
    assert (found.name, found.summary) == ("High a = {b}", "Higher a = {b} (mean 1.000 against 0.5000 overall).")


def test_a_skewed_column_is_given_by_the_median_of_its_known_values():
    spend, estimated = np.exp(around(5, 5, 8)).round(), np.arange(3 * SIZE) >= 3 * SIZE - 21
    own, overall = np.median(spend[2 * SIZE : -21]), np.median(spend[:-21])
    dataset = Dataset(spend[:, None], None, ("spend",))
    found = sg.describe(dataset, THREE, np.log(dataset.points), estimated[:, None])[2]
    assert found.summary == f"Higher spend (median {own:,.0f} against {overall:,.0f} overall)."


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            [[0] * 5, [5] * 5, [9] * 5, [12] * 5],
            ["Low overall", "Medium-low overall", "Medium-high overall", "High overall"],
        ),
        ([[9, 9, 9, 5, 0], [0, 0, 0, 5, 9]], ["High in 1960–1962, low in 1964", "Low in 1960–1962, high in 1964"]),
    ],
)
def test_years_make_readable_names(rows, expected):
    columns = dict(zip(map(str, range(1960, 1965)), np.array(rows, dtype=float).T, strict=True))
    assert names(np.arange(len(rows)), **columns) == expected


@pytest.mark.parametrize("seed", range(30))
def test_names_do_not_depend_on_the_order_of_rows_columns_or_labels(seed):
    random, k = np.random.default_rng(seed), 2 + seed % 9
    headings = np.array(["a", "b", "a rate", "c", "1990", "1991", "1992", "d"])
    points = random.integers(0, 2 + seed % 4, size=(60, 8)) ** (1.0 + seed % 3)
    points[:, 3] = points[:, 1]  # a tie
    labels = km.fit(points, k, 1).best.labels
    rows, columns, renumbered = (random.permutation(count) for count in (60, 8, k))
    before = sg.describe(Dataset(points, None, tuple(headings)), labels)
    after = sg.describe(Dataset(points[rows][:, columns], None, tuple(headings[columns])), renumbered[labels[rows]])
    assert [(each.name, each.summary) for each in before] == [(after[at].name, after[at].summary) for at in renumbered]
    assert len({each.name for each in before}) == k


ROWS = range(60)
WORDS = [first + second for first in ("Al", "Bo", "Ca", "Du", "El", "Fi") for second in "bcdfgklmnp"]
GENRES = ["Drama", "Comedy", "Action", "Crime", "War", "Music"]
CANDIDATES = {
    "when": [f"2024-03-01 10:{row:02}:00" for row in ROWS],
    "released": [f"March {1 + row % 28}, {1990 + row}" for row in ROWS],
    "genres": ["|".join(each for at, each in enumerate(GENRES) if (row + 3) >> at & 1) for row in ROWS],
    "about": [f"{word} is the subject of a description that goes on for longer than any name would" for word in WORDS],
    "sex": ["female", "male"] * 30,
    "Country": [WORDS[row // 5] for row in ROWS],
    "Title": [f"The {word}" for word in WORDS],
    "author": [f"{word}, Ann" for word in WORDS],
    "ref": [f"C{1000 + row}" for row in ROWS],
    "abbreviation": [word.upper() for word in WORDS],
    "id": [500 + 7 * row for row in ROWS],
}


@pytest.mark.parametrize(
    ("headings", "best"),
    [
        ("when released genres about sex", None),
        ("when genres sex Country", "Country"),
        ("Country id", "id"),
        ("id ref genres", "ref"),
        ("ref abbreviation author", "author"),
        ("when genres author Title Country", "Title"),
    ],
)
def test_members_are_named_by_the_best_column_wherever_it_stands(headings, best):
    for order in (headings.split(), headings.split()[::-1]):
        column = name_column(table_of(**{each: CANDIDATES[each] for each in order}, x=[row % 7 / 3 for row in ROWS]))
        assert (column and column.name) == best


def test_a_name_that_rows_share_comes_with_the_row_number():
    table = table_of(Country=CANDIDATES["Country"], x=[row % 7 / 3 for row in ROWS])
    assert row_titles(table, [0, 6]) == ["Alb (row 1)", "Alc (row 7)"]
