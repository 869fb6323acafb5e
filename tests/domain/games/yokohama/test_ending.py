import pytest

from domain.games.yokohama.state import Deck
from domain.games.yokohama.terms import Ending, Step
from domain.refusal import Code, Refusal
from tests.domain.games.yokohama.table import CITY, GAME, Match, Table, both_variants, orders

OTHER_TILES = [tile for tile in CITY if tile not in ("bank", "canal")]


def finished(table):
    """Everyone passes through a single round."""
    table.arrange(max_rounds=1)
    while not table.state.result:
        if table.step is Step.START:
            table.give(table.seat, president="bank")
        table.play(GAME.default_move(table.state, table.seat))
    return sorted(table.state.result.standings, key=lambda standing: standing.seat)


def points(table, name):
    return [line.points for standing in finished(table) for line in standing.breakdown if line.name == name]


def posts(board, **spaces):
    return {f"{board}-{space[1:]}": (seat,) for space, seat in spaces.items()}


@pytest.mark.parametrize("short", [0, 1])
def test_y84_the_eighth_shop_or_the_fourth_trading_house_triggers_the_end(short):
    shops, houses = Table(), Table().give(trading_houses=1)
    for tile in OTHER_TILES[: 7 - short]:
        shops.tile(tile, shops=(0, 1, None, None))
    for tile in OTHER_TILES[: 3 - short]:
        houses.tile(tile, trading_house=0)
    shops.activate("bank", 4).play("build shop 1")
    houses.activate("bank", 4).play("build trading-house")
    assert [shops.state.ending, houses.state.ending] == ([None] * 2 if short else [Ending.SHOPS, Ending.TRADING_HOUSES])


@pytest.mark.parametrize(("deck", "ending"), [(2, None), (1, Ending.ORDERS), (0, Ending.ORDERS)])
def test_y85_only_a_refill_that_leaves_a_gap_triggers_the_end(deck, ending):
    table = Table(orders=orders(1, 2))
    table.arrange(orders=Deck(table.state.orders.unseen, deck)).activate("port", 2).play(
        "take order-01", "take order-02"
    )
    assert (table.state.ending, table.view().order_deck, table.state.boards["port"].count(None)) == (
        ending,
        0,
        2 - deck,
    )


@pytest.mark.parametrize(("seats", "needed"), [(2, 4), (3, 5), (4, 6)])
@pytest.mark.parametrize(
    ("board", "move"), [("church", "occupy church-1"), ("customs", "occupy customs-1 with 1 import")]
)
def test_y86_each_board_triggers_the_end_alone_and_dummies_do_not_count(seats, needed, board, move):
    other = {"customs-2": (1,), "church-2": (1,)}
    for taken, ending in ((needed - 2, None), (needed - 1, board.upper())):
        spaces = {f"{board}-{space}": (1,) for space in (2, 3, 5, 6, 7)[:taken]}
        table = Table(seats).arrange(posts=other | spaces).give(imports=1).activate(board, 4).play(move)
        assert table.state.ending == ending


@both_variants
def test_y87_e15_the_round_is_finished_and_one_more_is_played(variant):
    table = Table(3, variant).pass_turns(8 * 3 + 1).presidents(None, None, None)
    table.arrange(posts=posts("church", s2=0, s3=0, s4=0, s5=0) | posts("customs", s2=0, s3=0, s4=0, s5=0))
    table.activate("church", 4).play("occupy church-1").pass_turns(2)
    table.give(imports=1).activate("customs", 2).play("occupy customs-1 with 1 import").pass_turns(2)
    assert (table.view().round, table.view().last_round, table.seat, GAME.result(table.state)) == (10, 10, 2, None)
    table.pass_turns()
    assert (table.view().ending, GAME.to_act(table.state), table.last[-1].topic) == (Ending.CHURCH, (), "GameScored")
    assert table.refusal("end turn", seat=2).code is Code.WRONG_STATUS


@pytest.mark.parametrize(("max_rounds", "last_round", "ending"), [(1, None, "MAX_ROUNDS"), (2, 2, "CHURCH")])
def test_a_trigger_never_takes_a_game_past_max_rounds(max_rounds, last_round, ending):
    table = Table(2, max_rounds=max_rounds).arrange(posts=posts("church", s2=1, s3=1, s5=1))
    view = table.activate("church", 4).play("occupy church-1").pass_turns(2 * max_rounds).view()
    assert (view.turn.step, view.round, view.last_round, view.ending) == (Step.OVER, max_rounds, last_round, ending)


@both_variants
def test_r26_with_no_trigger_default_moves_play_on_to_max_rounds(variant):
    match = Match(2, variant, max_rounds=30).pass_turns(2 + 59)
    assert GAME.result(match.state) is None
    assert (match.pass_turns().view().ending, match.view().round) == (Ending.MAX_ROUNDS, 30)


@both_variants
def test_y89_e11_most_assistants_and_then_the_rightmost(variant):
    assert points(Table(3, variant).arrange(posts=posts("church", s1=0, s2=1, s3=1, s4=2, s5=2)), "Church") == [0, 3, 6]
    assert points(Table(3, variant).arrange(posts=posts("customs", s1=0, s2=0, s3=1, s7=2)), "Customs") == [8, 0, 4]


