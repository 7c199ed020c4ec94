"""A real Redis server, run as a child process on loopback."""

import shutil
import socket
import subprocess

from tests.browser.serving import eventually, spare_port

HAS_REDIS = shutil.which("redis-server") is not None


class Broker:
    def __init__(self, port=0):
        self.port = port or spare_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(["redis-server", *options], stdout=subprocess.DEVNULL)
        eventually(self._is_listening)

    def _is_listening(self):
        assert self.process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
