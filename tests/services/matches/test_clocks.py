"""Clocks and bots in a running node. Only outages take real time, and those times are compared from the log."""

import time
from contextlib import closing, suppress
from datetime import datetime
from itertools import product

import pytest

from tests.api.apis import call, each_api, seal, short
from tests.backends import Postgres, eventually
from tests.domain.match.forger import verdict_of
from tests.harness import LONDON, TOKYO, YOKOHAMA, Refused, Server, refusal
from tests.in_process import MovedClock

HOUR = {"kind": "BANK", "seconds": 3600, "incrementSeconds": 30}
SHORT = {"kind": "PER_MOVE", "seconds": 2, "onTimeout": "FORFEIT"}


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with closing(
        Server(tmp_path_factory.mktemp("clocks") / "kifu.db", games="tests.services.matches.telltale:Telltale")
    ) as server:
        yield server


def milliseconds(text):
    return round(datetime.fromisoformat(text).timestamp() * 1000)


def deadline(match, seat=0):
    return milliseconds(match["seats"][seat]["deadline"])


def of_type(client, id, type):
    return [event for event in client.events(id) if event["type"] == type]


def finished(client, id):
    eventually(lambda: client.match(id)["status"] == "FINISHED", 120)
    return client.get(f"/v1/matches/{id}/record")


@each_api
def test_deadlines_show_and_neither_a_pause_nor_an_undo_changes_the_time_left(sqlite_server, api):
    id, (aki, _) = sqlite_server.match(TOKYO, clock=HOUR)
    first = call(api, sqlite_server.anonymous, "match", id)
    assert deadline(first) == milliseconds(aki.events(id)[-1]["at"]) + 3_600_000
    assert seal(id, aki)["seats"][0]["deadline"] is None
    call(api, aki, "undo", id)
    paused = call(api, sqlite_server.admin, "pauseMatch", id, reason="Lunch")
    assert [seat["deadline"] for seat in paused["seats"]] == [None, None]

    last = call(api, sqlite_server.admin, "resumeMatch", id, reason="Back")

    events = aki.events(id)
    at = {event["type"]: milliseconds(event["at"]) for event in events}
    pause, sealed = at["MatchResumed"] - at["MatchPaused"], at["MovesUndone"] - at["AnswerSealed"]
    stalls = sum(event["data"]["end"] - event["data"]["start"] for event in of_type(aki, id, "ClocksExtended"))
    for seat, stood_still in enumerate([pause + sealed, pause]):
        assert stood_still <= deadline(last, seat) - deadline(first) <= stood_still + stalls


def test_a_clock_that_makes_no_sense_is_refused(sqlite_server):
    aki = sqlite_server.player()
    for clock in (HOUR | {"seconds": 0}, HOUR | {"seconds": 31 * 86400}, HOUR | {"kind": "PER_MOVE"}, {"seconds": 5}):
        assert refusal(aki.post, "/v1/matches", game=TOKYO, seats=1, clock=clock).code == "INVALID_INPUT"
    days = aki.post("/v1/matches", game=TOKYO, seats=1, clock={"kind": "per move", "seconds": 3 * 86400})
    assert days["seats"][0]["secondsLeft"] == 3 * 86400


@pytest.mark.long
def test_each_kind_of_clock_fires_each_outcome_once_across_two_nodes(postgres, start_node):
    database, time_source = postgres.new_database(), MovedClock()
    nodes = [start_node(database, clock=time_source) for _ in range(2)]
    anyone, cases = nodes[1].anonymous, {}
    for case in product([TOKYO, YOKOHAMA], ["BANK", "PER_MOVE"], ["DEFAULT_MOVE", "BOT", "FORFEIT"]):
        game, kind, outcome = case
        aki, clock = nodes[0].player(), {"kind": kind, "seconds": 600, "onTimeout": outcome}
        match = aki.post("/v1/matches", game=game, seats=2, options=short(game), clock=clock)
        aki.on(nodes[len(cases) % 2]).post(f"/v1/matches/{match['id']}/bots", bot="RANDOM")
        cases[match["id"]] = (aki, kind, outcome)
    eventually(lambda: all(anyone.match(id)["seats"][0]["toAct"] for id in cases))

    time_source.advance(601)

    for id, (aki, kind, outcome) in cases.items():
        if (kind, outcome) == ("PER_MOVE", "DEFAULT_MOVE"):
            # Its next move has a new clock, which does not run out.
            eventually(lambda id=id: of_type(anyone, id, "SeatTimedOut"))
            with suppress(Refused):
                aki.post(f"/v1/matches/{id}/resign")
        record = finished(anyone, id)
        # It replays each time-out, and refuses one that is early or comes twice.
        assert not verdict_of(record).skipped
        time_outs = [event["data"] for event in record["events"] if event["type"] == "SeatTimedOut"]
        assert {(each["seat"], each["outcome"]) for each in time_outs} == {(0, outcome)}
        assert outcome == "DEFAULT_MOVE" or len(time_outs) == 1
        seat = anyone.match(id)["seats"][0]
        assert seat["bot"] == ("STRONG" if outcome == "BOT" else None)
        assert any(move["seat"] == 0 for move in record["moves"]) == (outcome != "FORFEIT")
        assert outcome != "FORFEIT" or (seat["resigned"] and record["result"]["standings"][0]["seat"] == 1)


