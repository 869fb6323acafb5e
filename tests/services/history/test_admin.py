"""The admin's lists: live matches, streams that were set aside, and the feed with its filters."""

import pytest

from services.players import account
from services.store import log_search
from tests.api.documents import ask
from tests.backends import eventually
from tests.harness import LONDON, TOKYO, refusal
from tests.lists import everything, pages
from tests.services import damage
from tests.services.history.matches import finished, ids, started

FEED, SET_ASIDE = "/v1/admin/events", "/v1/admin/set-aside"


def test_live_matches_include_private_ones_and_page_to_the_end(database, start_node):
    node = start_node(database)
    aki, ben = node.player(), node.player()
    a, b = started(aki, ben, private=True), aki.post("/v1/matches", game=LONDON, seats=2)["id"]
    finished(aki, ben)
    c, d = started(aki, ben), aki.post("/v1/matches", game=TOKYO, seats=2, private=True)["id"]
    path = "/v1/admin/matches"

    assert ids(everything(node.admin, path, first=1)) == [d, c, b, a]
    assert ids(everything(node.admin, path, status="active")) == [c, a]
    assert ids(everything(node.admin, path, game=LONDON)) == [b]
    assert ask(node.admin, "query", "liveMatches") == node.admin.get(path)
    assert "OPEN or ACTIVE" in refusal(node.admin.get, path, status="FINISHED").detail


def test_one_node_lists_what_another_has_set_aside_for_a_week(database, start_node):
    first = start_node(database)
    bad = sorted(first.match(seats=1)[0] for _ in range(2))
    first.call(first.services.projector.catch_up)
    first.close()
    for id in bad:
        damage.cut(database, f"match:{id}", 2)
    one, other = start_node(database, clock=first.clock), start_node(database, clock=first.clock)

    for id in bad:
        assert refusal(one.anonymous.match, id).code == "INTERNAL"

    eventually(lambda: len(everything(other.admin, SET_ASIDE)) == 2)
    listed = everything(other.admin, SET_ASIDE, first=1)
    assert [each["stream"] for each in listed] == [f"match:{id}" for id in bad]
    assert listed[0]["cause"] == "reading it fails with DecodeError"
    assert ask(other.admin, "query", "setAsideStreams") == other.admin.get(SET_ASIDE)
    first.clock.advance(8 * 24 * 3600)
    refusal(other.anonymous.match, bad[0])
    (again,) = everything(other.admin, SET_ASIDE)
    assert again["firstFailedAt"] == listed[0]["firstFailedAt"] < again["lastFailedAt"]


@pytest.mark.parametrize("longest_scan", [3, 50_000])
def test_each_filter_of_the_feed_finds_just_its_events_in_both_directions(
    database, start_node, monkeypatch, longest_scan
):
    node = start_node(database)
    aki, ben = node.player(), node.player()
    id = finished(aki, ben)
    aki.post("/v1/matches", key="once", game=TOKYO, seats=2)
    node.admin.post(f"/v1/players/{ben.id}/ban", reason="Spam")
    whole = everything(node.admin, FEED)
    monkeypatch.setattr(log_search, "LONGEST_SCAN", longest_scan)
    filters = [
        ({}, lambda event: True),
        ({"kind": "player"}, lambda event: event["stream"].startswith("player:")),
        ({"stream": f" MATCH:{id.upper()}"}, lambda event: event["stream"] == f"match:{id}"),
        ({"stream": ben.id}, lambda event: event["stream"] == f"player:{ben.id}"),
        ({"type": "match finished"}, lambda event: event["type"] == "MatchFinished"),
        ({"kind": "MATCH", "type": "PlayerJoined"}, lambda event: event["type"] == "PlayerJoined"),
    ]

    for wanted, passes in filters:
        expected = list(filter(passes, whole))
        assert everything(node.admin, FEED, first=2, **wanted) == expected != []
        assert everything(node.admin, FEED, first=2, newestFirst=True, **wanted) == expected[::-1]
    assert not [event for event in whole if event["stream"].startswith(("key:", "components:"))]
    assert ([] in pages(node.admin, FEED, type="PlayerBanned")) == (longest_scan == 3)
    (last,) = ask(node.admin, "query", "feed", first=1, kind="PLAYER", newestFirst=True)["edges"]
    assert last["node"]["data"]["reason"] == "Spam"
    assert "KIND:ID" in refusal(node.admin.get, FEED, stream="match:%").detail
    assert "MATCH, PLAYER" in refusal(node.admin.get, FEED, kind="key").detail


def test_the_feed_shows_no_secret_of_an_account(server):
    aki, ben = server.player(), server.player()
    aki.post("/v1/me/tokens", name="My laptop", scopes=["read"], expiresInSeconds=60)
    for action in ("block", "unblock"):
        aki.post(f"/v1/players/{ben.id}/{action}")
    aki.post("/v1/me/name", name="Akiko")
    aki.post("/v1/me/account", handle=f"aki{aki.id[:8]}", password="seven green trams")
    server.admin.post(f"/v1/players/{aki.id}/recovery-link")
    server.admin.post(f"/v1/players/{aki.id}/close")

    events = everything(server.admin, FEED, stream=f"player:{aki.id}")

    unseen = {kind.topic for kind in account.EVENTS} - {event["type"] for event in events}
    assert unseen <= {"TokenRevoked", "PlayerBanned", "PlayerUnbanned", "NameErased"}
    assert {name for event in events for name in event["data"]} == {"at"}
