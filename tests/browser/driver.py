"""Works the page as a visitor does, and reads back what it shows."""

from urllib.parse import parse_qsl, urlsplit

import numpy as np
from axe_playwright_python.sync_playwright import Axe

from kmeans_lab.model.state.settings import PARAMETERS
from tests.browser.chromium import system_chromium

SETTLED = """() => window.kmeansLab?.isSettled() && kmeansLab.isPainted()
  && ![...document.querySelectorAll('[aria-busy=true], [data-chart]:not(.drawn)')].some((each) => each.offsetWidth)"""
ADDRESS_IS_CURRENT = """(settings) => kmeansLab.scene.link
  === location.search.slice(1).split("&").filter((pair) => settings.includes(pair.split("=")[0])).join("&")"""


def launch_chromium(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    return playwright.chromium.launch(executable_path=system_chromium(), args=quiet)


class Visitor:
    def __init__(self, page):
        self.page = page

    def open(self, url):
        self.page.goto(url)
        return self.settle()

    def change(self, query):
        """Change settings, as their controls would."""
        return self.go(query, "change")

    def go(self, query, action="open"):
        """Open another link in the same page, which is much quicker than loading it."""
        press = """([value, action]) => {
          const button = document.body.appendChild(Object.assign(document.createElement("button"), {value}))
          button.dataset.action = action
          button.click()
          button.remove()
        }"""
        self.page.evaluate(press, [query, action])
        return self.settle()

    def reload(self):
        """Open the address that the page has written."""
        self.link()
        self.page.reload()
        return self.settle()

    def settle(self):
        self.page.wait_for_function(SETTLED, timeout=60_000)
        return self

    def control(self, role, name):
        return self.page.get_by_role(role, name=name, exact=True)

    def click(self, name, role="button"):
        self.control(role, name).click()
        return self.settle()

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).click()
        return self

    def choose(self, name, option):
        self.control("combobox", name).select_option(label=option)
        return self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()
        return self

    def tab_to(self, locator):
        """Reach a control with the Tab key alone."""
        for _ in range(150):
            if locator.evaluate("(element) => element === document.activeElement"):
                return self
            self.page.keyboard.press("Tab")
        raise AssertionError(f"the keyboard never reaches {locator}")

    def text(self, test_id):
        return self.page.get_by_test_id(test_id).text_content().strip()

    def number(self, test_id):
        return float(self.text(test_id).replace(",", "").rstrip("%"))

    def link(self):
        self.page.wait_for_function(ADDRESS_IS_CURRENT, arg=[*PARAMETERS, "lang"])
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def column(self, chart, source, name):
        """What a Bokeh chart is drawing."""
        read = """([chart, source, name]) =>
          Array.from(kmeansLab.charts[chart].document.get_model_by_name(source).data[name])"""
        return self.page.evaluate(read, [chart, source, name])

    def spots(self, source, chart="scatter"):
        return np.column_stack([self.column(chart, source, "x"), self.column(chart, source, "y")])

    def pixel(self, x, y, chart="scatter"):
        """Where Bokeh's own scales put a position, in the window."""
        find = """([name, x, y]) => {
          const {element, view: {view}} = kmeansLab.charts[name]
          element.scrollIntoView({block: "nearest"})
          const {left, top} = element.getBoundingClientRect()
          return [left + view.frame.x_scale.compute(x), top + view.frame.y_scale.compute(y)]
        }"""
        return self.page.evaluate(find, [chart, float(x), float(y)])

    def click_at(self, x, y, chart="scatter"):
        self.page.mouse.click(*self.pixel(x, y, chart))
        return self.settle()

    def drag(self, start, end):
        start, end = self.pixel(*start), self.pixel(*end)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=8)
        self.page.mouse.up()
        return self.settle()

    def download(self, name):
        with self.page.expect_download() as started:
            self.control("button", name).click()
        return started.value.path().read_bytes()

    def violations(self):
        found = Axe().run(self.page, options={"resultTypes": ["violations"]}).response["violations"]
        return [(each["id"], [node["html"][:160] for node in each["nodes"]]) for each in found]

    def overflow(self):
        """By how many pixels the page is wider and taller than the window."""
        return self.page.evaluate(
            "[document.documentElement.scrollWidth - innerWidth, document.documentElement.scrollHeight - innerHeight]"
        )
