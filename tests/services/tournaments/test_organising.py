"""Settings, check-in, announcements, bans and early ends, through the API."""

import pytest

from services.ambient import iso
from tests.backends import eventually
from tests.harness import LONDON, TOKYO, refusal
from tests.services.tournaments.archived import download, sound
from tests.services.tournaments.event import Event

PLAN = {"name": "Club night", "game": TOKYO, "format": "SWISS", "rounds": 2, "tableSize": 2}


def seated(round):
    return {*round["byes"], *(id for table in round["tables"] for id in table["playerIds"])}


def test_an_edit_keeps_the_entrants_and_the_commitment_and_shows_in_lists(server, tmp_path):
    event = Event(server, 3, start=False)
    before = event.read()
    plan = PLAN | {"name": "London cup", "game": LONDON, "tableSize": 3, "rounds": 1, "private": True}

    after = server.admin.post(f"{event.path}/settings", **plan)

    assert {name: after[name] for name in ("name", "game", "private")}.items() <= plan.items()
    for name in ("id", "organiser", "commitment", "createdAt", "standings"):
        assert after[name] == before[name]
    assert event.do("settings", **plan)["version"] == after["version"]
    [listed] = event.host.get("/v1/me/tournaments", game=LONDON)["edges"]
    assert (listed["node"]["name"], listed["node"]["tableSize"], listed["node"]["players"]) == ("London cup", 3, 3)
    assert event.id not in str(server.anonymous.get("/v1/tournaments"))
    faults = {
        "entrants-do-not-fit": {"maxPlayers": 2},
        "swiss-needs-rounds": {"rounds": None},
        "start-time-passed": {"startsAt": "2020-01-01T10:00Z"},
    }
    for key, fault in faults.items():
        assert refusal(event.do, "settings", **plan | fault).problem["key"] == key
    event.do("start")
    assert refusal(event.do, "settings", **plan).problem["key"] == "settings-fixed"
    assert event.finish_round()["endReason"] is None
    assert "the settings were changed" in sound(download(event.host, event), tmp_path, event.host)


@pytest.mark.long
def test_a_scheduled_start_follows_an_edit_and_seats_only_those_who_checked_in(start_node):
    node = start_node()
    full, empty = (Event(node, 3, start=False) for _ in range(2))
    for event in (full, empty):
        event.do("settings", **PLAN, checkIn=True, startsAt=iso(node.clock.now() + 60_000))
    aki, bo, _ = full.players.values()
    aki.post(f"{full.path}/check-in")
    full.do("check-in", playerId=bo.id)

    node.clock.advance(61)

    eventually(lambda: full.read()["rounds"] and empty.read()["status"] == "ABORTED")
    assert seated(full.read()["rounds"][0]) == {aki.id, bo.id}
    ended = empty.read()
    assert (ended["endReason"], ended["checkedIn"]) == ("TOO_FEW_CHECKED_IN", [])
    assert ended["endText"] == ended["abortReason"] == "Too few players had checked in by the scheduled start."


def test_one_who_opens_an_invite_late_checks_in_and_plays_the_next_round(sqlite_server, tmp_path):
    event = Event(sqlite_server, 2, start=False, checkIn=True)
    [invite] = event.do("invites", names=["Late"])["invites"]
    assert "2 checked-in players" in refusal(event.do, "start").detail
    for player in event.players.values():
        player.post(f"{event.path}/check-in")
    event.do("start")
    late = event.redeem(invite["code"])
    assert (event.standing(late)["status"], event.standing(late)["reason"]) == ("WITHDRAWN", "Did not check in.")

    assert late.id in late.post(f"{event.path}/check-in")["checkedIn"]

    role = late.get(f"{event.path}/you")
    assert (role["entered"], role["checkedIn"], role["firstRound"], role["table"]) == (True, True, 2, None)
    assert late.id in seated(event.finish_round()["rounds"][1])
    event.finish_round()
    sound(download(late, event), tmp_path, late)


def test_announcements_are_public_and_one_that_was_removed_is_gone(sqlite_server):
    event = Event(sqlite_server, 0, start=False)
    event.do("announcements", text="Wrong room")
    event.do("announcements", text="  <b>Lunch</b> at one.\r\n\r\n\tBack at two.\n")
    for _ in range(2):
        event.do("announcements/remove", number=1)

    [shown] = event.read()["announcements"]

    assert (shown["number"], shown["text"]) == (2, "<b>Lunch</b> at one. Back at two.")
    assert refusal(event.do, "announcements/remove", number=3).code == "NOT_FOUND"
    assert refusal(event.do, "announcements", text=" \n ").problem["key"] == "text-empty"
    assert refusal(event.do, "announcements", text="x" * 501).problem["key"] == "text-too-long"


def test_a_banned_player_is_not_seated_admitted_or_named(server, tmp_path):
    event = Event(server, 4, rounds=3, manualRounds=True)
    banned, forgiven, *_ = event.players.values()

    def ban(player):
        server.admin.post(f"/v1/players/{player.id}/ban", reason="The admin's own words")

    ban(banned)
    assert banned.id not in seated(event.do("rounds", number=1)["rounds"][0])
    ban(forgiven)
    server.admin.post(f"/v1/players/{forgiven.id}/unban")
    assert seated(event.finish_round()["nextRound"]) == event.players.keys() - {banned.id}

    assert event.standing(banned)["reason"] == "This account could not take part."
    assert refusal(event.do, "bring-back", playerId=banned.id).problem["key"] == "must-join-again"
    other = Event(server, 0, start=False)
    for route in ("admit", "referees"):
        refused = refusal(other.do, route, playerIds=[banned.id])
        assert refused.detail == "The account of Player 0 cannot take part."
        assert refusal(forgiven.post, f"{other.path}/{route}", playerIds=[banned.id]).code == "FORBIDDEN"
    assert "own words" not in str(event.do("abort", reason="Rain"))
    assert "whose account could not play" in sound(download(event.host, event), tmp_path, event.host)


def test_when_all_but_one_withdraw_it_says_why_it_ended(sqlite_server):
    event = Event(sqlite_server, 2)

    ended = event.tables()[0][1][0].post(f"{event.path}/withdraw")

    assert (ended["status"], ended["endReason"], ended["abortReason"]) == ("FINISHED", "TOO_FEW_LEFT", None)
    assert "too few players were left" in ended["endText"]
