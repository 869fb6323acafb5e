"""The request that ends a token is also its last use, which must not be stored afterwards."""

import pytest

from tests.backends import eventually
from tests.services.damage import rows


def sign_out(player):
    (token,) = player.get("/v1/me/tokens")["tokens"]
    player.post(f"/v1/me/tokens/{token['id']}/revoke")


def close(player):
    player.post("/v1/me/close")


@pytest.mark.long
@pytest.mark.parametrize("end", [sign_out, close])
def test_no_last_use_outlasts_its_token(server, end):
    def notes_of(player):
        return rows(server.database, f"SELECT * FROM token_notes WHERE player = '{player.id}'")

    gone, witness = [server.player() for _ in range(3)], server.player()
    for player in gone:
        end(player)

    witness.get("/v1/me")
    eventually(lambda: notes_of(witness))
    assert [note for player in gone for note in notes_of(player)] == []
