"""Setup, and the secret choice of a first order (Y1 to Y11)."""

from collections.abc import Sequence

from domain.chance import Chance
from domain.game import Event
from domain.games.yokohama.components import action, parse
from domain.games.yokohama.events import CityLaidOut, OrderKept, OrdersDealt
from domain.games.yokohama.moves import Bar, Offers, YokohamaMove, offer
from domain.games.yokohama.names import card_name
from domain.games.yokohama.state import Deck, Player, State, Tile
from domain.games.yokohama.terms import CANAL, Kind, Step, Variant
from domain.language import _, all_of


def initial(seats: int, variant: Variant, max_rounds: int, components: bytes, first_seat: int | None) -> State:
    data = parse(components)
    start = data.start
    player = Player(
        start.assistants, start.shops, start.stored_assistants, start.stored_shops, start.stored_trading_houses
    )
    orders, cards = (Deck(frozenset(deck), len(deck)) for deck in (data.orders, data.technology_cards))
    return State(components, variant, max_rounds, first_seat, (player,) * seats, orders, cards)


def tiles_in_play(state: State) -> list[str]:
    return [tile.id for tile in state.data.tiles if tile.min_seats <= len(state.players)]


def achievement_decks(state: State) -> dict[str, list[str]]:
    decks: dict[str, list[str]] = {}
    for card, achievement in sorted(state.data.achievements.items()):
        decks.setdefault(f"achievements-{achievement.group}", []).append(card)
    return decks


def _city(state: State, chance: Chance) -> tuple[Tile, ...]:
    data, slots = state.data, state.table.slots
    names = chance.deal("tiles", tiles_in_play(state), len(slots))
    on_slot = {slot.id: name for slot, name in zip(slots, names, strict=True)}
    land = [name for name in names if name != CANAL]
    sites = dict(zip(land, chance.deal("sites", data.sites, len(land)), strict=True))
    tokens = dict(zip(land, chance.deal("tokens", data.tokens, len(land)), strict=True))
    return tuple(
        Tile(
            id=name,
            slot=slot.id,
            neighbours=tuple(on_slot[other] for other in slot.adjacent),
            assistants=(0,) * len(state.players),
            site=sites.get(name),
            token=tokens.get(name),
            shops=(None,) * len(data.sites[sites[name]].shops) if name in sites else (),
        )
        for slot, name in zip(slots, names, strict=True)
    )


def setup(state: State, chance: Chance) -> Sequence[Event]:
    data, seats = state.data, range(len(state.players))
    first = int(chance.draw("first-player", map(str, seats))) if state.first is None else state.first
    tiles = _city(state, chance)
    achievements = tuple(chance.draw(deck, cards) for deck, cards in achievement_decks(state).items())
    decks = {"orders": state.orders, "technologies": state.technologies}

    def deal(deck: str, count: int) -> tuple[str, ...]:
        cards = chance.deal(deck, decks[deck].unseen, count)
        decks[deck] = decks[deck].without(cards)
        return cards

    deck_of: dict[Step | None, str] = {Step.ORDERS: "orders", Step.TECHNOLOGY: "technologies"}
    boards = {
        tile: deal(deck, data.limits.board_slots)
        for tile in tiles_in_play(state)
        if (deck := deck_of.get(action(data, tile).step))
    }
    start = data.start
    stocks = tuple({"yen": start.first_yen if seat == first else start.other_yen, **start.goods} for seat in seats)
    order_deck = decks["orders"].size - state.table.orders_removed
    city = CityLaidOut(first, tiles, achievements, boards, order_deck, decks["technologies"].size, stocks)
    return [city, *(OrdersDealt(seat, deal("orders", start.orders_dealt)) for seat in seats)]


def keep_offers(state: State, seat: int) -> Offers:
    dealt = state.players[seat].dealt
    reason = _("You were dealt {orders}.").format(orders=all_of(map(card_name, dealt)))
    yield Bar("keep", "Y7", reason, key="order-not-dealt")
    for card in dealt:
        yield offer(Kind.KEEP, f"keep {card}", _("Keep {order}").format(order=card_name(card)), card=card)


def keep(state: State, seat: int, move: YokohamaMove) -> OrderKept:
    assert move.card
    return OrderKept(seat, move.card, tuple(card for card in state.players[seat].dealt if card != move.card))
