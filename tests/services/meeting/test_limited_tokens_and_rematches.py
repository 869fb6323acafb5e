"""A token that is limited to one match reaches no further through that match's rematch."""

import pytest

from tests.harness import YOKOHAMA, Client
from tests.services.meeting.calls import act


@pytest.mark.parametrize("private", [False, True])
def test_it_sees_the_rematch_as_a_caller_with_no_token_does(sqlite_server, private):
    id, players = sqlite_server.match(YOKOHAMA, private=private)
    limited = Client(sqlite_server, players[0].post("/v1/me/tokens", matchId=id)["token"])
    act(players[1], id, "resign")
    for player in players:
        rematch = act(player, id, "rematch")

    offer = limited.get(f"/v1/matches/{id}/rematch")

    assert players[0].get(f"/v1/matches/{id}/rematch")["match"]["you"]
    assert offer == {"match": None if private else sqlite_server.anonymous.match(rematch["id"]), "canAsk": False}
