"""A tournament as one zip file, from the server to the verifier."""

import gzip
import io
import json
import random
import zipfile
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.signature import SigningKey
from services.history.downloads import DOWNLOADS_AT_ONCE
from services.players.caller import Caller
from services.tournaments import archives, director, round_tables
from tests.backends import eventually
from tests.domain.archive.forger import Forgery, unzipped, verdict_of
from tests.formats import outside_archive_verifier as outside
from tests.harness import Client, Refused, play_on, refusal
from tests.services import damage
from tests.services.tournaments.archived import download, sound
from tests.services.tournaments.event import Event

LINK = "query ($id: ID!) { tournamentArchive(id: $id) { name mediaType link } }"


def finished(server, players=4, **plan):
    event = Event(server, players, rounds=1, **plan)
    event.finish_round()
    return event


def test_it_holds_the_log_the_standings_and_each_signed_record(server, tmp_path):
    event = Event(server, 5, duplicate=True)
    play_on(*event.tables()[0])
    event.rule(event.tables()[1][0], 1, 2)
    assert refusal(download, server.anonymous, event).problem["key"] == "tournament-not-over"
    assert event.host.graphql(LINK, id=event.id)["errors"][0]["extensions"]["code"] == "WRONG_STATUS"
    tournament = event.finish_round()

    reply = server.anonymous.send("GET", f"{event.path}/archive")

    files, matches = unzipped(reply.content), [id for number in (1, 2) for id, _ in event.tables(number)]
    assert list(files) == ["log.ndjson", "standings.json", *(f"tables/{id}.json" for id in matches), "manifest.json"]
    for id in matches:
        assert json.loads(files[f"tables/{id}.json"]) == event.host.get(f"/v1/matches/{id}/record", signed=True)
    shown = [(each["player"]["name"], each["rank"], each["points"]) for each in tournament["standings"]]
    assert [(each["name"], each["rank"], each["points"]) for each in json.loads(files["standings.json"])] == shown
    notes = sound(reply.content, tmp_path, event.host)
    assert tournament["commitment"] in notes and f"place 1: '{shown[0][0]}'" in notes

    about = server.anonymous.graphql(LINK, id=f" {event.id.upper()}")["data"]["tournamentArchive"]
    assert server.anonymous.send("GET", about["link"]).content == reply.content
    assert about["name"] in reply.headers["content-disposition"] and reply.headers["cache-control"] == "no-store"
    described = event.host.get("/openapi.json")["paths"]["/v1/tournaments/{id}/archive"]["get"]["responses"]
    assert list(described["200"]["content"]) == [about["mediaType"]] == [reply.headers["content-type"]]
    assert server.anonymous.send("HEAD", about["link"]).content == b""
    assert refusal(server.anonymous.get, "/v1/tournaments/nothing/archive").code == "NOT_FOUND"


def test_every_ruling_is_listed_with_its_reason(sqlite_server, tmp_path):
    event = Event(sqlite_server, 7, start=False, rounds=1, manualRounds=True)
    event.do("bots", bot="RANDOM", count=2)
    waiting = event.do("start")["nextRound"]
    event.do("swap", playerIds=[waiting["tables"][0]["playerIds"][0], waiting["byes"][0]])
    event.do("rounds", number=1, entropy="Dice: 3 5")
    (paused, (mover, _)), (missed, (absent, _)), *_ = [table for table in event.tables() if all(table[1])]
    mover.play(paused, mover.legal(paused)[0])
    version = event.host.get(f"/v1/matches/{paused}/events")["events"][-1]["version"]
    for action, body in [("pause", {}), ("resume", {}), ("rollback", {"toVersion": version - 1}), ("abort", {})]:
        event.host.post(f"/v1/matches/{paused}/{action}", reason=f"Why {action}", **body)
    event.do("no-show", playerId=absent.id)
    event.do("abort", reason="Fire alarm")
    event.rule(missed, 1, 1)
    event.do("disqualify", playerId=mover.id, reason="Marked cards")
    absent.post(f"/v1/players/{absent.id}/erase")

    data = download(sqlite_server.anonymous, event)

    notes = sound(data, tmp_path, event.host)
    for line in [
        "public entropy for round 1: 'Dice: 3 5'",
        " swapped",
        f"{event.host.id} paused it: 'Why pause'",
        "resumed it: 'Why resume'",
        f"rolled it back to event {version - 1}: 'Why rollback'",
        "aborted it: 'Why abort'",
        f"({absent.id}) was marked as a no-show",
        "the tournament was aborted: 'Fire alarm'",
        "set its result: 'Agreed at the table'",
        f"({mover.id}) was disqualified: 'Marked cards'",
    ]:
        assert line in notes
    erased = f"Player {list(event.players).index(absent.id)}".encode()
    assert not any(erased in content for content in unzipped(data).values())


