"""The server, the static site and the single file: alone, and in another site's frame."""

import base64
import gzip
import io
import json
import random
import re
import shutil
import subprocess
import sys

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from kmeans_lab.cli import main
from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_lab.model.state.vocabulary import METHODS
from tests.browser import pictures
from tests.browser.driver import Visitor
from tests.browser.serving import ROOT
from tests.browser.tables import choose, exported, loaded
from tests.model import Page
from tests.samples.pictures import phone_photo
from tests.samples.tables import shoppers
from tests.samples.workbooks import old_excel, open_document

LINK = "set=ring&k=4&start=7&seeding=k-means++&kmax=4&step=6"
FIGURES = ("wcss", "standing", "iterations", "spread", "answers", "sizes", "finding", "sentence", "step", "step-wcss")
FIGURES += ("spread-title", "elbow-title")
HOST = """<!DOCTYPE html><html lang="en"><title>Course</title><link rel="icon" href="data:,">
<input autofocus><div style="height: 900px"></div>
<iframe src="{address}" sandbox="{sandbox}" width="750" height="450" style="border: 0"></iframe>
<div style="height: 2000px"></div>
<script>
heights = []
onmessage = ({{data}}) => data.subject === "lti.frameResize" && heights.push(data.height)
</script>"""
VISIBLE_CONTROLS = """() => [...document.querySelectorAll("button, input, select, summary, a")]
  .filter((each) => each.checkVisibility())
  .map((each) => each.dataset.setting ? `${each.dataset.setting}${each.type === "radio" ? `=${each.value}` : ""}`
    : each.ariaLabel ?? each.textContent.trim())"""


def figures(lab):
    return [lab.text(name) for name in FIGURES], lab.column("scatter", "points", "slot"), lab.spots("points").tolist()


@pytest.mark.parametrize("way", ["server", "site", "file"])
def test_a_sandboxed_frame_shows_the_same_figures_and_leaves_its_host_alone(
    way, visit, new_page, server, published, host
):
    direct = visit(f"{LINK}&embed=1")
    at_link, centers = figures(direct), direct.spots("centers")
    direct.control("slider", "Start").press("ArrowRight")
    after_change = figures(direct.settle())

    address = {"server": server.url, "site": f"{host}course/lab/", "file": f"{host}lab.html"}[way]
    sandbox = "allow-scripts" if way == "file" else "allow-scripts allow-same-origin"
    (published / "host.html").write_text(HOST.format(address=f"{address}?{LINK}&embed=1", sandbox=sandbox))
    page = new_page()
    page.goto(host.replace("127.0.0.1", "localhost") + "host.html")
    undisturbed = "[document.activeElement.tagName, scrollY, history.length]"
    history = page.evaluate("history.length")
    page.evaluate("scrollTo(0, 200)")  # a browser does not draw a frame that is wholly out of sight
    lab = Visitor(page.frames[1]).settle()
    assert figures(lab) == at_link and np.allclose(lab.spots("centers"), centers, atol=1e-3)
    assert page.evaluate(undisturbed) == ["INPUT", 200, history] and lab.overflow() == [0, 0]

    lab.control("slider", "Start").press("ArrowRight")
    assert figures(lab.settle()) == after_change and lab.link()["start"] == "8"
    assert figures(lab.click("Reset")) == at_link
    assert page.evaluate("history.length") == history and page.context.cookies() == []
    preview = lab.click("Share").page.wait_for_selector("#share-preview iframe")
    preview.scroll_into_view_if_needed()
    assert Visitor(preview.content_frame()).settle().text("wcss") == at_link[0][0]
    assert lab.click("Close").page.locator("#share").is_hidden()
    page.locator("iframe").hover()
    top = page.evaluate("scrollY")
    page.mouse.wheel(0, 100)
    page.wait_for_function(f"scrollY > {top}")

    page.wait_for_function("heights.at(-1) === 450")
    page.locator("iframe").evaluate("(frame) => frame.width = 360")
    page.wait_for_function("heights.at(-1) > 800")


