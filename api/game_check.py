"""The whole check of a game: its types against both schemas, and then seeded play."""

from collections.abc import Collection, Mapping
from typing import Any

from api.game_types import require_schemas
from api.games import built_in_games, require_declared
from api.type_names import give_way
from domain.game import Game
from domain.language import ENGLISH, speaking
from services.authoring.checks.faults import CheckFailed
from services.authoring.checks.runner import Report, check_play
from services.authoring.engine import require_game
from services.settings import CannotStart


def check_game(
    game: Game[Any],
    *,
    matches: int = 12,
    seed: int = 0,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    most_moves: int = 10_000,
    public: Collection[str] = (),
    secret: Collection[str] = (),
) -> Report:
    """Play seeded matches, and raise CheckFailed at the first promise of the protocol that the game breaks.

    The matches have the seeds from `seed` on, and every number of seats unless `seats` names one. Each must end within
    `most_moves`. `public` names the topics of events that may show what the views hide. `secret` names those whose
    outcomes at most one seat may learn. A bad argument raises a Refusal.
    """
    require_game(game)
    try:
        require_declared(game)
        give_way(game)
        require_schemas([*built_in_games(), game])
    except (CannotStart, TypeError, ValueError) as error:
        raise CheckFailed("types", str(error)) from error.__cause__
    with speaking(ENGLISH):
        return check_play(
            game,
            matches=matches,
            seed=seed,
            seats=seats,
            options=options,
            most_moves=most_moves,
            public=public,
            secret=secret,
        )
