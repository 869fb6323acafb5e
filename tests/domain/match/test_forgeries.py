"""Every move, event, score and seed of a record, forged in turn."""

import random
from contextlib import suppress
from functools import cache
from hashlib import sha256

import pytest

from domain.match import referee
from domain.refusal import Refusal
from tests.domain.match.forger import (
    changed,
    changing_to_version,
    fault_of,
    index_of,
    leaves,
    naming_version,
    other,
    rechained,
    spliced,
    verdict_of,
)
from tests.domain.match.table import LONDON, REFEREE, TOKYO, YOKOHAMA, Table, each_game
from tests.formats.outside_verifier import canonical


@cache
def played(game):
    """A whole game, and for each move another that was legal then."""
    table, rivals = Table(game, 1 if game is TOKYO else 2), {}
    while table.match.waiting_for:
        seat, index = table.turn, table.match.version
        legal = table.legal(seat)
        table.random.shuffle(legal)
        table.play(seat, legal[0])
        rivals[index] = legal[1] if len(legal) > 1 else "pass pass"
    return table.record(), rivals


def caught_every_way(forged, honest, version=None):
    """As it is, with the chain recomputed, and then against the final head. The first names the event."""
    fault = fault_of(forged)
    assert version is None or fault.startswith(f"event {version} "), fault
    assert "receipt" in fault_of(rechained(forged), honest["head"])
    return fault_of(rechained(forged))


def is_a_legal_game(game, record):
    """A step that changed nothing later can be left out without breaking a rule. Only a receipt shows that."""
    table = Table(game)
    with suppress(Refusal):
        for move in record["moves"]:
            table.play(move["seat"], move["move"])
    return [event["data"] for event in table.record()["events"]] == [event["data"] for event in record["events"]]


def with_a_higher_score(record):
    """In the game's event, the match's event and the summary alike."""
    standings = record["result"]["standings"]
    last, (line, *lines) = standings[-1], standings[-1]["breakdown"]
    better = last | {"score": last["score"] + 1, "breakdown": [line | {"points": line["points"] + 1}, *lines]}
    result, index = {"standings": [*standings[:-1], better]}, index_of(record, "GameScored")
    path = ["result", "standings"] if "result" in record["events"][index]["data"] else ["standings"]
    record = changed(record, index, "data", *path, to=result["standings"])
    return changed(record, index + 1, "data", "result", to=result) | {"result": result}


@each_game
def test_an_honest_record_is_sound_and_the_forgers_tools_leave_it_so(game):
    record, _ = played(game)

    verdict = verdict_of(record, record["head"], record["events"][9]["hash"])

    assert rechained(record) == record
    assert (verdict.skipped, verdict.notes) == ([], [])
    assert f"the receipt protects events 1 to 10 of {len(record['events'])}" in verdict.passed


@each_game
def test_changing_any_move(game):
    record, rivals = played(game)
    for index, move in rivals.items():
        fault = caught_every_way(changed(record, index, "move", to=move), record, index + 1)
        assert fault.startswith(f"event {index + 1} ")


@each_game
def test_changing_any_event(game):
    record, chance = played(game)[0], random.Random(0)
    for index, event in enumerate(record["events"][1:], 1):
        values = [(("data", *path), value) for path, value in leaves(event["data"]) if path != ("player",)]
        path, value = chance.choice(values or [(("type",), event["type"])])
        caught_every_way(changed(record, index, *path, to=other(value)), record, index + 1)


@each_game
def test_dropping_any_event(game):
    record, _ = played(game)
    for index in range(len(record["events"])):
        forged = spliced(record, index, index + 1)
        fault_of(forged)
        assert "receipt" in fault_of(rechained(forged), record["head"])
        if game is TOKYO or not is_a_legal_game(game, rechained(forged)):
            fault_of(rechained(forged))


@each_game
def test_swapping_any_two_neighbours(game):
    record, _ = played(game)
    events = record["events"]
    for index in range(len(events) - 1):
        forged = spliced(record, index, index + 2, events[index + 1], events[index])
        assert fault_of(forged).startswith(f"event {index + 1} is missing or out of place")
        assert "receipt" in fault_of(rechained(forged), events[index + 1]["hash"])
        # Two sealed moves may come in either order, so only a receipt shows that swap.
        if not events[index]["type"] == events[index + 1]["type"] == "OrderKept":
            fault_of(rechained(forged))


@each_game
def test_changing_a_score_everywhere(game):
    record, _ = played(game)
    version = index_of(record, "GameScored") + 1
    points = record["result"]["standings"][-1]["breakdown"][0]["points"]

    fault = caught_every_way(with_a_higher_score(record), record, version)

    assert fault.startswith(f"event {version} (GameScored)")
    assert fault.endswith(f".breakdown[0].points` is {points + 1}, not {points}")


@pytest.mark.parametrize(
    ("path", "to", "fault"),
    [
        (["type"], "CardsPeeked", "has the type 'CardsPeeked', which Next Station Tokyo does not have"),
        (["data", "cards"], 5, "has malformed data: Expected `array`, got `int` - at `$.cards`"),
        (["data", "cards"], [], "`data.cards` has a length of 0, not "),
        (["data", "bonus"], 5, "has a field in its data that kifu does not write"),
        (["actor"], "p9", '`actor` is "p9", not "p0"'),
    ],
)
def test_a_fault_names_its_event_and_its_field(path, to, fault):
    record, _ = played(TOKYO)
    index = index_of(record, "TurnRevealed", 1)

    found = fault_of(rechained(changed(record, index, *path, to=to)))

    assert found.startswith(f"event {index + 1} ") and fault in found


