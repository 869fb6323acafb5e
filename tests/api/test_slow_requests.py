"""A request that never ends is dropped. In this process, where the limit can be made short."""

import asyncio
import socket

import pytest
import uvicorn
from uvicorn.server import ServerState

from api.connections import BoundedHttp
from services import limits

WHOLE = b"GET / HTTP/1.1\r\nHost: test\r\n\r\n"


async def reply_to(*pieces):
    """All that comes back before the server hangs up. The application takes longer than the limit."""

    async def app(scope, receive, send):
        while (message := await receive()).get("more_body"):
            pass
        if message["type"] == "http.request":
            await asyncio.sleep(3 * limits.REQUEST_SECONDS)
            await send({"type": "http.response.start", "status": 204})
            await send({"type": "http.response.body"})

    ours, theirs = socket.socketpair()
    # Sent before the server's clock starts, so that a slow machine cannot make it late.
    theirs.sendall(pieces[0])
    config, state = uvicorn.Config(app, log_config=None, proxy_headers=False, timeout_keep_alive=600), ServerState()
    await asyncio.get_running_loop().connect_accepted_socket(lambda: BoundedHttp(config, state, {}), ours)
    reader, writer = await asyncio.open_connection(sock=theirs)
    heard = b""
    for number, piece in enumerate(pieces):
        writer.write(piece if number else b"")
        heard += await asyncio.wait_for(reader.readuntil(b"\r\n\r\n") if piece == WHOLE else reader.read(), 20)
    writer.close()
    await writer.wait_closed()
    await asyncio.gather(*state.tasks)
    return heard


@pytest.mark.parametrize("unfinished", [b"", b"\r\n", WHOLE[:20], b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"])
def test_an_unfinished_request_is_dropped_and_a_slow_reply_is_not(monkeypatch, unfinished):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.05)

    assert asyncio.run(reply_to(unfinished)) == b""
    if unfinished:
        assert asyncio.run(reply_to(WHOLE, unfinished)).count(b"HTTP/1.1 204") == 1
