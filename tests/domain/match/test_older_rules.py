"""What a release with a changed scoring rule can still check of the records before it."""

from functools import cache

import pytest

from domain.match import moves
from domain.match.terms import ClockKind, ClockRule
from tests.domain.match.forger import changed, fault_of, index_of, rechained, spliced, verdict_of
from tests.domain.match.table import Table
from tests.services.matches.rule_change import tokyo_1, tokyo_2, yokohama_1, yokohama_2

RELEASES = {"tokyo": (tokyo_1, tokyo_2), "yokohama": (yokohama_1, yokohama_2)}
each_release = pytest.mark.parametrize("name", RELEASES)


@cache
def old_record(name):
    return Table(RELEASES[name][0]()).play_on().record()


def today(name, **declared):
    game = RELEASES[name][1]()
    vars(game).update(declared)
    return {game.id: game}


@each_release
@pytest.mark.parametrize("declared", [{}, {"same_play_since": 1}])
def test_only_the_changed_scores_go_unchecked(name, declared):
    verdict = verdict_of(old_record(name), games=today(name, **declared))

    assert "every card drawn follows from the seed" in verdict.passed
    assert "every move is legal under version 2 of the rules" in verdict.passed
    version, outcomes = verdict.skipped
    assert version.startswith("version 1 of the rules")
    assert outcomes.endswith("(GameScored)" if name == "yokohama" else "(GameScored, RoundStarted, TurnResolved)")


@each_release
def test_a_match_that_met_the_new_rules_is_checked_in_full_from_there(name):
    table = Table(RELEASES[name][0](), clock=ClockRule(ClockKind.PER_MOVE, 5)).play_on(7)
    table.wait(5)
    table.do(None, moves.time_out_overdue)
    (table.match.game,) = today(name).values()
    table.wait(5)
    table.do(None, moves.time_out_overdue)
    record = table.play_on().record()
    scored = index_of(record, "GameScored")

    assert record["rulesVersion"] == 2 and verdict_of(record, games=today(name)).skipped
    path = ("result", "standings") if name == "yokohama" else ("standings",)
    forged = changed(record, scored, "data", *path, 0, "score", to=500)
    assert fault_of(rechained(forged), games=today(name)).startswith(f"event {scored + 1} ")


@pytest.mark.parametrize(
    ("name", "topic", "field"), [("tokyo", "TurnRevealed", "cards"), ("yokohama", "OrdersDealt", "orders")]
)
def test_a_forged_card_still_fails(name, topic, field):
    record = old_record(name)
    index = index_of(record, topic, 1)
    card = record["events"][index_of(record, topic)]["data"][field][0]
    forged = rechained(changed(record, index, "data", field, 0, to=card))

    assert fault_of(forged, games=today(name)).startswith(f"event {index + 1} ({topic}) lacks a card")


def test_cards_are_not_vouched_for_when_the_deal_has_changed_since():
    record = old_record("tokyo")
    index = index_of(record, "TurnRevealed", -1)
    forged = rechained(changed(record, index, "data", "cards", to=["another"]))

    verdict = verdict_of(forged, games=today("tokyo", same_draws_since=2))

    assert f"the cards of events {index_of(record, 'RoundStarted') + 1}," in verdict.skipped[1]
    assert not any("card" in line for line in verdict.passed)


@each_release
def test_an_illegal_move_is_named_and_fails_if_only_scoring_has_changed(name):
    record = old_record(name)
    version = record["moves"][9]["version"]
    forged = rechained(changed(record, version - 1, "move", to="cheat"))

    verdict = verdict_of(forged, games=today(name))
    assert any(f"refuses: event {version} " in line for line in verdict.skipped)
    assert not any("legal" in line for line in verdict.passed)
    assert fault_of(forged, games=today(name, same_play_since=1)).startswith(f"event {version} is not allowed")


@each_release
def test_the_order_of_play_and_the_result_are_still_checked(name):
    record = old_record(name)
    first, last = record["moves"][0]["version"] - 1, len(record["events"]) - 1
    twice = spliced(record, first, first, record["events"][first])
    better = changed(record, last, "data", "result", "standings", 0, "score", to=500)

    assert "nothing to decide" in fault_of(rechained(twice), games=today(name))
    assert fault_of(rechained(better), games=today(name)).startswith(f"event {last + 1} ")
