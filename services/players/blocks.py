"""One player's block on another. The one who is blocked is not told."""

from collections.abc import Iterable
from typing import Annotated

from domain.game import Event
from domain.language import N_, _
from domain.match.terms import ADMIN
from domain.refusal import Code, Refusal, invalid
from domain.shape import Shape, doc
from services import limits
from services.ambient import Clock
from services.players.account import Account, PlayerBlocked, PlayerUnblocked
from services.players.caller import Caller
from services.players.names import Names, Player
from services.players.players import Players
from services.rates.throttle import Throttle

BLOCK_RATE = "100/hour"


class BlockList(Shape, frozen=True):
    """The players whom the caller has blocked."""

    players: Annotated[tuple[Player, ...], doc("Oldest block first.")]


class Blocks:
    def __init__(self, players: Players, names: Names, throttle: Throttle, clock: Clock) -> None:
        self._players = players
        self._names = names
        self._limit = throttle.limit(N_("changes of blocks"), BLOCK_RATE)
        self._now = clock.now

    async def of(self, player: str) -> tuple[str, ...]:
        """The ids of those whom the player has blocked."""
        account = await self._players.accounts.get(player)
        return account.blocked if account else ()

    async def between(self, player: str, others: Iterable[str]) -> bool:
        """Whether the player has blocked one of the others, or one of them has blocked the player."""
        own = await self.of(player)
        for other in others:
            if other in own or player in await self.of(other):
                return True
        return False

    async def listed(self, caller: Caller) -> BlockList:
        return await self._shown(await self.of(caller.id))

    async def block(self, caller: Caller, id: str) -> BlockList:
        other = (await self._players.existing(id)).id
        if other in (caller.id, ADMIN):
            raise invalid(_("You cannot block yourself or the admin."), key="cannot-be-blocked")
        await self._limit(caller.id)

        def decide(known: Account) -> list[Event]:
            if other in known.blocked:
                return []
            if len(known.blocked) >= limits.BLOCKS:
                raise Refusal(
                    Code.LIMIT_REACHED,
                    _("You have blocked {most} players, the limit.").format(most=limits.BLOCKS),
                    key="too-many-blocks",
                )
            return [PlayerBlocked(other, self._now())]

        return await self._shown((await self._players.change(caller, caller.id, decide)).blocked)

    async def unblock(self, caller: Caller, id: str) -> BlockList:
        other = (await self._players.existing(id)).id

        def decide(known: Account) -> list[Event]:
            return [PlayerUnblocked(other, self._now())] if other in known.blocked else []

        return await self._shown((await self._players.change(caller, caller.id, decide)).blocked)

    async def _shown(self, ids: tuple[str, ...]) -> BlockList:
        players = await self._names.shown(ids)
        return BlockList(tuple(players[id] for id in ids))
