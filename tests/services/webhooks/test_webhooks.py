"""What webhooks say and to whom, through a running server."""

import json
import random
from itertools import pairwise

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from tests.backends import eventually
from tests.harness import TOKYO, YOKOHAMA, Client, play_on, refusal
from tests.services.webhooks.receiver import HANG, drained, listed


def finished(post):
    return post.type == "match.finished"


def solo(player):
    return player.post("/v1/matches", game=TOKYO, seats=1)["id"]


@pytest.mark.parametrize("game", [TOKYO, YOKOHAMA])
def test_each_decision_is_told_once_in_order_and_then_the_end(host, receiver, hooks, game):
    aki, ben = host.player(), host.player("Ben")
    secret = hooks.add(aki, receiver)["secret"]
    id = aki.post("/v1/matches", game=game, seats=2, private=True)["id"]
    code = aki.match(id)["inviteCode"]
    match, chance, decisions = ben.post(f"/v1/matches/{id}/join", inviteCode=code), random.Random(1), {}
    for moves in range(25):
        mine = aki.match(id)
        if mine["you"]["decision"]:
            decisions.setdefault(mine["you"]["decision"], mine["version"])
        if moves < 24:
            mover = (aki, ben)[chance.choice([seat["index"] for seat in mine["seats"] if seat["toAct"]])]
            mover.play(id, chance.choice(mover.legal(id)))
    match = ben.post(f"/v1/matches/{id}/resign")

    *turns, end = posts = receiver.until(finished)
    assert [(post.type, post.data["version"]) for post in turns] == [("match.your_turn", v) for v in decisions.values()]
    about = {"playerId": aki.id, "matchId": id, "game": game, "tournamentId": None, "seat": 0}
    assert turns[0].data == about | {"version": turns[0].data["version"], "causedByYou": False}
    assert any(post.data["causedByYou"] for post in turns)
    standings = [{name: each[name] for name in ("seat", "rank", "score")} for each in match["result"]["standings"]]
    assert end.data == about | {"version": match["version"], "status": "FINISHED", "standings": standings}
    assert len({post.id for post in posts}) == len(posts)
    for post in posts:
        assert Webhook(secret).verify(post.body, post.headers)["type"] == post.type
        assert not any(word.encode() in post.body for word in (code, match["seed"], aki.token, secret))
    with pytest.raises(WebhookVerificationError):
        Webhook(hooks.add(aki, receiver)["secret"]).verify(end.body, end.headers)


def test_a_webhook_hears_only_its_own_events_from_now_on(host, receiver, hooks):
    earlier, (aki, ben) = host.match()
    ben.post(f"/v1/matches/{earlier}/resign")
    hooks.add(aki, receiver, "match finished")
    others, (cleo, _) = host.match()
    cleo.post(f"/v1/matches/{others}/resign")
    mine = solo(aki)
    host.admin.post(f"/v1/matches/{mine}/abort", reason="The hall is closing.")
    (post,) = receiver.until(finished)
    assert (post.data["matchId"], post.data["status"], post.data["standings"]) == (mine, "ABORTED", None)


def test_an_undo_a_rollback_and_a_resumption_each_give_the_turn_again(host, receiver, hooks):
    id, (aki, ben) = host.match()
    start = aki.match(id)["version"]
    hooks.add(aki, receiver)
    aki.play(id, "pass")
    versions = [aki.post(f"/v1/matches/{id}/undo")["version"]]
    ben.play(id, "pass")
    versions.append(host.admin.post(f"/v1/matches/{id}/rollback", toVersion=start, reason="A slip.")["version"])
    host.admin.post(f"/v1/matches/{id}/pause", reason="Lunch.")
    versions.append(host.admin.post(f"/v1/matches/{id}/resume", reason="Back.")["version"])
    ben.post(f"/v1/matches/{id}/resign")
    assert [post.data["version"] for post in receiver.until(finished)[:-1]] == versions


def test_a_round_is_told_to_its_players_and_its_organiser(host, receiver, hooks):
    organiser, *players = (host.player(name) for name in ("Org", "Aki", "Ben", "Cleo"))
    terms = {"name": "Club", "game": YOKOHAMA, "format": "SWISS", "rounds": 2, "tableSize": 2}
    id = organiser.post("/v1/tournaments", **terms)["id"]
    for player in (organiser, *players):
        hooks.add(player, receiver, "ROUND_STARTED")
    for player in players:
        player.post(f"/v1/tournaments/{id}/join")
    organiser.post(f"/v1/tournaments/{id}/start")
    for number in (1, 2):
        posts = receiver.first(4 * number)[-4:]
        (table,) = organiser.get(f"/v1/tournaments/{id}")["rounds"][number - 1]["tables"]
        assert {(post.type, post.data["tournamentId"], post.data["round"]) for post in posts} == {
            ("tournament.round_started", id, number)
        }
        assert {post.data["playerId"]: post.data["matchId"] for post in posts} == {
            each.id: table["matchId"] if each.id in table["playerIds"] else None for each in (organiser, *players)
        }
        next(each for each in players if each.id in table["playerIds"]).post(f"/v1/matches/{table['matchId']}/resign")


