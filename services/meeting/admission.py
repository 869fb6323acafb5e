"""Who may be invited, and who may take a seat, as far as that depends on more than the match."""

from collections.abc import Sequence
from contextlib import suppress

from domain.language import N_, _
from domain.match.events import PlayerJoined
from domain.match.state import MatchState
from domain.match.terms import ADMIN
from domain.refusal import Code, Refusal, forbidden, invalid, quoted, wrong_status
from services.meeting.attendance import Attendance, can_play, is_seeking
from services.players.blocks import Blocks
from services.players.caller import Caller
from services.players.names import Names
from services.players.players import Players
from services.projections.runner import ProjectionRunner
from services.rates.throttle import Throttle
from services.store.set_aside import StreamSetAside

INVITATION_RATE = "60/hour"
INVITATION_RATE_TO_ONE = "10/hour"
OPEN_INVITATIONS_TO_ONE = 3
JOINS_AT_A_QUICK_TABLE = 10
"""For one player. With no limit, they could use up the events of the table that every seeker is sent to."""


class Admission:
    """No refusal tells a block from a ban, so that a player never learns who has blocked them."""

    def __init__(
        self,
        players: Players,
        names: Names,
        blocks: Blocks,
        attendance: Attendance,
        projection: ProjectionRunner,
        throttle: Throttle,
        *,
        rate_limit: bool,
    ) -> None:
        self._players = players
        self._names = names
        self._blocks = blocks
        self._attendance = attendance
        self._projection = projection
        self._rate_limit = rate_limit
        self._limit = throttle.limit(N_("invitations"), INVITATION_RATE)
        self._limit_to_one = throttle.limit(N_("invitations to one player"), INVITATION_RATE_TO_ONE)

    async def invitees(self, sent: Sequence[str]) -> tuple[str, ...]:
        """The ids as the accounts spell them, each once."""
        found = []
        for id in sent:
            account = await self._players.accounts.get(id)
            if account is None or account.id == ADMIN:
                raise invalid(
                    _("There is no player {id} to invite. Give a player's id, which a search finds.").format(
                        id=quoted(id)
                    ),
                    key="no-such-invitee",
                )
            found.append(account.id)
        return tuple(dict.fromkeys(found))

    async def require_invitable(self, inviter: str, invited: Sequence[str]) -> None:
        for player in invited:
            if not await self.may_meet(inviter, player):
                raise forbidden(
                    _("{name} cannot be invited.").format(name=quoted((await self._names.one(player)).name)),
                    key="cannot-be-invited",
                )

    async def count_invitations(self, caller: Caller, invited: Sequence[str]) -> None:
        """Refuse a flood. Call it after every other check, so that a refused request uses up nothing."""
        if caller.is_admin or not self._rate_limit:
            return
        statement = "SELECT match_id FROM invitations WHERE player = ? AND inviter = ?"
        for player in invited:
            if len(await self._projection.rows(statement, player, caller.id)) >= OPEN_INVITATIONS_TO_ONE:
                name = quoted((await self._names.one(player)).name)
                raise Refusal(
                    Code.RATE_LIMITED,
                    _("{name} has {most} open invitations from you, the limit. Leave one of those.").format(
                        name=name, most=OPEN_INVITATIONS_TO_ONE
                    ),
                    key="too-many-invitations",
                )
        for player in invited:
            await self._limit_to_one(f"{caller.id}/{player}")
            await self._limit(caller.id)

    async def may_meet(self, player: str, other: str) -> bool:
        """Whether the other can play, and neither has blocked the other."""
        return await can_play(self._players, other) and not await self._blocks.between(player, [other])

    async def closed_accounts(self, match: MatchState) -> list[str]:
        """The seated people who have closed their accounts. An account that cannot be read is passed over."""
        closed = []
        for player in (occupant.player for occupant in match.seats if occupant and not occupant.bot):
            with suppress(StreamSetAside):
                account = await self._players.accounts.get(player)
                if account and account.closed:
                    closed.append(player)
        return closed

    async def require_admitted(self, match: MatchState, player: str) -> None:
        """Refuse a seat that a block, a ban or an absent seeker stands in the way of."""
        inviter = match.terms.creator
        if inviter and match.seat_kept_for(player) is not None and not await self.may_meet(player, inviter):
            raise forbidden(_("This invitation can no longer be accepted."), key="invitation-void")
        if is_seeking(match) and match.seat_of(player) is None:
            has_come_too_often = _joins(match, player) >= JOINS_AT_A_QUICK_TABLE
            if has_come_too_often or await self._blocks.between(player, filter(None, match.players)):
                raise forbidden(
                    _("You cannot join this table. Ask for a quick match to get another."), key="quick-table-closed"
                )
            if await self._attendance.absent(match):
                raise wrong_status(
                    _("A player at this table has gone away. Ask for a quick match to get another."),
                    key="quick-table-deserted",
                )


def _joins(match: MatchState, player: str) -> int:
    return sum(isinstance(entry.event, PlayerJoined) and entry.event.player == player for entry in match.entries)
