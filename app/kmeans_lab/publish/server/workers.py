"""Running one job in several processes, which stop together."""

import multiprocessing
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait

GRACE = 5  # seconds that a worker gets to stop


def supervise(job: Callable[[], None], count: int) -> None:
    """Keep `count` processes running `job`, which must return on SIGTERM, until this process is told to stop."""
    workers: list[multiprocessing.Process] = []
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    try:
        while True:
            while len(workers) < count:
                worker = multiprocessing.Process(target=_work, args=(job,))
                worker.start()
                workers.append(worker)
            wait([worker.sentinel for worker in workers])
            time.sleep(1)  # a worker that cannot start must not spin
            workers = [worker for worker in workers if worker.is_alive()]
            print("A worker stopped; starting another.", file=sys.stderr, flush=True)
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(GRACE)
            worker.kill()


def _work(job: Callable[[], None]) -> None:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    job()


def _stop_with_parent() -> None:
    """Stop this worker when its parent dies, so that it does not keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
