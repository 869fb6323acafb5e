"""Games whose code is at fault, for `--games`."""

import time

from domain.game import Result
from tests.services.authoring.sticks import Sticks


def names(*games):
    return ",".join(f"{__name__}:{game.__name__}" for game in games)


def _hang():
    while True:
        time.sleep(0.01)


class OmitsASeat(Sticks):
    id = "omits-a-seat"

    def result(self, state):
        whole = super().result(state)
        return whole and Result(whole.standings[:1])


class BotHangs(Sticks):
    id = "bot-hangs"

    @staticmethod
    def strong_move(view, seat, moves, random):
        _hang()


class RulesHang(Sticks):
    id = "rules-hang"

    def decide(self, state, seat, move, chance):
        try:
            _hang()
        except Exception:
            _hang()


class EventViewHangs(Sticks):
    id = "event-view-hangs"

    def view_event(self, event, *viewer):
        _hang()


class SeatOneHasNoMoves(Sticks):
    id = "seat-one-has-no-moves"

    def legal_moves(self, state, seat):
        return {0: super().legal_moves(state, seat)}[seat]
