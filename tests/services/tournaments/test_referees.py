"""Named referees, at the tables and beside them."""

import json

import pytest

from domain.tournament import referees
from tests.backends import eventually
from tests.domain.archive.forger import unzipped
from tests.harness import refusal
from tests.services.tournaments.archived import download, sound
from tests.services.tournaments.event import Event

pytestmark = pytest.mark.long

TIE = [{"seat": 0, "rank": 1}, {"seat": 1, "rank": 1}]


def key_of(call, *arguments, **body):
    return refusal(call, *arguments, **body).problem["key"]


def own_tournaments(client):
    return [edge["node"]["id"] for edge in client.get("/v1/me/tournaments")["edges"]]


@pytest.mark.parametrize("duplicate", [False, True])
def test_a_change_of_referees_reaches_playing_and_finished_tables(server, tmp_path, duplicate):
    event = Event(server, 4, private=True, duplicate=duplicate)
    first, second = server.player("First"), server.player("Second")
    event.finish_round()
    finished, playing = (f"/v1/matches/{event.tables(number)[0][0]}" for number in (1, 2))
    assert refusal(first.get, playing).code == "NOT_FOUND"

    shown = event.do("referees", playerIds=[f" {first.id.upper()}", first.id, event.host.id])

    assert shown["referees"] == [{"id": first.id, "name": "First"}]
    assert own_tournaments(first) == [event.id]
    assert first.post(f"{playing}/pause", reason="A dispute")["paused"]
    first.post(f"{finished}/result", standings=TIE, reason="Miscounted")
    assert key_of(first.post, f"{event.path}/join") == "no-round-left"

    event.do("referees", playerIds=[second.id])

    assert own_tournaments(first) == []
    assert refusal(first.post, f"{playing}/resume", reason="Settled").code == "NOT_FOUND"
    assert refusal(first.post, f"{finished}/result", standings=TIE, reason="Again").code == "NOT_FOUND"
    second.post(f"{playing}/resume", reason="Settled")
    event.do("abort", reason="Rain")
    event.do("referees", playerIds=[first.id])
    archive = download(first, event)
    notes = sound(archive, tmp_path, first)
    assert f"{first.id} paused it" in notes and f"referees named in or after round 2: {second.id}" in notes
    for path in (finished, playing):
        record = first.get(f"{path}/record", signed=True)
        assert json.loads(unzipped(archive)[f"tables/{record['id']}.json"]) == record


def test_a_referee_stands_in_for_an_organiser_who_plays(sqlite_server):
    event = Event(sqlite_server, 0, start=False, tableSize=3, duplicate=True)
    judge, you = sqlite_server.player("Judge"), f"{event.path}/you"
    assert "Name a referee first" in event.host.get(you)["joinWarning"]
    event.do("referees", playerIds=[judge.id])
    assert "whom you named still can" in event.host.get(you)["joinWarning"]
    event.enter(event.host)
    event.do("invites", names=list("ABCDE"))
    tables = event.do("start")["rounds"][0]["tables"]
    own, other = sorted(tables, key=lambda table: event.host.id not in table["playerIds"])
    rival, second_rival = (id for id in own["playerIds"] if id != event.host.id)

    for table in tables:
        assert key_of(event.host.post, f"/v1/matches/{table['matchId']}/inspect", reason="A look") == "not-a-referee"
    assert key_of(event.do, "referees", playerIds=[judge.id, event.host.id]) == "referee-has-entered"
    assert key_of(event.do, "referees", playerIds=[rival]) == "referee-has-entered"
    assert key_of(event.do, "disqualify", playerId=rival, reason="Too good") == "own-table"
    assert key_of(judge.post, f"{event.path}/join") == "organiser-joins-late"
    assert key_of(judge.post, f"{event.path}/referees", playerIds=[]) == "organiser-only"
    assert key_of(judge.post, f"{event.path}/withdraw", playerId=other["playerIds"][0]) == "organiser-only"

    assert key_of(event.do, "invites/reissue", playerId=rival) == "own-table"
    assert judge.post(f"{event.path}/invites/reissue", playerId=rival)["code"]
    judge.post(f"{event.path}/no-show", playerId=other["playerIds"][0])
    judge.post(f"{event.path}/disqualify", playerId=rival, reason="Marked cards")
    shown = judge.post(f"{event.path}/withdraw", playerId=second_rival)

    statuses = {each["player"]["id"]: each["status"] for each in shown["standings"]}
    assert [statuses[id] for id in (other["playerIds"][0], rival, second_rival)] == [
        "WITHDRAWN",
        "DISQUALIFIED",
        "WITHDRAWN",
    ]


