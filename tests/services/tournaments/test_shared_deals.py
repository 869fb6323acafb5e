import asyncio
import json
import time
from types import SimpleNamespace

import pytest

from api.games import load_games
from domain.match import moves
from services import ambient
from services.bootstrap import open_services
from services.players.caller import Caller
from services.settings import Settings
from tests.harness import LONDON, TOKYO, YOKOHAMA, play_on, refusal
from tests.services.tournaments.event import Event

DAY = 24 * 3600 * 10**9


def dealt(player, match):
    return [(each["type"], each["data"]) for each in player.events(match) if not each["type"].startswith("Match")][2:]


def assert_closed(client, match):
    path = f"/v1/matches/{match}"
    assert client.match(match)["seed"] is None
    assert refusal(client.get, f"{path}/record").code == "FORBIDDEN"
    assert refusal(client.post, f"{path}/fork", at=5).code == "FORBIDDEN"
    assert refusal(client.match, match, secrets=True).code == "FORBIDDEN"
    assert refusal(client.match, match, seat=0).code == "FORBIDDEN"


@pytest.mark.parametrize("game", [TOKYO, YOKOHAMA])
def test_the_tables_of_a_duplicate_round_share_a_deal_and_the_next_round_has_another(sqlite_server, game):
    event = Event(sqlite_server, 4, game=game, duplicate=True)
    (one, here), (other, there) = event.tables()
    assert dealt(here[0], one) == dealt(there[0], other) != []
    event.finish_round()
    assert here[0].match(one)["seed"] == here[0].match(other)["seed"] is not None
    assert here[0].match(event.tables()[0][0])["commitment"] != here[0].match(one)["commitment"]


def test_a_finished_table_tells_nothing_until_the_round_ends(sqlite_server):
    server = sqlite_server
    event = Event(server, 3, start=False, rounds=1, duplicate=True, options={"objectives": True})
    event.enter(event.host)
    event.do("start")
    (slow, slow_players), (fast, fast_players) = sorted(event.tables(), key=lambda table: event.host not in table[1])
    own = play_on(fast, fast_players)["result"]["standings"][0]["breakdown"]
    seen = []
    for outsider in (*slow_players, server.player("Passer-by")):
        assert_closed(outsider, fast)
        assert refusal(outsider.post, f"/v1/matches/{fast}/inspect", reason="Curious").code == "FORBIDDEN"
        assert outsider.match(fast)["view"] is outsider.match(fast, at=8)["view"] is None
        events = outsider.events(fast)
        assert not [each for each in events if each["data"] and not each["type"].startswith(("Match", "Player"))]
        seen += [events, outsider.match(fast), outsider.get(f"/v1/matches/{fast}/log")]
    assert_closed(fast_players[0], fast)
    assert event.history(fast_players[0]) == [("PLAYING", 0)]
    # The lines of a score name the pencils in their order.
    assert [line["name"] for line in own if json.dumps(line["name"]) in json.dumps(seen)] == []
    feed = {"pageInfo": {"hasNextPage": True, "endCursor": None}}
    while feed["pageInfo"]["hasNextPage"]:
        feed = server.admin.get("/v1/admin/events", after=feed["pageInfo"]["endCursor"])
        seen += [edge for edge in feed["edges"] if event.id in edge["node"]["stream"]]
    seen.append(event.read())
    slow_players[0].post(f"/v1/matches/{slow}/resign")
    assert event.read()["status"] == "FINISHED"
    assert server.anonymous.get(f"/v1/matches/{fast}/record")["seed"] not in json.dumps(seen)
    assert server.anonymous.match(fast)["result"]["standings"][0]["breakdown"] == own


def test_an_organiser_who_plays_cannot_take_another_seat_by_a_new_invite(sqlite_server):
    event = Event(sqlite_server, 0, start=False, duplicate=True)
    event.enter(event.host)
    [invite] = event.do("invites", names=["Aki"])["invites"]
    event.do("start")
    assert refusal(event.do, "invites/reissue", playerId=invite["player"]["id"]).code == "FORBIDDEN"
    assert sqlite_server.admin.post(f"{event.path}/invites/reissue", playerId=invite["player"]["id"])["code"]


def test_the_daily_challenge_is_one_deal_and_one_attempt_each(server):
    path = f"/v1/games/{LONDON}/challenge"
    aki, bo = server.player("Aki"), server.player("Bo")
    own, other = aki.post(path), bo.post(path)
    assert own["id"] != other["id"]
    assert (own["view"], own["rated"]) == (other["view"], False)
    score = play_on(own["id"], [aki])["result"]["standings"][0]["score"]
    least = bo.post(f"/v1/matches/{other['id']}/resign")["result"]["standings"][0]["score"]
    assert (aki.post(path)["id"], aki.post(path)["status"]) == (own["id"], "FINISHED")
    assert_closed(aki, own["id"])
    assert refusal(bo.match, own["id"]).code == "NOT_FOUND"
    assert bo.match(own["id"], inviteCode=own["inviteCode"])["view"] is None
    board = [edge["node"] for edge in bo.get(f"{path}/leaderboard")["edges"]]
    ours = [(each["score"], each["inviteCode"]) for each in board if each["player"]["id"] in (aki.id, bo.id)]
    assert ours == [(score, None), (least, None)]
    assert (aki.get(path)["score"], aki.get(path)["finishers"]) == (score, len(board))
    assert aki.get(path)["rank"] < bo.get(path)["rank"]
    assert refusal(aki.get, path, day="2999-01-01").code == "NOT_FOUND"
    assert refusal(aki.get, path, day="01/02/2026").code == "INVALID_INPUT"
    assert refusal(aki.post, f"/v1/games/{YOKOHAMA}/challenge").code == "NOT_FOUND"


def test_the_days_end_releases_the_deal_and_closes_the_leaderboard(tmp_path, monkeypatch):
    async def resign(app, caller, match):
        await app.matches.command(caller, match.id, lambda draft: moves.resign(draft, 0))

    async def two_days(app):
        aki, bo = [Caller((await app.players.register(Caller(), name)).id) for name in ("Aki", "Bo")]
        early, late = [await app.challenges.attempt(each, TOKYO) for each in (aki, bo)]
        await resign(app, aki, early)
        day = (await app.challenges.challenge(aki, TOKYO, None)).day
        monkeypatch.setattr(ambient, "time", SimpleNamespace(time_ns=lambda: time.time_ns() + DAY + 10**10))
        await resign(app, bo, late)
        [edge] = (await app.challenges.leaderboard(TOKYO, day, 10, None)).edges
        async with app.running(), asyncio.timeout(30):
            async for seen in app.live.match(bo, edge.node.match_id, edge.node.invite_code):
                if seen.seed:
                    break
        assert seen.id == early.id
        assert (await app.challenges.attempt(aki, TOKYO)).commitment != early.commitment
        return early.commitment

    commitments = []
    for name in ("one.db", "other.db"):
        with open_services(Settings(database=str(tmp_path / name)), load_games()) as app:
            commitments.append(asyncio.run(two_days(app)))
        monkeypatch.undo()
    assert commitments[0] != commitments[1]
