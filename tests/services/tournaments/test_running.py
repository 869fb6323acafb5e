import csv
import io
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from tests.backends import eventually
from tests.harness import TOKYO, YOKOHAMA, Refused, play_on, refusal
from tests.services.tournaments.event import Event


def test_a_swiss_from_sign_up_to_final_standings(server):
    event = Event(server, 5, tableSize=3, finalTable=2)
    (first, seated), (second, others) = event.tables()
    match = seated[0].match(first)
    assert (match["status"], match["tournamentId"], match["rated"]) == ("ACTIVE", event.id, True)
    assert [each["id"] for each in match["referees"]] == [event.host.id]
    winner = play_on(first, seated)["result"]["standings"][0]
    assert event.standing(seated[winner["seat"]])["rounds"][0]["score"] == winner["score"]
    others[0].post(f"/v1/matches/{second}/resign")
    assert event.history(others[1]) == [("PLAYED", 5), ("PLAYING", 0)]
    event.finish_round()
    [(final, finalists)] = event.tables()
    event.rule(final, 2, 1)
    ended = event.read()
    assert (ended["status"], [each["final"] for each in ended["rounds"]]) == ("FINISHED", [False, False, True])
    assert [each["player"]["id"] for each in ended["standings"][:2]] == [finalists[1].id, finalists[0].id]
    assert sum(each["points"] for each in ended["standings"]) == 2 * (9 + 6)


def test_seat_0_starts_at_a_yokohama_table(sqlite_server):
    for id, players in Event(sqlite_server, 16, game=YOKOHAMA, tableSize=4).tables():
        assert [seat["toAct"] for seat in play_on(id, players, moves=4)["seats"]] == [True, False, False, False]


def test_a_corrected_result_flows_into_standings_and_ratings_after_the_end(server):
    event = Event(server, 2, rounds=1)
    [(match, (aki, bo))] = event.tables()
    # A table is unrated unless every seat has moved.
    for player in (aki, bo):
        player.play(match, "pass")
    event.rule(match, 1, 2)
    assert event.read()["status"] == "FINISHED"
    [won] = aki.get(f"/v1/players/{aki.id}/ratings")["ratings"]
    event.rule(match, 2, 1)
    assert (event.history(aki), event.history(bo)) == ([("PLAYED", 1)], [("PLAYED", 5)])
    [corrected] = bo.get(f"/v1/players/{bo.id}/ratings")["ratings"]
    assert (corrected["rating"], corrected["matches"]) == (won["rating"], 1)


def test_a_late_join_and_a_withdrawal_show_in_the_next_round(sqlite_server):
    event = Event(sqlite_server, 4)
    (match, (leaver, _)), (other, (finisher, _)) = event.tables()
    late = event.enter(sqlite_server.player("Late"))
    leaver.post(f"{event.path}/withdraw")
    finisher.post(f"{event.path}/withdraw", finishTable=True)
    assert (leaver.match(match)["status"], leaver.match(other)["status"]) == ("FINISHED", "ACTIVE")
    event.rule(other, 1, 2)
    assert event.history(leaver) == [("PLAYED", 1), ("ABSENT", 0)]
    assert event.history(finisher) == [("PLAYED", 5), ("ABSENT", 0)]
    assert event.history(late) == [("NOT_YET_JOINED", 0), ("PLAYING", 0)]
    assert len(event.read()["rounds"][1]["byes"]) == 1


def test_three_players_each_get_one_bye(sqlite_server):
    event = Event(sqlite_server, 3, rounds=3, byePoints=2)
    for _ in range(3):
        event.finish_round()
    assert [event.history(player).count(("BYE", 2)) for player in event.players.values()] == [1, 1, 1]


def test_the_organiser_settles_a_no_show_and_can_excuse_it(sqlite_server):
    event = Event(sqlite_server, 3, tableSize=3, manualRounds=True)
    event.do("rounds", number=1)
    [(match, (missing, aki, bo))] = event.tables()
    aki.play(match, "pass")
    assert "has made a move" in refusal(event.do, "no-show", playerId=aki.id).detail
    event.do("no-show", playerId=missing.id)
    bo.post(f"/v1/matches/{match}/resign")
    assert [event.history(each) for each in (missing, aki, bo)] == [[("ABSENT", 0)], [("PLAYED", 5)], [("PLAYED", 3)]]
    assert sorted(event.read()["nextRound"]["tables"][0]["playerIds"]) == sorted([aki.id, bo.id])
    event.rule(match, 1, 1, 3)
    assert event.history(missing) == [("PLAYED", 4)]


