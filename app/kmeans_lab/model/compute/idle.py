"""Whether this process has CPU time to spare for work that nobody has asked for."""

import time
from threading import Lock

IDLE_SHARE = 0.3  # of a core: a process that uses more has no time to spare
MOST_SAVED = 0.5  # seconds of CPU that it can save up while it uses less, or owe while it uses more


class Allowance:
    """A token bucket of CPU seconds. It fills at IDLE_SHARE, and all the work of the process drains it."""

    def __init__(self) -> None:
        self._seconds, self._lock = MOST_SAVED, Lock()
        self._clock, self._cpu = time.monotonic(), time.process_time()

    def is_left(self) -> bool:
        with self._lock:
            clock, cpu = time.monotonic(), time.process_time()
            gained = IDLE_SHARE * (clock - self._clock) - (cpu - self._cpu)
            self._seconds = min(max(self._seconds + gained, -MOST_SAVED), MOST_SAVED)
            self._clock, self._cpu = clock, cpu
            return self._seconds > 0


has_time_to_spare = Allowance().is_left
