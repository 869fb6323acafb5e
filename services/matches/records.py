"""Puts a finished match's record together."""

from domain.match.record import Record, RecordedEvent, record_of
from domain.match.state import MatchState
from services.matches.presenter import named_in
from services.matches.repository import MatchRepository
from services.players.names import Names


async def named_record(
    match: MatchState, events: list[RecordedEvent], matches: MatchRepository, names: Names
) -> Record:
    """The record of these stored events, with the name of everyone whom they mention. The long work runs in threads."""
    players = await names.of(await matches.store.work.run(named_in, match, match.entries))
    by_id = {player: players[player].name for player in sorted(players)}
    return await matches.guard.call_in_thread(match, record_of, match, events, by_id, events=match.version)
