"""The lab on a table of any dimension."""

import base64

import numpy as np
import pytest

import kmeans_core as km
from kmeans_lab.model import segments
from kmeans_lab.model.compute.colors import BLANK_PIXEL
from kmeans_lab.model.state.vocabulary import LESSON_TABLE, PANELS, VIEWS
from kmeans_lab.screens.plot.snippets import python_snippet
from kmeans_presets import Dataset
from kmeans_presets.tables import SAMPLES, load_sample
from tests.model import Page
from tests.model.reading import saved


def blobs(n, d):
    random = np.random.default_rng(n + d)
    groups = np.arange(n) % 3
    return Dataset(random.normal(size=(n, d)) + 12 * groups[:, None], groups, tuple(f"c{at}" for at in range(d)))


def holding(source, query="set=table"):
    page = Page()
    page.session.lab.hold(source)
    page.send("open", query)
    return page


def unpacked(value):
    return np.frombuffer(base64.b64decode(value["base64"]), value["dtype"]).reshape(value["shape"])


@pytest.mark.parametrize(("n", "d"), [(1, 3), (90, 1), (90, 2), (90, 7), (5001, 1), (5001, 3)])
def test_every_view_draws_a_table(n, d):
    page = holding(blobs(n, d), "set=table&seeding=k-means++&kmax=4")
    assert page.scene["setting.k"] == min(n, 3)
    assert bool(page.scene["scatter/territories/xs"]) == (d <= 2)
    changes = [f"panel={name}" for name in PANELS] + ["beside=truth", "beside=scaling", "lines=1", "axes=3,1", "fix=1"]
    changes += ["scale=0", "tool=centers", "centers=0,0,1,1", *(f"step={step}" for step in range(9))]
    for change in [*changes, *(f"view={name}" for name in VIEWS)]:
        assert page.send("change", change)["notices"] == [], change


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_opens_from_its_link_on_the_commands_answer(name):
    link = Page(f"set=table&table={name}").scene["link"]
    page = Page(link)
    points = segments.select(load_sample(name)).points
    expected = segments.cluster(points).run
    assert page.scene["link"] == link
    assert km.adjusted_rand(page.session.lab.analysis().run.labels, expected.labels) == 1


def test_the_axes_show_any_two_columns_or_the_components():
    data = blobs(60, 4)
    page = holding(data, "set=table&scale=0")
    flat = km.principal_components(data.points).project(data.points)
    np.testing.assert_allclose(unpacked(page.scene["scatter/points/y"]), flat[:, 1])
    page.send("change", f"axes={page.scene['axes.y'][3]['value']}")
    page.send("change", f"axes={page.scene['axes.x'][4]['value']}")
    assert (page.scene["scatter/x_axis/axis_label"], page.scene["scatter/y_axis/axis_label"]) == ("c3", "c2")
    np.testing.assert_array_equal(unpacked(page.scene["scatter/points/x"]), data.points[:, 3])


def test_a_large_table_is_an_image_that_does_not_wait_for_a_replay():
    page = holding(blobs(6000, 2), "set=table&k=3&start=1&seeding=random&kmax=3")
    page.updates.clear()
    scene = page.send("change", "start=2")
    plotted = next(update for update in page.updates if update.get("busy.scatter", 0) is None or "start.text" in update)
    assert "step.text" not in plotted and len(scene["scatter/trails/xs"]) == 3

    analysis, image = page.session.lab.analysis(), unpacked(scene["scatter/image/slots"][0])
    x, y, width, height = (scene[f"scatter/image/{name}"][0] for name in ("x", "y", "width", "height"))
    across, up = ((analysis.space.points - [x, y]) / [width, height] * image.shape[::-1]).astype(int).T
    assert (image[up, across] == analysis.slots[analysis.run.labels]).mean() > 0.98
    assert (image != BLANK_PIXEL).sum() == len(set(zip(across, up, strict=True)))
    assert scene["scatter/points/x"]["shape"] == [0]


def test_no_tool_puts_a_tables_values_in_the_link():
    page = holding(blobs(90, 2), "set=table&k=3&start=1&seeding=random")
    link = page.scene["link"]
    for tool in ("add", "brush", "move", "erase"):
        page.send("change", f"tool={tool}")
        assert page.send("stroke", path=[[0, 0], [1, 1]], pixel=1)["link"] == link
    page.send("change", "tool=centers")
    assert page.send("stroke", path=[[0, 0]], pixel=0.01)["link"] == f"{link}&tool=centers"
    assert page.scene["start.text"] == "yours"


def test_a_link_without_its_table_says_so():
    scene = Page("set=table&columns=2,3&centers=1,2,3,4&step=3").scene
    assert scene["no_points"] and "does not hold an uploaded table" in scene["scatter.sentence"]


def test_a_lessons_table_and_a_reset_leave_the_visitors_own():
    page = holding(blobs(90, 3))
    page.send("show")
    assert page.send("change", "set=table")["setting.n"] == 90
    page.session.lab.hold(b"a,b\n1,2\n3,5\n9,9\n", "Lent", LESSON_TABLE)
    assert page.send("change", "table=own")["setting.n"] == 90


def test_column_names_stay_text(tmp_path, monkeypatch, capsys):
    names = ("$$x$$ \\(y\\)", '=1+1,"@x"#', "cluster")
    page = holding(Dataset(blobs(400, 3).points, None, names), "set=table&axes=1,2")
    label = page.scene["scatter/x_axis/axis_label"]
    assert "$$" not in label and "\\(" not in label and label.replace("\N{WORD JOINER}", "").startswith(names[0])
    assert all(value.startswith(("@value_", "@share")) for _, value in page.scene["scatter/hover/tooltips"])
    assert saved(page.send("csv"))[0] == [names[0], f"'{names[1]}", "cluster", "cluster (2)"]

    monkeypatch.chdir(tmp_path)
    (tmp_path / page.scene["download"]["name"]).write_bytes(base64.b64decode(page.scene["download"]["base64"]))
    analysis = page.session.lab.analysis()
    exec(python_snippet(analysis), {})
    assert float(capsys.readouterr().out) == pytest.approx(analysis.run.wcss)
