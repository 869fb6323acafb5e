"""No player can spoil a quick match's pool for the others."""

import pytest

from services.meeting.admission import JOINS_AT_A_QUICK_TABLE
from tests.harness import refusal
from tests.services.meeting.calls import act, block, own_terms, people, seated

pytestmark = pytest.mark.long


def test_a_player_who_is_handed_table_after_table_keeps_only_the_oldest(server):
    (hoarder, opener, helper, seeker), terms = people(server, 4), own_terms(seats=3)
    block(opener, hoarder)
    oldest = hoarder.post("/v1/seeks", **terms)
    for _ in range(3):
        table = opener.post("/v1/seeks", **terms)
        for player, action in ((helper, "join"), (opener, "leave"), (hoarder, "join"), (helper, "leave")):
            act(player, table, action)

    assert seated(seeker.post("/v1/seeks", **terms)) == [hoarder.id, seeker.id, None]
    assert [edge["node"]["id"] for edge in hoarder.get("/v1/me/matches", status="OPEN")["edges"]] == [oldest["id"]]


def test_coming_and_going_cannot_use_up_the_events_of_a_table(server):
    (waiting, restless, late), terms = people(server, 3), own_terms(seats=3)
    table = waiting.post("/v1/seeks", **terms)
    for _ in range(JOINS_AT_A_QUICK_TABLE):
        assert act(restless, restless.post("/v1/seeks", **terms), "leave")["id"] == table["id"]

    assert refusal(act, restless, table, "join").code == "FORBIDDEN"
    assert restless.post("/v1/seeks", **terms)["id"] != table["id"]
    assert seated(late.post("/v1/seeks", **terms)) == [waiting.id, late.id, None]
