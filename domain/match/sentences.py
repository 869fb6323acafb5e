"""The sentences for a match's own events and for its end, in the current language."""

from collections.abc import Callable

from domain import wording
from domain.language import _, ngettext, pgettext
from domain.match import events
from domain.match.chain import Entry
from domain.match.reasons import MatchEndReason, SeatLeftReason, why_resigned
from domain.match.state import MatchState
from domain.match.terms import OnTimeout
from domain.results import StoredStanding

Names = Callable[[str], str]
"""From a player's id to their name."""


def seat_letter(seat: int) -> str:
    """People know seat 0 as A. Only programs count seats."""
    return chr(ord("A") + seat)


def seat_name(match: MatchState, seat: int, names: Names) -> str:
    """The name of the seat's player, with the seat's letter if another player has the same name."""
    occupant = match.seats[seat]
    if occupant is None:
        return _("Seat {seat}").format(seat=seat_letter(seat))
    name = names(occupant.player)
    namesakes = sum(names(each.player) == name for each in match.seats if each)
    return f"{name} ({seat_letter(seat)})" if namesakes > 1 else name


def worded_reason(match: MatchState, entry: Entry, stored: str | None) -> str | None:
    """The reason of a resignation or an abort. A referee's is their own text, and any other is the server's key."""
    by_a_referee = match.end_reasons.get(entry.version) is MatchEndReason.REFEREE_ABORT
    return stored if not stored or by_a_referee else wording.reason(stored)


def is_withdrawal(match: MatchState, entry: Entry) -> bool:
    """The seat that asked for a takeback withdraws it by declining."""
    if not isinstance(entry.event, events.TakebackAnswered):
        return False
    earlier = (match.entries[index].event for index in reversed(range(entry.version - 1)))
    return next((each.seat for each in earlier if isinstance(each, events.TakebackRequested)), None) == entry.event.seat


def neutral_sentence() -> str:
    """For an event that the reader may know nothing of."""
    return _("The log has a new entry.")


def blind_sentence(match: MatchState, entry: Entry, names: Names) -> str:
    """For a game's event, to a reader who may see no card."""
    if entry.seat is None:
        return _("Play goes on.")
    # Translators: the player makes a move, of any kind.
    return pgettext("match", "{who} moves.").format(who=seat_name(match, entry.seat, names))


def sentence(match: MatchState, entry: Entry, data: events.MatchEvent, names: Names) -> str:
    """`data` is the part of the entry's event that the reader may see."""
    actor = _actor_name(match, entry, names)
    match data:
        case events.SeatResigned():
            return _resignation(match, entry, data, actor, seat_name(match, data.seat, names))
        case events.SeatTimedOut():
            return _time_out(data.outcome).format(who=seat_name(match, data.seat, names))
        case events.MovesUndone():
            return _undo(data, actor if data.seat is None else seat_name(match, data.seat, names))
        case events.MatchFinished():
            return _result(match, data, actor, names)
        case events.MatchAborted():
            reason = worded_reason(match, entry, data.reason)
            return _("{who} aborts the match: {reason}").format(who=actor, reason=reason)
    found = _of_a_player(match, entry, data, actor, names) or _of_refereeing(match, entry, data, actor, names)
    return found or _of_the_match(data, actor)


def _actor_name(match: MatchState, entry: Entry, names: Names) -> str:
    if entry.actor is None:
        return _("The server")
    seat = match.seat_of(entry.actor)
    return names(entry.actor) if seat is None else seat_name(match, seat, names)


