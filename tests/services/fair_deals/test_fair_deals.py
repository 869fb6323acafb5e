"""A fair deal through the API: its terms, its seats, and what each list and notice says of it."""

import json

import pytest

from tests.harness import TOKYO, YOKOHAMA, at_once, play_on, refusal
from tests.services.fair_deals.calls import (
    commit,
    create,
    entropy_of,
    full_table,
    hashed,
    join,
    misses,
    named_as_missing,
    reveal,
    sound_record,
)

HASH = hashed("some entropy")


def key_of(call, *arguments, **body):
    return refusal(call, *arguments, **body).problem["key"]


def nodes_of(page):
    return [edge["node"] for edge in page["edges"]]


def test_a_full_table_waits_for_every_reveal_and_then_plays_to_a_sound_record(server):
    aki, ben = server.player("Aki"), server.player("Ben")
    id = create(aki)["id"]
    assert key_of(reveal, aki, id) == "too-early-to-reveal"
    full = join(ben, id)
    assert (full["status"], full["view"], full["you"]["decision"]) == ("OPEN", None, None)
    assert [seat["entropyHash"] for seat in full["seats"]] == [hashed(entropy_of(each)) for each in (aki, ben)]
    assert aki.match(id)["signedReceipt"] == full["signedReceipt"] is not None
    for action in ("moves", "preview"):
        assert "to reveal" in refusal(aki.post, f"/v1/matches/{id}/{action}", move="pass").detail

    half = reveal(aki, id)
    assert [(seat["revealed"], seat["toAct"]) for seat in half["seats"]] == [(True, False), (False, True)]
    assert reveal(aki, id) == half
    started = reveal(ben, id)
    assert (started["status"], started["revealBy"]) == ("ACTIVE", None)
    assert reveal(aki, id)["version"] == started["version"]

    play_on(id, [aki, ben], moves=4)
    ben.post(f"/v1/matches/{id}/resign")
    assert sound_record(aki, id)["formatVersion"] == 4
    assert "Aki reveals their entropy." in [event["text"] for event in aki.events(id)]


@pytest.mark.parametrize(
    ("body", "key"),
    [
        ({"fairDeal": True}, "entropy-hash-needed"),
        ({"fairDeal": True, "entropyHash": HASH[:-1]}, "entropy-hash-needed"),
        ({"fairDeal": True, "entropyHash": hashed("")}, "empty-entropy"),
        ({"fairDeal": True, "entropyHash": HASH, "entropy": "lucky"}, "entropy-in-fair-deal"),
        ({"fairDeal": True, "entropyHash": HASH, "deal": {"pencils": ["pink"]}}, "deal-in-fair-deal"),
        ({"entropyHash": HASH}, "not-a-fair-deal"),
        ({"revealSeconds": 60}, "not-a-fair-deal"),
    ],
)
def test_terms_that_would_not_protect_the_creator_are_refused(sqlite_server, body, key):
    aki = sqlite_server.player()

    assert key_of(aki.post, "/v1/matches", game=TOKYO, seats=2, **body) == key
    assert nodes_of(aki.get("/v1/me/matches")) == []


@pytest.mark.parametrize(
    "pasted",
    [HASH.upper(), f" {HASH[:32]}\r\n{HASH[32:]} ", f"{HASH}  -\n", f"{HASH} *-", f'"{HASH}"', f"\ufeff{HASH}"],
)
def test_a_hash_works_as_people_paste_it(sqlite_server, pasted):
    aki = sqlite_server.player()
    id = aki.post("/v1/matches", game=TOKYO, seats=1, fairDeal=True, entropyHash=pasted)["id"]

    assert reveal(aki, id, "some entropy")["status"] == "ACTIVE"


