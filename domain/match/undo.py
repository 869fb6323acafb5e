"""Free undo and takebacks. Both append an event that names the versions it cancels."""

from bisect import bisect_right

from domain.match import events
from domain.match.draft import Draft, require_live
from domain.match.state import MatchState, Step
from domain.refusal import Code, Refusal, invalid, wrong_status

_ANOTHER_ACTED = "Another seat has acted since your last move."


def _not_allowed(reason: str) -> Refusal:
    return Refusal(Code.UNDO_NOT_ALLOWED, reason)


def _require_in_play(match: MatchState, seat: int) -> None:
    if match.over or not match.started or match.paused:
        raise _not_allowed(f"The match is {'paused' if match.paused else match.status.lower()}.")
    if seat in match.resigned or seat in match.taken_over:
        raise _not_allowed("You no longer play this seat.")


def undoable(match: MatchState, seat: int) -> Step:
    """The seat's own last move, if nothing since stands in the way."""
    _require_in_play(match, seat)
    resignation_since = False
    for step in reversed(match.steps):
        entry = match.entries[step.first - 1]
        if step.reveals:
            raise _not_allowed("Hidden information has been revealed since your last move.")
        if entry.event.sealed and step.last > step.first:
            raise _not_allowed("Every seat has made its sealed move, and play has gone on.")
        if entry.seat == seat:
            if resignation_since and not entry.event.sealed:
                raise _not_allowed(_ANOTHER_ACTED)
            if step.first < match.undo_floors[seat]:
                raise _not_allowed("A card or another seat's move was seen since your last move, and then undone.")
            if entry.actor is None:
                raise _not_allowed("The server played your last move for you.")
            return step
        # A resignation leaves sealed moves open for as long as some seat still owes its own.
        if isinstance(entry.event, events.SeatResigned) and any(match.decisions[n] < step.first for n in match.to_act):
            resignation_since = True
        elif not entry.event.sealed:
            raise _not_allowed(_ANOTHER_ACTED)
    raise _not_allowed("You have no move to undo.")


def can_undo(match: MatchState, seat: int) -> bool:
    try:
        undoable(match, seat)
    except Refusal:
        return False
    return True


def undo(draft: Draft) -> None:
    seat = draft.own_seat()
    step = undoable(draft.match, seat)
    draft.add(events.MovesUndone(events.UndoKind.FREE, tuple(range(step.first, step.last + 1)), seat))


def go_back(draft: Draft, kind: events.UndoKind, to_version: int, seat: int | None, reason: str | None) -> None:
    """Cancel the moves, time-outs and endings after a version."""
    match = draft.match
    ending = match.endings[0] if match.endings else None
    if ending and ending <= to_version:
        raise _cannot_reach(to_version, f"the match had ended. Name one before {ending}, or set the result")
    steps = _steps_after(match, to_version)
    versions = {version for step in steps for version in range(step.first, step.last + 1)}
    versions.update(match.time_outs[bisect_right(match.time_outs, to_version) :], match.endings)
    _require_reachable(match, to_version, min(versions, default=None))
    across_reveal = any(step.reveals for step in steps)
    draft.add(events.MovesUndone(kind, tuple(sorted(versions)), seat, reason, across_reveal, reopens=match.over))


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
        why = f"version {match.undos[later]} undid a move that stood then, and nothing is redone"
        raise _cannot_reach(version, f"{why}. Name one before {start}, or one from {match.undos[later]} on")
    if first_undone is None:
        hint = f". Name one before {match.steps[-1].first}" if match.steps else ""
        raise _cannot_reach(version, f"there is no move after it{hint}")


def _cannot_reach(version: int, why: str) -> Refusal:
    return invalid(f"Play cannot go back to version {version}: {why}.")


def request_takeback(draft: Draft, to_version: int | None, reason: str | None) -> None:
    match, seat = draft.match, draft.own_seat()
    if not match.terms.takebacks:
        raise _not_allowed("This match was created without takebacks.")
    _require_in_play(match, seat)
    if match.takeback:
        raise _not_allowed("A takeback request is already waiting for answers.")
    if to_version is None:
        own = next((step for step in reversed(match.steps) if match.entries[step.first - 1].seat == seat), None)
        if own is None:
            raise _not_allowed("You have no move to take back.")
        to_version = own.first - 1
    if to_version < 0:
        raise _cannot_reach(to_version, "name one from 0 on")
    steps = _steps_after(match, to_version)
    _require_reachable(match, to_version, steps[0].first if steps else None)
    first = steps[0].first
    if any(version >= first for version in (*match.resigned.values(), *match.taken_over.values())):
        raise _not_allowed("Only a referee can bring back a seat that has left the game.")
    draft.add(events.TakebackRequested(seat, first - 1, reason))
    _grant_if_agreed(draft)


def answer_takeback(draft: Draft, accept: bool) -> None:
    """The seat that asked withdraws its request by declining it."""
    match, seat = draft.match, draft.own_seat()
    require_live(match)
    if not match.takeback:
        raise wrong_status("No takeback request is waiting. A request lapses when play moves on.")
    _require_in_play(match, seat)
    if accept and seat in match.accepted:
        raise wrong_status("You have already agreed to this takeback.")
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
