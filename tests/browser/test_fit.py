"""Every view, panel and lesson step at four sizes, and in a frame: no text cut off or overlapping, no plot too low."""

from itertools import product

import pytest

from tests.browser.fitting import FONTS, SIZES, SWEEPS, open_in, problems, problems_at


@pytest.mark.slow
@pytest.mark.parametrize(("font", "sweep"), [*product(FONTS, ["views", "lessons"]), (FONTS[0], "frames")])
def test_everything_fits(font, sweep, new_page, server):
    lab, found = open_in(font, new_page, server, SWEEPS[sweep][0]), []
    for query in SWEEPS[sweep]:
        found += problems_at(lab, query, SIZES)
        if not query:
            lab.reload()  # without the invitation
    assert not found, "\n".join(found)


def test_the_sweep_notices_each_kind_of_fault(new_page, server):
    lab = open_in(FONTS[0], new_page, server)
    lab.page.add_style_tag(
        content="""#finding { width: 3rem; overflow: hidden; white-space: nowrap } .standing { margin-top: -1.2rem }
        [data-chart=spread] { max-height: 100px } [data-chart=elbow] { width: 150px } .sliders { width: 30rem }"""
    )
    found = "\n".join(problems(lab))
    for fault in ("groups” is cut off", "does better” lies on “Lower", "spread plot is 100 px", "“2” lies on “1”"):
        assert fault in found
    assert ".controls is too wide" in found


def test_a_tall_plot_comes_to_rest_at_every_width(new_page, server):
    """Wider tick labels narrow the frame, which widens the range, which may bring narrower labels."""
    lab = open_in(FONTS[0], new_page, server).go("set=stretched&k=3&start=3")
    lab.page.set_viewport_size({"width": 1366, "height": 1000})
    for width in range(240, 290, 4):
        lab.page.add_style_tag(content=f"[data-chart=scatter] {{ width: {width}px; height: 528px }}")
        assert problems(lab) == []
