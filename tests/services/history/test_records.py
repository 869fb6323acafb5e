"""A player's records in bulk."""

import json
from contextlib import ExitStack

import httpx
import pytest

from services.history import records as bulk
from services.history.downloads import DOWNLOADS_AT_ONCE
from tests.api.cli.shell import run
from tests.api.documents import ask
from tests.backends import eventually
from tests.harness import LONDON, TOKYO, Client, play_on, refusal
from tests.lists import everything
from tests.services import damage
from tests.services.history.matches import finished, ids, records, reopen, rule, started
from tests.services.tournaments.event import Event

PAGE = "query ($id: ID!) { playerRecords(playerId: $id) { edges { cursor } pageInfo { hasNextPage } } }"


def paged(client, player, **arguments):
    found = []
    while True:
        page = ask(client, "query", "playerRecords", playerId=player.id, **arguments)
        found += [edge["node"] for edge in page["edges"]]
        if not page["pageInfo"]["hasNextPage"]:
            return found
        arguments["after"] = page["pageInfo"]["endCursor"]


def seen_by(client, player, **arguments):
    downloaded = records(client, player, **arguments)
    assert downloaded == paged(client, player, first=2, **arguments)
    return ids(downloaded)


def download(client, player):
    return client.server.http.stream("GET", f"/v1/players/{player.id}/records", headers=client.headers)


def test_each_line_is_the_matchs_own_record_and_verifies(server, tmp_path):
    aki, ben = server.player("あき\u2027"), server.player()
    played = started(aki, ben)
    play_on(played, [aki, ben])
    corrected = finished(ben, aki, game=LONDON)
    rule(server.admin, corrected, (2, 3), (1, 4))

    reply = server.anonymous.send("GET", f"/v1/players/{aki.id}/records")

    assert (
        reply.headers["content-type"] == "application/x-ndjson" and "attachment" in reply.headers["content-disposition"]
    )
    singles = [aki.send("GET", f"/v1/matches/{id}/record").content for id in (played, corrected)]
    assert reply.content == b"".join(single + b"\n" for single in singles)
    for line in reply.content.splitlines():
        (tmp_path / "record.json").write_bytes(line)
        assert run("verify", tmp_path / "record.json")[0] == 0
    assert aki.send("HEAD", f"/v1/players/{aki.id}/records").content == b""
    described = aki.get("/openapi.json")["paths"]["/v1/players/{playerId}/records"]["get"]["responses"]["200"]
    assert list(described["content"]) == [reply.headers["content-type"]]


def test_a_private_record_goes_only_to_its_players_and_referees(server):
    aki, ben, referee, stranger = (server.player() for _ in range(4))
    a, private, b = finished(aki, ben), finished(aki, ben, private=True, referees=[referee.id]), finished(ben, aki)
    started(aki, ben)
    server.admin.post(f"/v1/matches/{started(aki, ben)}/abort", reason="No time")
    chat_only, one_match = (
        Client(server, aki.post("/v1/me/tokens", **limit)["token"]) for limit in ({"scopes": ["chat"]}, {"matchId": a})
    )

    for reader in (aki, ben, referee, server.admin):
        assert seen_by(reader, aki) == [a, private, b]
    for reader in (stranger, server.anonymous, chat_only, one_match):
        assert seen_by(reader, aki) == [a, b]
    hidden, unknown = (refusal(records, stranger, aki, after=id) for id in (private, "0" * 20))
    assert (hidden.code, hidden.detail.replace(private, "0" * 20)) == ("INVALID_INPUT", unknown.detail)
    assert refusal(stranger.get, "/v1/players/nobody/records").code == "NOT_FOUND"


def test_a_download_resumes_after_any_record_whatever_happened_to_it_since(server):
    aki, ben = server.player(), server.player()
    slow = started(aki, ben)
    a, b, c = finished(aki, ben), finished(aki, ben, game=LONDON), finished(aki, ben)
    assert ids(records(aki, aki, first=2)) == [a, b]
    assert (seen_by(aki, aki, after=f" {a.upper()} "), seen_by(aki, aki, game=TOKYO)) == ([b, c], [a, c])

    reopen(server.admin, b)
    ben.post(f"/v1/matches/{slow}/resign")

    assert (seen_by(aki, aki), seen_by(aki, aki, after=b), seen_by(aki, aki, after=slow)) == (
        [a, c, slow],
        [c, slow],
        [],
    )
    ben.post(f"/v1/matches/{b}/resign")
    assert seen_by(aki, aki) == [a, b, c, slow]


