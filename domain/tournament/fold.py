"""Folds a tournament's events into its state. Nothing here checks a rule or seats a round."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.match.terms import Status
from domain.tournament import events
from domain.tournament.seating import Seating
from domain.tournament.state import Entrant, EntrantStatus, Invite, Round, TournamentState


def fold(before: TournamentState | None, happened: Iterable[events.TournamentEvent]) -> TournamentState:
    state = before.copy() if before else None
    for event in happened:
        if isinstance(event, events.TournamentCreated):
            state = TournamentState(event.terms, event.at, seed=event.seed)
        assert state
        state.version += 1
        _entries(state, event)
        _course(state, event)
    assert state
    return state


def _entries(state: TournamentState, event: events.TournamentEvent) -> None:
    match event:
        case events.PlayerAdmitted(player=player):
            state.admitted |= {player}
        case events.PlayerEntered(player=player):
            first = state.entrants[player].first_round if player in state.entrants else len(state.rounds) + 1
            state.entrants[player], state.proposal = Entrant(first, event.bot), None
            if current := state.current:
                state.rounds[-1] = replace(current, leaving=current.leaving - {player})
        case events.InviteIssued(player=player):
            state.invites[player], state.invites_issued = Invite(event.serial), event.serial
        case events.InviteRedeemed(player=player):
            state.invites[player] = replace(state.invites[player], redeemed=True)
        case events.PlayerWithdrew(player=player) if state.status is Status.OPEN:
            del state.entrants[player]
        case events.PlayerWithdrew(player=player):
            left = replace(state.entrants[player], status=EntrantStatus.WITHDRAWN, reason=None, missed=None)
            _leave(state, player, left, resigns=not event.finishes_table)
        case events.PlayerDisqualified(player=player):
            out = replace(state.entrants[player], status=EntrantStatus.DISQUALIFIED, reason=event.reason, missed=None)
            _leave(state, player, out)
        case events.NoShowMarked(player=player):
            last = state.rounds[-1]
            state.rounds[-1] = replace(last, absent=last.absent | {player}, marked=last.marked | {player})
            _drop_no_show(state, player)
        case events.ResignationUndone():
            _give_seat_back(state, event.player, event.version)


def _leave(state: TournamentState, player: str, entrant: Entrant, resigns: bool = True) -> None:
    state.entrants[player], state.proposal = entrant, None
    if resigns and (current := state.current):
        state.rounds[-1] = replace(current, leaving=current.leaving | {player})


def _drop_no_show(state: TournamentState, player: str) -> None:
    entrant = state.entrants[player]
    if state.is_active(player):
        entrant = replace(entrant, status=EntrantStatus.WITHDRAWN, reason="No-show.", missed=len(state.rounds))
    _leave(state, player, entrant)


def _excuse(state: TournamentState, player: str, number: int) -> None:
    """One who is out for any other cause stays out."""
    entrant = state.entrants[player]
    if entrant.missed == number:
        state.entrants[player] = Entrant(entrant.first_round, entrant.bot)


def _give_seat_back(state: TournamentState, player: str, version: int) -> None:
    last = replace(state.rounds[-1], undone=state.rounds[-1].undone | {player: version})
    if state.entrants[player].status is not EntrantStatus.DISQUALIFIED:
        back = {player}
        last = replace(last, absent=last.absent - back, marked=last.marked - back, leaving=last.leaving - back)
        _excuse(state, player, last.number)
    state.rounds[-1] = last


def _course(state: TournamentState, event: events.TournamentEvent) -> None:
    match event:
        case events.TournamentStarted():
            state.status, state.planned_rounds = Status.ACTIVE, event.rounds
            state.entropy = event.entropy
        case events.RoundSeated():
            state.proposal = Round(event.number, event.seating, event.final)
            state.planned_rounds = event.planned_rounds or state.planned_rounds
        case events.SeatsSwapped():
            assert state.proposal
            state.proposal = replace(state.proposal, seating=_swapped(state.proposal.seating, event))
        case events.RoundStarted():
            assert state.proposal
            state.rounds.append(replace(state.proposal, entropy=event.entropy))
            state.proposal = None
        case events.TablesOpened():
            state.rounds[-1] = replace(state.rounds[-1], opened=True)
        case events.TableCounted():
            _count(state, event)
        case events.RoundEnded():
            state.rounds[-1] = replace(state.rounds[-1], ended=True)
        case events.TournamentFinished():
            state.status, state.proposal = Status.FINISHED, None
        case events.TournamentAborted():
            state.status, state.proposal, state.reason = Status.ABORTED, None, event.reason
            if current := state.current:
                state.rounds[-1] = replace(current, aborted=True)
        case events.TablesClosed():
            state.rounds[-1] = replace(state.rounds[-1], closed=True)


def _swapped(seating: Seating, swap: events.SeatsSwapped) -> Seating:
    def changed(players: tuple[str, ...]) -> tuple[str, ...]:
        return tuple({swap.one: swap.other, swap.other: swap.one}.get(player, player) for player in players)

    return Seating(tuple(map(changed, seating.tables)), changed(seating.byes))


def _count(state: TournamentState, counted: events.TableCounted) -> None:
    before = state.rounds[counted.number - 1]
    absent = before.absent.difference(before.seating.tables[counted.table]).union(counted.absent)
    outcomes = before.outcomes | {counted.table: counted.outcome}
    state.rounds[counted.number - 1], state.proposal = replace(before, outcomes=outcomes, absent=absent), None
    for player in before.absent - absent:
        _excuse(state, player, counted.number)
    if counted.number == len(state.rounds):
        for player in absent - before.absent:
            _drop_no_show(state, player)
