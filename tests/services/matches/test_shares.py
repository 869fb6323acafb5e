"""What one caller may cost: prices, limits on rulings, and late moves."""

import pytest

from services import limits
from services.matches.clocks import ClockScheduler
from tests.harness import TOKYO, play_on, refusal

ALIASED = "query ($id: ID!) { %s }"


def finished(node):
    id, players = node.match()
    return id, players, play_on(id, players)["version"]


def standings(winner):
    return [{"seat": seat, "rank": 1 + (seat != winner), "score": 0} for seat in range(2)]


def test_past_views_records_and_forks_are_paid_for_before_the_work(start_node):
    node = start_node(rate_limit=True, work_rate="1000/hour")
    id, (aki, bo), version = finished(node)
    path = f"/v1/matches/{id}"
    for _ in range(1000 // (version - 1)):
        aki.match(id, at=version - 1)

    refusals = [
        refusal(aki.match, id, at=version - 1),
        refusal(aki.get, f"{path}/record"),
        refusal(aki.post, f"{path}/fork", at=version // 2),
    ]

    assert [(each.code, "units of work" in each.detail) for each in refusals] == [("RATE_LIMITED", True)] * 3
    assert len(aki.get("/v1/me/matches")["edges"]) == 1
    assert aki.match(id)["version"] == version
    # It costs more than the whole rate, and must still be possible.
    assert len(bo.get(f"{path}/record")["events"]) == version


def test_a_fork_that_is_refused_costs_nothing(start_node):
    node = start_node(rate_limit=True, work_rate="1/hour")
    id, (aki, _), version = finished(node)

    assert refusal(aki.post, f"/v1/matches/{id}/fork", at=version // 2, bots=["RANDOM"] * 2).code == "INVALID_INPUT"

    assert aki.post(f"/v1/matches/{id}/fork", at=version // 2, key="once")["forkedFrom"]["matchId"] == id
    assert aki.post(f"/v1/matches/{id}/fork", at=version // 2, key="once")["forkedFrom"]["matchId"] == id


def test_a_large_graphql_reply_is_whole_and_a_huge_one_is_refused(start_node, monkeypatch):
    node = start_node()
    id, (aki, _), version = finished(node)
    aliases = [f"{name}{n}: {name}" for name in ("version", "type", "text", "at", "seat", "data") for n in range(30)]
    query = ALIASED % f"events(matchId: $id) {{ events {{ {' '.join(aliases)} }} }}"
    assert version * len(aliases) > 20_000

    events = aki.graphql(query, id=id)["data"]["events"]["events"]

    assert [(each["text29"], each["data0"]) for each in events] == [(e["text"], e["data"]) for e in aki.events(id)]
    monkeypatch.setattr(limits, "REPLY_FIELDS", 20_000)
    assert aki.graphql(query, id=id)["errors"][0]["extensions"]["code"] == "TOO_LARGE"


def test_corrections_do_not_grow_and_stop_at_the_limit(start_node, monkeypatch):
    monkeypatch.setattr(limits, "RULINGS", 12)
    node = start_node()
    id, _, _ = finished(node)
    results = [
        node.admin.post(f"/v1/matches/{id}/result", standings=standings(n % 2), reason="Recount")["result"]
        for n in range(12)
    ]

    refused = refusal(node.admin.post, f"/v1/matches/{id}/result", standings=standings(0), reason="Recount")

    assert results[-1] == results[1]
    assert refused.code == "LIMIT_REACHED" and "12 rulings" in refused.detail


def test_rulings_stop_a_little_after_moves_and_the_match_can_still_be_ended(start_node):
    node = start_node(events_per_match=20)
    id, _ = node.match()
    path = f"/v1/matches/{id}"
    while node.admin.match(id)["version"] < 20 + limits.EVENTS_FOR_RULINGS:
        node.admin.post(f"{path}/pause", reason="Tea")
        node.admin.post(f"{path}/resume", reason="Back")

    assert refusal(node.admin.post, f"{path}/pause", reason="Tea").code == "LIMIT_REACHED"
    assert node.admin.post(f"{path}/result", standings=standings(0), reason="Enough")["status"] == "FINISHED"
    assert refusal(node.admin.post, f"{path}/result", standings=standings(1), reason="Recount").code == "LIMIT_REACHED"


@pytest.mark.parametrize(("late_by", "counts"), [(0.5, True), (0.501, False)])
def test_a_late_move_is_refused_even_if_its_time_out_has_not_fired(start_node, monkeypatch, late_by, counts):
    monkeypatch.setattr(ClockScheduler, "_set_timer", lambda *arguments: None)
    node = start_node()
    id, (aki,) = node.match(TOKYO, seats=1, clock={"kind": "PER_MOVE", "seconds": 60})

    node.clock.advance(60 + late_by)

    if counts:
        assert aki.play(id, "pass")["receipt"]
    else:
        assert refusal(aki.play, id, "pass").detail == "Your time ran out."
