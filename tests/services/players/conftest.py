from contextlib import closing

import pytest

from tests.harness import Server
from tests.services.players.issuer import Issuer


@pytest.fixture(scope="session")
def issuer():
    with closing(Issuer()) as started:
        yield started


@pytest.fixture(scope="session")
def hosted(tmp_path_factory, issuer):
    """A server that takes the issuer's JWTs, and webhooks to this machine."""
    flags = {"jwt_issuer": issuer.name, "jwt_audience": "kifu", "jwt_jwks": issuer.url, "webhook_allow": "127.0.0.1"}
    with closing(Server(tmp_path_factory.mktemp("hosted") / "kifu.db", **flags)) as started:
        yield started
