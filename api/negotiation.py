"""gzip, ETag and 304, for the routes whose reply is one whole body."""

import gzip
import re
from collections.abc import Callable
from hashlib import sha256
from typing import TypeVar

from cachetools import LRUCache
from starlette.datastructures import Headers, MutableHeaders
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.secrecy import Secrecy, noted
from domain.language import current_language
from services.work.threads import WorkThreads

T = TypeVar("T")

_SMALLEST_GZIP_BYTES = 1024
_BYTES_ON_THE_LOOP = 256 * 1024
_CACHED_GZIP_BYTES = 4 * 1024 * 1024
_CACHE_ENTRY_BYTES = 300
_QUALITY = re.compile(r"q=(1(\.0{0,3})?|0(\.\d{0,3})?)")
# A tag may hold a comma, so a list of tags cannot be split at its commas.
_TAG = re.compile(r'"[^"]*"')


def accepts_gzip(accept_encoding: str) -> bool:
    """Whether the header allows gzip, and does not prefer no encoding. A malformed weight counts as 0."""
    weights = {}
    for choice in accept_encoding.lower().split(","):
        name, _, parameter = "".join(choice.split()).partition(";")
        quality = _QUALITY.fullmatch(parameter or "q=1")
        weights[name] = float(quality[1]) if quality else 0.0
    weight = weights.get("gzip", weights.get("x-gzip", weights.get("*", 0.0)))
    return weight > 0 and weight >= weights.get("identity", 0.0)


class Negotiation:
    """Makes routes compress and revalidate their replies. Give it no route that streams: it waits for the body."""

    def __init__(self, work: WorkThreads) -> None:
        self._work = work
        self._gzipped: LRUCache[bytes, bytes] = LRUCache(_CACHED_GZIP_BYTES, _room_taken)

    def for_files(self, route: BaseRoute) -> BaseRoute:
        """For a route that sends the same to everyone."""
        return self._wrapped(route, ("GET", "HEAD"), lambda _, __: Secrecy.PUBLIC)

    def for_rest(self, route: BaseRoute) -> BaseRoute:
        """Its operations must come from `noting_secrecy`."""
        return self._wrapped(route, ("GET", "HEAD"), lambda levels, _: max(levels, default=Secrecy.CREDENTIAL))

    def for_graphql(self, route: BaseRoute) -> BaseRoute:
        """Its operations must come from `noting_secrecy`."""
        return self._wrapped(route, ("GET", "HEAD", "POST"), _graphql_secrecy)

    def _wrapped(
        self, route: BaseRoute, methods: tuple[str, ...], judge: Callable[[list[Secrecy], bytes], Secrecy]
    ) -> BaseRoute:
        assert isinstance(route, Route | Mount)
        inner = route.app

        async def app(scope: Scope, receive: Receive, send: Send) -> None:
            if scope.get("method") not in methods:
                return await inner(scope, receive, send)
            levels: list[Secrecy] = []
            outer = noted.set(levels)
            try:
                status, headers, body = await _whole_reply(inner, scope, receive)
            finally:
                noted.reset(outer)
            # A file's own tag is made from its time of change, which differs from node to node.
            del headers["etag"]
            if status == 200:
                status, body = await self._negotiate(scope, headers, body, judge(levels, body))
            await send({"type": "http.response.start", "status": status, "headers": headers.raw})
            return await send({"type": "http.response.body", "body": b"" if scope["method"] == "HEAD" else body})

        route.app = app
        return route

    async def _negotiate(
        self, scope: Scope, headers: MutableHeaders, body: bytes, secrecy: Secrecy
    ) -> tuple[int, bytes]:
        """The status and the body to send. It changes the headers to fit them."""
        request, is_read = Headers(scope=scope), scope["method"] != "POST"
        may_compress = secrecy is Secrecy.PUBLIC and len(body) >= _SMALLEST_GZIP_BYTES
        compresses = may_compress and accepts_gzip(",".join(request.getlist("accept-encoding")))
        if may_compress or is_read:
            headers.add_vary_header("Accept-Encoding, Authorization")
        if not (compresses or is_read):
            return 200, body
        digest = await self._in_time(_digest, body)
        if is_read:
            headers["etag"] = tag = _etag(digest, request, compresses)
            if headers.setdefault("cache-control", "no-cache") == "no-store" and secrecy < Secrecy.CREDENTIAL:
                headers["cache-control"] = "private, no-cache"
            known = ",".join(request.getlist("if-none-match"))
            if known.strip() == "*" or tag in _TAG.findall(known):
                del headers["content-length"], headers["content-type"]
                return 304, b""
        if compresses:
            body = await self._gzip(digest, body)
            headers.update({"content-encoding": "gzip", "content-length": str(len(body))})
            del headers["accept-ranges"]
        return 200, body

    async def _gzip(self, digest: bytes, body: bytes) -> bytes:
        """A file, or a view that many poll, is compressed once."""
        if (gzipped := self._gzipped.get(digest)) is None:
            gzipped = await self._in_time(_compress, body)
            if _room_taken(gzipped) <= _CACHED_GZIP_BYTES // 8:
                self._gzipped[digest] = gzipped
        return gzipped

    async def _in_time(self, function: Callable[[bytes], T], body: bytes) -> T:
        """A large body is worked on beside the event loop."""
        return function(body) if len(body) <= _BYTES_ON_THE_LOOP else await self._work.run(function, body)


async def _whole_reply(app: ASGIApp, scope: Scope, receive: Receive) -> tuple[int, MutableHeaders, bytes]:
    """What the app replies to a request that has no If-None-Match. A HEAD is asked as a GET, for the same headers."""
    messages: list[Message] = []

    async def keep(message: Message) -> None:
        messages.append(message)

    # Without its extensions, the server cannot be asked to send a file by its path.
    asked = {**scope, "method": "POST" if scope["method"] == "POST" else "GET", "extensions": {}}
    if any(name == b"if-none-match" for name, _ in scope["headers"]):
        conditions = (b"if-none-match", b"if-modified-since")
        asked["headers"] = [header for header in scope["headers"] if header[0] not in conditions]
    await app(asked, receive, keep)
    start, *parts = messages
    return start["status"], MutableHeaders(raw=list(start["headers"])), b"".join(p.get("body", b"") for p in parts)


def _graphql_secrecy(levels: list[Secrecy], body: bytes) -> Secrecy:
    """That of its most secret field. Introspection has none. The errors of a rejected request quote its variables."""
    return max(levels, default=Secrecy.PUBLIC if body.startswith(b'{"data":{') else Secrecy.CREDENTIAL)


def _etag(digest: bytes, request: Headers, gzipped: bool) -> str:
    """With the token in it, a tag in a proxy's log cannot confirm a guess at a hidden hand."""
    reader = f"{current_language()} {gzipped} {request.get('authorization', '')}"
    return f'"{sha256(digest + reader.encode()).hexdigest()[:32]}"'


def _digest(body: bytes) -> bytes:
    return sha256(body).digest()


def _compress(body: bytes) -> bytes:
    # On a match, the default level takes three times as long and saves a further fifth.
    return gzip.compress(body, compresslevel=1, mtime=0)


def _room_taken(gzipped: bytes) -> int:
    return len(gzipped) + _CACHE_ENTRY_BYTES