def _of_a_player(match: MatchState, entry: Entry, data: events.MatchEvent, actor: str, names: Names) -> str | None:
    match data:
        case events.PlayerJoined():
            return _("{who} takes a seat.").format(who=names(data.player))
        case events.EntropyRevealed():
            return _("{who} reveals their entropy.").format(who=seat_name(match, data.seat, names))
        case events.RevealMissed() if entry.actor:
            return _("{who} leaves without revealing their entropy.").format(who=seat_name(match, data.seat, names))
        case events.RevealMissed():
            return _("{who} does not reveal their entropy in time.").format(who=seat_name(match, data.seat, names))
        case events.PlayerLeft() if entry.actor:
            return pgettext("match", "{who} leaves.").format(who=actor)
        case events.PlayerLeft():
            return _("The player in seat {seat} has gone away.").format(seat=seat_letter(data.seat))
        case events.InvitationDeclined():
            return _("{who} declines the invitation.").format(who=actor)
        case events.TakebackRequested():
            asks = _("{who} asks to go back to step {step}").format(who=actor, step=data.to_version)
            return _because(asks, data.reason)
        case events.TakebackAnswered() if is_withdrawal(match, entry):
            return _("{who} withdraws the takeback.").format(who=actor)
        case events.TakebackAnswered(accepted=True):
            return _("{who} accepts the takeback.").format(who=actor)
        case events.TakebackAnswered():
            return _("{who} declines the takeback.").format(who=actor)
    return None


def _of_refereeing(match: MatchState, entry: Entry, data: events.MatchEvent, actor: str, names: Names) -> str | None:
    match data:
        case events.MatchTimeAdded(seat=int(seat)):
            adds = _("{who} adds {seconds} s to the clock of {player}: {reason}")
            return adds.format(
                who=actor, seconds=data.seconds, player=seat_name(match, seat, names), reason=data.reason
            )
        case events.MatchTimeAdded():
            adds = _("{who} adds {seconds} s to every clock: {reason}")
            return adds.format(who=actor, seconds=data.seconds, reason=data.reason)
        case events.MatchRefereeCalled():
            return _("{who} calls a referee.").format(who=seat_name(match, data.seat, names))
        case events.MatchCallsClosed() if match.seat_of(entry.actor) is not None:
            return _("{who} no longer needs a referee.").format(who=actor)
        case events.MatchCallsClosed():
            return _("{who} closes the call for a referee.").format(who=actor)
        case events.MatchRefereesNamed(referees=()):
            return _("Only the admin referees this table now.")
        case events.MatchRefereesNamed():
            # Translators: `who` is one name, or several with commas between them.
            return _("This table is now refereed by {who}.").format(who=", ".join(map(names, data.referees)))
    return None


