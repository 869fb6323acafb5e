"""Serves the GraphQL explorer at /explorer and the REST reference at /docs. Their files are under /reference."""

from functools import partial
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Route

_PAGES = {"explorer.html": "/explorer", "rest.html": "/docs"}
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
# The browser itself keeps these pages, and any token typed into them, from reaching another host.
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
}


async def _send(file: Path, _: Request) -> FileResponse:
    return FileResponse(file, headers=_HEADERS, media_type=_TYPES[file.suffix])


def reference_routes() -> list[BaseRoute]:
    files = (file for file in Path(__file__).with_name("static").iterdir() if file.suffix in _TYPES)
    return [Route(_PAGES.get(file.name, f"/reference/{file.name}"), partial(_send, file)) for file in files]
