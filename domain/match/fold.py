"""Folds a match's events into its state. Nothing here checks a rule, so no rule fix can break a stored match."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from domain.game import Game
from domain.language import ENGLISH, in_language
from domain.match import clock, events
from domain.match.chain import Entry
from domain.match.reasons import MatchEndReason, why_aborted, why_finished
from domain.match.result_lines import shown_result
from domain.match.rewind import Rewind
from domain.match.state import MatchState, Step
from domain.match.terms import OnTimeout, Secret, Status, Terms

# The newest steps keep their snapshots, and so does one in each interval. An undo evolves only from the nearest one.
_NEWEST_SNAPSHOTS = 4
_SNAPSHOT_INTERVAL = 16
# Most matches have no takebacks, no referee and no undo. They keep fewer, to save memory. If play goes far back all the
# same, the steps that are evolved again get their snapshots, so each long stretch is paid for once.
_SPARSE_SNAPSHOT_INTERVAL = 128


def blank(game: Game[Any], terms: Terms, secret: Secret, components: bytes) -> MatchState:
    """A match before its first event."""
    options = msgspec.convert(terms.options, game.options_type)
    play = game.initial(terms.seats, options, components, terms.first_seat)
    return MatchState(
        game=game,
        terms=terms,
        secret=secret,
        components=components,
        initial=play,
        play=play,
        rules_version=terms.rules_version,
        seats=(None,) * terms.seats,
        decisions=(0,) * terms.seats,
        undo_floors=(0,) * terms.seats,
        kept=terms.kept,
        referees=terms.referees,
        clocks=clock.wound(terms.clock, terms.seats) if terms.clock else (),
    )


def fold(match: MatchState, entries: Iterable[Entry]) -> MatchState:
    match = match.copy()
    for entry in entries:
        apply(match, entry)
    return match


def as_of(match: MatchState, version: int) -> MatchState:
    if version == match.version:
        return match
    return fold(blank(match.game, match.terms, match.secret, match.components), match.entries[:version])


def apply(match: MatchState, entry: Entry) -> None:
    """Change `match` in place. The caller owns it. The cost does not grow with the length of the log."""
    event = entry.event
    if entry.step == entry.version:
        _push_step(match, Step(entry.version, entry.version, event.reveals, match.clocks, match.play))
        match.takeback = None
    elif entry.step:
        step = match.steps[-1]
        match.steps[-1] = Step(entry.step, entry.version, event.reveals or step.reveals, step.clocks, step.snapshot)
    match.entries.append(entry)
    match.version, match.head = len(match.entries), entry.hash
    if entry.actor and entry.seat is not None and entry.seat not in match.movers:
        match.movers |= {entry.seat}
    if isinstance(event, events.MatchEvent):
        match.history.add_match_event()
        _seating(match, event, entry)
        _course(match, event, entry)
        _refereeing(match, event, entry)
        match.rulings += _is_ruling(match, entry)
        return
    match.history.add_game_event()
    match.play = match.game.evolve(match.play, event)
    to_act = match.game.to_act(match.play)
    if to_act != match.to_act or entry.seat is not None:
        if rule := match.terms.clock:
            match.clocks = clock.refilled(match.clocks, rule, set(match.to_act).difference(to_act), entry.at)
        _hand_on(match, to_act, entry, entry.seat)


def _push_step(match: MatchState, step: Step) -> None:
    """Append a step, and drop the snapshot of the one that is no longer among the newest."""
    match.steps.append(step)
    aged = len(match.steps) - 1 - _NEWEST_SNAPSHOTS
    likely_to_go_back = match.terms.takebacks or match.referees or match.undos
    if aged > 0 and aged % (_SNAPSHOT_INTERVAL if likely_to_go_back else _SPARSE_SNAPSHOT_INTERVAL):
        match.steps[aged] = replace(match.steps[aged], snapshot=None)


def _is_ruling(match: MatchState, entry: Entry) -> bool:
    match entry.event:
        case events.MatchPaused() | events.MatchResumed() | events.MatchTimeAdded() | events.MatchResultSet():
            return True
        case events.MovesUndone(kind=kind):
            return kind is events.UndoKind.ROLLBACK
        case events.MatchAborted():
            return match.is_referee(entry.actor)
    return False


def _hand_on(match: MatchState, to_act: tuple[int, ...], entry: Entry, mover: int | None) -> None:
    decisions = list(match.decisions)
    for seat in to_act:
        if seat == mover or seat not in match.to_act:
            decisions[seat] = entry.version
    match.decisions, match.to_act = tuple(decisions), to_act
    _run_clocks(match, entry.at)


def _run_clocks(match: MatchState, now: int) -> None:
    if match.clocks and not match.paused:
        match.clocks = clock.started(match.clocks, match.to_act, now)


def _seating(match: MatchState, event: events.MatchEvent, entry: Entry) -> None:
    match event:
        case events.PlayerJoined(seat=seat):
            match.seats = (*match.seats[:seat], event, *match.seats[seat + 1 :])
            _stop_keeping(match, event.player)
            if match.terms.fair_deal and None not in match.seats:
                match.reveal_by = entry.at + 1000 * match.terms.reveal_seconds
        case events.EntropyRevealed(seat=seat):
            _mix_in(match, seat, event.entropy)
        case events.InvitationDeclined():
            match.declined = (*match.declined, event.player)
            _stop_keeping(match, event.player)
        case events.PlayerLeft(seat=seat):
            match.seats = (*match.seats[:seat], None, *match.seats[seat + 1 :])
        case events.SeatResigned(seat=seat):
            match.resigned = match.resigned | {seat: entry.version}
        case events.SeatTimedOut(seat=seat):
            match.time_outs.append(entry.version)
            match.timed_out = {seat: entry.version} | match.timed_out
            if event.outcome is OnTimeout.BOT:
                match.taken_over = match.taken_over | {seat: entry.version}
                match.takeback = None
        case events.TakebackRequested(seat=seat):
            match.takeback, match.accepted = event, frozenset([seat])
            match.clocks_when_asked = clock.stopped(match.clocks, entry.at)
        case events.TakebackAnswered(seat=seat, accepted=True):
            match.accepted |= {seat}
        case events.TakebackAnswered():
            match.takeback = None


def _mix_in(match: MatchState, seat: int, entropy: str) -> None:
    occupant = match.seats[seat]
    assert occupant
    match.seats = (*match.seats[:seat], replace(occupant, entropy=entropy), *match.seats[seat + 1 :])
    match.revealed |= {seat}


def _stop_keeping(match: MatchState, player: str) -> None:
    match.kept = {seat: invited for seat, invited in match.kept.items() if invited != player}


def _course(match: MatchState, event: events.MatchEvent, entry: Entry) -> None:
    match event:
        case events.MatchStarted():
            match.status, match.started = Status.ACTIVE, True
            if event.no_setup:
                _hand_on(match, match.game.to_act(match.play), entry, mover=None)
        case events.MovesUndone():
            _undo(match, event, entry)
        case events.MatchPaused():
            match.paused, match.clocks = True, clock.stopped(match.clocks, entry.at)
        case events.MatchResumed():
            match.paused = False
            _run_clocks(match, entry.at)
        case events.ClocksExtended():
            _credit(match, event)
        case events.MatchAborted():
            _end(match, Status.ABORTED, why_aborted(event, by_referee=match.is_referee(entry.actor)), entry.at)
        case events.MatchFinished():
            reason = why_finished(match.entries, entry, match.terms, seats_out=len(match.resigned))
            _end(match, Status.FINISHED, reason, entry.at)
            match.result = in_language(ENGLISH, shown_result, match.game, event)
        case events.MatchRulesChanged():
            match.rules_version = event.rules_version
        case events.MatchSecretsReleased():
            match.released = True


def _refereeing(match: MatchState, event: events.MatchEvent, entry: Entry) -> None:
    match event:
        case events.MatchTimeAdded():
            match.clocks = clock.with_time_added(match.clocks, event.seat, 1000 * event.seconds)
        case events.MatchRefereeCalled(seat=seat):
            match.calls = match.calls | {seat: entry.at}
            match.calls_made = match.calls_made | {seat: match.calls_made.get(seat, 0) + 1}
        case events.MatchCallsClosed():
            match.calls = {seat: at for seat, at in match.calls.items() if seat not in event.seats}
        case events.MatchRefereesNamed():
            match.referees = event.referees


def _credit(match: MatchState, outage: events.ClocksExtended) -> None:
    match.clocks, match.credited_until = clock.extended(match.clocks, outage.start, outage.end), outage.end
    if match.reveal_by is not None and (since := match.revealing_since) is not None:
        match.reveal_by += clock.time_lost(since, outage.start, outage.end)


def _end(match: MatchState, status: Status, reason: MatchEndReason, now: int) -> None:
    match.status, match.paused, match.takeback = status, False, None
    match.kept, match.calls = {}, {}
    match.endings.append(match.version)
    match.end_reasons[match.version] = reason
    match.clocks = clock.stopped(match.clocks, now)


def _undo(match: MatchState, undone: events.MovesUndone, entry: Entry) -> None:
    versions, first = set(undone.versions), min(undone.versions)
    if first < 1 or max(versions) >= entry.version:
        raise ValueError("it undoes a version that is not in the log")
    match.cancelled.update(versions)
    match.history.undo(versions)
    _note_undo(match, first)
    gone = _drop_steps(match, versions, first)
    _raise_undo_floors(match, gone)
    match.takeback = None
    to_act = match.game.to_act(match.play)
    if undone.kind is events.UndoKind.FREE:
        assert undone.seat is not None
        match.clocks = clock.taken_back(match.clocks, gone[0].clocks, undone.seat, to_act, entry.at)
        if match.clocks and match.terms.policy >= 2:
            _forget_refill(match, undone.seat, first)
    else:
        if match.clocks and match.terms.policy >= 2:
            match.clocks = Rewind(match, gone, first, undone.seat, entry.at).clocks()
        elif match.terms.clock:
            match.clocks = clock.rolled_back(match.clocks, match.terms.clock, entry.at)
        _forget_from(match, first)
        match.to_act = ()
    if undone.reopens:
        match.status, match.result, match.exposed = Status.ACTIVE, None, True
    _hand_on(match, to_act, entry, undone.seat)


def _forget_refill(match: MatchState, seat: int, first: int) -> None:
    """Rivals' sealed moves outlive a free undo. Going back to one of them must not bring the seat's refill back."""
    for index in range(bisect_left(match.steps, first, key=lambda step: step.first), len(match.steps)):
        step = match.steps[index]
        match.steps[index] = replace(step, clocks=(*step.clocks[:seat], match.clocks[seat], *step.clocks[seat + 1 :]))


def _note_undo(match: MatchState, first: int) -> None:
    """Add the newest event to `undos`, in place of those that it reaches back over."""
    while match.undos and match.undone_from(match.undos[-1]) >= first:
        match.undos.pop()
    match.undos.append(match.version)


def _drop_steps(match: MatchState, versions: set[int], first: int) -> list[Step]:
    """Remove and return the steps at these versions, and set `play` to what the others give."""
    start = bisect_left(match.steps, first, key=lambda step: step.first)
    gone = [step for step in match.steps[start:] if step.first in versions]
    if not gone:
        return gone
    while start and match.steps[start].snapshot is None:
        start -= 1
    again = [step for step in match.steps[start:] if step.first not in versions]
    match.play = match.steps[start].snapshot
    del match.steps[start:]
    for step in again:
        _push_step(match, replace(step, snapshot=match.play))
        for past in match.entries[step.first - 1 : step.last]:
            if not isinstance(past.event, events.MatchEvent):
                match.play = match.game.evolve(match.play, past.event)
    return gone


def _forget_from(match: MatchState, first: int) -> None:
    """A takeback or a rollback cancels every resignation, time-out and ending from its first version on."""
    given_back = {seat: at for seat, at in match.resigned.items() if at >= first}
    match.undone_resignations = match.undone_resignations | given_back
    match.resigned = {seat: at for seat, at in match.resigned.items() if at < first}
    match.taken_over = {seat: at for seat, at in match.taken_over.items() if at < first}
    match.timed_out = {seat: at for seat, at in match.timed_out.items() if at < first}
    del match.time_outs[bisect_left(match.time_outs, first) :]
    del match.endings[bisect_left(match.endings, first) :]


def _raise_undo_floors(match: MatchState, gone: list[Step]) -> None:
    """What was undone has been seen all the same: a card by everyone, and an open move by the other seats."""
    firsts = [(step.reveals, match.entries[step.first - 1]) for step in gone]
    shown_by = {None if reveals else entry.seat for reveals, entry in firsts if reveals or not entry.event.sealed}
    floors = enumerate(match.undo_floors)
    match.undo_floors = tuple(match.version if shown_by - {seat} else floor for seat, floor in floors)
