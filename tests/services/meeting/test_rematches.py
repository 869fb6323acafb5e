"""Rematches."""

from functools import partial

import pytest

from services.meeting.rematches import MOST_OFFERS
from tests.backends import eventually
from tests.harness import TOKYO, YOKOHAMA, at_once, refusal
from tests.services.meeting.calls import act, block, invitations, people, seated

SAME = ("game", "options", "clock", "private", "takebacks", "referees", "rated")


def finished(server, game=TOKYO, seats=2, **terms):
    id, players = server.match(game, seats, **terms)
    for player in players[1:]:
        act(player, id, "resign")
    return id, players


def offer(player, id):
    return player.get(f"/v1/matches/{id}/rematch")


def test_a_rematch_has_the_same_terms_a_fresh_seed_and_the_seats_moved_on(server):
    terms = {"private": True, "takebacks": True, "rated": False, "referees": [server.player().id]}
    clock = {"kind": "BANK", "seconds": 600, "incrementSeconds": 3}
    id, (one, other) = finished(server, options={"objectives": True}, clock=clock, **terms)
    parent = one.match(id)
    assert offer(other, id) == {"match": None, "canAsk": True}

    asked = act(one, id, "rematch")

    assert [asked[field] for field in SAME] == [parent[field] for field in SAME]
    assert (asked["rematchOf"], seated(asked), seated(asked, "keptFor")) == (id, [None, one.id], [other.id, None])
    assert asked["commitment"] != parent["commitment"]
    assert invitations(other) == [offer(other, id)["match"]["id"]] == [asked["id"]]
    assert server.anonymous.get(f"/v1/matches/{id}/rematch", inviteCode=parent["inviteCode"])["match"] is None
    assert act(one, id, "rematch") == asked
    started = act(other, id, "rematch")
    assert (started["id"], started["status"], seated(started)) == (asked["id"], "ACTIVE", [other.id, one.id])
    assert act(one, id, "rematch")["id"] == asked["id"]


def test_the_next_player_starts_even_where_chance_chose_the_first(sqlite_server):
    def starter(id, player):
        (first,) = (event["data"]["first"] for event in player.events(id) if event["type"] == "CityLaidOut")
        return seated(player.match(id))[first]

    for _ in range(4):
        id, players = finished(sqlite_server, YOKOHAMA, seats=3)
        ids = [player.id for player in players]
        for _ in range(2):
            before = starter(id, players[0])
            (id,) = {act(player, id, "rematch")["id"] for player in players}
            assert starter(id, players[0]) == ids[(ids.index(before) + 1) % 3]
            for player in players[1:]:
                act(player, id, "resign")


def test_all_who_ask_at_once_through_two_nodes_land_in_one_match(nodes):
    for round in range(3):
        id, players = finished(nodes[0], seats=4)
        key = {"key": "same"} if round else {}

        replies = at_once([partial(act, player.on(node), id, "rematch", **key) for player in players for node in nodes])

        (new,) = {reply["id"] for reply in replies}
        assert seated(players[0].match(new)) == [player.id for player in (*players[1:], players[0])]


def test_after_a_decline_only_the_decliner_may_offer_again(server):
    id, (one, other) = finished(server, private=True)
    first = act(one, id, "rematch", key="first")
    act(other, first, "decline")

    assert "was declined" in refusal(act, one, id, "rematch").detail
    assert (offer(one, id)["canAsk"], offer(other, id)["canAsk"]) == (False, True)
    assert act(one, id, "rematch", key="first")["id"] == first["id"]
    second = act(other, id, "rematch")
    assert second["id"] != first["id"]
    assert act(one, second, "join")["status"] == "ACTIVE"


def test_a_withdrawn_offer_can_be_made_again_but_not_without_end(sqlite_server):
    id, (one, other) = finished(sqlite_server, private=True)

    withdrawn = {act(one, act(one, id, "rematch"), "leave")["id"] for _ in range(MOST_OFFERS)}

    assert len(withdrawn) == MOST_OFFERS and invitations(other) == []
    assert refusal(act, one, id, "rematch").code == "LIMIT_REACHED"


@pytest.mark.parametrize(("bots", "moved_on"), [([], []), (["RANDOM", "STRONG"], ["bot-random", "bot-strong"])])
def test_a_rematch_alone_or_with_bots_starts_at_once(sqlite_server, bots, moved_on):
    player = sqlite_server.player()
    match = player.post("/v1/matches", game=TOKYO, seats=len(bots) + 1, bots=bots)
    act(player, match, "resign")
    eventually(lambda: player.match(match["id"])["status"] == "FINISHED")

    again = act(player, match, "rematch")

    assert (again["status"], seated(again)) == ("ACTIVE", [*moved_on, player.id])
    act(player, again, "resign")


def test_a_rematch_of_a_scripted_match_or_a_fork_is_a_fresh_unrated_game(sqlite_server):
    scripted, (one, other) = finished(sqlite_server, deal={"pencils": ["pink"]})
    fork = act(one, finished(sqlite_server)[0], "fork", at=4)
    act(other, fork, "join")
    act(other, fork, "resign")

    for parent in (scripted, fork):
        again = act(one, parent, "rematch")
        assert (again["scripted"], again["forkedFrom"], again["rated"]) == (False, None, False)


def test_what_has_no_rematch_says_why(sqlite_server):
    running, (one, other) = sqlite_server.match()
    assert "is not over" in refusal(act, one, running, "rematch").detail
    act(other, running, "resign")
    block(other, one)
    assert "cannot be invited" in refusal(act, one, running, "rematch").detail

    daily = one.post(f"/v1/games/{TOKYO}/challenge")
    act(one, daily, "resign")
    assert "daily challenge" in refusal(act, one, daily, "rematch").detail
    assert offer(one, daily["id"]) == {"match": None, "canAsk": False}

    organiser, *entrants = people(sqlite_server, 3)
    plan = {"name": "Club night", "game": TOKYO, "format": "SWISS", "rounds": 1, "tableSize": 2}
    tournament = organiser.post("/v1/tournaments", **plan)["id"]
    for entrant in entrants:
        entrant.post(f"/v1/tournaments/{tournament}/join")
    organiser.post(f"/v1/tournaments/{tournament}/start")
    table = eventually(lambda: entrants[0].get("/v1/me/matches")["edges"])[0]["node"]
    act(entrants[1], table, "resign")
    assert "tournament" in refusal(act, entrants[0], table, "rematch").detail
