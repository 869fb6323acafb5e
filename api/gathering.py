"""Writes a WebSocket's text frames in as few system calls as it can.

A mover gets its view, its reply and a `complete` in one pass of the event loop, so frames wait until the next.
"""

import struct
from typing import Any

from websockets.protocol import State

from api.lean_socket import LeanSocket

_TEXT = 0x81
_MOST_HELD = 64 * 1024


def text_header(length: int) -> bytes:
    """RFC 6455, for a final, unmasked frame. kifu agrees to no extension."""
    if length < 126:
        return bytes((_TEXT, length))
    return struct.pack("!BBH", _TEXT, 126, length) if length < 65536 else struct.pack("!BBQ", _TEXT, 127, length)


class GatheringSocket(LeanSocket):
    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self._held: list[bytes] = []
        self._held_bytes = 0

    async def send(self, message: Any) -> None:
        text = message.get("text")
        if text is None or not (self._held or (self.writable.is_set() and self.handshake_complete and self._is_open())):
            self._flush()
            await super().send(message)
            return
        if not self._held:
            self.loop.call_soon(self._flush)
        data = text.encode()
        self._held += (text_header(len(data)), data)
        self._held_bytes += len(data)
        # Writing lets the transport say that the peer is slow, which sends the next frame the plain way, to wait.
        if self._held_bytes > _MOST_HELD:
            self._flush()

    def shutdown(self) -> None:
        self._flush()
        super().shutdown()

    def _is_open(self) -> bool:
        return self.conn.state is State.OPEN and not self.transport.is_closing()

    def _flush(self) -> None:
        if self._held and self._is_open():
            self.transport.write(b"".join(self._held))
        self._held, self._held_bytes = [], 0
