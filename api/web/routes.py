"""Serves the reference web client: one page at /, its files under /static, and its library under /static/kifu."""

from pathlib import Path

from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from api.web.texts import serve_texts

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # The files' names carry no version, so a browser must ask whether each has changed.
    "Cache-Control": "no-cache",
}


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        if path.endswith(".js"):
            # Windows may map .js to text/plain, which a browser will not run as a module.
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


class _Page(_Files):
    def get_path(self, scope: Scope) -> str:
        return "index.html"


def web_routes() -> list[BaseRoute]:
    folder = Path(__file__).with_name("static")
    return [
        Route("/", _Page(directory=folder), methods=["GET"]),
        Route("/static/texts.json", serve_texts),
        Mount("/static/kifu", _Files(directory=_library(folder))),
        Mount("/static", _Files(directory=folder)),
    ]


def _library(static: Path) -> Path:
    """The JavaScript library's folder. A wheel has it among the static files, and a checkout in clients/js."""
    packaged = static / "kifu"
    return packaged if packaged.is_dir() else static.parents[2] / "clients" / "js" / "kifu"
