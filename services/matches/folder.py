"""Turns a match's stored events into its state."""

from collections.abc import Sequence

from domain.match.events import MatchCreated
from domain.match.fold import blank, fold
from domain.match.state import MatchState
from domain.refusal import Code, Refusal
from services.matches.games import Games
from services.store.components import ComponentStore
from services.store.events import StreamEvent
from services.store.match_codec import decode_entries, envelope_of, event_in
from services.store.stream_cache import Folder
from services.work.watchdog import watched


class MatchFolder(Folder[MatchState]):
    def __init__(self, games: Games, components: ComponentStore) -> None:
        self._games = games
        self._components = components

    async def start(self, first: StreamEvent) -> MatchState:
        """Refuses with NOT_FOUND if this node does not load the match's game."""
        created = event_in(envelope_of(first), MatchCreated)
        game = self._games.get(created.terms.game)
        if game is None:
            raise Refusal(Code.NOT_FOUND, f"This match is of {created.terms.game}, which this server does not load.")
        assert created.secret
        components = await self._components.get(created.terms.components)
        return watched(blank, game, created.terms, created.secret, components)

    def fold(self, state: MatchState | None, events: Sequence[StreamEvent]) -> MatchState:
        assert state is not None
        return fold(state, decode_entries(state.game, events))
