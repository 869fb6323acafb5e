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
            state = TournamentState(event.terms, event.at)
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
            _leave(state, player, EntrantStatus.WITHDRAWN, resigns=not event.finishes_table)
        case events.PlayerDisqualified(player=player):
            _leave(state, player, EntrantStatus.DISQUALIFIED, event.reason)
        case events.NoShowMarked(player=player):
            state.rounds[-1] = replace(state.rounds[-1], absent=state.rounds[-1].absent | {player})
            _drop_no_show(state, player)


def _leave(
    state: TournamentState, player: str, status: EntrantStatus, reason: str | None = None, resigns: bool = True
) -> None:
    state.entrants[player], state.proposal = replace(state.entrants[player], status=status, reason=reason), None
    if resigns and (current := state.current):
        state.rounds[-1] = replace(current, leaving=current.leaving | {player})


def _drop_no_show(state: TournamentState, player: str) -> None:
    entrant = state.entrants[player]
    if state.is_active(player):
        entrant = replace(entrant, status=EntrantStatus.WITHDRAWN, reason="No-show.")
    _leave(state, player, entrant.status, entrant.reason)


def _course(state: TournamentState, event: events.TournamentEvent) -> None:
    match event:
        case events.TournamentStarted():
            state.status, state.planned_rounds = Status.ACTIVE, event.rounds
        case events.RoundSeated():
            state.proposal = Round(event.number, event.seating, event.final)
        case events.SeatsSwapped():
            assert state.proposal
            state.proposal = replace(state.proposal, seating=_swapped(state.proposal.seating, event))
        case events.RoundStarted():
            assert state.proposal
            state.rounds.append(state.proposal)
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


def _swapped(seating: Seating, swap: events.SeatsSwapped) -> Seating:
    def changed(players: tuple[str, ...]) -> tuple[str, ...]:
        return tuple({swap.one: swap.other, swap.other: swap.one}.get(player, player) for player in players)

    return Seating(tuple(map(changed, seating.tables)), changed(seating.byes))


def _count(state: TournamentState, counted: events.TableCounted) -> None:
    before = state.rounds[counted.number - 1]
    absent = before.absent.difference(before.seating.tables[counted.table]).union(counted.absent)
    outcomes = before.outcomes | {counted.table: counted.outcome}
    state.rounds[counted.number - 1], state.proposal = replace(before, outcomes=outcomes, absent=absent), None
    if counted.table not in before.outcomes:
        for player in absent - before.absent:
            _drop_no_show(state, player)
