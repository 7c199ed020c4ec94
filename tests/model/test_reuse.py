"""Saving a segmentation, and applying it to its own table and to others."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest

import kmeans_core as km
from kmeans_lab.cli import main
from kmeans_lab.model import segments as sg
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import ReadOptions, read
from tests.model import Page
from tests.model.reading import downloaded, notice
from tests.model.segmenting import saved_of, segmented
from tests.model.sending import upload
from tests.samples.columns import AGE, GROUPS, SKEWED, SPEND, text_of
from tests.samples.tables import shoppers

DATA = Path(__file__).parents[1] / "data"
PINNED = DATA / "segmentation-1.json"
VERSION_2 = (DATA / "trips-2.json").read_bytes()
NEXT_MONTH = """plan;visits;shop;spend
basic;3;A;20,5
PLUS;30;B;900
basic;4;C;
gold;3;D;21
basic;-999;E;20
plus;3;F;900
plus;31;Twin;880
plus;31;Other;880
ｂａｓｉｃ.;5;G;33
;10;Average;300
"""


def messy(random):
    """Skew, gaps, codes for missing, outliers, equal rows, a category, subtotals and a closing total."""
    n = int(random.integers(30, 90))
    kinds = random.integers(3, size=n)
    values = np.column_stack(
        [np.exp(random.normal(3 + 1.5 * kinds, 0.6)), random.normal(50 + 20 * kinds, 6), random.integers(40, 99, n)]
    ).round(2)
    values[random.integers(n, size=2), 1] = -999
    values[random.integers(n), 2] *= 100
    values[3], values[7], kinds[3] = values[4], values[8], kinds[4]
    rows = [[f"Shop {at}", f"plan {kinds[at] % 2}", *own] for at, own in enumerate(values.tolist())]
    rows[10][3] = ""
    if random.random() < 0.5:
        for end in (n, 2 * n // 3, n // 3):
            start = {n: 2 * n // 3, 2 * n // 3: n // 3}.get(end, 0)
            rows.insert(end, [f"Region {end}", "plan 0", *values[start:end].sum(axis=0).round(2).tolist()])
    rows.append(["Average", "plan 1", *values.mean(axis=0).round(2).tolist()])
    return ["shop", "plan", "spend", "age", "score"], rows


def written(header, rows, separator=",", mark="."):
    text = io.StringIO()
    cells = ([str(cell).replace(".", mark) for cell in row] for row in rows)
    csv.writer(text, delimiter=separator).writerows([header, *cells])
    return text.getvalue()


@pytest.mark.parametrize("seed", range(40))
def test_its_own_file_gets_the_same_labels_in_any_order_dialect_and_subset(seed):
    random = np.random.default_rng(seed)
    header, rows = messy(random)
    table = read(written(header, rows))
    suspects = list(sg.select(table).suspects)
    wishes = sg.Wishes(
        prepare=seed % 5 > 0,
        scale=seed % 4 > 0,
        categories=["plan"] * (seed % 3 == 0),
        keep=[0] if seed % 7 == 0 else [random.choice(suspects) + 1] * (seed % 2),
        aside=[4, 16],
    )
    selection = sg.select(table, None, wishes)
    run = km.fit(selection.points, int(random.integers(1, 7)), starts=1, seed=seed).best
    found = sg.Segmentation.of(selection, run)
    labels, saved = selection.by_row(found.labels), saved_of(found)
    assert sg.apply(saved, table).labels.tolist() == labels.tolist()
    for size in (1, 2, len(rows) // 2, len(rows)):
        some, order = random.permutation(len(rows))[:size], random.permutation(len(header))
        separator, mark = [(",", "."), (";", ","), ("\t", ","), ("|", ".")][random.integers(4)]
        text = written([header[at] for at in order], [[rows[row][at] for at in order] for row in some], separator, mark)
        other = read(text.encode("utf-16"), ReadOptions(header=1))
        assert sg.apply(saved, other).labels.tolist() == labels[some].tolist()


def test_a_row_halfway_between_two_centers_stays_where_it_was():
    selection = sg.select(read("x\n0\n2\n3\n3\n3\n"), wishes=sg.Wishes(prepare=False, scale=False))
    found = sg.Segmentation.of(selection, km.lloyd(selection.points, [1, 3]))
    assert sg.apply(saved_of(found), selection.table).labels.tolist() == found.labels.tolist() == [1, 1, 0, 0, 0]


def test_rows_far_down_a_long_table_are_placed_alike():
    head, *lines = NEXT_MONTH.splitlines()
    saved = sg.read_saved(PINNED.read_bytes())
    short, long = (sg.apply(saved, read("\n".join([head, *lines * times]))) for times in (1, 4000))
    assert long.labels.tolist() == short.labels.tolist() * 4000 and long.wcss == pytest.approx(4000 * short.wcss)
    assert long.misfits == {row + 10 * at: why for at in range(4000) for row, why in short.misfits.items()}


def test_longitudes_across_the_180th_meridian_are_one_region():
    places = np.random.default_rng(0).normal([-17, 179.5], 1, (200, 2)).round(3)
    table = read(written(["lat", "lon"], [[lat, round((lon + 180) % 360 - 180, 3)] for lat, lon in places.tolist()]))
    found = segmented(table, 2)
    assert np.allclose(found.selection.dataset.points, places) and km.choose_k(found.points).k == 1
    assert all(178 < each.means[1] < 181 for each in found.segments) and "360 is added" in found.selection.notes[-1]
    assert sg.apply(saved_of(found), table).labels.tolist() == found.labels.tolist()
    globe = read(written(["lat", "lon"], [[at % 50 + 0.5, at * 3.5 - 178] for at in range(102)]))
    assert sg.select(globe).dataset.points[:, 1].min() == -178


@pytest.mark.parametrize(("low", "shifted"), [(55, False), (66, False), (69, True)])
def test_a_share_has_shifted_only_beyond_chance(low, shifted):
    def table(low):
        return read("\n".join(["x", *(f"{(at >= low) * 5 + at % 10 / 10}" for at in range(100))]))

    assert sg.apply(saved_of(segmented(table(50), 2)), table(low)).has_shifted is shifted


def test_version_1_keeps_its_meaning():
    saved = sg.read_saved(PINNED.read_bytes())
    applied = sg.apply(saved, read(NEXT_MONTH))
    assert [each.name for each in saved.segments] == ["Occasional", "Regulars"]
    assert applied.labels.tolist() == [0, 1, -1, -1, -1, -1, -1, 1, 0, -1]
    assert applied.misfits == {
        3: "a new value in “plan”",
        4: "far out of range in “visits”",
        5: "too far from the nearest segment, “Regulars”",
    }
    assert list(applied.set_aside) == [6, 9] and applied.incomplete == 1
    assert applied.shares_then.tolist() == [0.6, 0.4] and applied.shares_now.tolist() == [2 / 7, 2 / 7]
    assert applied.share_unfit == 3 / 7 and sg.read_saved(sg.write_saved(saved)).steps == saved.steps


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_with_every_step_keeps_its_labels(version):
    """The release that wrote each file also gave the labels."""
    data, table = (DATA / f"trips-{version}.json").read_bytes(), read((DATA / "trips.csv").read_bytes())
    labels = [int(cell) for cell in table.column(f"version {version}").cells()]
    assert sg.apply(sg.read_saved(data), table).labels.tolist() == labels
    assert version == 1 or sg.write_saved(sg.read_saved(data)) == data.replace(b"\r\n", b"\n")


def test_the_file_holds_no_row():
    table = read(shoppers(3000).replace(b"\n1001,", b"\nSecret,"))
    text = sg.write_saved(sg.to_saved(segmented(table, 3, aside=[1]))).decode()
    assert "Secret" not in text and table.preview(1)[0][2] + "," not in text and len(text) < 2000


def changed(path, value):
    whole = inner = json.loads(PINNED.read_text(encoding="utf-8"))
    for key in path[:-1]:
        inner = inner[key]
    inner.pop(path[-1]) if value is ... else inner.__setitem__(path[-1], value)
    return json.dumps(whole).encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n1,2", "not a saved segmentation"),
        (b"PK\x03\x04\xff\xfe", "not a saved segmentation"),
        (b'{"centers": []}', "JSON, but not"),
        (PINNED.read_bytes()[:300], "cut short: its JSON breaks off at line"),
        (changed(["version"], 3), "version 3 of the format"),
        (changed(["columns", 0, "log_floor"], ...), r"missing required field `log_floor` - at `\$.columns\[0\]`"),
        (changed(["columns", 1, "scale"], 0), r"> 0.0 - at `\$.columns\[1\].scale`"),
        (changed(["columns", 1, "center"], float("nan")), r"columns\[1\].center"),
        (changed(["columns", 1, "name"], "spend"), "listed twice"),
        (changed(["columns", 1, "log_flor"], 2), "unknown field `log_flor`"),
        (changed(["colour"], 2), "unknown field `colour`"),
        (changed(["segments", 1, "center"], [1, 2]), "center of segment 2 must be 4 numbers"),
        (changed(["segments", 1, "name"], "\ud800"), "damaged"),
        (changed(["segments"], []), r"at `\$.segments`"),
        (changed(["set_aside"], [3]), "set_aside"),
        (VERSION_2.replace(b'"knee"', b'"nee"'), "unknown field `nee`"),
        (VERSION_2.replace(b'"step": "codes"', b'"step": "magic"'), "magic"),
        (VERSION_2.replace(b'"name": "cost"', b'"name": "price"'), "names “cost”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_names_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        sg.read_saved(data)


def test_names_that_a_program_put_in_single_quotes_match_plain_ones():
    found, in_quotes = segmented(shops(), 3), read(text_of({"'age'": AGE, "'spend'": SPEND}))
    assert [each.name for each in in_quotes.columns] == ["age", "spend"] and shops("'spend'").columns[1].name != "spend"
    for table in (in_quotes, shops("'spend'")):
        assert sg.apply(saved_of(found), table).labels.tolist() == found.labels.tolist()


def test_columns_are_matched_by_name():
    saved = sg.read_saved(b"\xef\xbb\xbf" + PINNED.read_bytes())
    assert sg.apply(saved, read("Plan,VISITS,spend\nbasic,3,20\n")).labels.tolist() == [0]
    with pytest.raises(
        Refusal, match=r"needs the columns “spend”, “plan”, which the table lacks\. It has “visits”, “x”"
    ):
        sg.apply(saved, read("visits,x\n1,2\n3,5\n"))
    with pytest.raises(Refusal, match="“spend” should hold numbers"):
        sg.apply(saved, read("plan,visits,spend\nbasic,3,much\nplus,4,little\n"))
    assert sg.apply(saved, read("plan,visits,spend\nbasic,3,20\nplus,1e300,3\n")).labels.tolist() == [0, -1]


def shops(name="spend", cell=str, values=SPEND):
    return read(text_of({"age": AGE, name: map(cell, values)}))


PERCENTS = [value // 25 for value in SPEND]


@pytest.mark.parametrize(
    ("then", "now", "cause"),
    [
        (shops(cell="{}%".format, values=PERCENTS), shops(values=np.divide(PERCENTS, 100)), "was in percent"),
        (shops(values=np.divide(PERCENTS, 100)), shops(cell="{}%".format, values=PERCENTS), "another unit"),
        (shops(cell="${}".format), shops(cell="€{}".format), r"was in “\$” and is now in “€”"),
        (shops(), shops(values=np.multiply(SPEND, 100)), "another unit"),
        (shops(cell="{}K".format), shops(values=np.multiply(SPEND, 1000)), "another unit"),
        (shops("weight", values=AGE), shops("weight (lb)", values=np.multiply(AGE, 2.2)), r"“weight \(lb\)” seems"),
        (shops(values=SKEWED), shops(values=np.negative(SKEWED)), "most are negative"),
    ],
)
def test_a_column_whose_unit_has_plainly_changed_is_refused(then, now, cause):
    with pytest.raises(Refusal, match=cause):
        sg.apply(saved_of(segmented(then, 3)), now)


@pytest.mark.parametrize(
    ("then", "now"),
    [
        ("{}K".format, lambda value: f"{value}K" if value < 850 else f"{value / 1000}M"),
        ("{}K".format, lambda value: f"{value / 1000}M"),
        (lambda value: f"{value}K" if value < 850 else f"{value / 1000}M", "{}K".format),
        ("${}".format, str),
        (str, lambda value: round(value * 1.03)),
    ],
)
def test_the_same_amounts_written_another_way_get_the_same_segments(then, now):
    found = segmented(shops(cell=then), 3)
    assert sg.apply(saved_of(found), shops(cell=now)).labels.tolist() == found.labels.tolist()


@pytest.mark.parametrize("words", [["Disagree", "Neutral", "Agree"], ["No", "No", "Yes"]])
def test_a_batch_in_which_all_gave_one_answer_is_read_as_the_saved_table_was(words):
    found = segmented(shops(values=np.array(words)[GROUPS]), 3)
    batch = read(text_of({"age": AGE[2::3], "spend": words[2:] * 30}))
    assert sg.apply(saved_of(found), batch).labels.tolist() == found.labels[2::3].tolist()


def test_a_heading_that_gains_a_unit_is_pointed_out_and_one_in_capitals_keeps_its_gaps():
    saved = saved_of(segmented(shops(), 3))
    assert sg.apply(saved, shops("spend (€)")).notes[0].startswith("“spend (€)” was taken for the saved “spend”")
    assert sg.apply(saved, shops("SPEND", values=["", *SPEND[1:]])).notes[0].endswith("Missing: 1 in “SPEND”.")


def test_a_negative_amount_is_not_placed_at_the_floor_of_a_log_scale():
    applied = sg.apply(saved_of(segmented(shops(values=SKEWED), 3)), shops(values=[-15, *SKEWED[1:]]))
    assert applied.misfits == {0: "far out of range in “spend”"}
    assert applied.shares_now.sum() + applied.share_unfit == pytest.approx(1) and applied.share_unfit == 1 / 90


def test_the_command_saves_and_applies(tmp_path, capsys):
    file, saved, out = (str(tmp_path / name) for name in ("shop.csv", "saved.json", "out.csv"))
    Path(file).write_bytes(shoppers())
    assert main(["run", file, "--names", "=Many,,Few", "--save", saved, "--json"]) == 0
    first = json.loads(capsys.readouterr().out)
    assert main(["apply", saved, file, "--out", out, "--json"]) == 0
    again = json.loads(capsys.readouterr().out)
    assert [again[key] for key in ("labels", "columns", "k")] == [first[key] for key in ("labels", "columns", "k")]
    assert np.allclose(again["centers"], first["centers"]) and again["wcss"] == pytest.approx(first["wcss"])
    assert Path(out).read_text(encoding="utf-8-sig").splitlines()[1].endswith(",'=Many") is (first["labels"][0] == 0)
    assert [each["name"] for each in again["segments"]][::2] == ["=Many", "Few"]

    Path(file).write_text(NEXT_MONTH, encoding="utf-8")
    assert main(["apply", str(PINNED), file]) == 0
    printed = capsys.readouterr().out
    assert "60.0%       28.6%" in printed and "Fit none" in printed and "Row 4 (D): a new value in “plan”." in printed
    for words, cause in (([saved, file, "--out", saved], "never overwritten"), ([file, file], "shop.csv cannot be")):
        assert main(["apply", *words]) == 1 and cause in capsys.readouterr().err


@pytest.mark.parametrize("change", ["k=4", "scale=0", "categories=2&aside=3&log=3"])
def test_the_page_applies_what_it_saved(change):
    page = Page("view=data")
    upload(page, shoppers())
    page.send("change", change)
    page.send("rename", "Ours", name="1")
    rows, saved = downloaded(page, "rows"), downloaded(page, "saved")
    assert upload(page, saved, "saved.json", 2, kind="segmentation")["applied.on"]
    again = downloaded(page, "rows", "export applied")
    assert again.replace(b"as when the segments were made", b"your choice") == rows and b"Ours" in rows

    assert "needs the columns" in upload(page, b"x,y\n1,5\n7,2\n3,3\n", ticket=3)["applied.problem"]
    assert page.send("undo")["applied.done"]
    upload(page, saved[:200], "cut.json", 4, kind="segmentation")
    assert "cut short" in notice(page) and "“saved.json” is still here" in notice(page)
    assert not page.send("stop applying")["applied.on"] and downloaded(page, "rows") == rows
