"""The listening socket, with the options that cut off a dead peer."""

import math
import socket

from services.settings import CannotStart, Settings

_UNSENT_BYTES = 128 * 1024


def listen(settings: Settings) -> socket.socket:
    host = settings.host.strip("[]")
    # The system would take an empty one for every address.
    if not host or not host.isascii() or "/" in host or host.count(":") == 1:
        raise CannotStart("--host takes an address alone, such as 127.0.0.1, 0.0.0.0 or ::. The port goes in --port.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, settings.port), family=family, backlog=2048)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise CannotStart(
            f"Cannot listen on {host}, port {settings.port} ({cause}). Choose another --host or --port."
        ) from None
    # Each connection inherits these. Closing one waits for its buffer to drain, which for a peer that has died or
    # stopped reading is never, so the system has to cut it off.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    # asyncio sets this only on sockets that it made. Without it, a reply's body waits 40 ms for the peer to
    # acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    beat = min(math.ceil(settings.heartbeat), 3600)
    options = {
        "TCP_USER_TIMEOUT": 3000 * beat,
        "TCP_KEEPIDLE": 2 * beat,
        "TCP_KEEPINTVL": beat,
        "TCP_NOTSENT_LOWAT": _UNSENT_BYTES,
    }
    for name, value in options.items():
        if hasattr(socket, name):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return listener


def url_of(listener: socket.socket) -> str:
    """Where a client on this machine finds it."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
