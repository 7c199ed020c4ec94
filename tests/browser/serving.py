"""The lab's own command, run as a child process on loopback."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
FROM_SOURCE = [sys.executable, "-m", "kmeans_lab"]
SOURCE_PATH = os.pathsep.join(str(ROOT / folder) for folder in (".", "app", "presets"))


def pinging_every(seconds):
    """A command for a `Server` that notices a silent visitor sooner."""
    return _from_source_after(f"from kmeans_lab.publish.server import serving; serving.PING_SECONDS = {seconds}")


def with_time_to_spare():
    """A command for a `Server` that sends scenes ahead even if its start-up has just used much CPU time."""
    return _from_source_after("from kmeans_lab.model.compute import idle; idle.IDLE_SHARE = 1000")


def _from_source_after(change):
    return [sys.executable, "-c", f"{change}; import runpy; runpy.run_module('kmeans_lab', run_name='__main__')"]


def eventually(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


@contextmanager
def panel_serving(*scripts):
    """Runs `panel serve`, and gives its address and its process."""
    port = spare_port()

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [sys.executable, "-m", "panel", "serve", *scripts]
    options = ["--address", "127.0.0.1", "--port", str(port), "--allow-websocket-origin", f"127.0.0.1:{port}"]
    with subprocess.Popen([*command, *options], env=os.environ | {"PYTHONPATH": SOURCE_PATH}) as server:
        try:
            eventually(is_listening)
            yield f"http://127.0.0.1:{port}", server
        finally:
            server.terminate()


class Server:
    def __init__(self, *options, port=0, folder=None, command=FROM_SOURCE, path=SOURCE_PATH):
        self._log = tempfile.NamedTemporaryFile("w")  # noqa: SIM115 (closed with the server)
        self.process = subprocess.Popen(
            [*command, "serve", "--no-browser", "--port", str(port), *options],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": path},
            stdout=self._log,
            stderr=subprocess.STDOUT,
        )
        deadline = time.monotonic() + 90
        while not (found := re.search(r"http://[^:]+:(\d+)(\S*)", self.log)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError(f"the server did not start:\n{self.log}")
            time.sleep(0.05)
        self.port = int(found[1])
        self.url = f"http://127.0.0.1:{self.port}{found[2]}"

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self._log.close()
