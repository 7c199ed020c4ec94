"""A class does the same thing at once, on one worker. The visitors are websocket clients on loopback."""

import asyncio
import io
import statistics
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, closing
from importlib.resources import files
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import psutil
from PIL import Image

from benchmarks.harness import Row
from tests.browser.serving import Server
from tests.publish.client import Client

CLASS = 60
SCOREBOARD = "view=choose&tab=scoreboard"
HEAVY = [f"view=choose&n=5000&kmax=12&sample={2 + visitor}" for visitor in range(CLASS)]
PAUSE = 0.2  # seconds between the light visitor's changes
STATED_MB = 2000
ARRIVALS = 2000
TIMEOUT = 20  # seconds, as for a page's attempt to connect


class Burst(NamedTuple):
    cpu: float  # the server's seconds
    finished: list[float]  # seconds until each visitor had a whole scene
    light: list[float]  # milliseconds for each of the light visitor's changes


def rows() -> Iterator[Row]:
    yield from scoreboards()
    yield from heavy_requests()
    yield from upload_in_a_crowd()
    yield from arrivals()
    yield from small_tables()
    yield from photographs()
    yield from large_tables()


def scoreboards() -> Iterator[Row]:
    one, many = _cold([SCOREBOARD]), _cold([SCOREBOARD] * CLASS)
    yield Row("one cold scoreboard, CPU", one.cpu, "s")
    yield Row(f"{CLASS} at once, CPU over that of one", many.cpu / one.cpu, "times", under=2)
    yield Row(f"{CLASS} at once, until the last has it", max(many.finished), "s")


def heavy_requests() -> Iterator[Row]:
    apart, together = _cold(HEAVY, in_turn=True), _cold(HEAVY, with_light=True)
    yield Row(f"{CLASS} different heavy requests one after another, CPU", apart.cpu, "s")
    yield Row("the same at once, CPU over that", together.cpu / apart.cpu, "times", under=1.3)
    for name, pick in (("first", min), ("median", statistics.median), ("last", max)):
        yield Row(f"the same at once, until the {name} is done", pick(together.finished), "s")
    yield Row("a light visitor's change meanwhile, p95", statistics.quantiles(together.light, n=20)[-1], under=300)


def upload_in_a_crowd() -> Iterator[Row]:
    async def seconds(server: Server, others: int) -> float:
        (client,) = await _arrivals(server, 1)
        await client.ask("change", "view=data")
        async with _kept_busy(server, others, "view=choose&n=5000&kmax=12"), asyncio.timeout(60):
            began = time.perf_counter()
            assert not (await client.upload("table.csv", _table(0)))["notices"]
            return time.perf_counter() - began

    with Server() as server:
        yield Row("6,000 rows uploaded, alone", asyncio.run(seconds(server, 0)), "s")
        yield Row("the same while four keep changing heavy requests", asyncio.run(seconds(server, 4)), "s", under=5)


