"""Records of invitations, rematches and quick matches, and forgeries of them."""

import json
from pathlib import Path

import pytest

from tests.domain.match.forger import changed, fault_of, index_of, rechained, spliced, verdict_of
from tests.formats import outside_verifier as outside
from tests.services.meeting.calls import act, invite, own_terms, people

REMATCH, DECLINED, QUICK = (
    json.loads((Path(__file__).parent / f"format-3/{name}.json").read_bytes())
    for name in ("unrated-rematch", "declined", "quick-match")
)
ACCEPTANCE, DECLINE = index_of(REMATCH, "PlayerJoined", 1), index_of(DECLINED, "InvitationDeclined")


def with_terms(record, **terms):
    held = {name: value for name, value in (record["events"][0]["data"]["terms"] | terms).items() if value is not None}
    return changed(record, 0, "data", "terms", to=held)


def by_a_stranger(record, index):
    return changed(changed(record, index, "actor", to="stranger"), index, "data", "player", to="stranger")


def test_only_a_match_that_uses_something_new_has_format_3(sqlite_server):
    host, guest = people(sqlite_server, 2)
    plain, players = sqlite_server.match(invited=[], rated=True)
    act(players[1], plain, "resign")
    matches = [
        act(guest, invite(host, guest), "decline"),
        # This seek has a clock, and so names its policy.
        act(host, host.post("/v1/seeks", **own_terms()), "leave"),
        act(host, invite(host, rated=False), "resign"),
        act(players[0], act(players[0], plain, "rematch"), "leave"),
    ]

    records = [host.get(f"/v1/matches/{id}/record") for id in (plain, *(match["id"] for match in matches))]

    assert [record["formatVersion"] for record in records] == [1, 3, 5, 3, 3]
    for record in records:
        assert verdict_of(record, record["head"]).skipped == []
        outside.check_terms(record)


def test_the_outside_verifier_follows_the_stored_records():
    for record in (REMATCH, DECLINED, QUICK):
        outside.check_chain(record)

    assert [outside.check_terms(record) for record in (REMATCH, DECLINED, QUICK)] == [1, 1, 0]
    assert outside.check_shuffles(REMATCH) > 10


FORGERIES = {
    "kept for an invited player": by_a_stranger(REMATCH, ACCEPTANCE),
    "Only the invited player": changed(REMATCH, ACCEPTANCE, "actor", to=None),
    "`data.seat`": with_terms(REMATCH, keptSeats=[1]),
    "`data.rated`": changed(REMATCH, index_of(REMATCH, "MatchFinished"), "data", "rated", to=True),
    "no invitation": by_a_stranger(DECLINED, DECLINE),
    "`data.player`": changed(DECLINED, DECLINE, "data", "player", to="stranger"),
    "frees only a taken seat of a quick match": with_terms(QUICK, quick=None, unrated=True),
    "formatVersion": DECLINED | {"formatVersion": 1},
}


@pytest.mark.parametrize("cause", FORGERIES)
def test_both_verifiers_catch_a_forgery(cause):
    forged = rechained(FORGERIES[cause])

    assert cause in fault_of(forged)
    with pytest.raises(AssertionError, match=r"event|format"):
        outside.check_terms(forged)


@pytest.mark.parametrize(
    ("forged", "cause"),
    [
        (spliced(DECLINED, DECLINE + 1, DECLINE + 2), "(MatchAborted) is missing"),
        (with_terms(REMATCH, keptSeats=[7]), "kept seats"),
        (with_terms(REMATCH, keptSeats=[0, 1]), "kept seats"),
        (with_terms(DECLINED, invited=["a", "a"]), "only one seat"),
        (with_terms(DECLINED, invited=["a", "b", "c"]), "too few"),
        (changed(QUICK, index_of(QUICK, "PlayerLeft"), "data", "seat", to=2), "taken seat"),
        (changed(QUICK, index_of(QUICK, "PlayerLeft"), "data", "seat", to=-3), "taken seat"),
        (changed(QUICK, index_of(QUICK, "PlayerJoined", 1), "data", "bot", to="STRONG"), "only people"),
    ],
)
def test_terms_and_events_that_kifu_never_writes_are_unsound(forged, cause):
    assert cause in fault_of(rechained(forged))
