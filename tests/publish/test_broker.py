"""A class across two replicas, through a real Redis server."""

import pytest

from kmeans_lab.cli import main
from kmeans_lab.publish.server import classes
from tests.browser.broker import HAS_REDIS, Broker
from tests.browser.serving import Server
from tests.model.hall import GOOD_START, STUCK_START
from tests.publish.classroom import phone_at, place, presenter_at, run_and_hand_in
from tests.publish.client import complete


@pytest.mark.slow
@pytest.mark.skipif(not HAS_REDIS, reason="needs redis-server")
def test_a_class_spans_replicas_and_outlasts_its_broker():
    async def teach(broker, one, other):
        presenter = await presenter_at(one.url)
        early, late = [await phone_at(other.url, presenter.scene["invite.code"]) for _ in range(2)]
        await place(early, GOOD_START)
        await run_and_hand_in(early)
        await presenter.until(lambda scene: scene["board.dots"])
        broker.stop()
        await presenter.until(lambda scene: "cannot reach its broker" in scene["room.problem"])
        await place(late, STUCK_START)
        await run_and_hand_in(late)
        assert not late.scene["phone.is_counted"]
        with Broker(broker.port):
            await late.until(lambda scene: scene["phone.is_counted"])
            return (await presenter.until(lambda scene: len(scene["board.dots"]) > 1))["board.title"]

    with Broker() as broker, Server("--broker", broker.url) as one, Server("--broker", broker.url) as other:
        assert complete(teach(broker, one, other)) == "1 found the 3 groups;\n1 got stuck"
        assert "Traceback" not in one.log + other.log


def test_a_bad_address_is_refused_without_being_repeated(capsys):
    assert main(["serve", "--broker", "user:password@127.0.0.1"]) == 1
    assert capsys.readouterr().err == "kmeans-lab: --broker must be an address such as redis://HOST:6379.\n"


def test_a_missing_client_says_what_to_install(capsys, monkeypatch):
    monkeypatch.setattr(classes, "find_spec", lambda name: None)
    assert main(["serve", "--broker", "redis://127.0.0.1"]) == 1
    assert "[broker]" in capsys.readouterr().err


def test_several_workers_need_a_broker_and_one_does_not():
    assert [classes.hub_maker("", workers)().needs_broker for workers in (1, 2)] == [False, True]
