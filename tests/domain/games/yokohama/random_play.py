"""Seeded random games, weighted toward progress, that check the invariants after every move."""

from collections import Counter
from random import Random

import msgspec

from domain.games.yokohama.terms import Item, Kind, Piece
from domain.refusal import Code
from tests.domain.games.yokohama.table import GAME, STOCK, VARIANTS, Match

_TYPES = {event_type.topic: event_type for event_type in GAME.event_types}
_WEIGHTS = {
    Kind.FULFIL: 200,
    Kind.CLAIM: 200,
    Kind.BUILD: 20,
    Kind.OCCUPY: 5,
    Kind.TAKE_TOKEN: 10,
    Kind.RECALL: 0.2,
    Kind.DONE: 0.3,
}
# Each game leans one way, or the rarer ends would never be met.
_LEANINGS = (
    ("port", "dock"),
    ("laboratory", "research-center", "bank"),
    ("employment-agency", "bank"),
    ("church",),
    ("customs", "port", "chinatown"),
)
# A game that drags on drops its leaning, and heads for the nearest ends.
_LATE_ROUND, _LATE_LEANING = 60, ("port", "dock", "church")
_PIECES = ("assistants", "shops", "trading_houses")
_COUNTS = (*STOCK, *_PIECES, *(f"stored_{piece}" for piece in _PIECES))


def _imports(amounts):
    return sum(amount.count for amount in amounts if amount.item is Item.IMPORTS)


def _weight(state, move, favourites):
    weight = _WEIGHTS.get(move.kind, 1)
    if move.at_power:
        weight = move.at_power**4 / 30
    elif move.kind is Kind.PLACE:
        standing = state.tiles[move.tile].assistants[state.turn.seat]
        weight = (1, 6, 6, 3)[standing] if standing < 4 else 0.1
    elif move.kind is Kind.FETCH and move.piece is not Piece.ASSISTANT:
        weight = 8 if "bank" in favourites else 1
    elif move.kind is Kind.TAKE_ORDER and "port" not in favourites:
        weight = 0.1
    elif move.kind is Kind.DONATE and "church" not in favourites:
        weight = 0.05
    if "customs" in favourites:
        weight *= 30 ** (_imports(move.gain) - _imports(move.cost) + 2 * bool(move.space))
    return weight * (3 if move.tile in favourites else 1)


def check_conservation(state):
    data, tiles, players = state.data, state.tiles.values(), state.players
    posted = [seat for seats in state.posts.values() for seat in seats]
    shops, houses = [seat for tile in tiles for seat in tile.shops], [tile.trading_house for tile in tiles]
    standing = [sum(counts) for counts in zip(*(tile.assistants for tile in tiles), strict=True)]
    assert min(min(tile.assistants) for tile in tiles) >= 0
    for seat, player in enumerate(players):
        assert min(getattr(player, name) for name in _COUNTS) >= 0
        assert player.assistants + player.stored_assistants + standing[seat] + posted.count(seat) == 20
        assert player.shops + player.stored_shops + shops.count(seat) == 8
        assert player.trading_houses + player.stored_trading_houses + houses.count(seat) == 4
        assert len(player.orders) <= 3 and player.agents_used <= len(player.agents)
    cards = [card for board in state.boards.values() for card in board if card]
    for player in players:
        cards += player.dealt + player.discarded + player.orders + player.fulfilled + player.technologies
    cards += [*state.orders.unseen, *state.technologies.unseen]
    assert len(cards) == 66 and set(cards) == data.orders.keys() | data.technology_cards.keys()
    assert len(state.orders.unseen) - state.table.orders_removed == state.orders.size >= 0
    assert len(state.technologies.unseen) == state.technologies.size
    tokens = [tile.token for tile in tiles if tile.token] + [token for player in players for token in player.tokens]
    assert len(tokens) == len(set(tokens)) == len(state.tiles) - ("canal" in state.tiles)
    agents = [agent for player in players for agent in player.agents]
    assert all(agents.count(nation) <= data.agents[nation] for nation in set(agents))


def check_listed_are_accepted(match, moves, others):
    """Every listed move plays and leads on. Moves that were listed at other times are refused with a rule."""
    seat, listed = match.seat, {move.notation for move in moves}
    assert len(listed) == len(moves)
    for notation in listed:
        assert GAME.canonical(match.state, seat, notation) == notation
        state = match.state
        for event in GAME.decide(state, seat, notation, match.chance):
            state = GAME.evolve(state, event)
        assert GAME.result(state) or GAME.legal_moves(state, GAME.to_act(state)[0])
    for notation in set(others) - listed:
        refusal = match.refusal(notation)
        assert refusal.code is Code.ILLEGAL_MOVE and refusal.rule


def stored_and_folded(match):
    state = match.initial
    for event in match.log:
        state = GAME.evolve(state, msgspec.json.decode(msgspec.json.encode(event), type=_TYPES[event.topic]))
    return state


def play_random(number, audit_every=100):
    """Game `number` decides its seats, variant and leaning. Returns it, and how often each list length came up."""
    random, favourites = Random(number), _LEANINGS[number % 5]
    match = Match(2 + number % 3, VARIANTS[number % 2], seed=f"{number:08x}")
    lengths, seen = Counter(), []
    while acting := GAME.to_act(match.state):
        moves = GAME.legal_moves(match.state, acting[0])
        lengths[len(moves)] += 1
        seen.append(random.choice(moves).notation)
        if len(seen) % audit_every == number % audit_every:
            check_listed_are_accepted(match, moves, seen[-30:])
        if match.state.turn.round == _LATE_ROUND:
            favourites = _LATE_LEANING
        (move,) = random.choices(moves, [_weight(match.state, move.details, favourites) for move in moves])
        match.play(move.notation)
        check_conservation(match.state)
    assert stored_and_folded(match) == match.state
    for standing in match.state.result.standings:
        assert standing.score == sum(line.points for line in standing.breakdown)
    return match, lengths
