"""PostgreSQL fails over to a real streaming standby. The same two nodes serve every test, and are never restarted."""

import time
import uuid
from contextlib import ExitStack, closing, contextmanager

import pytest

from tests.backends import Postgres, Standby, eventually, free_port, sql
from tests.harness import LONDON, play_on, refusal
from tests.services.store.freezing import frozen
from tests.services.store.load import SoloPlayer, repeating, served
from tests.services.store.soundness import check_sound, check_the_record_verifies, every_item, stored_version
from tests.services.tournaments.event import Event
from tests.system.pair import two_nodes

pytestmark = pytest.mark.long


class Cluster:
    """A primary, and a spare port for its standby. The two ports change roles at each failover."""

    def __init__(self):
        # kifu must override this, or no commit would wait for a synchronous standby.
        self.primary = Postgres(synchronous_commit="off")
        self._spare_port = free_port()
        self.url = f"postgresql://kifu@127.0.0.1:{self.primary.port},127.0.0.1:{self._spare_port}/postgres"

    @contextmanager
    def failing_over(self):
        """Yields a new standby. When the block ends, the primary crashes and the standby is promoted."""
        standby = Standby(self.primary, self._spare_port)
        try:
            yield standby
        finally:
            failed, self.primary, self._spare_port = self.primary, standby, self.primary.port
            failed.crash()
            standby.promote()
            failed.close()

    @contextmanager
    def losing_writes(self):
        """What is written in the block is lost to a failover at its end."""
        with self.failing_over() as standby:
            standby.cut_off()
            yield

    def close(self):
        self.primary.close()


@pytest.fixture(scope="module")
def cluster():
    with closing(Cluster()) as started:
        yield started


@pytest.fixture(scope="module")
def nodes(cluster):
    with two_nodes(cluster.url) as started:
        yield started


@pytest.fixture(autouse=True)
def sound_afterwards(nodes):
    yield
    for node in nodes:
        once_served(node.anonymous.get, "/v1/matches")
    check_sound(*nodes)


def once_served(call, *arguments, **body):
    """The call's reply. A node may answer 503 while it looks for the new primary."""
    return eventually(lambda: served(call, *arguments, **body))


def once_stored(call, *arguments, **body):
    """The same for a write, which may have been stored though it got a 503."""
    return once_served(call, *arguments, key=uuid.uuid4().hex, **body)


def draw(player, id):
    """Play a move other than `pass`, if the card allows one."""
    player.play(id, next((move for move in player.legal(id) if move != "pass"), "pass"))


def moves_of(player, id):
    return [event["move"] for event in once_served(player.events, id) if event["move"]]


def test_a_synchronous_standby_has_every_acknowledged_move(cluster, nodes):
    solos = [SoloPlayer(node) for node in nodes]

    def wait_for_moves():
        counts = [len(solo.acknowledged) for solo in solos]
        eventually(lambda: all(len(solo.acknowledged) > count + 2 for solo, count in zip(solos, counts, strict=True)))

    with repeating(*(solo.step for solo in solos)):
        with cluster.failing_over() as standby:
            standby.make_synchronous()
            wait_for_moves()
            standby.cut_off()
            # A move that is acknowledged from here on would be lost.
            time.sleep(0.3)
        wait_for_moves()

    for solo in solos:
        replies = solo.acknowledged
        # A lost move would be played again, and its version acknowledged twice.
        assert len(set(replies)) == len(replies)
        for id, version in dict(replies).items():
            passes = sum(match == id for match, _ in replies) - 1
            assert stored_version(cluster.url, f"match:{id}") >= version
            assert len(moves_of(solo.client, id)) >= passes


@pytest.mark.parametrize(
    ("request_kind", "moves_elsewhere"),
    [("move", 0), ("read", 0), ("move", 2), ("read", 2), ("move", 3)],
    ids=["move", "read", "move when caught up", "read when caught up", "move when overtaken"],
)
def test_a_node_whose_cache_is_ahead_of_the_store_damages_no_match(cluster, nodes, request_kind, moves_elsewhere):
    ahead, other = nodes
    id, (player,) = ahead.match(seats=1)
    kept = player.play(id, "pass")["version"]

    with ExitStack() as thaw:
        with cluster.losing_writes():
            draw(player, id)
            draw(player, id)
            # So that it cannot notice the failover by itself before the request comes.
            thaw.enter_context(frozen(ahead))
        assert stored_version(cluster.url, f"match:{id}") == kept
        for _ in range(moves_elsewhere):
            once_stored(player.on(other).play, id, "pass")
    match = once_stored(player.play, id, "pass") if request_kind == "move" else once_served(player.match, id)

    assert match | {"receipt": None, "signedReceipt": None} == once_served(player.on(other).match, id)
    assert match["version"] == stored_version(cluster.url, f"match:{id}")
    assert moves_of(player, id) == ["pass"] * (1 + moves_elsewhere + (request_kind == "move"))
    player.post(f"/v1/matches/{id}/resign")
    for node in nodes:
        check_the_record_verifies(node, id)


