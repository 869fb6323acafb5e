"""JSON on the wire, for both APIs: reading it within limits, and saying no."""

import codecs
import logging
from typing import Any
from urllib.parse import quote

import msgspec
from msgspec.structs import replace
from starlette.requests import ClientDisconnect, HTTPConnection, Request

from api.logs import dev_mode, in_full
from api.operation import counted
from domain.refusal import Code, Refusal, invalid
from services import limits
from services.players.caller import Caller

logger = logging.getLogger("kifu")

encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder().decode
_UTF16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

STATUSES = {
    Code.UNAUTHENTICATED: 401,
    Code.FORBIDDEN: 403,
    Code.NOT_FOUND: 404,
    Code.METHOD_NOT_ALLOWED: 405,
    Code.NOT_YOUR_TURN: 409,
    Code.STALE_DECISION: 409,
    Code.MATCH_FULL: 409,
    Code.TOURNAMENT_FULL: 409,
    Code.UNDO_NOT_ALLOWED: 409,
    Code.ALREADY_JOINED: 409,
    Code.WRONG_STATUS: 409,
    Code.LIMIT_REACHED: 409,
    Code.TOO_LARGE: 413,
    Code.ILLEGAL_MOVE: 422,
    Code.INVALID_INPUT: 422,
    Code.RATE_LIMITED: 429,
    Code.INTERNAL: 500,
    Code.UNAVAILABLE: 503,
    Code.RELOAD_REQUIRED: 409,
    Code.HANDLE_TAKEN: 409,
}
# A quota on sockets or open matches frees up at no known time, so these waits are only advice.
STATUS_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "10"}, 503: {"Retry-After": "1"}}


def refusal_headers(refusal: Refusal) -> dict[str, str]:
    """The HTTP headers that go with a refusal. Retry-After is the refusal's own wait, if it has one."""
    headers = STATUS_HEADERS.get(STATUSES[refusal.code], {})
    if refusal.retry_after is None:
        return headers
    return headers | {"Retry-After": str(refusal.retry_after)}


def refusal_for(error: Exception) -> Refusal:
    """Count a refusal. Anything else is a fault of ours, and its message may hold a secret."""
    if isinstance(error, Refusal):
        return counted(error)
    logger.error("A request failed", exc_info=error)
    if dev_mode.get():
        return counted(Refusal(Code.INTERNAL, in_full(error), key="server-fault"))
    reason = "The server failed. Its log has the details, under this request's id."
    return counted(Refusal(Code.INTERNAL, reason, key="server-fault"))


def address_of(connection: HTTPConnection) -> str:
    client = connection.scope.get("client")
    return str(client[0]) if client else ""


def root_path_of(connection: HTTPConnection) -> str:
    """The path that kifu is mounted under, ready for a URL. It is empty at the root."""
    return quote(connection.scope.get("root_path", "").rstrip("/"))


def with_root_path(caller: Caller, connection: HTTPConnection) -> Caller:
    """The caller, with the path under which this connection reached kifu."""
    if not connection.scope.get("root_path"):
        return caller
    return replace(caller, root_path=root_path_of(connection))


async def read_body(request: Request) -> bytes:
    declared = request.headers.get("content-length", "")
    body = bytearray()
    if not declared.isdigit() or int(declared) <= limits.BODY_BYTES:
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.BODY_BYTES:
                    break
            else:
                return bytes(body)
        except ClientDisconnect:
            raise invalid("The request ended before its body did.", key="body-cut-off") from None
    raise Refusal(Code.TOO_LARGE, f"A request's body may have at most {limits.BODY_BYTES} bytes.", key="body-too-large")


def read_object(data: bytes) -> dict[str, Any]:
    """No body at all is an empty object."""
    too_deep = f"JSON may nest at most {limits.JSON_DEPTH} levels deep."
    try:
        # Windows PowerShell saves text as UTF-16.
        data = data.decode("utf-16").encode() if data.startswith(_UTF16) else data.removeprefix(codecs.BOM_UTF8)
        sent = _decode(data) if data.strip() else {}
    except RecursionError:
        raise invalid(too_deep, key="json-too-deep") from None
    except UnicodeDecodeError:
        raise invalid("The JSON is not in UTF-8.", key="not-utf-8") from None
    except msgspec.DecodeError as error:
        raise invalid(f"{error}.", key="malformed-json") from None
    if not isinstance(sent, dict):
        raise invalid("The JSON must be an object.", key="not-an-object")
    if data.count(b"{") + data.count(b"[") > limits.JSON_DEPTH and _is_too_deep(sent):
        raise invalid(too_deep, key="json-too-deep")
    return sent


def _is_too_deep(sent: Any) -> bool:
    level = [sent]
    for _ in range(limits.JSON_DEPTH):
        values = (each for outer in level for each in (outer.values() if isinstance(outer, dict) else outer))
        level = [each for each in values if isinstance(each, dict | list)]
    return bool(level)
