"""A presenter and phones in real browsers."""

from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.broker import HAS_REDIS, Broker
from tests.browser.driver import Visitor
from tests.browser.serving import Server, eventually
from tests.model.hall import GOOD_START, STUCK_START

PROJECTOR, PHONE = (1024, 768), (360, 640)
OUTAGE = ("WebSocket", "websocket", "ERR_CONNECTION", "Failed to connect", "Lost websocket")
PATIENT = {"timeout": 60_000}


def invite(presenter):
    """Press the button, and return the link that the QR code holds."""
    presenter.click("Invite the class")
    return presenter.page.locator("#class-invitation svg").get_attribute("data-link")


def phone_at(new_page, link, **options):
    return Visitor(new_page(PHONE, has_touch=True, **options)).open(link)


def says(visitor, test_id, text):
    expect(visitor.page.get_by_test_id(test_id)).to_contain_text(text, **PATIENT)


def place(phone, centers):
    expect(phone.page.locator("#pad")).to_be_visible(**PATIENT)
    for center in centers:
        phone.settle().page.touchscreen.tap(*phone.pixel(*center))


def run_to_the_end(phone):
    while not phone.settle().page.evaluate("kmeansLab.scene['play.is_over']"):
        phone.page.locator(".half-steps [aria-disabled=false]").tap()


@contextmanager
def only_worker(server, number):
    """Pause the other of two workers, so that this one takes the new connections."""
    other = psutil.Process(server.process.pid).children()[1 - number]
    other.suspend()
    try:
        yield
    finally:
        other.resume()


@contextmanager
def two_workers(broker, port=0):
    with Server("--workers", "2", "--broker", broker.url, port=port) as server:
        eventually(lambda: len(psutil.Process(server.process.pid).children()) == 2)
        yield server
        assert "Traceback" not in server.log


def test_a_phone_joins_by_code_runs_its_centers_and_votes(visit, new_page, server):
    presenter = visit("set=blobs&present=1", size=PROJECTOR)
    invite(presenter)
    phone = phone_at(new_page, f"{server.url}join")
    phone.page.get_by_label("Class code").fill(presenter.text("class-code").lower())
    phone.control("button", "Join").click()
    says(presenter, "room-status", "1 phone has joined")
    assert presenter.violations() == []
    presenter.press("PageDown")

    place(phone, STUCK_START)
    run_to_the_end(phone)
    says(phone, "phone-status", "on the projector")
    says(presenter, "board-title", "1 got stuck")
    assert (phone.overflow(), phone.violations(), presenter.violations()) == ([0, 0], [], [])
    presenter.page.locator(".class-spread button").click()
    presenter.page.wait_for_function("kmeansLab.scene['step.at_last'] && kmeansLab.scene['board.dots'][0].is_current")
    assert presenter.settle().spots("centers").tolist() == phone.spots("centers").tolist()

    presenter.go("lesson=lecture&page=4&present=1")
    phone.control("button", "Yes").tap()
    says(presenter, "class-count", "1 vote")
    assert (presenter.page.locator(".class-votes p").count(), phone.violations()) == (0, [])
    presenter.click("Reveal")
    assert presenter.page.locator(".class-votes b").all_text_contents() == ["1", "0"]
    says(phone, "phone-status", "Voting has closed")
    presenter.press("PageDown")  # puts the tally away, for the chart that Reveal brought
    expect(presenter.page.locator("#slide [data-chart=spread]")).to_be_visible()

    presenter.go("lesson=lecture&page=1&present=1")
    phone.page.get_by_label("Your number").fill("4")
    phone.control("button", "Vote").tap()
    says(phone, "phone-status", "Your vote, 4, is counted")
    presenter.go("lesson=lecture&page=8&present=1")
    says(phone, "phone-status", "Vote before")
    expect(phone.page.get_by_label("Your number")).to_have_value("")
    presenter.unfold("Options").click("End the class")
    says(phone, "phone-status", "The class has ended")


def test_a_round_fits_a_phone_held_either_way_and_a_laptop(visit, new_page):
    phone = phone_at(new_page, invite(visit("present=1", size=PROJECTOR)))
    place(phone, GOOD_START)
    for width, height in (PHONE, (640, 360), (844, 340), (820, 1180), (1366, 768)):
        phone.page.set_viewport_size({"width": width, "height": height})
        plot = phone.settle().page.locator("[data-chart=scatter]").bounding_box()
        assert min(plot["width"], plot["height"]) > 250 and phone.overflow() == [0, 0], (width, height)
        expect(phone.page.locator(".half-steps")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
@pytest.mark.skipif(not HAS_REDIS, reason="needs redis-server")
def test_three_phones_finish_a_round_across_two_workers_and_a_restart(new_page):
    with Broker() as broker:
        with two_workers(broker) as server:
            with only_worker(server, 0):
                presenter = Visitor(new_page(PROJECTOR, allowed_errors=OUTAGE)).open(
                    f"{server.url}?set=blobs&present=1"
                )
                link = invite(presenter)
                presenter.press("Escape")
            with only_worker(server, 1):
                sleeper, halfway = (phone_at(new_page, link, allowed_errors=OUTAGE) for _ in range(2))
            place(sleeper, STUCK_START)
            run_to_the_end(sleeper)
            says(presenter, "board-title", "1 got stuck")
            sleeper.page.goto("about:blank")
            place(halfway, GOOD_START[:2])
            halfway.settle()
        for visitor in (halfway, presenter):
            expect(visitor.page.locator("#offline")).to_be_visible(**PATIENT)
        with two_workers(broker, server.port) as server:
            with only_worker(server, 0):
                for visitor in (halfway, presenter):
                    expect(visitor.page.locator("#offline")).to_be_hidden(**PATIENT)
            with only_worker(server, 1):
                late = phone_at(new_page, link)
            for phone, centers in ((halfway, GOOD_START[2:]), (late, GOOD_START)):
                place(phone, centers)
                run_to_the_end(phone)
            says(presenter, "board-title", "2 found the 3 groups; 1 got stuck")
            presenter.reload()
            sleeper.open(link)
            for phone in (sleeper, halfway, late):
                says(phone, "phone-status", "on the projector")
            says(presenter, "board-title", "2 found the 3 groups; 1 got stuck")
            assert presenter.page.locator(".class-spread button").count() == 3
            for visitor in (presenter, sleeper, halfway, late):
                visitor.page.close()


@pytest.mark.slow
def test_a_static_site_gives_each_phone_a_start_and_says_why(host, new_page):
    presenter = Visitor(new_page(PROJECTOR)).open(f"{host}/course/lab/?set=ring&k=2&present=1")
    expect(presenter.page.locator("#starting")).to_be_hidden(**PATIENT)
    link = invite(presenter)
    says(presenter, "invite-note", "no tally")
    page = new_page(PHONE)
    page.add_init_script("Math.random = () => 0.5")
    phone = Visitor(page).open(link)
    assert [phone.link()[name] for name in ("set", "k", "start")] == ["ring", "2", "13"]
    expect(page.locator("#own-start")).to_contain_text("Start 13 is on your phone")
