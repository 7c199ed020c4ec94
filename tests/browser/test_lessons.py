import re
from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kmeans_lab.model.lessons.course import BUILT_IN
from kmeans_lab.model.lessons.setups import set_up
from kmeans_lab.model.questions.facts import Facts
from kmeans_lab.model.questions.judging import is_right
from kmeans_lab.model.visit.lab import Lab
from tests.browser.driver import Visitor
from tests.browser.serving import Server

K, START = "#k", "#start"
CENTER_1, CENTER_2, CENTER_3 = (f".handle[value='{index}']" for index in range(3))
# How a learner with a keyboard does each task: a control and the keys to press on it, or a handle and where it goes.
TASKS = {
    "Too few is no better": [(K, "Home ArrowRight")],
    "Repeat until nothing changes": [("[data-setting=step]", "End")],
    "Find the best spot": [(CENTER_1, (0.52, 0.46))],
    "Lower is not always better": [(K, "End")],
    "Borders follow the centers": [(CENTER_1, (0.24, 0.28))],
    "Find a bad one": [(START, "ArrowRight " * 4)],
    "Set a trap": [(CENTER_3, (0.17, 0.28)), (CENTER_2, (0.7, 0.58))],
    "Put it to the test": [("[name=seeding]:checked", "ArrowDown")],
    "Ring: two groups": [(K, "ArrowRight " * 4)],
    "No rule is always right": [("[name=main-set]:checked", "ArrowRight ArrowRight")],
    "How far is too far?": [(".handle[value=outlier]", (0.45, 0.35))],
    "Follow the crowd": [("#radius", "PageUp " * 4)],
    "The weakest link": [("[name=linkage]:checked", "ArrowUp")],
    "Choose k": [(K, "ArrowLeft ArrowLeft")],
    "Watch a palette settle": [("[data-setting=step]", "End")],
    "Spend the bits well": [(K, "ArrowRight " * 9)],
    "A better start": [(START, "ArrowLeft")],
}
KEY_TOWARD = """(target) => {
  const isAhead = target.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_PRECEDING
  return target !== document.activeElement && (isAhead ? "Tab" : "Shift+Tab")
}"""


class Learner(Visitor):
    def use(self, selector, keys="Enter"):
        """Tab to a control, forward or back, and press keys on it."""
        target = self.page.locator(selector).element_handle()
        for _ in range(60):
            if not (key := target.evaluate(KEY_TOWARD)):
                return self.press(*keys.split())
            self.page.keyboard.press(key)
        raise AssertionError(f"the keyboard never reaches {selector} at {self.page.url}")

    def steer(self, selector, goal):
        """Move a handle by the position that it announces: long steps until it has passed the goal, then short ones."""

        def is_short(axis):
            place = re.search(r" at \((.+), (.+)\)\. Arrow", self.page.locator(selector).get_attribute("aria-label"))
            return float(place[axis + 1].replace("−", "-")) < goal[axis]

        self.use(selector, "")
        for modifier, (axis, ways) in product(("Shift+", ""), enumerate([("Left", "Right"), ("Down", "Up")])):
            side = is_short(axis)
            for _ in range(30):
                self.press(f"{modifier}Arrow{ways[side]}")
                if is_short(axis) != side:
                    break

    def hears(self):
        """What the live region holds."""
        return self.page.locator("#feedback[role=status]").inner_text()

    def answer(self, facts, rightly):
        question = facts.step.question
        if question.kind == "choice":
            place = [is_right(choice, facts) for choice in question.choices].index(rightly)
            self.use(f".choices button:nth-child({place + 1})")
        elif question.kind == "number":
            self.use("#lesson-number", "Control+a")
            self.page.keyboard.type(f"{facts.value(question.number) + (0 if rightly else 500):.3f}")
            self.press("Enter")
        else:
            for selector, how in TASKS[facts.step.title] if rightly else ():
                (self.use if isinstance(how, str) else self.steer)(selector, how)
            self.use(".reply [data-action=answer]")
        assert re.match(r"Right\.\s+\S" if rightly else r"Not quite\.\s+\S", self.hears()), self.page.url


@pytest.mark.slow
def test_every_lesson_can_be_finished_by_keyboard(visit):
    learner = Learner(visit("view=lessons").page)
    assert learner.violations() == []
    learner.use(".contents a[data-go^='lesson=unlabeled']")
    audited = set()
    for lesson in BUILT_IN.lessons:
        missed = set()
        for page, step in enumerate(lesson.steps, 1):
            assert learner.page.evaluate("document.activeElement.textContent").endswith(step.title)
            kind = step.question and step.question.kind
            if kind:
                facts = Facts(lesson, page, Lab().analysis().at(set_up(lesson, page)))
                if kind not in missed:
                    learner.answer(facts, rightly=False)
                    missed.add(kind)
                learner.answer(facts, rightly=True)
            assert learner.overflow()[0] == 0 and learner.page.evaluate("kmeansLab.scene.notices") == []
            if (look := (kind, learner.page.evaluate("kmeansLab.scene['setting.view']"))) not in audited:
                audited.add(look)
                assert learner.violations() == [], step.title
            learner.use("#lesson-next" if step is not BUILT_IN.lessons[-1].steps[-1] else ".lesson-top a")
    learner.reload()
    expect(learner.page.get_by_text("Done", exact=True)).to_have_count(sum(x.minutes > 0 for x in BUILT_IN.lessons))


