"""The manual's Panel example, and the lab in a template, under `panel serve`."""

import pytest
from playwright.sync_api import expect

import kmeans_core as km
from kmeans_lab.model.state.vocabulary import DRAWN, SETS
from kmeans_lab.model.wording import amount
from kmeans_presets import load
from tests.browser.serving import ROOT, panel_serving

TITLE = """(wanted) => Bokeh.documents.some(
  (each) => [...each.all_models].some((model) => model.type === "Title" && model.text === wanted))"""

IN_TEMPLATE = """import panel as pn
import kmeans_lab

lab = kmeans_lab.lab(set="uneven", embed=True)
slider = pn.widgets.IntSlider.from_param(lab.param.k, end=8)
pn.template.BootstrapTemplate(title="Week 3", sidebar=[slider], main=[lab]).servable()"""


@pytest.fixture
def served(tmp_path):
    (tmp_path / "in_template.py").write_text(IN_TEMPLATE)
    with panel_serving(ROOT / "docs/examples/panel_app.py", tmp_path / "in_template.py") as running:
        yield running


def test_a_widget_drives_the_lab_and_the_lab_drives_a_widget_and_a_chart(new_page, served):
    page = new_page()
    page.set_default_timeout(60_000)
    page.goto(f"{served[0]}/panel_app")
    lab, widget = page.frame_locator("iframe[title='k-means lab']"), page.locator(".noUi-handle").first

    def all_show(k, name="uneven", start=1, seeding="random"):
        run = km.fit(load(name).points, k, seeding=seeding).runs[start - 1]
        lab.get_by_test_id("wcss").get_by_text(amount(run.wcss)).wait_for()
        page.wait_for_function(TITLE, arg=f"Cluster sizes: {sorted(run.sizes.tolist(), reverse=True)}")
        expect(widget).to_have_attribute("aria-valuenow", f"{k}.0")
        assert lab.get_by_role("slider", name="Number of clusters").input_value() == str(k)

    all_show(3)
    widget.press("ArrowRight")
    all_show(4)
    lab.get_by_role("slider", name="Number of clusters").fill("6")
    all_show(6)
    page.get_by_label("Point set").select_option(label=SETS["ring"])
    page.locator(".noUi-handle").last.press("ArrowRight")
    page.get_by_label("Seeding").select_option(label="k-means++")
    all_show(6, "ring", 2, "k-means++")
    page.get_by_label("Point set").select_option(label=SETS[DRAWN])
    page.wait_for_function(TITLE, arg="There are no points yet")


def test_the_lab_works_in_a_template_and_says_when_python_has_gone(new_page, served):
    address, server = served
    page = new_page(allowed_errors=["WebSocket", "not connected"])
    page.set_default_timeout(60_000)
    page.goto(f"{address}/in_template")
    lab, widget = page.frame_locator("iframe[title='k-means lab']"), page.locator(".noUi-handle")
    widget.press("ArrowRight")
    run = km.fit(load("uneven").points, 4, seeding="random").runs[0]
    lab.get_by_test_id("wcss").get_by_text(amount(run.wcss)).wait_for()
    expect(lab.locator("[data-chart=scatter].drawn")).to_be_in_viewport(ratio=0.99, timeout=60_000)
    lab.get_by_role("slider", name="Number of clusters").fill("6")
    page.locator(".noUi-handle[aria-valuenow='6.0']").wait_for()

    server.terminate()
    server.wait()
    lab.get_by_role("slider", name="Number of clusters").fill("2")
    lab.get_by_text("Python is not answering").wait_for()
