import pickle
from collections import Counter

import msgspec
import pytest

from domain.chance import Chance
from domain.game import ALL_SEEING, SPECTATOR
from domain.games.yokohama.terms import Step
from domain.refusal import Code, Refusal
from tests.domain.games.yokohama.table import CITY, GAME, Match, Table, orders


@pytest.mark.parametrize(
    ("seats", "rows", "links"), [(2, [4, 3, 2, 1], 18), (3, [5, 4, 3, 2], 28), (4, [6, 5, 4, 3], 38)]
)
def test_y1_y2_f1_the_city_is_rows_shifted_by_half_a_tile(seats, rows, links):
    tiles = Match(seats).view().tiles
    assert list(Counter(tile.row for tile in tiles).values()) == rows
    assert len({tile.id for tile in tiles}) == sum(rows)
    assert sum(len(tile.neighbours) for tile in tiles) == 2 * links
    for tile in tiles:
        touching = {each.id for each in tiles if (abs(each.row - tile.row), abs(each.x - tile.x)) in ((0, 2), (1, 1))}
        assert set(tile.neighbours) == touching


def test_y1_each_player_count_adds_its_tiles_and_the_seed_shuffles_them():
    two, three = (set(Match(seats).state.tiles) for seats in (2, 3))
    assert three - two == {"fishing-ground-2", "chinatown", "dock", "canal"}
    assert list(Match(seed="01").state.tiles) != list(Match(seed="02").state.tiles)


def test_y3_f15_every_tile_but_the_canal_shows_its_own_site_and_token():
    tiles = Match().view().tiles
    assert [tile.id for tile in tiles if not tile.site] == [tile.id for tile in tiles if not tile.token] == ["canal"]
    land = [tile for tile in tiles if tile.site]
    assert len({tile.site.id for tile in land}) == len({tile.token.id for tile in land}) == 17


def test_y4_one_achievement_of_each_group():
    assert [card.id[0] for card in Match().view().achievements] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("seats", "boards", "decks"),
    [
        (2, ["laboratory", "port"], (24, 10)),
        (3, ["dock", "laboratory", "port"], (24, 13)),
        (4, ["dock", "laboratory", "port", "research-center"], (18, 16)),
    ],
)
def test_y5_y6_f16_boards_are_full_and_the_decks_keep_the_rest(seats, boards, decks):
    view = Match(seats).view()
    assert [board.tile for board in view.boards] == boards
    assert [sum(bool(slot.order or slot.technology) for slot in board.slots) for board in view.boards] == [6] * len(
        boards
    )
    assert (view.technology_deck, view.order_deck) == decks


def test_y7_all_keep_one_of_two_orders_at_once_each_by_one_sealed_event():
    match = Match(2, orders=orders(*range(1, 11)), firstPlayer=1)
    assert GAME.to_act(match.state) == (0, 1)
    assert match.moves() == {"keep order-07", "keep order-08"}
    assert match.rule_against("keep order-09") == "Y7"
    match.play("keep order-10", seat=1)
    assert [event.sealed for event in match.last] == [True]
    assert match.refusal("keep order-09", seat=1).code is Code.NOT_YOUR_TURN
    match.play("keep order-07")
    assert [(event.sealed, event.reveals) for event in match.last] == [(True, False), (False, False)]
    assert [(player.orders, player.discarded) for player in match.players] == [
        (orders(7), orders(8)),
        (orders(10), orders(9)),
    ]
    assert (match.seat, match.step) == (1, Step.START)


def test_y8_y9_f16_the_starting_stock():
    players = Match(3, firstPlayer=1).view().players
    assert [player.yen for player in players] == [4, 3, 4]
    for each in players:
        assert (each.copper, each.silk, each.tea, each.fish, each.imports, each.points) == (1, 1, 1, 1, 0, 0)
        assert (each.president, msgspec.structs.astuple(each.hand)) == (None, (8, 2, 0))
        assert msgspec.structs.astuple(each.warehouse) == (12, 6, 4)