def test_on_a_phone_the_plot_stays_in_view_and_a_reload_keeps_everything(visit):
    lab = visit("lesson=start&page=2", size=(360, 640), color_scheme="dark")
    lab.control("slider", "Start").fill("5")
    lab.settle().click("Check the lab")
    expect(lab.page.locator("#feedback")).to_be_in_viewport(ratio=0.95)
    expect(lab.page.locator("[data-chart=scatter]")).to_be_in_viewport(ratio=0.95)
    expect(lab.control("slider", "Number of clusters")).to_be_hidden()
    lab.reload()
    expect(lab.control("slider", "Start")).to_have_value("5")
    expect(lab.page.locator("#feedback")).to_contain_text("Right. Start 5")
    assert (lab.overflow()[0], lab.violations()) == (0, [])


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (750, 450)])
def test_a_small_window_keeps_a_readable_plot_and_the_curve_that_the_text_points_to(visit, size):
    lab = visit("lesson=wcss&page=4", size=size).click("Never rise")
    plot, curve = (lab.page.locator(f"[data-chart={name}]").bounding_box() for name in ("scatter", "trace"))
    assert plot["height"] >= 180 and curve["y"] >= plot["y"] + plot["height"] and curve["height"] > 15
    for name in ("#feedback", "[data-chart=scatter]", "[data-chart=trace]"):
        expect(lab.page.locator(name)).to_be_in_viewport(ratio=0.9)


def test_the_self_check_deals_new_numbers_and_a_reload_keeps_them(visit):
    learner = Learner(visit("lesson=self-check&page=3", size=(360, 640)).page)
    learner.use("[data-action=deal]")
    asked = learner.page.locator("#lesson-question").inner_text()
    first, second = map(int, re.findall(r"\((\d+),", asked))
    assert learner.page.evaluate("document.activeElement.id") == "lesson-step"
    learner.reload().page.fill("#lesson-number", str((first - second) ** 2 / 2))
    learner.click("Check")
    assert learner.hears().startswith("Right.") and learner.page.locator("#lesson-question").inner_text() == asked
    assert "variant" in learner.link() and learner.violations() == []


def test_a_decimal_comma_reaches_the_lab_as_typed(visit):
    lab = visit("lesson=self-check&page=3")
    lab.control("textbox", "Your answer").press_sequentially("18,0")
    expect(lab.click("Check").page.locator("#feedback")).to_contain_text("Right.")


def test_the_summary_prints_on_one_page(visit):
    lab = visit("lesson=summary")
    expect(lab.page.locator("math munderover")).to_be_visible()
    for paper in ("A4", "Letter"):
        pdf = lab.page.pdf(format=paper, margin=dict.fromkeys(("top", "right", "bottom", "left"), "15mm"))
        assert len(re.findall(rb"/Type /Page\b", pdf)) == 1


def test_an_instructors_lesson_stands_alone_without_storage_and_its_markup_is_text(new_page):
    page = new_page(size=(750, 450))
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})")
    with Server("--lessons", str(Path(__file__).parents[1] / "data/lessons")) as server:
        lab = Visitor(page).open(f"{server.url}?lesson=format-1&embed=1")
        assert "<script>alert(1)</script>" in lab.text("lesson-text")
        expect(page.locator(".lesson :is(img, script, .prose b, [style*=url], math [href])")).to_have_count(0)
        expect(lab.control("link", "All lessons")).to_be_hidden()
        lab.click("Go on", "link").click("No")
        assert lab.text("sizes") == "5 3"
        expect(page.locator("[data-chart=scatter]")).to_be_in_viewport(ratio=0.95)
        expect(lab.click("Next").control("link", "Step 2: Predict (done)")).to_be_visible()
        assert lab.overflow() == [0, 0]


def test_back_and_forward_walk_the_steps_and_the_views(visit):
    lab = visit("lesson=start")
    lab.click("Next").link()
    lab.click("Choose k").link()
    lab.click("Ring", "radio").link()
    heading = lab.page.locator("#lesson-step")
    for title in ("Find a bad one", "An easy problem"):
        lab.page.go_back()
        expect(heading).to_contain_text(title)
        lab.settle().link()
    lab.page.go_forward()
    expect(heading).to_contain_text("Find a bad one")