@pytest.mark.parametrize("joins_elsewhere", [0, 2])
def test_a_tournament_goes_on_from_what_the_store_has(cluster, nodes, joins_elsewhere):
    ahead, other = nodes
    event = Event(ahead, players=3, start=False, rounds=1)
    lost = [ahead.player("Lost") for _ in range(2)]
    latecomers = [ahead.player("Late") for _ in range(joins_elsewhere + 1)]
    event.players |= {player.id: player for player in latecomers}

    with ExitStack() as thaw:
        with cluster.losing_writes():
            for player in lost:
                player.post(f"{event.path}/join")
            thaw.enter_context(frozen(ahead))
        for player in latecomers[1:]:
            once_stored(player.on(other).post, f"{event.path}/join")
    once_stored(latecomers[0].post, f"{event.path}/join")
    event.do("start")
    event.finish_round()

    eventually(lambda: event.read()["status"] == "FINISHED")
    assert {line["player"]["id"] for line in event.read()["standings"]} == set(event.players)
    assert once_served(other.anonymous.get, event.path) == event.read()
    assert {each["id"]: each["status"] for each in every_item(event.host, "/v1/me/tournaments")} == {
        event.id: "FINISHED"
    }


def test_components_and_players_that_were_lost_are_not_taken_for_stored(cluster, nodes):
    ahead, other = nodes
    aki = ahead.player()
    pinned = "SELECT COUNT(*) FROM stored_events WHERE topic = 'ComponentsPinned'"
    before = sql(cluster.primary.url(), pinned)

    with cluster.losing_writes():
        lost_match, (lost_player,) = ahead.match(LONDON, seats=1)
        assert lost_player.get("/v1/me/matches")["edges"]
        assert sql(cluster.primary.url(), pinned) > before
    id = once_stored(aki.post, "/v1/matches", game=LONDON, seats=1)["id"]

    once_served(aki.on(other).match, id)
    play_on(id, [aki.on(other)], moves=2)
    aki.post(f"/v1/matches/{id}/resign")
    check_the_record_verifies(other, id)
    assert refusal(aki.match, lost_match).code == "NOT_FOUND"
    assert refusal(lost_player.post, "/v1/matches", game=LONDON, seats=1).code == "UNAUTHENTICATED"


@pytest.mark.parametrize("overtaken", [False, True], ids=["with no further write", "when overtaken"])
def test_subscribers_who_saw_lost_events_are_told_to_reload(cluster, nodes, overtaken):
    ahead, other = nodes
    id, (player,) = ahead.match(seats=1)
    event = Event(ahead, players=0, start=False)
    entrants = [ahead.player() for _ in range(3)]
    fields = {
        "match": f'match(id: "{id}") {{ version }}',
        "matchEvents": f'matchEvents(id: "{id}") {{ version }}',
        "tournament": f'tournament(id: "{event.id}") {{ version }}',
    }
    paths = {
        "match": f"/v1/matches/{id}/watch",
        "matchEvents": f"/v1/matches/{id}/stream",
        "tournament": f"{event.path}/watch",
    }

    with ExitStack() as subscriptions:
        streams = {name: subscriptions.enter_context(player.stream(path)) for name, path in paths.items()}
        sockets = {name: subscriptions.enter_context(player.socket()) for name in fields}
        for name, field in fields.items():
            sockets[name].subscribe(f"subscription {{ {field} }}")
        with ExitStack() as thaw:
            with cluster.losing_writes():
                seen = dict.fromkeys(["match", "matchEvents"], player.play(id, "pass")["version"])
                seen["tournament"] = entrants[0].post(f"{event.path}/join")["version"]
                for name, version in seen.items():
                    while sockets[name].next()["version"] < version:
                        pass
                    while next(streams[name]).get("data", {}).get("version") != version:
                        pass
                if overtaken:
                    thaw.enter_context(frozen(ahead))
            if overtaken:
                for entrant in entrants[1:]:
                    once_stored(player.on(other).play, id, "pass")
                    once_stored(entrant.on(other).post, f"{event.path}/join")

        for name in fields:
            ending = sockets[name].message()
            assert ending["type"] == "error", (name, ending)
            assert ending["payload"][0]["extensions"]["code"] == "RELOAD_REQUIRED"
            ending = next(message for message in streams[name] if "data" in message)
            assert (ending.get("event"), ending["data"].get("code")) == ("refusal", "RELOAD_REQUIRED"), name

    assert once_served(player.match, id)["version"] == stored_version(cluster.url, f"match:{id}")
