"""A store with the longest matches and the longest rating history that the dear requests need, built in process."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from api.games import load_games
from domain.match import moves, seating, undo
from domain.match.draft import Draft
from services.ambient import new_id
from services.bootstrap import Services, open_services
from services.players.caller import Caller
from services.settings import Settings
from tests.harness import TOKYO, YOKOHAMA

# With default limits, undo stops here.
LONG_MATCH_EVENTS = 50_000
RATED_GAMES = 10_000
_YOKOHAMA_MOVES = 5000


@dataclass(frozen=True)
class Contents:
    player_token: str
    """Of seat 0 in both long matches."""
    referee_token: str
    """Of the referee of all three matches."""
    long_match: str
    """Two seats, passes and undos, and then a resignation."""
    long_yokohama: str
    """Four seats and random moves. It has ended too."""
    early_rated_match: str
    """All the other rated games come after it, and its result bears on them."""


def _pass_and_undo(draft: Draft) -> None:
    while draft.match.version < LONG_MATCH_EVENTS:
        moves.play(draft, 0, "pass")
        undo.undo(draft)
    moves.resign(draft, 0)


def _play_at_random(draft: Draft) -> None:
    random = Random(1)
    for _ in range(_YOKOHAMA_MOVES):
        match = draft.match
        if match.over:
            return
        seat = match.waiting_for[0]
        moves.play(draft, seat, random.choice(match.game.legal_moves(match.play, seat)).notation)
    for seat in range(3):
        moves.resign(draft, seat)


async def _fill(app: Services) -> Contents:
    player, referee, *others = [await app.players.register(Caller(), f"Player {n}") for n in range(202)]
    rivals = [each.id for each in others]

    async def add(game: str, seated: list[str], play: Callable[[Draft], None]) -> str:
        def seat_and_play(draft: Draft) -> None:
            for each in seated:
                seating.join(draft, each)
            # The start of the match was the server's act.
            draft.actor = seated[0]
            play(draft)

        id = new_id()
        prepared = app.table.prepare(id, game, len(seated), referees=(referee.id,))
        await app.table.create(prepared, seated[0], seat_and_play)
        return id

    random, resign = Random(1), partial(moves.resign, seat=0)
    contents = Contents(
        player_token=player.token,
        referee_token=referee.token,
        long_match=await add(TOKYO, [player.id, rivals[0]], _pass_and_undo),
        long_yokohama=await add(YOKOHAMA, [player.id, *rivals[:3]], _play_at_random),
        early_rated_match=await add(TOKYO, rivals[:2], resign),
    )
    for _ in range(RATED_GAMES // 200):
        await asyncio.gather(*(add(TOKYO, random.sample(rivals, 2), resign) for _ in range(200)))
    await app.projector.catch_up()
    return contents


def fill(database: str) -> Contents:
    with open_services(Settings(database=database, rate_limit=False), load_games()) as app:
        return asyncio.run(_fill(app))
