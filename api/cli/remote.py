"""For commands that talk to a server through its public API."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Generator, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

import click
import httpx

from api.cli.terminal import printable


def _bearer(token: str | None) -> dict[str, str]:
    if not (token := (token or "").strip()):
        return {}
    if not (token.isascii() and token.isprintable()):
        raise click.ClickException("The token has a character that no token has. Copy it again, with nothing else.")
    return {"Authorization": f"Bearer {token}"}


def _raise_if_refused(reply: httpx.Response) -> None:
    if reply.headers.get("content-type") == "application/problem+json":
        # A streamed reply has not been read yet.
        reply.read()
        raise click.ClickException(printable("{detail} ({code})".format_map(reply.json())))


class Remote:
    def __init__(self, url: str) -> None:
        url = url.strip()
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        try:
            local = httpx.URL(self.url).host in ("127.0.0.1", "localhost", "::1")
        except httpx.InvalidURL as error:
            raise click.ClickException(printable(f"{url} is not a server's URL: {error}.")) from None
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=not local)

    def send(self, method: str, path: str, token: str | None = None, **request: Any) -> httpx.Response:
        headers = request.pop("headers", {}) | _bearer(token)
        try:
            reply = self.http.request(method, path, headers=headers, **request)
        except httpx.HTTPError as error:
            raise click.ClickException(f"Cannot reach {self.url}: {error}. Is `kifu serve` running there?") from None
        except UnicodeError:
            raise click.ClickException("An argument is not UTF-8 text. Check the terminal's encoding.") from None
        except ValueError:
            raise click.ClickException("A number is infinite, or not a number.") from None
        _raise_if_refused(reply)
        if not reply.is_success:
            raise click.ClickException(f"{self.url} answered {reply.status_code}. Is it a kifu server?")
        return reply

    def get(self, path: str, token: str | None = None, **parameters: Any) -> Any:
        return self._json(self.send("GET", path, token, params=parameters))

    def post(self, path: str, token: str | None = None, **body: Any) -> Any:
        return self._json(self.send("POST", path, token, json=body))

    def _json(self, reply: httpx.Response) -> Any:
        try:
            return reply.json()
        except ValueError:
            raise click.ClickException(f"{self.url} did not answer with JSON. Is it a kifu server?") from None

    def download(self, path: str, token: str | None = None) -> Iterator[bytes]:
        """A reply's body, piece by piece. It raises if the reply is a refusal, or is cut off."""
        try:
            with self.http.stream("GET", path, headers=_bearer(token)) as reply:
                _raise_if_refused(reply)
                if not reply.is_success:
                    raise click.ClickException(f"{self.url} answered {reply.status_code}. Try again.")
                yield from reply.iter_bytes()
        except httpx.HTTPError:
            raise click.ClickException(f"The download from {self.url} was cut off. Try again.") from None

    def follow(self, path: str, token: str) -> Generator[Any]:
        """Each item of an event stream. It ends only by raising."""
        with suppress(httpx.HTTPError), self.http.stream("GET", path, headers=_bearer(token)) as stream:
            for line in stream.iter_lines():
                if line == "event: refusal":
                    break
                if line.startswith("data:"):
                    yield json.loads(line.removeprefix("data:"))
        raise click.ClickException(f"Lost the stream from {self.url}.")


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
