"""What a caller can ask to be done to a tournament. Each command is a value, and `Tournaments.handle` runs it."""

from collections.abc import Sequence

import msgspec

from domain.language import _
from domain.match.state import MatchState
from domain.match.terms import Bot
from domain.refusal import Code, Refusal
from domain.tournament import announcements, check_in, editing, entries, referees, rounds
from domain.tournament.events import TournamentEvent
from domain.tournament.state import TournamentState
from domain.tournament.terms import TournamentTerms
from services.tournaments.plan import require_start_ahead

Events = Sequence[TournamentEvent]


class Command(msgspec.Struct, frozen=True):
    def decide(self, state: TournamentState, actor: str) -> Events:
        """The command's events, or a Refusal. It may run again, on a newer state."""
        raise NotImplementedError


class Join(Command, frozen=True):
    def decide(self, state: TournamentState, actor: str) -> Events:
        return entries.join(state, actor)


class Withdraw(Command, frozen=True):
    player: str
    finish_table: bool

    def decide(self, state: TournamentState, actor: str) -> Events:
        return entries.withdraw(state, actor, self.player, self.finish_table)


class Admit(Command, frozen=True):
    players: tuple[str, ...]

    def decide(self, state: TournamentState, actor: str) -> Events:
        return entries.admit(state, actor, list(self.players))


class CheckIn(Command, frozen=True):
    player: str
    present: bool

    def decide(self, state: TournamentState, actor: str) -> Events:
        return check_in.check_in(state, actor, self.player, self.present)


class BringBack(Command, frozen=True):
    player: str

    def decide(self, state: TournamentState, actor: str) -> Events:
        return entries.bring_back(state, actor, self.player)


class Edit(Command, frozen=True):
    terms: TournamentTerms
    now: int

    def decide(self, state: TournamentState, actor: str) -> Events:
        edited = editing.edit(state, actor, self.terms)
        require_start_ahead(self.terms, self.now)
        return edited


class NameReferees(Command, frozen=True):
    players: tuple[str, ...]

    def decide(self, state: TournamentState, actor: str) -> Events:
        return referees.name(state, actor, self.players)


class Announce(Command, frozen=True):
    text: str
    now: int

    def decide(self, state: TournamentState, actor: str) -> Events:
        return announcements.announce(state, actor, self.text, self.now)


class RemoveAnnouncement(Command, frozen=True):
    number: int

    def decide(self, state: TournamentState, actor: str) -> Events:
        return announcements.remove(state, actor, self.number)


class AddBots(Command, frozen=True):
    bot: Bot
    count: int
    most: int | None
    """How many bots the tournament may have in all."""

    def decide(self, state: TournamentState, actor: str) -> Events:
        entered = entries.add_bots(state, actor, self.bot, self.count)
        bots = self.count + sum(bool(each.bot) for each in state.entrants.values())
        if self.most is not None and bots > self.most:
            raise Refusal(
                Code.RATE_LIMITED,
                _("Only the admin may enter more than {most} bots in a tournament.").format(most=self.most),
                key="too-many-tournament-bots",
            )
        return entered


class Disqualify(Command, frozen=True):
    player: str
    reason: str

    def decide(self, state: TournamentState, actor: str) -> Events:
        return entries.disqualify(state, actor, self.player, self.reason)


class MarkNoShows(Command, frozen=True):
    matches: dict[str, MatchState | None]
    """Each player's match in the latest round."""

    def decide(self, state: TournamentState, actor: str) -> Events:
        marks = (rounds.mark_no_show(state, actor, player, match) for player, match in self.matches.items())
        return [event for mark in marks for event in mark]


class Start(Command, frozen=True):
    entropy: str | None = None

    def decide(self, state: TournamentState, actor: str) -> Events:
        return rounds.start(state, actor, self.entropy)


class StartRound(Command, frozen=True):
    number: int
    entropy: str | None = None

    def decide(self, state: TournamentState, actor: str) -> Events:
        return rounds.start_round(state, actor, self.number, self.entropy)


class SwapSeats(Command, frozen=True):
    one: str
    other: str

    def decide(self, state: TournamentState, actor: str) -> Events:
        return rounds.swap(state, actor, self.one, self.other)


class Abort(Command, frozen=True):
    reason: str

    def decide(self, state: TournamentState, actor: str) -> Events:
        return rounds.abort(state, actor, self.reason)
