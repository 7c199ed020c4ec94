"""Why this k, what would change the segments, and that the same rows give the same answer."""

import json
import shlex
import tomllib
from pathlib import Path

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

import kmeans_core as km
import kmeans_presets
from kmeans_core.choosing import wording
from kmeans_core.choosing.conclusion import Outcome, conclude
from kmeans_core.choosing.grouping import Grouping
from kmeans_core.choosing.suggestion import Basis, Suggestion
from kmeans_lab.cli import main
from kmeans_lab.model import segments as sg
from kmeans_lab.model.release import RELEASE
from kmeans_lab.model.report.evidence import curves
from kmeans_lab.model.segments.findings.sensitivity import (
    Kind,
    near_repeats,
    sensitivity,
    sensitivity_headline,
    surviving_all,
)
from kmeans_lab.model.segments.findings.trust import trust
from kmeans_presets.tables import load_sample, read
from tests.model import Page
from tests.model.reading import Document, downloaded
from tests.model.segmenting import segmented
from tests.model.sending import upload
from tests.samples.columns import AGE, GROUPS, SHOPS, SKEWED, SPEND, text_of


def shapeless(random):
    """Many k are nearly as good here, and many starts end differently."""
    n = int(random.integers(60, 130))
    z = random.normal(size=n)
    columns = {f"flag {at}": random.permutation(np.arange(n) % 2) for at in range(2)}
    columns |= {f"rating {at}": (3 + z + random.normal(size=n)).round().clip(1, 5) for at in range(3)}
    columns |= {f"amount {at}": np.maximum(0, random.lognormal(3 + z / 2) - 5).round(2) for at in range(3)}
    return {name: np.where(random.random(n) < 0.03, "", own.astype(str)) for name, own in columns.items()}


@pytest.mark.parametrize("seed", range(6))
def test_the_order_of_rows_and_columns_changes_nothing(seed):
    random = np.random.default_rng(seed)
    columns, answers = shapeless(random), []
    for _ in range(3):
        rows, names = random.permutation(len(columns["flag 0"])), random.permutation(list(columns)).tolist()
        selection = sg.select(read(text_of({name: columns[name][rows] for name in names})), names if seed % 2 else None)
        found = sg.cluster(selection)
        labels = selection.by_row(found.run.labels)[rows.argsort()]
        answers.append((found.choice.suggested, found.choice.headline, labels))
    for suggested, headline, _ in answers:
        assert (suggested, headline) == answers[0][:2]
    assert all(km.adjusted_rand(answers[0][2], labels) == 1 for *_, labels in answers)


def test_explore_opens_on_the_segments_and_a_named_start_keeps_its_numbers():
    upload(page := Page("view=data"), text_of(shapeless(np.random.default_rng(0))).encode())
    page.send("change", "k=7")
    segments = page.session.lab.analysis().run
    page.send("change", "view=explore")
    assert page.session.lab.analysis().run.wcss == pytest.approx(segments.wcss)
    page.send("change", "start=5")
    analysis = page.session.lab.analysis()
    assert analysis.run.wcss == km.fit(analysis.space.points, 7).wcss[4]


def test_of_several_level_k_the_smallest_is_taken_and_they_are_named():
    verdict = km.choose_k(np.random.default_rng(3).normal(size=(80, 6)))
    curve, errors = verdict.rules["silhouette"].curve, verdict.rules["silhouette"].errors
    level = np.flatnonzero(curve >= np.nanmax(curve) - errors[np.nanargmax(curve)]) + 1
    assert len(level) > 1 and verdict.conclusion.level == tuple(level)
    assert f"cannot tell k = {', '.join(map(str, level))} apart" in verdict.why


def test_a_count_in_doubt_is_not_called_natural_groups():
    found = Grouping(2, also=3, hinted=3)
    concluded = conclude(found, Suggestion(2, Basis.GROUPS, (2,)), np.ones(8), k_max=8, examined=100)
    assert wording.headline(concluded).startswith("Probably") and wording.caveat(concluded).startswith("Probably")