def test_entropy_is_hashed_exactly_as_it_is_sent(sqlite_server):
    aki, entropy = sqlite_server.player(), ' Cafe\u0301 "将棋" \x00\n'
    id = aki.post("/v1/matches", game=TOKYO, seats=1, fairDeal=True, entropyHash=hashed(entropy))["id"]

    assert key_of(reveal, aki, id, entropy.strip()) == "wrong-entropy"
    reveal(aki, id, entropy)
    aki.post(f"/v1/matches/{id}/resign")
    assert sound_record(aki, id)["events"][2]["data"]["entropy"] == entropy


def test_nobody_sees_revealed_entropy_before_the_end(sqlite_server):
    referee, admin = sqlite_server.player(), sqlite_server.admin
    id, (aki, ben) = full_table(sqlite_server, referees=[referee.id])
    path = f"/v1/matches/{id}"

    def seen():
        readers = (ben, referee, admin, sqlite_server.anonymous)
        replies = [reader.get(path + part) for reader in readers for part in ("", "/events", "/log", "/snapshot")]
        replies += [admin.post(f"{path}/inspect", reason="A look"), admin.get("/v1/admin/events", stream=f"match:{id}")]
        return json.dumps([*replies, ben.get("/v1/me/notices")])

    for player in (aki, ben):
        reveal(player, id)
        assert entropy_of(aki) not in seen()
    ben.post(f"{path}/resign")
    payloads = [event["payload"] for event in ben.events(id) if event["type"] == "EntropyRevealed"]
    assert [each["entropy"] for each in payloads] == [entropy_of(aki), entropy_of(ben)]


def test_no_request_changes_a_seat_of_a_full_table(sqlite_server):
    aki, ben, admin = sqlite_server.player(), sqlite_server.player(), sqlite_server.admin
    id = create(aki, invited=[ben.id])["id"]
    (invitation,) = nodes_of(ben.get("/v1/me/invitations"))
    assert (invitation["match"]["fairDeal"], invitation["match"]["revealSeconds"]) == (True, 86_400)
    join(ben, id)
    before, path = reveal(aki, id), f"/v1/matches/{id}"
    tie = [{"seat": 0, "rank": 1}, {"seat": 1, "rank": 1}]

    assert key_of(aki.post, f"{path}/leave") == "already-revealed"
    assert key_of(ben.post, f"{path}/decline") == "invitation-already-accepted"
    assert key_of(ben.post, f"{path}/resign") == "match-not-started"
    assert key_of(admin.post, f"{path}/bots") == "match-full"
    assert key_of(admin.post, f"{path}/rollback", toVersion=2, reason="Again") == "match-not-started"
    assert key_of(admin.post, f"{path}/result", standings=tie, reason="A tie") == "match-never-started"
    admin.post(f"/v1/players/{ben.id}/ban", reason="Rude")
    assert aki.match(id) == before


def test_leaving_before_the_table_is_full_is_no_miss(sqlite_server):
    aki, ben = sqlite_server.player(), sqlite_server.player()
    id = create(aki, seats=3)["id"]
    join(ben, id)

    assert ben.post(f"/v1/matches/{id}/leave")["status"] == "OPEN"
    assert misses(ben) == (0, 0)


def test_closing_an_account_before_the_reveal_is_a_miss(sqlite_server):
    id, (aki, ben) = full_table(sqlite_server)
    ben.post("/v1/me/close")

    assert named_as_missing(sound_record(aki, id)) == [ben.id]


def test_one_who_closes_their_account_after_the_reveal_keeps_the_seat_and_resigns_at_the_start(server):
    id, (aki, ben) = full_table(server)
    reveal(ben, id)
    ben.post("/v1/me/close")
    assert aki.match(id)["seats"][1]["player"]["id"] == ben.id

    ended = reveal(aki, id)
    assert (ended["endReason"], ended["seats"][1]["resigned"]) == ("RESIGNATION", True)
    assert named_as_missing(sound_record(aki, id)) == []


