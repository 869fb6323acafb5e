"""Loads matches and runs commands on them. It checks no access: its callers do."""

import hmac
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec

from domain.chance import commitment
from domain.game import Game
from domain.match import moves, seating
from domain.match.draft import Draft
from domain.match.events import MatchCreated
from domain.match.fold import blank, fold
from domain.match.state import MatchState
from domain.match.terms import Secret, Terms
from domain.refusal import Code, Refusal, invalid, quoted
from services import metrics
from services.ambient import new_salt, new_seed, now, tidy_id
from services.hub import Hub
from services.matches import rows
from services.matches.components import Components, pinned
from services.matches.uptime import Uptime
from services.store.database import Row
from services.store.folds import Appended, Folds, Key
from services.store.log import Log

Command = Callable[[Draft], object]

_CACHED_EVENTS = 350_000


def stream_of(id: str) -> str:
    return rows.KIND + tidy_id(id)


def turns_of(player: str) -> str:
    """The topic that wakes when a decision arises for the player."""
    return f"turns:{player}"


def no_match(id: str) -> Refusal:
    return Refusal(Code.NOT_FOUND, f"There is no match {quoted(id)}, or it is private and needs its invite code.")


def invite_code(match: MatchState) -> str:
    return invite_code_from(match.entries[0].salt)


def invite_code_from(first_salt: str) -> str:
    """From the first salt, so that no event holds it."""
    return hmac.digest(first_salt.encode(), b"invite", "sha256").hex()[:16]


def may_see(match: MatchState, player: str | None, invite: str | None) -> bool:
    if not match.terms.private or match.seat_of(player) is not None or match.is_referee(player):
        return True
    typed = "".join((invite or "").lower().replace("-", " ").split())
    return hmac.compare_digest(typed.encode(), invite_code(match).encode())


class Table:
    def __init__(self, games: Mapping[str, Game[Any]], log: Log, hub: Hub, uptime: Uptime) -> None:
        self.games = games
        self.listeners: list[Callable[[MatchState], None]] = []
        """Told of each change that this node stores."""
        self._hub = hub
        self._uptime = uptime
        self._components = Components(log)
        self._folds: Folds[MatchState] = Folds(log, hub, self._fold, _CACHED_EVENTS)

    def game(self, id: str) -> Game[Any]:
        game = self.games.get(id) or self.games.get("-".join(id.lower().replace("_", " ").split()))
        if game is None:
            raise invalid(f"There is no game {quoted(id)}. This server has {', '.join(self.games)}.")
        return game

    def prepare(
        self,
        id: str,
        game_id: str,
        seats: int,
        options: Mapping[str, Any] | None = None,
        deal: dict[str, Any] | None = None,
        seed: str | None = None,
        **terms: Any,
    ) -> MatchState:
        """A match before its first event, for `create`. It refuses bad seats, options or a bad deal."""
        game, seed = self.game(game_id), seed or new_seed()
        seating.check_seats(game, seats)
        chosen = seating.read_options(game, options)
        hash, components = pinned(game.components(chosen))
        spelt = seating.spelt_out(chosen)
        terms["cooperative"] = game.cooperative
        fixed = Terms(
            id, game.id, game.rules_version, seats, spelt, hash, commitment(seed), scripted=bool(deal), **terms
        )
        match = blank(game, fixed, Secret(seed), components)
        match.secret = Secret(seed, deal or None, seating.script_of(game, match.initial, deal))
        return match

    async def create(self, match: MatchState, actor: str | None, seat: Command, key: Key | None = None) -> MatchState:
        """Store a prepared match, with the players that `seat` joins. If its id exists, that match is returned."""
        await self._components.keep(match.terms.components, match.components)
        if match.terms.clock:
            await self._uptime.outages()

        def command(draft: Draft) -> None:
            if not draft.match.version:
                seating.create(draft)
                seat(draft)

        return await self._run(match.terms.id, match, actor, command, key)

    async def get(self, id: str) -> MatchState | None:
        return await self._folds.get(stream_of(id))

    async def watched(self, stream: str) -> MatchState | None:
        return await self._folds.watched(stream)

    async def visible(self, id: str, player: str | None, invite: str | None = None) -> MatchState:
        match = await self.get(id)
        if match is None or not may_see(match, player, invite):
            raise no_match(id)
        return match

    async def change(self, id: str, actor: str | None, command: Command, key: Key | None = None) -> MatchState:
        known = await self._folds.any_version(stream_of(id))
        if known is None:
            raise no_match(id)
        if not known.terms.clock:
            return await self._run(id, known, actor, command, key)
        outages = await self._uptime.outages()

        def credited(draft: Draft) -> None:
            draft.actor = None
            for outage in outages:
                moves.credit_outage(draft, *outage)
            draft.actor = actor
            command(draft)

        return await self._run(id, known, actor, credited, key)

    async def _run(
        self, id: str, first: MatchState, actor: str | None, command: Command, key: Key | None
    ) -> MatchState:
        before, after = first, first

        def decide(stored: MatchState | None) -> tuple[MatchState, Appended]:
            nonlocal before, after
            before = stored or first
            draft = Draft(before, actor, now(), new_salt)
            command(draft)
            after = draft.match
            return after, rows.to_rows(before, after)

        match = await self._folds.change(stream_of(id), decide, key)
        if match is after and after.version > before.version:
            self._tell(before, after)
        return match

    def _tell(self, before: MatchState, after: MatchState) -> None:
        if played := sum(entry.move is not None for entry in after.entries[before.version :]):
            metrics.MOVES.labels(after.terms.game).inc(played)
        for seat in after.waiting_for:
            occupant = after.seats[seat]
            if occupant and not occupant.bot and after.decision(seat) != before.decision(seat):
                self._hub.announce(turns_of(occupant.player))
        for listener in self.listeners:
            listener(after)

    async def _fold(self, match: MatchState | None, stored: Sequence[Row]) -> MatchState:
        if match is None:
            created = msgspec.json.decode(rows.read_entry(stored[0]["state"]).data, type=MatchCreated)
            game = self.games.get(created.terms.game)
            if game is None:
                raise Refusal(
                    Code.NOT_FOUND, f"This match is of {created.terms.game}, which this server does not load."
                )
            assert created.secret
            match = blank(game, created.terms, created.secret, await self._components.get(created.terms.components))
        return fold(match, rows.to_entries(match.game, match.version, stored))
