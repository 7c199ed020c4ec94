"""Rows with gaps: when they are estimated, how well, and that everything after agrees."""

import io
import json

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal

import kmeans_core as km
from kmeans_lab.cli import main
from kmeans_lab.model import segments as sg
from kmeans_lab.model.segments.preparing.steps.gaps import Gaps
from kmeans_presets.refusal import Refusal
from kmeans_presets.tables import ReadOptions, read
from tests.model import Page
from tests.model.reading import Document, downloaded
from tests.model.segmenting import saved_of, segmented
from tests.model.sending import upload

GROUPS = np.arange(120) % 3
MEANS = np.array([[20, 50, 10, 70], [30, 60, 40, 50], [50, 45, 20, 30]])
VALUES = (MEANS[GROUPS] + np.random.default_rng(0).normal(0, 2, (120, 4))).round(2)


def text_of(values, separator=","):
    rows = (["" if np.isnan(value) else str(value) for value in row] for row in values)
    header = ["name", *(f"c{at}" for at in range(values.shape[1]))]
    return "\n".join(map(separator.join, [header, *([f"Shop {at}", *row] for at, row in enumerate(rows))]))


def gappy(rows=24):
    values = VALUES.copy()
    values[:rows, 1] = np.nan
    return values


def test_gaps_are_estimated_from_the_rest_of_the_row():
    selection = sg.select(read(text_of(gappy())))
    errors = selection.dataset.points[:24, 1] - VALUES[:24, 1]
    assert selection.skipped == 0 and errors.std() < 0.5 * VALUES[:, 1].std()
    assert np.array_equal(selection.dataset.points[24:], VALUES[24:])
    assert km.adjusted_rand(sg.cluster(selection.points).run.labels, GROUPS) == 1
    assert "Estimated the gaps in 24 rows of 120" in selection.notes[-1] and "24 in “c1”" in selection.notes[-1]


def test_an_estimate_is_the_conditional_mean_of_the_fitted_mixture():
    random = np.random.default_rng(0)
    values = (random.normal(size=(120, 4)) @ random.normal(size=(4, 4))).round(2)
    values[:24, 1] = np.nan
    selection = sg.select(read(text_of(values)))
    step = next(step for step in selection.preparation.steps if isinstance(step, Gaps))
    at = list(step.ranges).index("c1")
    known, kinds, weights = np.delete(np.arange(4), at), np.array(step.kinds), np.array(step.weights)
    covariance = weights @ weights.T + np.eye(4)
    inner = covariance[np.ix_(known, known)]
    columns = dict(zip(selection.dataset.columns, selection.dataset.points[:24].T, strict=True))
    center, scale = step.noise.columns["c1"]
    for point in np.array(list(step.noise.transform(columns).values())).T:
        offsets = point[known] - kinds[:, known]
        odds = step.shares * multivariate_normal(cov=inner).pdf(offsets)
        guesses = kinds[:, at] + offsets @ np.linalg.solve(inner, covariance[known, at])
        limits = (np.array(step.ranges["c1"]) - center) / scale
        assert point[at] == pytest.approx(np.clip(odds @ guesses / odds.sum(), *limits))


def test_estimates_make_no_group_of_their_own():
    """No line through the other columns foretells the first."""
    means = np.array([[0, 0, 0, 0], [0, 20, 20, 0], [20, 0, 20, 0], [20, 20, 0, 0], [10, 10, 10, 20]])
    values = (means[np.arange(300) % 5] + np.random.default_rng(0).normal(size=(300, 4))).round(2)
    values[:75, 0] = np.nan
    assert sg.judge(sg.select(read(text_of(values)))).k == 5


def test_a_group_that_lacks_a_column_is_still_found():
    values = VALUES.copy()
    values[GROUPS == 2, 1] = np.nan
    found = segmented(read(text_of(values)), None)
    assert km.adjusted_rand(found.labels, GROUPS) == 1 and np.isfinite([each.means for each in found.segments]).all()


@pytest.mark.parametrize(
    ("values", "wishes", "skipped"),
    [
        (gappy(1), {}, 0),
        (gappy(), {"fill": False}, 24),
        (gappy(), {"prepare": False}, 24),
        (gappy(), {"prepare": False, "fill": True}, 0),
        (gappy(8)[:29], {}, 8),
        (gappy()[:, :3], {}, 0),
        (gappy()[:, :2], {"fill": True}, 24),
        (np.where((np.arange(120) < 3)[:, None] & (np.arange(4) < 3), np.nan, gappy()), {}, 3),
    ],
)
def test_a_row_is_skipped_only_if_too_little_is_known(values, wishes, skipped):
    assert sg.select(read(text_of(values)), None, sg.Wishes(**wishes)).skipped == skipped


