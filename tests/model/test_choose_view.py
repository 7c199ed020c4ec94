from collections import Counter

import pytest

import kmeans_core as km
from kmeans_lab.model.compute.comparisons import seeding_study
from kmeans_presets import CATALOG, load
from tests.model import Page
from tests.model.sending import drawn


def test_the_seeding_study_gives_the_figures_in_the_docs():
    cases = seeding_study(lambda share: None)
    assert Counter(case.outcome for case in cases) == {"win": 31, "tie": 61, "loss": 20}
    assert "83.7% with random, 32.7% with k-means++" in Page("view=choose&tab=study").scene["study.summary"]
    loss = next(case for case in cases if case.outcome == "loss")
    random, plus_plus = (
        km.fit(load(loss.set, loss.n).points, loss.k, seeding=name) for name in ("random", "k-means++")
    )
    assert (loss.random.best, loss.plus_plus.spread) == (random.best.wcss, plus_plus.spread)
    assert plus_plus.best.wcss > random.best.wcss


def test_the_scoreboard_marks_each_pick_against_the_truth():
    rows = dict(zip(CATALOG, Page("view=choose&tab=scoreboard").scene["scoreboard.rows"], strict=True))
    assert [(each["text"], each["mark"]) for each in rows["lattice"]["picks"][:2]] == [
        ("none", "right"),
        ("4", "wrong"),
    ]
    assert rows["ring"]["picks"][0] == {"text": "not round", "mark": "wrong", "spoken": "wrong"}


@pytest.mark.parametrize("points", [[0.5, 0.5], [0.1, 0.1, 0.2, 0.2, 0.9, 0.1], [0.1, 0.1] * 9 + [0.4, 0.4] * 9])
@pytest.mark.parametrize("k", [1, 3])
def test_undefined_curves_leave_the_rest_of_the_view(points, k):
    scene = Page(f"view=choose&k={k}&{drawn(points)}").scene
    assert scene["notices"] == []
    assert scene["verdict.headline"]
    assert ("undefined" in scene["silhouettes.title"]) == (k == 1 or len(points) < 8)


def test_the_page_says_where_a_rule_used_a_sample():
    scene = Page("view=choose&n=3000").scene
    assert "Sample of" in scene["rule-gap.asks"]
    assert scene["silhouettes.count"] == 3000


def test_a_table_without_groups_is_offered_its_suggested_k():
    page = Page()
    page.session.lab.hold("x,y\n" + "".join(f"{at // 10},{at % 10}\n" for at in range(100)))
    opened_on = page.send("change", "view=choose")["setting.k"]
    assert opened_on > 1 and page.scene["verdict.adopt"] == f"k={opened_on}"
    assert Page("view=choose&set=lattice").scene["verdict.adopt"] == "k=1"
