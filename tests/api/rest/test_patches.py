"""The patch stream, applied by a stock JSON Patch library."""

import json
import random
from contextlib import contextmanager
from typing import Any

import jsonpatch
import msgspec
import pytest

from api.rest.json_patch import json_patch
from api.rest.match_messages import MatchMessages
from api.wire import encode
from tests.api.documents import schema
from tests.api.rest.traffic import traffic_of_a_match
from tests.harness import LONDON, TOKYO, YOKOHAMA, play_on, refusal


class Watcher:
    """A client of the patch stream."""

    def __init__(self, client, id, stream, parameters):
        self.client, self.id, self.parameters = client, id, parameters
        self.messages = (message for message in stream if "data" in message)
        first = next(self.messages)
        assert first.keys() == {"data"} and isinstance(first["data"], dict)
        self.match = first["data"]

    def apply_next(self):
        message = next(self.messages)
        assert message.keys() == {"data"} and isinstance(message["data"], list)
        self.match = jsonpatch.apply_patch(self.match, message["data"], in_place=True)

    def catch_up(self):
        """The patches must lead to what a plain GET gives now."""
        wanted = self.client.match(self.id, **self.parameters)
        while self.match["version"] < wanted["version"]:
            self.apply_next()
        assert self.match == wanted


@contextmanager
def watching(client, id, **parameters):
    with client.stream(f"/v1/matches/{id}/watch", patch="true", **parameters) as stream:
        yield Watcher(client, id, stream, parameters)


@pytest.mark.parametrize(("game", "options"), [(TOKYO, {}), (LONDON, {}), (YOKOHAMA, {"maxRounds": 3})])
def test_patches_give_each_reader_their_own_view_from_the_lobby_to_the_end(sqlite_server, game, options):
    server = sqlite_server
    aki, ben = server.player('a/b ~0 ~1 "あき"'), server.player("~/\\")
    id = aki.post("/v1/matches", game=game, seats=2, options=options)["id"]
    with watching(aki, id) as one, watching(ben, id, lang="fr") as other, watching(server.anonymous, id) as outside:
        match = ben.post(f"/v1/matches/{id}/join")
        while True:
            for watcher in (one, other, outside):
                watcher.catch_up()
            if match["status"] != "ACTIVE":
                break
            match = play_on(id, [aki, ben], 5, seed=match["version"])

        assert (one.match["you"]["seat"], other.match["you"]["seat"], outside.match["you"]) == (0, 1, None)
        assert outside.match["seed"]


@pytest.mark.parametrize(
    ("game", "seats", "options"), [(TOKYO, 2, {}), (LONDON, 2, {}), (YOKOHAMA, 2, {"maxRounds": 6})]
)
def test_a_patch_is_on_average_at_most_a_tenth_of_the_whole_view(sqlite_server, game, seats, options):
    for traffic in traffic_of_a_match(sqlite_server, game, seats, options):
        assert traffic.moves > 30 and 10 * traffic.patch <= traffic.whole


def test_patches_follow_an_undo_a_takeback_and_a_rollback(server):
    id, (aki, ben) = server.match(takebacks=True)
    path = f"/v1/matches/{id}"
    start = aki.match(id)["version"]
    steps = [
        lambda: aki.play(id, aki.legal(id)[-1]),
        lambda: aki.post(f"{path}/undo"),
        lambda: play_on(id, [aki, ben], 6),
        lambda: aki.post(f"{path}/takeback", toVersion=start, reason="a/b~c"),
        lambda: ben.post(f"{path}/takeback/answer", accept=True),
        lambda: aki.post(f"{path}/resign"),
        lambda: server.admin.post(f"{path}/rollback", toVersion=start, reason="Again"),
    ]
    with watching(aki, id) as seat, watching(server.anonymous, id) as outside:
        for step in steps:
            step()
            seat.catch_up()
            outside.catch_up()
        assert seat.match["status"] == "ACTIVE"


