"""Play that the first release began ends on today's code.

.ci/upgrade installs that release and names this file. A plain `pytest` leaves it out.
"""

import json
import os
import subprocess
import time
from contextlib import closing
from dataclasses import dataclass
from unittest.mock import patch

import psycopg
import pytest
from standardwebhooks import Webhook

from domain.match import referee
from domain.match.terms import ClockKind, ClockRule, OnTimeout
from tests import harness
from tests.backends import eventually
from tests.domain.match.mix import act_at_random
from tests.domain.match.table import GAMES, REFEREE, Table
from tests.harness import LONDON, TOKYO, YOKOHAMA, Server, kifu, play_on, refusal
from tests.services.webhooks.receiver import WEBHOOK_FLAGS, Receiver

OLD_KIFU = os.environ["KIFU_TEST_OLD_KIFU"]
CLOCK = {"kind": "BANK", "seconds": 3600, "incrementSeconds": 5}


class OldServer(Server):
    def start(self):
        with patch.object(harness, "KIFU", [OLD_KIFU]):
            super().start()


class FencedServer(OldServer):
    def close(self):
        """Its log may hold traces, because the store refuses its writes."""
        self.http.close()
        self.kill()
        self._log.close()


def without_added_fields(now, before):
    """A later release may add fields. It may not drop or change one, nor add an item to a list."""
    if isinstance(now, dict) and isinstance(before, dict):
        return {name: without_added_fields(value, before[name]) for name, value in now.items() if name in before}
    if isinstance(now, list | tuple) and isinstance(before, list | tuple) and len(now) == len(before):
        return type(now)(map(without_added_fields, now, before))
    return now


@dataclass
class LiveMatch:
    id: str
    players: list

    def on(self, server):
        return LiveMatch(self.id, [player.on(server) for player in self.players])

    def as_players_see_it(self):
        """What an upgrade must keep. It gives running clocks the outage back."""
        seen = []
        for player in self.players:
            match = player.match(self.id)
            events = [
                {name: event[name] for name in ("version", "type", "seat", "move", "at")}
                for event in player.events(self.id)
                if event["type"] != "ClocksExtended"
            ]
            if match["game"] == YOKOHAMA:
                # These sentences are for people, and differ from the first release's. Notation and details must not.
                del match["view"]["turn"]["prompt"]
                for move in match["you"]["legalMoves"]:
                    del move["label"]
            seen.append((match["status"], match["view"], match["you"]["legalMoves"], events))
        return seen

    def assert_kept(self, before):
        assert without_added_fields(self.as_players_see_it(), before) == before

    def play_one_move(self):
        """Returns the move's receipt."""
        receipt = play_on(self.id, self.players, moves=1)["receipt"]
        assert receipt
        return receipt


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "kifu.db")
    return request.getfixturevalue("postgres").new_database()


def begin(server, game, moves):
    match = LiveMatch(*server.match(game))
    play_on(match.id, match.players, moves)
    return match


def play_against_the_bot(id, player, moves=100_000):
    """Returns the match once it is over, or once it waits for the player alone after that many moves."""

    def once_the_bot_has_moved():
        match = player.match(id)
        return not match["seats"][1]["toAct"] and match

    while (match := eventually(once_the_bot_has_moved))["status"] == "ACTIVE" and moves:
        player.play(id, match["you"]["legalMoves"][0]["notation"])
        moves -= 1
    return match


def begin_tournament(server):
    """A Swiss of two rounds, with one table of round 1 finished and the other under way."""
    players = [server.player(f"Entrant {number}") for number in range(4)]
    plan = {"name": "Open", "game": TOKYO, "format": "SWISS", "rounds": 2, "tableSize": 2}
    path = f"/v1/tournaments/{players[0].post('/v1/tournaments', **plan)['id']}"
    for player in players:
        player.post(f"{path}/join")
    players[0].post(f"{path}/start")
    finished, live = tables_of_round(path, players, 1)
    play_on(finished.id, finished.players)
    play_on(live.id, live.players, 5)
    return path, players, live