def test_a_miss_in_a_private_match_is_in_its_record_and_in_no_profile(server):
    id, (aki, ben) = full_table(server, private=True)
    profile = aki.get(f"/v1/players/{ben.id}/profile")
    ben.post(f"/v1/matches/{id}/leave")

    assert named_as_missing(sound_record(aki, id)) == [ben.id]
    assert aki.get(f"/v1/players/{ben.id}/profile") == profile
    (exported,) = ben.get("/v1/me/export")["matches"]["newest"]
    assert (exported["id"], exported["fairDeal"], exported["status"]) == (id, True, "ABORTED")


def test_the_admin_opens_a_fair_match_and_a_bot_can_fill_it(sqlite_server):
    aki, admin = sqlite_server.player(), sqlite_server.admin
    id = admin.post("/v1/matches", game=TOKYO, seats=3, fairDeal=True, bots=["RANDOM"])["id"]
    join(aki, id)

    assert [seat["revealed"] for seat in aki.post(f"/v1/matches/{id}/bots")["seats"]] == [None, False, None]
    assert reveal(aki, id)["status"] == "ACTIVE"
    admin.post(f"/v1/matches/{id}/abort", reason="Seen enough")
    sound_record(aki, id)


def finished(server, **terms):
    id, players = full_table(server, **terms)
    for player in players:
        reveal(player, id)
    players[0].post(f"/v1/matches/{id}/resign")
    return id, players


def test_a_rematch_inherits_the_fair_deal(sqlite_server):
    id, (aki, ben) = finished(sqlite_server, game=YOKOHAMA, revealSeconds=900)
    path = f"/v1/matches/{id}/rematch"

    assert key_of(aki.post, path) == "entropy-hash-needed"
    offer = aki.post(path, entropyHash=hashed("new for Aki").upper())
    assert (offer["fairDeal"], offer["revealSeconds"]) == (True, 900)
    assert key_of(ben.post, path) == "entropy-hash-needed"
    assert ben.post(path, entropyHash=hashed("new for Ben"))["revealBy"]
    reveal(aki, offer["id"], "new for Aki")
    assert reveal(ben, offer["id"], "new for Ben")["status"] == "ACTIVE"
    ben.post(f"/v1/matches/{offer['id']}/resign")
    sound_record(aki, offer["id"])


def test_a_rematch_that_is_declined_or_walked_away_from_can_be_offered_again(sqlite_server):
    id, (aki, ben) = finished(sqlite_server)

    def ask(player, number):
        return player.post(f"/v1/matches/{id}/rematch", entropyHash=hashed(f"{number} of {player.id}"))["id"]

    declined = ask(aki, 1)
    assert ben.post(f"/v1/matches/{declined}/decline")["endReason"] == "INVITATION_DECLINED"
    left = ask(ben, 2)
    assert ask(aki, 2) == left
    assert ben.post(f"/v1/matches/{left}/leave")["endReason"] == "NOT_REVEALED"

    assert (misses(aki), misses(ben)) == ((0, 0), (1, 0))
    assert ask(aki, 3) == ask(ben, 3) not in (declined, left)


def test_the_rematch_of_a_bot_game_seats_the_bot_first_and_is_sound(sqlite_server):
    aki = sqlite_server.player()
    id = create(aki, bots=["RANDOM"])["id"]
    reveal(aki, id)
    aki.post(f"/v1/matches/{id}/resign")

    again = aki.post(f"/v1/matches/{id}/rematch", **commit(aki))["id"]
    assert reveal(aki, again)["you"]["seat"] == 1
    aki.post(f"/v1/matches/{again}/resign")
    sound_record(aki, again)


def test_a_fork_of_a_fair_match_is_a_plain_fork_with_the_same_cards(sqlite_server):
    id, (aki, ben) = finished(sqlite_server)
    at = next(event["version"] for event in aki.events(id) if event["type"] == "TurnRevealed")

    fork = aki.post(f"/v1/matches/{id}/fork", at=at)["id"]
    joined = ben.post(f"/v1/matches/{fork}/join")
    assert (joined["fairDeal"], joined["status"]) == (False, "ACTIVE")
    assert aki.match(fork)["view"] == aki.match(id, at=at)["view"]