def test_scattered_gaps_cost_a_wide_table_no_columns():
    values = np.tile(VALUES, 10)
    values[np.random.default_rng(1).random(values.shape) < 0.05] = np.nan
    table = read(text_of(values))
    assert sg.select(table).points.shape == (120, 40)
    assert len(sg.select(table, None, sg.Wishes(fill=False)).dataset.columns) < 30


@pytest.mark.parametrize("seed", range(12))
def test_a_saved_segmentation_fills_its_own_rows_alike(seed):
    random = np.random.default_rng(seed)
    values = np.column_stack([VALUES, np.exp(GROUPS + random.normal(3, 0.7, 120)).round(2)])
    values[random.random(values.shape) < 0.15] = np.nan
    values[5], values[6] = [np.nan, 1e5, 20, 50, 30], [31, np.nan, 38, 52, 44]
    wishes = {"scale": seed % 3 > 0, "keep": [0] * (seed % 4 == 0), "aside": [7]}
    selection = sg.select(read(text_of(values)), None, sg.Wishes(**wishes))
    found = sg.Segmentation.of(selection, km.fit(selection.points, 2 + seed % 5).best)
    labels, saved = selection.by_row(found.labels), saved_of(found)
    applied = sg.apply(saved, selection.table)
    assert selection.fillable > 40 and applied.labels.tolist() == labels.tolist()
    assert_allclose(applied.means(), [each.means for each in found.segments])
    for some in (random.permutation(120)[:size] for size in (1, 2, 60)):
        other = read(text_of(values[some], ";").replace(".", ","), ReadOptions(header=1, decimal="comma"))
        assert sg.apply(saved, other).labels.tolist() == labels[some].tolist()


def test_segments_that_were_made_without_estimates_skip_gaps_and_say_how_not_to():
    whole, later = read(text_of(VALUES)), read(text_of(gappy()))
    applied = sg.apply(saved_of(segmented(whole, 3)), later)
    assert applied.incomplete == 24 and "--gaps fill" in applied.notes[1]
    assert km.adjusted_rand(sg.apply(saved_of(segmented(whole, 3, fill=True)), later).labels, GROUPS) == 1


@pytest.mark.parametrize(
    ("key", "value"), [("ranges", {"other": [0, 1]}), ("weights", [[1]]), ("weights", [[1e300] * 3] * 4), ("kinds", [])]
)
def test_a_damaged_filling_is_refused(key, value):
    whole = json.loads(sg.write_saved(sg.to_saved(segmented(read(text_of(gappy())), 3))))
    next(step for step in whole["steps"] if step["step"] == "gaps")[key] = value
    with pytest.raises(Refusal, match="damaged"):
        sg.read_saved(json.dumps(whole).encode())


def test_the_command_gives_the_means_of_the_values_that_are_there(tmp_path, capsys):
    (file := tmp_path / "in.csv").write_text(text_of(gappy()))
    assert main(["run", str(file), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    labels = np.array(result["labels"])
    assert_allclose(result["centers"], [np.nanmean(gappy()[labels == label], axis=0) for label in range(3)])
    assert main(["run", str(file), "--json", "--gaps", "skip"]) == 0
    assert json.loads(capsys.readouterr().out)["labels"][:24] == [None] * 24


def test_the_page_says_what_was_estimated_and_reverses_it():
    page = Page("view=data&detail=members")
    upload(page, text_of(gappy()).encode())
    scene = page.send("change", "member=2")
    assert (scene["setting.fill"], scene["gaps.label"]) == (True, "Estimate gaps in 24 rows")
    assert [line["reason"] for line in scene["columns"]][1:3] == ["", "24 missing, estimated"]
    assert scene["member.text"].endswith("Estimated from its other values: “c1”.")
    head, first, *_, last = openpyxl.load_workbook(io.BytesIO(downloaded(page, "workbook")))["Rows"].values
    assert (head[-1], first[-1], first[2], last[-1]) == ("estimated", "c1", None, None)
    assert "were estimated in 24 rows" in Document(downloaded(page, "report")).text
    scene = page.send("change", "fill=0")
    assert (scene["setting.fill"], scene["table.rows_used"]) == (False, "96 rows used") and "fill=0" in scene["link"]
