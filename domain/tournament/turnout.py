"""Who really played at each table of a round, and who won without play."""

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
    """A walkover is a sole first place for a seat that is idle, or that no other seat played against."""
    outcome = round.outcomes[table]
    came = tuple([seat for seat, player in enumerate(round.seating.tables[table]) if player not in round.absent])
    if terms.policy < 2 or not came:
        return Turnout(came, came)
    played = tuple([seat for seat in came if seat not in outcome.idle])
    if len(played) < 2:
        played = ()
    best = min([outcome.ranks[seat] for seat in came])
    winner, *level = [seat for seat in came if outcome.ranks[seat] == best]
    return Turnout(came, played, None if level or winner in played else winner)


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