def test_a_k_that_departs_from_the_verdict_says_why():
    found = Grouping(3, k_means_agrees=False)
    concluded = conclude(found, Suggestion(2, Basis.SILHOUETTE, (2,)), np.ones(8), k_max=8, examined=100)
    assert wording.why(concluded).endswith("The verdict’s 3 groups do not set k, because k-means does not find them.")


def test_the_curves_do_not_contradict_a_level_silhouette():
    verdict = km.choose_k(np.random.default_rng(3).normal(size=(80, 6)))
    peak = verdict.rules["silhouette"].pick
    k = next(each for each in verdict.conclusion.level if each != peak)
    assert f"as high at k = {k} as at its peak, k = {peak}" in json.dumps(curves(verdict, k))


def test_a_valley_that_k_means_misses_is_shown():
    random = np.random.default_rng(0)
    bands = np.column_stack([random.uniform(0, 30, 900), np.arange(900) % 2 * 9 + random.uniform(0, 6, 900)])
    verdict = km.choose_k(bands)
    assert verdict.conclusion.outcome is Outcome.OTHER_SHAPE and any(each.is_valley for each in verdict.borders)


def test_segments_that_only_another_k_changes_are_said_to_survive():
    found = segmented(
        read(
            text_of(
                dict(
                    zip(
                        "abc",
                        (9 * GROUPS + np.random.default_rng(0).normal(size=(3, len(GROUPS)))).round(2),
                        strict=True,
                    )
                )
            )
        ),
        3,
    )
    assert sensitivity_headline(found, sensitivity(found)).endswith("all the other choices, except another k")


def test_the_blobs_have_valleys_and_the_lattice_has_none():
    blobs, lattice = kmeans_presets.load("blobs"), kmeans_presets.load("lattice", 100)
    means = np.array([blobs.points[blobs.groups == group].mean(axis=0) for group in range(3)])
    borders = km.choose_k(blobs.points).borders
    assert len(borders) >= 2 and all(each.is_valley and each.fall > 0.9 for each in borders)
    assert all(np.abs(each.ends[:, None] - means).max(axis=2).min(axis=1).max() < 0.02 for each in borders)
    assert [each.is_valley for each in km.choose_k(lattice.points).borders] == [False] * 4
    for name, title in (("blobs", "A valley between every two"), ("lattice&n=100&k=4", "No valley between any two")):
        assert title in json.dumps(Page(f"view=choose&tab=valleys&set={name}").scene["valleys"])


def test_groups_that_overlap_heavily_are_counted_as_at_least_so_many():
    random = np.random.default_rng(0)
    centers = np.indices((5, 3)).reshape(2, -1).T * 4.0 + random.uniform(-0.9, 0.9, (15, 2))
    verdict = km.choose_k(centers.repeat(200, axis=0) + random.normal(size=(3000, 2)))
    assert verdict.headline.startswith(("At least", "More than")) and "natural groups:" not in verdict.caveat


def test_segments_that_run_into_others_are_not_called_natural_groups():
    values = np.random.default_rng(0).normal(size=(600, 12)) + 4.2 * np.eye(12)[np.arange(600) % 4]
    found = segmented(read(text_of({f"c{at}": own.round(2) for at, own in enumerate(values.T)})), 4)
    assert "Runs into others" in {each.apartness for each in trust(found)}
    assert sg.judge(found.selection).headline == "At least 4 groups"


TABLES = {
    "iris": lambda: load_sample("iris"),
    "penguins": lambda: load_sample("penguins"),
    "skewed": lambda: read(text_of({"age": AGE, "spend": SKEWED, "visits": SPEND})),
}


@pytest.mark.parametrize("name", TABLES)
def test_sensitivity_agrees_with_scikit_learn(name):
    found = segmented(TABLES[name](), 3)
    raw, points, names = found.selection.dataset.points, found.points, found.preparation.names
    trials = sensitivity(found)
    assert {each.choice.kind for each in trials} >= {Kind.NO_SCALE, Kind.WITHOUT_COLUMN, Kind.OTHER_K}
    assert (Kind.NO_LOGS in {each.choice.kind for each in trials}) == (name == "skewed")
    for trial in trials:
        other = {
            Kind.NO_LOGS: (raw - raw.mean(axis=0)) / raw.std(axis=0),
            Kind.NO_SCALE: raw,
            Kind.WITHOUT_COLUMN: points[:, [each != trial.choice.column for each in names]],
            Kind.OTHER_K: points,
        }[trial.choice.kind]
        theirs = KMeans(trial.choice.k, n_init=400, tol=0, random_state=0).fit(other).labels_
        assert trial.outcome.match == pytest.approx(adjusted_rand_score(found.labels, theirs), abs=0.02)


