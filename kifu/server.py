"""The server as an ASGI app, to mount in a Starlette or FastAPI app. docs/embedding.md describes it."""

import os
from collections.abc import Iterable
from functools import partial
from typing import Any

import msgspec

from api.embedded import App
from api.games import load_games
from api.node import open_node
from domain.game import Game
from services.settings import CannotStart, Settings

__all__ = ["App", "CannotStart", "create_app"]

_SETTINGS_OF_THE_HOST = ("host", "port", "workers", "trusted_proxies", "log_level")


def create_app(
    *,
    database: str | os.PathLike[str] = "kifu.db",
    games: Iterable[Game[Any] | type[Game[Any]] | str] = (),
    **settings: Any,
) -> App:
    """Make an app that serves both APIs and the web pages, under whatever path it is mounted.

    `database` is an SQLite file or a postgresql:// URL, which is not opened until the app starts. `games` are served
    beside the built-in ones: each is a Game, its class, or "module:name". The other keywords are the flags of
    `kifu serve`, such as `admin_token`. No environment variable counts. A wrong setting raises CannotStart, here or
    when the app starts.
    """
    checked = _read_settings({"database": database, **settings})
    if isinstance(games, str):
        loaded = load_games(checked.sheets, more=games)
    elif isinstance(games, Iterable):
        loaded = load_games(checked.sheets, given=games)
    else:
        raise CannotStart("`games` takes a list. Write games=[MyGame()].")
    return App(partial(open_node, checked, loaded))


def _read_settings(given: dict[str, Any]) -> Settings:
    for name in given:
        if name in _SETTINGS_OF_THE_HOST:
            raise CannotStart(f"`{name}` is only for `kifu serve`. Set it on the server that runs your app.")
        if name not in Settings.__struct_fields__:
            raise CannotStart(f"There is no setting `{name}`. `kifu serve --help` lists them.")
    plain = {name: os.fspath(value) if isinstance(value, os.PathLike) else value for name, value in given.items()}
    try:
        return msgspec.convert(plain, Settings)
    except msgspec.ValidationError as error:
        raise CannotStart(f"A setting is wrong: {str(error).replace('$.', '')}.") from None