def test_a_shared_deal_stays_out_until_it_is_released(start_node):
    node = start_node()
    event = Event(node, 4, rounds=1, duplicate=True)
    (table, (aki, _)), (other, _) = event.tables()
    event.rule(table, 1, 2)
    daily = aki.post(f"/v1/games/{TOKYO}/challenge")["id"]
    aki.post(f"/v1/matches/{daily}/resign")
    assert seen_by(aki, aki) == seen_by(node.admin, aki) == []

    event.rule(other, 1, 2)
    eventually(lambda: ids(records(aki, aki)) == [table])
    node.clock.advance(24 * 3600)

    eventually(lambda: ids(records(aki, aki)) == [table, daily])
    assert seen_by(node.anonymous, aki) == [table]


@pytest.mark.parametrize("harm", [damage.cut, damage.delete])
def test_a_damaged_match_is_left_out_and_none_enters_the_cache(start_node, harm, monkeypatch):
    monkeypatch.setattr(bulk, "_IDS_AT_ONCE", 2)
    first = start_node()
    aki, ben = first.player(), first.player()
    a, bad, b = (finished(aki, ben) for _ in range(3))
    first.call(first.services.projector.catch_up)
    first.close()
    harm(first.database, f"match:{bad}", 3)
    node = start_node()

    assert seen_by(node.anonymous, aki) == [a, b]
    assert [each["stream"] for each in everything(node.admin, "/v1/admin/set-aside")] == [f"match:{bad}"]
    assert len(node.services.repository.cache._cache) == 0


def test_graphql_gives_each_record_of_a_page_once_and_cuts_a_long_page_short(start_node, monkeypatch):
    node = start_node()
    aki, ben = node.player(), node.player()
    first, _ = finished(aki, ben), finished(aki, ben)

    twice = aki.graphql(PAGE.replace("cursor", "node again: node"), id=aki.id)
    monkeypatch.setattr(bulk, "_EVENTS_ON_A_PAGE", 5)

    assert twice["errors"][0]["extensions"]["code"] == "TOO_LARGE"
    page = aki.graphql(PAGE, id=aki.id)["data"]["playerRecords"]
    assert page == {"edges": [{"cursor": first}], "pageInfo": {"hasNextPage": True}}


@pytest.mark.long
def test_a_download_waits_for_the_work_rate_and_comes_whole(start_server):
    server = start_server(rate_limit="on", work_rate="100/second")
    aki, ben = server.player(), server.player()
    played = [finished(aki, ben) for _ in range(3)]

    lines = aki.send("GET", f"/v1/players/{aki.id}/records").content.splitlines()

    assert ids(map(json.loads, lines)) == played
    assert lines[0].startswith(b"{") and any(line.startswith(b" ") for line in lines)


@pytest.mark.long
def test_a_revoked_token_breaks_a_download_off_and_downloads_are_counted(start_server):
    server = start_server(rate_limit="on", work_rate="100/hour")
    aki, ben = server.player(), server.player()
    first, second = finished(aki, ben), finished(aki, ben)
    token = aki.post("/v1/me/tokens", scopes=["read"])

    with download(Client(server, token["token"]), aki) as reply:
        lines = reply.iter_lines()
        assert json.loads(next(lines))["id"] == first
        assert aki.graphql(PAGE, id=aki.id)["errors"][0]["extensions"]["code"] == "RATE_LIMITED"
        aki.post(f"/v1/me/tokens/{token['id']}/revoke")
        with pytest.raises(httpx.RemoteProtocolError):
            next(lines)
    assert ids(records(ben, aki, after=first)) == [second]

    def status():
        with download(aki, aki) as reply:
            return reply.status_code

    with ExitStack() as stack:
        waiting = [stack.enter_context(download(aki, aki)) for _ in range(DOWNLOADS_AT_ONCE)]
        assert ({reply.status_code for reply in waiting}, status()) == ({200}, 429)
    eventually(lambda: status() == 200)
