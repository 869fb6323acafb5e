"""The kinds that a webhook must ask for by name, and where its address is kept."""

import hmac
import json
from pathlib import Path

import pytest

from domain.canonical import digest, encode
from services.store.keys import Key
from services.store.streams import Repository
from services.webhooks.hooks import DEFAULT_EVENTS, WEBHOOK_STREAMS, WebhookAdded
from tests.harness import TOKYO, refusal
from tests.services.chat.talk import say
from tests.services.tournaments.event import Event
from tests.services.webhooks.receiver import WEBHOOK_FLAGS, drained, listed

NEWER = ("INVITED", "INVITATION_DECLINED", "TAKEBACK_REQUESTED", "TABLE_OPENED")


def invite(host, guest):
    return host.post("/v1/matches", game=TOKYO, seats=2, invited=[guest.id], takebacks=True)["id"]


def stored(node):
    """Every row that could hold an address, as text."""
    database = node.services.log.database
    tables = ("stored_events", "webhook_urls", "webhook_messages", "webhooks")
    return str([dict(row) for table in tables for row in database.rows(f"SELECT * FROM {table}")])


def test_newer_kinds_go_only_to_a_webhook_that_names_them(host, start_receiver, hooks):
    aki, ben, plain, named = host.player(), host.player(), start_receiver(), start_receiver()
    assert hooks.add(aki, plain)["events"] == ["YOUR_TURN", "MATCH_FINISHED", "ROUND_STARTED"]
    hooks.add(aki, named, *NEWER)
    declined = invite(aki, ben)
    ben.post(f"/v1/matches/{declined}/decline")
    id = invite(ben, aki)
    aki.post(f"/v1/matches/{id}/join")
    ben.play(id, "pass")
    ben.post(f"/v1/matches/{id}/takeback", reason="A private word")
    ben.post(f"/v1/matches/{id}/resign")

    assert [(post.type, post.data["matchId"], post.data["senderId"]) for post in named.first(3)] == [
        ("match.invitation_declined", declined, ben.id),
        ("match.invited", id, ben.id),
        ("match.takeback_requested", id, ben.id),
    ]
    assert [post.type for post in plain.first(3)] == ["match.finished", "match.your_turn", "match.finished"]
    assert not any(b"private word" in post.body for post in named.posts)


def test_an_opened_table_is_told_and_a_blocked_players_request_is_not(host, receiver, hooks):
    id, (aki, ben) = host.match(takebacks=True)
    hooks.add(aki, receiver, *NEWER)
    aki.post(f"/v1/players/{ben.id}/block")
    ben.play(id, "pass")
    ben.post(f"/v1/matches/{id}/takeback")
    event = Event(host, 1, start=False)
    event.enter(aki)
    event.do("start")
    (post,) = receiver.first(1)
    assert (post.type, post.data["matchId"], post.data["round"]) == ("tournament.table_opened", event.tables()[0][0], 1)


def test_an_address_is_never_in_the_log_and_a_deletion_erases_it(start_node, receiver, database):
    node = start_node(database, **WEBHOOK_FLAGS)
    aki, ben, url = node.player(), node.player(), f"{receiver.url}/private-path"
    hook = aki.post("/v1/me/webhooks", url=url, key="k")
    ben.post("/v1/me/webhooks", url=f"{receiver.url}/another", key="k")
    uses = node.services.log.database.rows("SELECT state FROM stored_events WHERE topic = 'KeyUsed'")
    assert len(uses) == 2 and len({json.loads(row["state"])["fingerprint"] for row in uses}) == 1
    assert stored(node).count("private-path") == 1
    assert aki.post("/v1/me/webhooks", url=url, key="k") == hook
    assert "already used" in refusal(aki.post, "/v1/me/webhooks", url=receiver.url, key="k").detail
    assert "already used" in refusal(aki.post, "/v1/me/webhooks", url=url, events=["INVITED"], key="k").detail
    assert refusal(ben.post, f"/v1/me/webhooks/{hook['id']}/delete").code == "NOT_FOUND"
    assert [each["url"] for each in listed(aki)] == [url]

    aki.post(f"/v1/me/webhooks/{hook['id']}/delete")
    assert "private-path" not in stored(node)
    aki.post("/v1/me/webhooks", url=url, key="k")
    assert listed(aki) == [] and "private-path" not in stored(node)


def test_a_refused_address_is_not_kept_and_erasure_leaves_none(start_node, receiver):
    node = start_node(**WEBHOOK_FLAGS)
    aki, data = node.player(), node.services.personal_data
    urls = [aki.post("/v1/me/webhooks", url=f"{receiver.url}/kept-{n}")["url"] for n in range(10)]
    assert refusal(aki.post, "/v1/me/webhooks", url=f"{receiver.url}/one-too-many").code == "LIMIT_REACHED"
    assert "one-too-many" not in stored(node)
    exported = node.call(data.export, aki.id)["webhooks"]
    assert [(hook.url, hook.secret) for hook in exported] == [(url, None) for url in urls]
    node.call(data.erase, aki.id)
    assert listed(aki) == [] and "kept-" not in stored(node)


def test_a_webhook_whose_event_holds_its_address_still_works(start_node, receiver):
    node = start_node(**WEBHOOK_FLAGS)
    aki, app = node.player(), node.services
    key = Key(f"key:{aki.id}:{digest(b'k')[:32]}", digest(encode(["createWebhook", {"url": receiver.url}])))
    id = hmac.digest(app.secret.encode(), key.stream.encode(), "sha256").hex()[:20]
    added = WebhookAdded(id, receiver.url, DEFAULT_EVENTS, node.clock.now())
    node.call(Repository(app.log, app.hub, WEBHOOK_STREAMS).change, aki.id, lambda _: [added], key)

    assert aki.post("/v1/me/webhooks", url=receiver.url, key="k")["id"] == id
    assert [hook["url"] for hook in listed(aki)] == [receiver.url]
    aki.post("/v1/matches", game=TOKYO, seats=1)
    assert receiver.first(1)[0].type == "match.your_turn"
    drained(aki)
    node.call(app.personal_data.erase, aki.id)
    assert listed(aki) == []


@pytest.mark.long
def test_a_closed_account_is_told_nothing_and_leaves_no_address_or_message_in_the_files(start_server, receiver, hooks):
    server = start_server(**WEBHOOK_FLAGS)
    id, (aki, ben) = server.match()
    aki.post("/v1/me/webhooks", url=f"{receiver.url}/private-path", events=["MATCH_FINISHED"])
    hooks.add(ben, receiver, "MATCH_FINISHED")
    say(aki, id, "private-words")
    exported = aki.get("/v1/me/export")
    assert "private-path" in exported["webhooks"][0]["url"] and exported["chat"][0]["text"] == "private-words"

    with ben.stream(f"/v1/matches/{id}/chat/stream") as stream:
        assert next(stream)["data"]["text"] == "private-words"
        aki.post("/v1/me/close")
        assert next(stream)["data"]["deleted"]
    receiver.first(1)
    drained(ben)
    assert [post.data["playerId"] for post in receiver.posts] == [ben.id]
    files = b"".join(file.read_bytes() for file in Path(server.database).parent.glob("kifu.db*"))
    assert b"/kifu" in files and b"private-path" not in files and b"private-words" not in files
