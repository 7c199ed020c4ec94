"""A real server and a real Chromium. Every test also checks that its page logged no error and called no other host."""

import fcntl
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from kmeans_lab.cli import main
from tests.browser.driver import Visitor, launch_chromium
from tests.browser.serving import Server
from tests.publish.hosting import file_host

OWN_LESSON = """format = 1
title = "Our own"
about = "A lesson of this course."
minutes = 1

[[step]]
title = "Count"
lab = "set=ring&k=2"
text = "The lab runs **{starts}** starts."
"""


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(folder=tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def published(tmp_path_factory, worker_id):
    """A folder with the site in course/lab/ and a small single file, lab.html. All of pytest's workers share it."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    folder, lessons = shared / "www", shared / "own-lessons"
    with (shared / "www.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "lab.html").exists():
            lessons.mkdir(exist_ok=True)
            (lessons / "ours.toml").write_text(OWN_LESSON)
            assert main(["site", str(folder / "course" / "lab"), "--lessons", str(lessons)]) == 0
            small = ["--sets", "blobs,ring", "--seedings", "random,k-means++", "--kmax", "4"]
            assert main(["export", str(folder / "lab.html"), *small]) == 0
    return folder


@pytest.fixture(scope="session")
def host(published):
    """The address of a file host that serves the `published` folder."""
    with file_host(published) as address:
        yield address


@pytest.fixture
def new_page(browser):
    """Makes pages, each in a browser profile of its own; takes Playwright's context options."""
    contexts, problems = [], []

    def make(size=(1366, 768), allowed_errors=(), **options):
        def on_console(message):
            if message.type == "error" and not any(text in message.text for text in allowed_errors):
                problems.append(message.text)

        def on_request(request):
            address = urlsplit(request.url)
            if address.scheme in ("http", "https") and address.hostname not in ("127.0.0.1", "localhost"):
                problems.append(f"a request left the host: {request.url}")

        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        page = contexts[-1].new_page()
        page.on("console", on_console)
        page.on("request", on_request)
        page.on("pageerror", lambda error: problems.append(error.stack))
        return page

    yield make
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def visit(new_page, server):
    """Opens the served lab at a query, and waits until it is drawn."""
    logged = len(server.log)
    yield lambda query="", **options: Visitor(new_page(**options)).open(f"{server.url}?{query}")
    assert "Traceback" not in server.log[logged:]