@each_game
def test_changing_any_value_of_the_summary(game):
    record, _ = played(game)
    for name in ("id", "game", "rulesVersion", "seed", "head"):
        fault_of(record | {name: other(record[name])}, record["head"])
    for name, value in {
        "options": {},
        "players": ["p9"] * len(record["players"]),
        "moves": record["moves"][1:],
        "result": with_a_higher_score(record)["result"],
        "components": record["components"] | {"more": 1},
    }.items():
        assert name in fault_of(record | {name: value})


@each_game
def test_changing_the_seed_the_entropy_or_the_deal(game):
    record, _ = played(game)
    seed = "5" * 64
    reseeded = changed(record, 0, "data", "secret", "seed", to=seed) | {"seed": seed}
    assert "commitment" in caught_every_way(reseeded, record, 1)

    recommitted = changed(reseeded, 0, "data", "terms", "commitment", to=sha256(bytes.fromhex(seed)).hexdigest())
    assert "not what the seed" in caught_every_way(recommitted, record, 1)
    assert "not what the seed" in caught_every_way(changed(record, 1, "data", "entropy", to="mine"), record, 2)
    stacked = changed(record, 0, "data", "secret", "script", to={"orders": ["x"]})
    assert "fixed cards" in caught_every_way(stacked, record, 1)


@pytest.mark.parametrize("terms", [{}, {"fork": {"match": "other", "version": 1}}, {"rulesVersion": 2}])
def test_changing_the_components_and_their_hash(terms):
    record, _ = played(YOKOHAMA)
    components = record["components"] | {"start": record["components"]["start"] | {"first_yen": 9}}
    terms = record["events"][0]["data"]["terms"] | terms | {"components": sha256(canonical(components)).hexdigest()}

    forged = changed(record, 0, "data", "terms", to=terms) | {"components": components}

    assert "components differ" in fault_of(rechained(forged))


@each_game
@pytest.mark.parametrize("disguise", [naming_version, changing_to_version])
@pytest.mark.parametrize("version", [-1, 0, 1, 2, 99])
def test_naming_another_rules_version_softens_no_failure(game, disguise, version):
    record, rivals = played(game)
    index, move = list(rivals.items())[10]
    for forged in (with_a_higher_score(record), changed(record, index, "move", to=move)):
        fault_of(rechained(disguise(forged, version)))


@each_game
@pytest.mark.parametrize("disguise", [naming_version, changing_to_version])
def test_a_record_of_an_unknown_rules_version_is_never_called_sound(game, disguise):
    record = played(game)[0]

    assert "version 7 of the rules" in verdict_of(rechained(disguise(record, 7))).skipped[0]
    assert "try a newer kifu" in fault_of(rechained(disguise(with_a_higher_score(record), 7)))


def test_a_legal_rewrite_passes_alone_and_fails_against_any_later_receipt():
    honest, rewritten = (Table(LONDON, 1).play_on(10) for _ in range(2))
    early = honest.match.head
    honest.play(0, honest.legal(0)[0])
    rewritten.play(0, rewritten.legal(0)[-1])
    late, forged = honest.match.head, rewritten.play_on().record()

    assert not verdict_of(forged, early).skipped
    assert late in fault_of(forged, early, late)


def test_a_move_or_ruling_by_the_wrong_person():
    table = Table(TOKYO).play_on(3)
    table.do(REFEREE, referee.set_result, [referee.Placing(0, 1), referee.Placing(1, 2)], "Seat 1 left")
    record = table.record()
    move, ruling = index_of(record, "AnswerSealed"), index_of(record, "MatchResultSet")

    assert verdict_of(record).notes == [f"a referee set the result at event {ruling + 1}"]
    assert "Only a referee" in fault_of(rechained(changed(record, ruling, "actor", to="p0")))
    for actor in (None, REFEREE):
        assert "does not hold seat" in fault_of(rechained(changed(record, move, "actor", to=actor)))


def test_a_ruling_appended_after_the_final_head_is_never_sound_against_that_head():
    table = Table(TOKYO).play_on()
    head = table.match.head
    table.do(REFEREE, referee.set_result, [referee.Placing(0, 2), referee.Placing(1, 1, 500)], "Why not")
    record = table.record()
    last = len(record["events"])

    assert f"event {last} (MatchResultSet) comes after the end" in verdict_of(record, head).skipped[0]
    assert not verdict_of(record, head, record["head"]).skipped
    assert "Only a referee" in fault_of(rechained(changed(record, last - 1, "actor", to=None)))


def test_a_receipt_from_play_after_a_reopening_is_not_taken_for_a_final_head():
    table = Table(TOKYO).play_on(2)
    table.resign(0)
    first_head = table.match.head
    table.do(REFEREE, referee.roll_back, 0, "A misclick")
    receipt = table.play_on(1).match.head
    table.resign(1)

    assert not verdict_of(table.record(), first_head, receipt).skipped
    assert "(MovesUndone) comes after the end" in verdict_of(table.record(), first_head).skipped[0]


def test_a_record_of_a_game_that_is_not_installed_is_partly_checked():
    record, _ = played(TOKYO)

    assert "no game called" in verdict_of(record, games={}).skipped[0]
    assert "`result`" in fault_of(record | {"result": with_a_higher_score(record)["result"]}, games={})
