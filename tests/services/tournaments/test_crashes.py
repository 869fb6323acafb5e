import asyncio
from collections import Counter

import psycopg
import pytest

from api.games import load_games
from domain.match.terms import Bot
from domain.tournament import entries, rounds
from domain.tournament.seating import seat
from domain.tournament.terms import Format
from services.bootstrap import open_services
from services.players.caller import Caller
from services.settings import Settings
from services.tournaments.plan import TournamentPlan
from services.tournaments.store import TournamentStore
from tests.backends import eventually
from tests.harness import TOKYO
from tests.services.tournaments.event import Event

pytestmark = pytest.mark.long


def test_a_whole_tournament_on_two_nodes_with_one_killed_mid_round(postgres, redis, start_server):
    database = postgres.new_database()
    doomed, survivor = (start_server(database, redis=redis.url) for _ in range(2))
    event = Event(doomed, 4, start=False, rounds=3, tableSize=4, duplicate=True)
    event.do("bots", bot="RANDOM", count=4)
    event.do("start")
    for match, players in event.tables():
        for player in filter(None, players):
            player.play(match, "pass")
    doomed.kill()
    event.server = survivor
    while event.read()["status"] == "ACTIVE":
        played = len(event.read()["rounds"])
        for match, players in event.tables(played):
            for player in filter(None, players):
                if player.on(survivor).match(match)["status"] == "ACTIVE":
                    player.on(survivor).post(f"/v1/matches/{match}/resign")
        eventually(lambda played=played: event.read()["rounds"][played - 1]["status"] == "FINISHED")
        eventually(lambda played=played: len(event.read()["rounds"]) > played or event.read()["status"] != "ACTIVE")
    ended = event.read()
    assert ended["status"] == "FINISHED"
    assert {tuple(each["attendance"] for each in line["rounds"]) for line in ended["standings"]} == {("PLAYED",) * 3}
    with psycopg.connect(database) as store:
        topics = Counter(topic for (topic,) in store.execute("SELECT topic FROM stored_events"))
    once_a_table = ("MatchCreated", "MatchFinished", "TableCounted", "MatchSecretsReleased")
    assert [topics[each] for each in once_a_table] == [6] * 4
    assert [topics[each] for each in ("RoundSeated", "RoundEnded", "TournamentFinished")] == [3, 3, 1]
    doomed.start()
    assert doomed.anonymous.get(event.path) == ended


def test_a_restart_takes_up_tournaments_that_stopped_between_any_two_steps(tmp_path, start_server):
    """The steps are stored by a node that never serves, as if it had died after each."""

    async def stop_after(app, steps):
        store, host = TournamentStore(app.log, app.hub), Caller((await app.players.register(Caller(), "Host")).id)
        id = (await app.tournaments.create(host, TournamentPlan("Cut short", TOKYO, Format.SWISS, 2, rounds=1))).id
        await store.change(id, lambda state: entries.add_bots(state, host.id, Bot.RANDOM, 4))
        state = await store.change(id, lambda state: rounds.start(state, host.id))
        if steps > 1:
            field = rounds.next_field(state)
            state = await store.change(id, lambda state: rounds.propose(state, field, seat(field)))
        for table in range(steps - 2):
            await app._director._tables.open(state, state.current, table)
        return id

    async def prepare(app):
        return [await stop_after(app, steps) for steps in range(1, 5)]

    with open_services(Settings(database=str(tmp_path / "kifu.db")), load_games()) as app:
        ids = asyncio.run(prepare(app))
    outsider = start_server().anonymous
    # The list does not rouse the director, as reading one tournament would.
    eventually(lambda: len(outsider.get("/v1/tournaments", status="FINISHED")["edges"]) == 4)
    assert len(outsider.get("/v1/matches")["edges"]) == 8
    for id in ids:
        assert sum(each["points"] for each in outsider.get(f"/v1/tournaments/{id}")["standings"]) == 12
