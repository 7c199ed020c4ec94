import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeans_lab.model.state.drawing import DRAWING, Drawing
from kmeans_lab.model.state.extent import Extent
from kmeans_lab.model.state.links import read_changes, read_query, write_query
from kmeans_lab.model.state.normalization import changed, normalized
from kmeans_lab.model.state.settings import DEFAULTS, PARAMETERS
from kmeans_lab.model.visit.lab import Lab
from tests.model import Page
from tests.model.walking import CHOICES

# Links that people may have saved, with the WCSS and step that each must show for good.
SAVED = {
    "set=table&table=penguins&columns=3,4,5,6&known=1&axes=1,3&k=3&seeding=greedy-k-means%2B%2B&best=1&fix=1": (
        "378.28",
        "Step 23 of 23",
    ),
    "set=blobs&n=90&k=3&start=1&seeding=random": ("0.86304", "Step 10 of 10"),
    "set=lattice&n=100&k=4&start=17&seeding=k-means%2B%2B": ("4.0000", "Step 19 of 19"),
    (
        "set=households&n=300&sample=4&scale=0&k=5&kmax=12&start=3"
        "&seeding=greedy-k-means%2B%2B&beside=scaling&panel=answers"
    ): ("4,749,709,893", "Step 24 of 24"),
    (
        "set=outlier&n=90&outlier=0.4,0.7&k=2&start=1&seeding=random"
        "&centers=0.1,0.1,0.1,0.2&step=3&territories=0&trails=0&lines=1&tool=centers"
    ): ("0.45519", "Step 3 of 8"),
    "set=blobs&n=90&k=3&start=17&seeding=random&fix=1&step=7&embed=1&hide=k,elbow": ("0.86304", "Step 7 of 15"),
    ("set=drawn&n=90&k=2&start=1&seeding=random&unlabeled=1&points=4.gAAgAAicQicQgPogfQgu4gnEh9AiMoh1MhOIhtYhtY"): (
        "0.10625",
        "Step 4 of 4",
    ),
}


@pytest.mark.parametrize("link", SAVED)
def test_saved_links_open_whole(link):
    scene = Page(link).scene
    assert (scene["link"], scene["notices"]) == (link, [])
    step = scene["step.text"]
    assert (Page(link).send("change", "step=")["readout.wcss"], step) == SAVED[link]


@pytest.mark.parametrize(
    "bad",
    [
        "k=0",
        "k=21",
        "k=2.5",
        "k=²",
        "start=25",
        "n=29",
        "seeding=x",
        "centers=1",
        "centers=nan,1",
        "points=4.AA",
        "columns=0,1",
    ],
)
def test_a_bad_value_falls_back_alone(bad):
    read, problems = read_query(f"?set=ring&{bad}&lines=1&utm_source=mail")
    assert read == changed(DEFAULTS, set="ring", lines=True)
    assert [f"{problem.name}={problem.value}" for problem in problems] == [bad]


def test_a_problem_quotes_the_value_whatever_words_it_holds():
    (problem,) = read_query("k=3 in the link")[1]
    assert problem.error == "k=3 in the link: it must be a whole number from 1 to 20"
    assert problem.notice == "Ignored k=3 in the link in the link: it must be a whole number from 1 to 20."


def test_k_and_the_largest_k_give_way_to_each_other():
    wide = read_query("k=12")[0]
    assert (wide.k, wide.kmax) == (12, 12)
    assert read_query("kmax=5", wide)[0].k == 5


@pytest.mark.parametrize("unit", [1e-3, 1, 7e4, 1e12])
def test_500_drawn_points_travel_exactly_in_a_short_link(unit):
    points = np.random.default_rng(0).normal(size=(500, 2)) * unit
    drawing = Drawing.of(points, Extent.around(points))
    link = write_query(changed(DEFAULTS, set="drawn", points=drawing))
    np.testing.assert_array_equal(read_query(link)[0].points.points, drawing.points)
    np.testing.assert_allclose(drawing.points, points, atol=max(unit * 1e-3, 1e-4))
    assert len(link) < 3200


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    st.dictionaries(
        st.sampled_from(sorted(PARAMETERS)), st.text("0123,.-ex", max_size=4) | st.just("drawn"), max_size=4
    )
)
def test_any_link_opens_and_is_written_back_to_the_same_state(values):
    scene = Page("&".join(f"{name}={text}" for name, text in values.items())).scene
    assert all(notice["text"].startswith("Ignored") for notice in scene["notices"])
    assert Page(scene["link"]).scene["link"] == scene["link"]


def test_a_drawing_that_was_cut_short_is_refused():
    text = DRAWING.write(Drawing.of(np.ones((3, 2)), Extent((0, 0), (2, 2))))
    with pytest.raises(ValueError, match="cut short"):
        DRAWING.read(text[:-1])


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(
    st.lists(st.sampled_from([f"{name}={value}" for name, values in CHOICES.items() for value in values]), max_size=8)
)
def test_normalizing_again_changes_nothing(queries):
    tables, current = Lab().snapshot(), DEFAULTS
    for query in queries:
        current = normalized(current, read_changes(query)[0], tables)
        assert normalized(current, {}, tables) == current


def test_labels_that_count_upward_come_back_from_their_link():
    labels = tuple(range(1, 13))
    settings, notices = read_query(write_query(changed(DEFAULTS, labels=labels)))
    assert (settings.labels, notices) == (labels, [])
