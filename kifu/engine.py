"""Plays, copies and replays matches in process, for tests and bots. docs/python-api.md shows how."""

from typing import Any

from domain.game import Game, GameFault
from domain.language import languages, speaking
from domain.match.record import RecordedMove
from domain.match.record_file import read_record
from domain.match.verdict import Unsound
from domain.refusal import invalid
from services.authoring.engine import Match
from services.settings import CannotStart

__all__ = ["GameFault", "Match", "RecordedMove", "Unsound", "languages", "load_game", "load_record", "speaking"]


def load_game(name: str) -> Game[Any]:
    """A built-in or installed game by its id, or the game at `module:name`. Raises a Refusal if there is none."""
    # Imported here, so that a program with a game of its own does not load the built-in ones.
    from api import games

    try:
        return games.load_game(name)
    except CannotStart as error:
        raise invalid(str(error)) from error.__cause__


def load_record(data: bytes | str, game: Game[Any] | None = None) -> Match[Any]:
    """The match at the end of a record, given as JSON. Raises Unsound for what `kifu verify` calls unsound.

    Pass `game` if it is neither built in nor installed.
    """
    record = read_record(data.encode() if isinstance(data, str) else data)
    if game is None:
        from api.games import load_games

        # By id only: `load_game` would import any module that a file names.
        game = load_games().get(record.game)
    if game is None:
        raise invalid(f"No game called {record.game!r} is installed. Pass it as `game`.")
    return Match.from_record(game, record)
