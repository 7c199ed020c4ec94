"""An edit changes the points that it touches, and nothing else."""

import numpy as np
import pytest

from tests.model import Page


@pytest.mark.parametrize("name", ["households", "customer_segments", "blobs"])
@pytest.mark.parametrize("scale", [0, 1])
def test_adding_a_point_keeps_the_others_their_units_and_the_scaling(name, scale):
    page = Page(f"set={name}&k=2&best=1&scale={scale}&tool=add")
    before = page.session.lab.space
    page.send("stroke", path=before.points[:1].tolist(), pixel=0.002)
    for lab in (page.session.lab, Page(page.scene["link"]).session.lab):
        expected = np.vstack([before.data.points, before.data.points[:1]])
        assert (np.abs(lab.space.data.points - expected) <= 1e-4 * np.abs(expected).max(axis=0)).all()
        assert lab.space.data.columns == before.data.columns
        assert (lab.space.scaled, lab.settings.best) == (bool(scale), True)


def test_a_standardized_drawing_can_begin_from_nothing():
    page = Page("set=drawn&scale=1&tool=add")
    for spot in ([0.5, 0.5], [0.04, 0.02], [0.3, -0.6]):
        page.send("stroke", path=[spot], pixel=0.002)
    assert page.session.lab.space.largest_k == 3