def test_the_site_plays_recordings_first_and_then_runs_everything_in_the_browser(new_page, published, host):
    packages = gzip.decompress(next(published.glob("course/*/*/*packages*")).read_bytes())
    assert (b"model/protocol/session.pyc" in packages) == bool(shutil.which("node"))
    page, held, requests = new_page(), [], []
    page.context.route("**/*packages*", lambda route: held.append(route))
    lab = Visitor(page)
    page.goto(f"{host}course/lab/")
    page.wait_for_selector("[data-chart=scatter].drawn")
    assert lab.text("wcss") == Page().scene["readout.wcss"] and len(lab.spots("points")) == 90
    assert "Loading Python" in page.inner_text("#starting")
    for role, name, key, link in [
        ("slider", "Start", "ArrowRight", "start=2"),
        ("slider", "Number of clusters", "ArrowRight", "start=2&k=4"),
        ("slider", "Step", "Home", "start=2&k=4&step=0"),
        ("button", "Step forward", "Enter", "start=2&k=4&step=1"),
    ]:
        lab.control(role, name).press(key)
        live = Page(link).scene
        page.wait_for_function("(link) => kmeansLab.scene.link === link", arg=live["link"])
        assert (lab.text("wcss"), lab.text("sentence")) == (live["readout.wcss"], live["scatter.sentence"])
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    assert lab.settle().page.locator("#starting").is_hidden() and page.locator("[inert]").count() == 0
    page.wait_for_function("kmeansLab.scene['scatter/points/share'].base64")  # a busy Python answers bit by bit
    assert page.evaluate("kmeansLab.scene['scatter/points/share']") == live["scatter/points/share"]  # not recorded
    page.context.on("request", lambda request: request.url.startswith("http") and requests.append(request.url))

    # A message sent as soon as slow work is under way ends that work.
    page.evaluate("""() => {
      const input = (name, value) => {
        const element = Object.assign(document.getElementById(name), {value})
        element.dispatchEvent(new Event("input", {bubbles: true}))
      }
      const receive = kmeansLab.receive
      window.updates = []
      kmeansLab.receive = (json) => {
        receive(json)
        updates.push(JSON.parse(json))
        if (updates.at(-1)["setting.kmax"] === 20) input("n", 40)
      }
      input("n", 5000)
      input("kmax", 20)
    }""")
    page.wait_for_function("kmeansLab.scene['setting.n'] === 40")
    curves = lab.settle().page.evaluate("updates.map((each) => each['elbow/curve/wcss']).filter(Boolean)")
    assert [curve[0] for curve in curves if len(curve) == 20] == pytest.approx(
        Page("n=40").scene["elbow/curve/wcss"][:1]
    )

    for query in (f"set=moons&n=1000&k=2&beside={name}" for name in METHODS):
        assert lab.go(query).text("other-method") == Page(query).scene["method.text"]

    lab.go("").click("Reset").click("Choose k")
    assert lab.text("verdict") == "3 groups"

    lab.click("Your data")
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [("größe", "weight"), *((at % 2 * 50 + at / 10, at % 7) for at in range(40))]:
        workbook.active.append(row)
    workbook.save(saved)
    choose(lab, "sheet.xlsx", saved.getvalue())
    assert exported(loaded(lab, "40 rows, 2 columns"), "Labeled rows")[0][:2] == ["größe", "weight"]
    choose(lab, "sheet.xls", old_excel())
    loaded(lab, "2 rows, 5 columns")
    choose(lab, "sheet.ods", open_document())
    loaded(lab, "3 rows, 4 columns")
    choose(lab, "shop.csv", shoppers().replace(b"spend", "dépense à l'été".encode("cp1252")))
    assert "dépense à l'été" in exported(loaded(lab, "91 rows, 5 columns"), "Labeled rows")[0]

    lab.click("Lessons")
    lab.control("link", "Our own").click()
    expect(page.get_by_test_id("lesson-text")).to_have_text("The lab runs 24 starts.", timeout=60_000)
    assert [url for url in requests if not re.search("later-|coffee", url)] == []  # a lesson's cover is the photograph
    licenses = lab.click("Share").control("link", "Licenses and credits").get_attribute("href")
    assert "Mozilla Public License Version 2.0" in page.request.get(licenses).text()

    page.context.unroute("**/*packages*")
    page.evaluate("kmeansLab.whenKept()")
    loaded(lab.reload().click("Your data"), "91 rows, 5 columns")


