"""Kept seats, declines and unrated matches."""

import pytest

from services.meeting.admission import OPEN_INVITATIONS_TO_ONE
from tests.harness import TOKYO, at_once, refusal
from tests.services.meeting.calls import act, ban, block, invitations, invite, people, seated


def test_a_kept_seat_is_only_for_its_player_who_accepts_by_joining(server):
    host, guest, stranger = people(server, 3)
    match = invite(host, guest, seats=3, bots=["RANDOM"])

    assert seated(match) == [host.id, "bot-random", None]
    assert seated(match, "keptFor") == [None, None, guest.id]
    assert refusal(act, stranger, match, "join").code == refusal(act, host, match, "bots").code == "MATCH_FULL"
    (edge,) = guest.get("/v1/me/invitations")["edges"]
    assert (edge["node"]["inviter"]["id"], edge["node"]["match"]["id"]) == (host.id, match["id"])
    assert guest.get("/v1/me/matches")["edges"] == []

    started = act(guest, match, "join")

    assert (started["status"], started["you"]["seat"], seated(started, "keptFor")) == ("ACTIVE", 2, [None] * 3)
    assert invitations(guest) == []


def test_an_invited_player_sees_a_private_match_and_declining_aborts_it(server):
    host, guest, other, stranger = people(server, 4)
    match = invite(host, guest, other, private=True)
    assert guest.match(match["id"])["you"] is None
    assert refusal(stranger.match, match["id"]).code == "NOT_FOUND"

    first = act(guest, match, "decline", key="once")

    seen = host.match(match["id"])
    assert (seen["status"], seen["declined"]) == ("ABORTED", [{"id": guest.id, "name": "Person 1"}])
    assert [event["text"] for event in host.events(match["id"])[-2:]] == [
        "Person 1 declines the invitation.",
        "Person 1 aborts the match: An invitation was declined.",
    ]
    assert invitations(guest) == invitations(other) == []
    assert act(guest, match, "decline", key="once") == first
    assert "already declined" in refusal(act, guest, match, "decline").detail
    assert refusal(act, other, match, "join").code == "WRONG_STATUS"


def test_a_declined_seat_opens_where_strangers_are_welcome(server):
    host, guest, one, other = people(server, 4)
    match = invite(host, guest, seats=3)
    act(one, match, "join")

    assert seated(act(guest, match, "decline"), "keptFor") == [None] * 3
    assert seated(act(other, match, "join")) == [host.id, one.id, other.id]


@pytest.mark.parametrize("leaver", [0, 1])
def test_leaving_a_match_among_friends_frees_no_seat_for_a_stranger(sqlite_server, leaver):
    friends = people(sqlite_server, 3)
    match = invite(*friends)
    act(friends[1], match, "join")
    assert "leave the match" in refusal(act, friends[1], match, "decline").detail

    assert act(friends[leaver], match, "leave")["status"] == "ABORTED"
    assert invitations(friends[2]) == []


def test_accepting_and_declining_at_once_has_one_outcome(nodes):
    host, guest = people(nodes[0], 2)
    for _ in range(5):
        match = invite(host, guest)

        replies = at_once(
            [lambda m=match: act(guest, m, "join"), lambda m=match: act(guest.on(nodes[1]), m, "decline")]
        )

        assert replies.count("WRONG_STATUS") == 1


def test_bad_invitations_are_refused_with_their_cause(sqlite_server):
    host, guest, other = people(sqlite_server, 3)
    for body, cause in (
        ({"invited": [host.id]}, "yourself"),
        ({"invited": ["Person 1"]}, "no player 'Person 1'"),
        ({"invited": ["admin"]}, "no player 'admin'"),
        ({"invited": [guest.id, other.id]}, "room for 1 invited"),
        ({"invited": [guest.id], "bots": ["RANDOM"]}, "room for 0 bots"),
        ({"invited": [guest.id], "referees": [guest.id]}, "referee"),
        ({"invited": [guest.id] * 21}, "20"),
    ):
        refused = refusal(host.post, "/v1/matches", game=TOKYO, seats=2, **body)
        assert (refused.code, cause in refused.detail) == ("INVALID_INPUT", True), refused.detail

    sloppy = host.post("/v1/matches", game=TOKYO, seats=2, invited=[f" {guest.id.upper()} ", guest.id])
    assert seated(sloppy, "keptFor") == [None, guest.id]


