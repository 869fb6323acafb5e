"""Chat's limits, and what the store keeps of it."""

from services.chat import writer
from services.chat.rooms import ChatRoom
from services.players.caller import Caller
from services.store.backup import copy_store
from tests.backends import eventually
from tests.harness import TOKYO, refusal
from tests.services.chat.talk import heard, say


def test_nobody_can_use_up_a_players_room(start_node, monkeypatch):
    monkeypatch.setattr(writer, "MOST_IN_AN_OPEN_ROOM", 4)
    monkeypatch.setattr(writer, "MOST_BY_ONE_WRITER", {ChatRoom.PLAYERS: 3, ChatRoom.SPECTATORS: 2})
    node = start_node()
    aki, ben, *strangers = (node.player() for _ in range(5))
    id = aki.post("/v1/matches", game=TOKYO, seats=3)["id"]
    for stranger in strangers[:2]:
        for _ in range(2):
            spam = say(stranger, id, "from the stands")
        assert "You have written 2" in refusal(say, stranger, id, "more").detail
        stranger.post(f"/v1/matches/{id}/join")
        for _ in range(2):
            say(stranger, id, "from a seat")
        stranger.post(f"/v1/matches/{id}/leave")
    assert "spectators' chat at this table is full" in refusal(say, strangers[2], id, "me too").detail
    node.admin.post(f"/v1/matches/{id}/chat/{spam['id']}/delete")
    assert "You have written 2" in refusal(say, strangers[1], id, "again").detail

    assert say(aki, id, "1")["room"] == "PLAYERS"
    ben.post(f"/v1/matches/{id}/join")
    assert "until the match starts" in refusal(say, ben, id, "early").detail
    aki.post(f"/v1/matches/{id}/bots")
    for text in "23":
        say(aki, id, text)
    assert refusal(say, aki, id, "4").code == "LIMIT_REACHED"
    say(ben, id, "mine")
    assert heard(aki, id)[4:] == ["1", "2", "3", "mine"]


def test_the_rate_is_each_writers_own_and_a_repeat_is_free(start_node):
    id, (aki, ben) = start_node(rate_limit=True).match()
    sent = [say(aki, id, "hi", key=str(n)) for n in range(20)]
    assert refusal(say, aki, id, "hi").code == "RATE_LIMITED"
    assert say(aki, id, "hi", key="0") == sent[0]
    say(ben, id, "slow down")


def test_a_keyed_message_adds_nothing_to_the_log_and_a_backup_keeps_it(start_node, tmp_path):
    node = start_node()
    id, (aki, _) = node.match()
    events = node.services.log.database.last_position()
    sent = say(aki, id, "hello", key="k")
    assert node.services.log.database.last_position() == events
    copy_store(node.database, str(tmp_path / "copy.db"))
    aki = aki.on(start_node(tmp_path / "copy.db"))
    assert say(aki, id, "hello", key="k") == sent and heard(aki, id) == ["hello"]


def test_the_export_has_a_players_messages_and_erasure_leaves_none(start_node, database):
    node = start_node(database)
    (id, (aki, ben)), (watched, _) = node.match(), node.match()
    written = [say(aki, id, f"word {n}") for n in range(105)] + [say(aki, watched, "word from the stands")]
    say(ben, id, "stays")
    data = node.services.personal_data
    exported = node.call(data.export, aki.id)["chat"]
    assert sorted((each["text"], each["room"]) for each in exported) == sorted((m["text"], m["room"]) for m in written)

    node.call(data.erase, aki.id)
    assert heard(ben, id) == ["stays"] and heard(ben, watched) == []
    rows = node.services.log.database.rows("SELECT player, text FROM chat WHERE player IS NOT NULL OR text IS NOT NULL")
    assert [dict(row) for row in rows] == [{"player": ben.id, "text": "stays"}]


def test_a_subscription_that_ends_leaves_nothing_behind(start_node):
    node = start_node()
    id, (aki, _) = node.match()
    say(aki, id, "hello")
    hub, stream = node.services.hub, node.services.chat_reader.follow(Caller(aki.id), id, None, None)
    assert [node.call(stream.__anext__) for _ in range(2)][1].text == "hello"
    assert hub.is_watched(f"chat:{id}") and hub.is_watched(f"local:chat:{id}")
    node.call(stream.aclose)
    eventually(lambda: not hub.watchers and not hub.is_watched(f"local:chat:{id}"))
