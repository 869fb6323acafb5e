"""What a caller could do in a tournament. Each offer tries the decision that its command runs, so no rule is here."""

from collections.abc import Callable, Mapping, Sized
from functools import partial
from typing import TypeVar

from domain.language import _
from domain.match.terms import Bot
from domain.refusal import Refusal
from domain.tournament import announcements, editing, entries, guards, referees, rounds
from domain.tournament.check_in import check_in
from domain.tournament.state import TournamentState
from domain.tournament.terms import Format
from services.players.caller import Caller
from services.players.players import Players
from services.players.scopes import Scope
from services.settings import Settings
from services.tournaments.archives import may_download
from services.tournaments.commands import AddBots
from services.tournaments.role_shapes import TournamentAction as Action
from services.tournaments.role_shapes import TournamentOwnTable, TournamentPlayerActions, TournamentRole
from services.tournaments.role_shapes import TournamentPlayerAction as PlayerAction
from services.tournaments.tournaments import Tournaments

Offer = TypeVar("Offer", Action, PlayerAction)

Attempt = Callable[[TournamentState, str], Sized | None]
"""Takes the state and the actor. It is a decision that returns events, or a check that returns None."""

# These stand for whatever the caller would send. No id has a space.
_SOMEONE = "someone new"
_REASON = "a reason"

_WITH_PLAY_SCOPE = frozenset(["JOIN", "WITHDRAW", "WITHDRAW_AFTER_TABLE", "CHECK_IN", "CHECK_OUT"])


class Roles:
    def __init__(self, settings: Settings, tournaments: Tournaments, players: Players) -> None:
        self._settings = settings
        self._tournaments = tournaments
        self._players = players

    async def of(self, caller: Caller, id: str) -> TournamentRole:
        """For a player, its cost does not grow with the tournament, but for once in each version."""
        state, player = await self._tournaments.settled(id), caller.player or _SOMEONE
        attempts = _attempts(player, self._tournaments.most_bots(caller))
        if not (self._settings.registration or caller.is_admin):
            del attempts[Action.INVITE]
        actions = _accepted(attempts, state, caller)
        return TournamentRole(
            version=state.version,
            organises=state.is_organiser(player),
            referees=state.may_referee(player),
            entered=state.is_active(player),
            checked_in=state.terms.check_in and state.is_present(player),
            admitted=player in state.admitted or player in state.invites,
            first_round=_first_round(state, player),
            table=_own_table(state, player),
            actions=actions,
            cannot_join=_why_not_join(state, player),
            join_warning=_join_warning(state, player) if Action.JOIN in actions else None,
            can_download_archive=may_download(state, caller.player),
        )

    async def towards(self, caller: Caller, id: str, player: str) -> TournamentPlayerActions:
        state = await self._tournaments.settled(id)
        guards.entrant(state, player)
        attempts = _attempts_on(player)
        if state.is_organiser(caller.player) or state.may_referee(caller.player):
            match = await self._tournaments.latest_match(state, player)
            attempts[PlayerAction.NO_SHOW] = partial(rounds.mark_no_show, player=player, match=match)
            account = await self._players.accounts.get(player)
            if not (account and (account.login or account.closed)):
                attempts[PlayerAction.REISSUE_INVITE] = partial(entries.reissue, player=player)
        if not state.playing_with(player):
            del attempts[PlayerAction.WITHDRAW_AFTER_TABLE]
        return TournamentPlayerActions(_accepted(attempts, state, caller))


def _attempts(player: str, most_bots: int | None) -> dict[Action, Attempt]:
    return {
        Action.JOIN: entries.join,
        Action.WITHDRAW: partial(entries.withdraw, player=player),
        Action.CHECK_IN: partial(check_in, player=player),
        Action.CHECK_OUT: partial(check_in, player=player, present=False),
        Action.EDIT: editing.require_editable,
        Action.NAME_REFEREES: _change_referees,
        Action.ADMIT: partial(entries.admit, players=[_SOMEONE]),
        Action.INVITE: partial(entries.invite, players=[_SOMEONE]),
        Action.ADD_BOTS: AddBots(Bot.STRONG, 1, most_bots).decide,
        Action.START: rounds.start,
        Action.START_ROUND: lambda state, actor: rounds.start_round(state, actor, len(state.rounds) + 1),
        Action.SWAP: _swap_two,
        Action.ANNOUNCE: announcements.require_room,
        Action.ABORT: partial(rounds.abort, reason=_REASON),
        Action.MANAGE_PLAYERS: _manage_players,
    }


