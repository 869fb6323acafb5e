"""Two games that differ only in a secret must look the same to everyone who may not know it."""

from random import Random

import msgspec
import pytest

from domain.game import ALL_SEEING, SPECTATOR, Viewer
from domain.games.yokohama.terms import Kind
from tests.domain.games.yokohama.table import GAME, Match, Table, both_variants, orders

OUTSIDERS = (SPECTATOR, Viewer(1))


def seen_by_outsiders(match):
    shown = [
        (event.topic, event.reveals, event.sealed, GAME.view_event(event, viewer))
        for event in match.last
        for viewer in OUTSIDERS
    ]
    state = match.state
    public = (GAME.to_act(state), GAME.scores(state), GAME.result(state), GAME.legal_moves(state, 1))
    return msgspec.json.encode((shown, [match.view(viewer) for viewer in OUTSIDERS], public))


def refusals_to_seat_1(match):
    listed = {move.notation for move in GAME.legal_moves(match.state, 1)}
    probes = [f"{verb} {order}" for verb in ("keep", "fulfil", "take") for order in orders(19, 36, 30, 33)]
    return [match.refusal(probe, seat=1).args for probe in probes if probe not in listed]


def twins(variant, **shared):
    """Seat 0 keeps an order that it can fulfil at once in one, and cannot in the other. The unseen cards differ too."""
    port, rest = orders(*range(1, 7)), orders(*range(7, 19))
    return [Match(2, variant, orders=(*port, *hand, *rest), **shared) for hand in (orders(19, 30), orders(36, 33))]


@both_variants
def test_y95_y97_y100_a_rivals_hand_changes_nothing_that_others_see(variant):
    one, other = twins(variant, max_rounds=25)
    assert seen_by_outsiders(one) == seen_by_outsiders(other)
    one.play("keep order-19")
    other.play("keep order-36")
    random, could_fulfil = Random(1), 0
    while True:
        assert seen_by_outsiders(one) == seen_by_outsiders(other)
        assert refusals_to_seat_1(one) == refusals_to_seat_1(other)
        if GAME.result(one.state):
            break
        could_fulfil += "fulfil order-19" in one.moves()
        assert GAME.default_move(one.state, one.seat) == GAME.default_move(other.state, one.seat)
        move = random.choice(sorted(one.moves() & other.moves()))
        one.play(move)
        other.play(move)
    assert could_fulfil and one.view(Viewer(0)) != other.view(Viewer(0))


@both_variants
def test_y96_the_decks_change_nothing_before_a_card_is_drawn(variant):
    first = Match(2, variant)
    drawn = first.chance.drawn
    deal = {deck: drawn[deck] for deck in ("sites", "tokens", "orders", "technologies")}
    deal |= {"layout": drawn["tiles"], "achievements": first.state.achievements, "firstPlayer": first.state.first}
    second, random = Match(2, variant, seed="ff", **deal), Random(2)
    while first.state == second.state:
        assert first.view(ALL_SEEING) == second.view(ALL_SEEING)
        assert refusals_to_seat_1(first) == refusals_to_seat_1(second)
        move = random.choice(sorted(first.moves()))
        first.play(move)
        second.play(move)
        assert [event for event in first.last if not event.reveals] == [
            event for event in second.last if not event.reveals
        ]
    assert first.last[-1].reveals


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_y96_y97_f15_no_view_or_event_names_an_unseen_card_or_a_rivals_deal(seats):
    match = Table(seats)
    hidden = {*match.state.orders.unseen, *match.state.technologies.unseen}
    for viewer in (ALL_SEEING, Viewer(1)):
        text = msgspec.json.encode(
            [match.view(viewer), *(GAME.view_event(each, viewer) for each in match.log)]
        ).decode()
        assert not [card for card in hidden if card in text]
        for seat, player in enumerate(match.players):
            assert [card in text for card in player.orders + player.discarded] == [viewer.knows(seat)] * 2


def test_y98_y99_a_take_is_public_in_the_log_but_a_view_shows_only_the_size_of_the_hand():
    table = Table(orders=orders(1, 2)).activate("port", 2).play("take order-01", "take order-02")
    taken, refilled = (GAME.view_event(event, SPECTATOR) for event in table.last)
    assert taken.text == (
        "{seat:0} pays 2 yen to the supply for a second order, takes Order 02 (2 tea and 1 fish for 3 points) "
        "from slot 2 and takes back 1 assistant from Port."
    )
    assert taken.data and refilled.data.orders == table.state.boards["port"][4:]
    player = table.view(Viewer(1)).players[0]
    assert (player.order_count, player.secrets) == (3, None)


def test_y100_a_turn_waits_for_its_end_even_with_nothing_to_fulfil():
    table = Table().give(orders=()).play("enter bank")
    assert [move.details.kind for move in GAME.legal_moves(table.state, 0)] == [Kind.END_TURN]
