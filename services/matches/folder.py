"""Turns a match's stored events into its state."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from domain.canonical import canonical
from domain.game import Game
from domain.match.events import MatchCreated
from domain.match.fold import blank, fold
from domain.match.seating import read_options
from domain.match.state import MatchState
from domain.match.terms import Terms
from domain.refusal import Code, Refusal
from services.matches.game_guard import GameGuard
from services.matches.games import Games
from services.store.components import ComponentStore
from services.store.events import StreamEvent
from services.store.match_codec import decode_entries, envelope_of, event_in
from services.store.stream_cache import Folder


class MatchFolder(Folder[MatchState]):
    def __init__(self, games: Games, components: ComponentStore, guard: GameGuard) -> None:
        self._games = games
        self._components = components
        self._guard = guard

    async def start(self, first: StreamEvent) -> MatchState:
        """Refuses with NOT_FOUND if this node does not load the match's game."""
        created = event_in(envelope_of(first), MatchCreated)
        game = self._games.get(created.terms.game)
        if game is None:
            raise Refusal(
                Code.NOT_FOUND,
                f"This match is of {created.terms.game}, which this server does not load.",
                key="game-not-loaded",
            )
        assert created.secret
        guarded = partial(self._guard.call_early, game.id)
        spare = partial(guarded, partial(_components_today, game, created.terms))
        components = await self._components.get(created.terms.components, spare=spare)
        return guarded(partial(blank, game, created.terms, created.secret, components))

    def fold(self, state: MatchState | None, events: Sequence[StreamEvent]) -> MatchState:
        assert state is not None
        entries = decode_entries(state.game, events, state.players)
        return self._guard.counting_hangs(state.terms.game, fold, state, entries)


def _components_today(game: Game[Any], terms: Terms) -> bytes:
    """What a new match with these options would pin."""
    return canonical(game.components(read_options(game, terms.options)))