def tables_of_round(path, players, number):
    (round,) = eventually(lambda: players[0].get(path)["rounds"][number - 1 : number])
    by_id = {player.id: player for player in players}
    tables = [LiveMatch(table["matchId"], [by_id[id] for id in table["playerIds"]]) for table in round["tables"]]
    for table in tables:
        eventually(lambda table=table: table.players[0].server.http.get(f"/v1/matches/{table.id}").is_success)
    return tables


def old_kifu(*arguments):
    command = [OLD_KIFU, *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=harness.environment(), timeout=60)


def assert_store_passes_check(database):
    checked = kifu("check", "--database", database)
    assert checked.returncode == 0, checked


def saved_record(client, id, folder):
    file = folder / f"{id}.json"
    file.write_bytes(client.send("GET", f"/v1/matches/{id}/record").content)
    return file


def assert_sound(client, id, folder, receipt=None):
    """Both releases verify the match's record. `receipt` is one that the old release gave."""
    file = saved_record(client, id, folder)
    flags = ["--receipt", receipt] if receipt else []
    for verdict in (old_kifu("verify", file, *flags), kifu("verify", file, *flags)):
        assert (verdict.returncode, verdict.stdout.splitlines()[-1:]) == (0, ["SOUND"]), verdict


def test_matches_and_a_tournament_end_after_an_upgrade(database, tmp_path):
    with closing(Receiver()) as receiver:
        with closing(OldServer(database, **WEBHOOK_FLAGS)) as old:
            matches = [begin(old, game, moves=12) for game in (TOKYO, LONDON, YOKOHAMA)]
            aki = old.player()
            secret = aki.post("/v1/me/webhooks", url=receiver.url, events=["MATCH_FINISHED"])["secret"]
            timed = aki.post("/v1/matches", game=TOKYO, seats=2, bots=["STRONG"], clock=CLOCK)["id"]
            first_move = aki.play(timed, "pass", key="first move")
            play_against_the_bot(timed, aki, moves=3)
            tournament, entrants, table = begin_tournament(old)
            receipts = {match.id: match.play_one_move() for match in [*matches, table]}
            receipts[timed] = first_move["receipt"]
            live = [*matches, table, LiveMatch(timed, [aki])]
            before = {match.id: match.as_players_see_it() for match in live}

        with closing(Server(database, **WEBHOOK_FLAGS)) as new:
            aki = aki.on(new)
            entrants = [player.on(new) for player in entrants]
            for match in live:
                match.on(new).assert_kept(before[match.id])

            assert aki.match(timed)["seats"][0]["deadline"]
            aki.play(timed, "pass", key="first move")
            LiveMatch(timed, [aki]).assert_kept(before[timed])
            assert refusal(aki.post, f"/v1/matches/{timed}/resign", key="first move").code == "INVALID_INPUT"
            assert play_against_the_bot(timed, aki)["status"] == "FINISHED"
            (post,) = receiver.first(1)
            assert Webhook(secret).verify(post.body, post.headers)["data"]["matchId"] == timed
            assert [edge["node"]["status"] for edge in aki.get("/v1/me/matches")["edges"]] == ["FINISHED"]

            for match in [*matches, table]:
                assert play_on(match.id, match.on(new).players)["status"] == "FINISHED"
            for later in tables_of_round(tournament, entrants, 2):
                play_on(later.id, later.players)
            eventually(lambda: aki.get(tournament)["status"] == "FINISHED")
            assert sum(each["points"] for each in aki.get(tournament)["standings"]) == 4 * (5 + 1)

            old_tables, new_tables = (
                [each["matchId"] for each in round["tables"]] for round in aki.get(tournament)["rounds"]
            )
            for id in {*receipts, *old_tables}:
                assert_sound(aki, id, tmp_path, receipts.get(id))
            # A table that opens after the upgrade names its policy, which takes a format that the old release lacks.
            for id in new_tables:
                file = saved_record(aki, id, tmp_path)
                assert kifu("verify", file).stdout.splitlines()[-1] == "SOUND"
                assert old_kifu("verify", file).stdout.startswith("NOT CHECKED: the record has format 5")

    assert_store_passes_check(database)


def rows_by_table(url):
    """All that a PostgreSQL store holds."""
    with psycopg.connect(url) as connection:
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()").fetchall()
        return {name: sorted(connection.execute(f'SELECT t::text FROM "{name}" t').fetchall()) for (name,) in tables}


