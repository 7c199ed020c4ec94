"""Who is in the segments, what they are like, whether to trust them, and the files that hand that over."""

import io
import re
import zlib
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import openpyxl
import pytest
from sklearn.metrics import silhouette_samples

import kmeans_core as km
import kmeans_lab
from kmeans_lab.cli import main
from kmeans_lab.model import segments as sg
from kmeans_lab.model.report.document import report, style_sheet
from kmeans_lab.model.segments.findings.descriptors import descriptors, remarks
from kmeans_lab.model.segments.findings.members import members, neighbors
from kmeans_lab.model.segments.findings.separation import separation
from kmeans_lab.model.segments.findings.splits import splits
from kmeans_lab.model.segments.findings.trust import Trust, trust, trust_headline
from kmeans_lab.model.segments.row_names import search_rows
from kmeans_lab.model.segments.workbook import sheets
from kmeans_lab.model.state.settings import Settings
from kmeans_lab.publish.recorded.recording import record
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import load_sample, read
from tests.model import Page
from tests.model.reading import Document, downloaded
from tests.model.segmenting import segmented
from tests.model.sending import upload
from tests.samples.tables import MARKUP, shoppers, towns


@pytest.fixture(scope="module")
def penguins():
    return segmented(load_sample("penguins"), 3)


def test_members_and_neighbors_against_plain_distances(penguins):
    points, labels, inside = penguins.points, penguins.labels, members(penguins)
    distances = np.linalg.norm(points[:, None] - penguins.run.centers, axis=2)
    own, other = np.sort(distances)[:, :2].T
    assert (inside.borderline == (other < 1.2 * own)).all() and 0 < inside.borderline.sum() < 60
    assert (inside.rivals == distances.argsort()[:, 1]).all()
    for label, ranked in enumerate(inside.ranked):
        assert sorted(ranked) == list(np.flatnonzero(labels == label)) and (np.diff(own[ranked]) >= 0).all()
    assert list(neighbors(penguins, 9, 4)) == list(np.linalg.norm(points - points[9], axis=1).argsort()[1:5])


def test_rows_are_found_by_part_of_a_name_or_by_number():
    table = read(towns(30_000))
    assert [list(search_rows(table, text)) for text in ("evr", "ÉVRY", "town 29999", "row 3", "?")] == [
        *([7], [7], [29_999], [2], [])
    ]


def test_variance_explained_and_silhouettes(penguins):
    assert separation(penguins).overall == pytest.approx(1 - penguins.run.wcss / (341 * 4))
    assert separation(penguins).columns.mean() == pytest.approx(separation(penguins).overall)
    theirs = silhouette_samples(penguins.points, penguins.labels)
    assert [each.silhouette for each in trust(penguins)] == pytest.approx(
        [theirs[penguins.labels == label].mean() for label in range(3)]
    )


def test_trust_in_plain_words():
    words = [Trust(value, 0).steadiness for value in (0.86, 0.851, 0.74, 0.6, 0.59)]
    assert words == ["Highly stable", "Stable", "Doubtful", "Doubtful", "Not to be trusted"]
    assert trust_headline([Trust(0.9, 0), Trust(0.5, 0)]) == "1 of 2 segments is not to be trusted"


def test_a_small_segment_of_a_large_table_is_still_tested():
    points = np.random.default_rng(0).normal(size=(20_000, 2)) + 200 * (np.arange(20_000) < 6)[:, None]
    table = read("x,y\n" + "\n".join(f"{x:.3f},{y:.3f}" for x, y in points))
    assert min(each.stability for each in trust(segmented(table, 2, prepare=False))) > 0.9


def test_other_columns_describe_the_segments_and_chance_does_not():
    random = np.random.default_rng(0)
    jobs, coins = ["student"] * 31 + ["other"] * 460 + ["student"] * 9, random.choice(["a", "b"], 500)
    rows = [f"{at},{(at < 50) * 30 + random.normal():.2f},{jobs[at]},{coins[at]}" for at in range(500)]
    described = descriptors(segmented(read("\n".join(["id,x,job,coin", *rows])), 2))
    assert remarks(described, 1) == ["62% have job “student”, against 8% overall."] and remarks(described, 0) == []