def _of_the_match(data: events.MatchEvent, actor: str) -> str:
    match data:
        case events.MatchCreated(terms=terms) if terms.seats == 1:
            return _("{who} creates a 1-seat match.").format(who=actor)
        case events.MatchCreated(terms=terms):
            # Translators: there are at least two seats.
            return _("{who} creates a {seats}-seat match.").format(who=actor, seats=terms.seats)
        case events.MatchStarted():
            return _("The match starts.")
        case events.MatchPaused():
            return _("{who} pauses the match: {reason}").format(who=actor, reason=data.reason)
        case events.MatchResumed():
            return _("{who} resumes the match: {reason}").format(who=actor, reason=data.reason)
        case events.ClocksExtended():
            return _("The clocks get back an outage of {seconds} s.").format(seconds=(data.end - data.start) // 1000)
        case events.MatchRulesChanged():
            return _("Play goes on under version {version} of the rules.").format(version=data.rules_version)
        case events.MatchSecretsReleased():
            return _("The shared deal is no longer secret.")
    return neutral_sentence()


def _because(statement: str, reason: str | None) -> str:
    """End a statement that has no full stop yet."""
    # Translators: a whole statement, and then the reason that a person typed.
    return _("{statement}: {reason}").format(statement=statement, reason=reason) if reason else f"{statement}."


def _resignation(match: MatchState, entry: Entry, data: events.SeatResigned, actor: str, who: str) -> str:
    if reason := worded_reason(match, entry, data.reason):
        return _("{actor} resigns for {who}: {reason}").format(actor=actor, who=who, reason=reason)
    if why_resigned(match.entries, entry) is SeatLeftReason.TIMED_OUT:
        # The time-out just before it has said why.
        return _("{who} forfeits.").format(who=who)
    return _("{who} resigns.").format(who=who)


def _time_out(outcome: OnTimeout) -> str:
    match outcome:
        case OnTimeout.DEFAULT_MOVE:
            return _("{who} is out of time. A default move is played.")
        case OnTimeout.BOT:
            return _("{who} is out of time. A bot takes over.")
        case OnTimeout.FORFEIT:
            # The resignation that follows says the rest.
            return _("{who} is out of time.")


def _undo(data: events.MovesUndone, who: str) -> str:
    if data.kind is events.UndoKind.FREE:
        return _("{who} undoes the move at step {step}.").format(who=who, step=data.versions[0])
    if data.across_reveal and data.reopens:
        statement = _("{who} takes play back to step {step}, across a reveal, and reopens the match")
    elif data.across_reveal:
        statement = _("{who} takes play back to step {step}, across a reveal")
    elif data.reopens:
        statement = _("{who} takes play back to step {step}, and reopens the match")
    else:
        statement = _("{who} takes play back to step {step}")
    return _because(statement.format(who=who, step=data.versions[0] - 1), data.reason)


def _result(match: MatchState, data: events.MatchFinished, actor: str, names: Names) -> str:
    ranks = ", ".join(_place(each, seat_name(match, each.seat, names)) for each in data.result.standings)
    if data.reason:
        return _("{who} sets the result ({ranks}): {reason}").format(who=actor, ranks=ranks, reason=data.reason)
    return _("The match ends: {ranks}.").format(ranks=ranks)


def _place(standing: StoredStanding, who: str) -> str:
    """Words stand between the name and the score, because a name may end in a number, as `Strong bot 2` does."""
    score = standing.score
    text = ngettext("{rank}. {who} with {score} point", "{rank}. {who} with {score} points", abs(score))
    return text.format(rank=standing.rank, who=who, score=score)


def end_sentence(match: MatchState, names: Names) -> str | None:
    """Why the match ended, or None if it has not."""
    if match.end_reason is None:
        return None
    entry = match.entries[match.endings[-1] - 1]
    ending = entry.event
    assert isinstance(ending, events.MatchAborted | events.MatchFinished)
    match match.end_reason:
        case MatchEndReason.PLAYED_OUT:
            return _("The game was played to its end.")
        case MatchEndReason.REFEREE_RESULT:
            return _because(_("A referee set the result"), ending.reason)
        case MatchEndReason.REFEREE_ABORT:
            return _because(_("A referee aborted the match"), ending.reason)
        case MatchEndReason.NOT_REVEALED if match.terms.fair_deal:
            return _ended_unrevealed(match, entry, names)
    if isinstance(ending, events.MatchAborted):
        return worded_reason(match, entry, ending.reason)
    resigned = match.entries[entry.step - 1].event
    assert isinstance(resigned, events.SeatResigned)
    return _ended_by_leaving(match.end_reason).format(who=seat_name(match, resigned.seat, names))


def _ended_unrevealed(match: MatchState, ending: Entry, names: Names) -> str:
    seats = [each.event.seat for each in match.entries if isinstance(each.event, events.RevealMissed)]
    who = ", ".join(seat_name(match, seat, names) for seat in seats)
    if ending.actor:
        return _("{who} left without revealing their entropy.").format(who=who)
    # Translators: `who` is one name, or several with commas between them.
    text = ngettext(
        "{who} did not reveal their entropy in time.", "These players did not reveal in time: {who}.", len(seats)
    )
    return text.format(who=who)


def _ended_by_leaving(reason: MatchEndReason) -> str:
    match reason:
        case MatchEndReason.TIME_OUT:
            return _("{who} ran out of time.")
        case MatchEndReason.NO_SHOW:
            return _("{who} did not come to the table.")
        case MatchEndReason.WITHDRAWAL:
            return _("{who} left the tournament.")
        case MatchEndReason.DISQUALIFICATION:
            return _("{who} was disqualified from the tournament.")
    return _("{who} resigned.")
