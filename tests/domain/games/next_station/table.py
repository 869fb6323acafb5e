"""A match played through the Game protocol alone, and small builders for positions."""

import json
from importlib.resources import files
from random import Random

import msgspec
import pytest

from domain.chance import Chance
from domain.game import SPECTATOR, Viewer
from domain.games.next_station import next_station_games
from domain.refusal import Code, Refusal

GAMES = dict(zip(("tokyo", "london"), next_station_games(), strict=True))


def sheet_json(city):
    return json.loads(files("domain.games.next_station").joinpath(f"{city}.json").read_bytes())


class Table:
    def __init__(self, city, seats=1, deal=None, seed=0, game=None, **options):
        self.game = game = game or GAMES[city]
        options = msgspec.convert(options, game.options_type)
        self.start = self.state = game.initial(seats, options, game.components(options))
        script = game.script(self.state, msgspec.convert(deal or {}, game.deal_type))
        self.chance = Chance(f"{seed:064x}", script=script)
        self.log = []
        self.apply(game.setup(self.state, self.chance))

    def apply(self, events):
        for event in events:
            self.state = self.game.evolve(self.state, event)
        self.log += events
        return events

    def answer(self, seat, move):
        return self.apply(self.game.decide(self.state, seat, move, self.chance))

    def play(self, *moves):
        """Each move goes to the first seat that has yet to answer."""
        for move in moves:
            self.answer(self.to_act[0], move)
        return self

    def pass_round(self):
        current = self.view().round
        while self.to_act and self.view().round == current:
            self.play("pass")
        return self

    def pass_game(self):
        while self.to_act:
            self.play("pass")
        return self

    def resign(self, seat):
        return self.apply(self.game.resign(self.state, seat, self.chance))

    def moves(self, seat=0):
        return [move.notation for move in self.game.legal_moves(self.state, seat)]

    def broken_rule(self, move, seat=0):
        with pytest.raises(Refusal) as refused:
            self.game.decide(self.state, seat, move, self.chance)
        assert refused.value.code is Code.ILLEGAL_MOVE
        return refused.value.rule

    def view(self, seat=None):
        return self.game.view(self.state, SPECTATOR if seat is None else Viewer(seat))

    def points(self, seat=0):
        return {line.name: line.points for line in self.view().seats[seat].breakdown}

    @property
    def to_act(self):
        return self.game.to_act(self.state)

    @property
    def line(self):
        return self.view().seats[0].lines[-1]

    @property
    def result(self):
        return self.game.result(self.state)


def solo(city, pencil, *cards, power=None, special=None, then=()):
    """One player with this pencil and these cards on top. `then` is the second round's pencil and cards."""
    deal = {"pencils": [pencil, *then[:1]], "rounds": [cards, then[1:]]}
    if power:
        return Table(city, deal={**deal, "powers": {pencil: power}}, powers="PENCILS")
    if special:
        stations = [{"symbol": special[0], "power": special[1]}]
        return Table(city, deal={**deal, "specialStations": stations}, powers="SPECIAL_STATIONS")
    return Table(city, deal=deal)


def green(*cards, **more):
    """London, from D3."""
    return solo("london", "green", *cards, **more)


def purple(*cards, **more):
    """Tokyo, from B3."""
    return solo("tokyo", "purple", *cards, **more)


def played(city, seats, seed, leavers=(), **options):
    """A whole game. The strong bot plays alone, and several seats play at random. Each leaver resigns in its time."""
    table, random = Table(city, seats, seed=seed, **options), Random(seed)
    leaving = dict(zip(sorted(random.sample(range(20), len(leavers))), leavers, strict=True))
    number = 0
    while table.to_act:
        seat = random.choice(table.to_act)
        if number in leaving:
            table.resign(leaving[number])
        elif seats == 1:
            table.answer(0, table.game.strong_move(table.view(0), 0, table.game.legal_moves(table.state, 0), random))
        else:
            table.answer(seat, random.choice(table.moves(seat)))
        number += 1
    return table


def payloads(game, log, viewer):
    """The payload of each event as this viewer gets it, or None where that is secret."""
    earlier = []
    for event in log:
        data = game.view_event(event, viewer).data
        yield None if data is None else game.payload(data, reversed(earlier))
        earlier += [] if data is None else [data]