@pytest.mark.long
def test_both_bots_play_from_any_seat(nodes):
    tables = [(TOKYO, ["RANDOM", "STRONG"]), (LONDON, ["STRONG", "RANDOM"])]
    tables += [(YOKOHAMA, ["RANDOM", "STRONG"] * 2), (YOKOHAMA, ["STRONG", "RANDOM"] * 2)]
    admin = nodes[0].admin
    matches = [admin.post("/v1/matches", game=g, seats=len(bots), options=short(g), bots=bots) for g, bots in tables]

    for match, (_, bots) in zip(matches, tables, strict=True):
        assert [seat["bot"] for seat in match["seats"]] == bots and not match["rated"]
        record = finished(admin, match["id"])
        assert {move["seat"] for move in record["moves"]} == set(range(len(bots)))
        assert not verdict_of(record).skipped
    assert "The bot of" not in nodes[0].log() + nodes[1].log()


def test_the_stronger_bot_thinks_in_another_process_on_its_own_seats_view(own_server):
    aki = own_server.player()
    id = aki.post("/v1/matches", game="telltale", seats=2, bots=["STRONG"])["id"]
    eventually(lambda: of_type(aki, id, "OrderKept"))

    aki.post(f"/v1/matches/{id}/resign")

    (kept,) = of_type(aki, id, "OrderKept")
    assert kept["move"] == aki.match(id, at=kept["version"] - 1, seat=1)["you"]["legalMoves"][1]["notation"]


def survives(server, go_down, come_up):
    """An outage longer than a whole clock, with a long clock and a match of bots beside it."""
    anyone = server.anonymous
    long, _ = server.match(YOKOHAMA, clock=HOUR)
    long_deadline, aki = deadline(anyone.match(long)), server.player()
    bots = server.admin.post("/v1/matches", game=YOKOHAMA, seats=4, bots=["RANDOM"] * 4)["id"]
    match = aki.post("/v1/matches", game=TOKYO, seats=1, clock=SHORT)
    go_down()
    down = time.time()
    time.sleep(2.1)
    least = round((time.time() - down) * 1000)
    come_up()

    def bots_moved_since():
        return any(event["move"] and milliseconds(event["at"]) > 1000 * down + least for event in anyone.events(bots))

    eventually(bots_moved_since)
    try:
        server.admin.post(f"/v1/matches/{bots}/abort", reason="Seen enough")
    except Refused as refused:
        # Random bots need only seconds for a whole game.
        assert refused.code == "WRONG_STATUS"
    eventually(lambda: deadline(anyone.match(long)) >= long_deadline + least)
    assert not verdict_of(finished(anyone, match["id"])).skipped
    (time_out,) = of_type(anyone, match["id"], "SeatTimedOut")
    shown = deadline(anyone.match(match["id"], at=time_out["version"] - 1))
    assert deadline(match) + least <= shown <= milliseconds(time_out["at"])


def test_deadlines_and_bots_survive_a_crash_and_the_outage_is_given_back(own_server):
    survives(own_server, own_server.kill, own_server.start)


@pytest.mark.long
def test_deadlines_and_bots_survive_an_outage_of_the_store():
    with closing(Postgres()) as postgres, closing(Server(postgres.new_database())) as server:

        def come_up():
            postgres.start()
            # Work that began during the outage may still fail, and the node then rests for a moment.
            eventually(lambda: all(time.sleep(0.03) or server.http.get("/readyz").is_success for _ in range(20)))

        survives(server, postgres.stop, come_up)
