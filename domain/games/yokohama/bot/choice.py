"""Scores each listed move by the points that it gains, and plays the best."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from random import Random

from domain.game import LegalMove
from domain.games.yokohama.bot import weights
from domain.games.yokohama.bot.assets import Assets
from domain.games.yokohama.bot.city import City
from domain.games.yokohama.bot.outcomes import FULL_POWER, Outcomes, fetch, take_order
from domain.games.yokohama.bot.plan import Planner
from domain.games.yokohama.bot.worth import Worth
from domain.games.yokohama.moves import YokohamaMove, bundle, details
from domain.games.yokohama.shapes import YokohamaView
from domain.games.yokohama.terms import Kind, Step

_URGENT = 100.0
_BONUS_ACTIONS = (Kind.FULFIL, Kind.USE, Kind.SEND_AGENT)


class _Judge:
    def __init__(self, view: YokohamaView, seat: int) -> None:
        assert view.turn
        self.view, self.turn = view, view.turn
        self.worth = Worth(view, seat)
        self.outcomes = Outcomes(self.worth)
        self.city = City(self.outcomes)

    @cached_property
    def planner(self) -> Planner:
        return Planner(self.city, self.outcomes.owned)

    @cached_property
    def placements(self) -> dict[str, float]:
        return self.planner.placements()

    def score(self, move: YokohamaMove) -> float:
        """What the move gains over declining, which scores 0."""
        city, tile = self.city, move.tile or ""
        match move.kind:
            case Kind.PLACE:
                return self.placements.get(tile, -inf)
            case Kind.ENTER | Kind.MOVE | Kind.JUMP:
                return self.planner.judge((), tile, bundle(move.cost).get("yen", 0))
            case Kind.SEND_AGENT:
                # An agent waits for the turn's placements, unless they need the assistants that it brings back.
                if self.turn.step is Step.START and city.hand >= weights.FULL_HAND:
                    return -inf
                return city.errand(tile, city.staff[tile]) + city.in_hand(city.staff[tile])
            case Kind.RECALL:
                return weights.RECALL
            case Kind.TAKE_BACK:
                # The assistant that is missed least comes back, until the hand is more than full.
                return _URGENT + city.shift(tile, -1) if tile and city.hand <= weights.FULL_HAND else -inf
            case Kind.LIFT:
                return self._lift(move.tile) + max(self._drop(each) for each in city.tiles if each != tile)
            case Kind.DROP:
                return self._drop(tile)
            case Kind.LEAVE:
                staff = city.staff[tile]
                return city.promise(tile, 1) - city.promise(tile, 0) + city.in_hand(staff - 1) - city.in_hand(staff)
            case Kind.STATION:
                return city.activation(tile, FULL_POWER, 0) + city.staff[tile]
        return self._gain(self.outcomes.choose(self._after(move)))

    def _gain(self, assets: Assets) -> float:
        return self.worth.of(assets) - self.worth.of(self.worth.now)

    def _lift(self, tile: str | None) -> float:
        """The assistants on the tile being activated are as good as in hand."""
        if tile and tile != self.turn.tile:
            return self.city.shift(tile, -1)
        returning = self.city.staff.get(self.turn.tile or "", 0)
        return self.city.in_hand(returning - 1) - self.city.in_hand(returning)

    def _drop(self, tile: str) -> float:
        return 0 if tile == self.turn.tile else self.city.shift(tile, 1)

    def _after(self, move: YokohamaMove) -> Assets:
        """The assets after the move and the rest of its step."""
        outcomes, turn, card = self.outcomes, self.turn, move.card or ""
        assets = self.worth.now.trade(move.gain, move.cost)
        match move.kind:
            case Kind.KEEP | Kind.TAKE_ORDER:
                assets = take_order(assets, card)
                return outcomes.second_order(assets, move.tile, turn.left) if move.tile and not turn.chosen else assets
            case Kind.FULFIL:
                return outcomes.fulfil(assets, card)
            case Kind.TAKE_TECHNOLOGY:
                cards = (slot.technology for board in self.view.boards for slot in board.slots)
                return outcomes.learn(assets, next(each for each in cards if each and each.key == card))
            case Kind.EXCHANGE:
                return outcomes.chinatown.exchange(assets, turn.left - 1)
            case Kind.DONATE:
                options = outcomes.church_spaces(assets, turn.left + 1, (*turn.chosen, *bundle(move.cost)))
                return max(options, key=self.worth.of)
            case Kind.OCCUPY:
                spaces = (*self.view.church, *self.view.customs)
                return outcomes.occupy(assets, next(space for space in spaces if space.key == move.space))
            case Kind.BUILD if move.tile and move.piece:
                return outcomes.build(assets, self.city.tiles[move.tile], move.piece)
            case Kind.FETCH if move.piece:
                return fetch(assets, move.piece).add(warehouse_takes=turn.left - 1)
            case Kind.USE if move.piece:
                return fetch(assets, move.piece)
            case Kind.PICK:
                return assets.add(any_goods=turn.left - 1)
        return assets


def strong_move(view: YokohamaView, seat: int, moves: Sequence[LegalMove], random: Random) -> str:
    """The notation of the best listed move. The same view and random source give the same move."""
    if len(moves) == 1:
        return moves[0].notation
    for move in moves:
        if details(move).kind in (Kind.CLAIM, Kind.TAKE_TOKEN):
            return move.notation
    judge = _Judge(view, seat)

    def score(move: LegalMove) -> float:
        return judge.score(details(move))

    # The main action closes the first window, so a bonus action that pays goes before it.
    bonus = max((move for move in moves if details(move).kind in _BONUS_ACTIONS), key=score, default=None)
    if bonus and score(bonus) > 0:
        return bonus.notation
    others = (move for move in moves if details(move).kind not in _BONUS_ACTIONS)
    return max(others, key=lambda move: score(move) + random.random() * weights.NOISE).notation
