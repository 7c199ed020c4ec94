import json

import numpy as np
import pytest

import kmeans_core as km
from kmeans_core.racing import RACE_FROM
from kmeans_lab.cli import main
from tests.model import Page

POINTS = np.random.default_rng(0).random((RACE_FROM, 2)).round(4)


def as_text(points):
    return "a,b\n" + "\n".join(f"{a:.4f},{b:.4f}" for a, b in points.tolist())


def opened(query):
    page = Page()
    page.session.lab.hold(as_text(POINTS))
    page.send("open", f"view=data&set=table&k=3&{query}")
    return page


@pytest.mark.parametrize("plain", [False, True])
def test_the_page_and_the_command_agree(plain, tmp_path, capsys):
    (file := tmp_path / "large.csv").write_text(as_text(POINTS))
    main(["run", str(file), "-k", "3", "--json", *["--plain"] * plain])
    analysis = opened(f"prepare={int(not plain)}").session.lab.analysis()
    assert km.adjusted_rand(analysis.run.labels, json.loads(capsys.readouterr().out)["labels"]) == 1


def test_the_views_that_show_the_starts_run_each_to_its_end_on_every_row():
    page = opened("")
    space = page.session.lab.space
    assert space._full_key(("fit", 3, "greedy-k-means++", 24)) not in space.cache
    scene = page.send("change", "view=explore&kmax=3")
    assert scene["spread/starts/wcss"] == pytest.approx(km.fit(page.session.lab.space.points, 3).wcss, rel=1e-6)


def test_segments_come_when_no_swap_is_worth_a_try():
    page = Page()
    page.session.lab.hold(as_text(POINTS + np.arange(RACE_FROM)[:, None] % 3 * 9))
    page.send("open", "view=data&set=table&k=3")
    assert page.scene["notices"] == []
    analysis = page.session.lab.analysis()
    assert (analysis.swaps, analysis.run.sizes.min()) == ([], RACE_FROM // 3)
