"""Goes through a tournament's log, and gives each command again to see that its event could have happened."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from domain.chance import commitment
from domain.match.difference import first_difference
from domain.match.terms import ADMIN, Status
from domain.match.verdict import Unsound, blamed
from domain.policy import FIRST_POLICY, POLICY
from domain.tournament import editing, entries, events, guards, referees, rounds, terms
from domain.tournament.check_in import check_in
from domain.tournament.events import TournamentEvent
from domain.tournament.fold import fold
from domain.tournament.seating import seat
from domain.tournament.state import Round, TournamentState

Place = tuple[int, int]
"""A round's number, and a table's index in it."""


class Count(msgspec.Struct, frozen=True):
    """A table's result as the log has it, with what else it depended on at that time."""

    event: events.TableCounted
    marked: frozenset[str]
    round_aborted: bool


class TableClaims(msgspec.Struct):
    """What the log says of one table, which its record must bear out."""

    counts: list[Count] = []
    undone: list[events.ResignationUndone] = []


class Course:
    """A lawful log that comes to an end. Raises Unsound for any other."""

    def __init__(self, log: Iterable[tuple[int, TournamentEvent]]) -> None:
        self.claims: defaultdict[Place, TableClaims] = defaultdict(TableClaims)
        self.leavers: set[tuple[int, str]] = set()
        """Each round's number with each player whose seat in it the server had cause to resign."""
        self.rulings: list[tuple[int, TournamentEvent]] = []
        """Each with the number of the round that had last started."""
        self.seated_otherwise: set[int] = set()
        """The rounds of a tournament from before commitments that today's kifu would seat otherwise."""
        self._due: Sequence[TournamentEvent] = ()
        lines = iter(log)
        self.state = _created(*next(lines, (0, None)))
        for version, event in lines:
            try:
                with blamed(version):
                    self._take(version, event)
            except Unsound as fault:
                raise Unsound(f"in the log, {fault}") from None
        if not self.state.over:
            raise Unsound("the log stops before the end of the tournament")

    def _take(self, version: int, event: TournamentEvent) -> None:
        lawful = self._due or self._give_again(event)
        if not lawful or lawful[0].topic != event.topic:
            raise Unsound(f"event {version} ({event.topic}) cannot happen at that point")
        if lawful[0] != event:
            # The keys of `terms.points` are numbers, which the canonical form does not take.
            difference = first_difference(*msgspec.to_builtins([event, lawful[0]], str_keys=True))
            raise Unsound(f"event {version} ({event.topic}) is not what the events before it give: {difference}")
        self._due = lawful[1:]
        self._note(event)
        self.state = fold(self.state, [event])

    def _give_again(self, event: TournamentEvent) -> Sequence[TournamentEvent]:
        """The events of the command behind this one. Where the log names no actor, the admin gives it."""
        state = self.state
        match event:
            case events.PlayerEntered() | events.PlayerCheckedIn() | events.PlayerWithdrew():
                return _come_or_go(state, event)
            case events.PlayerDisqualified():
                return entries.disqualify(state, ADMIN, event.player, event.reason)
            case events.TournamentEdited() if _are_allowed(event.terms):
                return editing.edit(state, ADMIN, event.terms)
            case events.RefereesNamed():
                return referees.name(state, ADMIN, event.players)
            case events.TournamentStarted():
                return rounds.start(state, ADMIN, event.entropy)
            case events.RoundSeated() if rounds.between_rounds(state):
                return self._seat_round(event)
            case events.SeatsSwapped():
                return rounds.swap(state, ADMIN, event.one, event.other)
            case events.RoundStarted():
                return rounds.start_round(state, ADMIN, event.number, event.entropy)
            case events.TournamentFinished():
                return rounds.propose(state, None, None)
            case events.TournamentAborted():
                return rounds.abort(state, ADMIN, event.reason)
            case events.TablesClosed():
                return rounds.close_tables(state)
        return [event] if state.rounds and _fits_rounds(state, event) else []

    def _seat_round(self, event: events.RoundSeated) -> Sequence[TournamentEvent]:
        state, field = self.state, rounds.next_field(self.state)
        if field is None:
            return []
        seating = seat(field)
        seated = [*event.seating.byes, *(player for table in event.seating.tables for player in table)]
        if seating != event.seating and state.seed is None and sorted(seated) == sorted(field.points):
            seating = event.seating
            self.seated_otherwise.add(event.number)
        return rounds.propose(state, field, seating)

    def _note(self, event: TournamentEvent) -> None:
        """Keep what the checks of the tables and the list of rulings will need."""
        state, number = self.state, len(self.state.rounds)
        match event:
            case events.TableCounted():
                round = state.rounds[event.number - 1]
                marked = round.marked.intersection(round.seating.tables[event.table])
                self.claims[event.number, event.table].counts.append(Count(event, marked, round.aborted))
            case events.ResignationUndone():
                table = state.rounds[-1].table_of(event.player)
                assert table is not None
                self.claims[number, table].undone.append(event)
            case events.PlayerWithdrew() if state.status is Status.OPEN:
                pass
            case events.TournamentEdited() | events.RefereesNamed() | events.PlayerWithdrew(barred=True):
                self.rulings.append((number, event))
            case events.PlayerWithdrew(finishes_table=True) | events.SeatsSwapped() | events.TournamentAborted():
                self.rulings.append((number, event))
            case events.PlayerWithdrew() | events.PlayerDisqualified() | events.NoShowMarked():
                self.rulings.append((number, event))
                self.leavers.add((number, event.player))


