"""Chinatown (Y40)."""

from domain.games.yokohama.draft import Draft, StepRules
from domain.games.yokohama.moves import Bar, Offers, YokohamaMove, affordable, done, offer
from domain.games.yokohama.state import State
from domain.games.yokohama.technologies import boosted
from domain.games.yokohama.terms import Kind


def _offers(state: State) -> Offers:
    yield done("Make no more exchanges")
    yield Bar("sell", "Y40", "Only copper, silk, tea and fish can be sold, one at a time.")
    yield Bar("buy", "Y40", "Chinatown sells copper, silk, tea, fish and imports, one at a time.")
    for trade in state.data.exchanges:
        verb, (item,) = ("buy", trade.reward) if "yen" in trade.cost else ("sell", trade.cost)
        notation = f"{verb} {item.removesuffix('s')}"
        gain = boosted(state, trade.reward)
        move = offer(Kind.EXCHANGE, notation, notation.capitalize(), trade.cost, gain, tile=state.turn.tile)
        yield affordable(state.mover, move, "Y40")


def exchange(draft: Draft, move: YokohamaMove) -> None:
    draft.spend()
    draft.settle(move)


EXCHANGE = StepRules("Y40", _offers)
