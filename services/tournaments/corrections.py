"""Tries a referee's result on a match and its tournament, and stores nothing."""

from functools import partial
from typing import Annotated

from domain.language import current_language, in_language
from domain.match.draft import Draft
from domain.match.referee import Placing
from domain.match.state import MatchState
from domain.shape import Shape, doc
from domain.tournament.corrections import MatchResultWarning, match_warnings, tournament_warnings
from domain.tournament.state import TournamentState, table_named
from services.matches.commands import SetResult
from services.matches.quotas import Quotas
from services.matches.repository import MatchRepository
from services.players.caller import Caller
from services.players.names import Names
from services.tournaments.store import TournamentStore


class MatchResultPreview(Shape, frozen=True):
    """What setting a result would do."""

    warnings: Annotated[tuple[MatchResultWarning, ...], doc("What the referee should read first. It may be empty.")]


class Corrections:
    def __init__(self, matches: MatchRepository, quotas: Quotas, store: TournamentStore, names: Names) -> None:
        self._matches = matches
        self._quotas = quotas
        self._store = store
        self._names = names

    async def preview(self, caller: Caller, match_id: str, placings: tuple[Placing, ...]) -> MatchResultPreview:
        """It refuses whatever setting the result would refuse."""
        allowance = await self._quotas.allowance(caller, takes_seat=False)
        decide = partial(SetResult(placings, reason="").decide, allowance=allowance)
        before = await self._matches.visible(match_id, caller.player)
        draft = Draft(before, actor=caller.id, now=self._matches.clock.now(), salt=self._matches.ids.salt)
        self._matches.guard.call(before, decide, draft)
        after = draft.match
        players = await self._names.shown(after.players)
        warnings = [*match_warnings(before, after, lambda id: players[id].name)]
        if named := table_named(after.terms.id):
            warnings += await self._of_tournament(*named, after)
        return MatchResultPreview(tuple(warnings))

    async def _of_tournament(self, id: str, number: int, table: int, match: MatchState) -> list[MatchResultWarning]:
        latest, language = await self._store.latest(id), current_language()
        players = await self._names.shown(latest.entrants)

        def warn(state: TournamentState) -> list[MatchResultWarning]:
            return in_language(language, tournament_warnings, state, number, table, match, lambda id: players[id].name)

        return await self._store.work_on(warn, latest)