def statuses_of_matches(player):
    return {edge["node"]["id"]: edge["node"]["status"] for edge in player.get("/v1/me/matches")["edges"]}


def test_an_old_node_that_is_still_running_changes_nothing_in_a_migrated_store(postgres, tmp_path):
    database = postgres.new_database()
    with closing(Receiver()) as receiver, closing(FencedServer(database, **WEBHOOK_FLAGS)) as old:
        # A running clock keeps the old node writing heartbeats.
        timed = LiveMatch(*old.match(clock=CLOCK))
        aki = timed.players[0]
        move = aki.legal(timed.id)[0]
        resigned = begin(old, TOKYO, moves=4)
        ben = resigned.players[0]
        ben.post("/v1/me/webhooks", url=receiver.url, events=["MATCH_FINISHED"])
        tournament, entrants, table = begin_tournament(old)

        # These events leave the old node with something to project, to count and to deliver.
        with closing(Server(database, **WEBHOOK_FLAGS)) as new:
            ben.on(new).post(f"/v1/matches/{resigned.id}/resign")
            table.players[0].on(new).post(f"/v1/matches/{table.id}/resign")
        stored = rows_by_table(database)

        writes = [
            (aki, f"/v1/matches/{timed.id}/moves", {"move": move}),
            (aki, "/v1/matches", {"game": TOKYO, "seats": 2}),
            (aki, f"/v1/players/{aki.id}/erase", {}),
            (old.anonymous, "/v1/players", {"name": "Late"}),
            (old.admin, f"/v1/matches/{resigned.id}/rollback", {"toVersion": 0, "reason": "A dispute"}),
            (entrants[0], f"{tournament}/withdraw", {}),
        ]
        for client, path, body in writes:
            assert refusal(client.post, path, **body).status >= 500, path
        # A list makes the old node run its projections first.
        assert refusal(statuses_of_matches, ben).status >= 500
        for command in (["rebuild"], ["serve", "--port", "0"]):
            refused = old_kifu(*command, "--database", database)
            assert refused.returncode == 1 and "upgrade kifu" in refused.stderr.lower(), refused
        # The slowest of its background loops runs every 2 s.
        time.sleep(3)
        assert old.process.poll() is None
        assert rows_by_table(database) == stored

        with closing(Server(database, **WEBHOOK_FLAGS)) as new:
            assert statuses_of_matches(ben.on(new)) == {resigned.id: "FINISHED"}
            assert play_on(timed.id, timed.on(new).players)["status"] == "FINISHED"
            assert_sound(aki.on(new), timed.id, tmp_path)
            assert len(tables_of_round(tournament, [player.on(new) for player in entrants], 2)) == 2
            (post,) = receiver.first(1)
            assert json.loads(post.body)["data"]["matchId"] == resigned.id

    assert_store_passes_check(database)


def old_verdict(table, folder):
    """The last line that the old release prints for the match's record."""
    file = folder / "record.json"
    file.write_text(json.dumps(table.record()))
    return old_kifu("verify", file).stdout.splitlines()[-1]


def correct_score(table, score):
    others = [referee.Placing(seat, rank=2) for seat in range(1, table.match.terms.seats)]
    table.do(REFEREE, referee.set_result, [referee.Placing(0, rank=1, score=score), *others], "A miscount")


@pytest.mark.parametrize("game", [TOKYO, LONDON, YOKOHAMA])
@pytest.mark.parametrize("on_timeout", OnTimeout)
def test_the_old_release_verifies_new_undos_time_outs_and_rulings(game, on_timeout, tmp_path):
    clock = ClockRule(ClockKind.BANK, 300, on_timeout=on_timeout)
    table = Table(GAMES[game], seats=3, seed=list(OnTimeout).index(on_timeout), clock=clock)
    for _ in range(300):
        act_at_random(table)
    correct_score(table, 500)

    assert old_verdict(table, tmp_path) == "SOUND"


def test_the_old_release_never_takes_summed_corrections_for_a_forgery(tmp_path):
    table = Table(GAMES[TOKYO]).play_on()
    for score in range(500, 510):
        correct_score(table, score)
    assert old_verdict(table, tmp_path) == "SOUND"

    correct_score(table, 510)

    assert old_verdict(table, tmp_path).startswith("NOT CHECKED: the record has format 2")
