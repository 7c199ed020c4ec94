"""The SCORM package, in a course site whose runtime is scorm-again and whose server is a dictionary."""

import json
import shutil
import zipfile
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from kmeans_lab.cli import main
from tests.browser.conftest import OWN_LESSON
from tests.browser.driver import Visitor
from tests.browser.npm import npm_package
from tests.publish.hosting import file_host

slow = pytest.mark.slow

# The activity is two frames below the API. A commit is a request that the page waits for, as in Moodle.
PLAYER = """<!DOCTYPE html><html lang="en"><title>Course</title><link rel="icon" href="data:,">
<body style="margin: 0"><script src="scorm12.js"></script><script src="student.js"></script>
<script>
API = new Scorm12API({lmsCommitUrl: "commit", dataCommitFormat: "flattened", autocommit: false, logLevel: 5})
API.loadFromFlattenedJSON(student)
refused = []
const set = API.LMSSetValue.bind(API)
API.LMSSetValue = (name, value) => {
  const answer = set(name, value)
  if (answer !== "true") refused.push([name, value])
  return answer
}
</script>
<iframe style="border: 0; display: block; width: 100%; height: 100vh" srcdoc="<body style='margin: 0'>
<iframe src='course/index.html?attempt=1' style='border: 0; display: block; width: 100%; height: 100vh'></iframe>">
</iframe>"""
KEPT = ("suspend_data", "core.lesson_location", "core.lesson_status", "core.score.raw")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scorm")
    (folder / "lessons").mkdir()
    (folder / "lessons" / "ours.toml").write_text(OWN_LESSON + '[[step]]\ntitle = "End"\ntext = "That is all."')
    options = ["--only", "Ours.toml, start", "--lessons", str(folder / "lessons")]
    assert main(["scorm", str(folder / "course.zip"), *options]) == 0
    return folder / "course.zip"


@pytest.fixture(scope="module")
def address(package):
    folder = package.parent / "www"
    shutil.unpack_archive(package, folder / "course")
    shutil.copy(npm_package("scorm-again") / "dist" / "scorm12.js", folder)
    (folder / "player.html").write_text(PLAYER)
    with file_host(folder) as host:
        yield host


class Student:
    """One student's data in the course site. Like Moodle's, it hears of a value only when that has changed."""

    def __init__(self, name, address):
        self.name, self.address, self.stored, self.is_online = name, address, {}, True

    def launch(self, page):
        known = {f"cmi.{name}": self.stored[f"cmi.{name}"] for name in KEPT if f"cmi.{name}" in self.stored}
        self._sent, self.page = dict(known), page
        script = f"student = {json.dumps(known | {'cmi.core.student_id': self.name})}"
        page.unroute_all()
        page.route("**/student.js", lambda route: route.fulfill(body=script, content_type="text/javascript"))
        page.route("**/commit*", self._commit)
        page.goto(f"{self.address}player.html")
        self.lab = Visitor(page.frames[2])
        self.lab.page.wait_for_function("window.kmeansLab?.scene['course.report']", timeout=90_000)
        return self.lab.settle()

    def _commit(self, route):
        values = json.loads(route.request.post_data)
        assert len(values["cmi.suspend_data"]) <= 4096
        if self.is_online:
            self.stored |= {name: value for name, value in values.items() if value != self._sent.get(name)}
        self._sent = values
        route.fulfill(json={"result": self.is_online, "errorCode": 0 if self.is_online else 101})

    def has(self, status, score):
        """Wait until the course site's server has this mark."""
        for _ in range(200):
            mark = self.stored.get("cmi.core.lesson_status"), self.stored.get("cmi.core.score.raw")
            if mark == (status, str(score)):
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"the course site has {mark}")

    def leave(self):
        self.page.evaluate("document.querySelector('iframe').src = document.querySelector('iframe').srcdoc = ''")
        self.page.wait_for_function("API.isTerminated()")
        assert self.page.evaluate("refused") == []


def follow(lab, title):
    return lab.click(title, role="link")


def choose(lab, words):
    lab.page.locator(".choices button", has_text=words).click()
    return lab.settle()


def go_on(lab):
    lab.page.locator("#lesson-next").click()
    return lab.settle()


@slow
def test_the_manifest_names_every_file_and_one_activity(package):
    with zipfile.ZipFile(package) as opened:
        names, root = opened.namelist(), ElementTree.fromstring(opened.read("imsmanifest.xml"))
    assert root.tag == "{http://www.imsproject.org/xsd/imscp_rootv1p1p2}manifest"
    assert root.findtext("{*}metadata/{*}schemaversion") == "1.2"
    [course], [item], [resource] = (root.findall(f".//{{*}}{tag}") for tag in ("organization", "item", "resource"))
    assert root.find("{*}organizations").get("default") == course.get("identifier")
    assert item.get("identifierref") == resource.get("identifier") and resource.get("href") in names
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert sorted(["imsmanifest.xml", *(file.get("href") for file in resource)]) == sorted(names)


