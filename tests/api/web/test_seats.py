"""The list of seats says why a player left."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.harness import ROOT, TOKYO


def test_every_reason_has_its_words():
    reasons = json.loads((ROOT / "openapi.json").read_text())["components"]["schemas"]["SeatLeftReason"]["enum"]
    worded = re.findall(r"([A-Z_]+): pgettext", (ROOT / "api/web/static/match/seats.js").read_text())
    assert sorted(worded) == sorted(reasons)


@pytest.mark.long
def test_a_time_out_is_not_shown_as_a_resignation(visit, sqlite_server):
    id, players = sqlite_server.match(TOKYO, 3, clock={"kind": "PER_MOVE", "seconds": 3, "onTimeout": "FORFEIT"})
    players[0].post(f"/v1/matches/{id}/resign")
    seats = visit(f"match/{id}", players[0]).page.get_by_role("list", name="Seats").get_by_role("listitem")

    expect(seats.nth(1)).to_contain_text("timed out")
    expect(seats.nth(1)).not_to_contain_text("resigned")
    expect(seats.nth(0)).to_contain_text("resigned")
