"""Folds a tournament's events into its state. Nothing here checks a rule or seats a round."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.match.terms import Status
from domain.tournament import events
from domain.tournament.seating import Seating
from domain.tournament.state import Announcement, Entrant, EntrantStatus, FormerReferees, Invite, Round, TournamentState


def fold(before: TournamentState | None, happened: Iterable[events.TournamentEvent]) -> TournamentState:
    state = before.copy() if before else None
    for event in happened:
        if isinstance(event, events.TournamentCreated):
            state = TournamentState(event.terms, event.at, seed=event.seed)
        assert state
        state.version += 1
        _organising(state, event)
        _entries(state, event)
        _course(state, event)
    assert state
    return state


def _organising(state: TournamentState, event: events.TournamentEvent) -> None:
    match event:
        case events.TournamentEdited():
            state.terms = event.terms
            state.edits += 1
        case events.RefereesNamed():
            if state.rounds:
                state.former_referees += (FormerReferees(len(state.rounds), state.referees),)
            state.named_referees = event.players
            state.referee_changes += 1
            state.rounds_with_old_referees = len(state.rounds)
        case events.TableRefereesUpdated() if event.changes == state.referee_changes:
            state.rounds_with_old_referees = event.number - 1
        case events.TableRefereesUpdated():
            state.rounds_with_old_referees = max(state.rounds_with_old_referees, event.number)
        case events.AnnouncementMade():
            state.announcements += (Announcement(event.number, event.text, event.at),)
            state.announcements_made = event.number
        case events.AnnouncementRemoved():
            state.announcements = tuple(each for each in state.announcements if each.number != event.number)


def _entries(state: TournamentState, event: events.TournamentEvent) -> None:
    match event:
        case events.PlayerAdmitted(player=player):
            state.admitted |= {player}
        case events.PlayerEntered(player=player):
            first = state.entrants[player].first_round if player in state.entrants else len(state.rounds) + 1
            state.entrants[player], state.proposal = Entrant(first, event.bot), None
            if current := state.current:
                state.rounds[-1] = replace(current, leaving=current.leaving - {player})
            if player in state.named_referees:
                state.named_referees = tuple(each for each in state.named_referees if each != player)
        case events.PlayerCheckedIn(player=player):
            state.entrants[player] = replace(state.entrants[player], checked_in=event.present)
        case events.InviteIssued(player=player):
            earlier = state.invites.get(player)
            in_use = earlier is not None and (earlier.redeemed or earlier.account_in_use)
            state.invites[player], state.invites_issued = Invite(event.serial, account_in_use=in_use), event.serial
        case events.InviteRedeemed(player=player):
            state.invites[player] = replace(state.invites[player], redeemed=True)
        case events.PlayerWithdrew(player=player) if state.status is Status.OPEN:
            del state.entrants[player]
        case events.PlayerWithdrew(player=player):
            left = replace(_out(state, player, EntrantStatus.WITHDRAWN), barred=event.barred, withdrawn_by=event.by)
            _leave(state, player, left, resigns=not event.finishes_table)
        case events.PlayerDisqualified(player=player):
            out = replace(_out(state, player, EntrantStatus.DISQUALIFIED), reason=event.reason)
            _leave(state, player, out)
        case events.NoShowMarked(player=player):
            last = state.rounds[-1]
            state.rounds[-1] = replace(last, absent=last.absent | {player}, marked=last.marked | {player})
            _drop_no_show(state, player)
        case events.ResignationUndone():
            _give_seat_back(state, event.player, event.version)


def _out(state: TournamentState, player: str, status: EntrantStatus) -> Entrant:
    """The entrant with that status, and with no earlier cause of being out."""
    entrant = state.entrants[player]
    return Entrant(entrant.first_round, entrant.bot, status)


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
            state.started, state.entropy = True, event.entropy
            for player in event.not_checked_in:
                state.entrants[player] = replace(_out(state, player, EntrantStatus.WITHDRAWN), missed_check_in=True)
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
        case events.TablePauseNoted():
            _note_pause(state, event)
        case events.TableCounted():
            _count(state, event)
        case events.RoundEnded():
            state.rounds[-1] = replace(state.rounds[-1], ended=True)
        case events.TournamentFinished():
            state.status, state.proposal = Status.FINISHED, None
        case events.TournamentAborted():
            state.status, state.proposal, state.reason = Status.ABORTED, None, event.reason
            if current := state.current:
                state.rounds[-1] = replace(current, aborted=True, paused=frozenset())
        case events.TablesClosed():
            state.rounds[-1] = replace(state.rounds[-1], closed=True)


def _swapped(seating: Seating, swap: events.SeatsSwapped) -> Seating:
    def changed(players: tuple[str, ...]) -> tuple[str, ...]:
        return tuple({swap.one: swap.other, swap.other: swap.one}.get(player, player) for player in players)

    return Seating(tuple(map(changed, seating.tables)), changed(seating.byes))


def _note_pause(state: TournamentState, noted: events.TablePauseNoted) -> None:
    before = state.rounds[noted.number - 1]
    paused = before.paused | {noted.table} if noted.paused else before.paused - {noted.table}
    versions = before.pauses_noted | {noted.table: noted.version}
    state.rounds[noted.number - 1] = replace(before, paused=paused, pauses_noted=versions)


def _count(state: TournamentState, counted: events.TableCounted) -> None:
    before = state.rounds[counted.number - 1]
    absent = before.absent.difference(before.seating.tables[counted.table]).union(counted.absent)
    outcomes = before.outcomes | {counted.table: counted.outcome}
    after = replace(before, outcomes=outcomes, absent=absent, paused=before.paused - {counted.table})
    state.rounds[counted.number - 1], state.proposal = after, None
    for player in before.absent - absent:
        _excuse(state, player, counted.number)
    if counted.number == len(state.rounds):
        for player in absent - before.absent:
            _drop_no_show(state, player)
