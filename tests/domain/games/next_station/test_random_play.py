"""Seeded random play over every option and seat count."""

import pickle
from functools import reduce
from itertools import product
from random import Random

import msgspec
import pytest

from domain.game import ALL_SEEING, SPECTATOR, Viewer
from domain.refusal import Code, Refusal
from tests.domain.games.next_station.referee import Referee
from tests.domain.games.next_station.table import GAMES, Table

POWERS = ("NONE", "PENCILS", "SPECIAL_STATIONS")
SUFFIXES = ("", " +joker", " +switch", " +double-draw", " +extension", " +double-station:{}")
TABLES = list(enumerate(product(GAMES, (1, 2, 3, 4), (False, True), POWERS, (False, True))))


def near_miss(table, seat, random):
    """An answer that leaves the seat's line along guides, with any power."""
    view = table.view()
    line = view.seats[seat].lines[-1]
    served, tunnels = [line.departure, *(tunnel.end for tunnel in line.tunnels)], []
    for _ in range(random.choice((0, 1, 1, 2, 2))):
        start = random.choice([served[-1], random.choice(served)])
        between = random.choice([guide.between for guide in view.sheet.guides if start in guide.between])
        served.append(between[between[0] == start])
        tunnels.append(f"{start}-{served[-1]}")
    return (" ".join(tunnels) or "pass") + random.choice(SUFFIXES).format(random.choice(served))


def check_decision(table, seat, random):
    game, state, moves = table.game, table.state, table.moves(seat)
    assert sorted(moves) == Referee(table.view(), seat).moves()
    for move in moves:
        assert game.decide(state, seat, move, table.chance)[0].sealed
        assert game.canonical(state, seat, move.lower()) == move
    for move in {near_miss(table, seat, random) for _ in range(12)} - set(moves):
        try:
            # Only a tunnel that was typed backwards may stand for a listed move.
            listed = game.canonical(state, seat, move)
        except Refusal as refusal:
            assert refusal.code is Code.ILLEGAL_MOVE and refusal.rule
            assert "is not a legal answer" not in refusal.reason, "no rule explains the refusal"
            assert table.broken_rule(move, seat) == refusal.rule
        else:
            assert listed in moves and sorted(listed) == sorted(move)


def check_readers(game, state, seats):
    view = game.view(state, ALL_SEEING)
    assert game.scores(state) == tuple(sum(line.points for line in seat.breakdown) for seat in view.seats)
    for seat in view.seats:
        points = {line.key: line.points for line in seat.breakdown}
        assert sum(each.points for each in seat.penalties) == points.get("loop-penalty", 0)
        assert sum(each.points for each in seat.interchanges) == points.get("interchanges", 0)
    assert game.to_act(state) == tuple(seat for seat in range(seats) if game.legal_moves(state, seat))
    assert view.cards_to_come == tuple(sorted(view.cards_to_come))
    assert len({*view.cards_revealed, *view.cards_to_come}) == 11
    assert game.result(state) is None or not game.to_act(state)


@pytest.mark.parametrize(("seed", "terms"), TABLES, ids=str)
def test_random_play(seed, terms):
    city, seats, objectives, powers, same = terms
    table, random = Table(city, seats, seed=seed, objectives=objectives, powers=powers, samePencils=same), Random(seed)
    game = table.game
    for _ in range(4 * 10 * seats):
        if not table.to_act:
            break
        seat = random.choice(table.to_act)
        if random.random() < 0.6 / seats:
            check_decision(table, seat, random)
        if seats > 2 and random.random() < 0.005:
            table.resign(random.choice([each.index for each in table.view().seats if not each.resigned]))
        else:
            table.answer(seat, random.choice(table.moves(seat)))
    assert sorted((each.seat, each.score) for each in table.result.standings) == [*enumerate(game.scores(table.state))]

    types, state = {each.topic: each for each in game.event_types}, table.start
    check_readers(game, state, seats)
    for event in table.log:
        stored = msgspec.json.decode(msgspec.json.encode(event), type=types[event.topic])
        assert stored == event
        assert game.view_event(stored, SPECTATOR).text.endswith(".")
        state = game.evolve(state, stored)
        check_readers(game, state, seats)
    assert state == table.state
    assert msgspec.json.decode(msgspec.json.encode(table.view()), type=game.view_type) == table.view()


@pytest.mark.parametrize(("city", "powers"), list(product(GAMES, POWERS)))
def test_the_strong_bot_plays_listed_moves_from_a_pickled_view_and_beats_a_random_player(city, powers):
    table, random = Table(city, 2, objectives=True, powers=powers), Random(0)
    while table.to_act:
        question = pickle.loads(pickle.dumps((table.view(0), 0, table.game.legal_moves(table.state, 0))))
        move = table.game.strong_move(*question, random)
        assert move in table.moves(0)
        table.play(move, random.choice(table.moves(1)))
    assert [(each.seat, each.rank) for each in table.result.standings] == [(0, 1), (1, 2)]


def all_that_is_seen(table, viewer):
    """As bytes, so that nothing hides behind a loose comparison."""
    game, state = table.game, table.state
    seen = [game.view(state, viewer), game.to_act(state), game.scores(state), game.result(state)]
    seen += [(event.topic, game.view_event(event, viewer)) for event in table.log]
    if viewer.seat in table.to_act:
        move = table.moves(viewer.seat)[-1]
        previewed = game.preview(state, viewer.seat, move)
        seen += [
            game.legal_moves(state, viewer.seat),
            previewed,
            game.view(reduce(game.evolve, previewed, state), viewer),
        ]
    return msgspec.json.encode(seen)


@pytest.mark.parametrize(("city", "powers"), list(product(GAMES, POWERS)))
def test_matches_that_differ_only_in_a_sealed_answer_look_the_same_to_everyone_else(city, powers):
    one, other, random = Table(city, 3, powers=powers), Table(city, 3, powers=powers), Random(1)
    while one.to_act:
        moves = one.moves(0)
        other.state, other.log = one.state, one.log[:]
        one.play(moves[-1], random.choice(one.moves(1)))
        other.play("pass").apply(one.log[len(other.log) :])
        for viewer in (SPECTATOR, Viewer(1), Viewer(2)):
            assert all_that_is_seen(one, viewer) == all_that_is_seen(other, viewer)
        for viewer in (ALL_SEEING, Viewer(0)):
            assert (all_that_is_seen(one, viewer) == all_that_is_seen(other, viewer)) == (moves == ["pass"])
        one.play("pass")


@pytest.mark.parametrize("city", GAMES)
def test_matches_that_differ_only_in_the_cards_to_come_look_the_same_to_everyone(city):
    deal = {
        "pencils": list(Table(city).view().sheet.pencils),
        "rounds": [["street-square", "metro-circle"]],
        "specialStations": [{"symbol": "circle", "power": "extension"}],
    }
    tables = [Table(city, 2, deal, seed, powers="SPECIAL_STATIONS").play("pass", "pass", "pass") for seed in range(4)]
    for viewer in (SPECTATOR, ALL_SEEING, Viewer(0), Viewer(1)):
        assert len({all_that_is_seen(table, viewer) for table in tables}) == 1
    assert len({table.play("pass").view().turn.cards for table in tables}) > 1