def without_python(page, address):
    """Open the site with Python's download held back. Return the visitor, and a function that lets it go on."""
    held = []
    page.context.route("**/*packages*", lambda route: held.append(route))
    page.goto(address)

    def release():
        while not held:
            page.wait_for_timeout(50)
        held[0].continue_()

    return Visitor(page), release


def test_a_lesson_shows_and_takes_answers_before_python_is_ready(new_page, published, host):
    asked = {step.question.kind: (name, at + 1) for name, at, step in lesson_steps("practice", "wcss") if step.question}
    (name, number), (other, typed) = asked["choice"], asked["number"]
    page, live = new_page(), Page(f"lesson={name}&page={number}")
    page.add_init_script("localStorage.setItem('kmeans-lab:elsewhere/step', '[true, 0]')")
    lab, release = without_python(page, f"{host}course/lab/?lesson={name}&page={number}")
    page.locator(".choices button").first.click()
    live.send("answer", live.scene["quiz.choices"][0]["value"])
    expect(page.locator("#feedback b")).to_have_text(live.scene["feedback"][0]["verdict"])
    assert page.evaluate("kmeansLab.scene['lesson.text']") == live.scene["lesson.text"]

    lab.control("link", "All lessons").click()
    page.locator(f".contents [data-go^='lesson={other}&']").click()
    page.locator(f".pages [data-go='lesson={other}&page={typed}']").click()
    page.locator("#lesson-number").fill("7")
    page.keyboard.press("Enter")
    expect(page.locator("#starting")).to_contain_text("Your answer will be checked")
    release()
    for query in ("view=lessons", f"lesson={other}&page=1", f"lesson={other}&page={typed}"):
        live.send("change", query)
    live.send("answer", "7")
    page.wait_for_function("kmeansLab.scene.progress && kmeansLab.scene.feedback.length", timeout=60_000)
    assert lab.settle().page.evaluate("kmeansLab.scene.feedback") == live.scene["feedback"]
    stored = {key.removeprefix("kmeans-lab:"): text for key, text in page.evaluate("({...localStorage})").items()}
    assert stored.items() >= (live.scene["progress"] | {"elsewhere/step": "[true, 0]"}).items()


def test_the_first_visits_game_keeps_the_taps_made_before_python_is_ready(new_page, published, host):
    page, taps = new_page(), [(0.2, 0.4), (0.5, 0.6), (0.8, 0.4)]
    lab, release = without_python(page, f"{host}course/lab/")
    page.locator("#invitation").click()
    expect(page.get_by_test_id("finding")).to_have_text("Tap 3 places on the plot")
    page.wait_for_function("kmeansLab.isPainted()")
    for spot in taps:
        page.mouse.click(*lab.pixel(*spot))
    expect(page.locator("#starting")).to_contain_text("What you did will take effect")
    release()
    assert lab.settle().spots("centers") == pytest.approx(np.array(taps), abs=0.01)
    while not lab.text("finding").startswith("Done"):
        page.locator(".half-steps [aria-disabled=false]").click()
        lab.settle()
    page.locator(".after-run .primary").click()
    for spot in [(0.45, 0.75), (0.55, 0.75), (0.5, 0.3)]:
        lab.settle().click_at(*spot)
    expect(page.get_by_test_id("finding")).to_have_text("Stuck: it missed the 3 groups", timeout=30_000)


