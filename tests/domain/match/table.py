"""A match played through the domain alone, on a clock that the test moves."""

import json
import random
from hashlib import sha256

import msgspec
import pytest

from api.games import load_games
from domain.canonical import canonical, digest, encode
from domain.chance import commitment
from domain.match import moves, seating, undo
from domain.match.draft import Draft
from domain.match.fold import blank
from domain.match.record import RecordedEvent, record_of
from domain.match.terms import Secret, Terms
from domain.refusal import Refusal

GAMES = load_games()
TOKYO, LONDON, YOKOHAMA = GAMES["next-station-tokyo"], GAMES["next-station-london"], GAMES["yokohama"]
REFEREE = "referee"

each_game = pytest.mark.parametrize("game", [TOKYO, YOKOHAMA], ids=lambda game: game.id)


class Table:
    """Seat N is held by the player `pN`. Keywords are the match's terms."""

    def __init__(self, game, seats=2, seed=0, options=None, deal=None, **terms):
        self.random, self.now = random.Random(seed), 1_700_000_000_000
        chosen = seating.read_options(game, options or ({"maxRounds": 3} if "yokohama" in game.id else {}))
        components, secret = canonical(game.components(chosen)), sha256(str(seed).encode()).hexdigest()
        fixed = (game.id, game.rules_version, seats, seating.spelt_out(chosen), digest(components), commitment(secret))
        terms = Terms("match", *fixed, scripted=bool(deal), **{"takebacks": True, "referees": (REFEREE,)} | terms)
        self.match = blank(game, terms, Secret(secret), components)
        self.match.secret = Secret(secret, deal, seating.script_of(game, self.match.initial, deal))
        self.do("p0", seating.create)
        for seat in range(seats):
            self.do(f"p{seat}", seating.join, f"p{seat}", f"entropy {seat}")

    def do(self, actor, command, *arguments):
        draft = Draft(self.match, actor, self.now, lambda: self.random.randbytes(16).hex())
        command(draft, *arguments)
        self.match = draft.match

    def wait(self, seconds):
        self.now += seconds * 1000

    @property
    def turn(self):
        return self.match.waiting_for[0]

    def legal(self, seat):
        return [move.notation for move in self.match.game.legal_moves(self.match.play, seat)]

    def play(self, seat=None, move=None):
        seat = self.random.choice(self.match.waiting_for) if seat is None else seat
        self.do(f"p{seat}", moves.play, seat, move or self.random.choice(self.legal(seat)))

    def play_on(self, count=100_000):
        while count and self.match.waiting_for:
            self.play()
            count -= 1
        return self

    def play_turn(self):
        """The first waiting seat's quickest way to the end of its turn."""
        seat = self.turn
        while seat in self.match.waiting_for:
            self.play(seat, self.match.game.default_move(self.match.play, seat))

    def undo(self, seat):
        self.do(f"p{seat}", undo.undo)

    def resign(self, seat):
        self.do(f"p{seat}", moves.resign, seat)

    def record(self):
        """As the JSON that a server exports."""
        events = [
            RecordedEvent(e.version, e.event.topic, e.at, e.actor, e.step, e.seat, e.move, e.event, e.salt, e.hash)
            for e in self.match.entries
        ]
        return json.loads(encode(record_of(self.match, events, {})))

    def view(self, viewer):
        return msgspec.to_builtins(self.match.game.view(self.match.play, viewer))


def refused(call, *arguments):
    with pytest.raises(Refusal) as caught:
        call(*arguments)
    return f"{caught.value.code}: {caught.value.reason}"