def test_a_seek_never_lands_at_a_fair_table(sqlite_server):
    terms = {"game": TOKYO, "seats": 2, "clock": {"kind": "BANK", "seconds": 77_701}}
    id = create(sqlite_server.player(), **terms)["id"]

    table = sqlite_server.player().post("/v1/seeks", **terms)
    assert table["id"] != id and not table["fairDeal"]


def test_lists_and_notices_call_each_player_to_reveal_and_then_to_move(server):
    id, (aki, ben) = full_table(server)

    def calls(player):
        pending = [each["kind"] for each in nodes_of(player.get("/v1/me/notices", pending=True))]
        return pending, [each["status"] for each in nodes_of(player.get("/v1/me/matches", myTurn=True))]

    assert calls(aki) == calls(ben) == (["REVEAL_DUE"], ["OPEN"])
    due = [nodes_of(player.get("/v1/me/notices"))[0] for player in (aki, ben)]
    assert [(each["seat"], each["causedByYou"]) for each in due] == [(0, False), (1, True)]
    # A notice keeps the first deadline, while a stall of the store may move the match's.
    joined = [event for event in aki.events(id) if event["type"] == "PlayerJoined"][-1]
    assert due[0]["revealBy"] == aki.match(id, at=joined["version"])["revealBy"] is not None

    reveal(aki, id)
    assert (calls(aki), calls(ben)) == (([], []), (["REVEAL_DUE"], ["OPEN"]))
    (listed,) = nodes_of(aki.get("/v1/me/matches"))
    assert (listed["fairDeal"], [seat["toAct"] for seat in listed["seats"]]) == (True, [False, True])

    reveal(ben, id)
    assert calls(aki) == calls(ben) == (["YOUR_TURN"], ["ACTIVE"])
    assert [each["kind"] for each in nodes_of(ben.get("/v1/me/notices"))] == ["REVEAL_DUE", "YOUR_TURN"]


def test_an_abort_settles_the_call_to_reveal(sqlite_server):
    id, (aki, ben) = full_table(sqlite_server)
    ben.post(f"/v1/matches/{id}/leave")

    assert nodes_of(aki.get("/v1/me/notices", pending=True)) == nodes_of(aki.get("/v1/me/matches", myTurn=True)) == []
    assert [each["kind"] for each in nodes_of(aki.get("/v1/me/notices"))] == ["REVEAL_DUE", "MATCH_FINISHED"]


def test_the_stream_of_turns_sends_the_table_once_to_reveal_and_once_to_move(server):
    aki, ben = server.player(), server.player()
    id = create(aki)["id"]
    with aki.stream("/v1/me/turns") as messages:
        turns = (message["data"] for message in messages if "data" in message)
        join(ben, id)
        assert next(turns)["revealBy"]
        reveal(ben, id)
        reveal(aki, id)
        assert next(turns)["you"]["legalMoves"]


def test_a_webhook_hears_of_the_first_turn_only_once_the_match_has_started(host, receiver, hooks):
    aki = host.player()
    hooks.add(aki, receiver)
    id = create(aki, seats=1)["id"]
    started = reveal(aki, id)

    (post,) = receiver.first(1)
    assert (post.type, post.data["version"]) == ("match.your_turn", started["version"])


def test_reveals_that_race_on_two_nodes_start_the_match_once(nodes):
    id, players = full_table(nodes[0], seats=3)
    at_once([lambda p=player, n=node: reveal(p.on(n), id) for player in players for node in nodes])

    types = [event["type"] for event in players[0].events(id)]
    assert (types.count("EntropyRevealed"), types.count("MatchStarted")) == (3, 1)
