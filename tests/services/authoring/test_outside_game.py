"""A game from outside the package gets every feature, with no change to the server."""

import json

from tests.backends import eventually
from tests.harness import kifu, play_on, refusal


def finished(player, path):
    return eventually(lambda: (read := player.get(path))["status"] == "FINISHED" and read)


def test_both_apis_have_its_types(host):
    id, (aki, _) = host.match("sticks")
    heap = aki.match(id)["view"]["heap"]
    assert aki.play(id, " TAKE  2")["view"] == {"type": "SticksView", "heap": heap - 2}
    query = "query ($id: ID!) { match(id: $id) { view { ... on SticksView { heap } } } }"
    assert aki.graphql(query, id=id) == {"data": {"match": {"view": {"heap": heap - 2}}}}
    assert "SticksMove" in aki.get("/openapi.json")["components"]["schemas"]


def test_undo_rollback_and_the_audit_log(host):
    id, (aki, ben) = host.match("sticks")
    start = aki.match(id)
    assert refusal(aki.play, id, "take 4").problem["rule"] == "S1"
    taken = aki.play(id, "take 3")
    assert aki.post(f"/v1/matches/{id}/undo")["view"] == start["view"]
    aki.play(id, "take 1")
    ben.play(id, "take 2")
    host.admin.post(f"/v1/matches/{id}/rollback", toVersion=start["version"], reason="A dispute.")
    assert aki.match(id)["view"] == start["view"] and aki.match(id, at=taken["version"])["view"] == taken["view"]
    lines = [edge["node"] for edge in ben.get(f"/v1/matches/{id}/log")["edges"]]
    assert [line["text"] for line in lines if line["undone"]] == [
        "Seat 0 takes 3.",
        "Seat 0 takes 1.",
        "Seat 1 takes 2.",
    ]


def test_verify_finds_it_by_its_entry_point(host, tmp_path):
    id, players = host.match("sticks")
    play_on(id, players)
    (record := tmp_path / "record.json").write_text(json.dumps(players[0].get(f"/v1/matches/{id}/record")))
    (package := tmp_path / "sticks-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: sticks\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[kifu.games]\nsticks = tests.services.authoring.sticks:Sticks\n")
    verdict = kifu("verify", record, PYTHONPATH=str(tmp_path))
    assert (verdict.returncode, verdict.stdout.split()[-1]) == (0, "SOUND")


def test_a_clock_hands_the_seat_to_its_strong_bot(start_node):
    node = start_node(games="tests.services.authoring.sticks:Sticks")
    aki, clock = node.player(), {"kind": "PER_MOVE", "seconds": 600, "onTimeout": "BOT"}
    match = aki.post("/v1/matches", game="sticks", seats=2, bots=["STRONG"], clock=clock)
    node.clock.advance(601)
    end = finished(aki, f"/v1/matches/{match['id']}")
    assert "SeatTimedOut" in [event["type"] for event in aki.events(match["id"])]
    # With best play on both sides, the first seat loses only from a multiple of four.
    assert end["result"]["standings"][0]["seat"] == int(match["view"]["heap"] % 4 == 0)


def test_a_round_robin_runs_to_its_standings_and_tells_a_webhook(host, receiver, hooks):
    organiser, players = host.player("Org"), {each.id: each for each in map(host.player, "ABCD")}
    hooks.add(organiser, receiver)
    terms = {"name": "Sticks night", "game": "sticks", "format": "ROUND_ROBIN", "rounds": 3, "tableSize": 2}
    path = f"/v1/tournaments/{organiser.post('/v1/tournaments', **terms)['id']}"
    for player in players.values():
        player.post(f"{path}/join")
    organiser.post(f"{path}/start")
    wins, pairs = dict.fromkeys(players, 0), set()
    for number in (1, 2, 3):
        assert receiver.first(number)[-1].data["round"] == number
        for table in organiser.get(path)["rounds"][number - 1]["tables"]:
            end = play_on(table["matchId"], [players[id] for id in table["playerIds"]])
            wins[table["playerIds"][end["result"]["standings"][0]["seat"]]] += 1
            pairs.add(frozenset(table["playerIds"]))
    ranked = [wins[each["player"]["id"]] for each in finished(organiser, path)["standings"]]
    assert len(pairs) == 6 and ranked == sorted(wins.values(), reverse=True)
