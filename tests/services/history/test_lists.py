"""Lists of matches carry results and times, page to the end, and show nothing private."""

import pytest

from tests.api.documents import ask
from tests.harness import LONDON, TOKYO, Client, refusal
from tests.lists import everything
from tests.services import damage
from tests.services.history.matches import finished, ids, reopen, rule, started
from tests.services.tournaments.event import Event

ENDINGS = ("MatchFinished", "MatchResultSet", "MatchAborted")


def summary(player, id):
    """It is the same in every list, through both APIs, and agrees with the match itself."""
    lists = [
        player.get(path, first=5) for path in ("/v1/matches", "/v1/me/matches", f"/v1/players/{player.id}/matches")
    ]
    lists.append(ask(player.server.anonymous, "query", "playerMatches", playerId=player.id))
    found = [edge["node"] for page in lists for edge in page["edges"] if edge["node"]["id"] == id]
    assert found == [found[0]] * 4
    match = player.match(id)
    assert [found[0][name] for name in ("status", "rated", "version")] == [
        match[name] for name in ("status", "rated", "version")
    ]
    assert places(found[0]) == places(match)
    return found[0]


def places(match):
    return match["result"] and [(each["seat"], each["rank"], each["score"]) for each in match["result"]["standings"]]


def times(player, id, *types):
    return [event["at"] for event in player.events(id) if event["type"] in types]


def test_a_summary_follows_the_start_the_end_a_correction_a_reopening_and_an_abort(server):
    aki, ben, admin = server.player(), server.player(), server.admin
    id = aki.post("/v1/matches", game=TOKYO, seats=2)["id"]
    assert [summary(aki, id)[name] for name in ("startedAt", "endedAt", "result", "rated")] == [None, None, None, True]

    ben.post(f"/v1/matches/{id}/join")
    assert [summary(aki, id)["startedAt"]] == times(aki, id, "MatchStarted")

    aki.post(f"/v1/matches/{id}/resign")
    (ended,) = times(aki, id, *ENDINGS)
    assert (places(summary(aki, id))[0][:2], summary(aki, id)["endedAt"]) == ((1, 1), ended)

    rule(admin, id, (1, 40), (2, -3))
    corrected = summary(aki, id)
    assert ([seat["score"] for seat in corrected["seats"]], corrected["endedAt"]) == ([40, -3], ended)

    reopen(admin, id)
    live = summary(aki, id)
    assert (live["endedAt"], live["result"], live["rated"], live["seats"][0]["score"]) == (None, None, False, None)

    admin.post(f"/v1/matches/{id}/abort", reason="Closing time")
    assert (summary(aki, id)["endedAt"], summary(aki, id)["result"]) == (times(aki, id, *ENDINGS)[-1], None)

    rule(admin, id, (1, 7), (1, 7))
    assert places(summary(aki, id)) == [(0, 1, 7), (1, 1, 7)]


@pytest.mark.parametrize("terms", [{"seats": 1}, {"seats": 3, "bots": ["RANDOM"]}, {"seats": 2, "rated": False}])
def test_a_summary_says_that_a_match_is_unrated(server, terms):
    aki = server.player()
    assert summary(aki, aki.post("/v1/matches", game=TOKYO, **terms)["id"])["rated"] is False


def test_a_seat_is_kept_until_its_invitation_is_answered(server):
    aki, ben, cho = map(server.player, ("Aki", "Ben", "Cho"))
    id = aki.post("/v1/matches", game=TOKYO, seats=4, invited=[ben.id, cho.id])["id"]

    def kept():
        return [seat["keptFor"] and seat["keptFor"]["name"] for seat in summary(aki, id)["seats"]]

    assert kept() == [None, None, "Ben", "Cho"]
    ben.post(f"/v1/matches/{id}/join")
    ben.post(f"/v1/matches/{id}/leave")
    assert kept() == [None, None, None, "Cho"]
    cho.post(f"/v1/matches/{id}/decline")
    assert kept() == [None] * 4


def test_a_players_list_pages_to_the_end_with_each_filter_and_holds_no_private_match(server):
    aki, ben = server.player(), server.player()
    a, b = finished(aki, ben), started(aki, ben, game=LONDON)
    hidden = [finished(aki, ben, private=True), aki.post(f"/v1/games/{TOKYO}/challenge")["id"]]
    c, d = started(aki, ben), finished(ben, aki, game=LONDON)
    path = f"/v1/players/{aki.id.upper()}/matches"

    for reader in (aki, server.anonymous, server.admin):
        assert ids(everything(reader, path, first=1)) == [d, c, b, a]
    assert ids(everything(ben, path, first=1, status="finished")) == [d, a]
    assert ids(everything(ben, path, first=1, game="Next Station London")) == [d, b]
    assert ids(everything(ben, path, game=TOKYO, status="ACTIVE")) == [c]
    assert ids(everything(aki, "/v1/me/matches", first=2)) == [d, c, *reversed(hidden), b, a]
    assert refusal(ben.get, "/v1/players/nobody/matches").code == "NOT_FOUND"
    assert refusal(ben.get, path, after="x").code == "INVALID_INPUT"


def test_a_bot_with_two_seats_has_the_match_once(server):
    id = server.player().post("/v1/matches", game=TOKYO, seats=4, bots=["RANDOM", "RANDOM"])["id"]
    newest = server.anonymous.get("/v1/players/bot-random/matches", first=2)["edges"]
    assert ids(edge["node"] for edge in newest).count(id) == 1


def test_a_table_of_a_shared_deal_shows_only_its_totals(sqlite_server):
    event = Event(sqlite_server, 4, rounds=1, duplicate=True)
    (id, players), _ = event.tables()
    event.rule(id, 2, 1)

    assert summary(players[0], id)["result"] == {
        "standings": [{"seat": 1, "rank": 1, "score": 99}, {"seat": 0, "rank": 2, "score": 98}]
    }


def test_matches_that_the_release_stored_have_results_times_and_records(start_node, tmp_path):
    stored = damage.fill_with_format_1("kifu.db", tmp_path)
    node = start_node()

    for id, match in stored.items():
        player = Client(node, match["tokens"][0], match["seen"]["seats"][0]["player"]["id"])
        listed = summary(player, id)
        assert places(listed) == places(match["seen"])
        assert [listed["startedAt"]] == times(player, id, "MatchStarted")
        assert [listed["endedAt"]] == (times(player, id, *ENDINGS) or [None])
        downloaded = player.send("GET", f"/v1/players/{player.id}/records").text
        assert (f'"id":"{id}"' in downloaded) == (listed["status"] == "FINISHED")
    assert {match["seen"]["status"] for match in stored.values()} == {"ACTIVE", "FINISHED"}
