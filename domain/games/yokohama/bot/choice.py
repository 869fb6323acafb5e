"""Scores each listed move, and plays the best."""

from collections.abc import Sequence
from random import Random

from domain.game import LegalMove
from domain.games.yokohama.bot import plan
from domain.games.yokohama.bot.worth import Worth
from domain.games.yokohama.moves import YokohamaMove, details
from domain.games.yokohama.shapes import YokohamaView
from domain.games.yokohama.terms import Kind, Piece, Step

_AT_ONCE = 100.0
_NEVER = -100.0
_ARRIVALS = (Kind.ENTER, Kind.MOVE, Kind.JUMP)


class _Judge:
    def __init__(self, view: YokohamaView, seat: int) -> None:
        self.view, self.worth = view, Worth(view, seat)
        self.tiles = {tile.key: tile for tile in view.tiles}
        assert view.turn
        self.turn = view.turn
        self.plans = plan.placements(self.worth) if self.turn.step in (Step.START, Step.PLACE) else {}

    def score(self, move: YokohamaMove) -> float:
        worth, trade = self.worth, self.worth.trade(move.gain, move.cost)
        if move.tile and move.at_power:
            value = worth.activation(self.tiles[move.tile], move.at_power) + worth.trade((), move.cost)
            if move.kind is Kind.SEND_AGENT:
                return _AT_ONCE / 2 + value if value > (1 if worth.final_turn else 5) else _NEVER
            return value
        match move.kind:
            case Kind.FULFIL | Kind.CLAIM | Kind.TAKE_TOKEN | Kind.BUILD | Kind.OCCUPY:
                return _AT_ONCE + trade
            case Kind.PLACE:
                return self.plans.get(move.tile or "", -2) + trade
            case Kind.DROP | Kind.STATION:
                return plan.prospect(worth, self.tiles[move.tile or ""])
            case Kind.KEEP | Kind.TAKE_ORDER | Kind.TAKE_TECHNOLOGY:
                return self._card(move.card) + trade
            case Kind.FETCH | Kind.USE:
                return self._piece(move.piece) + trade if move.kind is Kind.FETCH else self._use(move, trade)
            case Kind.DONATE:
                return self._donation(trade)
            case Kind.LIFT | Kind.TAKE_BACK:
                return 1 if move.tile is None else -1
            case Kind.RECALL:
                return -1 if worth.me.hand.assistants else 1.5
        return trade

    def _card(self, card: str | None) -> float:
        slots = [slot for board in self.view.boards for slot in board.slots]
        secrets = self.worth.me.secrets
        for order in (*(secrets.dealt if secrets else ()), *(slot.order for slot in slots)):
            if order and order.key == card:
                return max(self.worth.order(order), 0.1)
        return next(self.worth.technology(each) for slot in slots if (each := slot.technology) and each.key == card)

    def _piece(self, piece: Piece | None) -> float:
        hand = self.worth.me.hand
        if piece is Piece.ASSISTANT:
            return 2 if self.worth.short_of_assistants else 0.1
        if self.worth.final_turn:
            return 0
        return 4.5 - 2 * hand.shops if piece is Piece.SHOP else 7.5 - 6 * hand.trading_houses

    def _use(self, move: YokohamaMove, trade: float) -> float:
        return _AT_ONCE if self._piece(move.piece) * bool(move.piece) + trade > 0.3 else _NEVER

    def _donation(self, trade: float) -> float:
        """Cheap donations come before taking a space, while a better one is empty. Dear ones only open the first."""
        faith = self.turn.left
        empty = [space.needs for space in self.view.church if space.owner is None and not space.dummy]
        if faith + 1 in empty and trade > -1:
            return 2 * _AT_ONCE + trade
        return 3 + trade


def strong_move(view: YokohamaView, seat: int, moves: Sequence[LegalMove], random: Random) -> str:
    judge = _Judge(view, seat)
    best = max(moves, key=lambda move: judge.score(details(move)) + random.random() * 0.05)
    chosen = details(best)
    # Before the President goes, spare assistants prepare later turns.
    if chosen.kind in _ARRIVALS and plan.has_spare(judge.worth):
        spare = {
            move.notation: plan.prospect(judge.worth, judge.tiles[each.tile])
            for move in moves
            if (each := details(move)).kind is Kind.PLACE and each.tile and each.tile != chosen.tile and not each.cost
        }
        if spare:
            return max(spare, key=spare.__getitem__)
    return best.notation
