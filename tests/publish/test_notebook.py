import json
import os
import queue
import subprocess
import sys

import numpy as np
import pandas
import panel as pn
import pytest
from bokeh.document import Document

import kmeans_core as km
import kmeans_lab
from kmeans_lab.model.state.settings import PARAMETERS
from kmeans_lab.model.wording import amount
from kmeans_presets import load
from tests.browser.serving import SOURCE_PATH
from tests.model import Page
from tests.model.reading import saved

POINTS = np.random.default_rng(0).normal(size=(60, 3))


def opened(component):
    """The scene that a new frame gets."""
    updates, scene = queue.Queue(), {}
    frame = component.__panel__()
    frame.session._send = updates.put
    frame.receive(json.dumps([{"action": "open", "value": "", "id": 1}]))
    while not scene or any(share is not None for key, share in scene.items() if key.startswith("busy.")):
        scene |= json.loads(updates.get(timeout=60))
    return scene


def test_an_array_opens_with_its_settings_in_every_new_frame():
    component = kmeans_lab.lab(POINTS.tolist(), k=4, start=2, seeding="random", scale=False, hide=["save", "steer"])
    for scene in (opened(component), opened(component)):
        assert scene["readout.wcss"] == amount(km.fit(POINTS, 4, seeding="random").runs[1].wcss)
        assert scene["hidden"] == ["save", "steer"]


def test_a_data_frame_keeps_its_names_and_may_have_text_and_gaps():
    frame = pandas.DataFrame(POINTS, columns=["a", 1, "c, d"]).assign(kind="text")
    frame.loc[5, "a"] = None
    data = kmeans_lab.lab(frame).__panel__().session.lab.space.data
    assert data.columns == ("a", "1", "c, d") and np.argwhere(data.points != POINTS).tolist() == [[5, 0]]


def test_a_frame_is_answered_in_the_document_that_jupyter_bokeh_makes_for_it():
    frame, shown_in, events = kmeans_lab.lab().__panel__(), Document(), []
    shown_in.add_root(frame.get_root(Document()))
    shown_in.on_change(lambda event: events.append(event))
    frame.receive("[]")
    assert [event.msg_data.data for event in events] == ["{}"]


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="ragged"):
        kmeans_lab.lab([[1, 2], [3]])
    with pytest.raises(ValueError, match="k=99"):
        kmeans_lab.lab(POINTS, k=99)
    with pytest.raises(TypeError, match="clusters"):
        kmeans_lab.lab(POINTS, clusters=3)


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, kmeans_lab; assert not {'numpy', 'panel', 'bokeh'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": SOURCE_PATH}, check=True)


def test_every_setting_is_a_documented_parameter():
    lab = kmeans_lab.lab()
    assert [name for name in PARAMETERS if not lab.param[name].doc] == []
    assert (lab.param.k.bounds, lab.param.start.bounds) == ((1, 20), (1, 24))


def test_the_result_follows_the_parameters_without_a_browser():
    lab, points, seen = kmeans_lab.lab(set="blobs", start=17), load("blobs").points, []
    lab.param.watch(lambda event: seen.append((lab.k, len(event.new.centers))), "result")
    slider = pn.widgets.IntSlider.from_param(lab.param.k)
    lab.k = 4
    lab.lines = True
    assert lab.result.wcss == km.fit(points, 4, seeding="random").runs[16].wcss and slider.value == 4
    slider.value = 12
    assert (seen, lab.kmax) == ([(4, 4), (12, 12)], 12)
    lab.param.update(centers=points[:2], set="blobs")
    assert (lab.k, slider.value, lab.result.wcss) == (2, 2, km.lloyd(points, points[:2]).wcss)
    assert kmeans_lab.lab().k == 3 and kmeans_lab.lab(set="drawn").result is None


def test_a_refused_value_leaves_the_lab_as_it_was():
    lab = kmeans_lab.lab(POINTS, k=2)
    for name, value in {"k": 21, "centers": POINTS[:2], "columns": ["nowhere"], "lesson": "none"}.items():
        before = lab.param.values()
        with pytest.raises(ValueError):
            setattr(lab, name, value)
        assert lab.param.values() == before


def test_a_lesson_opens_on_its_own_points():
    scene = opened(kmeans_lab.lab(lesson="shapes"))
    assert scene["lesson.on"] and scene["setting.set"] == Page("lesson=shapes").scene["setting.set"] != "blobs"


def test_centers_start_the_run_or_are_refused():
    flat = POINTS[:, :2]
    lab = kmeans_lab.lab(flat, centers=flat[:4], scale=False)
    assert opened(lab)["readout.wcss"] == amount(km.lloyd(flat, flat[:4]).wcss) == amount(lab.result.wcss)
    with pytest.raises(ValueError, match="two columns"):
        kmeans_lab.lab(POINTS, centers=flat[:4])


def test_where_the_lab_chooses_k_the_parameter_holds_its_choice():
    points = np.vstack([POINTS + 30 * corner for corner in (*np.eye(3), np.ones(3))])
    lab = kmeans_lab.lab(points)
    assert (lab.auto, lab.k, len(lab.result.centers)) == (True, 4, 4)
    lab.k = 3
    assert (lab.auto, len(lab.result.centers)) == (False, 3)


def test_columns_go_by_name_and_an_index_is_exported_but_not_clustered():
    frame = pandas.DataFrame(POINTS, columns=["a", "2", "c, d"], index=pandas.Index(np.arange(60.0) ** 1.5, name="at"))
    lab = kmeans_lab.lab(frame, k=2)
    assert lab.result.centers.shape == (2, 3)
    lab.columns = ["c, d", 1]
    assert lab.columns == (3, 1) and kmeans_lab.lab(frame, columns="c, d").columns == (3,)
    page = Page()
    page.session.lab = lab.__panel__().session.lab
    header, *rows = saved(page.send("export", "rows"))
    assert [float(row[header.index("at")]) for row in rows] == frame.index.tolist() and list(frame) == header[:3]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"columns": [0, 1]}, "no column 0. Columns are numbered from 1 to 4"),
        ({"columns": np.arange(2)}, "no column 0"),
        ({"columns": [1, 5]}, "no column 5"),
        ({"columns": ["a", "kind"]}, "“kind” holds no numbers"),
        ({"log": "kind"}, "“kind” holds no numbers"),
        ({"known": 5}, "no column 5"),
        ({"categories": [9]}, "no column 9"),
        ({"aside": [1, 61]}, "no row 61"),
    ],
)
def test_a_column_or_row_that_would_go_unused_is_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        kmeans_lab.lab(pandas.DataFrame(POINTS, columns=["a", "b", "c"]).assign(kind="text"), **settings)


def test_columns_need_a_table_and_can_be_cleared():
    with pytest.raises(ValueError, match="no table"):
        kmeans_lab.lab(columns=[1])
    lab = kmeans_lab.lab(POINTS, k=2, columns=[1, 2])
    assert lab.result.centers.shape == (2, 2)
    lab.columns = []
    assert lab.result.centers.shape == (2, 3)
