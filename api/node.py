"""Opens the services of a node that is going to serve, by itself or inside a host's app."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from domain.game import Game
from services.ambient import RANDOM_IDS, SYSTEM_CLOCK, Clock, Ids
from services.bootstrap import Services, open_services, sole_server
from services.settings import Settings


@contextmanager
def open_node(
    settings: Settings, games: Mapping[str, Game[Any]], *, clock: Clock = SYSTEM_CLOCK, ids: Ids = RANDOM_IDS
) -> Iterator[Services]:
    """Check what the settings point to, open the store, and lock it if it is a file. Raises CannotStart.

    It blocks, so call it outside any event loop.
    """
    if settings.redis:
        from services.relay import check_reachable

        asyncio.run(check_reachable(settings.redis))
    # The store is opened first, so that a mistyped location gets its own error and no lock file. A migration takes
    # the lock itself.
    with open_services(settings, games, clock=clock, ids=ids) as services, sole_server(settings):
        if services.access.host:
            services.access.host.check_key_set()
        yield services
