"""The listening socket, with the options that cut off a dead peer."""

import math
import socket

from services.settings import CannotStart, Settings

_UNSENT_BYTES = 128 * 1024


def listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    except OSError as error:
        where = f"{settings.host}:{settings.port}"
        raise CannotStart(f"Cannot listen on {where} ({error.strerror}). Choose another --host or --port.") from None
    # Each connection inherits these. Closing one waits for its buffer to drain, which for a peer that has died or
    # stopped reading is never, so the system has to cut it off.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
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
