"""The address by which apps know this server."""

import re
from collections.abc import Awaitable
from contextvars import ContextVar

from starlette.types import ASGIApp, Receive, Scope, Send

from domain.refusal import invalid
from services.bootstrap import Services

_HOST = re.compile(rb"([\w.-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:[0-9]{1,5})?")
_reached_at: ContextVar[tuple[str, bytes]] = ContextVar("reached_at")


class NotingOrigin:
    """Keeps each request's scheme and host for `issuer_of`, because an operation sees no request."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        host = next((value for name, value in scope.get("headers", ()) if name == b"host"), b"")
        _reached_at.set((scope.get("scheme", "http"), host))
        return self._app(scope, receive, send)


def issuer_of(app: Services, root_path: str) -> str:
    """The setting `public_url`, or else the address at which this request reached kifu. It ends in no slash."""
    if app.public_url:
        return app.public_url
    scheme, host = _reached_at.get()
    if not _HOST.fullmatch(host):
        raise invalid("The request's Host header is missing or is no host.", key="bad-host")
    return f"{'https' if scheme in ('https', 'wss') else 'http'}://{host.decode().lower()}{root_path}"