def _created(version: int, event: TournamentEvent | None) -> TournamentState:
    if version != 1 or not isinstance(event, events.TournamentCreated):
        raise Unsound("the log does not begin with the tournament's creation")
    try:
        with blamed(1):
            allowed = _are_allowed(event.terms)
            committed = None if event.seed is None else commitment(event.seed)
    except Unsound as fault:
        raise Unsound(f"in the log, {fault}") from None
    if not allowed:
        raise Unsound("the log creates a tournament with table sizes, points or rounds that kifu does not allow")
    if not FIRST_POLICY <= event.terms.policy <= POLICY:
        raise Unsound(f"the log creates a tournament with policy {event.terms.policy}, which its format does not have")
    if committed != event.terms.commitment:
        raise Unsound("the tournament's seed does not match its commitment")
    return fold(None, [event])


def _are_allowed(settled: terms.TournamentTerms) -> bool:
    """Raises a Refusal for the faults that have one."""
    terms.check(settled)
    sizes = {settled.table_size, settled.least_seats, settled.final_table or settled.table_size}
    points = terms.points_by_size(tuple(settled.points.values()))
    return points == settled.points and sizes <= points.keys() and 0 <= (settled.rounds or 0) <= terms.MOST_ROUNDS


def _come_or_go(
    state: TournamentState, event: events.PlayerEntered | events.PlayerCheckedIn | events.PlayerWithdrew
) -> Sequence[TournamentEvent]:
    if isinstance(event, events.PlayerEntered):
        return _enter(state, event)
    if isinstance(event, events.PlayerCheckedIn):
        return check_in(state, ADMIN, event.player, event.present)
    if event.barred:
        return entries.withdraw_banned(state, [event.player])
    return entries.withdraw(state, event.by or event.player, event.player, event.finishes_table)


def _enter(state: TournamentState, event: events.PlayerEntered) -> Sequence[TournamentEvent]:
    """An archive leaves out invites and admissions, so everyone counts as admitted, and as welcome to come late."""
    # A list may name one player twice, by an old name and a new one.
    if state.over or not state.is_active(event.player):
        open_to_all = replace(state.terms, invite_only=False, late_joins=True)
        entries.join(replace(state, terms=open_to_all), event.player)
    known = state.entrants.get(event.player)
    bot_with_own_id = event.bot is None or event.player.startswith(f"{event.bot.player}-")
    return [event] if bot_with_own_id and (known is None or known.bot == event.bot) else []


def _fits_rounds(state: TournamentState, event: TournamentEvent) -> bool:
    """For the events whose commands need a table's match. The director may give these just after an abort too."""
    last = state.rounds[-1]
    match event:
        case events.TablesOpened():
            return event.number == last.number and not last.opened
        case events.RoundEnded():
            return event.number == last.number and last.opened and not last.ended and not last.playing
        case events.NoShowMarked(player=player):
            table = last.table_of(player)
            if table is None or not _may_mark(state, event, last.seating.tables[table]):
                return False
            return not (state.over or player in last.absent or state.entrants[player].bot)
        case events.ResignationUndone(player=player):
            table = last.table_of(player)
            return table is not None and table not in last.outcomes and event.version > last.undone.get(player, 0)
        case events.TableCounted():
            return 1 <= event.number <= last.number and _may_count(state.rounds[event.number - 1], event)
    return False


def _may_mark(state: TournamentState, event: events.NoShowMarked, table: Sequence[str]) -> bool:
    actor = event.by or ADMIN
    is_official = state.is_organiser(actor) or state.may_referee(actor)
    is_opponent = actor != event.player and actor in table
    return event.by == guards.recorded_actor(state, actor) and is_official and not is_opponent


def _may_count(round: Round, event: events.TableCounted) -> bool:
    if not 0 <= event.table < len(round.seating.tables):
        return False
    players, outcome, before = round.seating.tables[event.table], event.outcome, round.outcomes.get(event.table)
    fits = len(outcome.ranks) == len(outcome.scores) == len(players) and set(event.absent) <= set(players)
    return fits and outcome.version > (before.version if before else 0)
