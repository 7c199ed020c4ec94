"""Carries a class's letters between workers and replicas, by Redis's or Valkey's publish and subscribe."""

import asyncio
import json
import logging

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from kmeans_lab.screens.lecture.room_hub import Hub, Letter
from kmeans_presets.refusal import Refusal

CHANNEL = "kmeans-lab"
RETRY_SECONDS = 1
QUIET_SECONDS = 5  # a broker that is silent for this long is pinged, and after as long again it counts as lost

log = logging.getLogger(__name__)


def check_address(url: str) -> None:
    try:
        parse_url(url)
    except ValueError:  # its message may quote a password
        raise Refusal("--broker must be an address such as redis://HOST:6379.") from None


class BrokerHub(Hub):
    """Every worker hears every letter, and delivers those that its own members subscribe to."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self.is_connected = False
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._loop = asyncio.get_running_loop()
        self._task = self._loop.create_task(self._stay_connected(url))

    def publish(self, topic: str, letter: Letter) -> None:
        if self.is_connected:  # or the members catch up later
            self._loop.call_soon_threadsafe(self._outbox.put_nowait, json.dumps([topic, letter]))

    async def _stay_connected(self, url: str) -> None:
        has_warned = False
        while True:
            # The client's own retries would hide that letters were lost.
            client = Redis.from_url(url, retry=Retry(NoBackoff(), 0), socket_timeout=QUIET_SECONDS)
            try:
                async with client, asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._listen(client))
                    tasks.create_task(self._send(client))
            except* (RedisError, OSError) as errors:
                if self.is_connected or not has_warned:
                    log.warning("Classes wait for the broker, which cannot be reached: %s", errors.exceptions[0])
                    self.set_connected(False)
                has_warned = True
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self, client: Redis) -> None:
        async with client.pubsub() as subscription:
            await subscription.subscribe(CHANNEL)
            was_quiet = False
            while True:
                message = await subscription.get_message(timeout=QUIET_SECONDS)
                if not message and was_quiet:
                    raise TimeoutError("it does not answer")
                if was_quiet := not message:
                    await subscription.ping()
                elif message["type"] == "subscribe":
                    self.set_connected(True)
                elif message["type"] == "message":
                    self._deliver_text(message["data"])

    def _deliver_text(self, text: bytes) -> None:
        try:
            self.deliver(*json.loads(text))
        except (ValueError, TypeError, KeyError):  # as from another version of the lab, during an upgrade
            log.warning("Ignored a message on the broker's channel %r that this version cannot read.", CHANNEL)

    async def _send(self, client: Redis) -> None:
        while True:
            batch = client.pipeline(transaction=False)
            batch.publish(CHANNEL, await self._outbox.get())
            while not self._outbox.empty():
                batch.publish(CHANNEL, self._outbox.get_nowait())
            await batch.execute()
