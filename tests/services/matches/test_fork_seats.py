"""Who sits where in a fork."""

import pytest

from tests.domain.match.forger import verdict_of
from tests.harness import play_on, refusal


@pytest.fixture
def parent(sqlite_server):
    """Its id, its three players, and a function that forks it in the middle."""
    id, players = sqlite_server.match(seats=3)
    at = play_on(id, players, 6)["version"]
    for player in players[1:]:
        player.post(f"/v1/matches/{id}/resign")
    return id, players, lambda player, **body: player.post(f"/v1/matches/{id}/fork", at=at, **body)


def test_the_caller_plays_on_in_any_seat_among_bots_and_the_record_verifies(parent):
    _, (_, ben, _), fork = parent

    made = fork(ben, seat=1, bots=["RANDOM", "STRONG"])

    assert (made["you"]["seat"], [seat["bot"] for seat in made["seats"]]) == (1, ["RANDOM", None, "STRONG"])
    ben.server.admin.post(
        f"/v1/matches/{made['id']}/result", reason="Enough", standings=[{"seat": seat, "rank": 1} for seat in range(3)]
    )
    assert not verdict_of(ben.get(f"/v1/matches/{made['id']}/record")).skipped


@pytest.mark.parametrize(("seat", "order"), [(2, [0, 1, 2]), (0, [2, 1, 0])])
def test_the_others_are_invited_back_to_their_seats(parent, seat, order):
    _, players, fork = parent

    id = fork(players[2], seat=seat, inviteBack=True)["id"]
    for player in players[:2]:
        assert id in str(player.get("/v1/me/invitations"))
        started = player.post(f"/v1/matches/{id}/join")

    assert [each["player"]["id"] for each in started["seats"]] == [players[index].id for index in order]
    for player in players[:2]:
        player.post(f"/v1/matches/{id}/resign")
    assert not verdict_of(players[0].get(f"/v1/matches/{id}/record")).skipped


def test_the_admin_takes_no_seat_and_so_invites_everyone_back(parent):
    _, players, fork = parent

    made = fork(players[0].server.admin, inviteBack=True)

    assert [seat["keptFor"]["id"] for seat in made["seats"]] == [player.id for player in players]


def test_a_seat_that_cannot_be_had_and_a_blocked_invitation_are_refused(parent):
    _, (aki, ben, _), fork = parent
    aki.post(f"/v1/players/{ben.id}/block")
    asked = [
        {"seat": 3},
        {"seat": -1},
        {"seat": 2, "bots": ["RANDOM"]},
        {"seat": 1, "inviteBack": True},
    ]

    keys = [refusal(fork, ben, **body).problem["key"] for body in asked]

    assert keys == ["no-such-seat", "no-such-seat", "fork-seat-unreachable", "cannot-be-invited"]
    assert refusal(fork, ben, seat=1, inviteBack=True, bots=["RANDOM"]).code == "INVALID_INPUT"
