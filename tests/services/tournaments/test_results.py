"""What the pairings and standings say of a result, and what a referee is told before setting one."""

import csv
import gzip
import io
from pathlib import Path

import pytest

from tests.harness import TOKYO, refusal
from tests.services.tournaments.archived import download, sound
from tests.services.tournaments.event import Event


def placings(*ranks, scores=None):
    scores = scores or [100 - rank for rank in ranks]
    return [{"seat": seat, "rank": rank, "score": scores[seat]} for seat, rank in enumerate(ranks)]


def warnings(referee, match, *ranks, scores=None):
    reply = referee.post(f"/v1/matches/{match}/result/preview", standings=placings(*ranks, scores=scores))
    return {each["key"]: each["text"] for each in reply["warnings"]}


def rule(event, match, *ranks, scores):
    event.host.post(f"/v1/matches/{match}/result", standings=placings(*ranks, scores=scores), reason="Ruled")


def seats(table, *fields):
    return [tuple(seat[field] for field in fields) for seat in table["seats"]]


def sheet(event, name):
    text = event.server.anonymous.send("GET", f"{event.path}/{name}.csv").text
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def name_of(event, player):
    return event.standing(player)["player"]["name"]


def test_a_walkover_and_then_a_win_by_130_to_70_give_a_share_of_1_30(server):
    event = Event(server, byePoints=4)
    (_, (winner, missing)), (other, _) = event.tables()
    event.do("no-show", playerId=missing.id)
    event.rule(other, 1, 2)
    table = event.read()["rounds"][0]["tables"][0]
    assert table["ending"] == "WALKOVER"
    assert seats(table, "place", "points", "absent", "resigned") == [(1, 4, False, False), (None, 0, True, False)]

    [(match, players)] = event.tables()
    wins = [player is winner for player in players]
    rule(event, match, *(1 if won else 2 for won in wins), scores=[130 if won else 70 for won in wins])
    standing = event.standing(winner)
    assert (standing["points"], standing["scoreShare"]) == (9, 1.3)
    assert [each["walkover"] for each in standing["rounds"]] == [True, False]
    assert sheet(event, "standings")[0]["walkover rounds"] == "1"


def test_pairings_name_the_winner_whatever_the_scores(server):
    event = Event(server, format="KNOCKOUT", rounds=None)
    before = event.read()
    assert {each["ranked"] for each in before["standings"]} == {False}
    assert seats(before["rounds"][0]["tables"][0], "place", "points", "advances") == [(None, None, False)] * 2

    rule(event, event.tables()[0][0], 2, 1, scores=(90, 10))
    after = event.read()
    ruled, playing = after["rounds"][0]["tables"]
    assert (ruled["ending"], playing["ending"]) == ("RULING", None)
    assert seats(ruled, "place", "score", "points", "advances") == [(2, 90, 1, False), (1, 10, 5, True)]
    assert {each["ranked"] for each in after["standings"]} == {True}
    rows = [(row["place"], row["ending"], row["advances"]) for row in sheet(event, "pairings")]
    assert rows == [("2", "ruling", ""), ("1", "ruling", "yes"), ("", "", ""), ("", "", "")]


def test_a_duplicate_round_shows_no_points_until_it_is_over(server):
    event = Event(server, format="KNOCKOUT", rounds=None, duplicate=True)
    (first, _), (second, _) = event.tables()
    event.rule(first, 1, 2)
    read = event.read()
    assert (
        seats(read["rounds"][0]["tables"][0], "place", "score", "points", "advances") == [(None, None, None, False)] * 2
    )
    assert not any(each["ranked"] for each in read["standings"])
    assert {(row["points"], row["advances"]) for row in sheet(event, "pairings")} == {("", "")}
    assert warnings(event.host, second, 1, 2).keys() == {"ends-game", "not-compared", "ends-round"}
    event.rule(second, 1, 2)
    assert seats(event.read()["rounds"][0]["tables"][0], "points", "advances") == [(5, True), (1, False)]


def test_a_swiss_eliminates_nobody_and_a_correction_can_be_too_late_for_its_final(server):
    event = Event(server, rounds=1, finalTable=2)
    (match, (_, loser)), _ = event.tables()
    standings = event.finish_round()["standings"]
    assert [(each["status"], each["missedCut"]) for each in standings] == [("ENTERED", False)] * 2 + [
        ("ENTERED", True)
    ] * 2
    assert warnings(event.host, match, 1, 2) == {}
    too_late = f"It is too late to change the final table: it has started without {name_of(event, loser)}."
    assert warnings(event.host, match, 2, 1) == {"too-late-for-final": too_late}

    [(final, (_, second))] = event.tables()
    assert [each["finalPlace"] for each in event.finish_round()["standings"]] == [1, 2, None, None]
    assert sheet(event, "standings")[-1]["round 2"] == "missed cut"
    assert name_of(event, second) in warnings(event.host, final, 2, 1)["changes-winner"]


