"""Your data, from the first chunk of an upload to the export."""

import base64
import gc
import io
import json
import weakref

import openpyxl
import pytest

from kmeans_lab.cli import main
from kmeans_lab.model.compute import space
from kmeans_lab.model.protocol import scene
from kmeans_lab.model.state.drawing import MOST_IN_LINK
from kmeans_lab.model.state.vocabulary import OWN
from kmeans_lab.model.visit import memory_budget
from kmeans_lab.screens.work import uploads
from kmeans_presets.tables import MOST_BYTES
from tests.model import Page
from tests.model.reading import names, notice, saved
from tests.model.sending import upload
from tests.samples.tables import shoppers


def cells(node):
    """The texts of the table within a tree of elements, by each row's heading."""
    if node[0] != "tbody":
        return cells(node[-1])
    return {heading[2]: [cell[2] for cell in others] for _, _, heading, *others in node[2:]}


@pytest.fixture
def page(monkeypatch):
    monkeypatch.setattr(uploads, "CHUNK_BYTES", 1000)
    page = Page("view=data")
    upload(page, shoppers())
    yield page
    page.session.close()


@pytest.mark.parametrize(
    ("change", "options"),
    [("", []), ("k=7", ["-k", "7"]), ("k=5&scale=0&columns=3,5", ["-k", "5", "--no-scale", "--columns", "age,visits"])],
)
def test_the_page_exports_what_the_command_does(page, change, options, tmp_path, capsys):
    file, rows, table = (tmp_path / name for name in ("shop.csv", "rows.csv", "table.csv"))
    file.write_bytes(shoppers())
    main(["run", str(file), "--json", "--out", str(rows), "--segments-out", str(table), *options])
    page.send("change", change)
    for kind, expected in {"rows": rows, "segments": table}.items():
        assert base64.b64decode(page.send("export", kind)["download"]["base64"]) == expected.read_bytes()
    wcss = float(page.send("change", "view=explore")["readout.wcss"].replace(",", ""))
    assert wcss == pytest.approx(json.loads(capsys.readouterr().out)["wcss"], rel=1e-4)


def test_k_follows_the_verdict_until_it_is_set(page):
    assert (page.scene["setting.k"], page.send("change", "columns=5")["setting.k"]) == (3, 2)
    page.send("change", "k=4")
    assert page.send("change", "columns=")["setting.k"] == 4
    assert page.send("change", "auto=1")["setting.k"] == 3


def test_a_table_without_groups_opens_divided_with_a_caveat(page):
    upload(page, b"x,y\n" + b"".join(b"%d,%d\n" % divmod(at, 10) for at in range(100)))
    suggested = len(names(page))
    assert suggested > 1 and "slices" in page.scene["advice.caveat"]
    assert page.send("change", "k=1")["advice.caveat"] == "" and page.scene["advice.follow"].endswith(f"= {suggested}")
    assert len(page.send("change", "auto=1")["segments"]) == suggested


def test_columns_can_be_put_back_and_all_taken_out(page):
    assert [
        column["reason"] + "".join(step["text"] for step in column["steps"]) for column in page.scene["columns"]
    ] == [
        "Left out as an identifier.",
        "text",
        "1 missing",
        "1 missing",
        "",
    ]
    page.send("column", False, name="3")
    assert page.send("column", False, name="4")["table.rows_used"] == "all rows used"
    assert "columns=1,5" in page.send("column", True, name="1")["link"]
    for place in "15":
        page.send("column", False, name=place)
    assert page.scene["scatter.sentence"] == "Choose at least one column."
    assert len(page.send("column", True, name="5")["segments"]) == 2


def test_a_name_stays_with_its_rows_through_other_answers_and_a_reset(page):
    page.send("rename", "=Loyal", name="2")
    page.send("change", "k=1")
    assert names(page) == ["All rows"]
    page.send("change", "table=iris")
    page.send("change", "table=own")
    page.send("show")
    assert names(page)[2] == "=Loyal"
    assert {row[1] for row in saved(page.send("export", "rows")) if row[-1] == "'=Loyal"} == {"a"}


def test_known_labels_are_counted_by_segment(page):
    page.send("change", "detail=labels&known=2")
    assert page.scene["labels.title"].startswith("Adjusted Rand index 1.00")
    assert cells(page.scene["labels.table"][0]) == {"b": ["45", "0", "0"], "c": ["0", "30", "0"], "a": ["0", "0", "15"]}


