"""The rounds that a knockout says are to come are those that it then seats."""

import pytest

from domain.tournament.bracket import rounds_to_come
from domain.tournament.terms import Format
from tests.domain.tournament.club import Club


def foreseen(club):
    return [(each.number, each.final, each.players, each.tables, each.byes) for each in rounds_to_come(club.state)]


def seated(club):
    return [
        (each.number, each.final, len(each.seating.players), len(each.seating.tables), len(each.seating.byes))
        for each in club.state.rounds
    ]


@pytest.mark.parametrize(("size", "advance"), [(2, 1), (3, 1), (3, 2), (4, 1), (4, 2), (4, 3)])
@pytest.mark.parametrize("players", [2, 3, 5, 6, 9, 16, 23])
def test_the_forecast_holds_from_sign_up_to_the_final(players, size, advance):
    club = Club(players, Format.KNOCKOUT, size, advance=advance, manual_rounds=True)
    forecasts = [(0, foreseen(club))]
    club.propose()
    forecasts.append((1, foreseen(club)))
    while current := club.open_round():
        forecasts.append((current.number, foreseen(club)))
        club.finish_round()
        forecasts.append((current.number, foreseen(club)))

    for rounds_seated, forecast in forecasts:
        assert forecast == seated(club)[rounds_seated:]


def test_a_winner_who_leaves_with_their_rival_makes_a_bye():
    club = Club(8, Format.KNOCKOUT, 2, advance=1)
    for player in club.open_round().seating.tables[0]:
        club.withdraw(player)
    assert foreseen(club) == [(2, False, 3, 1, 1), (3, True, 2, 1, 0)]


def test_a_swiss_has_no_bracket():
    assert foreseen(Club(8, rounds=3)) == []
