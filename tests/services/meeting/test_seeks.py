"""Quick match."""

from collections import Counter
from functools import partial

import pytest

from services.meeting.attendance import GRACE_SECONDS
from tests.harness import TOKYO, at_once, refusal
from tests.services.meeting.calls import act, ban, block, own_terms, people, seated


def seek(player, terms, **more):
    return player.post("/v1/seeks", **terms | more)


def test_the_same_terms_fill_a_table_however_they_are_spelt(server):
    one, other, *rest = people(server, 5)
    terms = own_terms()
    waiting = seek(one, terms)
    assert (waiting["status"], waiting["quick"], seek(one, terms)) == ("OPEN", True, waiting)
    for player, change in zip(rest, ({"rated": False}, {"seats": 3}, {"options": {"objectives": True}}), strict=True):
        assert seated(seek(player, terms, **change))[0] == player.id

    clock = terms["clock"] | {"incrementSeconds": 0, "onTimeout": "DEFAULT_MOVE"}
    started = seek(other, terms, game=" Next Station Tokyo ", options=waiting["options"], clock=clock, rated=True)

    assert (started["id"], started["status"], started["rated"]) == (waiting["id"], "ACTIVE", True)
    assert seek(one, terms)["id"] != waiting["id"]


@pytest.mark.parametrize("seats", [2, 4])
def test_twenty_at_once_through_two_nodes_fill_every_table(nodes, seats):
    players, terms = people(nodes[0], 20), own_terms(seats=seats)

    replies = at_once([partial(seek, player.on(nodes[number % 2]), terms) for number, player in enumerate(players)])

    tables = [nodes[1].anonymous.match(id) for id in {reply["id"] for reply in replies}]
    assert [table["status"] for table in tables] == ["ACTIVE"] * (20 // seats)
    assert Counter(id for table in tables for id in seated(table)) == Counter(player.id for player in players)


def test_one_player_who_asks_at_once_through_two_nodes_gets_one_table(nodes):
    player, terms = nodes[0].player(), own_terms()

    replies = at_once([partial(seek, player.on(node), terms) for node in nodes * 4])

    assert len({reply["id"] for reply in replies}) == len(player.get("/v1/me/matches")["edges"]) == 1


def test_a_repeated_key_gives_the_same_match_after_its_start(server):
    players, terms = people(server, 2), own_terms()
    (id,) = {seek(player, terms, key="once")["id"] for player in players}

    assert [seek(player, terms, key="once")["id"] for player in players] == [id, id]
    assert refusal(seek, players[0], own_terms(), key="once").code == "INVALID_INPUT"


def test_a_seeker_cancels_by_leaving(server):
    (one, other), terms = people(server, 2), own_terms()

    cancelled = act(one, seek(one, terms), "leave")

    assert cancelled["status"] == "ABORTED" and seated(seek(other, terms)) == [other.id, None]


def test_a_block_keeps_two_players_apart_by_seek_and_by_join(server):
    (one, other, third, fourth), terms = people(server, 4), own_terms()
    block(one, other)
    first, second = seek(one, terms), seek(other, terms)

    assert first["id"] != second["id"] == seek(other, terms)["id"]
    assert refusal(act, other, first, "join").code == refusal(act, one, second, "join").code == "FORBIDDEN"
    assert "only people" in refusal(act, one, first, "bots").detail
    assert seated(seek(third, terms)) == [one.id, third.id]
    assert seated(act(fourth, second, "join")) == [other.id, fourth.id]


def test_a_banned_seeker_is_not_seated(server):
    (banned, other), terms = people(server, 2), own_terms()
    table = seek(banned, terms)
    ban(server, banned)

    assert refusal(act, other, table, "join").code == "WRONG_STATUS"
    assert seated(seek(other, terms)) == [other.id, None]


def test_a_seeker_who_has_gone_away_loses_the_seat_and_one_who_reads_or_asks_keeps_it(start_node, database):
    node, terms = start_node(database), own_terms(seats=4)
    reader, gone, asker, late = people(node, 4)
    (id,) = {seek(player, terms)["id"] for player in (reader, gone, asker)}
    node.clock.advance(GRACE_SECONDS - 1)
    reader.match(id)
    seek(asker, terms)
    late.match(id)
    node.clock.advance(GRACE_SECONDS - 1)

    assert "gone away" in refusal(act, late, id, "join").detail
    assert seated(seek(late, terms)) == [reader.id, late.id, asker.id, None]
    assert "The player in seat B has gone away." in [event["text"] for event in late.events(id)]


def test_a_subscription_keeps_a_seat_and_the_sweep_clears_a_deserted_table(start_node):
    node = start_node()
    patient, gone, late = people(node, 3)
    terms = own_terms()
    kept, deserted = seek(patient, terms), seek(gone, own_terms())
    hello = {"type": "connection_init", "payload": patient.headers}
    query = f'subscription {{ match(id: "{kept["id"]}") {{ status }} }}'

    with node.http.websocket_connect("/graphql", ["graphql-transport-ws"]) as socket:
        for message in (hello, {"id": "1", "type": "subscribe", "payload": {"query": query}}):
            socket.send_json(message)
            socket.receive_json()
        node.clock.advance(10 * GRACE_SECONDS)
        assert len(late.get("/v1/matches", status="OPEN")["edges"]) == 2
        node.call(node.services.projector.catch_up)
        for _ in range(2):
            node.call(node.services.sweeper.sweep)

        assert late.match(deserted["id"])["status"] == "ABORTED"
        assert seated(seek(late, terms)) == [patient.id, late.id]


def test_a_bad_seek_is_refused_and_a_full_quota_still_finds_its_own_table(start_node):
    node = start_node(rate_limit=True, open_matches=1)
    player, other = people(node, 2)
    terms = {"game": TOKYO, "seats": 2}
    per_move = {"kind": "PER_MOVE", "seconds": 5, "incrementSeconds": 1}
    for change in ({"seats": 9}, {"game": "go"}, {"options": {"fog": True}}, {"clock": per_move}):
        assert refusal(seek, player, terms, **change).code == "INVALID_INPUT"

    table = seek(player, terms)
    seek(other, terms, seats=4)

    assert seek(player, terms)["id"] == table["id"]
    assert [refusal(seek, player, terms, seats=seats).code for seats in (3, 4)] == ["RATE_LIMITED"] * 2
