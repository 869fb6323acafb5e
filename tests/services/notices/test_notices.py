"""What a player is told, through a running server."""

import asyncio
import json
import random

import pytest

from services.bootstrap import open_services
from services.settings import Settings
from tests.harness import TOKYO, YOKOHAMA, play_on, refusal
from tests.lists import everything
from tests.services.tournaments.event import Event

NOTICES = "subscription($after: String) { notices(after: $after) { cursor kind matchId version } }"
STREAM = "/v1/me/notices/stream"


def notices(player, **parameters):
    return everything(player, "/v1/me/notices", **parameters)


def kinds(player, **parameters):
    return [notice["kind"] for notice in notices(player, **parameters)]


def invite(host, *guests, **terms):
    return host.post("/v1/matches", game=TOKYO, seats=1 + len(guests), invited=[each.id for each in guests], **terms)


def test_a_match_is_told_from_its_invitation_to_its_result_and_nothing_secret_with_it(server):
    aki, ben = server.player("Aki"), server.player("Ben")
    with ben.stream(STREAM) as stream:
        match = invite(aki, ben, private=True, takebacks=True)
        id, told = match["id"], [next(stream)]
        ben.post(f"/v1/matches/{id}/join")
        told.append(next(stream))
        aki.play(id, "pass")
        aki.post(f"/v1/matches/{id}/takeback", reason="A private word")
        told.append(next(stream))
        end = aki.post(f"/v1/matches/{id}/resign")
        told.append(next(stream))

    invited, turn, takeback, result = listed = notices(ben, first=3)
    assert [(each["id"], each["data"]) for each in told] == [(each["cursor"], each) for each in listed]
    assert [each["kind"] for each in listed] == ["INVITED", "YOUR_TURN", "TAKEBACK_REQUESTED", "MATCH_FINISHED"]
    assert {(each["matchId"], each["game"]) for each in listed} == {(id, TOKYO)}
    assert invited["sender"] == takeback["sender"] == {"id": aki.id, "name": "Aki"}
    assert (turn["seat"], turn["causedByYou"], result["status"]) == (1, True, "FINISHED")
    assert [(each["seat"], each["rank"]) for each in result["standings"]] == [(1, 1), (0, 2)]
    assert not any(word in json.dumps(listed) for word in (match["inviteCode"], end["seed"], "private word"))
    assert notices(ben, newestFirst=True, first=3) == listed[::-1]
    assert kinds(aki) == ["YOUR_TURN", "MATCH_FINISHED"] and kinds(server.player()) == []
    newest = ben.graphql("{ notices(newestFirst: true, first: 1) { edges { node { standings { rank } } } } }")
    assert newest["data"]["notices"]["edges"] == [{"node": {"standings": [{"rank": 1}, {"rank": 2}]}}]


def test_a_refusal_and_a_rematch_name_their_sender(sqlite_server):
    id, (aki, ben) = sqlite_server.match()
    ben.post(f"/v1/matches/{id}/resign")
    rematch = aki.post(f"/v1/matches/{id}/rematch")["id"]
    (offer,) = notices(ben, pending=True)
    assert (offer["kind"], offer["matchId"], offer["rematchOf"]) == ("INVITED", rematch, id)
    ben.post(f"/v1/matches/{rematch}/decline")
    declined, aborted = notices(aki)[-2:]
    assert (declined["kind"], declined["sender"]["id"], aborted["status"]) == ("INVITATION_DECLINED", ben.id, "ABORTED")
    assert notices(ben, pending=True) == []


def test_an_invitation_that_is_withdrawn_is_no_longer_pending(sqlite_server):
    aki, ben = sqlite_server.player(), sqlite_server.player()
    id = invite(aki, ben)["id"]
    assert kinds(ben, pending=True) == ["INVITED"]
    aki.post(f"/v1/matches/{id}/leave")
    assert (kinds(ben), kinds(ben, pending=True)) == (["INVITED"], [])


