"""Chinatown (Y40)."""

from domain.games.yokohama.draft import Draft, StepRules
from domain.games.yokohama.moves import Bar, Offers, YokohamaMove, affordable, done, offer
from domain.games.yokohama.state import State
from domain.games.yokohama.technologies import boosted
from domain.games.yokohama.terms import Kind
from domain.language import N_, _

_LABELS = {
    "sell copper": N_("Sell copper"),
    "sell silk": N_("Sell silk"),
    "sell tea": N_("Sell tea"),
    "sell fish": N_("Sell fish"),
    "buy copper": N_("Buy copper"),
    "buy silk": N_("Buy silk"),
    "buy tea": N_("Buy tea"),
    "buy fish": N_("Buy fish"),
    "buy import": N_("Buy import"),
}


def _offers(state: State) -> Offers:
    yield done(_("Make no more exchanges"))
    yield Bar("sell", "Y40", _("Only copper, silk, tea and fish can be sold, one at a time."), key="cannot-be-sold")
    yield Bar(
        "buy", "Y40", _("Chinatown sells copper, silk, tea, fish and imports, one at a time."), key="cannot-be-bought"
    )
    for trade in state.data.exchanges:
        verb, (item,) = ("buy", trade.reward) if "yen" in trade.cost else ("sell", trade.cost)
        notation = f"{verb} {item.removesuffix('s')}"
        gain = boosted(state, trade.reward)
        move = offer(Kind.EXCHANGE, notation, _(_LABELS[notation]), trade.cost, gain, tile=state.turn.tile)
        yield affordable(state.mover, move, "Y40")


def exchange(draft: Draft, move: YokohamaMove) -> None:
    draft.spend()
    draft.settle(move)


EXCHANGE = StepRules("Y40", _offers)