@pytest.mark.parametrize(("variant", "church", "customs"), [("STANDARD", [3, 6], [8, 4]), ("RULEBOOK", [0, 3], [8, 0])])
def test_v10_e14_the_rulebook_ranks_the_dummies(variant, church, customs):
    assert points(Table(2, variant).arrange(posts=posts("church", s1=0, s2=1)), "Church") == church
    assert points(Table(2, variant).arrange(posts=posts("customs", s5=0, s3=1)), "Customs") == customs


def test_y90_printed_costs_and_then_turn_order():
    table = Table(3, firstPlayer=2).own("ball", "winery").own("tram", seat=1).own("telegram", seat=2)
    assert points(table, "Technology") == [5, 0, 10]


@pytest.mark.parametrize(("variant", "expected"), [("STANDARD", [5, 10]), ("RULEBOOK", [0, 10])])
def test_v11_the_rulebook_has_a_technology_dummy_between_7_and_8(variant, expected):
    assert points(Table(2, variant).own("ball", "station").own("tram", "winery", seat=1), "Technology") == expected


def test_y91_alone_is_first_place_only():
    assert points(Table(3).own("ball", seat=1), "Technology") == [0, 10, 0]
    assert points(Table(3).arrange(posts=posts("church", s1=2)), "Church") == [0, 0, 6]


@both_variants
def test_y92_e12_flags_score_in_sets(variant):
    table = Table(4, variant).give(fulfilled=orders(3, 10, 1, 12, 2, 5, 4, 6)).own("ball")
    table.give(1, fulfilled=orders(13, 16, 7, 9)).give(2, fulfilled=orders(15, 18, 20)).give(3, orders=orders(21, 22))
    assert points(table, "Flags") == [16, 8, 2, 0]


def test_y93_leftovers():
    table = Table(2).give(agents=("USA",) * 3, agents_used=1, imports=4, yen=7, copper=2, silk=2, tea=2, fish=2)
    lines = {line.name: line.points for line in finished(table)[0].breakdown if line.points}
    assert lines == {"Foreign agents": 2, "Imports": 4, "Yen": 3, "Goods": 2}


def test_y94_equal_totals_go_by_turn_order():
    table = Table(firstPlayer=2).give(2, yen=4).give(1, points=1)
    assert [(standing.score, standing.rank) for standing in finished(table)] == [(3, 4), (4, 1), (3, 2), (3, 3)]


@both_variants
def test_y88_the_final_position_of_a_game_on_board_game_arena_scores_154_to_41(variant):
    table = Table(2, variant).arrange(posts=posts("church", s7=0, s2=0, s3=1, s1=1) | posts("customs", s7=0, s3=0))
    table.own("university", "ball", "exposition", "mining-technology")
    table.give(points=115, fulfilled=orders(3, 10, 13, 4, 2, 6), agents=("BRITAIN",) * 3, agents_used=2, yen=0, tea=3)
    table.give(1, points=33, fulfilled=orders(5, 7, 15, 9), agents=("FRANCE",), agents_used=1, yen=1, tea=0)
    breakdowns = [[line.points for line in standing.breakdown] for standing in finished(table)]
    assert breakdowns == [[115, 6, 8, 10, 12, 1, 0, 0, 2], [33, 3, 0, 0, 4, 0, 0, 0, 1]]
    assert GAME.scores(table.state) == (154, 41)


def ranks(match):
    return [standing.seat for standing in GAME.result(match.state).standings]


def test_a_lone_survivor_wins_at_once_and_later_leavers_rank_higher():
    table = Table().give(1, points=50).resign(1).resign(0).resign(3)
    assert (ranks(table), table.view().ending) == ([2, 3, 0, 1], Ending.RESIGNATION)
    assert ranks(Match(2).resign(0)) == [1, 0]


def test_nobody_is_choosing_once_a_resignation_ends_the_game_in_the_opening():
    match = Match(3).resign(0)
    assert [player.choosing for player in match.view().players] == [False, True, True]
    assert [player.choosing for player in match.resign(1).view().players] == [False, False, False]


def test_a_resignation_in_the_opening_lets_the_rest_begin():
    match = Match(3, firstPlayer=2)
    match.play(min(match.moves())).play(min(match.moves())).resign(2)
    assert (match.seat, match.step, match.view().round) == (0, Step.START, 1)
    assert (match.pass_turns(2).seat, match.view().round) == (0, 2)
    with pytest.raises(Refusal):
        match.resign(2)


def test_a_resignation_between_two_takes_refills_the_board_and_passes_the_turn():
    table = Table(orders=orders(1)).activate("port", 2).play("take order-01").resign(0)
    assert (table.seat, table.step, table.view().turn.tile) == (1, Step.START, None)
    assert None not in table.state.boards["port"]


def test_a_seat_that_left_blocks_nothing_earns_nothing_and_takes_no_place():
    table = Table().presidents(None, "bank").tile("bank", trading_house=1).own("tram", seat=1).own("ball")
    table.arrange(posts=posts("church", s1=0, s2=1)).resign(1).play("enter bank")
    assert (table.gained(), table.gained(1)) == ({"yen": 1}, {})
    assert (points(table, "Church"), points(table, "Technology")) == ([6, 0, 0, 0], [10, 0, 0, 0])