def test_a_failed_message_comes_again_unchanged_after_longer_waits(host, receiver, hooks):
    aki, receiver.script = host.player(), [500, 307, 404]
    secret = hooks.add(aki, receiver)["secret"]
    solo(aki)
    eventually(lambda: "The receiver answered" in (listed(aki)[0]["failure"] or ""))
    posts = receiver.first(4)
    drained(aki)
    assert len(receiver.posts) == 4 and len({(post.id, post.body, post.path) for post in posts}) == 1
    waits = [later.at - earlier.at for earlier, later in pairwise(posts)]
    assert all(wait >= least for wait, least in zip(waits, (0.09, 0.29, 1.19), strict=True))
    assert Webhook(secret).verify(posts[-1].body, posts[-1].headers)


def test_a_receiver_that_hangs_holds_up_no_move_and_no_other_webhook(host, start_receiver, hooks):
    aki, slow, quick = host.player(), start_receiver(), start_receiver()
    slow.status = HANG
    hooks.add(aki, slow)
    hooks.add(aki, quick)
    id = solo(aki)
    slow.first(1)
    play_on(id, [aki], moves=5)
    quick.first(6)
    assert len(slow.posts) == 1 and listed(aki)[0]["waiting"] == 6


def test_gone_deletes_the_webhook(host, receiver, hooks):
    aki, receiver.status = host.player(), 410
    hooks.add(aki, receiver)
    solo(aki)
    eventually(lambda: not listed(aki))
    assert len(receiver.posts) == 1


def test_a_banned_player_is_told_nothing(host, receiver, hooks):
    id, (aki, ben) = host.match()
    hooks.add(aki, receiver, "MATCH_FINISHED")
    hooks.add(ben, receiver, "MATCH_FINISHED")
    host.admin.post(f"/v1/players/{aki.id}/ban", reason="Abuse.")
    ben.post(f"/v1/matches/{id}/resign")
    receiver.first(1)
    eventually(lambda: not listed(ben)[0]["waiting"])
    host.admin.post(f"/v1/players/{aki.id}/unban")
    drained(aki)
    assert [post.data["playerId"] for post in receiver.posts] == [ben.id]


def test_only_the_owner_sees_a_webhook_and_the_feed_shows_no_url_or_secret(host, receiver, hooks):
    aki, ben = host.player(), host.player("Ben")
    hook = hooks.add(aki, receiver, path="/private-path?key=private-key")
    assert listed(aki) == [hook | {"secret": None}] and listed(ben) == listed(host.admin) == []
    assert refusal(ben.post, f"/v1/me/webhooks/{hook['id']}/delete").code == "NOT_FOUND"
    reader = Client(host, aki.post("/v1/me/tokens", readOnly=True)["token"])
    assert listed(reader)[0]["url"] == f"{receiver.url}/"
    assert refusal(reader.post, "/v1/me/webhooks", url=receiver.url).code == "FORBIDDEN"

    feed, page = [], {"pageInfo": {"hasNextPage": True, "endCursor": "0"}}
    while page["pageInfo"]["hasNextPage"]:
        page = host.admin.get("/v1/admin/events", after=page["pageInfo"]["endCursor"])
        feed += page["edges"]
    text = json.dumps(feed) + host.log() + host.http.get("/metrics").text
    assert f"webhooks:{aki.id}" in text
    assert not any(word in text for word in ("private-path", "private-key", hook["secret"][6:]))


def test_graphql_makes_lists_and_deletes_webhooks(host, receiver):
    aki = host.player()
    create = """mutation($url: String!) {
      createWebhook(url: $url, events: [YOUR_TURN], idempotencyKey: "once") { webhook { id url events secret } }
    }"""
    made = aki.graphql(create, url=f" {receiver.url.upper()}/Kifu#top\n")
    hook = made["data"]["createWebhook"]["webhook"]
    assert (hook["url"], hook["events"]) == (f"{receiver.url}/Kifu", ["YOUR_TURN"])
    assert aki.graphql(create, url=f" {receiver.url.upper()}/Kifu#top\n") == made
    assert aki.graphql("{ webhooks { webhooks { id } } }")["data"]["webhooks"]["webhooks"] == [{"id": hook["id"]}]
    deleted = aki.graphql("mutation($id: ID!) { deleteWebhook(webhookId: $id) { refusal { code } } }", id=hook["id"])
    assert deleted == {"data": {"deleteWebhook": {"refusal": None}}} and listed(aki) == []


def test_the_quota_and_an_empty_choice_are_refused(host, receiver, hooks):
    aki = host.player()
    assert refusal(aki.post, "/v1/me/webhooks", url=receiver.url, events=[]).code == "INVALID_INPUT"
    for _ in range(10):
        hooks.add(aki, receiver)
    assert refusal(hooks.add, aki, receiver).code == "LIMIT_REACHED"
