"""A tournament's commitment, entropy and seed, through the public API."""

import asyncio
import hmac
import json

import pytest
from msgspec.structs import replace

from api.games import load_games
from domain.match.terms import Bot
from domain.tournament import entries, rounds
from domain.tournament.events import TournamentCreated
from domain.tournament.seating import seat
from domain.tournament.terms import Format
from services.bootstrap import open_services
from services.settings import Settings
from services.tournaments.plan import TournamentPlan, terms_of
from services.tournaments.store import TournamentStore
from tests.api.documents import every_field
from tests.backends import eventually
from tests.formats import outside_table_seeds as outside
from tests.harness import TOKYO, refusal
from tests.services import damage
from tests.services.tournaments.event import Event


def records(client, tournament):
    """Each table's record, by the numbers of its round and table."""
    return {
        (each["number"], table["number"]): client.get(f"/v1/matches/{table['matchId']}/record")
        for each in tournament["rounds"]
        for table in each["tables"]
    }


@pytest.mark.parametrize(("duplicate", "deals"), [(False, 4), (True, 2)])
def test_every_table_is_dealt_from_the_committed_seed_and_the_entropy(sqlite_server, duplicate, deals):
    event = Event(sqlite_server, start=False, duplicate=duplicate, manualRounds=True)
    promised = event.read()["commitment"]
    event.do("start", entropy="3 5 1 6")
    event.do("rounds", number=1)
    event.finish_round()
    assert event.do("rounds", number=2, entropy="二、五")["rounds"][1]["entropy"] == "二、五"

    ended = event.finish_round()

    assert (ended["entropy"], [each["entropy"] for each in ended["rounds"]]) == ("3 5 1 6", [None, "二、五"])
    assert outside.commitment_of(ended["seed"]) == promised == ended["commitment"]
    found = records(event.host, ended)
    assert all(record["seed"] == outside.table_seed(ended, *place) for place, record in found.items())
    assert len({record["seed"] for record in found.values()}) == deals
    assert {record["formatVersion"] for record in found.values()} == {5}


def test_one_throw_covers_rounds_that_start_by_themselves_and_cannot_be_changed(server):
    event = Event(server, players=2, start=False)
    started = event.do("start", entropy="3 5 1 6")

    assert event.do("start", entropy="3 5 1 6") == started
    assert refusal(event.do, "start", entropy="6 6 6 6").code == "WRONG_STATUS"
    assert refusal(event.do, "rounds", number=1, entropy="6 6 6 6").code == "WRONG_STATUS"
    event.finish_round()
    ended = event.finish_round()
    assert records(event.host, ended)[2, 1]["seed"] == outside.table_seed(ended, 2, 1)
    assert records(event.host, ended)[2, 1]["seed"] != outside.table_seed(ended | {"entropy": None}, 2, 1)


def test_nobody_sees_the_seed_while_a_table_can_be_played(host, receiver, hooks):
    event = Event(host, start=False)
    hooks.add(event.host, receiver, "ROUND_STARTED")
    seen = [event.do("start", entropy="3 5 1 6"), event.finish_round()]
    (over, _), (playing, (player, _)) = event.tables()
    event.rule(over, 1, 2)
    query = f"query ($id: ID!) {{ tournament(id: $id) {every_field('Tournament')} }}"
    for client in (event.host, host.admin, player, host.anonymous):
        seen += [client.get(event.path), client.get("/v1/tournaments"), client.graphql(query, id=event.id)["data"]]
        seen += [client.send("GET", f"{event.path}/{sheet}.csv").text for sheet in ("standings", "pairings")]
        seen += [client.get(f"/v1/matches/{over}/record"), client.match(playing), client.events(playing)]
        with client.stream(f"{event.path}/watch") as messages:
            seen.append(next(each for each in messages if "data" in each))
    seen += [client.get(path) for client in (event.host, player) for path in ("/v1/me/export", "/v1/me/tournaments")]
    seen.append(event.host.post(f"/v1/matches/{playing}/inspect", reason="A dispute"))
    feed = host.admin.get("/v1/admin/events", stream=event.id)
    assert feed["edges"][0]["node"]["type"] == "TournamentCreated"
    seen += [feed, [post.data for post in receiver.first(2)], host.log()]
    seen.append(damage.rows(host.database, "SELECT first_event FROM tournaments"))

    event.rule(playing, 1, 2)

    assert event.read()["commitment"] in json.dumps(seen)
    assert event.read()["seed"] not in json.dumps(seen)