@pytest.mark.parametrize("duplicate", [False, True])
def test_an_organiser_who_plays_cannot_read_the_code_that_a_referee_reissues(sqlite_server, duplicate):
    event, judge = Event(sqlite_server, 0, start=False, duplicate=duplicate), sqlite_server.player("Judge")
    event.do("referees", playerIds=[judge.id])
    event.enter(event.host)
    names = list("ABC")
    for invite in event.do("invites", names=names)["invites"]:
        event.redeem(invite["code"])
    event.do("start")
    own, other = sorted((players for _, players in event.tables()), key=lambda players: event.host not in players)
    rival = other[0] if duplicate else next(player for player in own if player is not event.host)

    for _ in range(2):
        code = judge.post(f"{event.path}/invites/reissue", playerId=rival.id)["code"]

    for path in ("invites", "invites.csv", "invites/slips"):
        assert code not in event.host.send("GET", f"{event.path}/{path}").text
        assert code in sqlite_server.admin.send("GET", f"{event.path}/{path}").text
    assert event.host.get(f"{event.path}/invites/slips")["edges"] == []
    assert code not in json.dumps(event.do("invites", names=names))
    assert event.redeem(code).id == rival.id


def test_a_referee_who_enters_is_one_no_more(sqlite_server):
    event, judge = Event(sqlite_server, 1, start=False), sqlite_server.player("Judge")
    event.do("referees", playerIds=[judge.id])
    assert "stop being a referee" in judge.get(f"{event.path}/you")["joinWarning"]

    assert judge.post(f"{event.path}/join")["referees"] == []

    judge.post(f"{event.path}/withdraw")
    assert not judge.get(f"{event.path}/you")["referees"] and own_tournaments(judge) == []


def test_a_change_that_a_crash_cut_short_is_taken_up(start_node):
    node = start_node()
    event, judge = Event(node, 2), node.player("Judge")
    event.finish_round()
    store = node.services._tournament_store

    node.call(store.change, event.id, lambda state: referees.name(state, event.host.id, [judge.id]))

    first_table = f"{event.id}-r1-t1"
    eventually(lambda: "SET_RESULT" in judge.match(first_table)["rulings"])


def test_a_pause_shows_in_the_pairings_even_if_its_node_never_acts_on_it(start_node):
    node = start_node()
    event = Event(node, 4)
    (one, _), (other, _) = event.tables()

    def paused():
        return [table["paused"] for table in event.read()["rounds"][0]["tables"]]

    event.host.post(f"/v1/matches/{one}/pause", reason="Lunch")
    assert paused() == [True, False]
    event.host.post(f"/v1/matches/{one}/resume", reason="Lunch is over")
    assert paused() == [False, False]

    node.services.repository.listeners.remove(node.services._director._on_match_changed)
    event.host.post(f"/v1/matches/{other}/pause", reason="A dispute")
    # Reading the tournament would rouse the director.
    eventually(lambda: node.call(node.services._tournament_store.get, event.id).rounds[0].paused == {1})
    node.services.repository.listeners.append(node.services._director._on_match_changed)

    event.rule(other, 1, 2)
    assert paused() == [False, False]
