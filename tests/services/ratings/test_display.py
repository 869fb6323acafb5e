"""Ratings on the scale that people read."""

import random

from domain.tournament.ratings import Skill, rate
from services.ratings import display
from tests.harness import TOKYO, refusal
from tests.services.ratings.test_ratings import League


def test_a_sole_winner_never_sees_a_loss():
    chance, exact_losses = random.Random(1), 0
    for _ in range(1500):
        before = [Skill(chance.uniform(0, 70), chance.uniform(1, 25 / 3)) for _ in range(chance.randint(2, 4))]
        after = rate(before, range(1, len(before) + 1))
        exact_losses += after[0].rating < before[0].rating
        assert display.change(before[0], after[0]) >= 0
    assert exact_losses


def test_a_hair_lost_to_doubt_does_not_show_where_it_crosses_a_whole_number():
    before = Skill(mu=66.051, sigma=2)
    after, _ = rate([before, Skill(mu=0, sigma=2)], [1, 2])

    assert (display.rating(before), display.rating(after), display.change(before, after)) == (2101, 2100, 0)


def test_every_reply_agrees_on_the_display_rating(server):
    league = League(server, 3)
    anyone, (aki, *_) = server.anonymous, league.players
    first = league.start(1, 0)
    assert anyone.get(f"/v1/matches/{first}/ratings") == {"changes": []}
    league.rule(first, [2, 1])
    league.rule(league.start(2, 1, 0), [1, 2, 3])

    changes = anyone.get(f"/v1/matches/{first}/ratings")["changes"]
    newer, older = (edge["node"] for edge in anyone.get(f"/v1/players/{aki.id}/ratings/{TOKYO}")["edges"])
    (rating,) = anyone.get(f"/v1/players/{aki.id}/ratings")["ratings"]
    board = [edge["node"]["displayRating"] for edge in anyone.get(f"/v1/games/{TOKYO}/leaderboard")["edges"]]

    assert [(each["displayRating"], each["displayChange"]) for each in changes] == [(1482, -18), (1534, 34)]
    assert older == changes[1]
    assert rating["displayRating"] == newer["displayRating"] == 1534 + newer["displayChange"]
    assert board == sorted(board, reverse=True)


def test_the_ratings_of_a_private_match_need_its_code(server):
    id, (aki, _) = server.match(private=True)
    aki.play(id, "pass")
    code = aki.post(f"/v1/matches/{id}/resign")["inviteCode"]

    assert refusal(server.player().get, f"/v1/matches/{id}/ratings").code == "NOT_FOUND"
    changes = server.anonymous.get(f"/v1/matches/{id}/ratings", inviteCode=code)["changes"]
    assert [each["place"] for each in changes] == [2, 1]
