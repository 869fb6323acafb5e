"""The scores over time."""

import pytest

from tests.api.apis import each_game, short
from tests.harness import LONDON, play_on, refusal


def history(reader, id, **parameters):
    changes = reader.get(f"/v1/matches/{id}/scores", **parameters)["changes"]
    return [(each["version"], each["scores"]) for each in changes]


def scores(match):
    return [seat["score"] for seat in match["seats"]]


@pytest.mark.long
@each_game
def test_it_has_each_change_that_the_past_views_show(sqlite_server, game):
    id, players = sqlite_server.match(game, options=short(game))
    ended, anyone, expected = play_on(id, players), sqlite_server.anonymous, []
    for version in range(1, ended["version"] + 1):
        then = anyone.match(id, at=version)
        if then["view"] and (not expected or expected[-1][1] != scores(then)):
            expected.append((version, scores(then)))

    assert history(anyone, id) == expected
    assert expected[-1][1] == [each["score"] for each in sorted(ended["result"]["standings"], key=lambda s: s["seat"])]


def test_it_drops_undone_moves_and_ends_with_a_referees_result(sqlite_server):
    id, players = sqlite_server.match(LONDON)
    admin, then = sqlite_server.admin, play_on(id, players, 6)
    before = history(admin, id)
    assert scores(play_on(id, players, 10)) != scores(then)

    admin.post(f"/v1/matches/{id}/rollback", toVersion=then["version"], reason="A slip")
    assert history(admin, id) == before

    standings = [{"seat": 1, "rank": 1, "score": 70}, {"seat": 0, "rank": 2, "score": 60}]
    ended = admin.post(f"/v1/matches/{id}/result", standings=standings, reason="Agreed")
    assert history(admin, id) == [*before, (ended["version"], [60, 70])]


def test_it_tells_outsiders_nothing_of_a_secret_deal_or_a_private_match(sqlite_server):
    aki, outsider = sqlite_server.player(), sqlite_server.player()
    attempt = aki.post(f"/v1/games/{LONDON}/challenge")
    id, code = attempt["id"], attempt["inviteCode"]
    play_on(id, [aki], 6)
    aki.post(f"/v1/matches/{id}/resign")

    assert len(history(aki, id)) > 1
    assert history(outsider, id, inviteCode=code) == history(sqlite_server.admin, id) == []
    assert refusal(history, outsider, id).code == "NOT_FOUND"


def test_it_is_empty_before_the_start_and_is_paid_for(start_node):
    node = start_node(rate_limit=True, work_rate="100/hour")
    id, (aki, ben) = node.match()
    for _ in range(100 // (2 * aki.match(id)["version"])):
        history(aki, id)

    assert refusal(history, aki, id).code == "RATE_LIMITED"
    assert history(ben, ben.post("/v1/matches", game=LONDON, seats=2)["id"]) == []
