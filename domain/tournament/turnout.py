"""Who really played at each table of a round, and who won without play."""

from collections.abc import Mapping, Sequence

import msgspec

from domain.tournament.seating import Seating
from domain.tournament.state import Round
from domain.tournament.terms import TournamentTerms


class Turnout(msgspec.Struct, frozen=True, gc=False):
    """A table that is over. All three are seats, in rising order."""

    came: tuple[int, ...]
    """Those that are not absent. Each has a place."""
    played: tuple[int, ...]
    """Those that played a game against each other. Only they have met, and have scores to compare."""
    walkover: int | None = None
    """The one that won without play."""


def turnout(terms: TournamentTerms, round: Round, table: int) -> Turnout:
    """Under the first policy, all who came have played."""
    outcome = round.outcomes[table]
    came = tuple([seat for seat, player in enumerate(round.seating.tables[table]) if player not in round.absent])
    if terms.policy < 2 or (len(came) > 1 and not outcome.idle):
        return Turnout(came, came)
    played = game_among([seat for seat in came if seat not in outcome.idle])
    return Turnout(came, played, winner_without_play({seat: outcome.ranks[seat] for seat in came}, played))


def game_among(seats: Sequence[int]) -> tuple[int, ...]:
    """It takes two to play a game."""
    return tuple(seats) if len(seats) > 1 else ()


def winner_without_play(ranks: Mapping[int, int], played: Sequence[int]) -> int | None:
    """The seat that is alone in first place, unless it has played."""
    best = min(ranks.values(), default=None)
    winners = [seat for seat, rank in ranks.items() if rank == best]
    return winners[0] if len(winners) == 1 and winners[0] not in played else None


def as_played(terms: TournamentTerms, round: Round) -> Seating:
    """The seating without those who did not play, and with each walkover among the byes."""
    tables, byes = [], list(round.seating.byes)
    for table, players in enumerate(round.seating.tables):
        if table not in round.outcomes:
            tables.append(players)
            continue
        found = turnout(terms, round, table)
        if found.played:
            tables.append(tuple([players[seat] for seat in found.played]))
        if found.walkover is not None:
            byes.append(players[found.walkover])
    return Seating(tuple(tables), tuple(byes))
