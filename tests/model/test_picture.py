import io
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

import kmeans_core as km
from kmeans_lab import lab
from kmeans_lab.model.state.links import read_query
from tests.model import Page, analysis_of
from tests.model.reading import notice, pixels_of
from tests.model.sending import upload, upload_picture
from tests.samples.pictures import noise


def palette_of(scene):
    return np.array([list(bytes.fromhex(swatch["color"][1:])) for swatch in scene["palette"]], float)


@pytest.mark.parametrize("k", [1, 5, 64])
def test_every_pixel_takes_its_nearest_color_and_the_figures_are_those_of_the_picture_shown(k):
    page = Page(f"view=picture&k={k}")
    scene, palette = page.scene, palette_of(page.scene)
    before, after = pixels_of(scene["original.url"]), pixels_of(scene["painting.url"])
    nearest = np.min([((before - color) ** 2).sum(axis=2) for color in palette], axis=0)
    assert len(palette) == k and np.array_equal(((after - before) ** 2).sum(axis=2), nearest)
    assert float(scene["cost.error"]) == pytest.approx(np.sqrt(((after - before) ** 2).mean()), rel=0.005)
    bits = np.ceil(np.log2(k)) * before.size / 3 + 24 * k
    assert scene["cost.saved"] == f"{1 - bits / (8 * before.size):.1%}"
    assert np.array_equal(pixels_of(page.send("save picture")["download"]["base64"]), after)


@pytest.mark.parametrize("seeding", km.SEEDINGS)
def test_a_start_is_the_one_of_that_number_among_the_engines_weighted_starts(seeding):
    analysis = analysis_of(f"view=picture&k=5&start=7&seeding={seeding}")
    assert np.allclose(analysis.run.centers, analysis.starts.run(6).centers)
    assert analysis.moments[-1].wcss == pytest.approx(analysis.run.wcss)


def test_a_step_moves_each_color_to_the_mean_of_the_pixels_that_took_it():
    page, image = Page("view=picture&k=3"), noise(20, 30)
    upload_picture(page, image)
    assigned, moved = (pixels_of(page.send("change", f"step={step}")["painting.url"]) for step in (2, 3))
    for color in np.unique(assigned.reshape(-1, 3), axis=0):
        took = (assigned == color).all(axis=2)
        assert np.abs(moved[took] - image[took].mean(axis=0)).max() <= 0.5
    page.send("change", "step=0")
    page.send("save picture")
    assert "no palette" in notice(page)


def test_k_goes_to_64_only_here_and_the_other_views_stay_as_they_were():
    assert "from 1 to 20" in read_query("k=21")[1][0].reason
    assert "from 1 to 64" in read_query("view=picture&k=65")[1][0].reason
    for query in ("set=ring&centers=0.1,0.1,0.9,0.9", "set=table&table=faithful", "partition=1&unlabeled=0&fix=1"):
        page = Page(query)
        link = page.scene["link"]
        page.send("change", "view=picture")
        assert page.send("change", "k=40")["link"].startswith("view=picture&k=40&start=1&seeding=")
        assert page.scene["painting.url"] == Page(page.scene["link"]).scene["painting.url"]
        assert page.send("change", "view=explore")["link"] == link


def test_from_python_k_is_that_of_the_view():
    component = lab(view="picture", k=40)
    component.k = 50
    assert component.result.centers.shape == (50, 3)
    component.view = "explore"
    assert (component.k, component.param.k.bounds) == (3, (1, 20))


@pytest.mark.parametrize("colors", [1, 3])
def test_a_picture_of_few_colors_loses_nothing(colors):
    page, image = Page("view=picture&k=9"), noise(1, colors).repeat(4, axis=0)
    scene = upload_picture(page, image)
    assert (scene["setting.k"], scene["k.max"], scene["cost.error"], scene["notices"]) == (colors, colors, "0", [])
    assert np.array_equal(pixels_of(scene["painting.url"]), image)


def test_a_visitors_picture_is_theirs_alone_and_outlasts_a_bad_file_and_a_lesson():
    page, coffee = Page(), Page("view=picture").scene["painting.url"]
    own = upload_picture(page, noise(9, 9))["painting.url"]
    other = Page(page.scene["link"]).scene
    assert "holiday" not in page.scene["link"] and "not in the link" in page.scene["link.lacks"]
    assert other["painting.url"] == coffee != own and "A link does not hold" in other["original.note"]
    for options in ({}, {"height": 5, "width": 5}):
        upload(page, b"short", "notes.txt", 2, kind="picture", options=options)
        assert "cannot open it as a picture" in notice(page) and page.scene["painting.url"] == own
    assert "153,600" in str(page.send("change", "lesson=pictures")["lesson.text"])
    assert page.send("change", "view=picture&k=6&picture=own")["painting.url"] == own
    assert page.send("remove picture")["painting.url"] == coffee
    assert page.send("undo")["painting.url"] == own


def test_the_figures_follow_the_step_on_show():
    page = Page("view=picture&k=4&seeding=k-means%2B%2B")
    upload_picture(page, image := noise(20, 30))
    finished = {key: page.scene[key] for key in ("cost.error", "cost.saved", "cost.iterations")}
    assert page.send("change", "step=0")["cost.error"] == "–"
    for step, iterations in ((2, "0"), (4, "0"), (5, "1"), (6, "1"), (7, "2")):
        scene = page.send("change", f"step={step}")
        error = np.sqrt(((pixels_of(scene["painting.url"]) - image) ** 2).mean())
        assert float(scene["cost.error"]) == pytest.approx(error, rel=0.002) and scene["cost.iterations"] == iterations
        assert (scene["cost.saved"] == finished["cost.saved"]) == (step > 2)
    scene = page.send("change", "step=500")
    assert {key: scene[key] for key in finished} == finished


def test_the_manuals_recipe_keeps_transparent_parts_white_and_16_bit_gray_gray():
    manual = (Path(__file__).parents[2] / "docs/library.md").read_text(encoding="utf-8")
    exec(
        re.search(r"^def as_rgb.*?\n\n", manual, re.M | re.S)[0],
        names := {"np": np, "Image": Image, "ImageOps": ImageOps},
    )

    def converted(pixels):
        Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
        return names["as_rgb"](file).tolist()

    assert converted(np.uint8([[[0, 0, 0, 0], [9, 8, 7, 255]]])) == [[[255, 255, 255], [9, 8, 7]]]
    assert converted(np.uint16([[0, 32896, 65535]])) == [[[0] * 3, [128] * 3, [255] * 3]]


def test_a_screen_reader_gets_the_languages_own_period_after_the_title():
    page = Page("view=picture&k=2&lang=zh")
    for key, scene in (("spoken.result", dict(page.scene)), ("spoken.step", page.send("change", "step=2"))):
        assert scene[key] == f"{scene['scatter.title']}。{scene['scatter.sentence']}"
