"""What keeps a match out of the ratings, and a player off the leaderboards."""

import pytest

from tests.backends import eventually
from tests.harness import TOKYO, kifu, play_on
from tests.services.tournaments.event import Event


def history(player):
    return [edge["node"]["place"] for edge in player.get(f"/v1/players/{player.id}/ratings/{TOKYO}")["edges"]]


def why_unrated(player, id):
    """The match and its line in a list must agree."""
    listed = next(edge["node"] for edge in player.get("/v1/me/matches")["edges"] if edge["node"]["id"] == id)
    match, fields = player.match(id), ("rated", "unratedReason", "unratedText")
    assert [listed[field] for field in fields] == [match[field] for field in fields]
    assert match["rated"] == (match["unratedReason"] is None) == (match["unratedText"] is None)
    return match["unratedReason"]


def test_a_friend_who_reverses_a_result_changes_no_rating(server):
    host, friend, stranger = server.player(), server.player(), server.player()
    id = host.post("/v1/matches", game=TOKYO, seats=2, referees=[friend.id])["id"]
    assert why_unrated(host, id) == "CHOSEN_REFEREE"
    stranger.post(f"/v1/matches/{id}/join")
    play_on(id, [host, stranger], 2)
    host.post(f"/v1/matches/{id}/resign")

    friend.post(f"/v1/matches/{id}/result", standings=[{"seat": 0, "rank": 1}, {"seat": 1, "rank": 2}], reason="Oops")

    assert why_unrated(host, id) == "CHOSEN_REFEREE" and history(host) == history(stranger) == []


def test_lists_give_the_same_reason_as_the_match(sqlite_server):
    id, (aki, _) = sqlite_server.match()
    version = aki.match(id)["version"]
    aki.post(f"/v1/matches/{id}/resign")
    assert why_unrated(aki, id) is None
    sqlite_server.admin.post(f"/v1/matches/{id}/rollback", toVersion=version, reason="A slip")
    aki.post(f"/v1/matches/{id}/resign")
    with_bot = aki.post("/v1/matches", game=TOKYO, seats=3, bots=["RANDOM"])["id"]
    friendly = aki.post("/v1/matches", game=TOKYO, seats=3, bots=["RANDOM"], rated=False)["id"]

    assert [why_unrated(aki, each) for each in (id, with_bot, friendly)] == ["REOPENED", "BOT", "BY_REQUEST"]


def test_a_tournament_rates_a_table_that_was_played_and_not_a_no_show(sqlite_server):
    event = Event(sqlite_server, rounds=1)
    (walkover, (came, absent)), (played, players) = event.tables()
    came.play(walkover, "pass")
    event.do("no-show", playerId=absent.id)
    play_on(played, players, 2)
    players[1].post(f"/v1/matches/{played}/resign")
    eventually(lambda: came.match(walkover)["status"] == "FINISHED")

    assert why_unrated(came, walkover) == "NEVER_MOVED"
    assert [history(each) for each in (came, absent, *players)] == [[], [], [1], [2]]


@pytest.mark.long
def test_a_bot_that_wins_for_a_player_earns_them_the_last_place_also_after_a_rebuild(sqlite_server):
    id, (aki, ben) = sqlite_server.match(clock={"kind": "PER_MOVE", "seconds": 3, "onTimeout": "BOT"})
    sqlite_server.admin.post(f"/v1/matches/{id}/time", seconds=600, seat=0, reason="Stays")
    ben.play(id, "pass")
    aki.play(id, "pass")
    sqlite_server.admin.post(f"/v1/matches/{id}/time", seconds=600, seat=0, reason="Stays")
    eventually(lambda: aki.match(id)["seats"][1]["leftReason"] == "TAKEN_OVER")

    ended = aki.post(f"/v1/matches/{id}/resign")

    assert ended["rated"] and ended["result"]["standings"][0]["seat"] == 1
    assert (history(aki), history(ben)) == ([1], [2])
    assert kifu("rebuild", "--database", sqlite_server.database).returncode == 0
    assert (history(aki), history(ben)) == ([1], [2])


def board(server, path):
    """Each player's place, which must count only those who are listed."""
    rows, page = [], {"pageInfo": {"hasNextPage": True, "endCursor": None}}
    while page["pageInfo"]["hasNextPage"]:
        page = server.anonymous.get(path, first=100, after=page["pageInfo"]["endCursor"])
        rows += [edge["node"] for edge in page["edges"]]
    values = [row.get("rating", row.get("score")) for row in rows]
    assert [row["rank"] for row in rows] == [1 + sum(other > value for other in values) for value in values]
    return {row["player"]["id"]: row["rank"] for row in rows}


def test_a_banned_player_is_off_both_leaderboards_until_the_ban_is_lifted(server):
    id, (cheat, honest) = server.match()
    honest.post(f"/v1/matches/{id}/resign")
    for player, moves in ((cheat, 8), (honest, 0)):
        attempt = player.post(f"/v1/games/{TOKYO}/challenge")["id"]
        play_on(attempt, [player], moves)
        player.post(f"/v1/matches/{attempt}/resign")

    def places():
        boards = [board(server, f"/v1/games/{TOKYO}/{path}") for path in ("leaderboard", "challenge/leaderboard")]
        (rating,) = honest.get(f"/v1/players/{honest.id}/ratings")["ratings"]
        challenge = honest.get(f"/v1/games/{TOKYO}/challenge")
        assert [rating["rank"], challenge["rank"]] == [each[honest.id] for each in boards]
        assert challenge["finishers"] == len(boards[1])
        return boards

    before = places()
    server.admin.post(f"/v1/players/{cheat.id}/ban", reason="An engine")
    banned = places()
    server.admin.post(f"/v1/players/{cheat.id}/unban")

    assert [each.keys() for each in banned] == [each.keys() - {cheat.id} for each in before]
    assert banned[0][honest.id] == before[0][honest.id] - 1 and all(cheat.id in each for each in before)
    assert places() == before