def test_a_block_either_way_and_a_ban_all_get_the_same_refusal(server):
    host, blocker, blocked, banned = (server.player("Aki") for _ in range(4))
    block(blocker, host)
    block(host, blocked)
    ban(server, banned)

    refusals = [refusal(invite, host, guest) for guest in (blocker, blocked, banned)]

    assert {(each.code, each.detail) for each in refusals} == {("FORBIDDEN", "'Aki' cannot be invited.")}


def test_a_later_block_stops_an_invitation_but_not_a_repeat_and_the_list_still_pages(sqlite_server):
    guest, friend, pest = people(sqlite_server, 3)
    wanted = [invite(friend, guest)["id"]]
    unwanted = [invite(pest, guest, key=str(number)) for number in range(51)]
    wanted.insert(0, invite(friend, guest)["id"])
    block(guest, pest)

    page = guest.get("/v1/me/invitations", first=1)
    rest = guest.get("/v1/me/invitations", first=1, after=page["pageInfo"]["endCursor"])

    assert [edge["node"]["match"]["id"] for edge in page["edges"] + rest["edges"]] == wanted
    assert (page["pageInfo"]["hasNextPage"], rest["pageInfo"]["hasNextPage"]) == (True, False)
    assert refusal(act, guest, unwanted[0], "join").code == "FORBIDDEN"
    assert invite(pest, guest, key="0")["id"] == unwanted[0]["id"]


def test_invitations_cannot_flood_a_player_or_use_their_quota(start_node):
    node = start_node(rate_limit=True, open_matches=OPEN_INVITATIONS_TO_ONE + 1)
    pest, guest, friend = people(node, 3)
    sent = [invite(pest, guest) for _ in range(OPEN_INVITATIONS_TO_ONE)]
    assert "open invitations from you" in refusal(invite, pest, guest).detail
    for match in sent:
        act(pest, match, "leave")
    for _ in range(10 - len(sent)):
        act(pest, invite(pest, guest), "leave")
    assert "Too many invitations to one player" in refusal(invite, pest, guest).detail

    match = invite(friend, guest)
    for _ in range(OPEN_INVITATIONS_TO_ONE + 1):
        guest.post("/v1/matches", game=TOKYO, seats=2)
    assert "unfinished matches" in refusal(act, guest, match, "join").detail
    assert act(guest, match, "decline")["status"] == "ABORTED"


def test_only_a_rated_match_moves_ratings(server):
    for rated in (False, True):
        id, players = server.match(rated=rated)
        assert act(players[1], id, "resign")["rated"] is rated
        assert bool(players[0].get(f"/v1/players/{players[0].id}/ratings")["ratings"]) is rated


def test_a_player_whose_account_closes_keeps_nobody_waiting(start_node, database):
    node = start_node(database)
    running, (leaver, rival) = node.match()
    invited_to, hosted = invite(rival, leaver), invite(leaver, rival)
    shared = rival.post("/v1/matches", game=TOKYO, seats=3)
    act(leaver, shared, "join")

    leaver.post("/v1/me/close")
    node.call(node.services.personal_data.erase, leaver.id)

    assert [seat["resigned"] for seat in rival.match(running)["seats"]] == [True, False]
    assert [rival.match(each["id"])["status"] for each in (invited_to, hosted)] == ["ABORTED"] * 2
    assert seated(rival.match(shared["id"])) == [rival.id, None, None]
    assert invitations(rival) == []
    assert refusal(invite, rival, leaver).code == refusal(act, rival, running, "rematch").code == "FORBIDDEN"
