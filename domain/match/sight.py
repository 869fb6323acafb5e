"""What one reader may see of a match's events."""

import re
from collections.abc import Iterable

import msgspec

from domain.game import ALL_SEEING, LegalMove, Result, ScoreLine, Shown, Viewer
from domain.language import ENGLISH, in_language, pgettext
from domain.match import events, sentences
from domain.match.chain import Entry
from domain.match.permitted import permitted
from domain.match.sentences import Names
from domain.match.state import MatchState
from domain.results import as_result, stored_result

_WHO = re.compile(r"\{seat:(\d+)\}")


class Sight(msgspec.Struct, frozen=True):
    viewer: Viewer
    blind: bool = False
    """An outsider to a deal that others are still playing sees no card at all."""
    opened: bool = False
    """The seed, the deal and the entropy show too."""
    referee: bool = False
    """The reader is told which rulings they can make."""


def sight_of(match: MatchState, player: str | None) -> Sight:
    seat, referee = match.seat_of(player), match.is_referee(player)
    if match.opened:
        return Sight(Viewer(seat, sees_all=True), opened=True, referee=referee)
    # A referee has to follow a duplicate table. Nobody has to follow an attempt at the daily challenge.
    is_outsider = seat is None and not (referee and match.terms.tournament)
    return Sight(Viewer(seat), blind=is_outsider and match.embargoed, referee=referee)


OPEN_SIGHT = Sight(ALL_SEEING, opened=True)


def veiled(result: Result) -> Result:
    """For a blind reader. The lines of a score may name cards, or give away the order of the pencils."""
    name = pgettext("score line", "Total")
    totals = (
        msgspec.structs.replace(each, breakdown=(ScoreLine(name, each.score, "total"),)) for each in result.standings
    )
    return Result(tuple(totals))


def notation(entry: Entry, sight: Sight) -> str | None:
    if entry.seat is None or sight.blind or (entry.event.sealed and not sight.viewer.knows(entry.seat)):
        return None
    return entry.move


def shown(match: MatchState, entry: Entry, sight: Sight, names: Names) -> Shown:
    """The entry as this reader sees it. Only its text depends on the language."""
    if isinstance(entry.event, events.MatchEvent):
        return _own_event(match, entry, entry.event, sight, names)
    if sight.blind:
        return Shown(sentences.blind_sentence(match, entry, names), entry.seat)
    seen = match.game.view_event(entry.event, sight.viewer)
    return Shown(_with_names(match, seen.text, names), entry.seat if seen.seat is None else seen.seat, seen.data)


def named_moves(match: MatchState, moves: Iterable[LegalMove], names: Names) -> tuple[LegalMove, ...]:
    """With the players' names in their labels. A move that names nobody stays the same object, to be encoded once."""
    return tuple(
        [
            LegalMove(move.notation, _with_names(match, move.label, names), move.details)
            if "{seat:" in move.label
            else move
            for move in moves
        ]
    )


def _with_names(match: MatchState, text: str, names: Names) -> str:
    def named(found: re.Match[str]) -> str:
        seat = int(found[1])
        return sentences.seat_name(match, seat, names) if seat < len(match.seats) else found[0]

    return _WHO.sub(named, text)


def _own_event(match: MatchState, entry: Entry, event: events.MatchEvent, sight: Sight, names: Names) -> Shown:
    if sight.blind and isinstance(event, events.MatchFinished):
        totals = in_language(ENGLISH, veiled, as_result(event.result))
        event = msgspec.structs.replace(event, result=stored_result(totals))
    data = permitted(event, sight.opened)
    if data is None:
        return Shown(sentences.neutral_sentence())
    seat = getattr(data, "seat", None)
    return Shown(sentences.sentence(match, entry, data, names), seat if isinstance(seat, int) else None, data)
