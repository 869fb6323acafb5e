"""Guesses about the rest of the game: how long it lasts, and who takes the majorities."""

from math import prod, sqrt, tanh

from domain.games.yokohama.bot import weights
from domain.games.yokohama.bot.assets import strength
from domain.games.yokohama.shapes import YokohamaSpace, YokohamaView
from domain.games.yokohama.terms import Variant


def open_spaces(spaces: tuple[YokohamaSpace, ...]) -> list[YokohamaSpace]:
    return [space for space in spaces if space.owner is None and not space.dummy]


def turns_left(view: YokohamaView) -> float:
    """How many turns a seat has after this one. It is exact once the end is triggered."""
    if view.last_round:
        return view.last_round - view.round
    players = [player for player in view.players if not player.resigned]
    taken = max(sum(space.owner is not None for space in board) for board in (view.church, view.customs))
    pace = len(players) / 2
    to_trigger = min(
        weights.TURNS_PER_ORDER * (view.order_deck + 1) / pace,
        weights.TURNS_PER_SPACE * (view.assistants_to_end - taken) / pace,
        weights.TURNS_PER_SHOP * min(each.hand.shops + each.warehouse.shops for each in players),
        weights.TURNS_PER_HOUSE * min(each.hand.trading_houses + each.warehouse.trading_houses for each in players),
    )
    return min(1 + to_trigger, weights.LONGEST_OUTLOOK, view.max_rounds - view.round)


class Majority:
    """A race for first and second place at final scoring."""

    def __init__(self, prizes: tuple[int, ...], rivals: list[float], doubt: float, hope: float) -> None:
        self._prizes, self._rivals, self._doubt, self._hope = prizes, rivals, doubt, hope

    def prize(self, own: float) -> float:
        """The points to expect with this strength."""
        ahead = [(1 + tanh((own - rival) / self._doubt)) / 2 for rival in self._rivals]
        first = prod(ahead)
        second = sum((1 - chance) * prod(ahead[:index] + ahead[index + 1 :]) for index, chance in enumerate(ahead))
        return (first * self._prizes[0] + second * self._prizes[1]) * (1 if own else self._hope)


def majorities(view: YokohamaView, seat: int, turns: float) -> tuple[Majority, Majority, Majority]:
    """The races at the Church, at Customs and in technology. Dummies run in them in a RULEBOOK game for two."""
    scoring = view.reference.final_scoring
    rivals = [player for player in view.players if player.seat != seat and not player.resigned]
    dummies = view.variant is Variant.RULEBOOK and any(space.dummy for space in view.church)
    swing = sqrt(turns + weights.LAST_WORD)
    hope = weights.LATE_ENTRY * min(1, turns / weights.TURNS_TO_SPEND)

    def on_board(spaces: tuple[YokohamaSpace, ...], prizes: tuple[int, ...]) -> Majority:
        held = [[space for space in spaces if space.owner == rival.seat] for rival in rivals]
        if dummies:
            held.append([space for space in spaces if space.dummy])
        return Majority(prizes, [strength(spaces, each) for each in held], weights.SPACE_DOUBT * swing, hope)

    research: list[float] = [sum(card.cost for card in rival.technologies) for rival in rivals]
    if dummies:
        research.append(scoring.dummy_technology)
    technology = Majority(scoring.technology, research, weights.RESEARCH_DOUBT * swing, hope)
    return on_board(view.church, scoring.church), on_board(view.customs, scoring.customs), technology
