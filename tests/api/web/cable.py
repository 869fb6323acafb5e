"""A relay between a browser and the test's own server, which the test can cut."""

import socket
import threading
from contextlib import contextmanager, suppress


class Cable:
    def __init__(self, server):
        self._port = server.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._ends = [self._listener]
        self._whole = threading.Event()
        self._whole.set()
        self._accepting = threading.Thread(target=self._accept, daemon=True)
        self._accepting.start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                self._whole.wait()
                far = socket.create_connection(("127.0.0.1", self._port))
                self._ends += [near, far]
                for pair in ((near, far), (far, near)):
                    pair[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=_carry, args=pair, daemon=True).start()

    @contextmanager
    def cut(self):
        """Open connections drop, and new ones hang until the block ends."""
        self._whole.clear()
        _shut(*self._ends[1:])
        try:
            yield
        finally:
            self._whole.set()

    def close(self):
        _shut(*self._ends)
        self._accepting.join(5)
        for end in self._ends:
            end.close()


def _carry(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    _shut(sink)


def _shut(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
