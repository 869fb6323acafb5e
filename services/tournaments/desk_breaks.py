"""Pauses or resumes every table of a tournament that is playing."""

from collections import Counter
from enum import Enum, auto

from msgspec.structs import replace

from domain.canonical import digest
from domain.language import _
from domain.refusal import Code, Refusal, forbidden
from domain.tournament.state import TournamentState
from services.matches.commands import Pause, Resume
from services.matches.handler import MatchHandler
from services.players.caller import Caller
from services.rates.throttle import Throttle
from services.store.keys import KEY_PREFIX
from services.tournaments.desk_shapes import TournamentBreak
from services.tournaments.tournaments import Tournaments
from services.work.batches import in_batches

_WORK_FOR_A_TABLE = 10
_OF_ONE_TABLE = (Code.LIMIT_REACHED, Code.FORBIDDEN, Code.NOT_FOUND, Code.INTERNAL)
"""Refusals that say nothing of the other tables."""


class _Outcome(Enum):
    CHANGED = auto()
    NEEDLESS = auto()
    REFUSED = auto()


class Breaks:
    def __init__(self, tournaments: Tournaments, handler: MatchHandler, throttle: Throttle) -> None:
        self._tournaments = tournaments
        self._handler = handler
        self._throttle = throttle

    async def rule(self, caller: Caller, id: str, ruling: Pause | Resume) -> TournamentBreak:
        """Each table gets a ruling of its own, so a request that fails midway can simply be sent again."""
        state = await self._tournaments.settled(id)
        if not state.may_referee(caller.id):
            raise forbidden(_("Only a referee of this tournament may do that."), key="not-a-referee")
        tables = _playing(state)
        await self._throttle.work(caller, _WORK_FOR_A_TABLE * len(tables))

        async def rule_at(match_id: str) -> _Outcome:
            try:
                await self._handler.handle(_keyed_for(caller, match_id), match_id, ruling)
            except Refusal as refusal:
                if refusal.code is Code.WRONG_STATUS:
                    return _Outcome.NEEDLESS
                if refusal.code in _OF_ONE_TABLE:
                    return _Outcome.REFUSED
                raise
            return _Outcome.CHANGED

        outcomes = Counter(await in_batches(rule_at, tables))
        return TournamentBreak(changed=outcomes[_Outcome.CHANGED], refused=outcomes[_Outcome.REFUSED])


def _playing(state: TournamentState) -> list[str]:
    current = state.current
    if current is None or not current.opened or state.over:
        return []
    return [state.match_id(current.number, table) for table in current.playing]


def _keyed_for(caller: Caller, match_id: str) -> Caller:
    """An idempotency key serves one stream, so each table gets one that follows from the request's."""
    if caller.key is None:
        return caller
    name = digest(f"{caller.key.stream} {match_id}".encode())[:32]
    return replace(caller, key=replace(caller.key, stream=f"{KEY_PREFIX}{caller.id}:{name}"))
