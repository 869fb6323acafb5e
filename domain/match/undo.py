"""Free undo and takebacks. Both append an event that names the versions it cancels."""

from bisect import bisect_right
from collections.abc import Callable

from domain.language import _
from domain.match import events
from domain.match.chain import Entry
from domain.match.draft import Draft, require_live, status_refusal
from domain.match.rewind import Rewind
from domain.match.state import MatchState, Step
from domain.refusal import Code, Refusal, invalid, wrong_status

_NOT_ALLOWED = Code.UNDO_NOT_ALLOWED


def _another_seat_acted() -> Refusal:
    return Refusal(_NOT_ALLOWED, _("Another seat has acted since your last move."), key="another-seat-acted")


def _require_in_play(match: MatchState, seat: int) -> None:
    if match.over or not match.started:
        raise status_refusal(match, _NOT_ALLOWED)
    if match.paused:
        raise Refusal(_NOT_ALLOWED, _("The match is paused."), key="match-paused")
    if seat in match.resigned or seat in match.taken_over:
        raise Refusal(_NOT_ALLOWED, _("You no longer play this seat."), key="seat-left")


def _undoable(match: MatchState, seat: int) -> Step | Callable[[], Refusal]:
    """The seat's own last move, or else a function that gives the refusal. Every view asks, and needs no words."""
    resignation_since = False
    for step in reversed(match.steps):
        if step.reveals:
            return lambda: Refusal(
                _NOT_ALLOWED, _("Hidden information has been revealed since your last move."), key="revealed-since"
            )
        entry = match.entries[step.first - 1]
        sealed = entry.event.sealed
        if sealed and step.last > step.first:
            return lambda: Refusal(
                _NOT_ALLOWED,
                _("Every seat has made its sealed move, and play has gone on."),
                key="sealed-moves-resolved",
            )
        if entry.seat == seat:
            if resignation_since and not sealed:
                return _another_seat_acted
            if step.first < match.undo_floors[seat]:
                return lambda: Refusal(
                    _NOT_ALLOWED,
                    _("A card or another seat's move was seen since your last move, and then undone."),
                    key="seen-and-undone",
                )
            if entry.actor is None:
                return lambda: Refusal(
                    _NOT_ALLOWED, _("The server played your last move for you."), key="played-by-server"
                )
            return step
        # A resignation leaves sealed moves open for as long as some seat still owes its own.
        if isinstance(entry.event, events.SeatResigned) and any(match.decisions[n] < step.first for n in match.to_act):
            resignation_since = True
        elif not sealed:
            return _another_seat_acted
    return lambda: Refusal(_NOT_ALLOWED, _("You have no move to undo."), key="no-move-to-undo")


def can_undo(match: MatchState, seat: int) -> bool:
    if not isinstance(_undoable(match, seat), Step):
        return False
    try:
        _require_in_play(match, seat)
    except Refusal:
        return False
    return True


def undo(draft: Draft) -> None:
    """Cancel the seat's own last move, if nothing since stands in the way."""
    seat = draft.own_seat()
    _require_in_play(draft.match, seat)
    found = _undoable(draft.match, seat)
    if not isinstance(found, Step):
        raise found()
    draft.add(events.MovesUndone(events.UndoKind.FREE, tuple(range(found.first, found.last + 1)), seat))


def go_back(draft: Draft, kind: events.UndoKind, to_version: int, seat: int | None, reason: str | None) -> None:
    """Cancel the moves, time-outs and endings after a version."""
    match = draft.match
    ending = match.endings[0] if match.endings else None
    if ending and ending <= to_version:
        why = _("Play cannot go back to step {version}: the match had ended. Name one before {end}, or set the result.")
        raise invalid(why.format(version=to_version, end=ending), key="version-after-end")
    steps = _steps_after(match, to_version)
    versions = {version for step in steps for version in range(step.first, step.last + 1)}
    versions.update(match.time_outs[bisect_right(match.time_outs, to_version) :], match.endings)
    _require_reachable(match, to_version, min(versions, default=None))
    across_reveal = any(step.reveals for step in steps)
    draft.add(events.MovesUndone(kind, tuple(sorted(versions)), seat, reason, across_reveal, reopens=match.over))


def version_before(match: MatchState, entry: Entry) -> int | None:
    """The newest version to which a rollback can go and so cancel this entry. None if it is undone, or is no play."""
    if entry.version in match.cancelled:
        return None
    if entry.step:
        return entry.step - 1
    # A correction is cancelled only together with the ending that it corrects.
    can_be_cancelled = isinstance(entry.event, events.SeatTimedOut) or entry.version in match.endings[:1]
    return entry.version - 1 if can_be_cancelled else None


def _steps_after(match: MatchState, version: int) -> list[Step]:
    """A version in the middle of a move stands for the one before that move."""
    return match.steps[bisect_right(match.steps, version, key=lambda step: step.last) :]