@slow
def test_a_student_does_half_resumes_in_a_fresh_browser_and_finishes(new_page, address):
    student = Student("ada", address)
    lab = student.launch(new_page())
    student.has("incomplete", 0)
    assert lab.page.locator(".contents li a").all_inner_texts() == ["Our own", "The start decides"]
    go_on(go_on(follow(lab, "Our own")))
    go_on(choose(lab, "Most will"))
    for _ in range(4):
        lab.control("slider", "Start").press("ArrowRight")
    go_on(lab.settle().click("Check the lab"))
    choose(lab, "It ran out of iterations")
    student.has("incomplete", 40)
    student.leave()
    assert student.stored["cmi.core.exit"] == "suspend"

    lab = student.launch(new_page())
    assert lab.link() == {"lesson": "start", "page": "3", "attempt": "1"}
    expect(lab.page.locator("#feedback")).to_contain_text("Not quite.")
    go_on(choose(lab, "A center only responds"))
    go_on(lab.click("Check the lab").click("Show me"))
    lab.page.locator("#lesson-number").fill("24")
    lab.click("Check")
    student.has("incomplete", 80)  # being shown a solution is not solving
    lab.click("Back").click("Check the lab").click("Show me").click("Check the lab")
    student.has("completed", 100)
    assert student.page.evaluate("[API.cmi.core.lesson_status, API.cmi.core.score.raw]") == ["completed", "100"]
    assert go_on(lab).text("score") == "You have solved 5 of 5 questions, 3 at the first try."
    assert follow(lab, "All lessons").text("course-score") == "Questions solved: 5 of 5 (100%)."

    follow(follow(lab, "The start decides"), "Step 5: How many answers are there? (done)").click("Start over")
    student.leave()
    student.launch(student.page)
    student.leave()
    assert student.page.evaluate("[API.cmi.core.lesson_status, API.cmi.core.score.raw]") == ["completed", "100"]


@slow
def test_failed_commits_lose_nothing_and_students_at_one_browser_share_nothing(new_page, address):
    page, ada, ben = new_page(), Student("ada", address), Student("ben", address)
    lab = follow(ada.launch(page), "The start decides")
    ada.has("incomplete", 0)
    ada.is_online = False
    warning = choose(lab, "Most will").page.locator("#unsaved")
    expect(warning).to_contain_text("has not saved")
    expect(warning).to_be_visible()
    ada.is_online = True
    ada.has("incomplete", 20)
    expect(warning).to_be_hidden()

    ada.is_online = False
    choose(go_on(go_on(lab)), "A center only responds")
    expect(warning).to_be_visible()
    ada.leave()

    assert ben.launch(page).text("course-score") == "Questions solved: 0 of 5 (0%)."
    ben.has("incomplete", 0)
    ben.leave()

    ada.is_online = True
    expect(ada.launch(page).page.locator("#feedback")).to_contain_text("Right.")
    ada.has("incomplete", 40)
    assert page.evaluate("Object.keys(localStorage)") == []


@slow
def test_outside_a_course_site_the_lab_works_and_says_that_nothing_is_saved(new_page, address):
    lab = Visitor(new_page()).open(f"{address}course/index.html?lesson=start")
    expect(choose(lab, "Most will").page.locator("#feedback")).to_contain_text("Right.")
    expect(lab.page.get_by_role("alert").filter(has_text="not being saved")).to_be_visible()
    assert lab.page.evaluate("Object.keys(localStorage)") == [] and lab.violations() == []
    expect(lab.click("Dismiss").page.locator("#unsaved")).to_be_hidden()
    assert lab.click("Share").page.locator("iframe").count() == 0  # a preview would be a second activity


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["course.html"], "name a .zip file"),
        (["absent/course.zip"], "in a folder that exists"),
        (["course.zip", "--only", "start,strat"], "no lesson “strat”. The lessons are unlabeled, "),
        (["course.zip", "--only", " ,"], "name at least one lesson"),
        (["course.zip", "--lessons", "absent"], "is not a folder"),
    ],
)
def test_a_mistaken_command_is_refused_and_writes_nothing(words, reason, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["scorm", *words]) == 1
    assert reason in capsys.readouterr().err and list(tmp_path.iterdir()) == []