def test_a_question_is_put_and_the_earlier_table_stays_until_it_is_answered(page):
    upload(page, b"a;b\n1.234;1\n2.500;2\n9.100;3\n", "other.csv")
    assert "Which is the decimal mark?" in page.scene["question.text"] and page.scene["table.title"] == "shop.csv"
    page.send("clarify", "1")
    assert cells(page.send("change", "k=1&detail=profiles")["profiles.means"][0])["a"] == ["4,278"] * 2
    page.send("reread", "point", name="decimal")
    assert cells(page.send("change", "k=1")["profiles.means"][0])["a"] == ["4.278"] * 2


def test_another_sheet_can_be_chosen(page):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for sheet, rows in ((book.active, 4), (book.create_sheet("Later"), 7)):
        for row in [("x", "y"), *((at * at / 2, at % 3) for at in range(rows))]:
            sheet.append(row)
    book.save(data)
    assert [choice["text"] for choice in upload(page, data.getvalue())["question.choices"]] == ["Sheet", "Later"]
    assert page.send("clarify", "0")["table.size"] == "4 rows, 2 columns"
    assert page.send("reread", "Later", name="sheet")["table.size"] == "7 rows, 2 columns"


def test_a_failed_upload_keeps_the_earlier_table(page, monkeypatch):
    before = names(page)
    for data, cause in {
        b"": "empty",
        b"PK\x03\x04 no workbook": "damaged",
        b"a,b\n": "no rows",
        b"42": "No column has numbers",
    }.items():
        upload(page, data)
        assert cause in notice(page)
    page.send("upload", name="huge.csv", size=MOST_BYTES + 1, ticket=2)
    assert "larger than the limit" in notice(page) and "wanted" not in page.scene
    page.send("upload", name="grew.csv", size=3, ticket=3)
    page.send("chunk", base64.b64encode(b"1\n2\n3\n").decode(), ticket=3, start=0)
    assert "changed" in notice(page)
    monkeypatch.setattr(memory_budget, "MOST_BYTES", 1000)
    page.send("upload", name="more.csv", size=1000, ticket=4)
    assert "no room" in notice(page)
    assert (names(page), page.scene["table.title"], page.scene["upload.busy"]) == (before, "shop.csv", False)


def test_a_table_is_never_shared_and_is_freed_when_its_visitor_leaves():
    gc.collect()
    page, claimed = Page("view=data"), memory_budget.claimed()
    shared = set(space._PUBLIC._entries)
    upload(page, shoppers())
    for change in ("detail=profiles", "view=choose", "view=explore&beside=scaling&panel=answers"):
        page.send("change", change)
    page.send("upload", name="half.csv", size=10, ticket=2)
    page.send("chunk", "MTIz", ticket=2, start=0)
    assert set(space._PUBLIC._entries) == shared and memory_budget.claimed() > claimed
    assert Page(page.scene["link"] + "&view=data").scene["table.is_missing"]

    lab = page.session.lab
    data = [
        weakref.ref(each) for each in (lab.tables[OWN].table, lab.space.points, lab.space.data.points, *lab.uploads)
    ]
    gc.disable()  # it must go at once, and not whenever the collector next runs
    try:
        page.session.close()
        assert [each() for each in data] == [None] * 4 and memory_budget.claimed() == claimed
    finally:
        gc.enable()


def test_a_failure_is_logged_without_the_visitors_data(page, monkeypatch, caplog):
    monkeypatch.setitem(
        page.session.screens.actions, "export", lambda lab, analysis, message: {}[analysis.space.data.columns[1]]
    )
    page.send("export")
    assert "KeyError" in caplog.text and "spend" not in caplog.text


def test_a_large_download_travels_in_chunks(page, monkeypatch):
    whole = base64.b64decode(page.send("export", "rows")["download"]["base64"])
    monkeypatch.setattr(scene, "CHUNK_BYTES", 500)
    page.updates.clear()
    last = page.send("export", "rows")["download"]["base64"]
    chunks = [update["chunk"]["base64"] for update in page.updates if "chunk" in update]
    assert len(chunks) > 5 and b"".join(map(base64.b64decode, [*chunks, last])) == whole


def test_a_drawing_is_unsaved_once_it_outgrows_the_link():
    page = Page("set=drawn")
    assert not page.send("stroke", path=[[0.5, 0.5]], pixel=0.002)["unsaved"]
    assert page.send("stroke", path=[[0.5, 0.5]] * MOST_IN_LINK, pixel=0.002)["unsaved"]
