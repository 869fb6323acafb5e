"""A tournament under the first policy is seated and scored as it was before there was a second."""

from hashlib import sha256

import pytest

from domain.tournament.sheets import pairings_sheet, standings_sheet
from domain.tournament.terms import Format
from tests.domain.tournament.club import Club
from tests.domain.tournament.mishaps import play_with_mishaps

PLANS = {
    "swiss": {"rounds": 4, "final_table": 2, "bye_points": 3.0},
    "duplicate": {"rounds": 3, "duplicate": True},
    "round robin": {"format": Format.ROUND_ROBIN, "rounds": 4},
    "knockout": {"format": Format.KNOCKOUT},
}


def digest(plan):
    """Of the two CSV files, which hold every seat, point, tie-break and status."""
    files = sha256()
    for count, size in ((7, 2), (12, 2), (15, 3), (20, 4)):
        state = play_with_mishaps(Club(count, table_size=size, **PLANS[plan]), idle=False).state
        files.update((standings_sheet(state, str) + pairings_sheet(state, str, state.rounds)).encode())
    return files.hexdigest()[:16]


# They come from the code as it was before the second policy. Never update them.
@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ("swiss", "08432af45a67f7df"),
        ("duplicate", "c0fc55e1412f4e78"),
        ("round robin", "0bb75f4cc30393c5"),
        ("knockout", "24b3e9a408d2b524"),
    ],
)
def test_seatings_and_standings_are_as_they_were(plan, expected):
    assert digest(plan) == expected