def test_where_the_whole_last_table_is_marked_nobody_wins_by_walkover(sqlite_server):
    event = Event(sqlite_server, 4)
    (played, came), (_, missing) = event.tables()
    came[0].play(played, "pass")
    event.rule(played, 1, 2)
    assert "has made a move" in refusal(event.do, "no-show", playerId=missing[0].id, otherPlayerIds=[came[0].id]).detail
    event.do("no-show", playerId=missing[0].id, otherPlayerIds=[each.id for each in missing])
    for player in missing:
        assert event.history(player) == [("ABSENT", 0), ("ABSENT", 0)]
        assert player.get(f"/v1/players/{player.id}/ratings")["ratings"] == []


def test_a_rollback_undoes_a_no_show(server):
    event = Event(server, 6, tableSize=3)
    (match, (late, *_)), (other, _) = event.tables()
    for _ in range(2):
        event.do("no-show", playerId=late.id)
        assert late.match(match)["seats"][0]["resigned"]
        event.host.post(f"/v1/matches/{match}/rollback", toVersion=0, reason="She is here")
    event.rule(other, 1, 2, 3)
    assert (event.standing(late)["status"], late.match(match)["seats"][0]["resigned"]) == ("ENTERED", False)


def test_the_clock_settles_a_no_show(start_node):
    node = start_node()
    event = Event(node, 2, clock={"kind": "PER_MOVE", "seconds": 600, "onTimeout": "FORFEIT"})
    [(match, (missing, aki))] = event.tables()
    aki.play(match, "pass")
    node.clock.advance(601)
    eventually(lambda: event.read()["status"] == "FINISHED")
    assert (event.history(missing), event.history(aki)) == ([("ABSENT", 0)], [("PLAYED", 5)])
    assert event.standing(missing)["status"] == "WITHDRAWN"


def test_a_disqualified_player_leaves_the_table_and_cannot_return(sqlite_server):
    event = Event(sqlite_server, 3, tableSize=3)
    [(match, (cheat, *_))] = event.tables()
    event.do("disqualify", playerId=cheat.id, reason="Used a solver")
    assert [seat["resigned"] for seat in cheat.match(match)["seats"]] == [True, False, False]
    assert (event.standing(cheat)["rank"], event.standing(cheat)["reason"]) == (3, "Used a solver")
    assert refusal(cheat.post, f"{event.path}/join").code == "FORBIDDEN"


def test_rounds_by_hand_with_a_swap(sqlite_server):
    event = Event(sqlite_server, 4, manualRounds=True)
    waiting = event.read()
    (a, b), (c, d) = (table["playerIds"] for table in waiting["nextRound"]["tables"])
    assert waiting["rounds"] == []
    event.do("swap", playerIds=[a, d])
    assert [table["playerIds"] for table in event.do("rounds", number=1)["rounds"][0]["tables"]] == [[d, b], [c, a]]
    event.finish_round()
    again = event.do("rounds", number=1)
    assert (len(again["rounds"]), again["nextRound"]["number"]) == (1, 2)


def test_a_start_by_two_nodes_at_once_pairs_the_round_once(nodes):
    event = Event(nodes[0], 6, start=False)

    def start(node):
        try:
            return event.host.on(node).post(f"{event.path}/start")["status"]
        except Refused as refused:
            return refused.code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(start, nodes * 2)) == ["ACTIVE"] + ["WRONG_STATUS"] * 3
    assert len(event.read()["rounds"]) == 1
    assert [len(player.get("/v1/me/matches")["edges"]) for player in event.players.values()] == [1] * 6


def test_a_repeated_key_has_no_second_effect(sqlite_server):
    event = Event(sqlite_server, 2, start=False)
    for _ in range(2):
        event.do("bots", key="bots", bot="random")
    assert event.do("start", key="go") == event.do("start", key="go")
    assert "Random bot 1" in [each["player"]["name"] for each in event.read()["standings"]]
    assert len(event.read()["standings"]) == 3


def test_a_scheduled_knockout_of_bots_plays_itself(start_node):
    node = start_node()
    tomorrow = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    event = Event(node, 0, start=False, format="knockout", startsAt=tomorrow)
    assert event.do("bots", bot="RANDOM", count=3)["status"] == "OPEN"
    node.clock.advance(86_400 + 60)
    eventually(lambda: event.read()["status"] == "FINISHED")
    assert [each["rank"] for each in event.read()["standings"]] == [1, 2, 3]


