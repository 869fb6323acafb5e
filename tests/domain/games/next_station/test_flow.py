"""The deal, turns, sealed answers, previews and resignations."""

from functools import reduce

import pytest

from domain.chance import Chance
from domain.game import Viewer
from domain.games.next_station.pieces import CARDS
from domain.refusal import Code, Refusal
from tests.domain.games.next_station.table import Table, green

METROS = ["metro-circle", "metro-triangle", "metro-square", "metro-pentagon", "metro-joker"]
STREETS = ["street-circle", "street-triangle", "street-square", "street-pentagon", "street-joker"]


def same_start(seats, **options):
    deal = {"pencils": ["green"], "rounds": [["street-square", "street-pentagon"]]}
    return Table("london", seats, deal, samePencils=True, **options)


def topics(events):
    return [event.topic for event in events]


def test_example_1_the_second_of_two_players_starts_two_pencils_on():
    table = Table("tokyo", 2, {"pencils": ["blue", "pink", "brown", "purple"]}).pass_game()
    assert [line.pencil for line in table.view().seats[1].lines] == ["brown", "purple", "blue", "pink"]


@pytest.mark.parametrize(
    ("seats", "same", "first"), [(3, False, [0, 1, 2]), (4, False, [0, 1, 2, 3]), (3, True, [0] * 3)]
)
def test_n15_n16_starting_pencils(seats, same, first):
    view = Table("tokyo", seats, samePencils=same).view()
    assert [view.seats[0].pencils.index(seat.lines[0].pencil) for seat in view.seats] == first


def test_n16_r28_one_seed_gives_the_same_game_to_any_number_of_seats():
    options = {"seed": 7, "samePencils": True, "objectives": True, "powers": "SPECIAL_STATIONS"}
    assert (
        Table("tokyo", 1, **options).pass_game().chance.drawn == Table("tokyo", 4, **options).pass_game().chance.drawn
    )


@pytest.mark.parametrize(("cards", "turns"), [(METROS, 5), ([*STREETS, *METROS[:4], "street-switch"], 10)])
def test_n3_n4_the_fifth_metro_card_ends_the_round_and_all_cards_return(cards, turns):
    table = green(*cards).play(*["pass"] * (turns - 1))
    assert (table.view().round, table.view().turn.ends_round) == (1, True)
    assert topics(table.answer(0, "pass")) == ["AnswerSealed", "TurnResolved", "RoundStarted", "TurnRevealed"]
    view = table.view()
    assert (view.round, view.turn.number, sorted(view.cards_revealed + view.cards_to_come)) == (2, 1, list(CARDS))


def test_n14_answers_are_drawn_only_when_the_last_one_is_in():
    table = same_start(2)
    assert topics(table.answer(1, "D3-D2")) == ["AnswerSealed"]
    assert (table.to_act, table.view().answered, table.view(1).seats[1].lines[0].tunnels) == ((0,), (1,), ())
    assert [answer.notation for answer in table.view(1).sealed_answers] == ["D3-D2"]
    events = table.answer(0, "pass")
    assert [(each.sealed, each.reveals) for each in events] == [(True, False), (False, True), (False, True)]
    assert (table.game.scores(table.state), table.view(1).sealed_answers) == ((1, 2), ())


def test_n14_a_seat_answers_once():
    table = same_start(2).play("pass")
    with pytest.raises(Refusal) as refused:
        table.answer(0, "pass")
    assert (refused.value.code, table.moves(0)) == (Code.NOT_YOUR_TURN, [])


def test_r12_a_log_without_a_retracted_answer_has_the_power_back():
    deal = {"pencils": ["green"], "rounds": [["street-square"]], "powers": {"green": "joker"}}
    table = Table("london", 3, deal, samePencils=True, powers="PENCILS").play("D3-E4 +joker", "pass")
    del table.log[-2]
    table.state = reduce(table.game.evolve, table.log, table.start)
    assert table.to_act == (0, 2)
    assert "D3-C4 +joker" in table.moves(0)


def test_a_rival_s_answer_leaves_moves_and_views_the_same_objects():
    table = same_start(2)
    moves, before = table.game.legal_moves(table.state, 0), table.view(0)
    table.answer(1, "D3-D2")
    assert table.game.legal_moves(table.state, 0) is moves
    assert table.view(0).seats is before.seats
    table.answer(0, "pass")
    assert table.view(0).seats[0] is before.seats[0]
    other = same_start(1)
    assert other.view().sheet is before.sheet
    assert other.game.legal_moves(other.state, 0)[1] is moves[1]


def test_a_preview_draws_only_the_seat_s_own_answer_even_when_it_is_the_last():
    table = same_start(2).play("D3-G3")
    events = table.game.preview(table.state, 1, "d2-d3")
    view = table.game.view(reduce(table.game.evolve, events, table.state), Viewer(1))
    assert not any(event.reveals for event in events)
    assert ([seat.score for seat in view.seats], view.seats[1].lines[0].tunnels[0].end) == ([1, 2], "D2")
    assert (view.cards_revealed, view.answered, view.sealed_answers) == (("street-square",), (0,), ())
    with pytest.raises(Refusal, match="E4 is a triangle, and the card shows a square"):
        table.game.preview(table.state, 1, "D3-E4")