@pytest.mark.parametrize("game", [TOKYO, pytest.param(YOKOHAMA, marks=pytest.mark.long)])
def test_what_is_pending_is_what_the_match_waits_for_and_one_turn_is_kept(sqlite_server, game):
    id, players = sqlite_server.match(game, seats=3, takebacks=True)
    chance, seen, path = random.Random(3), set(), f"/v1/matches/{id}"
    for _ in range(70):
        match = players[0].match(id)
        asked = (match["takeback"] or {}).get("waitingFor", [])
        for seat, player in enumerate(players):
            wanted = ["TAKEBACK_REQUESTED"] * (seat in asked) + ["YOUR_TURN"] * match["seats"][seat]["toAct"]
            assert sorted(kinds(player, pending=True)) == wanted
            seen.add(tuple(wanted))
        actor, draw = chance.choice(players), chance.random()
        if match["paused"] or draw < 0.05:
            sqlite_server.admin.post(f"{path}/{'resume' if match['paused'] else 'pause'}", reason="Tea.")
        elif asked and draw < 0.7:
            players[chance.choice(asked)].post(f"{path}/takeback/answer", accept=chance.random() < 0.8)
        elif draw > 0.7:
            # Either may be refused, which must change nothing.
            sqlite_server.http.post(f"{path}/{chance.choice(['undo', 'takeback'])}", headers=actor.headers, json={})
        else:
            play_on(id, players, moves=1, seed=draw)
    assert len(seen) == 4
    assert all(kinds(player).count("YOUR_TURN") == 1 for player in players)


def test_a_tournaments_table_is_told_before_its_first_turn(sqlite_server):
    event = Event(sqlite_server, 2)
    ((table, (aki, _)),) = event.tables()
    opened, turn = notices(aki)
    assert (opened["kind"], opened["matchId"], opened["round"], turn["kind"]) == ("TABLE_OPENED", table, 1, "YOUR_TURN")
    assert opened["tournamentId"] == event.read()["id"]


def test_nothing_comes_from_a_blocked_player(server):
    id, (aki, ben) = server.match(takebacks=True)
    invite(ben, aki)
    aki.post(f"/v1/players/{ben.id}/block")
    with aki.stream(STREAM) as stream:
        assert next(stream)["data"]["kind"] == "YOUR_TURN"
        ben.play(id, "pass")
        ben.post(f"/v1/matches/{id}/takeback")
        assert kinds(aki, pending=True) == ["YOUR_TURN"]
        ben.post(f"/v1/matches/{id}/resign")
        assert next(stream)["data"]["kind"] == "MATCH_FINISHED"
    assert kinds(aki, first=1) == ["YOUR_TURN", "MATCH_FINISHED"]


def test_a_stream_starts_from_now_and_resumes_through_another_node(nodes):
    one, other = nodes
    id, (aki, ben) = one.match()
    with aki.on(other).stream(STREAM, after=" Now") as stream:
        ben.post(f"/v1/matches/{id}/resign")
        result = next(stream)
    assert result["data"]["kind"] == "MATCH_FINISHED"
    missed = [invite(ben.on(node), aki)["id"] for node in (one, other, one)]
    with aki.stream(STREAM, {"Last-Event-ID": result["id"]}, after="now") as stream, aki.on(other).socket() as socket:
        socket.subscribe(NOTICES, after=result["id"])
        missed.append(invite(ben.on(other), aki)["id"])
        assert [next(stream)["data"]["matchId"] for _ in missed] == [socket.next()["matchId"] for _ in missed] == missed


def test_a_bad_cursor_is_refused_and_a_revoked_token_ends_the_stream(sqlite_server):
    aki = sqlite_server.player()
    assert refusal(aki.get, STREAM, after="soon").code == "INVALID_INPUT"
    assert refusal(aki.get, STREAM, after=10**17).code == "RELOAD_REQUIRED"
    token = aki.post("/v1/me/tokens", scopes=["read"])
    with aki.stream(STREAM, {"Authorization": f"Bearer {token['token']}"}) as stream:
        aki.post(f"/v1/me/tokens/{token['id']}/revoke")
        assert next(stream)["data"]["code"] == "UNAUTHENTICATED"


@pytest.mark.long
def test_a_restart_and_a_rebuild_change_no_notice_and_no_cursor(start_server, database):
    server = start_server(database)
    id, (aki, ben) = server.match(takebacks=True)
    for _ in range(3):
        play_on(id, [aki, ben], moves=3)
        ben.post(f"/v1/matches/{id}/takeback")
        invite(ben, aki)
        before = notices(aki), notices(aki, pending=True)
    server.kill()
    with open_services(Settings(database=database), {}) as app:
        asyncio.run(app.projector.rebuild())
    server.start()
    assert (notices(aki), notices(aki, pending=True)) == before
    with aki.stream(STREAM, {"Last-Event-ID": before[0][2]["cursor"]}) as stream:
        assert [next(stream)["data"] for _ in before[0][3:]] == before[0][3:]
        with open_services(Settings(database=database), {}) as app:
            asyncio.run(app.projector.rebuild())
        ben.post(f"/v1/matches/{id}/resign")
        assert next(stream)["data"]["kind"] == "MATCH_FINISHED"