def _attempts_on(player: str) -> dict[PlayerAction, Attempt]:
    """Those that need nothing but the tournament."""
    return {
        PlayerAction.CHECK_IN: partial(check_in, player=player),
        PlayerAction.CHECK_OUT: partial(check_in, player=player, present=False),
        PlayerAction.WITHDRAW: partial(entries.withdraw, player=player),
        PlayerAction.WITHDRAW_AFTER_TABLE: partial(entries.withdraw, player=player, finishes_table=True),
        PlayerAction.DISQUALIFY: partial(entries.disqualify, player=player, reason=_REASON),
        PlayerAction.BRING_BACK: partial(entries.bring_back, player=player),
    }


def _change_referees(state: TournamentState, actor: str) -> Sized:
    return referees.name(state, actor, () if state.named_referees else [_SOMEONE])


def _swap_two(state: TournamentState, actor: str) -> Sized:
    one, other, *_rest = state.proposal.seating.tables[0] if state.proposal else (_SOMEONE, _SOMEONE)
    return rounds.swap(state, actor, one, other)


def _manage_players(state: TournamentState, actor: str) -> Sized:
    """The organiser can disqualify at any time. A referee acts only on those who have a table."""
    guards.require_official(state, actor)
    if state.is_organiser(actor):
        return state.entrants
    return () if state.over else state.latest_places()


def _accepted(attempts: Mapping[Offer, Attempt], state: TournamentState, caller: Caller) -> tuple[Offer, ...]:
    allowed = (action for action in attempts if _token_allows(caller, action))
    return tuple(action for action in allowed if _would_act(attempts[action], state, caller.id))


def _token_allows(caller: Caller, action: str) -> bool:
    if caller.player is None or caller.read_only:
        return False
    if caller.scopes is None or Scope.TOURNAMENTS in caller.scopes:
        return True
    return Scope.PLAY in caller.scopes and action in _WITH_PLAY_SCOPE


def _would_act(attempt: Attempt, state: TournamentState, actor: str) -> bool:
    try:
        events = attempt(state, actor)
    except Refusal:
        return False
    return events is None or len(events) > 0


def _why_not_join(state: TournamentState, player: str) -> str | None:
    try:
        entries.join(state, player)
    except Refusal as refusal:
        return None if state.is_active(player) else refusal.reason
    return None


def _join_warning(state: TournamentState, player: str) -> str | None:
    if not state.may_referee(player):
        return None
    if not state.is_organiser(player):
        return _("If you enter, you stop being a referee of this tournament.")
    if state.named_referees:
        return _("If you enter, you cannot rule at any table. The referees whom you named still can.")
    return _(
        "If you enter, you cannot rule at any table: no pause, no rollback and no correction of a result. "
        "Name a referee first, or only the server's admin can."
    )


def _first_round(state: TournamentState, player: str) -> int:
    coming = len(state.rounds) + 1
    if not state.is_active(player):
        return coming
    was_cut = state.terms.format is Format.KNOCKOUT or (bool(state.rounds) and state.rounds[-1].final)
    is_waiting = not (player in state.latest_places() or was_cut or state.over)
    return coming if is_waiting else state.entrants[player].first_round


def _own_table(state: TournamentState, player: str) -> TournamentOwnTable | None:
    current, table = state.current, state.latest_places().get(player)
    if current is None or table is None or not (current.opened and state.playing_with(player)):
        return None
    if player in current.leaving:
        return None
    return TournamentOwnTable(current.number, table + 1, state.match_id(current.number, table))
