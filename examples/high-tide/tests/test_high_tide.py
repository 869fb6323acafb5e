from high_tide import HighTide
from high_tide.events import BoatsReshuffled

from kifu.engine import Match
from kifu.testing import check_game


def test_it_keeps_the_protocol_and_hides_its_hands():
    report = check_game(HighTide(), secret=["BoatsDrawn"])
    assert report.seen_by == {"BoatsDrawn": ("one seat",), "TideRolled": ("everyone",)}


def test_a_boat_scores_double_on_a_die_and_nothing_aground():
    match = Match(HighTide(), deal={"boats": ["dory-2", "ketch-4", "sloop-5"], "tides": [[4, 1]]})
    assert [move.details.points for move in match.legal_moves(0)] == [2, 8, 0]
    match.play(0, "launch ketch-4")
    assert match.scores == (8, 0)


def test_an_empty_deck_is_made_again_from_the_discards():
    match = Match(HighTide(), seats=4, seed=1)
    for seat in (0, 1, 2, 3, 0, 1, 2):
        match.play(seat, match.legal_moves(seat)[0].notation)
    assert match.events().count(BoatsReshuffled()) == 1
    assert (match.view().deck_size, match.view().discards) == (6, ())
