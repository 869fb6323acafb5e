"""A client may offer a protocol that kifu does not speak. Java's does so by default."""

import json
import socket
from http.client import HTTPResponse

import pytest

BODY = b'{"readOnly": true}'


@pytest.mark.parametrize(
    "rest",
    [
        [b"Content-Length: 18\r\n\r\n" + BODY],
        [b"Transfer-Encoding: chunked\r\n\r\n12\r\n" + BODY + b"\r\n0\r\n\r\n"],
        [b"Content-Length: 18\r\n\r\n", BODY],
        [b"Content-Length: 18\r\n\r", b"\n" + BODY[:5], BODY[5:]],
    ],
    ids=["whole", "chunked", "body later", "in pieces"],
)
def test_the_body_of_a_request_that_offers_h2c_is_read(sqlite_server, rest):
    head = f"POST /v1/me/tokens HTTP/1.1\r\nHost: kifu\r\nAuthorization: Bearer {sqlite_server.player().token}\r\n"
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEAAEAA\r\n"
    with socket.create_connection(("127.0.0.1", sqlite_server.port), 30) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for _ in range(2):
            for piece in (head.encode() + offer + rest[0], *rest[1:]):
                connection.sendall(piece)
                # The server has read the piece by the time it answers this.
                sqlite_server.anonymous.get("/healthz")
            with HTTPResponse(connection) as reply:
                reply.begin()

                assert (reply.status, json.load(reply)["readOnly"]) == (201, True)
