"""Results that some releases of a dependency get wrong. .ci/lowest-dependencies runs these on the lowest allowed."""

import asyncio
from contextlib import closing

import pytest

from domain.refusal import Refusal
from domain.tournament.ratings import Skill, rate
from services.players.host_accounts import HostAccounts
from services.settings import Settings
from tests.services.players.issuer import Issuer


def test_a_draw_between_equals_moves_neither():
    """openskill 6.0 and 6.1.0 rate it as a win for the first seat."""
    first, second = rate([Skill(), Skill()], ranks=[1, 1])

    assert first == second and first.mu == pytest.approx(Skill().mu)


def test_seats_that_share_a_place_get_the_same_rating():
    winner, second, also_second, last = rate([Skill()] * 4, ranks=[1, 2, 2, 4])

    assert second.mu == pytest.approx(also_second.mu) and winner.mu > second.mu > last.mu


def test_a_shared_place_between_unequal_players_gives_the_ratings_that_stores_hold():
    """openskill 6.1.1 gives 30.887 and 27.459 to the two winners, so a rebuild would change a leaderboard."""
    before = [Skill(20, 5), Skill(30, 3), Skill(25, 8), Skill(22, 4)]

    after = rate(before, ranks=[3, 1, 1, 4])

    assert [skill.mu for skill in after] == pytest.approx([20.031, 30.453, 30.542, 19.789], abs=0.001)


def test_part_of_the_issuers_name_is_not_the_issuer():
    """PyJWT 2.10.0 accepts it."""
    with closing(Issuer()) as issuer:
        accounts = HostAccounts(Settings(jwt_issuer=issuer.name, jwt_audience="kifu", jwt_jwks=issuer.url))
        assert asyncio.run(accounts.read(issuer.sign()))

        with pytest.raises(Refusal, match="issuer"):
            asyncio.run(accounts.read(issuer.sign(iss=issuer.name[:-3])))
