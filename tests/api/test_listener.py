import socket

from api.listener import listen
from services.settings import Settings


def test_a_connection_sends_small_writes_at_once_whatever_the_event_loop():
    with listen(Settings(port=0)) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
