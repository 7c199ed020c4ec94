"""The steps of preparation on the page, in a lesson and in a notebook: one path with the command's."""

import json

import numpy as np
import pandas as pd
import pytest

import kmeans_core as km
import kmeans_lab
from kmeans_lab.cli import main
from kmeans_lab.model.lessons.course import Course
from kmeans_lab.model.state.links import read_query, write_query
from kmeans_lab.model.wording import amount
from tests.model import Page
from tests.model.reading import names, notice
from tests.model.sending import upload
from tests.samples.columns import COLUMNS, GROUPS, RATINGS, SHOPS, SKEWED, N, text_of


@pytest.fixture
def page():
    upload(page := Page("view=data"), SHOPS)
    return page


def steps(page):
    return [" ".join(step["text"] for step in column["steps"]) for column in page.scene["columns"]]


def wcss(page):
    return page.session.lab.analysis().run.wcss


@pytest.mark.parametrize(
    ("clicks", "options"),
    [
        ([], []),
        ([("reverse", "3")], ["--no-log", "spend"]),
        ([("log", "2"), ("log", "3"), ("log", "3")], ["--log", "age"]),
        ([("find row", "1"), ("find row", "<b>2")], ["--set-aside", "1,3"]),
        ([("reverse", "2"), ("row", "5")], ["--no-codes", "age", "--keep", "5"]),
        ([("column", True, "4"), ("column", True, "5")], ["--categories", "region,channel"]),
        ([("column", True, "4"), ("reverse", "4")], ["--columns", "age,spend,region"]),
        ([("change", "known=2")], ["--compare", "age"]),
        ([("change", "prepare=0")], ["--plain"]),
        ([("change", "scale=0")], ["--no-scale"]),
    ],
)
def test_the_page_and_the_command_agree(page, tmp_path, capsys, clicks, options):
    for action, value, *name in clicks:
        page.send(action, value, name=name and name[0])
    (tmp_path / "in.csv").write_bytes(SHOPS)
    assert main(["run", str(tmp_path / "in.csv"), "--json", *options]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (len(names(page)), wcss(page)) == (result["k"], pytest.approx(result["wcss"]))


def test_each_step_stands_beside_its_column_or_row(page):
    assert steps(page) == ["", "−999 is a gap.", "On a log scale.", "Left out as a label.", ""]
    assert [column["unusable"] for column in page.scene["columns"]] == [True, False, False, False, False]
    assert [(row["title"], row["why"]) for row in page.send("reverse", "2")["rows"]] == [
        (f"Row {row + 1}: <b>{row}", "Far from the rest in “age”: −999") for row in (4, 8)
    ]
    opening = page.scene["link"]
    assert page.send("row", "5")["rows"][0]["verb"] == "Set aside" and page.scene["rows.summary"] == "1 row set aside"
    page.send("reverse", "3")
    assert steps(page)[2] == "Skewed."
    page.send("reverse", "3")
    assert page.send("row", "5")["link"] == opening


def test_known_labels_neither_shift_the_axes_nor_carry_over_centers(page):
    page.send("change", "columns=2,3,4&axes=1,2")
    assert "axes" not in page.send("change", "known=2")["link"]
    page.send("change", "view=explore&centers=0,0,1,1")
    assert page.session.lab.settings.centers
    page.send("change", "known=3")
    assert not page.session.lab.settings.centers


def test_the_middle_segment_of_a_skewed_column_is_not_called_low():
    upload(page := Page("view=data"), text_of({"spend": SKEWED}).encode())
    assert sorted(names(page)) == ["High spend", "Low spend", "Medium spend"]


def test_what_cannot_be_done_is_refused_and_changes_nothing(page):
    link = page.scene["link"]
    assert page.send("find row", "Atlantis")["link"] == link and "from 1 to 90, or a name from “shop”" in notice(page)
    assert page.send("column", True, name="1")["link"] == link and "90 different values" in notice(page)


def test_the_snippet_repeats_a_prepared_run(page, capsys):
    page.send("column", True, name="5")
    exec(page.send("snippets")["snippet.python"], {})
    assert float(capsys.readouterr().out) == pytest.approx(wcss(page))


def test_a_wide_table_stays_light_fits_a_link_and_can_be_transposed():
    values = np.random.default_rng(0).normal(size=(3, 900))[GROUPS[:12]] + np.random.default_rng(1).random((12, 900))
    upload(page := Page("view=data"), text_of({f"g{at}": each.round(2) for at, each in enumerate(values.T)}).encode())
    assert len(page.scene["columns"]) == 200 and page.scene["columns.more"].startswith("And 700 more columns: 700 ")
    link = page.send("column", False, name="3")["link"]
    assert "columns=1,2,4-900" in link and write_query(read_query(link)[0]) == link
    assert page.send("reread", True, name="transpose")["table.size"] == "900 rows, 13 columns"


@pytest.mark.parametrize("asked", ["", "&prepare=1"])
def test_a_lessons_table_is_plainly_standardized_unless_it_asks(tmp_path, asked):
    words = np.array(["never", "rarely", "sometimes", "often", "always"])[np.array(RATINGS["Q1"]) - 1]
    columns = COLUMNS | {"visits": words, "stay": [f"{row % 50}:30" for row in range(N)]}
    (tmp_path / "shops.csv").write_text(text_of(columns))
    step = f'[[step]]\ntitle = "One"\ntext = "Look."\nlab = "k=3&known=4{asked}"\n'
    (tmp_path / "shops.toml").write_text(
        f'format = 1\ntitle = "Shops"\nabout = "A table."\ntable = "shops.csv"\n{step}'
    )
    page = Page("lesson=shops", Course(tmp_path))
    stays = [60 * (row % 50) + 30 for row in range(N)]
    points = km.standardize(np.column_stack([COLUMNS["age"], SKEWED, RATINGS["Q1"], stays]))
    plain = km.refine(points, km.fit(points, 3, 24).best).wcss
    assert (page.scene["readout.wcss"] == amount(plain)) == (not asked)


def test_a_data_frame_is_prepared_and_an_array_only_if_asked(page):
    assert kmeans_lab.lab(pd.DataFrame(COLUMNS)).result.wcss == pytest.approx(wcss(page))
    array = np.column_stack([COLUMNS["age"], SKEWED])
    assert len(kmeans_lab.lab(array).result.labels) == N
    assert kmeans_lab.lab(array, prepare=True).result.wcss == pytest.approx(wcss(page))
    assert kmeans_lab.lab(pd.DataFrame(COLUMNS), linear="spend").linear == (3,)
