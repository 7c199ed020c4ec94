"""Gives each worker its hub, and each visitor's session a way to attend a class."""

import asyncio
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec

from kmeans_lab.screens.lecture.room_hub import Hub
from kmeans_presets.refusal import Refusal

REDRAW_SECONDS = 0.2  # a new message cancels a drawing, so letters that come together cause only one


def hub_maker(broker: str, workers: int) -> Callable[[], Hub]:
    """Return a function that each worker calls on its event loop. A broker that cannot work raises a Refusal."""
    if not broker:
        return partial(Hub, needs_broker=workers > 1)
    if not find_spec("redis"):
        raise Refusal('--broker needs the Redis client. Install the lab with its extra: pip install ".[broker]"')
    from kmeans_lab.publish.server.broker import BrokerHub, check_address

    check_address(broker)
    return partial(BrokerHub, broker)


class Redraws:
    """Calls `redraw` on the event loop, once for all the requests of the last REDRAW_SECONDS."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        self._redraw, self._loop, self._is_due = redraw, asyncio.get_running_loop(), False

    def request(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._loop.call_soon_threadsafe(self._loop.call_later, REDRAW_SECONDS, self._run)

    def _run(self) -> None:
        self._is_due = False
        self._redraw()