def test_each_level_of_the_splits_is_what_that_k_gives(penguins):
    levels = splits(penguins)
    assert [level.k for level in levels] == list(range(1, 9))
    for level in levels:
        assert level.flows.sum(axis=0).tolist() == sg.cluster(penguins.points, level.k).run.sizes.tolist()
    first, _, third = levels[2].names
    assert levels[2].story(levels[1]) == f"“{levels[1].names[0]}” splits into “{first}” and “{third}”."


def test_the_page_lists_searches_and_rings():
    page = Page("view=data&detail=members")
    upload(page, towns(140))
    scene = page.send("change", "k=2&segment=2&rank=51")
    assert [line["rank"] for line in scene["members"]] == [str(rank) for rank in range(51, 71)]
    (line,) = page.send("change", "find=evr")["members"]
    scene = page.send("change", line["value"])
    assert scene["member.title"] == "Évry" and "evr" not in scene["link"] and "member=8" in scene["link"]
    ring, *others = scene["row_marks"]
    assert [ring["x"], ring["y"]] == page.session.lab.space.points[7].tolist() and ring["picked"]
    assert [mark["text"] for mark in others] == [each["title"] for each in scene["member.neighbors"]]
    assert scene["scatter/points/name"][7] == "Évry" and scene["setting.segment"] == line["number"]
    assert not page.send("change", "aside=8")["member.on"]


def test_a_search_says_why_it_lists_nothing():
    page = Page("view=data&detail=members")
    upload(page, towns() + b"\nGap,3,\nGap 2,,4")
    page.send("change", "aside=8")
    for text, said in {
        "evry": "Évry is set aside (your choice), so it has no segment.",
        "gap": "Gap lacks “y”, so it has no segment. And 1 more row without one.",
        "paris": "No name or other text matches, and the rows are numbered from 1 to 42.",
    }.items():
        assert page.send("change", f"find={text}")["members.title"] == said


def test_the_search_covers_other_text_and_says_where_it_matched():
    rows = (f"{500 + at * 3},{['Female', 'Male'][at < 2]},C{at:03},{at % 2 * 40 + at * 7 % 11}.5" for at in range(40))
    page = Page("view=data&detail=members")
    upload(page, "\n".join(["id,sex,card,x", *rows]).encode())
    for text, lines in {
        "male": [("C000", "sex: Male"), ("C001", "sex: Male")],
        "#506": [("C002", "id: 506")],
        "c039": [("C039", "")],
    }.items():
        found = page.send("change", urlencode({"find": text}))["members"]
        assert sorted((line["title"], line["match"]) for line in found) == lines


def test_a_row_is_set_aside_by_name_or_identifier_in_the_command(tmp_path, capsys):
    (tmp_path / "towns.csv").write_bytes(towns())
    (tmp_path / "ids.csv").write_bytes(
        towns().replace(b"town", b"id").replace(b"Town ", b"1").replace("Évry".encode(), b"99")
    )
    assert main(["run", str(tmp_path / "towns.csv"), "--set-aside", "évry, Town 2,1"]) == 0
    assert "Set aside rows 1 (Town 0), 3 (Town 2), 8 (Évry):" in capsys.readouterr().out
    assert main(["run", str(tmp_path / "ids.csv"), "--set-aside", "#12"]) == 0
    assert re.search(r"Most typical: #1\d.*Set aside row 3:", capsys.readouterr().out, re.DOTALL)


def test_other_columns_are_listed_together_and_a_flag_once(penguins):
    text = Document(report(penguins, "penguins", km.choose_k(penguins.points), "")).text
    listed = re.findall(r"(species|island|sex): ", text)
    assert listed == ["species"] * 3 + ["island"] * 3 + ["sex"]


def test_a_large_image_shows_density_and_answers_a_hover():
    page = Page("view=data")
    upload(page, towns(6000) + b"\nLone,25,6.5")
    view = page.session.lab.analysis().projection
    assert np.count_nonzero(view.raster.veil == view.raster.veil.max()) == 1 and view.raster.counts.sum() == 6001
    x, y = view.spots[-1]
    said = {line["label"]: line["text"] for line in page.send("hover", x=x, y=y)["hover"]}
    assert (said["row"], said["x"], said["at this spot"]) == ("Lone", "25", "1 row")
    assert page.send("hover", x=x - 0.2, y=y)["hover"] == []


