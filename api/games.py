"""Where games are registered: ours, those of installed packages, and those that the host names."""

from collections.abc import Iterable, Iterator
from importlib.metadata import entry_points
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from domain.game import Game
from domain.games.next_station import Sheet, next_station_games, read_sheet
from domain.games.yokohama import Yokohama
from domain.match.events import topics
from domain.refusal import Refusal
from services.settings import CannotStart


def load_games(sheets: str = "", more: str = "", given: Iterable[object] = ()) -> dict[str, Game[Any]]:
    """Every game by its id. `more` holds names as module:name. `given` holds games, their classes or such names."""
    names = [point.value for point in entry_points(group="kifu.games")] + more.replace(",", " ").split()
    games: dict[str, Game[Any]] = {}
    for game in (*_next_station(sheets), Yokohama(), *map(_outside, [*dict.fromkeys(names), *given])):
        if games.setdefault(game.id, game) is not game:
            raise CannotStart(f"Two games have the id {game.id}. Give one another id.")
    return games


def _next_station(folder: str) -> tuple[Game[Any], ...]:
    where = Path(folder).expanduser()

    def sheets() -> Iterator[Sheet]:
        """One at a time, so that `where` is the file at fault, even when its fault is a taken id."""
        nonlocal where
        files = [each for each in where.iterdir() if each.suffix.lower() == ".json" and not each.name.startswith(".")]
        if not files:
            raise CannotStart(f"{folder} holds no .json file. Name the folder that your sheets are in.")
        for where in sorted(files):
            yield read_sheet(where.read_bytes())

    try:
        return next_station_games(sheets() if folder else ())
    except OSError as error:
        raise CannotStart(f"Cannot read {where}: {error.strerror}. --sheets takes a folder of .json files.") from None
    except Refusal as refusal:
        raise CannotStart(f"{where}: {refusal.reason}") from None


def _outside(name: Any) -> Game[Any]:
    try:
        found = resolve_name(name) if isinstance(name, str) else name
        game = found if isinstance(found, Game) else found()
        if not isinstance(game, Game):
            raise TypeError("it is not a Game")
        topics(game)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise CannotStart(f"Cannot load the game {name}: {error}. Name a Game as module:name.") from None
    return game
