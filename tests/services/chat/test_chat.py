"""Who reads what at a table, through a running server."""

import json

import pytest

from tests.harness import TOKYO, Client, at_once, refusal
from tests.services.chat.talk import follow, heard, messages, say, take, texts
from tests.services.tournaments.event import Event


def test_a_message_reaches_everyone_and_stays_out_of_the_log_and_the_record(server):
    id, (aki, ben) = server.match()
    version = aki.match(id)["version"]
    sent = say(aki, id.upper(), "  Good luck,\r\n<b>Ben</b> 🎲 ")
    answer = 'mutation($id: ID!) { sendChatMessage(matchId: $id, text: "You too") { chatMessage { room } } }'
    assert ben.graphql(answer, id=id) == {"data": {"sendChatMessage": {"chatMessage": {"room": "PLAYERS"}}}}

    assert (sent["text"], sent["player"]) == ("Good luck, <b>Ben</b> 🎲", {"id": aki.id, "name": "Seat 0"})
    for reader in (aki, ben, server.player(), server.anonymous):
        assert heard(reader, id, first=1) == [sent["text"], "You too"]
    listed = ben.graphql("query($id: ID!) { chat(matchId: $id) { edges { node { id } } } }", id=id)
    assert listed["data"]["chat"]["edges"][0]["node"]["id"] == sent["id"]
    assert aki.match(id)["version"] == version
    ben.post(f"/v1/matches/{id}/resign")
    assert "Good luck" not in json.dumps(aki.get(f"/v1/matches/{id}/record"))


def test_spectators_leave_no_trace_for_players_until_the_end_and_then_reach_an_open_subscription(server):
    (id, (aki, ben)), (unwatched, (chie, _)), fan = server.match(), server.match(), server.player("Fan")
    elsewhere = Client(server, aki.post("/v1/me/tokens", matchId=unwatched)["token"])
    unscoped = Client(server, aki.post("/v1/me/tokens", scopes=["webhooks"])["token"])
    with aki.socket() as player, server.anonymous.socket() as nobody, fan.socket() as spectator:
        for socket in (player, nobody, spectator):
            follow(socket, id)
        for text in ("one", "two"):
            say(fan, id, f"psst {text}")
            say(aki, id, text)
            say(chie, unwatched, text)
        say(fan, id, "psst three")
        assert texts(spectator, 5) == ["psst one", "one", "psst two", "two", "psst three"]
        live = take(player, 2)
        assert take(nobody, 2) == live
        # A table with no spectator looks the same.
        cursors = [message["cursor"] for message in messages(chie, unwatched)]
        assert [message["cursor"] for message in live] == cursors
        for reader in (aki, elsewhere, unscoped, server.anonymous):
            page = reader.get(f"/v1/matches/{id}/chat", first=2)
            assert [edge["cursor"] for edge in page["edges"]] == cursors and not page["pageInfo"]["hasNextPage"]
        for guess in ("2-1", "2-3", "2-4"):
            assert heard(aki, id, after=guess) == []

        ben.post(f"/v1/matches/{id}/resign")
        hidden = ["psst one", "psst two", "psst three"]
        assert texts(player, 3) == texts(nobody, 3) == heard(ben, id, after=cursors[-1]) == hidden
    assert heard(aki, id) == ["psst one", "one", "psst two", "two", "psst three"]


def test_a_spectator_who_takes_a_seat_stops_hearing_the_others(server):
    aki, ben, fan = (server.player() for _ in range(3))
    id = aki.post("/v1/matches", game=TOKYO, seats=2)["id"]
    with ben.socket() as socket:
        say(fan, id, "early")
        assert texts(follow(socket, id), 1) == ["early"]
        ben.post(f"/v1/matches/{id}/join")
        say(fan, id, "late")
        assert say(ben, id, "hello")["room"] == "PLAYERS"
        assert texts(socket, 1) == heard(ben, id) == ["hello"]


def test_a_referee_talks_to_the_players_and_a_rollback_hides_the_spectators_again(server):
    referee, fan = server.player(), server.player()
    id, (aki, ben) = server.match(referees=[referee.id])
    start = aki.match(id)["version"]
    say(fan, id, "before")
    ben.post(f"/v1/matches/{id}/resign")
    with aki.socket() as socket:
        assert texts(follow(socket, id), 1) == ["before"]
        referee.post(f"/v1/matches/{id}/rollback", toVersion=start, reason="A slip.")
        say(fan, id, "during")
        say(referee, id, "Play on.")
        assert texts(socket, 1) == heard(aki, id) == ["Play on."]
        assert heard(referee, id) == heard(server.admin, id) == ["before", "during", "Play on."]
        aki.post(f"/v1/matches/{id}/resign")
        assert texts(socket, 1) == ["during"]


def test_a_private_match_keeps_its_chat_behind_the_invite_code(server):
    id, (aki, _) = server.match(private=True)
    code, fan = aki.match(id)["inviteCode"], server.player()
    say(aki, id, "ours")
    assert refusal(heard, fan, id).code == refusal(say, fan, id, "hi").code == "NOT_FOUND"
    say(fan, id, "hi", inviteCode=code)
    assert heard(fan, id, inviteCode=code) == ["ours", "hi"]


def test_the_chat_of_a_shared_deal_is_closed_to_outsiders_until_the_round_ends(sqlite_server):
    event = Event(sqlite_server, 4, duplicate=True)
    (first, (aki, ben)), (second, (chie, _)) = event.tables()
    say(aki, first, "A joker comes next")
    ben.post(f"/v1/matches/{first}/resign")
    assert heard(ben, first) == heard(sqlite_server.admin, first) == ["A joker comes next"]
    assert heard(chie, first) == heard(sqlite_server.anonymous, first) == []
    assert refusal(say, aki, second, "A joker comes next").code == "FORBIDDEN"
    with chie.socket() as socket:
        follow(socket, first)
        chie.post(f"/v1/matches/{second}/resign")
        assert texts(socket, 1) == ["A joker comes next"]