@pytest.mark.parametrize(
    ("throws", "warning"),
    [((None, None), "none was given"), ((None, "4 2"), "none came before round 2"), (("4 2", None), None)],
)
def test_it_says_which_deals_no_public_entropy_covers(sqlite_server, tmp_path, throws, warning):
    event = Event(sqlite_server, 2, manualRounds=True)
    for number, entropy in enumerate(throws, 1):
        event.do("rounds", number=number, entropy=entropy)
        event.finish_round()

    notes = sound(download(event.host, event), tmp_path, event.host)

    assert warning in notes if warning else "could have chosen" not in notes


def test_closed_accounts_leave_it_sound_and_leave_no_name_in_it(sqlite_server, tmp_path):
    event, admin = Event(sqlite_server, 2), sqlite_server.admin
    admin.post(f"/v1/players/{next(iter(event.players))}/close")
    event.finish_round()
    event.finish_round()
    admin.post(f"/v1/players/{event.host.id}/close")

    data = download(admin, event)

    assert "place 1" in sound(data, tmp_path, admin)
    text = b"".join(unzipped(data).values())
    assert b"Player 1" in text and b"Player 0" not in text and b'"Host"' not in text


def test_a_private_archive_is_for_those_who_may_see_every_table(sqlite_server):
    server = sqlite_server
    event, pair = finished(server, private=True), finished(server, 2, private=True)
    playing = Event(server, 3, start=False, rounds=1, private=True)
    playing.enter(playing.host)
    playing.do("start")
    server.admin.post(f"{playing.path}/abort", reason="Rain")
    one_match = Client(server, event.host.post("/v1/me/tokens", matchId=event.tables()[0][0])["token"])

    assert download(event.host, event) == download(server.admin, event)
    assert download(pair.tables()[0][1][0], pair) == download(pair.host, pair)
    for client, of in [(event.tables()[0][1][0], event), (server.player(), event), (playing.host, playing)]:
        assert refusal(download, client, of).problem["key"] == "private-archive"
        assert client.graphql(LINK, id=of.id)["errors"][0]["extensions"]["code"] == "FORBIDDEN"
    assert {refusal(download, client, event).code for client in (server.anonymous, one_match)} == {"UNAUTHENTICATED"}


def test_it_tells_nothing_of_invites_or_admissions(sqlite_server, tmp_path):
    event, admitted = Event(sqlite_server, 0, start=False, rounds=1, inviteOnly=True), sqlite_server.player()
    event.do("admit", playerIds=[admitted.id])
    event.redeem(event.do("invites", names=["Aki", "Ben"])["invites"][0]["code"])
    event.do("start")
    event.finish_round()

    data = download(sqlite_server.anonymous, event)

    log = unzipped(data)["log.ndjson"].decode()
    assert not any(word in log for word in (admitted.id, "Invite", "serial", "follows"))
    assert "place 1" in sound(data, tmp_path, event.host)


def test_a_tournament_that_never_began_has_an_archive_with_no_table(sqlite_server, tmp_path):
    event = Event(sqlite_server, 1, start=False)
    event.do("abort", reason="Rain")

    notes = sound(download(event.host, event), tmp_path, event.host)

    assert "before round 1: the tournament was aborted: 'Rain'" in notes and "place" not in notes


def test_a_tournament_that_was_aborted_before_any_result_has_no_podium(sqlite_server, tmp_path):
    event = Event(sqlite_server, 4)
    event.do("abort", reason="Rain")

    notes = sound(download(event.host, event), tmp_path, event.host)

    assert "the tournament was aborted: 'Rain'" in notes and "place 1" not in notes


def test_an_abort_while_tables_open_leaves_out_those_that_never_did(start_node, tmp_path, monkeypatch):
    open_table = round_tables.RoundTables.open

    async def only_the_first(self, state, round, table):
        if not table:
            await open_table(self, state, round, table)

    monkeypatch.setattr(round_tables.RoundTables, "open", only_the_first)
    monkeypatch.setattr(
        director.rounds, "open_tables", lambda state, _: director.rounds.abort(state, "admin", "Power cut")
    )
    event = Event(start_node(), duplicate=True)

    data = download(event.host, event)

    assert list(Forgery(data).tables) == ["r1-t1"]
    assert "round 1 was aborted while its tables were being opened" in sound(data, tmp_path, event.host)


