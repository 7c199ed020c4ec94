"""The links that cover every layout, and what does not fit in them. fit.js does the looking."""

from pathlib import Path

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


def problems_at(lab, query, sizes, lowest_plot=180):
    """Opens the link, and returns each problem with where it is."""
    lab.go(query)
    found = []
    for width, height in sizes[::-1] if lab.page.viewport_size["width"] == sizes[-1][0] else sizes:  # one resize fewer
        lab.page.set_viewport_size({"width": width, "height": height})
        found += [f"?{query} at {width}×{height}: {problem}" for problem in problems(lab, lowest_plot)]
    return found