def test_the_chat_of_a_daily_attempt_is_closed_to_outsiders(sqlite_server):
    aki, ben = sqlite_server.player(), sqlite_server.player()
    attempt = aki.post(f"/v1/games/{TOKYO}/challenge")
    say(aki, attempt["id"], "A joker comes first")
    aki.post(f"/v1/matches/{attempt['id']}/resign")
    assert heard(ben, attempt["id"], inviteCode=attempt["inviteCode"]) == []


def test_a_block_hides_messages_from_the_blocker_alone(server):
    id, (aki, ben) = server.match()
    say(ben, id, "old")
    with aki.socket() as socket:
        assert texts(follow(socket, id), 1) == ["old"]
        aki.post(f"/v1/players/{ben.id}/block")
        say(ben, id, "new")
        say(aki, id, "mine")
        assert texts(socket, 1) == heard(aki, id, first=1) == ["mine"]
    assert heard(ben, id) == ["old", "new", "mine"]
    aki.post(f"/v1/players/{ben.id}/unblock")
    assert heard(aki, id) == ["old", "new", "mine"]


def test_a_deletion_reaches_open_and_resumed_streams_and_a_repeat_does_not_undo_it(server):
    id, (aki, ben) = server.match()
    rude = say(ben, id, "rude", key="once")
    path = f"/v1/matches/{id}/chat"
    with aki.stream(f"{path}/stream") as stream:
        seen = next(stream)
        deleted = server.admin.post(f"{path}/{rude['id']}/delete")
        told = next(stream)
    assert (deleted["id"], deleted["deleted"], deleted["text"], deleted["player"]) == (rude["id"], True, "", None)
    assert told["data"] == deleted | {"cursor": told["id"]}
    assert server.admin.post(f"{path}/{rude['id']}/delete") == say(ben, id, "rude", key="once") == deleted
    say(aki, id, "next")
    with aki.stream(f"{path}/stream", {"Last-Event-ID": seen["id"]}) as stream:
        assert next(stream) == told and next(stream)["data"]["text"] == "next"
    assert heard(aki, id) == ["next"]
    other, _ = server.match()
    assert refusal(server.admin.post, f"/v1/matches/{other}/chat/{rude['id']}/delete").code == "NOT_FOUND"


def test_a_key_posts_once_and_serves_no_other_request(server):
    id, (aki, ben) = server.match()
    replies = at_once([lambda: say(aki, id, "hello", key="k")] * 4)
    assert replies == [replies[0]] * 4
    elsewhere = aki.post("/v1/matches", game=TOKYO, seats=2, key="create")["id"]
    for match, text, key in ((id, "other", "k"), (elsewhere, "hello", "k"), (id, "hello", "create")):
        assert "already used" in refusal(say, aki, match, text, key=key).detail
    say(ben, id, "hello", key="k")
    say(aki, id, "hello")
    assert heard(aki, id) == ["hello"] * 3


@pytest.mark.parametrize("text", ["", " \n ", "\u200b", "x" * 501, "x" * 100_000, "a\x00b", "a\u202eb"], ids=len)
def test_a_text_that_is_empty_too_long_or_has_controls_is_refused(sqlite_server, text):
    id, (aki,) = sqlite_server.match(seats=1)
    assert refusal(say, aki, id, text).code == "INVALID_INPUT"
    assert say(aki, id, "字" * 500)["text"] == "字" * 500


def test_a_cursor_that_is_malformed_or_ahead_of_the_store_is_refused(sqlite_server):
    id, (aki,) = sqlite_server.match(seats=1)
    assert refusal(heard, aki, id, after="soon").code == "INVALID_INPUT"
    assert refusal(heard, aki, id, after="1-0").code == "RELOAD_REQUIRED"


def test_messages_from_two_nodes_at_once_come_in_one_order_with_no_gap(nodes):
    one, other = nodes
    id, (aki, ben) = one.match()
    fan = one.player()
    writers = [each.on(node) for each in (aki, ben, fan) for node in nodes]

    def chatter(number):
        return lambda: [say(writers[number], id, f"{number}/{n}")["id"] for n in range(20)]

    with fan.socket() as here, fan.on(other).socket() as there:
        follow(here, id)
        follow(there, id)
        sent = at_once([chatter(number) for number in range(6)])
        streams = [take(here, 120), take(there, 120)]
    listed = messages(fan, id, first=200)
    for stream in streams:
        ids = [message["id"] for message in stream]
        assert all([id for id in ids if id in own] == own for own in sent)
        for room in ("PLAYERS", "SPECTATORS"):
            assert [m["id"] for m in stream if m["room"] == room] == [m["id"] for m in listed if m["room"] == room]
        rest = messages(fan.on(other), id, after=stream[49]["cursor"], first=7)
        assert sorted(message["id"] for message in rest) == sorted(ids[50:])


@pytest.mark.long
def test_without_redis_another_node_hears_of_messages_and_of_the_end(start_server, postgres):
    database = postgres.new_database()
    one, other = start_server(database), start_server(database)
    id, (aki, ben) = one.match()
    with aki.on(other).socket() as socket:
        say(ben, id, "first")
        assert texts(follow(socket, id), 1) == ["first"]
        say(one.player(), id, "psst")
        say(ben, id, "second")
        assert texts(socket, 1) == ["second"]
        ben.post(f"/v1/matches/{id}/resign")
        assert texts(socket, 1) == ["psst"]
