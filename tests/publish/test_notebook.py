import json
import os
import queue
import subprocess
import sys

import numpy as np
import pytest

import kmeans_core as km
import kmeans_lab
from kmeans_lab.model.wording import amount
from tests.browser.serving import SOURCE_PATH

POINTS = np.random.default_rng(0).normal(size=(60, 3))


def opened(component):
    """The scene that a new frame gets."""
    updates, scene = queue.Queue(), {}
    component.session._send = updates.put
    component._handle_msg(json.dumps([{"action": "open", "value": "", "id": 1}]))
    while not scene or any(share is not None for key, share in scene.items() if key.startswith("busy.")):
        scene |= json.loads(updates.get(timeout=60))
    return scene


def test_an_array_opens_with_its_settings_in_every_new_frame():
    component = kmeans_lab.lab(POINTS.tolist(), k=4, start=2, seeding="random", scale=False, hide=["save", "steer"])
    for scene in (opened(component), opened(component)):
        assert scene["readout.wcss"] == amount(km.fit(POINTS, 4, seeding="random").runs[1].wcss)
        assert scene["hidden"] == ["save", "steer"]


def test_a_data_frame_keeps_its_names_and_may_have_text_and_gaps():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(POINTS, columns=["a", 1, "c, d"]).assign(kind="text")
    frame.loc[5, "a"] = None
    data = kmeans_lab.lab(frame).session.lab.space.data
    assert data.columns == ("a", "1", "c, d") and np.array_equal(data.points, np.delete(POINTS, 5, axis=0))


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