def test_a_resignation_drops_the_seat_s_answer_and_play_goes_on():
    table = same_start(3).play("D3-D2")
    assert topics(table.resign(0)) == ["SheetAbandoned"]
    assert (table.to_act, table.view().answered) == ((1, 2), ())
    seat = table.pass_game().view().seats[0]
    assert (seat.resigned, len(seat.lines), seat.lines[0].tunnels) == (True, 1, ())


def test_the_turn_resolves_when_the_only_seat_yet_to_answer_resigns():
    table = same_start(3).play("D3-D2", "pass")
    assert topics(table.resign(2)) == ["SheetAbandoned", "TurnResolved", "TurnRevealed"]
    assert (table.to_act, table.game.scores(table.state)) == ((0, 1), (2, 1, 1))


def test_a_lone_survivor_wins_at_once_and_who_left_first_is_last():
    table = same_start(3).play("D3-D2", "D3-G3", "pass")
    table.resign(0)
    table.resign(1)
    assert [(each.seat, each.rank, each.score) for each in table.result.standings] == [(2, 1, 1), (1, 2, 2), (0, 3, 2)]
    assert table.to_act == ()


def test_a_solo_resignation_ends_the_game_without_a_rank_and_cannot_be_repeated():
    table = same_start(1)
    assert topics(table.resign(0)) == ["SheetAbandoned", "GameScored"]
    assert table.view().solo_rank is None
    with pytest.raises(Refusal) as refused:
        table.resign(0)
    assert refused.value.code is Code.WRONG_STATUS


def test_the_decks_are_drawn_as_documented_and_no_sooner_than_shown():
    table = Table("tokyo", seed=3, objectives=True, powers="PENCILS")
    view, chance = table.view(), Chance(f"{3:064x}")
    pencils, powers = view.sheet.pencils, ["joker", "switch", "double-draw", "double-station"]
    assert set(table.chance.drawn) == {"pencils", "objectives", "power-pencils", "pencil-powers", "round-1"}
    assert tuple(table.chance.drawn["round-1"]) == view.cards_revealed
    assert view.cards_revealed[0] == chance.draw("round-1", CARDS)
    assert view.seats[0].pencils == chance.deal("pencils", pencils, 4)
    pairs = zip(chance.deal("power-pencils", pencils, 4), chance.deal("pencil-powers", powers, 4), strict=True)
    assert {each.pencil: each.power for each in view.pencil_powers} == dict(pairs)
    drawn = Table("tokyo", powers="SPECIAL_STATIONS").pass_round().chance.drawn
    assert set(drawn) == {"pencils", "special-symbols", "special-powers", "round-1", "round-2"}
    assert (len(drawn["special-symbols"]), len(drawn["special-powers"])) == (2, 2)


def test_a_deal_is_read_as_people_type_it_and_may_fix_only_a_part():
    deal = {"pencils": [" RED "], "rounds": [["Metro Circle"]], "powers": {"Red ": "Double_Draw", "blue": None}}
    views = [Table("tokyo", deal=deal, seed=seed, powers="PENCILS").view() for seed in range(12)]
    powers = [{each.pencil: each.power for each in view.pencil_powers} for view in views]
    assert {(view.seats[0].pencils[0], view.turn.cards) for view in views} == {("pink", ("metro-circle",))}
    assert {each["pink"] for each in powers} == {"double-draw"}
    assert {each["blue"] for each in powers} == {"joker", "switch", "double-station"}


@pytest.mark.parametrize(
    ("deal", "options", "cause"),
    [
        ({"pencils": ["green"]}, {}, "'green' in `pencils`"),
        ({"pencils": ["pink", "red"]}, {}, "pink twice"),
        ({"rounds": [[], ["metro-switch"]]}, {}, "'metro-switch' in round 2"),
        ({"rounds": [["metro-joker"] * 2]}, {}, "metro-joker twice in round 1"),
        ({"rounds": [[]] * 5}, {}, "5 `rounds`"),
        ({"objectives": ["four-stamps"]}, {}, "option is off"),
        ({"objectives": ["all-tourist-sites"]}, {"objectives": True}, "'all-tourist-sites'"),
        ({"objectives": ["four-stamps", "all-districts", "all-loop-stations"]}, {"objectives": True}, "3 `objectives`"),
        ({"powers": {"blue": "joker"}}, {}, "not PENCILS"),
        ({"powers": {"blue": "extension"}}, {"powers": "PENCILS"}, "'extension' in `powers`"),
        ({"powers": {"teal": "joker"}}, {"powers": "PENCILS"}, "'teal' in `powers`"),
        ({"powers": {"blue": "joker", "pink": "joker"}}, {"powers": "PENCILS"}, "joker twice"),
        ({"powers": {"red": "joker", "pink": "switch"}}, {"powers": "PENCILS"}, "pink twice"),
        ({"specialStations": [{"symbol": "circle", "power": "joker"}]}, {}, "not SPECIAL_STATIONS"),
        ({"specialStations": [{"symbol": "any", "power": "joker"}]}, {"powers": "SPECIAL_STATIONS"}, "'any'"),
        ({}, {"sheet": "london"}, "no `sheet` 'london'"),
    ],
)
def test_an_impossible_deal_or_option_is_refused_with_its_cause(deal, options, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        Table("tokyo", deal=deal, **options)
    assert refused.value.code is Code.INVALID_INPUT
