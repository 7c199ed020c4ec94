"""A real server and a real Chromium. Every test also checks that its page logged no error and called no other host."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import Visitor, launch_chromium
from tests.browser.serving import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(folder=tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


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
