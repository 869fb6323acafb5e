"""For commands that talk to a server through its public API."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import click
import httpx

from api.cli.terminal import printable


class Remote:
    def __init__(self, url: str) -> None:
        self.url = (url if "://" in url else f"http://{url}").strip().rstrip("/")
        local = httpx.URL(self.url).host in ("127.0.0.1", "localhost", "::1")
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=not local)

    def send(self, method: str, path: str, token: str | None = None, **request: Any) -> httpx.Response:
        headers = request.pop("headers", {}) | ({"Authorization": f"Bearer {token.strip()}"} if token else {})
        try:
            reply = self.http.request(method, path, headers=headers, **request)
        except httpx.HTTPError as error:
            raise click.ClickException(f"Cannot reach {self.url}: {error}. Is `kifu serve` running there?") from None
        if reply.headers.get("content-type") == "application/problem+json":
            raise click.ClickException(printable("{detail} ({code})".format_map(reply.json())))
        if not reply.is_success:
            raise click.ClickException(f"{self.url} answered {reply.status_code}. Is it a kifu server?")
        return reply

    def get(self, path: str, token: str | None = None, **parameters: Any) -> Any:
        return self.send("GET", path, token, params=parameters).json()

    def post(self, path: str, token: str | None = None, **body: Any) -> Any:
        return self.send("POST", path, token, json=body).json()


@contextmanager
def server_at(url: str | None) -> Iterator[Remote]:
    """With no URL, a throwaway server on a free port."""
    with _throwaway() if url is None else nullcontext(url) as address:
        remote = Remote(address)
        with remote.http:
            yield remote


@contextmanager
def _throwaway() -> Iterator[str]:
    kept = ("KIFU_GAMES", "KIFU_SHEETS")
    environment = {name: value for name, value in os.environ.items() if name in kept or not name.startswith("KIFU_")}
    with tempfile.TemporaryDirectory(prefix="kifu-") as folder:
        flags = ["--port", "0", "--database", os.path.join(folder, "demo.db"), "--rate-limit", "off"]
        command = [sys.executable, "-P", "-m", "api.cli", "serve", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, text=True) as process:
            try:
                assert process.stdout
                if not (first_line := process.stdout.readline()):
                    raise click.ClickException("The demo's own server did not start.")
                yield first_line.split()[-1]
            finally:
                process.terminate()
