"""A stream that cannot be read harms nothing else."""

import json

import pytest

from tests.api.cli.commands import run, succeeds
from tests.backends import eventually
from tests.harness import TOKYO, play_on, refusal
from tests.services import damage
from tests.services.webhooks.receiver import WEBHOOK_FLAGS
from tests.system.observe import metric

pytestmark = pytest.mark.long

FORFEIT = {"kind": "PER_MOVE", "seconds": 60, "onTimeout": "FORFEIT"}


def listed(client, path):
    return {edge["node"]["id"] for edge in client.get(path)["edges"]}


def forget_projections(database):
    """So that they meet the damaged rows, as they would have if the rows had been stored so."""
    damage.execute(database, "DELETE FROM meta WHERE name LIKE 'projection:%'")


def test_a_cut_row_is_named_in_the_log_and_counted_and_can_be_mended(database, start_server):
    server = start_server(database)
    (bad, (aki,)), (good, _) = server.match(seats=1), server.match(seats=1)
    server.stop()
    (row,) = damage.rows(database, f"SELECT state FROM stored_events WHERE {damage.ONE_EVENT}", f"match:{bad}", 2)
    damage.cut(database, f"match:{bad}", 2)
    forget_projections(database)
    server.start()

    refused = refusal(aki.play, bad, "pass")

    assert (refused.status, refused.code) == (500, "INTERNAL") and "set aside" in refused.detail
    assert listed(server.anonymous, "/v1/matches") == {good}
    assert metric(server, "kifu_streams_set_aside_total") == 1
    assert [line.get("stream") for line in map(json.loads, server.log().splitlines())] == [f"match:{bad}"]
    server.stop()
    damage.rewrite(database, f"match:{bad}", 2, lambda _: row["state"])
    forget_projections(database)
    server.start()
    aki.play(bad, "pass")
    assert listed(server.anonymous, "/v1/matches") == {good, bad}


@pytest.mark.parametrize("harm", [damage.cut, damage.rename_topic, damage.delete])
def test_lists_clocks_ratings_tournaments_and_the_feed_go_on(database, start_node, harm):
    first = start_node(database)
    bad, (aki, _) = first.match(clock=FORFEIT)
    cup = aki.post("/v1/tournaments", name="Cup", game=TOKYO, format="SWISS", tableSize=2, rounds=1)["id"]
    aki.post(f"/v1/tournaments/{cup}/bots", count=3)
    banned = first.player()
    banned.post("/v1/me/tokens")
    good, players = first.match(clock=FORFEIT)
    # A match is rated only if the seat that runs out of time has moved.
    for player in (*players, players[0]):
        player.play(good, "pass")
    first.close()
    for stream in (f"match:{bad}", f"tournament:{cup}", f"player:{banned.id}"):
        harm(database, stream, 2)
    forget_projections(database)
    node = start_node(database, clock=first.clock)
    aki = aki.on(node)

    node.clock.advance(3600)

    eventually(lambda: aki.match(good)["status"] == "FINISHED")
    assert good in listed(aki, "/v1/matches?status=FINISHED")
    assert len(aki.get(f"/v1/games/{TOKYO}/leaderboard")["edges"]) == 2
    for read in (
        lambda: aki.match(bad),
        lambda: aki.get(f"/v1/tournaments/{cup}"),
        lambda: banned.on(node).get("/v1/me"),
    ):
        assert "set aside" in refusal(read).detail
    other = aki.post("/v1/tournaments", name="Next", game=TOKYO, format="SWISS", tableSize=2, rounds=1)["id"]
    aki.post(f"/v1/tournaments/{other}/bots", count=2, bot="RANDOM")
    aki.post(f"/v1/tournaments/{other}/start")
    eventually(lambda: other in listed(aki, "/v1/tournaments?status=FINISHED"))
    fed = [edge["node"] for edge in node.admin.get("/v1/admin/events")["edges"]]
    assert {bool(each["event"]) for each in fed if each["stream"] == f"match:{bad}"} == {False}
    assert {bool(each["event"]) for each in fed if each["stream"] == f"match:{good}"} == {True}