def lesson_steps(*names):
    return [(name, at, step) for name in names for at, step in enumerate(BUILT_IN.read(name).steps)]


def test_a_file_dropped_before_python_is_ready_is_acknowledged_and_k_still_works(new_page, published, host):
    page = new_page(allowed_errors=["ERR_FAILED"])
    page.context.route("**/*later-python_calamine*", lambda route: route.abort())
    lab, release = without_python(page, f"{host}course/lab/")
    page.wait_for_selector("[data-chart=scatter].drawn")
    drop = """(text) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.items.add(new File([text], "shop.csv"))
      document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}))
    }"""
    page.evaluate(drop, shoppers().decode())
    expect(page.locator("#starting")).to_contain_text("“shop.csv” will open")
    lab.control("slider", "Number of clusters").press("ArrowRight")
    expect(page.get_by_test_id("wcss")).to_have_text(Page("k=4").scene["readout.wcss"])
    lab.control("button", "Your data").click()
    expect(page.locator("#starting")).to_contain_text("What you did will take effect")
    release()
    loaded(lab, "91 rows, 5 columns")

    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [("a", "b"), *((at, at % 7) for at in range(40))]:
        workbook.active.append(row)
    workbook.save(saved)
    choose(lab, "sheet.xlsx", saved.getvalue())
    expect(page.locator("#starting")).to_contain_text("could not be downloaded", timeout=30_000)
    page.context.unroute("**/*later-python_calamine*")
    choose(lab.settle(), "sheet.xlsx", saved.getvalue())
    assert loaded(lab, "40 rows, 2 columns").page.locator("#starting").is_hidden()


def test_a_frame_starts_its_python_only_when_it_is_used(new_page, published, host):
    queries = ["k=4", "lesson=start", "set=ring&k=2", "set=moons&beside=density"]
    frames = [f'<iframe src="course/lab/?{each}&embed=1" width="750" height="450"></iframe>' for each in queries]
    frames.insert(3, '<div style="height: 3000px"></div>')
    (published / "frames.html").write_text('<link rel="icon" href="data:,">' + "".join(frames))
    page = new_page(size=(1600, 950))
    page.goto(f"{host}frames.html")
    first, lesson, _ = (Visitor(frame).settle() for frame in page.frames[1:4])
    assert first.text("wcss") == Page("k=4").scene["readout.wcss"] and lesson.text("lesson-text")
    assert page.workers == [] and first.page.locator("#starting").is_hidden()
    first.control("slider", "Start").press("ArrowRight")
    assert first.settle().text("wcss") == Page("k=4&start=2").scene["readout.wcss"] and len(page.workers) == 1
    with page.expect_worker():  # it has no recording, so it starts when it comes into sight
        page.locator("iframe").last.scroll_into_view_if_needed()


@pytest.mark.slow
def test_the_site_survives_what_github_pages_does_to_it(new_page, published, host):
    """The upload leaves out hidden files, Jekyll those with an underscore, and a project's site is at a sub-path."""
    workflow = (ROOT / "docs/deploy/pages.yml").read_text()
    assert re.findall(r"kmeans-lab site (\S+)", workflow) == re.findall(r"path: (\S+)", workflow) == ["_site"]
    shutil.copytree(published / "course" / "lab", published / "repository", ignore=shutil.ignore_patterns(".*", "_*"))
    assert Visitor(new_page()).open(f"{host}repository?k=5").text("wcss") == Page("k=5").scene["readout.wcss"]


