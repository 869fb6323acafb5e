"""What the creator of a match may choose: its options, and a deal."""

from collections.abc import Iterable
from typing import Annotated

from domain.chance import Script
from domain.games.yokohama.notation import key
from domain.games.yokohama.opening import achievement_decks, tiles_in_play
from domain.games.yokohama.state import State
from domain.games.yokohama.terms import Variant
from domain.language import N_, _, all_of
from domain.refusal import invalid, quoted
from domain.shape import Form, doc

Ids = tuple[str, ...]

_VARIANTS = N_(
    "Standard: your President enters the city without an assistant, and you place no assistants in a turn in which it "
    "enters or is recalled. Rulebook follows the published rules: you may place assistants in every turn, your "
    "President enters only where you have one, and with 2 players dummies compete in final scoring."
)


class YokohamaOptions(Form, frozen=True):
    """The options of a Yokohama match."""

    variant: Annotated[Variant, doc(_VARIANTS)] = Variant.STANDARD
    max_rounds: Annotated[int, doc(N_("The game is scored as it stands after this round."), ge=1, le=1000)] = 100


class YokohamaDeal(Form, frozen=True):
    """Fixes any part of the chance. A list may stop short, and the rest is shuffled."""

    layout: Annotated[Ids, doc("Tile ids, row by row from the top left.", max_length=100)] = ()
    sites: Annotated[Ids, doc("Building site ids, in layout order without the Canal.", max_length=100)] = ()
    tokens: Annotated[Ids, doc("Five-power token ids, in layout order without the Canal.", max_length=100)] = ()
    achievements: Annotated[Ids, doc("Achievement ids, at most one of each group.", max_length=100)] = ()
    orders: Annotated[
        Ids, doc("Order ids from the top: 6 for the Port, 6 for a Dock, 2 for each seat, then refills.", max_length=100)
    ] = ()
    technologies: Annotated[
        Ids, doc("Card ids from the top: 6 for the Laboratory, 6 for a Research Center, then refills.", max_length=100)
    ] = ()
    first_player: Annotated[int | None, doc("The seat that starts.")] = None


def _known(field: str, typed: Ids, ids: Iterable[str]) -> list[str]:
    by_key = {key(each): each for each in ids}
    found: list[str] = []
    for text in typed:
        card = by_key.get(key(text))
        if card is None:
            reason = _("deal.{field}: {text} is not in this game. An id looks like {example}.")
            raise invalid(
                reason.format(field=field, text=quoted(text), example=min(by_key.values())), key="deal-unknown-card"
            )
        if card in found:
            raise invalid(_("deal.{field} names {card} twice.").format(field=field, card=card), key="deal-repeats-card")
        found.append(card)
    return found


def script(state: State, deal: YokohamaDeal) -> Script:
    data = state.data
    decks = {
        "tiles": _known("layout", deal.layout, tiles_in_play(state)),
        "sites": _known("sites", deal.sites, data.sites),
        "tokens": _known("tokens", deal.tokens, data.tokens),
        "orders": _known("orders", deal.orders, data.orders),
        "technologies": _known("technologies", deal.technologies, data.technology_cards),
    }
    achievements = _known("achievements", deal.achievements, data.achievements)
    for deck, cards in achievement_decks(state).items():
        decks[deck] = [card for card in achievements if card in cards]
        if len(decks[deck]) > 1:
            reason = _("deal.achievements: {cards} are of one group, and only one is used.")
            raise invalid(reason.format(cards=all_of(decks[deck])), key="deal-repeats-group")
    if deal.first_player is not None:
        if not 0 <= deal.first_player < len(state.players):
            reason = _("deal.firstPlayer must be a seat from 0 to {last}.").format(last=len(state.players) - 1)
            raise invalid(reason, key="deal-unknown-seat")
        if state.first not in (None, deal.first_player):
            reason = _("deal.firstPlayer must be {seat}, as that seat is set to start.").format(seat=state.first)
            raise invalid(reason, key="deal-other-first-player")
        decks["first-player"] = [str(deal.first_player)]
    return {deck: cards for deck, cards in decks.items() if cards}
