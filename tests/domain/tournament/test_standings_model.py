"""The standings against a slow model of docs/standings.md, which shares no code with them and uses fractions."""

from collections import defaultdict
from fractions import Fraction
from functools import partial
from itertools import pairwise
from statistics import mean

import pytest

from domain.policy import POLICY
from domain.tournament.terms import Format
from tests.domain.tournament.club import Club
from tests.domain.tournament.mishaps import play_with_mishaps


class Table:
    """A table that is over, as it would be without the players in `left_out`."""

    def __init__(self, terms, round, index, left_out=()):
        players, outcome = round.seating.tables[index], round.outcomes[index]
        self.terms, self.size = terms, len(set(players) - set(left_out))
        self.ranks, self.scores = (dict(zip(players, each, strict=True)) for each in (outcome.ranks, outcome.scores))
        self.came = [each for each in players if each not in round.absent and each not in left_out]
        self.played = [each for each in self.came if players.index(each) not in outcome.idle]
        if len(self.played) == 1:
            self.played = []
        unbeaten = [one for one in self.came if all(self.ranks[one] <= self.ranks[each] for each in self.came)]
        self.walkover = unbeaten if len(unbeaten) == 1 and unbeaten[0] not in self.played else []

    def points(self, player):
        bye = Fraction(self.terms.bye_points)
        if player in self.walkover:
            return bye
        won = prize(-self.ranks[player], [-self.ranks[each] for each in self.came], self.terms.points[self.size])
        return min(won, bye) if self.walkover else won


def prize(own, everyone, scale):
    ordered = sorted(everyone, reverse=True)
    return mean(Fraction(scale[place]) for place, each in enumerate(ordered) if each == own)


def share(own, everyone):
    average = mean(Fraction(max(0, each)) for each in everyone)
    return max(0, own) / average if average else Fraction(1)


def stretched(scale, places):
    spots = [Fraction(place * (len(scale) - 1), places - 1) for place in range(places)]
    return [sum(Fraction(won) * max(0, 1 - abs(spot - step)) for step, won in enumerate(scale)) for spot in spots]


def is_leaver(state, player):
    """It takes a field that has had no newcomer."""
    played = missed = 0
    for number in range(1, state.planned_rounds + 1):
        count = len(state.entrants)
        rests = state.terms.table_size == 2 and count % 2 and player == f"p{(number - 1) % count + 1}"
        round = state.rounds[number - 1] if number <= len(state.rounds) else None
        index = round.table_of(player) if round else None
        if index is not None:
            table = Table(state.terms, round, index) if index in round.outcomes else None
            played += table is None or player in table.played
            missed += table is not None and player not in table.played + table.walkover
        elif not rests and not (round and player in round.seating.byes):
            will_play = round is None and state.is_active(player)
            played, missed = played + will_play, missed + (not will_play)
    return missed > played


def model(state):
    """Each player's points, score share and opponent strength."""
    terms = state.terms
    leavers = [each for each in state.entrants if terms.format is Format.ROUND_ROBIN and is_leaver(state, each)]
    points, form, shares, opponents = (defaultdict(list) for _ in range(4))
    for round in state.rounds:
        won, took_part = dict.fromkeys(round.seating.byes, Fraction(terms.bye_points)), list(round.seating.byes)
        compared, same_seat = {}, defaultdict(dict)
        for index, outcome in () if terms.duplicate and round.playing else round.outcomes.items():
            players = round.seating.tables[index]
            whole, table = Table(terms, round, index), Table(terms, round, index, leavers)
            won |= {each: (whole if each in leavers else table).points(each) for each in whole.came}
            took_part += whole.played + whole.walkover
            for player in table.played:
                compared[player] = share(table.scores[player], [table.scores[each] for each in table.played])
                opponents[player] += [each for each in table.played if each != player]
                if players.index(player) not in outcome.resigned and len(players) - len(outcome.resigned) > 1:
                    same_seat[len(players), players.index(player)][player] = table.scores[player]
        for (size, _), scores in same_seat.items():
            for player, score in scores.items() if terms.duplicate and len(scores) > 1 else ():
                won[player] = prize(score, scores.values(), stretched(terms.points[size], len(scores)))
                compared[player] = share(score, scores.values())
        for player in won:
            points[player].append(won[player])
            form[player] += [won[player]] if player in took_part else []
            shares[player] += [compared[player]] if player in compared else []
    return {
        player: (
            sum(points[player]),
            mean(shares[player] or [0]),
            mean([mean(form[each]) for each in opponents[player]] or [0]),
        )
        for player in state.entrants
    }, leavers


def check(club):
    expected, leavers = model(club.state)
    lines = club.lines
    for player, line in lines.items():
        merits = (line.points, line.score_share, line.opponent_strength)
        assert merits == pytest.approx(tuple(map(float, expected[player])), abs=1e-6), player
        assert line.annulled == (player in leavers), player
    for one, other in pairwise(line for line in lines.values() if line.status != "DISQUALIFIED"):
        assert expected[one.player] >= expected[other.player]
        assert (one.rank == other.rank) == (expected[one.player] == expected[other.player])


@pytest.mark.parametrize("duplicate", [False, True])
@pytest.mark.parametrize(
    ("format", "count", "size"),
    [
        *((Format.SWISS, count, size) for count, size in ((11, 2), (20, 3), (30, 4))),
        *((Format.ROUND_ROBIN, count, size) for count, size in ((6, 2), (7, 2), (9, 3), (16, 4))),
    ],
)
def test_the_standings_agree_with_the_model_throughout(format, count, size, duplicate):
    for seed, bye in enumerate((5.0, 3.0, 0.5)):
        rounds = 3 if format is Format.SWISS else None
        terms = {"rounds": rounds, "duplicate": duplicate, "bye_points": bye, "policy": POLICY}
        club = Club(count, format, size, id=f"model{seed}", **terms)
        check(play_with_mishaps(club, watch=partial(check, club)))
