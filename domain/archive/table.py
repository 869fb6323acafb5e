"""Holds a table's record against the tournament's log. The record has passed its own checks."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from domain import keys
from domain.archive.course import Count, Course, Place
from domain.codec import Codec
from domain.game import Game
from domain.match import events, seating
from domain.match.chain import Entry
from domain.match.difference import first_difference
from domain.match.fold import apply
from domain.match.record import Record
from domain.match.state import MatchState
from domain.match.terms import Terms
from domain.match.verdict import Unsound, blamed
from domain.match.verify import opened
from domain.refusal import Refusal, quoted
from domain.tournament import tables
from domain.tournament.deals import table_seed
from domain.tournament.state import Round, TournamentState

_KINDS = (
    events.MatchCreated,
    events.PlayerJoined,
    events.SeatResigned,
    events.MovesUndone,
    events.MatchPaused,
    events.MatchResumed,
    events.MatchTimeAdded,
    events.MatchRefereesNamed,
    events.MatchAborted,
    events.MatchFinished,
    events.MatchResultSet,
)
_CODEC = Codec(_KINDS)
_TOPICS = {kind.topic for kind in _KINDS}


def outline(record: Record) -> list[Entry]:
    """The events that seat a table, rule on it and end it. Reading them needs no game."""
    entries = []
    for each in record.events:
        if each.type in _TOPICS:
            with blamed(each.version):
                event = _CODEC.convert(each.type, each.data)
            entries.append(Entry(each.version, event, each.at, each.actor, each.step, None, None, each.salt, each.hash))
    return entries


def terms_of(entries: Sequence[Entry]) -> Terms:
    created = entries[0].event
    assert isinstance(created, events.MatchCreated)
    return created.terms


def check_seating(state: TournamentState, place: Place, entries: Sequence[Entry], game: Game[Any] | None) -> None:
    """It must be the match that the director opens, with nothing added that could change the play or the deal."""
    number, table = place
    players, found, settled = state.rounds[number - 1].seating.tables[table], terms_of(entries), state.terms
    joined = [entry.event for entry in entries if isinstance(entry.event, events.PlayerJoined)]
    seated = [events.PlayerJoined(seat, player, state.entrants[player].bot) for seat, player in enumerate(players)]
    referees = state.referees_since(number)
    expected = Terms(
        id=state.match_id(number, table),
        game=settled.game,
        rules_version=found.rules_version,
        seats=len(players),
        options=found.options if _same_options(game, found.options, settled.options) else settled.options,
        components=found.components,
        commitment=found.commitment,
        private=settled.private,
        referees=found.referees if found.referees in referees else referees[0],
        clock=settled.clock,
        tournament=settled.id,
        first_seat=0,
        shared_deal=settled.duplicate,
        cooperative=found.cooperative,
        # A tournament that ran through an upgrade has tables of the newer policy.
        policy=max(found.policy, settled.policy),
    )
    if difference := first_difference({"terms": found, "seats": joined}, {"terms": expected, "seats": seated}):
        raise Unsound(f"it is not the table that was seated: {difference}")


def _same_options(game: Game[Any] | None, one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    """A table spells out an option that its game gained after the tournament was created."""
    try:
        return game is not None and seating.read_options(game, one) == seating.read_options(game, other)
    except Refusal:
        return False


def check_seed(state: TournamentState, place: Place, record: Record) -> None:
    if table_seed(state, *place) not in (None, record.seed):
        raise Unsound("its seed does not follow from the tournament's seed and public entropy")


def check_causes(course: Course, place: Place, entries: Sequence[Entry]) -> None:
    """What the server did at the table in the tournament's name must have its cause in the log, and the reverse."""
    number, table = place
    round = course.state.rounds[number - 1]
    players, resigned, cancelled = round.seating.tables[table], {}, set[int]()
    for entry in entries:
        match entry.event:
            case events.SeatResigned(seat=seat, reason=reason) if 0 <= seat < len(players):
                resigned[entry.version] = players[seat]
                if reason is not None and (number, players[seat]) not in course.leavers:
                    raise Unsound(f"event {entry.version} resigns seat {seat}, whose player never left the tournament")
            case events.MatchAborted(reason=reason) if entry.actor is None:
                nobody_came = reason == keys.NOBODY_CAME and all((number, each) in course.leavers for each in players)
                if not (nobody_came or round.aborted):
                    raise Unsound(f"event {entry.version} aborts it with no referee, and the log gives no cause")
            case events.MatchRefereesNamed(referees=named) if named not in course.state.referees_since(number):
                raise Unsound(f"event {entry.version} gives it referees whom the log never named")
            case events.MovesUndone(versions=versions):
                cancelled.update(versions)
    for undone in course.claims[place].undone:
        if resigned.get(undone.version) != undone.player or undone.version not in cancelled:
            raise Unsound(f"the log gives {quoted(undone.player)} a seat back that no rollback gave back")


def check_last_result(course: Course, place: Place, entries: Sequence[Entry]) -> None:
    """The log must have counted the table's last ending, unless that is the abort of the whole tournament."""
    number, table = place
    round = course.state.rounds[number - 1]
    endings = [entry for entry in entries if isinstance(entry.event, events.MatchFinished | events.MatchAborted)]
    if not endings:
        raise Unsound("its record stops before the end of the match")
    last, counted = endings[-1], round.outcomes.get(table)
    if counted is None and round.aborted and isinstance(last.event, events.MatchAborted):
        return
    if counted is None or counted.version < last.version:
        raise Unsound(f"its last result, at event {last.version}, is not counted in the log")
    if counted.version > last.version:
        raise Unsound(f"the log counts a result at event {counted.version}, which its record does not have")


def check_outcomes(course: Course, place: Place, record: Record, game: Game[Any]) -> None:
    """Count the table again at each version at which the log counted it."""
    match, entries = opened(record, game)
    for count in course.claims[place].counts:
        version = count.event.outcome.version
        for entry in entries[match.version : version]:
            with blamed(entry.version):
                apply(match, entry)
        _check_count(course.state, count, match)


def _check_count(state: TournamentState, count: Count, match: MatchState) -> None:
    counted = count.event
    seated = state.rounds[counted.number - 1].seating
    as_it_was = Round(counted.number, seated, aborted=count.round_aborted, marked=count.marked)
    earlier = replace(state, rounds=[*state.rounds[: counted.number - 1], as_it_was])
    again = tables.count(earlier, counted.number, counted.table, match)
    if not again:
        raise Unsound(f"the log counts a result at event {counted.outcome.version}, where there is none to count")
    if difference := first_difference(counted, again[0]):
        raise Unsound(f"the result that the log counts does not follow from its record: {difference}")
