"""What each seat of a round earned: by its place at the table, or against the same seat at other tables."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import fsum

import msgspec

from domain.tournament.state import Round
from domain.tournament.terms import Format, TournamentTerms


class Earned(msgspec.Struct, frozen=True, gc=False):
    points: float
    place: int
    """At the table, among those who came."""
    score: int
    share: float
    """The score over the mean of those that it is compared with."""


def earnings(terms: TournamentTerms, round: Round) -> dict[str, Earned]:
    """For those who came to a table that is over. A duplicate round tells nothing until every table is."""
    if terms.duplicate and round.playing and not round.aborted:
        return {}
    earned: dict[str, Earned] = {}
    for index, outcome in round.outcomes.items():
        table = round.seating.tables[index]
        seats = [seat for seat, player in enumerate(table) if player not in round.absent]
        ranks, scores = [outcome.ranks[seat] for seat in seats], [outcome.scores[seat] for seat in seats]
        points = _split(ranks, terms.points[len(table)])
        for seat, rank, score, won, share in zip(seats, ranks, scores, points, _shares(scores), strict=True):
            earned[table[seat]] = Earned(won, 1 + sum([other < rank for other in ranks]), score, share)
    if terms.duplicate:
        earned |= _across_tables(terms, round, earned)
    if round.final and terms.format is Format.SWISS:
        return {player: msgspec.structs.replace(each, points=0.0) for player, each in earned.items()}
    return earned


def _split(ranks: Sequence[int], prizes: Sequence[float]) -> list[float]:
    """The lowest rank takes the first prize. Equal ranks split the prizes that they cover."""
    won, taken = {}, 0
    for rank, sharing in sorted(Counter(ranks).items()):
        won[rank] = fsum(prizes[taken : taken + sharing]) / sharing
        taken += sharing
    return [won[rank] for rank in ranks]


def _shares(scores: Sequence[int]) -> list[float]:
    counted = [max(0, score) for score in scores]
    total = sum(counted)
    return [score * len(counted) / total if total else 1.0 for score in counted]


def _across_tables(terms: TournamentTerms, round: Round, at_table: dict[str, Earned]) -> dict[str, Earned]:
    """A seat with nothing to compare keeps its place's points. So does a table not played out, or overruled."""
    groups: dict[tuple[int, int], list[str]] = defaultdict(list)
    earned = {}
    for index, outcome in round.outcomes.items():
        table = round.seating.tables[index]
        if outcome.aborted or outcome.by_ruling or len(table) - len(outcome.resigned) < 2:
            continue
        for seat, player in enumerate(table):
            if player in at_table and seat not in outcome.resigned:
                groups[len(table), seat].append(player)
    for (size, _), players in groups.items():
        if len(players) > 1:
            scores = [at_table[player].score for player in players]
            points = _split([-score for score in scores], _stretched(terms.points[size], len(players)))
            for player, score, won, share in zip(players, scores, points, _shares(scores), strict=True):
                earned[player] = Earned(won, at_table[player].place, score, share)
    return earned


def _stretched(prizes: Sequence[float], places: int) -> list[float]:
    """The same scale over more or fewer places, in straight lines between its steps."""
    stretched = []
    for place in range(places):
        step, part = divmod(place * (len(prizes) - 1), places - 1)
        fall = prizes[step] - prizes[step + 1] if part else 0
        stretched.append(prizes[step] - fall * part / (places - 1))
    return stretched
