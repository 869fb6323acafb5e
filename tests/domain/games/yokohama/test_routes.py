"""The pruned searches for routes and placements, against searches that try everything."""

from random import Random

from msgspec.structs import replace

from domain.games.yokohama.terms import Kind, Variant
from tests.domain.games.yokohama.table import CITY, GAME, Table

LAND = [tile for tile in CITY if tile != "canal"]


def crowded_table(random, assistants):
    """The rivals stand close, so that they matter."""
    table = Table(layout=(), seed=f"{random.getrandbits(16):04x}")
    tiles, start = table.state.tiles, random.choice(LAND)
    near = [tile for each in tiles[start].neighbours for tile in (each, *tiles[each].neighbours) if tile != "canal"]
    beside = [tile for tile in tiles[start].neighbours if tile != "canal"]
    table.presidents(start, *random.choices(beside * 8 + near, k=3)).staff(*random.sample(LAND, assistants))
    return table.give(yen=random.randrange(5), assistants=random.randrange(1, 5))


def every_walk(table, route):
    for tile in table.state.tiles[route[-1]].neighbours:
        if tile not in route and (tile == "canal" or table.on(tile)):
            yield (*route, tile)
            yield from every_walk(table, (*route, tile))


def test_y22_one_walk_is_listed_for_each_goal_and_each_way_to_pay():
    for number in range(60):
        random = Random(number)
        table = crowded_table(random, random.randrange(5, 14)).own(*["postal-system"] * (number % 2))
        rivals = {seat: player.president for seat, player in enumerate(table.players) if seat}
        barred = {"canal", *(() if number % 2 else rivals.values())}
        walks, expected = set(every_walk(table, (table.me.president,))), set()
        for route in walks:
            paid = frozenset(seat for seat, tile in rivals.items() if tile in route[1:])
            if route[-1] not in barred and (yen := len(paid) + ("canal" in route)) <= table.me.yen:
                expected.add((route[-1], paid, yen))
        moves = [move.details for move in GAME.legal_moves(table.state, 0) if move.details.kind is Kind.MOVE]
        listed = [
            (m.tile, frozenset(each.seat for each in m.payments), sum(each.count for each in m.cost)) for m in moves
        ]
        assert len(listed) == len(expected) and set(listed) == expected
        assert all(move.route in walks for move in moves)


def placed(table, state, move):
    return GAME.evolve(state, GAME.decide(state, 0, move.notation, table.chance)[0])


def leads_to_a_move(table, state):
    moves = GAME.legal_moves(state, 0)
    return any(move.details.kind in (Kind.MOVE, Kind.JUMP) for move in moves) or any(
        leads_to_a_move(table, placed(table, state, move)) for move in moves if move.details.kind is Kind.PLACE
    )


def test_y23_exactly_the_placements_that_can_end_in_a_move_are_listed():
    """The RULEBOOK lists every placement (V5), so it can search them all."""
    barred = 0
    for number in range(40):
        random = Random(number)
        table = crowded_table(random, random.randrange(3))
        cards = random.sample(["telegram", "station", "stagecoach", "postal-system", "newspaper"], number % 3)
        table.own(*cards).arrange(station=random.choice(LAND))
        while True:
            free = replace(table.state, variant=Variant.RULEBOOK)
            every = [move for move in GAME.legal_moves(free, 0) if move.details.kind is Kind.PLACE]
            sound = {move.notation for move in every if leads_to_a_move(table, placed(table, free, move))}
            assert table.moves("place") == sound
            barred += len(every) - len(sound)
            if not sound:
                break
            table.play(random.choice(sorted(sound)))
    assert barred > 100


def test_the_most_crowded_city_lists_at_most_300_moves():
    for number in range(10):
        table = crowded_table(Random(number), 17).give(yen=9, agents=("USA",)).own("tram", "postal-system")
        assert 60 < len(table.moves()) <= 300
