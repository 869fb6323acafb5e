"""Delivery through crashes, rebuilds and restores, and across nodes."""

import asyncio

from standardwebhooks import Webhook

from services.bootstrap import open_services
from services.settings import Settings
from services.store.backup import copy_store
from services.webhooks.outbox import MOST_WAITING, Message, Outbox
from tests.authors.receiver import HANG, WEBHOOK_FLAGS, drained
from tests.harness import TOKYO, kifu, play_on


def ended(match):
    return lambda post: post.type == "match.finished" and post.data["matchId"] == match


def test_a_crash_loses_nothing_and_a_rebuild_or_a_restore_repeats_nothing(start_server, receiver, hooks, tmp_path):
    server = start_server(**WEBHOOK_FLAGS, webhook_timeout=1)
    aki, receiver.status = server.player(), HANG
    secret = aki.post("/v1/me/webhooks", url=receiver.url)["secret"]
    id = aki.post("/v1/matches", game=TOKYO, seats=1)["id"]
    (in_flight,) = receiver.first(1)
    play_on(id, [aki], moves=3)
    server.kill()
    receiver.status = 204
    server.start()
    receiver.until(lambda post: post.id == in_flight.id and post.status == 204)
    drained(aki)
    assert len({post.data["version"] for post in receiver.posts if post.status == 204}) == 4

    receiver.posts.clear()
    assert kifu("rebuild", "--database", server.database).returncode == 0
    aki.play(id, "pass")
    aki.post(f"/v1/matches/{id}/resign")
    assert len(receiver.until(ended(id))) == 2
    server.stop()

    # The target has been opened before, so it has a cursor at 0.
    receiver.posts.clear()
    target = str(tmp_path / "restored.db")
    with open_services(Settings(database=target), {}):
        pass
    copy_store(server.database, target)
    aki = aki.on(start_server(target, **WEBHOOK_FLAGS))
    later = aki.post("/v1/matches", game=TOKYO, seats=1)["id"]
    aki.post(f"/v1/matches/{later}/resign")
    assert [post.data["matchId"] for post in receiver.until(ended(later))] == [later, later]
    assert Webhook(secret).verify(receiver.posts[0].body, receiver.posts[0].headers)


def test_two_nodes_send_each_message_once_and_one_takes_over(start_server, postgres, receiver, hooks):
    database = postgres.new_database()
    one, other = (start_server(database, **WEBHOOK_FLAGS) for _ in range(2))
    id, (aki, ben) = one.match()
    hooks.add(aki.on(other), receiver)
    for _ in range(12):
        aki.play(id, "pass")
        ben.on(other).play(id, "pass")
    receiver.first(12)
    drained(aki)
    assert len(receiver.posts) == len({post.data["version"] for post in receiver.posts}) == 12

    aki.post(f"/v1/matches/{id}/resign")
    one.stop()
    assert len({post.id for post in receiver.until(ended(id))}) == 13


def test_a_full_queue_drops_its_oldest_messages_and_nobody_elses(tmp_path):
    async def check(outbox):
        flood = [Message(f"msg_{n}", "flooded", "aki", n, "{}") for n in range(MOST_WAITING + 5)]
        await outbox.add(0, 1, [Message("msg_quiet", "quiet", "ben", 0, "{}"), *flood], now=0)
        await outbox.add(0, 1, [Message("msg_late", "quiet", "ben", 1, "{}")], now=0)
        assert await outbox.backlogs(["flooded", "quiet"]) == {"flooded": (MOST_WAITING, None), "quiet": (1, None)}
        assert (await outbox.claim("flooded", 0, 10)).id == "msg_5"

    with open_services(Settings(database=str(tmp_path / "kifu.db")), {}) as app:
        asyncio.run(check(Outbox(app.log, app.secret)))