def _require_reachable(match: MatchState, version: int, first_undone: int | None) -> None:
    """Nothing is ever redone, so going back into undone play would give another position than the one named."""
    if version + 1 == first_undone:
        return
    # Of the undos after this version, the first in `undos` reaches furthest back.
    later = bisect_right(match.undos, version)
    if later < len(match.undos) and (start := match.undone_from(match.undos[later])) <= version:
        why = _(
            "Play cannot go back to step {version}: step {undo} undid a move that stood then, "
            "and nothing is redone. Name one before {start}, or one from {undo} on."
        )
        raise invalid(why.format(version=version, undo=match.undos[later], start=start), key="version-undone")
    if first_undone is None:
        why = _("Play cannot go back to step {version}: there is no move after it.").format(version=version)
        if match.steps:
            # Translators: "one" is a step.
            why += " " + _("Name one before {last}.").format(last=match.steps[-1].first)
        raise invalid(why, key="no-move-after-version")


def last_move(match: MatchState, seat: int) -> int | None:
    """The place in `steps` of the seat's newest move that stands."""
    places = reversed(range(len(match.steps)))
    return next((place for place in places if match.entries[match.steps[place].first - 1].seat == seat), None)


def turn_start(match: MatchState, seat: int) -> int | None:
    """The version before the seat's newest unbroken run of moves. A sealed move is a turn by itself."""

    def is_open_move(place: int) -> bool:
        entry = match.entries[match.steps[place].first - 1]
        return entry.seat == seat and not entry.event.sealed

    place = last_move(match, seat)
    if place is None:
        return None
    while place > 0 and is_open_move(place) and is_open_move(place - 1):
        place -= 1
    return match.steps[place].first - 1


def takeback_steps(match: MatchState, seat: int, to_version: int | None, now: int) -> list[Step]:
    """What a takeback would cancel. It is refused if the seat may not ask for that now."""
    if not match.terms.takebacks:
        raise Refusal(_NOT_ALLOWED, _("This match was created without takebacks."), key="takebacks-off")
    _require_in_play(match, seat)
    if match.takeback:
        raise Refusal(_NOT_ALLOWED, _("A takeback request is already waiting for answers."), key="takeback-pending")
    if to_version is None:
        own = last_move(match, seat)
        if own is None:
            raise Refusal(_NOT_ALLOWED, _("You have no move to take back."), key="no-move-to-undo")
        to_version = match.steps[own].first - 1
    if to_version < 0:
        why = _("Play cannot go back to step {version}: name one from 0 on.")
        raise invalid(why.format(version=to_version), key="negative-version")
    steps = _steps_after(match, to_version)
    _require_reachable(match, to_version, steps[0].first if steps else None)
    first = steps[0].first
    if any(version >= first for version in (*match.resigned.values(), *match.taken_over.values())):
        raise Refusal(
            _NOT_ALLOWED, _("Only a referee can bring back a seat that has left the game."), key="takeback-past-leaver"
        )
    if match.clocks and match.terms.policy >= 2 and not Rewind(match, steps, first, seat, now).clock_of(seat).left:
        raise Refusal(
            _NOT_ALLOWED, _("Going back that far would leave no time on your clock."), key="takeback-leaves-no-time"
        )
    return steps


def steps_in_question(match: MatchState, seat: int, to_version: int | None, now: int) -> list[Step]:
    """Without a version: what the open request would cancel, or else a takeback to the start of the seat's turn."""
    if to_version is None and match.takeback and not match.over:
        return _steps_after(match, match.takeback.to_version)
    return takeback_steps(match, seat, turn_start(match, seat) if to_version is None else to_version, now)


def request_takeback(draft: Draft, to_version: int | None, reason: str | None) -> None:
    seat = draft.own_seat()
    steps = takeback_steps(draft.match, seat, to_version, draft.now)
    draft.add(events.TakebackRequested(seat, steps[0].first - 1, reason))
    _grant_if_agreed(draft)


def answer_takeback(draft: Draft, accept: bool) -> None:
    """The seat that asked withdraws its request by declining it."""
    match, seat = draft.match, draft.own_seat()
    require_live(match)
    if not match.takeback:
        raise wrong_status(
            _("No takeback request is waiting. A request lapses when play moves on."), key="no-takeback-pending"
        )
    _require_in_play(match, seat)
    if accept and seat in match.accepted:
        raise wrong_status(_("You have already agreed to this takeback."), key="takeback-already-accepted")
    draft.add(events.TakebackAnswered(seat, accept))
    _grant_if_agreed(draft)


def yet_to_accept(match: MatchState) -> tuple[int, ...]:
    """Bots never object."""
    seats = range(match.terms.seats)
    return tuple(seat for seat in seats if not (seat in match.accepted or seat in match.resigned or match.bot_at(seat)))


def _grant_if_agreed(draft: Draft) -> None:
    match = draft.match
    if (asked := match.takeback) and not yet_to_accept(match):
        go_back(draft, events.UndoKind.TAKEBACK, asked.to_version, asked.seat, asked.reason)