def test_it_waits_until_an_abort_has_reached_every_table(start_node, monkeypatch):
    event = Event(start_node())
    monkeypatch.setattr(round_tables, "_abort", lambda draft: None)

    event.do("abort", reason="Rain")

    assert refusal(download, event.host, event).problem["key"] == "tables-not-closed"


def test_a_correction_a_new_name_and_a_new_key_leave_a_download_as_it_began(start_node, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "_BYTES_HELD_BACK", 0)
    node = start_node()
    event = finished(node, duplicate=True)
    (last, (player, _)), before = event.tables()[-1], download(event.host, event)
    chunks = node.call(node.services.archives.download, Caller(), event.id).chunks

    async def take(most):
        return b"".join([await anext(chunks)] if most else [chunk async for chunk in chunks])

    start = node.call(take, 1)
    event.rule(last, 2, 1)
    event.read()
    player.post(f"/v1/players/{player.id}/erase")
    new_key = SigningKey(Ed25519PrivateKey.generate())
    monkeypatch.setattr(type(node.services.signer), "key", new_key, raising=False)

    assert start + node.call(take, 0) == before
    after = download(event.host, event)
    assert after != before and not verdict_of(after, tmp_path).skipped


@pytest.mark.parametrize("harm", [damage.cut, damage.delete])
def test_no_table_enters_the_cache_and_a_damaged_one_is_never_left_out(start_node, harm):
    first = start_node()
    whole, damaged = finished(first), finished(first)
    bad = damaged.tables()[-1][0]
    eventually(lambda: not first.call(first.services.listing.agenda, 0))
    first.close()
    harm(first.database, f"match:{bad}", 3)
    node = start_node()

    assert len(Forgery(download(node.anonymous, whole)).tables) == 2
    assert refusal(download, node.anonymous, damaged).problem["key"] == "stream-set-aside"
    assert len(node.services.repository.cache._cache) == 0


def test_the_tournaments_of_a_format_1_store_have_sound_archives(start_node, tmp_path):
    """The fixture is the gzipped SQLite file of `kifu serve` at the first release, fd739ba. Never write it again.

    It holds two tournaments of Next Station: Tokyo at tables of 2, which were run through the REST API:

    - "Finished", a duplicate Swiss of 5 players and 2 rounds. Round 1 has a bye, a table that was played out, and a
      no-show. The organiser set both results of round 2, and after the end reversed that of round 1's first table.
    - "Aborted", a knockout of 4 players. The organiser set the first table's result, and then aborted for "Rain".
    """
    frozen = Path(__file__).parent / "released-tournaments.db.gz"
    (tmp_path / "old.db").write_bytes(gzip.decompress(frozen.read_bytes()))
    node = start_node(tmp_path / "old.db")
    client, judge = node.anonymous, node.player("Judge")

    found = {}
    for edge in client.get("/v1/tournaments")["edges"]:
        data = client.send("GET", f"/v1/tournaments/{edge['node']['id']}/archive").content
        assert "from before commitments" in sound(data, tmp_path, client)
        assert Forgery(data).manifest["formatVersion"] == 1
        path = f"/v1/tournaments/{edge['node']['id']}"
        refereed = node.admin.post(f"{path}/referees", playerIds=[judge.id])
        assert "referees named" in sound(client.send("GET", f"{path}/archive").content, tmp_path, client)
        found[refereed["status"]] = (len(Forgery(data).tables), refereed["endReason"])

    assert found == {"FINISHED": (4, None), "ABORTED": (2, "ABORTED")}


@pytest.mark.long
def test_a_download_waits_for_the_work_rate_and_comes_whole(start_server, tmp_path):
    server = start_server(rate_limit="on", work_rate="200/second")
    event = finished(server, 6)

    with server.http.stream("GET", f"{event.path}/archive") as reply:
        chunks = list(reply.iter_raw())

    assert len(chunks[0]) == 1 and "place 1" in sound(b"".join(chunks), tmp_path, event.host)