@pytest.mark.slow
def test_the_site_repaints_pictures_and_fetches_its_own_only_when_asked(new_page, published, host):
    page, requests = new_page(), []
    page.context.on("request", lambda request: requests.append(request.url))
    lab = Visitor(page).open(f"{host}course/lab/")
    packages = gzip.decompress(next(published.glob("course/*/*/*packages*")).read_bytes())
    assert b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" not in packages and not any("coffee" in url for url in requests)
    assert lab.click("Pictures").text("error") == Page("view=picture").scene["cost.error"]
    assert any("coffee" in url for url in requests)
    assert pictures.saved(pictures.choose(lab, "IMG_1.jpg", phone_photo())).shape == (1264, 948, 3)


def test_the_site_says_why_it_cannot_start(new_page, published, host):
    page = new_page(allowed_errors=["404"])
    page.goto((published / "course" / "lab" / "index.html").as_uri())
    expect(page.locator("#starting")).to_contain_text("needs a web server")
    shutil.copytree(published / "course" / "lab", published / "part", ignore=shutil.ignore_patterns("*packages*"))
    page.goto(f"{host}part/")
    expect(page.locator("#starting")).to_contain_text("packages.zip.bin gave status 404", timeout=60_000)


def test_the_file_has_only_working_controls_and_never_stale_content(new_page, published):
    lab = Visitor(new_page(offline=True)).open(f"{(published / 'lab.html').as_uri()}?k=2&n=500&start=99&utm_source=x")
    assert [each["text"].split()[1] for each in lab.page.evaluate("kmeansLab.scene.notices")] == ["n=500", "start=99"]
    lab.page.get_by_role("button", name="Dismiss").first.click()
    assert lab.settle().unfold("Scenarios").unfold("Save").page.evaluate(VISIBLE_CONTROLS) == [
        *("Reset", "Share", "set=blobs", "set=ring", "k", "start", "seeding=random", "seeding=k-means++"),
        *("Scenarios", "Lucky start", "Unlucky start", "k-means++", "The ring", "Save", "Plot as PNG", "Plot as SVG"),
        *("Step back", "Play", "Step forward", "step"),
    ]
    assert lab.download("Plot as PNG").startswith(b"\x89PNG") and lab.violations() == []

    live, rng = Page("kmax=4&k=2"), random.Random(1)
    choices = {"set": ["blobs", "ring"], "seeding": ["random", "k-means++"], "k": range(1, 5), "start": range(1, 25)}
    for name in rng.choices([*choices, "step", "step"], k=40):
        value = str(rng.choice(choices.get(name, range(live.scene["step.last"] + 1))))
        lab.page.evaluate(
            """([name, value]) => {
              const inputs = [...document.querySelectorAll(`[data-setting=${name}]`)]
              const input = inputs.find((each) => each.value === value) ?? Object.assign(inputs[0], {value})
              input.dispatchEvent(new Event("input", {bubbles: true}))
            }""",
            [name, value],
        )
        shown = json.loads(lab.settle().page.evaluate("JSON.stringify(kmeansLab.scene)"))
        assert_same_scene(shown, live.send("change", f"{name}={value}"))
    assert lab.click("The ring").link()["set"] == "ring"
    assert lab.click("Reset").link().items() >= {"set": "blobs", "k": "2", "start": "1"}.items()


def test_the_file_shows_the_last_step_for_any_beyond_it(new_page, published):
    lab, live = (
        Visitor(new_page()).open(f"{(published / 'lab.html').as_uri()}?start=3&step=99"),
        Page("start=3&step=99"),
    )
    assert (lab.text("step"), lab.text("sentence")) == (live.scene["step.text"], live.scene["scatter.sentence"])
    assert lab.page.evaluate("kmeansLab.scene.notices") == live.scene["notices"] == []
    assert lab.go("step=02").text("step").startswith("Step 2 of")
    assert len(lab.go("step=-1").page.evaluate("kmeansLab.scene.notices")) == len(Page("step=-1").scene["notices"]) == 1


