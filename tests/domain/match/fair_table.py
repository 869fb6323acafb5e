"""A match with a fair deal, played through the domain alone."""

import random

from domain.canonical import digest
from domain.match import fair_deal, seating
from domain.match.creation import new_match
from tests.domain.match.table import REFEREE, TOKYO, Table

REVEAL_SECONDS = 120


def entropy_of(seat):
    return f"the entropy of seat {seat}"


def hash_of(seat):
    return digest(entropy_of(seat).encode())


class FairTable(Table):
    """Its first `taken` seats are taken, all of them by default. Nobody has revealed. Keywords are the terms."""

    def __init__(self, game=TOKYO, seats=3, taken=None, **terms):
        self.random, self.now = random.Random(0), 1_700_000_000_000
        terms = {"creator": "p0", "referees": (REFEREE,), "fair_deal": True, "reveal_seconds": REVEAL_SECONDS} | terms
        self.match = new_match(game, id="match", seats=seats, seed="5e" * 32, **terms)
        self.do("p0", seating.create)
        for seat in range(seats if taken is None else taken):
            self.join(seat)

    def join(self, seat):
        self.do(f"p{seat}", seating.join, f"p{seat}", "", None, hash_of(seat))

    def reveal(self, *seats):
        for seat in seats:
            self.do(f"p{seat}", fair_deal.reveal, entropy_of(seat))
