"""The time to reveal in a running node. Only outages take real time, and those times are compared from the log."""

import time
from contextlib import closing
from datetime import datetime

import pytest

from domain.instant import iso
from tests.backends import eventually
from tests.harness import refusal
from tests.in_process import Node
from tests.services.fair_deals.calls import create, full_table, join, misses, named_as_missing, reveal, sound_record

pytestmark = pytest.mark.long

DAY = 86_400


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    with closing(Node(tmp_path_factory.mktemp("reveals") / "kifu.db", events_per_match=24)) as started:
        yield started


def aborted(player, id):
    return eventually(lambda: (match := player.match(id))["status"] == "ABORTED" and match)


def milliseconds(text):
    return round(1000 * datetime.fromisoformat(text).timestamp())


@pytest.mark.parametrize(
    ("terms", "seconds"),
    [
        ({}, DAY),
        ({"clock": {"kind": "PER_MOVE", "seconds": 3 * DAY}}, 3 * DAY),
        ({"clock": {"kind": "BANK", "seconds": 600}, "revealSeconds": 90}, 90),
    ],
)
def test_the_time_to_reveal_suits_the_match_and_runs_from_the_last_join(node, terms, seconds):
    made = create(node.player(), **terms)
    assert (made["revealSeconds"], made["revealBy"]) == (seconds, None)
    node.clock.advance(5)

    assert join(node.player(), made["id"])["revealBy"] == iso(node.clock.now() + 1000 * seconds)


def test_the_deadline_names_everyone_who_has_not_revealed(node):
    id, (aki, ben, chie) = full_table(node, seats=3)
    node.clock.advance(DAY - 1)
    reveal(ben, id)
    node.clock.advance(3600)

    assert refusal(reveal, aki, id).code == "WRONG_STATUS"
    assert aborted(ben, id)["endText"] == "These players did not reveal in time: Aki, Chie."
    assert named_as_missing(sound_record(ben, id)) == [aki.id, chie.id]
    assert "Chie does not reveal their entropy in time." in [event["text"] for event in ben.events(id)]
    assert [misses(each) for each in (aki, ben, chie)] == [(1, 0), (0, 0), (1, 0)]


def test_a_tiny_limit_counts_only_against_the_creator(node):
    id, (aki, ben) = full_table(node, revealSeconds=1)
    node.clock.advance(3600)

    aborted(aki, id)
    assert (misses(aki), misses(ben)) == ((1, 0), (0, 1))


def test_a_table_with_no_room_for_more_events_still_meets_its_deadline(node):
    aki, ben, chie = node.player("Aki"), node.player("Ben"), node.player("Chie")
    id = create(aki, seats=3)["id"]
    for _ in range(10):
        join(ben, id)
        ben.post(f"/v1/matches/{id}/leave")
    join(ben, id)
    assert join(chie, id)["version"] == 24
    reveal(aki, id)
    reveal(ben, id)
    node.clock.advance(2 * DAY)

    assert aborted(aki, id)["endText"] == "Chie did not reveal their entropy in time."


def test_the_deadline_survives_a_crash_and_the_outage_is_given_back(start_server):
    server = start_server()
    patient, (aki, ben) = full_table(server, revealSeconds=3600)
    before = milliseconds(aki.match(patient)["revealBy"])
    hasty = create(ben, seats=1, revealSeconds=2)
    server.kill()
    down = time.time()
    time.sleep(2.1)
    least = round(1000 * (time.time() - down))
    server.start()

    eventually(lambda: milliseconds(aki.match(patient)["revealBy"]) >= before + least)
    aborted(ben, hasty["id"])
    assert sound_record(ben, hasty["id"])["events"][-1]["at"] >= milliseconds(hasty["revealBy"]) + least
    reveal(aki, patient)
    assert reveal(ben, patient)["status"] == "ACTIVE"


def test_two_nodes_record_a_miss_once(nodes):
    aki = nodes[0].player()
    id = create(aki, seats=1, revealSeconds=1)["id"]

    aborted(aki.on(nodes[1]), id)
    assert named_as_missing(sound_record(aki, id)) == [aki.id]
    assert misses(aki.on(nodes[1])) == (1, 0)
