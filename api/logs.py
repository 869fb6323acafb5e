"""JSON logs with a request id. They hold no token, query string, body or exception message, so no secret.

Only `--dev` shows exceptions in full. It is for a game's author on their own machine.
"""

import json
import logging
import re
import time
import traceback
from contextvars import ContextVar

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from services.ambient import iso, new_id
from services.settings import CannotStart

logger = logging.getLogger("kifu")

dev_mode: ContextVar[bool] = ContextVar("dev_mode", default=False)
"""Whether the app that is serving this request has the `dev` setting."""

_request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
_SANE_ID = re.compile(rb"[\w.-]{1,64}")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": iso(int(record.created * 1000)),
            "level": record.levelname.lower(),
            # Libraries quote an exception or a statement after the first line.
            "message": record.getMessage().strip().partition("\n")[0],
            "requestId": _request_id.get(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)
            line |= {"error": type(error).__name__, "trace": [f"{f.filename}:{f.lineno} {f.name}" for f in frames]}
        return json.dumps(line)


class _DevFormatter(JsonFormatter):
    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        if record.exc_info and (error := record.exc_info[1]):
            return f"{line}\n{in_full(error)}"
        return line


def in_full(error: BaseException) -> str:
    """An exception as Python prints it: its causes, its traceback and its message."""
    text = "".join(traceback.format_exception(error)).rstrip()
    # JSON cannot carry a lone surrogate.
    return text.encode(errors="backslashreplace").decode()


def log_exceptions_in_full() -> None:
    """Print each exception below its JSON line. Call it after `configure_logs`."""
    for handler in logging.getLogger().handlers:
        handler.setFormatter(_DevFormatter())


def configure_logs(level: str) -> None:
    if level.lower() not in ("debug", "info", "warning", "error"):
        raise CannotStart("The log level must be debug, info, warning or error.")
    # A log on a full disk must not fail aloud.
    logging.raiseExceptions = False
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    # Libraries stay at warning: below it they log URLs with their tickets.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logger.setLevel(level.upper())


class RequestIds:
    """Takes the proxy's X-Request-Id or makes one, returns it, and logs each request at info."""

    def __init__(self, app: ASGIApp, dev: bool = False) -> None:
        self._app = app
        self._dev = dev

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        given = next((value for name, value in scope.get("headers", ()) if name == b"x-request-id"), b"")
        id = given.decode() if _SANE_ID.fullmatch(given) else new_id()
        _request_id.set(None if scope["type"] == "lifespan" else id)
        dev_mode.set(self._dev)
        if scope["type"] == "http":
            await self._serve_request(id, scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _serve_request(self, id: str, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()

        async def with_id(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] += [(b"x-request-id", id.encode()), (b"x-content-type-options", b"nosniff")]
                if logger.isEnabledFor(logging.INFO):
                    route = getattr(scope.get("route"), "path", None)
                    took = round((time.perf_counter() - started) * 1000, 1)
                    fields = {"method": scope["method"], "route": route, "status": message["status"], "ms": took}
                    logger.info("request", extra={"fields": fields})
            await send(message)

        await self._app(scope, receive, with_id)
