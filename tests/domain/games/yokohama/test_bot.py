"""The stronger bot: what it may know, that its games end, and choices that any good player would make."""

import pickle
from random import Random

import pytest
from msgspec.structs import replace

from domain.game import ALL_SEEING, Viewer
from domain.games.yokohama.bot import weights
from domain.games.yokohama.components import parse, published
from domain.games.yokohama.state import Deck
from domain.games.yokohama.terms import Ending
from tests.domain.games.yokohama.random_play import play_random
from tests.domain.games.yokohama.recorded import recorded
from tests.domain.games.yokohama.table import GAME, Match, Table, both_variants, orders

DATA = parse(published())
FAR_OFF = ("a-copper-5", "b-orders-5", "c-commercial-4")
NO_GOODS = {"copper": 0, "silk": 0, "tea": 0, "fish": 0}


def choice(state, viewer=None, seed=0):
    seat = GAME.to_act(state)[0]
    view = GAME.view(state, viewer or Viewer(seat))
    return GAME.strong_move(view, seat, GAME.legal_moves(state, seat), Random(seed))


def turn_of(match):
    """The bot plays the rest of the turn. Gives its moves."""
    moves = []
    while "end turn" not in moves:
        moves.append(choice(match.state))
        match.play(moves[-1])
        assert len(moves) < 60
    return moves


def table(achievements=FAR_OFF, variant="STANDARD", last_turn=False):
    """Seat 0 has no order and no goods, and no tile has a token."""
    table = Table(4, variant, achievements=achievements).give(orders=(), **NO_GOODS)
    for tile in table.state.tiles:
        table.tile(tile, token=None)
    return table.arrange(ending=Ending.CHURCH, last_round=1) if last_turn else table


def with_other_secrets(state, seat, random):
    """The same position for the seat, with the rivals' cards and the deck dealt anew."""
    rivals = [rival for rival in range(len(state.players)) if rival != seat]
    hands = {(rival, part): getattr(state.players[rival], part) for rival in rivals for part in ("orders", "dealt")}
    hidden = sorted(state.orders.unseen.union(*hands.values()))
    random.shuffle(hidden)
    for (rival, part), cards in hands.items():
        state = state.with_player(rival, **{part: tuple(hidden.pop() for _ in cards)})
    return replace(state, orders=Deck(frozenset(hidden), state.orders.size))


def test_hidden_cards_change_no_choice_even_when_the_view_shows_them():
    game, random = recorded(2, "STANDARD"), Random(0)
    match, changed = Match(2, "STANDARD", game["seed"]), 0
    for index, move in enumerate(game["moves"]):
        if index % 7 == 0:
            twin = with_other_secrets(match.state, match.seat, random)
            changed += twin.players != match.players
            assert choice(match.state, seed=index) == choice(twin, ALL_SEEING, seed=index)
        match.play(move)
    assert changed > 20


def test_a_choice_depends_on_nothing_but_the_question():
    match = Table(3)
    for _ in range(10):
        question = (match.view(Viewer(match.seat)), match.seat, GAME.legal_moves(match.state, match.seat))
        move = GAME.strong_move(*question, Random(1))
        assert GAME.strong_move(*pickle.loads(pickle.dumps(question)), Random(1)) == move
        match.play(move)


def test_every_technology_has_a_weight():
    assert {*weights.TECHNOLOGIES, "exposition"} == set(DATA.technologies)


@both_variants
def test_it_gathers_goods_for_an_achievement_and_claims_it_before_an_order_takes_them(variant):
    match = table(("a-tea-7", *FAR_OFF[1:]), variant).give(tea=3, silk=1, orders=orders(29), president="silk-mill-1")
    moves = turn_of(match.staff("tea-plantation-1"))
    assert moves.index("move tea-plantation-1") < moves.index("claim a-tea-7") < moves.index("fulfil order-29")


def test_it_builds_where_that_completes_an_achievement():
    match = table(("a-copper-5", "b-orders-5", "c-production-4"), last_turn=True).give(president="chinatown")
    for tile in ("copper-mine-1", "silk-mill-1", "tea-plantation-1"):
        match.tile(tile, shops=(0, None, None, None))
    assert "claim c-production-4" in turn_of(match.staff("employment-agency", "fishing-ground-1"))


def test_it_goes_to_chinatown_for_the_two_goods_that_an_order_lacks():
    match = table(last_turn=True).give(orders=orders(15), copper=2, tea=1, yen=4, president="employment-agency")
    # A first technology or Church space would win a majority, and so pay as well as the order.
    match.board("laboratory", *[None] * 6).board("research-center", *[None] * 6)
    moves = turn_of(match.arrange(posts={"church-1": (1,), "church-2": (2,), "church-3": (3,)}))
    assert {"move chinatown", "buy copper", "buy silk", "fulfil order-15"} <= set(moves)


def test_it_sells_a_spare_good_in_chinatown_to_pay_for_what_an_order_lacks():
    match = table(last_turn=True).give(orders=orders(15), copper=2, silk=2, tea=1, yen=0)
    assert turn_of(match.activate("chinatown", 2))[:3] == ["sell silk", "buy copper", "fulfil order-15"]


def test_it_sells_in_chinatown_to_reach_ten_yen():
    match = table(("a-copper-5", "b-yen-10", "c-commercial-4")).give(yen=6, silk=2)
    assert turn_of(match.activate("chinatown", 2))[:3] == ["sell silk", "sell silk", "claim b-yen-10"]


def test_in_its_last_turn_it_buys_nothing_that_cannot_score():
    match = table(last_turn=True).give(yen=8).activate("employment-agency", 3)
    turn_of(match)
    assert match.me.yen == 8


@both_variants
def test_a_president_with_nowhere_to_go_is_recalled_with_assistants_to_place(variant):
    match = table(variant=variant).give(president="copper-mine-1", assistants=0).staff(*["customs", "church"] * 4)
    assert turn_of(match)[0] == "recall"
    assert match.me.assistants >= weights.FULL_HAND
    assert any(move.startswith("enter") for move in turn_of(match.pass_turns(3)))


@pytest.mark.long
@pytest.mark.parametrize(("seats", "variant"), [(2, "STANDARD"), (2, "RULEBOOK"), (3, "RULEBOOK")])
def test_it_ends_the_game_alone_when_its_rivals_only_pass(seats, variant):
    match = Match(seats, variant, f"{seats:02}")
    while not GAME.result(match.state):
        match.play(GAME.default_move(match.state, match.seat) if match.seat else choice(match.state))
    assert match.log[-1].ending is not Ending.MAX_ROUNDS


@pytest.mark.long
@pytest.mark.parametrize("number", [1, 3, 5])
def test_it_can_take_over_a_seat_at_any_step_of_a_random_game(number):
    played = play_random(number, audit_every=10**6)[0]
    state, seen = played.initial, set()
    for event in played.log:
        state = GAME.evolve(state, event)
        situation = (state.task.step, state.task.left, len(state.task.chosen), state.last_round)
        if state.turn.round and GAME.to_act(state) and situation not in seen:
            seen.add(situation)
            played.state, played.log = state, []
            assert turn_of(played)
    assert len(seen) > 20
