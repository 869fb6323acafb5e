"""Delivery through crashes, rebuilds and restores, and across nodes."""

import asyncio

import pytest
from standardwebhooks import Webhook

from api.games import load_games
from domain.match import seating
from services.bootstrap import open_services
from services.settings import Settings
from services.store.backup import copy_store
from services.tournaments.store import TournamentStore
from services.webhooks.collector import Collector
from services.webhooks.news import News
from services.webhooks.outbox import MOST_WAITING, Message, Outbox
from tests.backends import eventually
from tests.harness import TOKYO, play_on
from tests.services.webhooks.receiver import HANG, WEBHOOK_FLAGS, drained

pytestmark = pytest.mark.long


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
    eventually(lambda: len({post.data["version"] for post in receiver.posts if post.status == 204}) == 4)
    drained(aki)

    receiver.posts.clear()
    with open_services(Settings(database=server.database), {}) as app:
        asyncio.run(app.projector.rebuild())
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
    aki = aki.on(start_server(target, **WEBHOOK_FLAGS | {"webhook_retry": 0.000001}))
    later = aki.post("/v1/matches", game=TOKYO, seats=1)["id"]
    aki.post(f"/v1/matches/{later}/resign")
    assert [post.data["matchId"] for post in receiver.until(ended(later))] == [later, later]
    assert Webhook(secret).verify(receiver.posts[0].body, receiver.posts[0].headers)

    # This server's waits are short enough to see it give up.
    receiver.posts.clear()
    receiver.status = 500
    aki.post("/v1/matches", game=TOKYO, seats=1)
    receiver.first(11)
    drained(aki)
    assert [post.id for post in receiver.posts] == [receiver.posts[0].id] * 11


def test_two_nodes_send_each_message_once_and_go_on_when_one_stops(start_server, postgres, receiver, hooks):
    database = postgres.new_database()
    one, other = (start_server(database, **WEBHOOK_FLAGS, webhook_timeout=6) for _ in range(2))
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


def test_while_nobody_has_a_webhook_no_event_is_collected(tmp_path):
    async def check(app):
        await app.table.create(app.table.prepare("solo", TOKYO, 1), "aki", lambda draft: seating.join(draft, "aki"))
        news = News(app.log, app.table, TournamentStore(app.log, app.hub))
        assert not await Collector(app.log, app.projector, news, Outbox(app.log, app.secret)).collect()

    with open_services(Settings(database=str(tmp_path / "kifu.db")), load_games()) as app:
        asyncio.run(check(app))
        (cursor,) = app.log.database.rows("SELECT position FROM webhook_cursor")
        assert cursor["position"] == 0 < app.log.database.last_position()