def test_a_correction_that_is_too_late_leaves_the_bracket_as_it_is(server):
    event = Event(server, format="KNOCKOUT", rounds=None)
    (match, (_, loser)), _ = event.tables()
    event.finish_round()
    assert warnings(event.host, match, 1, 2, scores=(80, 20)) == {}
    assert name_of(event, loser) in warnings(event.host, match, 2, 1)["too-late-for-bracket"]
    event.rule(match, 2, 1)
    assert seats(event.read()["rounds"][0]["tables"][0], "place", "advances") == [(2, True), (1, False)]


def test_a_preview_tells_of_no_shows_and_waiting_rounds_and_stores_nothing(server):
    event = Event(server, manualRounds=True)
    event.do("rounds", number=1)
    (match, (_, missing)), (other, _) = event.tables()
    event.do("no-show", playerId=missing.id)
    event.rule(other, 1, 2)
    before = event.read(), event.host.get(f"/v1/matches/{match}")["version"]
    assert warnings(event.host, match, 1, 2).keys() == {"no-show", "seats-again"}
    assert warnings(event.host, match, 1, 1).keys() == {"no-show-excused", "seats-again"}
    assert (event.read(), event.host.get(f"/v1/matches/{match}")["version"]) == before

    event.do("rounds", number=2)
    assert warnings(event.host, other, 2, 1).keys() == {"rounds-stay-seated"}


def test_a_preview_serves_any_match_and_refuses_what_the_result_would(server):
    aki, bo = server.player("Aki"), server.player("Bo")
    match = aki.post("/v1/matches", game=TOKYO, seats=2)["id"]
    assert refusal(warnings, server.admin, match, 1, 2).problem["key"] == "match-never-started"
    bo.post(f"/v1/matches/{match}/join")
    assert refusal(warnings, server.admin, match, 1).problem["key"] == "bad-placings"
    assert warnings(server.admin, match, 1, 2, scores=(3, 9)) == {
        "ends-game": "This game is still being played. A result ends it, and opens its secrets.",
        "scores-do-not-fit": "The scores do not fit the places: Bo scored more than Aki, but is placed no higher.",
    }
    aki.post(f"/v1/matches/{match}/resign")
    assert warnings(server.admin, match, 2, 1, scores=(9, 3)) == {}


def test_a_stored_tournament_with_a_no_show_keeps_its_standings(start_node, tmp_path):
    frozen = Path(__file__).parent / "released-tournaments.db.gz"
    (tmp_path / "old.db").write_bytes(gzip.decompress(frozen.read_bytes()))
    client = start_node(tmp_path / "old.db").anonymous
    [edge] = client.get("/v1/tournaments", status="FINISHED")["edges"]
    stored = client.get(f"/v1/tournaments/{edge['node']['id']}")
    merits = [
        (each["rank"], each["points"], each["scoreShare"], each["opponentStrength"]) for each in stored["standings"]
    ]
    assert merits == [
        (1, 10.0, 1.005076, 2.0),
        (2, 10.0, 1.002538, 1.0),
        (3, 6.0, 0.994924, 5.0),
        (4, 2.0, 0.994924, 5.0),
        (5, 0.0, 0.0, 0.0),
    ]
    assert "WALKOVER" in [table["ending"] for table in stored["rounds"][0]["tables"]]
    assert not any(record["walkover"] for each in stored["standings"] for record in each["rounds"])


@pytest.mark.long
def test_the_archive_of_a_round_robin_with_a_leaver_and_a_walkover_is_sound(sqlite_server, tmp_path):
    event = Event(sqlite_server, 4, format="ROUND_ROBIN", rounds=None)
    (_, (leaver, beaten)), _ = event.tables()
    event.finish_round()
    leaver.post(f"{event.path}/withdraw")
    [playing] = [table for table in event.read()["rounds"][1]["tables"] if not table["ending"]]
    event.rule(playing["matchId"], 1, 2)
    standings = event.finish_round()["standings"]

    assert event.standing(leaver)["annulled"]
    met = event.standing(beaten)["rounds"][0]
    assert (met["place"], met["points"], met["rescored"]) == (2, 5, True)
    assert sum(record["walkover"] for each in standings for record in each["rounds"]) == 1
    assert "place 1" in sound(download(event.host, event), tmp_path, event.host)


def test_a_paused_table_says_so(sqlite_server):
    event = Event(sqlite_server)
    match = event.tables()[0][0]
    for action, paused in (("pause", True), ("resume", False)):
        event.host.post(f"/v1/matches/{match}/{action}", reason="A dispute")
        assert [table["paused"] for table in event.read()["rounds"][0]["tables"]] == [paused, False]