def test_a_patch_tells_who_connects_while_the_version_stays(sqlite_server):
    id, (aki, ben) = sqlite_server.match()
    with watching(sqlite_server.anonymous, id, presence="true") as watcher:
        version = watcher.match["version"]
        with watching(ben, id):
            watcher.apply_next()
            assert [seat["connected"] for seat in watcher.match["seats"]] == [False, True]
            assert watcher.match["version"] == version
            aki.play(id, "pass")
            watcher.catch_up()


def test_a_reconnect_after_a_restart_starts_with_the_whole_match(start_server):
    server = start_server()
    id, players = server.match()
    with watching(players[0], id) as before:
        play_on(id, players, 3)
        before.catch_up()
    server.kill()
    server.start()
    play_on(id, players, 3)
    with watching(players[0], id) as after:
        assert after.match == players[0].match(id)
        play_on(id, players, 3)
        after.catch_up()


def test_only_the_match_stream_of_rest_takes_patch(sqlite_server):
    id, (aki, ben) = sqlite_server.match()
    path = f"/v1/matches/{id}"
    with aki.stream(f"{path}/watch", patch="false") as stream:
        next(stream)
        ben.play(id, "pass")
        assert next(stream) == {"data": aki.match(id)}
    for route, value in [(f"{path}/watch", "perhaps"), (f"{path}/stream", "true"), (path, "true")]:
        refused = refusal(aki.get, route, patch=value)
        assert refused.code == "INVALID_INPUT" and "`patch`" in refused.detail
    assert "patch" not in schema().subscription_type.fields["match"].args


class Node(msgspec.Struct, frozen=True, rename={"odd": "a/b~1"}):
    odd: Any
    items: tuple


class Sparse(msgspec.Struct, frozen=True, omit_defaults=True):
    number: int = 0


def any_value(chance, depth):
    leaves = [None, 2, 3, "x" * 80, "y" * 80, "z" * 80, Sparse(chance.randrange(2)), {"a/b": chance.randrange(2)}]
    return any_node(chance, depth - 1) if depth and chance.random() < 0.4 else chance.choice(leaves)


def any_node(chance, depth):
    return Node(any_value(chance, depth), tuple(any_value(chance, depth) for _ in range(chance.randrange(8))))


def edited(chance, node):
    items = [edited(chance, item) if isinstance(item, Node) else item for item in node.items if chance.random() < 0.9]
    for _ in range(chance.randrange(3)):
        items.insert(chance.randint(0, len(items)), any_value(chance, 1))
    return Node(node.odd if chance.random() < 0.7 else any_value(chance, 1), tuple(items))


def test_a_patch_turns_any_shape_into_any_other():
    chance, used = random.Random(0), set()
    for number in range(1500):
        old = any_node(chance, 2)
        new = edited(chance, old) if number % 3 else any_node(chance, 2)
        patch = json.loads(json_patch(old, new))
        assert jsonpatch.apply_patch(json.loads(encode(old)), patch) == json.loads(encode(new))
        assert all(change["path"] for change in patch)
        used |= {change["op"] for change in patch}
    assert used == {"add", "remove", "replace"}


def test_a_list_that_slides_is_not_sent_again():
    cards = tuple(letter * 80 for letter in "abcde")
    assert json.loads(json_patch(Node(0, cards[:4]), Node(0, cards[1:]))) == [
        {"op": "remove", "path": "/items/0"},
        {"op": "add", "path": "/items/3", "value": cards[4]},
    ]


def test_readers_of_the_same_objects_share_a_message_and_a_slow_reader_gets_its_own():
    messages, versions = MatchMessages(), [Node(number, ("x",) * number) for number in range(3)]
    one, other, slow = (messages.patching() for _ in range(3))

    for version in versions:
        assert one(version) is other(version)
    first = slow(versions[0])
    assert first is messages.whole(versions[0])
    assert jsonpatch.apply_patch(json.loads(first), json.loads(slow(versions[2]))) == json.loads(encode(versions[2]))


def test_old_messages_are_forgotten():
    messages, first = MatchMessages(room=100_000), Node(0, ())
    remembered = messages.whole(first)
    for number in range(10):
        messages.whole(Node(number, ()))
    assert messages.whole(first) == remembered and messages.whole(first) is not remembered
