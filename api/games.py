"""Where games are registered: ours, those of installed packages, and those that the host names."""

import sys
import traceback
from collections.abc import Iterable, Iterator
from importlib.metadata import entry_points
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from api.type_names import give_way
from domain.game import Game
from domain.games.next_station import Sheet, next_station_games, read_sheet
from domain.games.yokohama import Yokohama
from domain.match.events import topics
from domain.refusal import Refusal
from services.settings import CannotStart

_OUR_PACKAGES = ("api", "domain", "services")
_DECLARED = ("id", "name", "min_seats", "max_seats", "event_types", "view_type", "details_type")


def load_games(sheets: str = "", more: str = "", given: Iterable[object] = ()) -> dict[str, Game[Any]]:
    """Every game by its id. `more` holds names as module:name. `given` holds games, their classes or such names."""
    names = [point.value for point in entry_points(group="kifu.games")] + more.replace(",", " ").split()
    games: dict[str, Game[Any]] = {}
    for game in (*built_in_games(sheets), *map(_outside, [*dict.fromkeys(names), *given])):
        if games.setdefault(game.id, game) is not game:
            raise CannotStart(f"Two games have the id {game.id}. Give one another id.")
    return games


def load_game(name: str) -> Game[Any]:
    """The game at `module:name`, or the built-in or installed game with this id. Raises CannotStart."""
    if ":" in name or "." in name:
        return _outside(name)
    games = load_games()
    if name not in games:
        raise CannotStart(f"No game has the id {name!r}. Choose from {', '.join(games)}, or name one as module:name.")
    return games[name]


def built_in_games(sheets: str = "") -> tuple[Game[Any], ...]:
    return (*_next_station(sheets), Yokohama())


def require_declared(game: Game[Any]) -> None:
    """Raise TypeError or ValueError unless the game has every attribute, and each of its events a topic of its own."""
    missing = [name for name in _DECLARED if not hasattr(game, name)]
    missing += [f"{kind.__name__}.topic" for kind in getattr(game, "event_types", ()) if not hasattr(kind, "topic")]
    if missing:
        raise TypeError(f"{type(game).__name__} does not declare {', '.join(missing)}")
    topics(game)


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
        require_declared(game)
        give_way(game)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise CannotStart(f"Cannot load the game {name}: {error}. {_advice(str(name), error)}") from error
    except Exception as error:
        raise CannotStart(f"Cannot load the game {name}: its code raised {error!r}{_place(error)}.") from error
    return game


def _place(error: Exception) -> str:
    last = traceback.extract_tb(error.__traceback__)[-1]
    return "" if isinstance(error, SyntaxError) else f" at {last.filename}:{last.lineno}"


def _advice(name: str, error: Exception) -> str:
    """What to do about a game that cannot be loaded. Its project may have a package that one of kifu's hides."""
    modules = [name.partition(":")[0], (error.name or "") if isinstance(error, ImportError) else ""]
    home = Path(__file__).resolve().parent.parent
    for package in (module.partition(".")[0] for module in modules):
        if package not in _OUR_PACKAGES:
            continue
        for folder in (Path(each).resolve() for each in sys.path):
            if folder != home and ((folder / package).is_dir() or (folder / f"{package}.py").is_file()):
                return (
                    f"kifu has a package called `{package}` too, which hides the one in {folder}. "
                    "Move the game, and all that it imports, into a package with another name."
                )
    return "Name a Game as module:name."
