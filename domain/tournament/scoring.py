"""What each seat of a round earned: by its place at the table, or against the same seat at other tables."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import fsum

import msgspec
from msgspec.structs import replace

from domain.tournament.state import Round
from domain.tournament.terms import Format, TournamentTerms
from domain.tournament.turnout import game_among, turnout, winner_without_play


class Earned(msgspec.Struct, frozen=True, gc=False):
    points: float
    place: int
    """At the table, among those who came."""
    score: int
    share: float | None
    """The score over the mean of those that it is compared with. None if the round counts in no tie-break."""
    walkover: bool = False
    rescored: bool = False
    """A leaver at the table was left out."""


def earnings(terms: TournamentTerms, round: Round, leavers: frozenset[str] = frozenset()) -> dict[str, Earned]:
    """For those who came to a table that is over. A duplicate round tells nothing until every table is.

    The games of `leavers` count for nobody else.
    """
    if terms.duplicate and round.playing and not round.aborted:
        return {}
    earned: dict[str, Earned] = {}
    for index in round.outcomes:
        at_table = _at_table(terms, round, index)
        if leavers and not leavers.isdisjoint(round.seating.tables[index]):
            at_table = _without_leavers(terms, round.seating.tables[index], at_table, leavers)
        earned |= at_table
    if terms.duplicate:
        earned |= _across_tables(terms, round, earned)
    if round.final and terms.format is Format.SWISS:
        return {player: replace(each, points=0.0) for player, each in earned.items()}
    return earned


def _at_table(terms: TournamentTerms, round: Round, index: int) -> dict[str, Earned]:
    table, outcome, found = round.seating.tables[index], round.outcomes[index], turnout(terms, round, index)
    ranks = {seat: outcome.ranks[seat] for seat in found.came}
    points = _points(terms, len(table), ranks, found.walkover)
    shares = dict(zip(found.played, _shares([outcome.scores[seat] for seat in found.played]), strict=True))
    earned = {}
    for seat, rank in ranks.items():
        place = 1 + sum([other < rank for other in ranks.values()])
        earned[table[seat]] = Earned(
            points[seat], place, outcome.scores[seat], shares.get(seat), seat == found.walkover
        )
    return earned


def _without_leavers(
    terms: TournamentTerms, table: Sequence[str], earned: dict[str, Earned], leavers: frozenset[str]
) -> dict[str, Earned]:
    """The others get what the smaller table would have given them. Where that leaves no game, it is a walkover.

    A leaver keeps the points, and the game counts in none of their tie-breaks.
    """
    staying = [seat for seat, player in enumerate(table) if player not in leavers]
    others = {seat: earned[table[seat]] for seat in staying if table[seat] in earned}
    ranks = {seat: each.place for seat, each in others.items()}
    played = game_among([seat for seat, each in others.items() if each.share is not None])
    points = _points(terms, len(staying), ranks, winner_without_play(ranks, played))
    shares = dict(zip(played, _shares([others[seat].score for seat in played]), strict=True))
    rescored = {player: replace(each, share=None) for player, each in earned.items()}
    for seat, each in others.items():
        rescored[table[seat]] = replace(each, points=points[seat], share=shares.get(seat), rescored=not each.walkover)
    return rescored


def _points(terms: TournamentTerms, size: int, ranks: Mapping[int, int], walkover: int | None) -> dict[int, float]:
    """By seat. A bye may be worth less than a lower place, so nobody earns more than the winner of a walkover."""
    prizes = terms.points[size] if size > 1 else (terms.bye_points,)
    points = dict(zip(ranks, _split(list(ranks.values()), prizes), strict=True))
    if walkover is None:
        return points
    return {seat: terms.bye_points if seat == walkover else min(won, terms.bye_points) for seat, won in points.items()}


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
            if player in at_table and at_table[player].share is not None and seat not in outcome.resigned:
                groups[len(table), seat].append(player)
    for (size, _), players in groups.items():
        if len(players) > 1:
            scores = [at_table[player].score for player in players]
            points = _split([-score for score in scores], _stretched(terms.points[size], len(players)))
            for player, won, share in zip(players, points, _shares(scores), strict=True):
                earned[player] = replace(at_table[player], points=won, share=share)
    return earned


def _stretched(prizes: Sequence[float], places: int) -> list[float]:
    """The same scale over more or fewer places, in straight lines between its steps."""
    stretched = []
    for place in range(places):
        step, part = divmod(place * (len(prizes) - 1), places - 1)
        fall = prizes[step] - prizes[step + 1] if part else 0
        stretched.append(prizes[step] - fall * part / (places - 1))
    return stretched
