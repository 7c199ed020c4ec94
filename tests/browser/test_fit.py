"""Every view, panel and lesson step at four sizes, and in a frame: no text cut off or overlapping, no plot too low."""

from itertools import product
from pathlib import Path

import pytest

from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_lab.model.state import vocabulary as words
from tests.browser.driver import Visitor

SIZES = [(360, 640), (640, 360), (750, 450), (1366, 768)]
FONTS = ["DejaVu Sans", "Liberation Sans"]  # about the widest that a system has, and one as narrow as Arial
TABLE = "view=data&set=table&table=penguins"
VIEWS = [
    "",
    *(f"view={name}" for name in words.VIEWS if name != "explore"),
    *(f"panel={name}&start=17&step=4" for name in words.PANELS),
    *(f"beside={name}&set=households&k=2" for name in words.BESIDE if name != "none"),
    *(f"view=choose&tab={name}&set=ring" for name in list(words.TABS)[1:]),
    *(f"{TABLE}&detail={name}" for name in words.DETAILS),
    f"{TABLE}&k=20&kmax=20",
    "set=table&table=penguins",
    "set=households&scale=0&k=20&tool=centers",
    "set=drawn&points=1,4,1,3,0,4,5,1,6,2,4,0&k=2&partition=1&panel=numbers&step=3",
]
STEPS = [f"lesson={each.name}&page={page + 1}" for each in BUILT_IN.lessons for page in range(len(each.steps))]
ONE_OF_EACH_LAYOUT = {
    step.show: f"lesson={each.name}&page={page}" for each in BUILT_IN.lessons for page, step in enumerate(each.steps, 1)
}
FRAMES = [f"{query}&embed=1" for query in (*VIEWS, *ONE_OF_EACH_LAYOUT.values())]
SWEEPS = {"views": VIEWS, "lessons": STEPS, "frames": FRAMES}


def open_in(font, new_page, server, query=""):
    """The page's first choice is Inter, so that name is given to the font."""
    page = new_page(reduced_motion="reduce")
    page.add_init_script(path=Path(__file__).with_name("fit.js"))
    page.add_init_script(f"""for (const [name, weight] of [["{font}", "400"], ["{font} Bold", "600"]]) {{
      const face = new FontFace("Inter", `local("${{name}}")`, {{weight}})
      face.load().then(() => document.fonts.add(face), () => (window.lacksFont = true))
    }}""")
    lab = Visitor(page).open(f"{server.url}?{query}")
    assert not page.evaluate("window.lacksFont"), f"install the font {font}"
    return lab


def problems(lab, lowest_plot=180):
    return lab.page.wait_for_function("(lowest) => fitProblems(lowest)", arg=lowest_plot).json_value()


@pytest.mark.slow
@pytest.mark.parametrize(("font", "sweep"), [*product(FONTS, ["views", "lessons"]), (FONTS[0], "frames")])
def test_everything_fits(font, sweep, new_page, server):
    lab, sizes, found = open_in(font, new_page, server, SWEEPS[sweep][0]), SIZES.copy(), []
    for query in SWEEPS[sweep]:
        lab.go(query)
        sizes.reverse()  # begin at the size that the page has
        for width, height in sizes:
            lab.page.set_viewport_size({"width": width, "height": height})
            found += [f"?{query} at {width}×{height}: {problem}" for problem in problems(lab)]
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
