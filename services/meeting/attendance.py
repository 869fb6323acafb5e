"""Whether the seekers at a quick match's table are still there."""

from cachetools import LRUCache

from domain.match.events import PlayerJoined
from domain.match.state import MatchState
from domain.match.terms import ADMIN, Status
from services.ambient import Clock
from services.meeting.presence import Presence
from services.players.players import Players
from services.store.event_store import EventStore
from services.store.set_aside import StreamSetAside

GRACE_SECONDS = 30
_NOTE_AGAIN_AFTER = 2000
_REMEMBERED_NOTES = 10_000
_NOTE = "INSERT INTO seekers VALUES (?, ?, ?) ON CONFLICT (match_id, player) DO UPDATE SET seen_at = excluded.seen_at"


def is_seeking(match: MatchState) -> bool:
    return match.terms.quick and match.status is Status.OPEN


async def can_play(players: Players, id: str) -> bool:
    """False too if the account cannot be read, so that it holds up nobody else."""
    try:
        account = await players.accounts.get(id)
    except StreamSetAside:
        return False
    return account.can_play if account else id == ADMIN


class Attendance:
    """A seeker is there while connected to the match, and for a grace after their last seek or read of it."""

    def __init__(self, store: EventStore, presence: Presence, players: Players, clock: Clock) -> None:
        self._store = store
        self._presence = presence
        self._players = players
        self._now = clock.now
        self._noted_at: LRUCache[tuple[str, str | None], int] = LRUCache(_REMEMBERED_NOTES)

    async def note(self, match: MatchState, player: str | None) -> None:
        """Start the grace again, if the player is waiting at this table."""
        if not is_seeking(match) or match.seat_of(player) is None:
            return
        seeker, now = (match.terms.id, player), self._now()
        if now > self._noted_at.get(seeker, 0) + _NOTE_AGAIN_AFTER:
            await self._store.run(_NOTE, *seeker, now)
            self._noted_at[seeker] = now

    async def absent(self, match: MatchState) -> set[str]:
        """The seated players who have gone away, or can no longer play."""
        seated = {player for player in match.players if player}
        unable = {player for player in seated if not await can_play(self._players, player)}
        since = self._now() - 1000 * GRACE_SECONDS
        unseen = seated - _joined_since(match, since)
        if unseen:
            unseen -= await self._presence.connected(match.terms.id)
        if unseen:
            statement = "SELECT player FROM seekers WHERE match_id = ? AND seen_at >= ?"
            unseen -= {row["player"] for row in await self._store.rows(statement, match.terms.id, since)}
        return unable | unseen

    async def forget_old_notes(self) -> None:
        since = self._now() - 1000 * GRACE_SECONDS
        if await self._store.rows("SELECT player FROM seekers WHERE seen_at < ? LIMIT 1", since):
            await self._store.run("DELETE FROM seekers WHERE seen_at < ?", since)


def _joined_since(match: MatchState, since: int) -> set[str]:
    joined = set()
    for entry in reversed(match.entries):
        if entry.at < since:
            break
        if isinstance(entry.event, PlayerJoined):
            joined.add(entry.event.player)
    return joined