def test_a_segment_that_stands_alone_survives_and_near_copies_are_pointed_out():
    found = segmented(load_sample("iris"), 3)
    setosa = found.labels[0]
    assert all(setosa in each.survivors for each in sensitivity(found) if each.choice.k < 4)
    assert set(surviving_all(sensitivity(found))) <= {setosa}
    assert surviving_all([each for each in sensitivity(found) if each.choice.k < 4]) == [setosa]
    (sentence,) = near_repeats(found)
    assert sentence.lower().count("petal") == 2 and sentence.endswith("they count twice.")
    assert near_repeats(segmented(read(text_of({"age": AGE, "spend": SPEND})), 3)) == []


def test_a_click_opens_the_alternative_that_the_command_scores(tmp_path, capsys):
    (file := tmp_path / "shops.csv").write_bytes(SHOPS)
    main(["run", str(file), "--json", "--sensitivity", "--set-aside", "3"])
    scored = json.loads(capsys.readouterr().out)["sensitivity"]
    upload(page := Page("view=data&detail=trust"), SHOPS)
    page.send("change", "aside=3")

    def labels():
        analysis = page.session.lab.analysis()
        return analysis.space.selection.by_row(analysis.run.labels)

    def buttons(node):
        if isinstance(node, list):
            yield from [node] if node[0] == "button" else (each for child in node[2:] for each in buttons(child))

    before, opening = labels(), page.scene["link"]
    links = list(buttons(page.scene["sensitivity"][0]))
    assert [text for _, _, text in links] == [each["choice"] for each in scored] and len(links) == 7
    for (_, attributes, _), each in zip(links, scored, strict=True):
        page.send("change", attributes["value"])
        both = (before >= 0) & (labels() >= 0)
        assert km.adjusted_rand(before[both], labels()[both]) == pytest.approx(each["match"])
        page.send("open", opening)


def test_the_report_is_in_the_readers_order_and_its_command_repeats_it(tmp_path, monkeypatch, capsys):
    upload(page := Page("view=data"), SHOPS, "my shops.csv")
    page.send("change", "linear=3&categories=5&aside=4&k=4")
    text = Document(downloaded(page, "report")).text
    places = [text.rindex(each) for each in ("Why 4 segments", "How far to trust", "We clustered", "Appendix", "row 4")]
    assert places == sorted(places) and f"k-means lab {RELEASE}" in text and "greedy k-means++" in text
    monkeypatch.chdir(tmp_path)
    Path("my shops.csv").write_bytes(SHOPS)
    main([*shlex.split(text[text.index("kmeans-lab run") : text.rindex("Appendix")])[1:], "--json"])
    assert json.loads(capsys.readouterr().out)["wcss"] == pytest.approx(page.session.lab.analysis().run.wcss)


def test_the_page_the_command_and_the_report_make_one_statement(tmp_path, capsys):
    (file := tmp_path / "in.csv").write_text(text_of({"age": AGE, "spend": np.array(SPEND) * (GROUPS > 0)}))
    upload(page := Page("view=data"), file.read_bytes())
    statement = f"The verdict: {page.scene['advice.headline']}. {page.scene['advice.caveat']}"
    main(["run", str(file), "--json"])
    assert statement in " ".join(json.loads(capsys.readouterr().out)["notes"])
    assert statement in Document(downloaded(page, "report")).text


def test_a_table_has_no_scoreboard():
    assert Page("view=choose&set=table&table=iris&tab=scoreboard").session.lab.settings.tab == "rules"


def test_the_release_is_the_packages():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["version"] == RELEASE
