"""Whole games from other engines. London's come from an outside one."""

import json
from pathlib import Path

import pytest

from domain.games.next_station.scoring import solo_rank
from tests.domain.games.next_station.table import Table


def recorded(city):
    lines = Path(__file__).with_name(f"{city}-games.jsonl").read_text().splitlines()
    return [pytest.param(city, json.loads(line), id=f"{city}-{number}") for number, line in enumerate(lines, 1)]


def table_for(city, record):
    deal = {key: record[key] for key in ("pencils", "objectives", "powers", "specialStations") if key in record}
    deal["rounds"] = [[card for turn in each["turns"] for card in turn["cards"]] for each in record["rounds"]]
    powers = "PENCILS" if record["powers"] else "SPECIAL_STATIONS" if record.get("specialStations") else "NONE"
    return Table(city, deal=deal, objectives=bool(record["objectives"]), powers=powers)


def notation(turn):
    move = " ".join(turn["draw"]) or "pass"
    if "power" in turn:
        move += f" +{turn['power']}"
    return f"{move}:{turn['doubled']}" if "doubled" in turn else move


def test_no_recorded_game_is_missing():
    assert (len(recorded("london")), len(recorded("tokyo"))) == (60, 48)


@pytest.mark.parametrize(("city", "record"), recorded("london") + recorded("tokyo"))
def test_a_recorded_game_agrees_at_every_turn_and_score(city, record):
    table = table_for(city, record)
    for index, played in enumerate(record["rounds"]):
        for turn in played["turns"]:
            view = table.view()
            assert (view.round, list(view.turn.cards)) == (index + 1, turn["cards"])
            assert sorted(move for move in table.moves() if move != "pass" and "+" not in move) == turn["legal"]
            assert notation(turn) in table.moves()
            table.play(notation(turn))
        assert table.view().seats[0].lines[index].score == played["score"]
    assert table.result.standings[0].score == record["total"]
    handicap = 10 * bool(record["objectives"]) + 10 * bool(record["powers"])
    assert table.view().solo_rank == (solo_rank(record["total"] - handicap, 0) if city == "london" else None)