@pytest.mark.long
def test_a_revoked_token_breaks_a_download_off_and_downloads_are_counted(start_server):
    """The rate pays for each download's log, and the table costs more than all of it. So every download waits."""
    server = start_server(rate_limit="on", work_rate="700/hour")
    event = Event(server, 2, rounds=1)
    play_on(*event.tables()[0], moves=60)
    assert event.finish_round()["status"] == "FINISHED"
    token, got = event.host.post("/v1/me/tokens", scopes=["read"]), b""

    def stream(client):
        return server.http.stream("GET", f"{event.path}/archive", headers=client.headers)

    with ExitStack() as stack:
        waiting = [stack.enter_context(stream(Client(server, token["token"]))) for _ in range(DOWNLOADS_AT_ONCE)]
        assert {reply.status_code for reply in waiting} == {200}
        assert refusal(download, event.host, event).problem["key"] == "too-many-downloads"
        event.host.post(f"/v1/me/tokens/{token['id']}/revoke")
        with pytest.raises(httpx.RemoteProtocolError):
            for chunk in waiting[-1].iter_raw():
                got += chunk

    assert got and not zipfile.is_zipfile(io.BytesIO(got))


def _do_anything(event, chance):
    """One thing that a player, an organiser or time can do. It may be refused."""
    tournament, player = event.read(), chance.choice(list(event.players.values()))
    tables = [table for number in range(len(tournament["rounds"])) for table in event.tables(number + 1)]
    match, seated = chance.choice(tables[-3:] or [("none", [None])])
    mover = chance.choice(seated) or player

    def at_table(action, **body):
        event.host.post(f"/v1/matches/{match}/{action}", reason="Because", **body)

    actions = [
        lambda: event.enter(chance.choice([player, event.server.player()])),
        lambda: player.post(f"{event.path}/withdraw", finishTable=chance.random() < 0.5),
        lambda: event.do("disqualify", playerId=player.id, reason="Cheat") if chance.random() < 0.3 else None,
        lambda: event.do("no-show", playerId=mover.id),
        lambda: event.do("bots", bot="RANDOM", count=1),
        lambda: event.do("swap", playerIds=[player.id, mover.id]),
        lambda: event.do("rounds", number=len(tournament["rounds"]) + 1, entropy=chance.choice([None, "5 2"])),
        lambda: event.rule(match, *(chance.randint(1, 3) for _ in seated)),
        lambda: event.rule(match, *(chance.randint(1, 3) for _ in seated)),
        lambda: event.server.clock.advance(chance.choice([1, 70])),
        lambda: mover.post(f"/v1/matches/{match}/resign"),
        lambda: [
            mover.play(match, each["notation"]) for each in (mover.match(match)["you"] or {}).get("legalMoves", [])[:1]
        ],
        lambda: at_table("rollback", toVersion=max(1, event.host.match(match)["version"] - chance.randint(1, 2))),
        lambda: at_table(chance.choice(["pause", "resume", "resume", "abort"])),
    ]
    with suppress(Refused):
        chance.choice(actions)()


@pytest.mark.long
@pytest.mark.parametrize("seed", range(6))
def test_whatever_happens_in_a_tournament_its_archive_is_sound(start_node, seed, tmp_path):
    chance = random.Random(seed)
    clock = {"kind": "PER_MOVE", "seconds": 60, "onTimeout": chance.choice(["FORFEIT", "DEFAULT_MOVE"])}
    plan = {
        "format": ["SWISS", "ROUND_ROBIN", "KNOCKOUT"][seed % 3],
        "finalTable": None if seed % 3 else 2,
        "tableSize": chance.randint(2, 4),
        "duplicate": chance.random() < 0.5,
        "manualRounds": chance.random() < 0.5,
        "clock": chance.choice([clock, None]),
    }
    event = Event(start_node(), chance.randint(5, 9), **plan)

    for steps in (70, 10):
        for _ in range(steps):
            _do_anything(event, chance)
        with suppress(Refused):
            event.do("abort", reason="Time is up")

        assert "commitment" in sound(download(event.host, event), tmp_path, event.host)


def test_the_docs_alone_give_the_points_of_walkovers_under_edited_settings(sqlite_server):
    event = Event(sqlite_server, 4, start=False)
    event.do("settings", name="Cup", game=event.read()["game"], format="SWISS", rounds=1, tableSize=2, byePoints=3)
    event.do("start")
    (_, (absent, _)), (_, (leaver, _)) = event.tables()
    event.do("no-show", playerId=absent.id)
    leaver.post(f"{event.path}/withdraw")

    points = outside.check_points(unzipped(download(event.host, event)))

    assert sorted(points[player] for player in event.players) == [0, 1, 3, 3]
