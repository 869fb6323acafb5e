"""One node's append stays open in PostgreSQL, or that node is frozen, while the other node goes on."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial

import psycopg
import pytest

from tests.backends import eventually, sql, with_parameters
from tests.harness import TOKYO, Server
from tests.services.store.freezing import frozen, frozen_in_a_projection
from tests.services.store.load import SoloPlayer, repeating, served
from tests.services.store.soundness import check_sound, stored_version
from tests.services.webhooks.receiver import WEBHOOK_FLAGS, Hooks, Receiver

pytestmark = pytest.mark.long

# The first append to a stream that is listed in `held` waits for the test's lock, with its row already written.
# The sequence tells which is the first, because a rollback does not undo its step.
TRIGGERS = """
CREATE SCHEMA faults;
CREATE SEQUENCE faults.appends;
CREATE TABLE faults.held (stream text, rolls_back boolean);
CREATE FUNCTION faults.hold() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE held faults.held;
BEGIN
    SELECT * INTO held FROM faults.held WHERE stream = NEW.originator_id;
    IF FOUND THEN
        IF nextval('faults.appends') = 1 THEN
            PERFORM pg_advisory_xact_lock(4242, 1);
            IF held.rolls_back THEN
                RAISE disk_full;
            END IF;
        END IF;
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER hold AFTER INSERT ON stored_events FOR EACH ROW EXECUTE FUNCTION faults.hold();
"""
WAITING = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND classid = 4242 AND NOT granted"
FED = """
    SELECT originator_id, originator_version FROM stored_events
    WHERE split_part(originator_id, ':', 1) NOT IN ('key', 'components') ORDER BY notification_id"""
CLOCK = {"kind": "PER_MOVE", "seconds": 3600}


@pytest.fixture(scope="module")
def nodes(postgres, redis):
    """The node that is held up, and the other one. Both have the default limits."""
    database = postgres.new_database()
    with ExitStack() as stack:

        def start(name):
            url = with_parameters(database, application_name=name)
            return stack.enter_context(closing(Server(url, redis=redis.url, rate_limit="on", **WEBHOOK_FLAGS)))

        with ThreadPoolExecutor(2) as threads:
            started = list(threads.map(start, ["held", "other"]))
        sql(database, TRIGGERS)
        yield started


@contextmanager
def held_open(database, id, request, *, rolls_back):
    """Send the request, and keep its append to the match open until the block ends. Yields the future of its reply."""
    sql(database, "DELETE FROM faults.held; SELECT setval('faults.appends', 1, false)")
    sql(database, "INSERT INTO faults.held VALUES (%s, %s)", f"match:{id}", rolls_back)
    with ThreadPoolExecutor(1) as thread, psycopg.connect(database, autocommit=True) as holder:
        holder.execute("SELECT pg_advisory_lock(4242, 1)")
        reply = thread.submit(served, request)
        eventually(lambda: sql(database, WAITING))
        yield reply
        assert not reply.done(), "the append was given up before the block ended"


class FeedReader:
    """Reads the admin's feed in small pages, and never goes back."""

    def __init__(self, node):
        self.seen = []
        self._node, self._cursor = node, {}

    def step(self):
        page = served(self._node.admin.get, "/v1/admin/events", first=5, **self._cursor)
        for edge in page["edges"] if page else ():
            self.seen.append((edge["node"]["stream"], edge["node"]["version"]))
            self._cursor = {"after": edge["cursor"]}

    def check_it_reads_the_whole_log(self):
        log = sql(self._node.database, FED)
        eventually(lambda: log[-1] in self.seen)
        assert self.seen[: len(log)] == log


def solo_match(player, **terms):
    return player.post("/v1/matches", game=TOKYO, seats=1, **terms)["id"]


def statuses(player):
    return {edge["node"]["id"]: edge["node"]["status"] for edge in player.get("/v1/me/matches")["edges"]}


