"""Plays tournaments in the domain alone, with results made up on the spot."""

from collections import Counter
from itertools import combinations
from random import Random

from domain.tournament import entries, events, rounds
from domain.tournament.fold import fold
from domain.tournament.seating import seat
from domain.tournament.standings import standings
from domain.tournament.terms import USUAL_POINTS, Format, TournamentTerms

HOST = "host"


def meetings(seatings):
    return Counter(frozenset(pair) for each in seatings for table in each.tables for pair in combinations(table, 2))


def repeats(seatings):
    return sum(times - 1 for times in meetings(seatings).values())


class Club:
    def __init__(
        self, players, format=Format.SWISS, table_size=4, id="club", start=True, organiser=HOST, seed=None, **terms
    ):
        usual = {"points": USUAL_POINTS, "bye_points": 5.0, "max_players": 10_000}
        self.log, self.state, self.random = [], None, Random(id)
        terms = TournamentTerms(id, "Club night", organiser, "game", format, table_size, {}, **(usual | terms))
        self.add([events.TournamentCreated(terms, 0, seed)])
        self.add([events.PlayerEntered(f"p{number}") for number in range(1, players + 1)])
        if start:
            self.do(rounds.start, HOST)

    def add(self, happened):
        self.log += happened
        self.state = fold(self.state, happened)

    def do(self, command, *arguments):
        self.add(command(self.state, *arguments))

    def withdraw(self, player):
        self.do(entries.withdraw, player, player)

    def propose(self):
        field = rounds.next_field(self.state)
        self.do(rounds.propose, field, field and seat(field))

    def open_round(self, *tables):
        """The next round, seated as the tournament would or at these tables."""
        number = len(self.state.rounds) + 1
        if tables:
            seating = events.Seating(tuple(tuple(table.split()) for table in tables))
            self.add([events.RoundSeated(number, seating), events.RoundStarted(number)])
        elif not self.state.proposal:
            self.propose()
        if self.state.proposal:
            self.do(rounds.start_round, HOST, number)
        if self.state.current:
            self.do(rounds.open_tables, number)
        return self.state.current

    def score(self, table, *scores, number=None, absent=(), **outcome):
        ranks = tuple(1 + sum(other > score for other in scores) for score in scores)
        result = events.Outcome(len(self.log), outcome.pop("ranks", ranks), scores, **outcome)
        self.add([events.TableCounted(number or len(self.state.rounds), table, result, absent)])

    def finish_round(self, score=None):
        current = self.state.current
        for table in current.playing:
            players = current.seating.tables[table]
            self.score(table, *map(score or (lambda _: self.random.randrange(60, 140)), players))
        self.do(rounds.end_round, current.number)

    def play(self, score=None):
        while self.open_round():
            self.finish_round(score)
        return self

    @property
    def seatings(self):
        return [each.seating for each in self.state.rounds]

    @property
    def lines(self):
        return {line.player: line for line in standings(self.state)}

    @property
    def points(self):
        return {player: line.points for player, line in self.lines.items()}

    def history(self, player):
        return [(each.attendance.value, each.points) for each in self.lines[player].records]


def by_seed(player):
    return 1000 - int(player[1:])