def test_an_abort_ends_the_tables_and_then_shows_the_seed(server):
    event = Event(server)

    aborted = event.do("abort", reason="Rain")

    assert outside.commitment_of(aborted["seed"]) == aborted["commitment"]
    assert [server.anonymous.match(id)["status"] for id, _ in event.tables()] == ["ABORTED"] * 2


def test_a_table_that_cannot_be_read_holds_the_seed_back_until_it_is_mended(start_node, monkeypatch):
    monkeypatch.setattr("services.store.set_aside._RETRY_DAMAGED_SECONDS", 0.1)
    monkeypatch.setattr("services.tournaments.director._REST_AFTER_FAILURE", 0.1)
    first = start_node()
    event = Event(first)
    (bad, _), _ = event.tables()
    first.close()
    damage.rewrite(first.database, f"match:{bad}", 2, lambda data: b"!" + data)
    node = start_node()

    aborted = event.host.on(node).post(f"{event.path}/abort", reason="A bad disk")

    assert (aborted["status"], aborted["seed"]) == ("ABORTED", None)
    damage.rewrite(node.database, f"match:{bad}", 2, lambda data: data[1:])
    eventually(lambda: node.anonymous.get(event.path)["seed"])
    assert node.anonymous.match(bad)["status"] == "ABORTED"


def stopped_after_one_table(database, *, seed, duplicate=False, aborted=False):
    """Store a tournament of bots as a node leaves it that dies with one of round 1's two tables open.

    Returns the tournament as that node knew it, and the store's secret.
    """

    async def prepare(app):
        store = TournamentStore(app.log, app.hub)
        plan = TournamentPlan("Cut short", TOKYO, Format.SWISS, 2, rounds=2, duplicate=duplicate, manual_rounds=True)
        terms = terms_of(plan, app.games, id="cup", organiser="admin")
        terms = replace(terms, commitment=seed and outside.commitment_of(seed))
        await store.create("cup", lambda: TournamentCreated(terms, 0, seed), None)
        await store.change("cup", lambda state: entries.add_bots(state, "admin", Bot.RANDOM, 4))
        field = rounds.next_field(await store.change("cup", lambda state: rounds.start(state, "admin")))
        await store.change("cup", lambda state: rounds.propose(state, field, seat(field)))
        state = await store.change("cup", lambda state: rounds.start_round(state, "admin", 1))
        await app._director._tables.open(state, state.current, 0)
        if aborted:
            await store.change("cup", lambda state: rounds.abort(state, "admin", "Rain"))
        return state, app.secret

    with open_services(Settings(database=str(database)), load_games()) as app:
        return asyncio.run(prepare(app))


def test_a_node_that_missed_the_abort_cannot_open_a_table_after_the_seed_is_out(start_node, tmp_path):
    stale, _ = stopped_after_one_table(tmp_path / "kifu.db", seed="5e" * 32, aborted=True)
    node = start_node()
    eventually(lambda: node.anonymous.get("/v1/tournaments/cup")["seed"])
    assert node.anonymous.match("cup-r1-t2")["status"] == "ABORTED"

    node.call(node.services._director._tables.open, stale, stale.current, 1)

    assert node.anonymous.match("cup-r1-t2")["status"] == "ABORTED"


def test_a_game_that_cannot_be_set_up_does_not_hold_the_seed_back(start_node, tmp_path, monkeypatch):
    stopped_after_one_table(tmp_path / "kifu.db", seed="5e" * 32, aborted=True)
    monkeypatch.setattr("services.tournaments.round_tables.new_match", lambda *arguments, **terms: 1 / 0)
    node = start_node()

    eventually(lambda: node.anonymous.get("/v1/tournaments/cup")["seed"])

    assert refusal(node.anonymous.match, "cup-r1-t2").code == "NOT_FOUND"


@pytest.mark.parametrize("duplicate", [False, True])
def test_a_tournament_from_before_commitments_goes_on_in_the_middle_of_a_round(start_node, tmp_path, duplicate):
    _, secret = stopped_after_one_table(tmp_path / "kifu.db", seed=None, duplicate=duplicate)
    node, path = start_node(), "/v1/tournaments/cup"
    eventually(lambda: node.admin.get(path)["rounds"])
    assert "no commitment" in refusal(node.admin.post, f"{path}/rounds", number=2, entropy="4 4 2").detail

    ended = node.admin.post(f"{path}/abort", reason="Rain")

    assert (ended["commitment"], ended["seed"]) == (None, None)
    one, other = (record["seed"] for record in records(node.admin, ended).values())
    assert (one == other) is duplicate
    assert (other == hmac.digest(secret.encode(), b"deal/cup/1", "sha256").hex()) is duplicate