@pytest.mark.parametrize("rolls_back", [False, True], ids=["committed", "rolled back"])
def test_moves_pass_an_open_append_and_no_reader_skips_it(nodes, rolls_back):
    held, other = nodes
    aki, feed = other.player(), FeedReader(other)
    early, late, clocked = solo_match(aki), solo_match(aki), solo_match(aki, clock=CLOCK)
    resign_early = partial(aki.on(held).post, f"/v1/matches/{early}/resign")
    with closing(Receiver()) as receiver, closing(Hooks()) as hooks, repeating(feed.step), ThreadPoolExecutor() as pool:
        hooks.add(aki, receiver, "MATCH_FINISHED")
        feed.check_it_reads_the_whole_log()

        with held_open(other.database, early, resign_early, rolls_back=rolls_back) as reply:
            aki.play(late, "pass")
            aki.post(f"/v1/matches/{late}/resign")
            listed = pool.submit(statuses, aki)
            # Time for a careless reader to run past the open append.
            time.sleep(0.7)
            aki.play(clocked, "pass")

        ended = [late] if rolls_back else [early, late]
        assert (reply.result() is None) == rolls_back
        assert listed.result()[late] == "FINISHED"
        assert {id for id, status in statuses(aki).items() if status == "FINISHED"} == set(ended)
        # Two nodes deliver, so the posts may come in either order.
        assert sorted(post.data["matchId"] for post in receiver.first(len(ended))) == sorted(ended)
        feed.check_it_reads_the_whole_log()
    eventually(lambda: served(aki.on(held).play, clocked, "pass"))
    check_sound(held, other)


def test_a_rollback_at_the_end_of_the_log_leaves_no_reader_waiting(nodes):
    held, other = nodes
    aki = other.player()
    id = solo_match(aki)

    with held_open(other.database, id, partial(aki.on(held).post, f"/v1/matches/{id}/resign"), rolls_back=True):
        pass

    assert statuses(aki) == {id: "ACTIVE"}
    eventually(lambda: served(statuses, aki.on(held)))
    check_sound(held, other)


@pytest.mark.parametrize("rolls_back", [False, True], ids=["committed", "rolled back"])
def test_an_open_append_holds_up_its_own_match_and_no_other(nodes, rolls_back):
    held, other = nodes
    id, (aki, ben, cleo) = other.match(seats=3)
    elsewhere, before = solo_match(cleo), cleo.match(id)["version"]

    with ThreadPoolExecutor(1) as thread:
        with held_open(other.database, id, partial(aki.on(held).play, id, "pass"), rolls_back=rolls_back):
            rival = thread.submit(ben.play, id, "pass")
            # A node commits its moves in groups, so these would be stuck behind a rival that waited in the store.
            for _ in range(10):
                cleo.play(elsewhere, "pass")
            assert not rival.done()
        rival.result()

    assert [event["seat"] for event in cleo.events(id)[before:]] == ([1] if rolls_back else [0, 1])
    check_sound(held, other)


@pytest.mark.parametrize(
    "statement",
    ["CREATE TABLE faults.unrelated AS SELECT 1", "LOCK TABLE stored_events IN SHARE UPDATE EXCLUSIVE MODE"],
    ids=["an unrelated write", "the lock of VACUUM and ANALYZE"],
)
def test_a_long_transaction_holds_back_no_move_and_no_list(nodes, statement):
    with psycopg.connect(nodes[0].database) as connection, connection.transaction(force_rollback=True):
        connection.execute(statement)
        for node in nodes:
            id, (player,) = node.match(seats=1, clock=CLOCK)
            version = player.play(id, "pass")["version"]

            assert [edge["node"]["version"] for edge in player.get("/v1/me/matches")["edges"]] == [version]


def test_a_frozen_node_holds_back_no_move_and_no_list(nodes):
    held, other = nodes
    solos = [SoloPlayer(held) for _ in range(2)]
    aki = other.player()
    plain, clocked = solo_match(aki), solo_match(aki, clock=CLOCK)
    freezes = [partial(frozen, held)] * 4 + [partial(frozen_in_a_projection, held, "held")] * 2

    with repeating(*(solo.step for solo in solos), partial(served, held.anonymous.get, "/v1/matches")):
        for freeze in freezes:
            moves = len(solos[0].acknowledged)
            eventually(lambda moves=moves: len(solos[0].acknowledged) > moves + 1)
            with freeze():
                versions = {id: aki.play(id, "pass")["version"] for id in (plain, clocked)}
                listed = [edge["node"] for edge in aki.get("/v1/me/matches")["edges"]]

            assert {match["id"]: match["version"] for match in listed} == versions

    for solo in solos:
        for id, version in dict(solo.acknowledged).items():
            assert stored_version(other.database, f"match:{id}") >= version
    eventually(lambda: served(held.anonymous.get, "/v1/matches"))
    check_sound(held, other)
