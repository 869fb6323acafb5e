import itertools

import pytest

from tests.harness import Client
from tests.nodes.pair import two_nodes

_addresses = (f"198.18.{n // 250}.{n % 250 + 1}" for n in itertools.count())


@pytest.fixture(scope="session")
def strict(postgres, redis):
    """Two nodes with small rates and quotas, which trust a proxy on 127.0.0.1."""
    flags = {
        "redis": redis.url,
        "rate_limit": "on",
        "trusted_proxies": "127.0.0.1, 10.0.0.0/8",
        "request_rate": "30/hour",
        "registration_rate": "3 per hour",
        "sockets_per_player": 2,
        "sockets_per_address": 3,
        "open_matches": 2,
        "events_per_match": 24,
        "log_level": "INFO",
    }
    with two_nodes(postgres.new_database(), **flags) as started:
        yield started


@pytest.fixture
def visitor():
    """Makes a client that the proxy reports at an address: a new one, unless it is given. Nothing is sent there."""

    def make(node, address=None, registered=False):
        client = Client(node)
        client.address = address or next(_addresses)
        client.headers["X-Forwarded-For"] = client.address
        if registered:
            made = client.post("/v1/players", name="Aki")
            client.id, client.token = made["id"], made["token"]
            client.headers["Authorization"] = f"Bearer {client.token}"
        return client

    return make
