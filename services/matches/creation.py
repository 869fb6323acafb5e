"""Creates matches: new ones, and forks of finished ones."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec

from domain.chance import commitment
from domain.language import ENGLISH, _, current_language, in_language
from domain.match import fair_deal, seating
from domain.match.creation import new_match
from domain.match.draft import Draft
from domain.match.fold import blank
from domain.match.fork import inheritance
from domain.match.fork_seats import bots_before, invited_back
from domain.match.state import MatchState
from domain.match.terms import Bot, ClockKind, ClockRule, ForkPoint, Terms, stored_clock
from domain.refusal import Refusal, forbidden, invalid, quoted
from services import limits
from services.matches.commands import Join
from services.matches.games import Games
from services.matches.presenter import Presenter
from services.matches.quotas import Allowance, Quotas
from services.matches.repository import MatchRepository
from services.matches.shapes import Match
from services.matches.visibility import require_opened, require_version, require_visible
from services.meeting.admission import Admission
from services.players.caller import Caller
from services.players.players import Players
from services.rates import prices
from services.rates.throttle import Throttle


class CreateMatch(msgspec.Struct, frozen=True):
    game: str
    seats: int
    options: dict[str, Any] | None = None
    deal: dict[str, Any] | None = None
    entropy: str = ""
    bots: Sequence[Bot] = ()
    private: bool = False
    takebacks: bool = False
    referees: Sequence[str] = ()
    clock: ClockRule | None = None
    invited: Sequence[str] = ()
    rated: bool = True
    fair_deal: bool = False
    entropy_hash: str = ""
    reveal_seconds: int | None = None


class ForkMatch(msgspec.Struct, frozen=True):
    parent: str
    version: int
    bots: Sequence[Bot] = ()
    takebacks: bool = False
    invite: str | None = None
    seat: int = 0
    invite_back: bool = False


def check_clock(clock: ClockRule | None) -> None:
    if clock and clock.increment_seconds and clock.kind is not ClockKind.BANK:
        raise invalid(_("Only a BANK clock has an increment."), key="increment-needs-bank")


class MatchCreator:
    """The caller takes seat 0 and bots the next ones, and the last are kept for invited players.

    The admin takes no seat, and so opens a match for others.
    """

    def __init__(
        self,
        games: Games,
        matches: MatchRepository,
        quotas: Quotas,
        presenter: Presenter,
        players: Players,
        throttle: Throttle,
        admission: Admission,
    ) -> None:
        self._games = games
        self._matches = matches
        self._quotas = quotas
        self._presenter = presenter
        self._players = players
        self._throttle = throttle
        self._admission = admission

    async def create(self, caller: Caller, command: CreateMatch) -> Match:
        # A repeat sends no invitation, so no limit or newer block may refuse it.
        if command.invited and (made := await self._matches.made_with(caller.key)):
            return await self._present(caller, made)
        check_clock(command.clock)
        invited = await self._admission.invitees(command.invited)
        referees = await self._referees(command.referees)
        game = self._games.named(command.game)
        build = partial(
            new_match,
            game,
            id=self._matches.ids.id(),
            seats=command.seats,
            seed=self._matches.ids.seed(),
            options=command.options,
            deal=command.deal,
            creator=caller.id,
            private=command.private,
            takebacks=command.takebacks,
            referees=referees,
            clock=stored_clock(command.clock),
            invited=invited,
            unrated=not command.rated,
            fair_deal=command.fair_deal,
            reveal_seconds=_reveal_seconds(command),
        )
        match = self._matches.guard.call_early(game.id, build)
        if caller.id in referees and not caller.is_admin:
            raise forbidden(_("The creator takes seat 0, and so cannot be a referee."), key="creator-cannot-referee")
        _require_seats(caller, match.terms.seats, command.bots, invited)
        allowance = await self._quotas.allowance(caller, takes_seat=not caller.is_admin)
        if invited:
            allowance.require_another_match()
            await self._admission.require_invitable(caller.id, invited)
            await self._admission.count_invitations(caller, invited)
        return await self._open(
            caller, match, allowance, join=Join(command.entropy, command.entropy_hash), bots=command.bots
        )

    async def fork(self, caller: Caller, command: ForkMatch) -> Match:
        """Replaying the parent is dear, so every refusal and a repeated key come before it."""
        if made := await self._matches.made_with(caller.key):
            return await self._present(caller, made)
        parent = await self._matches.visible(command.parent, caller.id, command.invite)
        require_opened(parent)
        require_version(parent, command.version)
        kept = invited_back(parent, caller.id, command.seat) if command.invite_back else {}
        invited = await self._admission.invitees(tuple(kept.values()))
        _require_seats(caller, parent.terms.seats, command.bots, invited)
        early = bots_before(parent.terms.seats, command.seat, kept, command.bots)
        allowance = await self._quotas.allowance(caller, takes_seat=not caller.is_admin)
        allowance.require_another_match()
        if invited:
            await self._admission.require_invitable(caller.id, invited)
        await self._throttle.work(caller, prices.of_fork(parent, command.version))

        ids = self._matches.ids
        build = partial(_fork_of, parent, command, kept, caller.id, ids.id(), ids.seed())
        replay = partial(self._matches.guard.call_in_thread, parent, events=command.version)
        try:
            match = await replay(build)
        except Refusal:
            # A match is built in English. This second try only words the refusal.
            if (language := current_language()) != ENGLISH:
                await replay(in_language, language, build)
            raise
        if invited:
            await self._admission.count_invitations(caller, invited)
        return await self._open(caller, match, allowance, join=Join(), bots=command.bots[len(early) :], early=early)

    async def _open(
        self,
        caller: Caller,
        match: MatchState,
        allowance: Allowance,
        *,
        join: Join,
        bots: Sequence[Bot],
        early: Sequence[Bot] = (),
    ) -> Match:
        """The `early` bots sit down before the caller, and the others after."""

        def seat_players(draft: Draft) -> None:
            for bot in early:
                seating.join(draft, bot.player, bot=bot)
            if not caller.is_admin:
                join.decide(draft, allowance)
            for bot in bots:
                seating.add_bot(draft, bot)

        return await self._present(caller, await self._matches.create(match, caller.id, seat_players, caller.key))

    async def _present(self, caller: Caller, match: MatchState) -> Match:
        # A repeated key gives the match as it is now, and the caller may have left it since.
        require_visible(match, match.terms.id, caller.player, invite=None)
        return await self._presenter.signed_match(match, caller.player)

    async def _referees(self, ids: Sequence[str]) -> tuple[str, ...]:
        """The ids as the accounts spell them, each once."""
        if len(ids) > limits.REFEREES:
            raise invalid(
                _("A match may name at most {most} referees.").format(most=limits.REFEREES), key="too-many-referees"
            )
        found = []
        for id in ids:
            account = await self._players.accounts.get(id)
            if account is None:
                raise invalid(
                    _("There is no player {id} to be a referee.").format(id=quoted(id)), key="no-such-referee"
                )
            found.append(account.id)
        return tuple(dict.fromkeys(found))


def _reveal_seconds(command: CreateMatch) -> int:
    usual = fair_deal.usual_reveal_seconds(stored_clock(command.clock)) if command.fair_deal else 0
    return command.reveal_seconds or usual


def _require_seats(caller: Caller, seats: int, bots: Sequence[Bot], invited: Sequence[str] = ()) -> None:
    free = seats if caller.is_admin else seats - 1
    if len(invited) > free:
        raise invalid(
            _("There is room for {free} invited players, not {count}.").format(free=free, count=len(invited)),
            key="too-many-invited",
        )
    free -= len(invited)
    if len(bots) > free:
        raise invalid(
            _("There is room for {free} bots, not {count}.").format(free=free, count=len(bots)), key="too-many-bots"
        )


def _fork_of(
    parent: MatchState, command: ForkMatch, kept: dict[int, str], creator: str, id: str, seed: str
) -> MatchState:
    """The fork before its first event."""
    secret, inherited = inheritance(parent, command.version, seed), parent.terms
    terms = Terms(
        id=id,
        game=inherited.game,
        rules_version=parent.game.rules_version,
        seats=inherited.seats,
        options=inherited.options,
        components=inherited.components,
        commitment=commitment(secret.seed),
        creator=creator,
        private=inherited.private,
        takebacks=command.takebacks,
        scripted=inherited.scripted,
        cooperative=inherited.cooperative,
        fork=ForkPoint(inherited.id, command.version),
        first_seat=inherited.first_seat,
        invited=tuple(kept.values()),
        kept_seats=tuple(kept),
    )
    return blank(parent.game, terms, secret, parent.components)
