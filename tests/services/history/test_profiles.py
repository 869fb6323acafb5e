"""A profile counts public matches only. The account's export has the private ones too."""

from services.history import export
from tests.api.documents import ask
from tests.harness import LONDON, TOKYO, refusal
from tests.lists import everything
from tests.services.history.matches import finished, ids, reopen, rule, started


def tallies(player):
    games = player.server.anonymous.get(f"/v1/players/{player.id}/profile")["games"]
    return {each["game"]: (each["played"], each["won"]) for each in games}


def test_a_profile_has_the_name_the_ratings_and_the_games(server):
    aki, ben = server.player("Aki"), server.player("Ben")
    finished(aki, ben)
    finished(ben, aki)
    finished(aki, ben, game=LONDON)
    started(aki, ben)

    profile = ben.get(f"/v1/players/{aki.id.upper()}/profile")

    assert profile == ask(server.anonymous, "query", "profile", playerId=aki.id)
    assert (profile["id"], profile["name"], profile["handle"]) == (aki.id, "Aki", None)
    assert profile["registeredAt"] <= everything(aki, "/v1/me/matches")[-1]["createdAt"]
    assert profile["ratings"] == ben.get(f"/v1/players/{aki.id}/ratings")["ratings"] != []
    assert (tallies(aki), tallies(ben)) == ({TOKYO: (2, 1), LONDON: (1, 1)}, {TOKYO: (2, 1), LONDON: (1, 0)})
    aki.post("/v1/me/account", handle=f"Aki{aki.id[:8]}", password="seven green trams")
    assert ben.get(f"/v1/players/{aki.id}/profile")["handle"] == f"Aki{aki.id[:8]}"
    assert refusal(ben.get, "/v1/players/nobody/profile").code == "NOT_FOUND"
    assert ben.get("/v1/players/bot-strong/profile")["name"] == "Strong bot"


def test_wins_follow_corrections_and_reopenings_and_nobody_wins_alone_or_in_a_full_tie(server):
    aki, ben = server.player(), server.player()
    id = finished(aki, ben)
    rule(server.admin, id, (2, 1), (1, 2))
    assert (tallies(aki), tallies(ben)) == ({TOKYO: (1, 0)}, {TOKYO: (1, 1)})
    rule(server.admin, id, (1, 2), (1, 2))
    assert tallies(aki) == tallies(ben) == {TOKYO: (1, 0)}
    reopen(server.admin, id)
    assert tallies(aki) == tallies(ben) == {}
    ben.post(f"/v1/matches/{id}/resign")
    rule(server.admin, started(aki), (1, 50))
    assert (tallies(aki), tallies(ben)) == ({TOKYO: (2, 1)}, {TOKYO: (1, 0)})


def test_a_private_match_is_not_counted_and_a_ratings_history_does_not_name_it(server):
    aki, ben = server.player(), server.player()
    public, private = finished(aki, ben), finished(aki, ben, private=True)

    def named(reader):
        return [change["matchId"] for change in everything(reader, f"/v1/players/{aki.id}/ratings/{TOKYO}")]

    assert tallies(aki) == {TOKYO: (1, 1)}
    assert named(server.anonymous) == named(server.player()) == ["", public]
    assert named(aki) == named(ben) == named(server.admin) == [private, public]


def test_the_export_has_the_newest_matches_and_ratings_and_names_the_way_to_the_rest(start_node, monkeypatch):
    node = start_node()
    aki, ben = node.player(), node.player()
    oldest, *newest = (finished(aki, ben, private=private) for private in (False, True, False))

    def exported():
        return aki.get("/v1/me/export")

    assert (len(exported()["matches"]["newest"]), exported()["matches"]["more"]) == (3, None)
    monkeypatch.setattr(export, "MOST_EXPORTED", 2)
    matches, (ratings,) = exported()["matches"], exported()["ratings"]

    assert ids(matches["newest"]) == [each["matchId"] for each in ratings["history"]["newest"]] == newest[::-1]
    assert [edge["node"]["id"] for edge in aki.get(matches["more"])["edges"]] == [oldest]
    assert [edge["node"]["matchId"] for edge in aki.get(ratings["history"]["more"])["edges"]] == [oldest]
    assert ratings["rating"]["matches"] == 3
    assert list(aki.get("/openapi.json")["paths"]["/v1/me/export"]["get"]["responses"]["200"]["content"]) == [
        aki.send("GET", "/v1/me/export").headers["content-type"]
    ]