def test_a_table_that_cannot_be_read_leaves_the_rest_of_its_round_to_be_counted(start_node):
    first = start_node()
    organiser, players = first.player(), [first.player() for _ in range(4)]
    cup = organiser.post("/v1/tournaments", name="Cup", game=TOKYO, format="SWISS", tableSize=2, rounds=1)["id"]
    for player in players:
        player.post(f"/v1/tournaments/{cup}/join")
    bad, good = organiser.post(f"/v1/tournaments/{cup}/start")["rounds"][0]["tables"]
    first.close()
    damage.cut(first.database, f"match:{bad['matchId']}", 2)
    node = start_node()
    by_id = {player.id: player.on(node) for player in players}

    play_on(good["matchId"], [by_id[id] for id in good["playerIds"]])

    tables = organiser.on(node).get(f"/v1/tournaments/{cup}")["rounds"][0]["tables"]
    assert [table["status"] for table in tables] == ["ACTIVE", "FINISHED"]
    assert organiser.on(node).post(f"/v1/tournaments/{cup}/abort", reason="A bad disk")["status"] == "ABORTED"


def test_a_byte_of_text_that_is_no_utf_8_is_no_outage(start_node, tmp_path):
    first = start_node()
    (bad, _), (good, _) = first.match(seats=1), first.match(seats=1)
    first.close()
    statement = f"UPDATE stored_events SET topic = CAST(x'd0' AS TEXT) || topic WHERE {damage.ONE_EVENT}"
    damage.execute(first.database, statement, f"match:{bad}", 2)
    forget_projections(first.database)
    node = start_node()

    assert good in listed(node.anonymous, "/v1/matches")
    assert node.admin.get("/v1/admin/events")["edges"]
    assert "set aside" in refusal(node.anonymous.match, bad).detail
    assert f"match:{bad}" in run("check", "--database", node.database).output
    succeeds("backup", tmp_path / "backup.db", "--database", node.database)


@pytest.mark.parametrize("first_request", ["read", "create"])
@pytest.mark.parametrize("harm", [damage.cut, damage.delete])
def test_components_are_mended_from_the_game(database, start_node, harm, first_request):
    first = start_node(database)
    id, (aki,) = first.match(seats=1)
    before = aki.match(id)
    first.close()
    (row,) = damage.rows(database, "SELECT originator_id FROM stored_events WHERE topic = 'ComponentsPinned'")
    harm(database, row["originator_id"], 1)
    node = start_node(database)

    if first_request == "create":
        node.match(seats=1)

    assert aki.on(node).match(id) == before
    succeeds("check", "--database", database)


def test_a_damaged_summary_stops_no_other_webhook(start_node, receiver):
    first = start_node(**WEBHOOK_FLAGS)
    aki = first.player()
    aki.post("/v1/me/webhooks", url=receiver.url, events=["YOUR_TURN"])
    bad = aki.post("/v1/matches", game=TOKYO, seats=1)
    receiver.first(1)
    first.close()
    damage.rewrite(
        first.database, f"match:{bad['id']}", bad["version"], lambda data: data.replace(b'",[0],', b'",[3],')
    )
    damage.execute(first.database, "UPDATE webhook_cursor SET position = 0")
    node = start_node(**WEBHOOK_FLAGS)

    good = aki.on(node).post("/v1/matches", game=TOKYO, seats=1)["id"]

    assert receiver.until(lambda post: post.data["matchId"] == good)


@pytest.mark.parametrize("statement", ["DELETE FROM meta", "UPDATE meta SET value = 'soon'"])
def test_clocks_run_without_a_readable_heartbeat(database, start_node, statement):
    start_node(database).close()
    damage.execute(database, f"{statement} WHERE name = 'heartbeat'")
    node = start_node(database)
    id, (aki,) = node.match(seats=1, clock=FORFEIT)

    assert aki.play(id, "pass")["receipt"]
    assert int(damage.rows(database, "SELECT value FROM meta WHERE name = 'heartbeat'")[0]["value"])