def arrivals() -> Iterator[Row]:
    async def arrive(server: Server) -> None:
        async with asyncio.timeout(TIMEOUT):
            with closing(await Client().connect(server.url)) as client:
                await client.ask("open", "")

    async def failures(server: Server) -> int:
        outcomes: list[BaseException | None] = []
        async with _kept_busy(server, 6, "n=300"), asyncio.timeout(600):
            for _ in range(ARRIVALS // 10):
                outcomes += await asyncio.gather(*(arrive(server) for _ in range(10)), return_exceptions=True)
        return sum(outcome is not None for outcome in outcomes)

    with Server() as server:
        failed = asyncio.run(failures(server))
        yield Row(f"of {ARRIVALS:,} arrivals on a busy server, not connected", failed, "visitors", under=0)
        yield Row("tracebacks in its log", server.log.count("Traceback"), "errors", under=0)


def small_tables() -> Iterator[Row]:
    with Server() as server:
        idle = psutil.Process(server.process.pid).memory_info().rss / 1e6
        peak, loaded = asyncio.run(_upload(server, [_table(seed) for seed in range(30)]))
    yield Row(f"30 tables of 6,000 rows at once, {loaded} let in: peak memory over idle", peak - idle, "MB")


def photographs() -> Iterator[Row]:
    """Of the largest size, with a camera's grain."""
    with (files("kmeans_presets") / "data" / "coffee.png").open("rb") as file:
        smooth = np.asarray(Image.open(file).convert("RGB").resize((1264, 948)))
    image = (smooth + np.random.default_rng(0).normal(0, 6, smooth.shape)).clip(0, 255).astype(np.uint8)
    Image.fromarray(image).save(shown := io.BytesIO(), "jpeg", quality=90)
    contents, began = [image.tobytes() + shown.getvalue()] * CLASS, time.perf_counter()
    with Server() as server:
        peak, loaded = asyncio.run(_upload(server, contents, kind="picture", options={"width": 1264, "height": 948}))
    yield Row(f"{CLASS} photographs at once: refused", CLASS - loaded, "visitors", under=0)
    yield Row("the same: peak memory", peak, "MB", under=STATED_MB)
    yield Row("the same: from starting the server until the last is painted", time.perf_counter() - began, "s")


def large_tables() -> Iterator[Row]:
    for visitors, height in ((4, 600_000), (12, 100_000)):
        survey = _survey(height)
        with Server() as server:
            peak, loaded = asyncio.run(_upload(server, [survey] * visitors))
        work = f"{visitors} surveys of {len(survey) / 1e6:.0f} MB at once, {loaded} let in: peak memory"
        yield Row(work, peak, "MB", under=1.25 * STATED_MB)


def _cold(queries: Sequence[str], in_turn: bool = False, with_light: bool = False) -> Burst:
    with Server() as server:
        return asyncio.run(_burst(server, queries, in_turn, with_light))


async def _arrivals(server: Server, visitors: int) -> list[Client]:
    clients = [await Client().connect(server.url) for _ in range(visitors)]
    for client in clients:
        await client.ask("open", "")
    await asyncio.sleep(2)  # for the scenes that are sent ahead of the opening
    return clients


@asynccontextmanager
async def _kept_busy(server: Server, visitors: int, query: str) -> AsyncIterator[None]:
    """Meanwhile, each of these visitors asks for a new sample ten times a second, without waiting for the last."""
    samples = count(2)

    async def keep_changing(client: Client) -> None:
        while True:
            await client.send("change", f"{query}&sample={next(samples)}")
            await asyncio.sleep(0.1)

    async def keep_reading(client: Client) -> None:
        while True:
            await client.read()

    clients = await _arrivals(server, visitors)
    tasks = [asyncio.create_task(keep(client)) for client in clients for keep in (keep_changing, keep_reading)]
    await asyncio.sleep(1)
    yield
    assert all(task.cancel() for task in tasks), "a busy visitor lost their connection"
    for client in clients:
        client.close()


async def _burst(server: Server, queries: Sequence[str], in_turn: bool, with_light: bool) -> Burst:
    light, *clients = await _arrivals(server, 1 + len(queries))
    process, changes = psutil.Process(server.process.pid), []
    cpu, began = sum(process.cpu_times()[:2]), time.perf_counter()

    async def ask(client: Client, query: str) -> float:
        assert not (await client.ask("change", query))["notices"]
        return time.perf_counter() - began

    async def play() -> None:
        for number in count(1):
            due = began + number * PAUSE
            await asyncio.sleep(due - time.perf_counter())
            await light.ask("change", f"start={1 + number % 24}&k={2 + number % 7}")
            changes.append((time.perf_counter() - due) * 1000)  # from when it was due, so a backlog counts

    playing = asyncio.create_task(play() if with_light else asyncio.sleep(0))
    asks = map(ask, clients, queries)
    finished = [await each for each in asks] if in_turn else await asyncio.gather(*asks)
    playing.cancel()
    return Burst(sum(process.cpu_times()[:2]) - cpu, finished, changes)


def _survey(height: int, questions: int = 50) -> bytes:
    """Answers of one digit, which take the most memory for each byte of a file."""
    rng = np.random.default_rng(0)
    text = np.full((height, 2 * questions), ord(","), np.uint8)
    leanings = rng.integers(1, 5, (3, questions), np.uint8)[rng.integers(3, size=height)]
    text[:, ::2], text[:, -1] = ord("0") + leanings + rng.integers(2, size=leanings.shape, dtype=np.uint8), ord("\n")
    return ",".join(f"q{number}" for number in range(questions)).encode() + b"\n" + text.tobytes()


def _table(seed: int) -> bytes:
    """6,000 rows of four columns, in about 128 kB."""
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(6000, 4)) + 2 * rng.integers(3, size=(6000, 1))
    np.savetxt(file := io.BytesIO(), points, "%.2f", ",", header="a,b,c,d", comments="")
    return file.getvalue()


async def _upload(server: Server, contents: Sequence[bytes], **about: Any) -> tuple[float, int]:
    """The server's peak megabytes while each visitor uploads one of the files, and how many were let in."""
    visitors = len(contents)
    clients, process, peak = await _arrivals(server, visitors), psutil.Process(server.process.pid), 0
    for client in clients:
        await client.ask("change", "view=data")
    uploads = asyncio.gather(
        *(client.upload("file", each, **about) for client, each in zip(clients, contents, strict=True))
    )
    while not uploads.done():
        peak = max(peak, process.memory_info().rss)
        await asyncio.sleep(0.01)
    refusals = [notice["text"] for scene in uploads.result() for notice in scene["notices"]]
    assert all("no room" in text for text in refusals), refusals
    return peak / 1e6, visitors - len(refusals)
