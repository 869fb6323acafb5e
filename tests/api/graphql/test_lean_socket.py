"""The lean socket puts the same bytes on the wire as uvicorn's own, and takes the same messages off it."""

import asyncio
import socket

import pytest
import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode

from api.lean_socket import LeanSocket

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
TEXTS = [{"text": text} for text in ("", "横浜", *("x" * size for size in (125, 126, 65535, 65536, 300_000)), "last")]
CLOSE = {"type": "websocket.close", "code": 4400, "reason": "bye"}


async def wire_of(protocol, messages, stopping):
    async def app(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        for message in messages:
            await send({"type": "websocket.send"} | message)
        if stopping:
            connection.shutdown()
        else:
            await send(CLOSE)
        connection.transport.close()

    ours, theirs = socket.socketpair()
    config = uvicorn.Config(app, log_config=None, proxy_headers=False, ws_per_message_deflate=False)
    connection = protocol(config, ServerState(), {})
    await asyncio.get_running_loop().connect_accepted_socket(lambda: connection, ours)
    reader, writer = await asyncio.open_connection(sock=theirs)
    writer.write(HANDSHAKE)
    wire = await reader.read()
    writer.close()
    await writer.wait_closed()
    return wire.partition(b"\r\n\r\n")[2]


@pytest.mark.parametrize("stopping", [False, True])
@pytest.mark.parametrize("messages", [TEXTS, [TEXTS[1], {"bytes": b"\0"}, TEXTS[-1]]], ids=["sizes", "mixed"])
def test_the_same_frames_in_the_same_order(messages, stopping):
    plain = asyncio.run(wire_of(WebSocketsSansIOProtocol, messages, stopping))

    assert b"last" in plain
    assert asyncio.run(wire_of(LeanSocket, messages, stopping)) == plain


async def received_by(protocol, texts):
    """What the app is handed when all the texts arrive in one packet, and one more after it has caught up."""
    handed, caught_up, done = [], asyncio.Event(), asyncio.Event()

    async def app(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        while (message := await receive())["type"] == "websocket.receive":
            handed.append(message["text"])
            if len(handed) == len(texts):
                caught_up.set()
        handed.append((message["type"], scope["headers"][0][1]))
        done.set()

    ours, theirs = socket.socketpair()
    config = uvicorn.Config(app, log_config=None, proxy_headers=False, ws_per_message_deflate=False)
    await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol(config, ServerState(), {}), ours)
    reader, writer = await asyncio.open_connection(sock=theirs)
    writer.write(HANDSHAKE)
    await reader.readuntil(b"\r\n\r\n")
    writer.write(b"".join(Frame(Opcode.TEXT, text.encode()).serialize(mask=True) for text in texts))
    await caught_up.wait()
    writer.write(Frame(Opcode.TEXT, b"later").serialize(mask=True))
    writer.close()
    await done.wait()
    return handed


def test_the_app_is_handed_the_same_messages_in_the_same_order():
    texts = [str(number) for number in range(300)]
    expected = [*texts, "later", ("websocket.disconnect", b"test")]

    for protocol in (WebSocketsSansIOProtocol, LeanSocket):
        assert asyncio.run(asyncio.wait_for(received_by(protocol, texts), 30)) == expected


def test_a_writer_waits_while_the_peer_is_slow():
    async def steps():
        config = uvicorn.Config(lambda: None, log_config=None, proxy_headers=False, interface="asgi3")
        connection = LeanSocket(config, ServerState(), {})
        await connection.writable.wait()
        connection.pause_writing()
        waiting = asyncio.create_task(connection.writable.wait())
        await asyncio.sleep(0)
        assert not waiting.done()
        connection.resume_writing()
        await asyncio.wait_for(waiting, 30)

    asyncio.run(steps())