def assert_same_scene(shown, live):
    """Text is equal, and marks are within a pixel."""
    stepping = "step=" in live["link"]
    ignored = (
        "answered",
        "hidden",
        "busy.",
        "progress",
        "handles",
        "key.can_drag",
        "words.clusters",
        "history.",
        *(("scatter/points/share", "scatter/hover") * stepping),
    )
    for key, value in live.items():
        if key.startswith(ignored):
            continue
        if isinstance(value, dict) and "base64" in value:
            value = np.frombuffer(base64.b64decode(value["base64"]), value["dtype"]).tolist()
        if (
            key.startswith(("scatter/", "trace/"))
            and value
            and key.endswith(("x", "y", "s", "size", "share"))
            and "tooltips" not in key
        ):
            tolerance = 0.5 if key.endswith("size") else 0.01 if key.startswith("trace") else 0.001
            assert np.allclose(np.hstack(shown[key]), np.hstack(value), atol=tolerance, rtol=0), key
        else:
            assert shown[key] == value, key


def test_a_preview_with_scripts_off_says_first_what_to_do(new_page, published, host):
    (published / "preview.html").write_text(HOST.format(address="lab.html", sandbox="allow-same-origin"))
    page = new_page(allowed_errors=["frame is sandboxed"])
    page.goto(f"{host}preview.html")
    preview = page.frame_locator("iframe")
    assert "download the file" in preview.locator("body").inner_text()[:100] and preview.locator(".page").is_hidden()


def test_the_file_works_in_a_mkdocs_site(new_page, published, host):
    docs = published / "notes" / "docs"
    docs.mkdir(parents=True)
    shutil.copy(published / "lab.html", docs)
    (docs / "week3.md").write_text(
        '# Week 3\n\n<iframe src="../lab.html?k=2&amp;embed=1" width="100%" height="450"></iframe>'
    )
    (docs.parent / "mkdocs.yml").write_text("site_name: Notes\ntheme: {name: mkdocs, highlightjs: false}")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=docs.parent, check=True)
    page = new_page()
    page.goto(f"{host}notes/site/week3/")
    assert Visitor(page.frames[1]).settle().text("wcss") == Page("k=2").scene["readout.wcss"]


def test_a_file_keeps_its_table_in_the_list_and_invites_no_drag(new_page, tmp_path):
    (tmp_path / "shop.csv").write_bytes(shoppers())
    options = ["--table", str(tmp_path / "shop.csv"), "--sets", "outlier", "--kmax", "3", "--seedings", "random"]
    assert main(["export", str(tmp_path / "both.html"), *options]) == 0
    for query in ("", "?embed=1"):
        lab = Visitor(new_page(size=(750, 450))).open((tmp_path / "both.html").as_uri() + query)
        wcss = lab.text("wcss")
        assert lab.click("Outlier", role="radio").text("wcss") != wcss
        assert "drag" not in lab.page.inner_text("main").lower()
        assert lab.click("shop", role="radio").text("wcss") == wcss


def test_a_file_of_ones_own_table_opens_on_the_suggested_k(new_page, tmp_path, capsys):
    (tmp_path / "shop.csv").write_bytes(shoppers().replace(b"spend", b"</script><b>"))
    export = ["export", str(tmp_path / "shop.html"), "--table", str(tmp_path / "shop.csv"), "--kmax", "4"]
    assert main([*export, "--seedings", "greedy-k-means++"]) == 0
    assert "Left out as an identifier" in capsys.readouterr().out
    main(["run", str(tmp_path / "shop.csv"), "--json"])
    result = json.loads(capsys.readouterr().out)
    lab = Visitor(new_page()).open((tmp_path / "shop.html").as_uri())
    assert lab.link()["k"] == str(result["k"]) and lab.number("wcss") == pytest.approx(result["wcss"], rel=1e-4)
    assert lab.page.evaluate(VISIBLE_CONTROLS)[:4] == ["Reset", "Share", "k", "start"]
    expect(lab.click("Play").page.get_by_test_id("step")).to_contain_text("Step 1 of")
    assert lab.reload().page.evaluate("kmeansLab.scene.notices") == []