def test_any_column_of_a_wide_table_can_be_found_and_is_in_the_report():
    values = np.random.default_rng(0).normal(size=(12, 450)).round(2)
    page = Page("view=data")
    upload(page, "\n".join(",".join(map(str, row)) for row in [[f"g{at}x" for at in range(450)], *values]).encode())
    assert [line["place"] for line in page.send("change", "find_column=G449")["columns"]] == [450]
    text = Document(downloaded(page, "report")).text
    assert all(f"“g{at}x”" in text for at in range(450))


def test_a_published_file_gives_away_no_names():
    pack = zlib.decompress(record(Settings(set="table", k=2), read(towns()), "Shops")).decode()
    assert "Shops" in pack and "Town" not in pack


@pytest.mark.parametrize(
    ("text", "change"),
    [("x\n1\n2\n9\n", "k=3"), ("x\n1\n2\n9\n", "k=1"), ("x,y\n1,1\n1,1\n5,2\n5,2\n", "k=2&scale=0")],
)
def test_every_tab_and_file_copes_with_a_tiny_table(text, change):
    page = Page("view=data")
    upload(page, text.encode())
    for detail in ("members", "profiles", "trust"):
        assert page.send("change", f"{change}&detail={detail}&member=1")["notices"] == []
    assert not re.search(r"\bnan\b", downloaded(page, "report").decode())
    assert openpyxl.load_workbook(io.BytesIO(downloaded(page, "workbook"))).sheetnames == ["Rows", "Segments", "Method"]


def test_the_report_stands_alone_keeps_markup_as_text_and_has_every_step():
    data = shoppers().replace(b"spend", MARKUP.encode()).replace(b",a,", b",<b>a,").replace(b"\n1001,", b"\n<i>,")
    found = segmented(read(data), 3, aside=[5], log=["age"])
    found = replace(found, segments=(replace(found.segments[0], name="<script>"), *found.segments[1:]))
    document = Document(report(found, MARKUP, km.choose_k(found.points), "kind"))
    assert not document.tags & {"img", "script", "i", "link"} and not document.attributes & {"src", "href", "onerror"}
    for text in (
        MARKUP,
        "<script>",
        "“<b>a”",
        "Set aside row 5",
        "“age”: on a log scale",
        "Skipped 1",
        "not mean real",
    ):
        assert text in document.text


def test_the_report_has_the_colors_of_the_page():
    light = (Path(kmeans_lab.__file__).parent / "shell/css/theme.css").read_text(encoding="utf-8").split("@media")[0]
    sheet = re.sub(r'\[data-slot="(\d)"\] \{ --color', r"--cluster-\1", style_sheet("document"))
    own = re.findall(r"--[\w-]+: #\w+;", sheet)
    assert len(own) == 16 and all(each in light for each in own)


def test_the_workbook_keeps_codes_and_text_as_they_are(tmp_path):
    notes = ["=1+1", "{=A1}", "<r><t>x</t></r>", "@home", "http://a.example", "-2+3"]
    rows = [
        f"0{2100 + at},+4420794600{at:02},{notes[at % 6]},${at % 2 * 50 + at}.5,{'<5' if at == 1 else at % 9 + 0.25}"
        for at in range(24)
    ]
    (file := tmp_path / "in.csv").write_text("\n".join(["area,tel,=note,spend,dose", *rows, "02199,+44,x,,3"]))
    assert main(["run", str(file), "-k", "2", "--names", "=A1,+B", "--out", str(tmp_path / "out.xlsx")]) == 0
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    head, *lines = book["Rows"].values
    assert head == ("area", "tel", "=note", "spend", "dose", "segment", "typicality rank", "borderline with")
    assert lines[0][:5] == ("02100", "+442079460000", "=1+1", 0.5, 0.25) and lines[1][4] == "<5"
    assert [line[2] for line in lines[:6]] == notes and {line[5] for line in lines} == {"=A1", "+B", None}
    assert all(cell.data_type in "sn" for sheet in book for row in sheet for cell in row)
    assert [row[:2] for row in book["Segments"].values][1:] == [
        (name, sum(line[5] == name for line in lines)) for name in ("=A1", "+B")
    ]
    assert any("Skipped 1 incomplete row" in how for _, how in book["Method"].values)


def test_a_table_too_large_for_a_workbook_is_refused(monkeypatch, penguins):
    monkeypatch.setattr(sheets, "EXCEL_ROWS", 300)
    with pytest.raises(Refusal, match="Export it as CSV"):
        sheets.workbook(penguins)
