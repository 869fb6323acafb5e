"""The tournament commands' client of a server."""

import functools
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import click

from api.cli.terminal import printable


class TournamentClient:
    """Calls one server's tournament routes with the organiser's token."""

    def __init__(self, server: str, token: str | None) -> None:
        from api.cli.remote import Remote

        self.remote = Remote(server)
        self.token = token

    def get(self, id: str, tail: str = "") -> Any:
        return self.remote.get(path_of(id, tail), self.token)

    def post(self, id: str, tail: str, **body: Any) -> Any:
        return self.remote.post(path_of(id, tail), self.required_token, **body)

    def download(self, id: str, tail: str) -> Iterator[bytes]:
        # This explains a wrong server, token or id.
        self.get(id)
        yield from self.remote.download(path_of(id, tail), self.token)

    @property
    def required_token(self) -> str:
        if not self.token:
            raise click.UsageError("Give --token or set KIFU_TOKEN. `kifu tournament register NAME` makes one.")
        return self.token

    def player_ids(self, id: str, typed: Iterable[str]) -> list[str]:
        """The ids of the entrants with these names or ids."""
        entrants = [each["player"] for each in self.get(id)["standings"]]
        return [_find(entrants, each, "entrants", "standings") for each in typed]

    def referee_ids(self, id: str, typed: Iterable[str]) -> list[str]:
        named = self.get(id)["referees"]
        return [_find(named, each, "referees", "referees") for each in typed]

    def player_id(self, id: str, typed: str) -> str:
        return self.player_ids(id, [typed])[0]


def _find(players: list[Any], typed: str, called: str, listed_by: str) -> str:
    wanted = _normalise(typed)
    found = [each["id"] for each in players if wanted in (each["id"], _normalise(each["name"]))]
    if len(found) != 1:
        why = f"Use one of their ids: {', '.join(found)}." if found else f"See `kifu tournament {listed_by}`."
        raise click.ClickException(printable(f"{len(found) or 'No'} {called} are called {typed!r}. {why}"))
    return str(found[0])


def path_of(id: str, tail: str = "") -> str:
    """A tournament's route. `id` is its id, or a link that ends in it."""
    if not (found := re.fullmatch(r"(?:.*/)?([A-Za-z0-9]+)/?", id.strip())):
        raise click.ClickException(printable(f"There is no tournament {id!r}. `kifu tournament list` shows the ids."))
    return f"/v1/tournaments/{found[1]}{tail}"


def _normalise(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def with_client(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --server and --token, and passes a TournamentClient first."""

    @click.option(
        "--server",
        envvar="KIFU_SERVER",
        default="http://127.0.0.1:8000",
        help="The server.",
        show_default=True,
        show_envvar=True,
    )
    @click.option("--token", envvar="KIFU_TOKEN", help="The organiser's token.", show_default=True, show_envvar=True)
    @functools.wraps(command)
    def run(server: str, token: str | None, **arguments: Any) -> None:
        client = TournamentClient(server, token)
        with client.remote.http:
            command(client, **arguments)

    return run
