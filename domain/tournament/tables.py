"""Between a tournament and its matches: the seats that it resigns, and the rollbacks and results that it takes."""

from itertools import permutations

from msgspec.structs import replace

from domain import keys
from domain.match import events as match_events
from domain.match import moves, referee
from domain.match.draft import Draft
from domain.match.result_lines import corrections
from domain.match.state import MatchState
from domain.refusal import wrong_status
from domain.tournament import events
from domain.tournament.events import TournamentEvent
from domain.tournament.outcome import Outcome
from domain.tournament.state import EntrantStatus, Round, TournamentState


def resign_leavers(draft: Draft, state: TournamentState, table: int) -> None:
    """A seat that a rollback has just given back waits until the tournament has noted that."""
    match, round = draft.match, state.rounds[-1]
    given_back = _newly_undone(round, table, match)
    # Resigning them in turn would give the last a rated win.
    if round.marked.issuperset(round.seating.tables[table]) and not (given_back or match.over):
        referee.abort(draft, keys.NOBODY_CAME)
    for seat, player in enumerate(round.seating.tables[table]):
        if player in round.leaving and player not in given_back and seat not in match.resigned and not match.over:
            moves.resign(draft, seat, _why_leaving(state, player))


def _why_leaving(state: TournamentState, player: str) -> str:
    entrant = state.entrants[player]
    if entrant.status is EntrantStatus.DISQUALIFIED:
        return f"{keys.DISQUALIFIED}{entrant.reason}"
    return keys.NO_SHOW if player in state.rounds[-1].marked else keys.WITHDRAWN


def _started_round(state: TournamentState, number: int) -> Round:
    """The round with that number. Raises WRONG_STATUS if it has not started.

    A node may see a table end while its copy of the tournament is older than the round. A refusal makes it reload.
    """
    if number > len(state.rounds):
        raise wrong_status(f"Round {number} has not started.", key="round-not-started")
    return state.rounds[number - 1]


def note_rollbacks(state: TournamentState, number: int, table: int, match: MatchState) -> list[TournamentEvent]:
    round = _started_round(state, number)
    if table in round.outcomes:
        return []
    return [events.ResignationUndone(*each) for each in _newly_undone(round, table, match).items()]


def _newly_undone(round: Round, table: int, match: MatchState) -> dict[str, int]:
    players = round.seating.tables[table]
    last = {players[seat]: version for seat, version in match.undone_resignations.items()}
    return {player: version for player, version in last.items() if version > round.undone.get(player, 0)}


def count(state: TournamentState, number: int, table: int, match: MatchState) -> list[TournamentEvent]:
    """Take a table's result, or a later correction of it. What is already counted adds nothing."""
    round = _started_round(state, number)
    # A table that was aborted with its tournament earns nothing, unless it is given a result.
    if not match.over or (round.aborted and match.result is None):
        return []
    end = match.entries[match.endings[-1] - 1]
    if table in round.outcomes and round.outcomes[table].version >= end.version:
        return []
    players = round.seating.tables[table]
    ranks, scores = [1] * len(players), [0] * len(players)
    for standing in match.result.standings if match.result else ():
        ranks[standing.seat], scores[standing.seat] = standing.rank, standing.score
    marked = {seat for seat, player in enumerate(players) if player in round.marked}
    absent = {seat for seat in match.out_of_time | marked if not match.has_moved(seat)}
    resigned, by_ruling = set(match.resigned), False
    ruled = isinstance(end.event, match_events.MatchResultSet)
    if ruled:
        absent = _unexcused(ranks, absent, resigned, marked)
        by_ruling = bool(match.to_act) or _contradict(ranks, scores, absent | resigned)
    aborted = match.result is None
    outcome = Outcome(end.version, tuple(ranks), tuple(scores), tuple(sorted(resigned)), aborted, by_ruling)
    if state.terms.policy >= 2 and not aborted:
        outcome = replace(outcome, ruled=ruled, idle=tuple(sorted(_idle(match, ranks, absent))))
    return [events.TableCounted(number, table, outcome, tuple(players[seat] for seat in sorted(absent)))]


def _idle(match: MatchState, ranks: list[int], absent: set[int]) -> set[int]:
    """The seats that resigned before their first move, and one that was left alone before its own.

    A referee who gives such a seat a score, or a place that the resignations do not, says that it has played.
    """
    seats, resigned = set(range(len(ranks))), set(match.resigned)
    stayed = seats - resigned - absent
    worst = max((ranks[seat] for seat in stayed), default=min(ranks))
    idle = {seat for seat in resigned if ranks[seat] > worst}
    if len(stayed) == 1 and all(ranks[seat] > worst for seat in seats - stayed):
        idle |= stayed
    assert match.stored_result
    given_a_score = {each.seat for each in match.stored_result.standings if corrections(each.breakdown)}
    return {seat for seat in idle - absent - given_a_score if not _has_played(match, seat)}


def _has_played(match: MatchState, seat: int) -> bool:
    occupant = match.seats[seat]
    if occupant and occupant.bot:
        return any(entry.seat == seat for entry in match.entries)
    return match.has_moved(seat)


def _unexcused(ranks: list[int], absent: set[int], resigned: set[int], marked: set[int]) -> set[int]:
    """A referee who places a no-show level with one who played, or ahead, has excused them.

    Where nobody played to the end, the measure is those who came nearest to it.
    """
    seats = set(range(len(ranks)))
    measure = seats - absent - resigned or seats - absent or seats - marked or seats
    worst = max(ranks[seat] for seat in measure)
    return {seat for seat in absent if ranks[seat] > worst}


def _contradict(ranks: list[int], scores: list[int], gone: set[int]) -> bool:
    """Whether the places are other than by score, with those who are gone behind the rest in any order."""
    merits = [(0, 0) if seat in gone else (1, score) for seat, score in enumerate(scores)]
    pairs = (pair for pair in permutations(range(len(ranks)), 2) if not gone.issuperset(pair))
    return any((ranks[one] < ranks[other]) != (merits[one] > merits[other]) for one, other in pairs)
