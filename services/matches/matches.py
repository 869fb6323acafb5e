"""Use cases that change a match. Each checks access, runs a command and returns the caller's view."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from domain.chance import commitment
from domain.match import moves, seating
from domain.match.draft import Draft
from domain.match.fold import blank
from domain.match.fork import inheritance
from domain.match.state import MatchState
from domain.match.terms import Bot, ClockKind, ClockRule, ForkPoint, Terms
from domain.refusal import Code, Refusal, forbidden, invalid, quoted
from services import limits
from services.ambient import new_id, new_seed
from services.matches.audit import require_opened, require_version
from services.matches.lobby import Lobby
from services.matches.presenter import Presenter
from services.matches.shapes import Match
from services.matches.table import Command, Table, may_see, no_match
from services.players.caller import Caller
from services.players.players import Players
from services.settings import Settings


def check_clock(clock: ClockRule | None) -> None:
    if clock and clock.increment_seconds and clock.kind is not ClockKind.BANK:
        raise invalid("Only a BANK clock has an increment.")


class Matches:
    def __init__(self, settings: Settings, table: Table, presenter: Presenter, lobby: Lobby, players: Players) -> None:
        self._settings = settings
        self._table = table
        self._presenter = presenter
        self._lobby = lobby
        self._players = players

    async def create(
        self,
        caller: Caller,
        game: str,
        seats: int,
        options: dict[str, Any] | None,
        deal: dict[str, Any] | None,
        *,
        entropy: str = "",
        bots: Sequence[Bot] = (),
        private: bool = False,
        takebacks: bool = False,
        referees: Sequence[str] = (),
        clock: ClockRule | None = None,
    ) -> Match:
        check_clock(clock)
        match = self._table.prepare(
            *(new_id(), game, seats, options, deal),
            creator=caller.id,
            private=private,
            takebacks=takebacks,
            referees=await self._referees(referees),
            clock=clock,
        )
        if caller.id in match.terms.referees and not caller.is_admin:
            raise forbidden("The creator takes seat 0, and so cannot be a referee.")
        return await self._open(caller, match, entropy, bots)

    async def fork(
        self, caller: Caller, id: str, invite: str | None, at: int, bots: Sequence[Bot], takebacks: bool
    ) -> Match:
        parent = await self._table.visible(id, caller.id, invite)
        require_opened(parent)
        require_version(parent, at)
        secret, was = inheritance(parent, at, new_seed()), parent.terms
        terms = Terms(
            *(new_id(), was.game, parent.game.rules_version, was.seats, was.options, was.components),
            commitment=commitment(secret.seed),
            creator=caller.id,
            private=was.private,
            takebacks=takebacks,
            scripted=was.scripted,
            fork=ForkPoint(was.id, at),
            first_seat=was.first_seat,
        )
        return await self._open(caller, blank(parent.game, terms, secret, parent.components), "", bots)

    async def join(self, caller: Caller, id: str, entropy: str, invite: str | None) -> Match:
        take_seat = await self._seating_of(caller, entropy)
        return await self.command(caller, id, take_seat, invite)

    async def play(self, caller: Caller, id: str, move: str, decision: str | None) -> Match:
        def command(draft: Draft) -> None:
            seat = draft.own_seat()
            self._require_room(draft.match, self._settings.events_per_match, "moves")
            moves.play(draft, seat, move, decision)

        match = await self._change(caller, id, command, None)
        return replace(await self._presenter.match(match, caller.player), receipt=match.head)

    async def take_back(self, caller: Caller, id: str, command: Command) -> Match:
        """Undo stops well before moves do, so that a match full of undos can still be finished."""

        def limited(draft: Draft) -> None:
            draft.own_seat()
            self._require_room(draft.match, self._settings.events_per_match // 2, "undo")
            command(draft)

        return await self.command(caller, id, limited)

    async def command(self, caller: Caller, id: str, command: Command, invite: str | None = None) -> Match:
        return await self._presenter.match(await self._change(caller, id, command, invite), caller.player)

    async def _change(self, caller: Caller, id: str, command: Command, invite: str | None) -> MatchState:
        def guarded(draft: Draft) -> None:
            if not may_see(draft.match, caller.player, invite):
                raise no_match(id)
            command(draft)

        match = await self._table.change(id, caller.id, guarded, caller.key)
        # A repeated key returns the match as it is now, which one who has left it may no longer see.
        if not may_see(match, caller.player, invite) and match.entries[-1].actor != caller.player:
            raise no_match(id)
        return match

    async def _open(self, caller: Caller, match: MatchState, entropy: str, bots: Sequence[Bot]) -> Match:
        """The admin takes no seat, and so opens a match for others."""
        free = match.terms.seats - (not caller.is_admin)
        if len(bots) > free:
            raise invalid(f"There is room for {free} bots, not {len(bots)}.")
        take_seat = None if caller.is_admin else await self._seating_of(caller, entropy)

        def seat(draft: Draft) -> None:
            if take_seat:
                take_seat(draft)
            for bot in bots:
                seating.add_bot(draft, bot)

        created = await self._table.create(match, caller.id, seat, caller.key)
        if not may_see(created, caller.player, None):
            raise no_match(created.terms.id)
        return await self._presenter.match(created, caller.player)

    async def _seating_of(self, caller: Caller, entropy: str) -> Command:
        caller.require_player()
        most = self._settings.open_matches
        full = self._settings.rate_limit and await self._lobby.has_unfinished(caller.id, most)

        # Refused inside the command, so that a repeated key still succeeds.
        def take_seat(draft: Draft) -> None:
            if full:
                raise Refusal(Code.RATE_LIMITED, f"You have {most} unfinished matches, the limit. End or leave one.")
            seating.join(draft, caller.id, entropy)

        return take_seat

    async def _referees(self, ids: Sequence[str]) -> tuple[str, ...]:
        if len(ids) > limits.REFEREES:
            raise invalid(f"A match may name at most {limits.REFEREES} referees.")
        found = {}
        for id in ids:
            account = await self._players.accounts.get(id)
            if account is None:
                raise invalid(f"There is no player {quoted(id)} to be a referee.")
            found[account.id] = account
        return tuple(found)

    @staticmethod
    def _require_room(match: MatchState, most: int, what: str) -> None:
        if match.version >= most:
            raise Refusal(Code.LIMIT_REACHED, f"This match has reached {most} events, the limit for {what}.")