def test_aborting_ends_the_tables(sqlite_server):
    event = Event(sqlite_server, 4, duplicate=True)
    assert event.do("abort", reason="Fire alarm")["abortReason"] == "Fire alarm"
    matches = [event.host.match(match) for match, _ in event.tables()]
    assert [(match["status"], bool(match["seed"])) for match in matches] == [("ABORTED", True)] * 2


def test_lists_page_and_leave_out_private_tournaments(server):
    public, private = Event(server, 2), Event(server, 2, private=True)
    player = next(iter(private.players.values()))
    player.post(f"{public.path}/join")
    [newest] = server.anonymous.get("/v1/tournaments", first=1, game=TOKYO, status="active")["edges"]
    assert (newest["node"]["id"], newest["node"]["players"], newest["node"]["round"]) == (public.id, 3, 1)
    page = player.get("/v1/me/tournaments", first=1)
    rest = player.get("/v1/me/tournaments", after=page["pageInfo"]["endCursor"])
    assert [edge["node"]["id"] for edge in page["edges"] + rest["edges"]] == [private.id, public.id]
    assert refusal(server.anonymous.match, private.tables()[0][0]).code == "NOT_FOUND"


def test_a_node_that_last_saw_a_tournament_before_its_round_counts_a_table(nodes):
    event = Event(nodes[0], 2, rounds=1, start=False)
    assert nodes[1].anonymous.get(event.path)["status"] == "OPEN"
    event.do("start")
    ((match, players),) = event.tables()

    players[0].on(nodes[1]).post(f"/v1/matches/{match}/resign")

    eventually(lambda: event.read()["status"] == "FINISHED")
    assert '"trace"' not in nodes[1].log()


def test_both_apis_follow_a_tournament_live_from_another_node(nodes):
    event, outsider = Event(nodes[0], 2, rounds=1, start=False), nodes[1].anonymous
    with outsider.socket() as socket, outsider.stream(f"{event.path}/watch") as stream:
        socket.subscribe("subscription($id: ID!) { tournament(id: $id) { status standings { points } } }", id=event.id)
        assert socket.next()["status"] == next(stream)["data"]["status"] == "OPEN"
        start = "mutation($id: ID!) { startTournament(tournamentId: $id) { tournament { rounds { number } } } }"
        assert event.host.graphql(start, id=event.id)["data"]["startTournament"]["tournament"]["rounds"]
        event.finish_round()
        while (pushed := socket.next())["status"] != "FINISHED":
            pass
        assert pushed["standings"] == [{"points": 5}, {"points": 1}]
        assert next(each["data"] for each in stream if each["data"]["status"] == "FINISHED") == event.read()


def test_standings_and_pairings_download_as_csv(sqlite_server):
    event = Event(sqlite_server, 1, start=False)
    event.enter(sqlite_server.player("=HYPERLINK(1)"))
    event.do("start")
    for name in ("standings", "pairings"):
        reply = sqlite_server.anonymous.send("GET", f"{event.path}/{name}.csv")
        rows = csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig")))
        assert sorted(row["name"] for row in rows) == ["'=HYPERLINK(1)", "Player 0"]
        assert reply.headers["content-type"] == "text/csv; charset=utf-8"
    assert refusal(event.host.get, f"{event.path}/pairings.csv", round=2).code == "NOT_FOUND"


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"rounds": None}, "rounds"),
        ({"rounds": 0}, "rounds"),
        ({"tableSize": 5}, "tableSize"),
        ({"game": "chess"}, "no game"),
        ({"name": "a\nb"}, "one line"),
        ({"options": {"colour": 1}}, "colour"),
        ({"format": "KNOCKOUT", "advance": 2}, "At most 1 can advance"),
        ({"format": "KNOCKOUT", "finalTable": 2}, "Only a Swiss"),
        ({"format": "ROUND_ROBIN", "maxPlayers": 500}, "at most 200"),
        ({"points": [[1, 5]]}, "first place down"),
        ({"startsAt": "2030-05-04 10:00"}, "offset"),
        ({"startsAt": "2001-05-04T10:00Z"}, "has passed"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(sqlite_server, plan, cause):
    refused = refusal(Event, sqlite_server, 0, **plan)
    assert (refused.code, cause in refused.detail) == ("INVALID_INPUT", True), refused.detail
