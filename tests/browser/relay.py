"""A TCP relay on loopback, in front of a server that the test started. It can be cut, stalled, slowed or delayed."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from socketserver import BaseRequestHandler, ThreadingTCPServer


class Relay(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, target_port, bytes_per_second=None, round_trip=0):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.target_port, self.bytes_per_second = target_port, bytes_per_second
        self.round_trip = round_trip  # seconds
        self.line_lock, self.line_free_at = threading.Lock(), 0.0
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.sockets, self.is_cut, self.flowing = [], False, threading.Event()
        self.flowing.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    @contextmanager
    def cut(self):
        """Every connection ends, and new ones are turned away."""
        self.is_cut = True
        _hang_up(*self.sockets)
        yield
        self.is_cut = False

    @contextmanager
    def stalled(self):
        """Nothing moves and neither end is told, as when a laptop sleeps."""
        self.flowing.clear()
        yield
        self.flowing.set()

    def wait_for_line(self, size):
        """Wait until so many bytes have crossed the line, which all connections share."""
        with self.line_lock:
            begin = max(self.line_free_at, time.monotonic() - 0.02)  # the slack makes up for sleeps that end late
            self.line_free_at = due = begin + size / self.bytes_per_second
        time.sleep(max(0, due - time.monotonic()))

    def server_close(self):
        self.shutdown()
        _hang_up(*self.sockets)
        self.flowing.set()
        super().server_close()


class _Connection(BaseRequestHandler):
    def handle(self):
        if not self.server.is_cut:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.target_port)) as target:
                self.server.sockets += [self.request, target]
                threading.Thread(target=self._pass_on, args=(target, self.request), daemon=True).start()
                self._pass_on(self.request, target)

    def _pass_on(self, source, sink):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            for data in _late(source, self.server.round_trip / 2) if self.server.round_trip else _arriving(source):
                self.server.flowing.wait()
                if self.server.bytes_per_second:
                    self.server.wait_for_line(len(data))
                sink.sendall(data)
        self.server.flowing.wait()
        _hang_up(source, sink)


def _arriving(source):
    with suppress(OSError):
        yield from iter(lambda: source.recv(2**16), b"")


def _late(source, delay):
    """Each chunk is so much later, however many are on their way."""
    on_the_way = SimpleQueue()

    def listen():
        for data in _arriving(source):
            on_the_way.put((time.monotonic() + delay, data))
        on_the_way.put(None)

    threading.Thread(target=listen, daemon=True).start()
    for due, data in iter(on_the_way.get, None):
        time.sleep(max(0, due - time.monotonic()))
        yield data


def _hang_up(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
