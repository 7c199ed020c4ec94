"""A hall of 300 phones on two workers and a Redis server, on loopback. It takes about a minute and stops by itself.

The phones are websocket clients that send what a page would. Each has run its own random start up to the last
half-step. All then take that step and hand in at the same moment. After that, all vote on a lesson's question.
"""

import asyncio
import random
import time
from collections.abc import Iterator

from benchmarks.harness import Row
from tests.browser.broker import Broker
from tests.browser.serving import Server
from tests.publish.classroom import phone_at, place, presenter_at
from tests.publish.client import Client

PHONES = 300
ARRIVING_TOGETHER = 20
LONGEST_SECONDS = 170


def rows() -> Iterator[Row]:
    with Broker() as broker, Server("--workers", "2", "--broker", broker.url) as server:
        yield from asyncio.run(asyncio.wait_for(_round(server.url), LONGEST_SECONDS))
        yield Row("errors", server.log.count("Traceback"), "errors", under=0)


async def _round(url: str) -> list[Row]:
    presenter, door = await presenter_at(url), asyncio.Semaphore(ARRIVING_TOGETHER)

    async def arrive() -> Client:
        async with door:
            return await phone_at(url, presenter.scene["invite.code"])

    async def watch() -> float:
        await presenter.until(lambda scene: len(scene["board.dots"]) == PHONES)
        return time.perf_counter()

    watching, began = asyncio.create_task(watch()), time.perf_counter()
    phones = await asyncio.gather(*(arrive() for _ in range(PHONES)))
    joined = time.perf_counter()
    await asyncio.gather(*(_all_but_finish(phone, random.Random(seed)) for seed, phone in enumerate(phones)))
    ready = time.perf_counter()
    last_sent = max(await asyncio.gather(*map(_finish, phones)))
    handed_in, shown = time.perf_counter(), await watching
    return [
        Row(f"{PHONES} phones join", joined - began, "s"),
        Row("they place their centers and press Assign and Move, with no pause", ready - joined, "s"),
        Row(
            "they take the last step and hand in, all at once, until each has its receipt",
            handed_in - ready,
            "s",
            under=10,
        ),
        Row("from when the last entry is sent until the presenter has every dot", shown - last_sent, "s", under=1),
        *await _question(presenter, phones),
    ]


async def _question(presenter: Client, phones: list[Client]) -> list[Row]:
    async def follow(phone: Client) -> None:
        await phone.until(lambda scene: scene["phone.kind"] == "vote")
        await phone.ask("keep up", "")

    await presenter.ask("open", "lesson=lecture&page=2&present=1")
    began = time.perf_counter()
    await asyncio.gather(presenter.ask("announce", ""), *map(follow, phones))
    asked = time.perf_counter()
    await asyncio.gather(
        *(phone.ask("vote", "no", round=phone.scene["phone.round"]) for phone in phones),
        presenter.until(lambda scene: scene["board.count"] == f"{PHONES} votes"),
    )
    return [
        Row("a question reaches every phone", asked - began, "s"),
        Row("they vote, all at once, until the presenter has every vote", time.perf_counter() - asked, "s", under=10),
    ]


async def _all_but_finish(phone: Client, rng: random.Random) -> None:
    await place(phone, [(rng.random(), rng.random()) for _ in range(3)])
    while phone.scene["setting.step"] < phone.scene["step.last"] - 1:
        await phone.ask("advance", phone.scene["play.advance"])


async def _finish(phone: Client) -> float:
    """Return when the entry was sent, once the phone has its receipt."""
    await phone.ask("advance", phone.scene["play.advance"])
    sent = time.perf_counter()
    await phone.ask("keep up", "")
    await phone.until(lambda scene: scene["phone.is_counted"])
    return sent