def test_y8_the_first_player_is_drawn_unless_a_tournament_names_one():
    seeds = [f"{number:02}" for number in range(12)]
    assert {Match(3, seed=seed).state.first for seed in seeds} == {0, 1, 2}
    assert {Match(3, seed=seed, first_seat=0).state.first for seed in seeds} == {0}


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_y10_y11_foreign_agents_and_dummies(seats):
    view = Match(seats).view()
    supply = {each.nation: each.count for each in view.agent_supply}
    assert supply == {"BRITAIN": 3, "USA": 2, "FRANCE": 2, "GERMANY": 2, "NETHERLANDS": 1}
    blocked = [space.id for space in view.church + view.customs if space.dummy]
    assert blocked == (["church-4", "customs-4"] if seats == 2 else [])


def test_a_deal_fixes_what_it_names_however_it_is_typed():
    view = Match(
        2,
        layout=["Bank", " silk_mill 1"],
        sites=["SITE 7"],
        tokens=["token tea 2"],
        achievements=["C Production 4", "a-fish-7"],
        orders=["Order 3"],
        technologies=["TRAM-1"],
    ).view()
    first, second = view.tiles[:2]
    assert (first.id, second.id, first.site.id, first.token.id) == ("bank", "silk-mill-1", "site-07", "token-tea-02")
    assert [card.id for card in view.achievements[::2]] == ["a-fish-7", "c-production-4"]
    laboratory, port = (board.slots[0] for board in view.boards)
    assert (laboratory.technology.id, port.order.id) == ("tram-1", "order-03")
    assert list(Table().state.tiles) == CITY


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        ({"layout": ["canal"]}, "'canal' is not in this game"),
        ({"orders": ["order-01", "Order 1"]}, "order-01 twice"),
        ({"achievements": ["a-tea-7", "a-fish-7"]}, "one group"),
        ({"technologies": ["x" * 500]}, "at most 200"),
        ({"firstPlayer": 2}, "from 0 to 1"),
        ({"firstPlayer": -1}, "from 0 to 1"),
        ({"firstPlayer": 0, "first_seat": 1}, "must be 1"),
    ],
)
def test_an_impossible_deal_is_refused_with_its_cause(deal, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        Match(2, **deal)
    assert refused.value.code is Code.INVALID_INPUT


def test_the_draws_follow_the_documented_decks():
    match, chance = Match(4, seed="2a"), Chance("2a")
    state, data = match.state, match.state.data
    dealt = [card for player in state.players for card in player.dealt]
    assert (*state.boards["port"], *state.boards["dock"], *dealt) == chance.deal("orders", data.orders, 20)
    technologies = state.boards["laboratory"] + state.boards["research-center"]
    assert technologies == chance.deal("technologies", data.technology_cards, 12)
    assert tuple(state.tiles) == chance.deal("tiles", CITY, 18)
    land = [tile for tile in state.tiles.values() if tile.id != "canal"]
    assert tuple(tile.site for tile in land) == chance.deal("sites", data.sites, 17)
    assert tuple(tile.token for tile in land) == chance.deal("tokens", data.tokens, 17)
    assert state.achievements[1] == chance.draw(
        "achievements-b", [card for card in data.achievements if card[0] == "b"]
    )
    assert str(state.first) == chance.draw("first-player", "0123")


def test_a_match_plays_by_its_pinned_components():
    options = GAME.options_type()
    data = msgspec.json.decode(GAME.components(options))
    data["start"]["other_yen"] = 9
    match = Match(2)
    match.state = GAME.initial(2, options, msgspec.json.encode(data), 0)
    match.record(GAME.setup(match.state, match.chance))
    assert [player.yen for player in pickle.loads(pickle.dumps(match.state)).players] == [3, 9]


def test_the_state_before_setup_can_be_read():
    state = Match(2).initial
    assert (GAME.to_act(state), GAME.scores(state), GAME.result(state)) == ((), (0, 0), None)
    assert GAME.view(state, SPECTATOR).tiles == GAME.view(state, ALL_SEEING).boards == ()
